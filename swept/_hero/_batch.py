"""Many heroes that move at once. They are rows of one array in the core, and not bodies."""

from typing import TYPE_CHECKING, Any, Self, SupportsIndex

from swept import _core, _pickles
from swept._core import World, _Hero

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

    from swept._batches import Flags, Floats, Moves
    from swept._hero._heroes import AnyHero

_STATE = tuple(_Hero.state_roles())


class Players:
    """Many copies of one hero in one world. `hero.spawn_batch` makes them.

    Each row moves as a `Player` would, to the same bits, if it were alone in the world and
    nothing were pushable. Rows are not bodies, so nothing sees them. They ride the world's
    tracks: call `world.advance()`, and then `update`.

    `copy.copy` gives rows of their own in the same world. A deep copy and a pickle take the
    world along.

    Examples:
        >>> world = swept.World([(-100, -10, 100, 0)], up=(0, 1))
        >>> hero = swept.Hero(size=(8, 12), run_speed=2, jump_height=30, gravity=0.5)
        >>> players = hero.spawn_batch(world, [(0, 0), (0, 0), (50, 0)])
        >>> moves = players.update(run=[-1, 1, 0])
        >>> players.position.tolist()
        [[-2.0, 0.0], [2.0, 0.0], [50.0, 0.0]]
    """

    _hero: "AnyHero"
    _compiled: _Hero
    _world: World
    _rows: bytes

    def __init__(self) -> None:
        raise TypeError("make Players with hero.spawn_batch(world, positions)")

    @classmethod
    def _spawn(cls, hero: "AnyHero", world: World, positions: Any) -> Self:
        players = cls._of(hero, world)
        players._rows = players._spawned(positions)
        return players

    @classmethod
    def _of(cls, hero: "AnyHero", world: World) -> Self:
        """With no rows yet."""
        hero._check_world(world)
        players = cls.__new__(cls)
        players._hero, players._compiled, players._world = hero, hero._compiled(), world
        return players

    def _spawned(self, positions: Any) -> bytes:
        def place(item: Any) -> Any:
            return self._hero._standing_in(item.box) if hasattr(item, "box") else item

        if isinstance(positions, list | tuple) and positions and hasattr(positions[0], "box"):
            positions = [place(item) for item in positions]
        return _core._spawn_rows(self._compiled, self._world, place(positions))

    def update(
        self,
        run: "ArrayLike" = 0,
        jump: "ArrayLike" = False,
        vertical: "ArrayLike" = 0,
        dash: "ArrayLike" = False,
        *,
        out: "Moves | None" = None,
        threads: SupportsIndex | None = None,
    ) -> "Moves":
        """Play one frame of every row. Each input of `Player.update` is one value, or one a row.

        In the result, `carried` is how far the tracks took each row, and `crushed` has the numbers
        of the rows that they crushed. `out` and `threads` are as in the other batches. An error
        changes no row.
        """
        inputs = run, jump, vertical, dash
        moves, self._rows = _core._update_platformers(
            self._compiled, self._world, self._rows, *inputs, out=out, threads=threads
        )
        return moves

    def reset(self, rows: "ArrayLike", positions: Any) -> None:
        """Spawn some rows anew, at one position or at one for each of those rows.

        `rows` is their numbers, or a boolean mask. Where a position has no room, that raises
        ValueError and changes no row.
        """
        numbers = _numbers_of(rows, len(self))
        self._rows = _core._replace_rows(self._rows, numbers, self._spawned(positions))

    @property
    def position(self) -> "Floats":
        """The min corner of each hero, as a read-only array `(N, 2)`. `reset` moves a row."""
        return self._column("position")

    @property
    def velocity(self) -> "Floats":
        """`Player.velocity` for each row, as a read-only array `(N, 2)`."""
        return self._column("velocity")

    @property
    def on_floor(self) -> "Flags":
        """Whether each hero rests on a floor, as a read-only array `(N,)`."""
        return self._column("on_floor")

    def _column(self, name: str) -> "NDArray[Any]":
        """It is a copy, so a write to it would be lost without a word."""
        array = _core._column_of_rows(self._rows, name)
        array.setflags(write=False)
        return array

    def __len__(self) -> int:
        return _core._count_rows(self._rows)

    def __repr__(self) -> str:
        return f"<Players: {len(self)} rows, {self.on_floor.sum()} on_floor>"

    def __copy__(self) -> Self:
        copy = type(self).__new__(type(self))
        vars(copy).update(vars(self))
        return copy

    def __reduce__(self) -> tuple[Any, ...]:
        rows = _core._unpack_rows(self._rows)
        fields = {"hero": self._hero, "world": self._world, "frames": [frame for frame, _ in rows]}
        fields["states"] = {name: [state[i] for _, state in rows] for i, name in enumerate(_STATE)}
        return Players._restore, (_pickles.pack("Players", fields),)

    @classmethod
    def _restore(cls, state: _pickles.State) -> "Players":
        with _pickles.restoring("Players", state, ("hero", "world", "frames", "states")) as fields:
            hero, states = fields["hero"], fields["states"]
            if not hasattr(hero, "_players_type") or set(states) != set(_STATE):
                raise TypeError("not a hero and its states")
            players: Players = hero._players_type._of(hero, fields["world"])
            rows = zip(*(states[name] for name in _STATE), strict=True)
            players._rows = _core._pack_rows(tuple(zip(fields["frames"], rows, strict=True)))
            return players


class TopDownPlayers(Players):
    def update(  # type: ignore[override]
        self,
        x: "ArrayLike" = 0,
        y: "ArrayLike" = 0,
        dash: "ArrayLike" = False,
        *,
        out: "Moves | None" = None,
        threads: SupportsIndex | None = None,
    ) -> "Moves":
        """Play one frame of every row. `x` and `y` are from -1 to 1, along the world's axes."""
        moves, self._rows = _core._update_top_down(
            self._compiled, self._world, self._rows, x, False, y, dash, out=out, threads=threads
        )
        return moves


def _numbers_of(rows: "ArrayLike", count: int) -> "NDArray[Any]":
    """The rows that an index selects, as in numpy."""
    import numpy as np

    index = np.asarray(rows)
    if index.dtype == np.bool_:
        if index.shape != (count,):
            raise ValueError(f"rows: expected a mask of shape ({count},), got {index.shape}")
        return np.flatnonzero(index)
    if index.size == 0:
        return np.empty(0, np.int64)
    if index.dtype.kind not in "iu":
        raise TypeError(f"rows: expected integers or a boolean mask, got {index.dtype}")
    if index.ndim > 1:
        raise ValueError(f"rows: expected one axis, got shape {index.shape}")
    if (outside := index[(index < -count) | (index >= count)]).size:
        raise IndexError(f"rows: {outside[0]} is out of range for {count} players")
    return index.astype(np.int64) % count
