"""The settings of the two kinds of hero."""

import dataclasses
import itertools
import math
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Self

from swept import _pickles
from swept._core import World, _Hero
from swept._hero import _fields
from swept._hero._fields import ALL_BITS, MOST_FRAMES, Pair, amount, amounts, optional_amount
from swept._hero._player import Player, TopDownPlayer, without_players

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from swept._batches import Floats

# The values of a run or a vertical, in the order of csrc/explore/hero_controller.h.
_DIRECTIONS = (0, 1, -1)
_SPEEDS = ("run_speed", "speed", "max_fall", "wall_slide", "climb_speed")
_ACCELERATIONS = ("gravity", "acceleration", "air_acceleration")


class AnyHero:
    """What both kinds of hero have."""

    __dataclass_fields__: ClassVar[dict[str, Any]]
    _player_type: ClassVar[type[Player]]
    _input_form: ClassVar[str]
    _input_lengths: ClassVar[tuple[int, ...]]
    size: Pair
    radius: float
    nudge: Pair
    mask: int

    def replay(
        self, world: World, start: Any, inputs: "Iterable[Sequence[int]] | NDArray[Any]"
    ) -> "Floats":
        """The hero's position at `start` and after each frame, as an array `(frames + 1, 2)`.

        Each of `inputs` holds the arguments of one `Player.update`. The world is unchanged, and
        the bodies of its players are left out.
        """
        import numpy as np

        self._check_world(world)
        expected = f"inputs must be {self._input_form} for each frame"
        if inputs is None:
            raise TypeError(f"{expected}, got None, which path_to gives for what it did not reach")
        if not isinstance(inputs, Iterable):
            raise TypeError(f"{expected}, got {inputs!r}")
        player = self._player_type._spawn(self, without_players(world), start, "start")
        positions = [player.position]
        for frame, buttons in enumerate(inputs):
            if not hasattr(buttons, "__len__") or len(buttons) not in self._input_lengths:
                raise ValueError(f"{expected}, and inputs[{frame}] is {buttons!r}")
            try:
                positions.append(player.update(*buttons).position)
            except (TypeError, ValueError) as error:
                raise type(error)(f"{expected}, as numbers; inputs[{frame}]: {error}") from None
        return np.array(positions)

    def _check_world(self, world: World) -> None:
        if not isinstance(world, World):
            raise TypeError(f"world must be a World, such as level.world, got {world!r}")

    def _check_body(self) -> None:
        radius = amount(self.radius, "radius", may_be_zero=True)
        vars(self).update(
            radius=radius,
            size=amounts(self.size, "size", may_be_zero=radius > 0),
            nudge=amounts(self.nudge, "nudge", may_be_zero=True),
            mask=_fields.bits(self.mask, "mask"),
        )

    def _compiled(self) -> _Hero:
        """The settings as the core takes them, with a state that has no position yet."""
        raise NotImplementedError

    def _compile(self, core: _Hero, **settings: Any) -> _Hero:
        settings |= {
            "size": self.size,
            "radius": self.radius,
            "nudge": self.nudge,
            "mask": self.mask,
        }
        for name, value in settings.items():
            if isinstance(value, tuple):
                setattr(core, f"{name}_x", value[0])
                setattr(core, f"{name}_y", value[1])
            else:
                setattr(core, name, math.inf if value is None else value)
        return core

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
            for name, field in self.__dataclass_fields__.items()
            if (value := getattr(self, name)) != field.default
        )
        return f"{type(self).__name__}({', '.join(shown)})"

    def _settings(self, kind: Any) -> _pickles.Fields:
        return {field.name: getattr(self, field.name) for field in dataclasses.fields(kind)}

    def _restore(self, kind: Any, state: _pickles.State) -> None:
        with _pickles.restoring(kind.__name__, state, kind.__dataclass_fields__) as fields:
            vars(self).update(vars(kind(**fields)))


@dataclasses.dataclass(frozen=True, kw_only=True, repr=False)
class Hero(AnyHero):
    """A hero that runs and jumps, in pixels and frames. `spawn` plays it, and `explore` does too.

    `size` is `(width, height)`. Speeds are pixels per frame, and `gravity` and the accelerations
    are added to a speed in each frame. A held jump peaks at `jump_height`; letting go ends the rise
    at once, but not below `min_jump_height`. `wall_jump` is `(speed, height, frames)`, `ladders`
    the categories of the sensors that it climbs, and `springs` is `{category: height}`. The last
    five fields are as in `World.move`.
    """

    size: tuple[float, float]
    run_speed: float
    jump_height: float
    gravity: float
    max_fall: float | None = None
    min_jump_height: float = 0
    acceleration: float | None = None
    air_acceleration: float | None = None
    coyote_frames: int = 0
    buffer_frames: int = 0
    air_jumps: int = 0
    wall_slide: float | None = None
    wall_jump: tuple[float, float, int] | None = None
    crouch_size: tuple[float, float] | None = None
    drop_through: bool = False
    ladders: int = 0
    climb_speed: float | None = None
    springs: Mapping[int, float] | None = dataclasses.field(default=None, hash=False)
    radius: float = 0
    step_height: float = 0
    max_slope: float = 45
    nudge: tuple[float, float] = (0, 0)
    mask: int = ALL_BITS

    _player_type = Player
    _input_form = "a (run, jump, vertical) triple or a (run, jump) pair"
    _input_lengths = (2, 3)

    def __post_init__(self) -> None:
        self._check_body()
        fields = vars(self)
        for name in ("run_speed", "gravity"):
            fields[name] = amount(fields[name], name)
        for name in ("jump_height", "min_jump_height", "step_height"):
            fields[name] = amount(fields[name], name, may_be_zero=True)
        for name in ("max_fall", "acceleration", "air_acceleration", "climb_speed"):
            fields[name] = optional_amount(fields[name], name)
        for name in ("coyote_frames", "buffer_frames", "air_jumps"):
            fields[name] = _fields.count(fields[name], name)
        fields.update(
            wall_slide=optional_amount(self.wall_slide, "wall_slide", may_be_zero=True),
            wall_jump=_fields.wall_jump(self.wall_jump),
            drop_through=_fields.switch(self.drop_through, "drop_through"),
            ladders=_fields.bits(self.ladders, "ladders"),
            springs=_fields.springs(self.springs),
            max_slope=_fields.degrees(self.max_slope, "max_slope"),
        )
        if self.crouch_size is not None:
            size = amounts(self.crouch_size, "crouch_size", may_be_zero=self.radius > 0)
            if size[1] > self.size[1]:
                raise ValueError(f"crouch_size {size} must be no taller than size {self.size}")
            fields["crouch_size"] = size
        self._check_heights()

    def _check_heights(self) -> None:
        if self.min_jump_height > self.jump_height:
            raise ValueError(
                f"min_jump_height, {self.min_jump_height:g}, must be at most jump_height, "
                f"{self.jump_height:g}"
            )
        for what, height in (
            ("a jump", self.jump_height),
            ("wall_jump", self.wall_jump[1] if self.wall_jump else 0),
            ("one of springs", max((self.springs or {}).values(), default=0)),
        ):
            frames = int(_Hero.frames_to_rise(height, self.gravity))
            if frames > MOST_FRAMES:
                raise ValueError(
                    f"{what} would rise for {frames:,} frames, and {MOST_FRAMES:,} is the most: "
                    "gravity is in pixels per frame per frame. For none, use TopDownHero"
                )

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
        fields = per_frame({"run_speed": run_speed, "gravity": gravity, **fields}, fps)
        speed = amount(jump_speed, "jump_speed", may_be_zero=True) / fps
        height = _Hero.height_from_speed(speed, amount(fields["gravity"], "gravity"))
        # The caller cannot know the exact height, so any larger minimum means the whole jump.
        if (least := fields.get("min_jump_height", math.inf)) != math.inf:
            least = amount(least, "min_jump_height", may_be_zero=True)
        fields["min_jump_height"] = min(least, height)
        return cls(size=size, jump_height=height, **fields)

    def spawn(self, world: World, position: Any) -> Player:
        """Add a body for this hero to `world`, at a position or standing in a level's object."""
        return Player._spawn(self, world, position, "position")

    def _check_world(self, world: World) -> None:
        super()._check_world(world)
        if world.up is None or world.up[1] == 0:
            raise ValueError(
                f"a Hero needs a world with up=(0, 1) or (0, -1), not up={world.up}; a game "
                "with no gravity has TopDownHero"
            )

    def _compiled(self) -> _Hero:
        springs = (self.springs or {}).items()
        by_bit = (max((h for c, h in springs if c >> bit & 1), default=0) for bit in range(32))
        speed, height, frames = self.wall_jump or (0, 0, 0)
        same_names = (
            *("run_speed", "acceleration", "jump_height", "min_jump_height", "gravity", "max_fall"),
            *("coyote_frames", "buffer_frames", "air_jumps", "wall_slide", "ladders"),
        )
        return self._compile(
            _Hero(self.max_slope, tuple(by_bit) if springs else ()),
            **{name: getattr(self, name) for name in same_names},
            air_acceleration=self.air_acceleration or self.acceleration,
            wall_jumps=self.wall_jump is not None,
            wall_jump_speed=speed,
            wall_jump_height=height,
            wall_jump_frames=frames,
            crouches=self.crouch_size is not None,
            crouch_size=self.crouch_size or self.size,
            drops_through=self.drop_through,
            climb_speed=self.climb_speed or self.run_speed,
            step_height=self.step_height,
        )

    def _inputs(self) -> list[tuple[Any, ...]]:
        length = 3 if self.crouch_size or self.drop_through or self.ladders else 2
        every = itertools.product(_DIRECTIONS, (False, True), _DIRECTIONS)
        return [(run, jump, vertical)[:length] for vertical, jump, run in every]

    def __getstate__(self) -> _pickles.State:
        return _pickles.pack("Hero", self._settings(Hero))

    def __setstate__(self, state: _pickles.State) -> None:
        self._restore(Hero, state)


@dataclasses.dataclass(frozen=True, kw_only=True, repr=False)
class TopDownHero(AnyHero):
    """A hero that walks in eight directions, at `speed` pixels per frame in each.

    An input is `(x, y)`, each -1, 0 or 1. The other fields are as in `World.move`.
    """

    size: tuple[float, float]
    speed: float
    radius: float = 0
    nudge: tuple[float, float] = (0, 0)
    mask: int = ALL_BITS

    _player_type = TopDownPlayer
    _input_form = "an (x, y) pair"
    _input_lengths = (2,)

    def __post_init__(self) -> None:
        self._check_body()
        vars(self)["speed"] = amount(self.speed, "speed")

    def spawn(self, world: World, position: Any) -> TopDownPlayer:
        """Add a body for this hero to `world`, at a position or in the middle of a level's object.

        The world's `up` does not matter.
        """
        return TopDownPlayer._spawn(self, world, position, "position")

    def _compiled(self) -> _Hero:
        return self._compile(_Hero(0, ()), top_down=True, run_speed=self.speed, wall_slide=None)

    def _inputs(self) -> list[tuple[Any, ...]]:
        return [(x, y) for y, x in itertools.product(_DIRECTIONS, _DIRECTIONS)]

    def _standing_in(self, box: Sequence[float]) -> Pair:
        left, top, right, bottom = box
        return (left + right - self.size[0]) / 2, (top + bottom - self.size[1]) / 2

    def __getstate__(self) -> _pickles.State:
        return _pickles.pack("TopDownHero", self._settings(TopDownHero))

    def __setstate__(self, state: _pickles.State) -> None:
        self._restore(TopDownHero, state)


def per_frame(fields: Mapping[str, Any], fps: float) -> dict[str, Any]:
    """A hero's fields, with the speeds and accelerations turned from seconds into frames."""
    fps, changed = amount(fps, "fps"), dict(fields)
    for names, divisor in ((_SPEEDS, fps), (_ACCELERATIONS, fps * fps)):
        for name in names:
            if fields.get(name) is not None:
                changed[name] = (
                    amount(fields[name], name, may_be_zero=name == "wall_slide") / divisor
                )
    if wall_jump := _fields.wall_jump(fields.get("wall_jump")):
        changed["wall_jump"] = (wall_jump[0] / fps, *wall_jump[1:])
    return changed
