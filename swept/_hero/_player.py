"""A hero in a game. Its state is in its world, and a `Player` is only a handle on that."""

import enum
import struct
from typing import TYPE_CHECKING, Any, Literal, Self

from swept import _core, _pickles
from swept._core import Move, World, _read_player, _update_player
from swept._hero._fields import Pair, as_pair

if TYPE_CHECKING:
    from swept._hero._heroes import AnyHero

# The world, the id of the body, and a serial that no other player of that world has had.
Handle = tuple[World, int, int]
State = Literal["idle", "run", "jump", "fall", "wall", "climb", "crouch", "dash", "hang"]


class Reading(enum.IntEnum):
    """What `_read_player` gives, as in csrc/python/player_records.c."""

    HERO = 0
    POSITION = 1
    MOTION = 2  # velocity, facing, on_floor, state and crushed
    TOUCHES = 3  # the ids that it touched in its last frame, and in the one before
    RECORD = 4


def handles_of(world: World) -> list[Handle]:
    pairs = struct.iter_unpack("2q", _core._list_players(world))
    return [(world, body, serial) for body, serial in pairs]


def without_players(world: World) -> World:
    """A copy without the players' bodies, so that a simulated hero does not collide with itself."""
    copy = world.copy()
    copy.remove([body for _, body, _ in handles_of(copy)])
    return copy


class Player:
    """A hero with a body in a world. `Hero.spawn` and `TopDownHero.spawn` make one.

    Its state is part of the world, so `world.copy()` and `world.restore()` cover it. Once its body
    is gone, it raises ValueError. A deep copy and a pickle take the world along.
    """

    _handle: Handle

    def __init__(self) -> None:
        raise TypeError("make a Player with hero.spawn(world, position)")

    @classmethod
    def _spawn(
        cls, hero: "AnyHero", world: World, place: Any, argument: str, **body_options: Any
    ) -> Self:
        hero._check_world(world)
        if hasattr(place, "box"):
            place = hero._standing_in(place.box)
        position = _find_room(hero, world, as_pair(place, argument), argument)
        form: dict[str, Any] = {"radius": hero.radius, "mask": hero._blocking_mask}
        pair = hero._compiled(), hero
        body = world.add_body(position, hero.size, **form, **body_options)
        try:
            return cls._of((world, body, _core._spawn_player(world, body, pair)))
        except MemoryError:
            world.remove(body)
            raise

    @classmethod
    def _of(cls, handle: Handle) -> Self:
        player = cls.__new__(cls)
        player._handle = handle
        return player

    def update(
        self, run: float = 0, jump: bool = False, vertical: float = 0, dash: bool = False
    ) -> Move:
        """Play one frame. `run` is from -1 to 1 along x, and `vertical` from -1 (down) to 1 (up).

        `jump` and `dash` are whether those buttons are down now: the player tells a fresh press
        from a held one.
        """
        return _update_player(self._handle, run, jump, vertical, dash)

    @property
    def id(self) -> int:
        """Its body's id in the world."""
        return self._handle[1]

    @property
    def hero(self) -> Any:
        """The hero that it plays. Set it for a power-up: it keeps its place and its speed.

        Where a larger form has no room, that raises ValueError and changes nothing.
        """
        return _read_player(self._handle, Reading.HERO)

    @hero.setter
    def hero(self, hero: Any) -> None:
        if getattr(hero, "_player_type", None) is not type(self) or isinstance(hero, type):
            kind = "TopDownHero" if isinstance(self, TopDownPlayer) else "Hero"
            raise TypeError(f"hero must be a {kind}, as the player's is, got {hero!r}")
        _core._set_player_hero(self._handle, (hero._compiled(), hero))

    @property
    def position(self) -> Pair:
        """The min corner of its body. Setting it keeps the velocity, and nothing collides."""
        position: Pair = _read_player(self._handle, Reading.POSITION)
        return position

    @position.setter
    def position(self, position: Any) -> None:
        _core._place_player(self._handle, position)

    @property
    def velocity(self) -> Pair:
        """Pixels per frame, after the last frame's contacts and without the wind.

        Set it for a knock or a bounce. A component that is None is left as it is.
        """
        velocity: Pair = self._motion()[0]
        return velocity

    @velocity.setter
    def velocity(self, velocity: Any) -> None:
        is_set = [True, True]
        if isinstance(velocity, tuple | list) and len(velocity) == 2:
            is_set = [part is not None for part in velocity]
            velocity = [0 if part is None else part for part in velocity]
        _core._set_player_velocity(self._handle, velocity, *is_set)

    @property
    def facing(self) -> Any:
        """1 toward +x or -1. For a top-down hero, its last direction, as a vector of length 1."""
        return self._motion()[1]

    @property
    def on_floor(self) -> bool:
        """Whether it rests on a floor."""
        return bool(self._motion()[2])

    @property
    def state(self) -> State:
        """A word to pick an animation by."""
        state: State = self._motion()[3]
        return state

    @property
    def crushed(self) -> bool:
        """Whether a platform crushed it in its last frame."""
        return bool(self._motion()[4])

    def _motion(self) -> Any:
        return _read_player(self._handle, Reading.MOTION)

    @property
    def touching(self) -> tuple[int, ...]:
        """The sorted ids of all that it overlapped or was in contact with in its last frame.

        A frame runs from the end of one `update` to the end of the next, so it does not matter
        which of the two moved.
        """
        now: tuple[int, ...] = _read_player(self._handle, Reading.TOUCHES)[0]
        return now

    @property
    def entered(self) -> tuple[int, ...]:
        """The ids that `touching` has gained since the frame before."""
        now, before = _read_player(self._handle, Reading.TOUCHES)
        return tuple(sorted({*now}.difference(before)))

    @property
    def left(self) -> tuple[int, ...]:
        """The ids that `touching` has lost since the frame before. Their shapes may be gone."""
        now, before = _read_player(self._handle, Reading.TOUCHES)
        return tuple(sorted({*before}.difference(now)))

    def __repr__(self) -> str:
        try:
            return f"<Player {self.id}: {self.state}, at {self.position}>"
        except ValueError:
            return f"<Player {self.id}: removed>"

    def __reduce__(self) -> tuple[Any, ...]:
        fields = dict(zip(("world", "id", "serial"), self._handle, strict=True))
        fields["top_down"] = isinstance(self, TopDownPlayer)
        return Player._restore, (_pickles.pack("Player", fields),)

    @classmethod
    def _restore(cls, state: _pickles.State) -> "Player":
        known = ("world", "id", "serial", "top_down", "hero", "state")
        with _pickles.restoring("Player", state, known) as fields:
            world, body = fields["world"], fields["id"]
            if not (isinstance(world, World) and type(body) is int):
                raise TypeError("not a world and an id")
            if "hero" in fields:
                return _restore_with_state(world, body, fields["hero"], fields["state"])
            if type(serial := fields["serial"]) is not int:
                raise TypeError("not a serial")
            return (TopDownPlayer if fields["top_down"] else Player)._of((world, body, serial))


class TopDownPlayer(Player):
    def update(self, x: float = 0, y: float = 0, dash: bool = False) -> Move:  # type: ignore[override]
        """Play one frame. `x` and `y` are each from -1 to 1, along the world's axes."""
        return _update_player(self._handle, x, y, dash)


def _find_room(hero: "AnyHero", world: World, place: Pair, argument: str) -> Pair:
    """Among players that leave it no room it stays, since bodies that overlap move apart."""
    options: dict[str, Any] = {"radius": hero.radius, "mask": hero._blocking_mask}
    options["up"] = (0, 0) if hero._player_type is TopDownPlayer else world.up
    move = world.move(place, hero.size, (0, 0), **options)
    if move.stuck:
        players = [body for _, body, _ in handles_of(world)]
        move = world.move(place, hero.size, (0, 0), ignore=players, **options)
    if move.stuck:
        raise ValueError(
            f"{argument}: a hero of size {hero.size} at {place} is inside solid ground, with no "
            "room nearby"
        )
    return move.position


def _restore_with_state(world: World, body: int, hero: Any, state: _pickles.Fields) -> Player:
    """For a pickle of version 1, in which the player held its own state, and the world none."""
    from swept._hero._storage import restore_player

    if not hasattr(hero, "_player_type"):
        raise TypeError("not a hero")
    handle = next((known for known in handles_of(world) if known[1] == body), None)
    if handle is None and body in world and world.shape(body).is_body:
        handle = restore_player(world, {"id": body, "hero": hero, "state": state})
    player: Player = hero._player_type._of(handle or (world, body, -2))
    return player
