"""The settings of the two kinds of hero."""

import dataclasses
import itertools
import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import field
from typing import TYPE_CHECKING, Any, ClassVar, Self

from swept import _pickles
from swept._core import World, _Hero
from swept._hero import _settings as kinds
from swept._hero._batch import Players, TopDownPlayers
from swept._hero._fields import ALL_BITS, MOST_FRAMES, Pair, amount, amounts
from swept._hero._player import Player, TopDownPlayer, without_players
from swept._hero._settings import checked, for_core, per_frame, row, settings_of

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from swept._batches import Floats

# The values of a run or a vertical, in the order of csrc/explore/hero_controller.h.
_DIRECTIONS = (0, 1, -1)

# The rows that both kinds of hero have.
_SIZE = row(kinds.SIZE, "pixels", is_fixed=True)
_RADIUS = row(kinds.LENGTH, "grows its size on every side, with round corners", is_fixed=True)
_ACCELERATION = row(kinds.ACCELERATION, "the change of its speed in a frame (default: at once)")
_NUDGE = row(kinds.SHIFTS, "the most that it is shifted to get round a corner")
_MASK = row(kinds.BITS, "the categories that block it", is_fixed=True)
_DASH = row(kinds.DASH, "a burst along the input, with no gravity or steering")
_WIND = row(kinds.WIND, "added to each frame's move")
_ZONES = row(kinds.ZONES, "the fields that shapes of a category replace", is_fixed=True)
_SENSE = row(kinds.BITS, "the categories that it passes through, whatever its mask", is_fixed=True)

Zones = Mapping[int, Mapping[str, Any]]


class AnyHero:
    """What both kinds of hero have."""

    __dataclass_fields__: ClassVar[dict[str, Any]]
    _player_type: ClassVar[type[Player]]
    _players_type: ClassVar[type[Players]]
    _input_form: ClassVar[str]
    _input_lengths: ClassVar[tuple[int, ...]]
    size: Pair
    radius: float
    mask: int
    sense: int
    zones: Zones | None

    def replay(
        self, world: World, start: Any, inputs: "Iterable[Sequence[float]] | NDArray[Any]"
    ) -> "Floats":
        """The hero's position at `start` and after each frame, as an array `(frames + 1, 2)`.

        Each of `inputs` holds the arguments of one `Player.update`, which follows one
        `World.advance`. The world is unchanged, and the bodies of its players are left out.
        """
        import numpy as np

        self._check_world(world)
        expected = f"inputs must be {self._input_form} for each frame"
        if inputs is None:
            raise TypeError(f"{expected}, got None, which path_to gives for what it did not reach")
        if not isinstance(inputs, Iterable):
            raise TypeError(f"{expected}, got {inputs!r}")
        world = without_players(world)
        player = self._player_type._spawn(self, world, start, "start")
        has_tracks = bool(world._tracks())
        positions = [player.position]
        for frame, buttons in enumerate(inputs):
            if not hasattr(buttons, "__len__") or len(buttons) not in self._input_lengths:
                raise ValueError(f"{expected}, and inputs[{frame}] is {buttons!r}")
            if has_tracks:
                world.advance()
            try:
                positions.append(player.update(*buttons).position)
            except (TypeError, ValueError) as error:
                raise type(error)(f"{expected}, as numbers; inputs[{frame}]: {error}") from None
        return np.array(positions)

    def _check_world(self, world: World) -> None:
        if not isinstance(world, World):
            raise TypeError(f"world must be a World, such as level.world, got {world!r}")

    def _fields(self) -> dict[str, Any]:
        return self._settings(type(self))

    def _check_fields(self) -> None:
        vars(self).update(checked(type(self), self._fields()))
        amounts(self.size, "size", may_be_zero=self.radius > 0)

    def _variants(self) -> list[dict[str, Any]]:
        """Its fields outside all zones, and then in each."""
        fields = self._fields()
        return [fields, *({**fields, **zone} for zone in (self.zones or {}).values())]

    def _ever_has(self, *names: str) -> bool:
        return any(fields[name] for fields in self._variants() for name in names)

    @property
    def _blocking_mask(self) -> int:
        return self.mask & ~self.sense

    def _compiled(self) -> _Hero:
        """The settings as the core takes them."""
        zones = [
            (1 << bit, for_core(type(self), fields))
            for bit in range(32 if self.zones else 0)
            for category, fields in sorted((self.zones or {}).items())
            if category >> bit & 1
        ]
        return _Hero(for_core(type(self), self._fields()), tuple(zones))

    def _inputs(self) -> list[tuple[Any, ...]]:
        """The arguments of `update` for each input, indexed by the number that the search uses."""
        raise NotImplementedError

    def _standing_in(self, box: Sequence[float]) -> Pair:
        """The position at which its feet are in the middle of the box's bottom, with y down."""
        left, _, right, bottom = box
        return (left + right - self.size[0]) / 2, bottom - self.size[1] - self.radius

    def __repr__(self) -> str:
        shown = (
            f"{name}={value!r}"
            for name, declared in self.__dataclass_fields__.items()
            if (value := getattr(self, name)) != declared.default
        )
        return f"{type(self).__name__}({', '.join(shown)})"

    def _settings(self, kind: Any) -> _pickles.Fields:
        return {name: getattr(self, name) for name in settings_of(kind)}

    def _restore(self, kind: Any, state: _pickles.State) -> None:
        with _pickles.restoring(kind.__name__, state, kind.__dataclass_fields__) as fields:
            vars(self).update(vars(kind(**fields)))


@dataclasses.dataclass(frozen=True, kw_only=True, repr=False)
class Hero(AnyHero):
    """A hero that runs and jumps, in pixels and frames. `spawn` plays it, and `explore` does too.

    A hero cannot be changed, and `dataclasses.replace` makes a variant. For a game whose constants
    are in seconds, use `from_speeds`.

    Attributes:
        size: `(width, height)` in pixels.
        run_speed: Pixels per frame.
        jump_height: Pixels that a held jump rises. With 0 it cannot jump.
        gravity: Added to the falling speed in each frame.
        fall_gravity: Used in place of `gravity` while it falls.
        max_fall: The top falling speed.
        min_jump_height: Letting go of jump ends the rise, but not below this height.
        acceleration: The change of running speed in a frame. With None it changes at once.
        air_acceleration: The same in the air. With None it is as on the ground.
        coyote_frames: A jump still works this long after leaving a floor, wall, ladder or ledge.
        buffer_frames: A press of jump is remembered this long, until a jump is possible.
        repeat_jump: A held button jumps again on landing. With False, each jump needs a new press.
        air_jumps: How many more jumps it can make before it lands. It may be `math.inf`.
        wall_slide: The top falling speed against a wall.
        wall_jump: `(speed, height, frames)`. A new press of jump against a wall leaves it at
            `speed`, rises `height`, and ignores `run` for `frames`.
        crouch_size: Its size while down is held on a floor, and until it has room to stand.
        drop_through: Pressing down drops it through a one-way floor.
        ladders: The categories of the sensors that it can climb.
        climb_speed: Its speed on a ladder. With None that is `run_speed`.
        springs: `{category: height}`. Touching a shape of that category throws it that high.
        dash: `(speed, frames)`. A new press of dash moves it at `speed` for `frames`.
        ledge_grab: It hangs from the top of a wall that it pushes at while it falls.
        wind: Added to each frame's move, along the world's axes.
        zones: `{category: {field: value}}`, for ice, belts and water. These fields replace its own
            while it overlaps or stands on a shape of that category. A zone cannot change `size`,
            `crouch_size`, `radius`, `mask`, `sense` or `zones`.
        mask: The categories that block it.
        sense: Categories that are taken out of `mask` and reported as sensors are, such as enemies.
        radius: Grows `size` on every side, with round corners.
        step_height: The highest step that it walks up.
        max_slope: The steepest slope that it can stand on, in degrees.
        nudge: The most that it is shifted, on each axis, to get round a corner.

    Examples:
        >>> world = swept.World([(0, 100, 400, 116)], up=(0, -1))
        >>> hero = swept.Hero(size=(12, 16), run_speed=2, jump_height=40, gravity=0.4)
        >>> player = hero.spawn(world, (10, 84))
        >>> move = player.update(run=1)  # Call this once in each frame.
        >>> player.position, player.state
        ((12.0, 84.0), 'run')
    """

    size: tuple[float, float] = field(metadata=_SIZE)
    run_speed: float = field(metadata=row(kinds.SPEED, "pixels per frame"))
    jump_height: float = field(metadata=row(kinds.LENGTH, "pixels that a held jump rises"))
    gravity: float = field(
        metadata=row(kinds.ACCELERATION, "pixels per frame, added to the falling speed each frame")
    )
    max_fall: float | None = field(
        default=None, metadata=row(kinds.SPEED, "the top falling speed (default: none)")
    )
    min_jump_height: float = field(
        default=0,
        metadata=row(
            kinds.LENGTH, "pixels that any jump rises (default: 0, but all of a --jump-speed jump)"
        ),
    )
    acceleration: float | None = field(default=None, metadata=_ACCELERATION)
    air_acceleration: float | None = field(
        default=None,
        metadata=row(kinds.ACCELERATION, "the same in the air (default: as on the ground)"),
    )
    coyote_frames: int = field(
        default=0, metadata=row(kinds.FRAMES, "how long after a floor or a wall a jump still works")
    )
    buffer_frames: int = field(
        default=0, metadata=row(kinds.FRAMES, "how long a press of jump is remembered")
    )
    air_jumps: float = field(
        default=0, metadata=row(kinds.COUNT_OR_ENDLESS, "more jumps before landing, or inf")
    )
    wall_slide: float | None = field(
        default=None, metadata=row(kinds.SPEED_OR_ZERO, "the top falling speed against a wall")
    )
    wall_jump: tuple[float, float, int] | None = field(
        default=None,
        metadata=row(kinds.WALL_JUMP, "a jump off a wall, and how long run is ignored"),
    )
    crouch_size: tuple[float, float] | None = field(
        default=None, metadata=row(kinds.SIZE, "its size while down is held", is_fixed=True)
    )
    drop_through: bool = field(
        default=False, metadata=row(kinds.SWITCH, "down drops through a one-way floor")
    )
    ladders: int = field(
        default=0, metadata=row(kinds.BITS, "the categories that it climbs; --ladder is simpler")
    )
    climb_speed: float | None = field(
        default=None, metadata=row(kinds.SPEED, "on a ladder (default: its running speed)")
    )
    springs: Mapping[int, float] | None = field(
        default=None, hash=False, metadata=row(kinds.SPRINGS, "how high each category throws it")
    )
    radius: float = field(default=0, metadata=_RADIUS)
    step_height: float = field(
        default=0, metadata=row(kinds.LENGTH, "the highest step that it walks up")
    )
    max_slope: float = field(
        default=45, metadata=row(kinds.DEGREES, "the steepest floor (default: 45)")
    )
    nudge: tuple[float, float] = field(default=(0, 0), metadata=_NUDGE)
    mask: int = field(default=ALL_BITS, metadata=_MASK)
    fall_gravity: float | None = field(
        default=None, metadata=row(kinds.ACCELERATION, "in place of gravity while it falls")
    )
    repeat_jump: bool = field(
        default=True, metadata=row(kinds.SWITCH, "a held jump jumps again on landing (the default)")
    )
    dash: tuple[float, int] | None = field(default=None, metadata=_DASH)
    ledge_grab: bool = field(
        default=False,
        metadata=row(kinds.SWITCH, "it hangs from a ledge that it pushes at"),
    )
    wind: tuple[float, float] = field(default=(0, 0), metadata=_WIND)
    zones: Zones | None = field(default=None, hash=False, metadata=_ZONES)
    sense: int = field(default=0, metadata=_SENSE)

    _player_type = Player
    _players_type = Players
    _input_form = "(run, jump, vertical, dash), its first three, or a (run, jump) pair"
    _input_lengths = (2, 3, 4)

    def __post_init__(self) -> None:
        self._check_fields()
        if self.crouch_size is not None:
            size = amounts(self.crouch_size, "crouch_size", may_be_zero=self.radius > 0)
            if size[1] > self.size[1]:
                raise ValueError(f"crouch_size {size} must be no taller than size {self.size}")
        if self.min_jump_height > self.jump_height:
            raise ValueError(
                f"min_jump_height, {self.min_jump_height:g}, must be at most jump_height, "
                f"{self.jump_height:g}"
            )
        for fields in self._variants():
            _check_rises(fields)

    @classmethod
    def from_speeds(
        cls,
        *,
        size: tuple[float, float],
        run_speed: float,
        jump_speed: float,
        gravity: float,
        fps: float = 60,
        **fields: Any,
    ) -> Self:
        """A hero from a game's constants in pixels and seconds. With `fps=1` they are in frames.

        It jumps as a game does that adds gravity to the speed and then moves. Letting go does not
        cut the jump short, unless `min_jump_height` is given. Any other field may be given too:
        speeds are per second, and accelerations per second squared. Heights stay in pixels, and
        counts of frames in frames.
        """
        if "jump_height" in fields:
            raise TypeError("from_speeds works out jump_height from jump_speed; give only that")
        # The caller cannot know the exact height, so any larger minimum means the whole jump.
        if (least := fields.pop("min_jump_height", math.inf)) != math.inf:
            least = amount(least, "min_jump_height", may_be_zero=True)
        fields = per_frame(cls, {"run_speed": run_speed, "gravity": gravity, **fields}, fps)
        speed = amount(jump_speed, "jump_speed", may_be_zero=True) / fps
        height = _Hero.height_from_speed(speed, amount(fields["gravity"], "gravity"))
        for zone in (fields.get("zones") or {}).values():
            if least >= height and "jump_height" in zone:
                zone.setdefault("min_jump_height", zone["jump_height"])
        return cls(size=size, jump_height=height, min_jump_height=min(least, height), **fields)

    def spawn(self, world: World, position: Any, *, category: int = 1, data: Any = None) -> Player:
        """Add a body for this hero to `world`, at a position or standing in a level's object.

        It is pushed out of any solid there, and raises ValueError if there is no room nearby.
        `category` and `data` are those of the body.
        """
        return Player._spawn(self, world, position, "position", category=category, data=data)

    def spawn_batch(self, world: World, positions: Any) -> Players:
        """Make a hero at each of `positions`, an array `(N, 2)`, to be played all at once.

        Each finds room as in `spawn`. They are not bodies, so `world` is unchanged.
        """
        return Players._spawn(self, world, positions)

    def _check_world(self, world: World) -> None:
        super()._check_world(world)
        if world.up is None or world.up[1] == 0:
            raise ValueError(
                f"a Hero needs a world with up=(0, 1) or (0, -1), not up={world.up}; a game "
                "with no gravity has TopDownHero"
            )

    def _inputs(self) -> list[tuple[Any, ...]]:
        length = 3 if self._ever_has("crouch_size", "drop_through", "ladders", "ledge_grab") else 2
        if self._ever_has("dash"):
            length = 4
        every = itertools.product((False, True), _DIRECTIONS, (False, True), _DIRECTIONS)
        return [(run, jump, vertical, dash)[:length] for dash, vertical, jump, run in every]

    def __getstate__(self) -> _pickles.State:
        return _pickles.pack("Hero", self._settings(Hero))

    def __setstate__(self, state: _pickles.State) -> None:
        self._restore(Hero, state)


@dataclasses.dataclass(frozen=True, kw_only=True, repr=False)
class TopDownHero(AnyHero):
    """A hero that walks with no gravity, at `speed` pixels per frame in any direction.

    Its player's `update` takes `x` and `y`, each from -1 to 1, and then `dash`. The fields `size`,
    `radius`, `nudge`, `mask`, `acceleration`, `dash`, `wind`, `zones` and `sense` are as in `Hero`.
    """

    size: tuple[float, float] = field(metadata=_SIZE)
    speed: float = field(metadata=row(kinds.SPEED, "of a top-down hero, in pixels per frame"))
    radius: float = field(default=0, metadata=_RADIUS)
    nudge: tuple[float, float] = field(default=(0, 0), metadata=_NUDGE)
    mask: int = field(default=ALL_BITS, metadata=_MASK)
    acceleration: float | None = field(default=None, metadata=_ACCELERATION)
    dash: tuple[float, int] | None = field(default=None, metadata=_DASH)
    wind: tuple[float, float] = field(default=(0, 0), metadata=_WIND)
    zones: Zones | None = field(default=None, hash=False, metadata=_ZONES)
    sense: int = field(default=0, metadata=_SENSE)

    _player_type = TopDownPlayer
    _players_type = TopDownPlayers
    _input_form = "(x, y, dash) or an (x, y) pair"
    _input_lengths = (2, 3)

    def __post_init__(self) -> None:
        self._check_fields()

    def spawn(
        self, world: World, position: Any, *, category: int = 1, data: Any = None
    ) -> TopDownPlayer:
        """Add a body for this hero to `world`, at a position or in the middle of a level's object.

        The world's `up` does not matter. The rest is as in `Hero.spawn`.
        """
        return TopDownPlayer._spawn(self, world, position, "position", category=category, data=data)

    def spawn_batch(self, world: World, positions: Any) -> TopDownPlayers:
        """As `Hero.spawn_batch`. Their `update` takes `x`, `y` and `dash`."""
        return TopDownPlayers._spawn(self, world, positions)

    def _inputs(self) -> list[tuple[Any, ...]]:
        every = itertools.product((False, True), _DIRECTIONS, _DIRECTIONS)
        return [(x, y, dash)[: 3 if self._ever_has("dash") else 2] for dash, y, x in every]

    def _standing_in(self, box: Sequence[float]) -> Pair:
        left, top, right, bottom = box
        return (left + right - self.size[0]) / 2, (top + bottom - self.size[1]) / 2

    def __getstate__(self) -> _pickles.State:
        return _pickles.pack("TopDownHero", self._settings(TopDownHero))

    def __setstate__(self, state: _pickles.State) -> None:
        self._restore(TopDownHero, state)


def _check_rises(fields: Mapping[str, Any]) -> None:
    for what, height in (
        ("a jump", fields["jump_height"]),
        ("wall_jump", fields["wall_jump"][1] if fields["wall_jump"] else 0),
        ("one of springs", max((fields["springs"] or {}).values(), default=0)),
    ):
        frames = int(_Hero.frames_to_rise(height, fields["gravity"]))
        if frames > MOST_FRAMES:
            raise ValueError(
                f"{what} would rise for {frames:,} frames, and {MOST_FRAMES:,} is the most: "
                "gravity is in pixels per frame per frame. For none, use TopDownHero"
            )
