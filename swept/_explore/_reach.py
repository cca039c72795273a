"""`explore`, and the `Reach` that it returns."""

import functools
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, Self, TypeAlias, TypeVar, overload

import numpy as np

from swept import _pickles, _plot
from swept._batches import Floats
from swept._core import World
from swept._explore._arena import GOAL, HAZARD, Arena, lay_out, start_of
from swept._explore._controllers import Controller, Seat
from swept._explore._leaks import Gap, Leak, find_gaps
from swept._explore._search import Footholds, find_traps, search
from swept._explore._states import States
from swept._explore._targets import Target, add_marks, targets_of
from swept._hero import Hero, TopDownHero
from swept._plot._sketches import ReachSketch, TrapSketch
from swept.levels import Level, LevelObject
from swept.levels._selectors import Selector, Term

if TYPE_CHECKING:
    from matplotlib.animation import FuncAnimation

_Target = TypeVar("_Target")
_Things: TypeAlias = (
    "Selector | LevelObject | Sequence[float] | Iterable[LevelObject | Sequence[float]]"
)
_Goal: TypeAlias = "_Things | Leak | Trap"


class Trap(NamedTuple):
    """A soft lock. `inputs` take the hero to `position` in it, and it then stays within `box`."""

    position: tuple[float, float]
    box: tuple[float, float, float, float]
    inputs: list[Any]

    def __repr__(self) -> str:
        return f"Trap(position={self.position}, box={self.box}, inputs=<{len(self.inputs)} frames>)"

    def _sketch(self) -> TrapSketch:
        return TrapSketch(self.box)


def explore(
    level: Level,
    hero: Hero | TopDownHero | Controller,
    start: "Sequence[float] | Floats | LevelObject | Selector",
    *,
    avoid: "_Things | None" = None,
    exits: "_Things | None" = None,
    links: "Iterable[tuple[_Things, _Things]]" = (),
    walls: str | Iterable[str] = (),
    max_states: int | None = None,
) -> "Reach":
    """Search for everywhere that `hero` can get to in `level`.

    `hero` may be a controller of your own, with `size`, `inputs`, `start`, `step` and `box`.
    `start` is its position (its min corner), or an object to stand in, or a selector of one.
    `avoid` is what kills, and `exits` what ends the run: selectors, objects or boxes. A selector
    that matches nothing raises. Touching the first of a pair in `links` can put the hero at the
    second. `walls` names the sides of the level that the game keeps it inside. Past `max_states`
    the search raises RuntimeError; the default keeps it under 2 GB.
    """
    if not isinstance(level, Level):
        raise TypeError(f"level must be a Level, from load_level or Level.from_text, got {level!r}")
    seat = Seat(hero)
    seat.check_gravity()
    arena = lay_out(level, seat, avoid, exits, links, walls, max_states)
    return Reach._of(level, seat, arena, start_of(level, seat, arena, start))


class Reach:
    """Where a hero got to, and how. `explore` makes one.

    What it reached is proved by inputs that replay. What it missed was not found, which is strong
    evidence and no proof.
    """

    _level: Level
    _seat: Seat
    _states: States
    _gaps: list[Gap]
    # These two are None in an old pickle, and the last in any pickle.
    _arena: Arena | None
    _origin: tuple[float, float] | None
    _footholds: Footholds | None

    def __init__(self) -> None:
        raise TypeError("make a Reach with explore(level, hero, start)")

    @classmethod
    def _of(cls, level: Level, seat: Seat, arena: Arena, origin: tuple[float, float]) -> Self:
        reach = cls.__new__(cls)
        reach._level, reach._seat, reach._arena, reach._origin = level, seat, arena, origin
        reach._states, reach._footholds = search(arena, seat, origin)
        reach._gaps = find_gaps(arena.world, arena.bounds, seat, reach._states)
        return reach

    @property
    def start(self) -> tuple[float, float]:
        """The position that every path begins at."""
        return self._position(0)

    @property
    def leaks(self) -> list[Leak]:
        """One for each gap through which the hero left the level's bounds."""
        return [gap.leak for gap in self._gaps]

    @property
    def positions(self) -> Floats:
        """Every position that was reached, as a read-only array `(N, 2)`."""
        view = self._states.positions.view()
        view.flags.writeable = False
        return view

    @overload
    def missed(self, objects: "Term | LevelObject") -> list[LevelObject]: ...
    @overload
    def missed(self, objects: Iterable[_Target]) -> list[_Target]: ...
    def missed(self, objects: object) -> list[Any]:
        """Those of `objects` that the hero never touched. Boxes or a selector will do too."""
        targets = targets_of(self._level, objects, "objects")
        touches = self._first_touches(targets)
        return [target.item for index, target in enumerate(targets) if index not in touches]

    def path_to(self, obj: _Goal) -> list[Any] | None:
        """The shortest inputs found that end touching `obj`, or None if it was missed.

        Each holds the arguments of one `Player.update`, or is one of a controller's own inputs.
        `obj` may also be a box, a leak, a trap, or a selector for the nearest of its objects.
        """
        state = self._state_at(obj)
        return None if state is None else self._inputs_to(state)

    def trail(self, obj: _Goal) -> Floats | None:
        """The positions at the start and after each frame of `path_to(obj)`, or None."""
        state = self._state_at(obj)
        return None if state is None else self._states.positions[self._states.lineage(state)]

    def closest(self, obj: _Things) -> tuple[float, tuple[float, float]]:
        """The least distance between the hero and `obj`, and the hero's position then."""
        targets = targets_of(self._level, obj, "obj")
        if not targets:
            raise ValueError("obj must be at least one object or box")
        touches = self._first_touches(targets)
        distance, state = (0.0, min(touches.values())) if touches else self._nearest(targets)
        return distance, self._position(state)

    def table(self, objects: _Things) -> list[dict[str, Any]]:
        """A row for each object, for `pandas.DataFrame`: what and where it is, and how it fared.

        `frames` is None for one that was missed, and `missed_by` for one that was reached.
        """
        targets = targets_of(self._level, objects, "objects")
        touches = self._first_touches(targets)
        return [
            {
                **{name: getattr(target.item, name, None) for name in ("name", "type", "layer")},
                "x": float(target.box[0]),
                "y": float(target.box[1]),
                "reached": index in touches,
                "frames": len(self._states.lineage(touches[index])) - 1
                if index in touches
                else None,
                "missed_by": None if index in touches else self._nearest([target])[0],
            }
            for index, target in enumerate(targets)
        ]

    def traps(self, goal: _Things) -> list[Trap]:
        """The places that the hero can get into, and then neither touch `goal`, nor die, nor leak.

        Of several goals, any one will do, and so will an exit. A fresh search confirms each trap.
        """
        if self._arena is None or self._origin is None:
            raise ValueError("this Reach was stored before swept had traps; call explore again")
        if self._footholds is None:
            return self._of(self._level, self._seat, self._arena, self._origin).traps(goal)
        marks = self._arena.marks.copy()
        add_marks(marks, targets_of(self._level, goal, "goal"), self._seat.span, GOAL)
        found = find_traps(self._arena._replace(marks=marks), self._seat, self._footholds)
        r = self._seat.radius
        return [
            Trap(self._position(state), (x0 - r, y0 - r, x1 + r, y1 + r), self._inputs_to(state))
            for state, (x0, y0, x1, y1) in found
        ]

    def animate(self, obj: _Goal) -> "FuncAnimation":
        """The run of `path_to(obj)`. It plays in a notebook, and `.save("run.gif")` stores it."""
        state = self._state_at(obj)
        if state is None:
            raise ValueError("obj was not reached, so there is no run to show; try reach.closest")
        boxes = self._states.boxes(self._states.lineage(state), self._seat.size)
        return _plot.animate(self._sketch(), boxes)

    def _position(self, state: int) -> tuple[float, float]:
        x, y = self._states.positions[state].tolist()
        return x, y

    def _inputs_to(self, state: int) -> list[Any]:
        numbers = self._states.inputs[self._states.lineage(state)[1:]]
        return [self._seat.inputs[number] for number in numbers.tolist()]

    def _state_at(self, obj: object) -> int | None:
        if isinstance(obj, Leak):
            states = [gap.state for gap in self._gaps if gap.leak == obj]
        elif isinstance(obj, Trap):
            there = np.flatnonzero((self._states.positions == obj.position).all(axis=1)).tolist()
            states = [state for state in there if self._inputs_to(state) == obj.inputs]
        else:
            states = list(self._first_touches(targets_of(self._level, obj, "obj")).values())
        return min(states, default=None)

    def _first_touches(self, targets: list[Target]) -> dict[int, int]:
        """For the index of each target that was touched, the first state that did."""
        marks, seat = World(), self._seat
        owners = add_marks(marks, targets, seat.span).tolist()
        touches = self._states.first_touches(seat.size, seat.radius, marks)
        latest_first = sorted(touches.items(), key=lambda touch: -touch[1])
        return {owners[mark]: state for mark, state in latest_first}

    def _nearest(self, targets: list[Target]) -> tuple[float, int]:
        marks = World()
        add_marks(marks, targets, None)
        return self._states.nearest(self._seat.size, self._seat.radius, marks)

    def __repr__(self) -> str:
        leaks = f"{len(self._gaps)} leak{'' if len(self._gaps) == 1 else 's'}"
        return f"<Reach from {self.start}: {len(self._states.positions):,} states, {leaks}>"

    def _repr_png_(self) -> bytes | None:
        return _plot.png_of(self)

    def _sketch(self) -> ReachSketch:
        hazards = World() if self._arena is None else self._arena.marks.copy()
        hazards.remove(hazards.ids(mask=~HAZARD))
        return ReachSketch(
            self._level._sketch(),
            self._seat.radius,
            functools.partial(self._states.boxes, size=self._seat.size),
            len(self._states.positions),
            [leak._sketch() for leak in self.leaks],
            hazards,
            set() if self._arena is None else set(self._arena.avoided),
            self.missed,
        )

    def __getstate__(self) -> _pickles.State:
        gaps = [{**gap.leak._asdict(), "state": gap.state, "span": gap.span} for gap in self._gaps]
        fields = {"level": self._level, "hero": self._seat.hero, "states": self._states._asdict()}
        arena = None if self._arena is None else self._arena._asdict()
        return _pickles.pack(
            "Reach", fields | {"gaps": gaps, "arena": arena, "origin": self._origin}
        )

    def __setstate__(self, state: _pickles.State) -> None:
        known = ("level", "hero", "states", "gaps", "arena", "origin")
        with _pickles.restoring("Reach", state, known) as fields:
            self._level, self._seat = fields["level"], Seat(fields["hero"])
            self._states = States(**fields["states"])
            self._gaps = [
                Gap(Leak(gap["position"], gap["side"]), gap["state"], gap["span"])
                for gap in fields["gaps"]
            ]
            self._arena = Arena(**fields["arena"]) if fields.get("arena") else None
            self._origin, self._footholds = fields.get("origin"), None
