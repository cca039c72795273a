"""A hero in a game."""

import weakref
from typing import TYPE_CHECKING, Any, Literal, Self

from swept import _pickles
from swept._core import Move, World
from swept._hero._fields import Pair, as_pair

if TYPE_CHECKING:
    from swept._hero._heroes import AnyHero

# The members of the core's state, by the names that pickles store.
_STATE = (
    *("position_x", "position_y", "velocity_x", "velocity_y", "run", "drift", "floor_id"),
    *("height", "risen", "sure_height", "first_fall", "frames", "all_frames", "rising"),
    *("coyote_left", "buffer_left", "lock_left", "air_jumps_made", "walls"),
    *("on_floor", "by_ladder", "holds_jump", "crouching", "climbing"),
)
# A World does not record which of its bodies are players, so the live players are listed here.
_PLAYERS: "weakref.WeakValueDictionary[int, Player]" = weakref.WeakValueDictionary()


def without_players(world: World) -> World:
    """A copy without the players' bodies, so that a simulated hero does not collide with itself."""
    copy = world.copy()
    players = (reference() for reference in _PLAYERS.valuerefs())
    ids = [player.id for player in players if player and player._world is world]
    copy.remove([body for body in ids if body in copy and copy.shape(body).is_body])
    return copy


class Player:
    """A hero with a body in a world. `Hero.spawn` and `TopDownHero.spawn` make one.

    `copy.copy` gives a second handle on the same body, with the state as it is now, which is what
    rollback needs. A deep copy and a pickle take the world along.
    """

    def __init__(self) -> None:
        raise TypeError("make a Player with hero.spawn(world, position)")

    @classmethod
    def _spawn(cls, hero: "AnyHero", world: World, place: Any, argument: str) -> Self:
        hero._check_world(world)
        if hasattr(place, "box"):
            place = hero._standing_in(place.box)
        position = as_pair(place, argument)
        body = world.add_body(position, hero.size, radius=hero.radius, mask=hero.mask)
        player = cls._of(hero, world, body)
        player.position = position
        return player

    @classmethod
    def _of(cls, hero: "AnyHero", world: World, body: int) -> Self:
        player = cls.__new__(cls)
        player._hero, player._world, player._id, player._core = hero, world, body, hero._compiled()
        _PLAYERS[id(player)] = player
        return player

    _hero: "AnyHero"
    _world: World
    _id: int
    _core: Any

    def update(self, run: int = 0, jump: bool = False, vertical: int = 0) -> Move:
        """Play one frame. `run` is -1, 0 or 1 along x, and `vertical` is 1 for up and -1 for down.

        `jump` is whether the button is down now: the player tells a fresh press from a held one.
        """
        move: Move = self._core.update(self._world, self._id, run, jump, vertical)
        return move

    @property
    def id(self) -> int:
        """Its body's id in the world."""
        return self._id

    @property
    def position(self) -> Pair:
        """The min corner of its body. Setting it keeps the velocity, and nothing collides."""
        return self._world.position_of(self._id)

    @position.setter
    def position(self, position: Any) -> None:
        self._core.place(self._world, self._id, position)

    @property
    def velocity(self) -> Pair:
        """Pixels per frame, after the last frame's contacts. Set it for a dash or a knock."""
        return self._core.velocity_x, self._core.velocity_y

    @velocity.setter
    def velocity(self, velocity: Any) -> None:
        self._core.set_velocity(self._world, self._id, velocity)

    @property
    def on_floor(self) -> bool:
        """Whether it rests on a floor."""
        return bool(self._core.on_floor)

    @property
    def state(self) -> Literal["idle", "run", "jump", "fall", "wall", "climb", "crouch"]:
        """A word to pick an animation by."""
        core = self._core
        if core.climbing:
            return "climb"
        if core.crouching:
            return "crouch"
        if core.top_down:
            return "run" if any(self.velocity) else "idle"
        if core.on_floor and not core.rising:
            return "run" if core.velocity_x else "idle"
        if core.rising or core.velocity_y * (self._world.up or (0, 0))[1] > 0:
            return "jump"
        return "wall" if core.walls else "fall"

    def __repr__(self) -> str:
        place = f"at {self.position}" if self._id in self._world else "removed"
        return f"<Player {self._id}: {self.state}, {place}>"

    def __reduce__(self) -> tuple[Any, ...]:
        fields = {name: getattr(self._core, name) for name in _STATE}
        fields |= {"hero": self._hero, "world": self._world, "id": self._id}
        return Player._restore, (_pickles.pack("Player", fields),)

    @classmethod
    def _restore(cls, state: _pickles.State) -> "Player":
        with _pickles.restoring("Player", state, ("hero", "world", "id", *_STATE)) as fields:
            hero, world, body = map(fields.pop, ("hero", "world", "id"))
            if not (hasattr(hero, "_player_type") and isinstance(world, World)):
                raise TypeError("not a hero and a world")
            player: Player = hero._player_type._of(hero, world, body)
            for name, value in fields.items():
                if not abs(value) <= (1e100 if isinstance(value, float) else 2**53):
                    raise ValueError(f"{name} is out of range")
                setattr(player._core, name, value)
        return player


class TopDownPlayer(Player):
    def update(self, x: int = 0, y: int = 0) -> Move:  # type: ignore[override]
        """Play one frame. `x` and `y` are each -1, 0 or 1, along the world's axes."""
        move: Move = self._core.update(self._world, self._id, x, False, y)
        return move
