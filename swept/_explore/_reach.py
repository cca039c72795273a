"""`explore`, and the `Reach` that it returns."""

import functools
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, Self, TypeAlias, TypeVar, overload

import numpy as np

from swept import _pickles, _plot
from swept._batches import Floats, Ids
from swept._core import World
from swept._explore._controllers import Controller, ControllerAdapter
from swept._explore._leaks import Gap, Leak, find_gaps
from swept._explore._search import RestStates, find_dead_ends, find_traps, search
from swept._explore._search_space import (
    EXIT,
    GOAL,
    HAZARD,
    SearchSpace,
    bounds_of,
    make_search_space,
    start_of,
)
from swept._explore._states import States
from swept._explore._targets import Target, add_triggers, targets_of, world_of
from swept._hero import Hero, TopDownHero
from swept._hero._player import without_players
from swept._plot._plot_data import LevelPlotData, ReachPlotData, TrapPlotData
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

    def _plot_data(self) -> TrapPlotData:
        return TrapPlotData(self.box)


def explore(
    level: Level | World,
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

    `level` may be a World, whose bounds are those of its shapes, and which takes no selectors.
    `hero` may be a controller of your own, with `size`, `inputs`, `start`, `step` and `box`.
    `start` is its position (its min corner), or an object to stand in, or a selector of one.
    `avoid` is what kills, and `exits` what ends the run: selectors, objects or boxes. A selector
    that matches nothing raises. Touching the first of a pair in `links` can put the hero at the
    second. `walls` names the sides of the level that the game keeps it inside. Past `max_states`
    the search raises RuntimeError; the default keeps it under 2 GB.
    """
    if isinstance(level, World):
        level = without_players(level)
    elif not isinstance(level, Level):
        raise TypeError(
            f"level must be a Level, from load_level or Level.from_text, or a World, got {level!r}"
        )
    adapter = ControllerAdapter(hero, world_of(level))
    adapter.check_gravity()
    space = make_search_space(level, adapter, avoid, exits, links, walls, max_states)
    return Reach._of(level, adapter, space, start_of(level, adapter, space, start))


class Reach:
    """Where a hero got to, and how. `explore` makes one.

    What it reached is proved by inputs that replay. What it missed was not found, which is strong
    evidence and no proof.
    """

    _level: Level | World
    _adapter: ControllerAdapter
    _states: States
    _gaps: list[Gap]
    # These two are None if the Reach comes from a pickle of the first release.
    _space: SearchSpace | None
    _start: tuple[float, float] | None
    _rest_states: RestStates | None  # never pickled

    def __init__(self) -> None:
        raise TypeError("make a Reach with explore(level, hero, start)")

    @classmethod
    def _of(
        cls,
        level: Level | World,
        adapter: ControllerAdapter,
        space: SearchSpace,
        start: tuple[float, float],
    ) -> Self:
        reach = cls.__new__(cls)
        reach._level, reach._adapter, reach._space, reach._start = level, adapter, space, start
        result = search(space, adapter, start)
        reach._states, reach._rest_states = result.states, result.rest_states
        reach._gaps = find_gaps(space.world, space.bounds, adapter, result)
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

    @overload
    def dead_ends(self, objects: "Term | LevelObject") -> list[LevelObject]: ...
    @overload
    def dead_ends(self, objects: Iterable[_Target]) -> list[_Target]: ...
    def dead_ends(self, objects: object) -> list[Any]:
        """Those of `objects` that the hero can touch, but only on runs that then reach no exit.

        It takes what `missed` does, and leaves out what was missed. It needs `exits`.
        """
        if self._space is not None and not len(self._space.triggers.ids(mask=EXIT)):
            raise ValueError("dead_ends needs to know where a run ends; give explore exits=...")
        return self._dead_ends(objects, [])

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
        return None if state is None else self._states.positions[self._states.ancestry(state)]

    def closest(self, obj: _Things) -> tuple[float, tuple[float, float]]:
        """The least distance between the hero and `obj`, and the hero's position then."""
        targets = targets_of(self._level, obj, "obj")
        if not targets:
            raise ValueError("obj must be at least one object or box")
        touches = self._first_touches(targets)
        distance, state = (0.0, min(touches.values())) if touches else self._nearest(targets)
        return distance, self._position(state)

    def table(self, objects: _Things) -> list[dict[str, Any]]:
        """A row for each object, for `pandas.DataFrame`: what it is, where, and the result.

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
                "frames": len(self._states.ancestry(touches[index])) - 1
                if index in touches
                else None,
                "missed_by": None if index in touches else self._nearest([target])[0],
            }
            for index, target in enumerate(targets)
        ]

    def traps(self, goal: _Things) -> list[Trap]:
        """The places from which the hero can neither touch `goal`, nor die, nor fall out.

        Of several goals, any one will do, and so will an exit. A fresh search confirms each trap.
        """
        reach, space, _, rest_states = self._searched()
        found = find_traps(self._with_goal(space, goal), self._adapter, rest_states)
        r = self._adapter.radius
        return [
            Trap(reach._position(state), (x0 - r, y0 - r, x1 + r, y1 + r), reach._inputs_to(state))
            for state, (x0, y0, x1, y1) in found
        ]

    def animate(self, obj: _Goal) -> "FuncAnimation":
        """The run of `path_to(obj)`. It plays in a notebook, and `.save("run.gif")` stores it."""
        state = self._state_at(obj)
        if state is None:
            raise ValueError("obj was not reached, so there is no run to show; try reach.closest")
        boxes = self._states.boxes(self._states.ancestry(state), self._adapter.size)
        return _plot.animate(self._plot_data(), boxes)

    def _searched(self) -> tuple[Self, SearchSpace, tuple[float, float], RestStates]:
        """A reach that later searches can start from. After unpickling, that is a new one."""
        if self._space is None or self._start is None:
            raise ValueError("this Reach was stored before swept had traps; call explore again")
        if self._rest_states is None:
            return self._of(self._level, self._adapter, self._space, self._start)._searched()
        return self, self._space, self._start, self._rest_states

    def _with_goal(self, space: SearchSpace, goal: object) -> SearchSpace:
        triggers = space.triggers.copy()
        add_triggers(triggers, targets_of(self._level, goal, "goal"), self._adapter.span, GOAL)
        return space._replace(triggers=triggers)

    def _dead_ends(self, objects: object, goal: object) -> list[Any]:
        """Those of `objects` that were touched, and after which `goal` and the exits never are."""
        targets = targets_of(self._level, objects, "objects")
        reach, space, start, rest_states = self._searched()
        touches = reach._all_touches(targets)
        space, groups = self._with_goal(space, goal), list(touches.values())
        found = find_dead_ends(space, self._adapter, start, reach._states, rest_states, groups)
        return [
            targets[index].item for index, is_dead in zip(touches, found, strict=True) if is_dead
        ]

    def _returns_from(self, gap: Gap) -> bool:
        """Whether a hero that has left through this gap can get back inside, or to an exit."""
        reach, space, start, rest_states = self._searched()
        space, groups = self._with_goal(space, space.bounds), [np.array([gap.state])]
        return not find_dead_ends(space, self._adapter, start, reach._states, rest_states, groups)[
            0
        ]

    def _position(self, state: int) -> tuple[float, float]:
        x, y = self._states.positions[state].tolist()
        return x, y

    def _inputs_to(self, state: int) -> list[Any]:
        numbers = self._states.inputs[self._states.ancestry(state)[1:]]
        return [self._adapter.inputs[number] for number in numbers.tolist()]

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
        triggers, adapter = World(), self._adapter
        target_indices = add_triggers(triggers, targets, adapter.span).tolist()
        touches = self._states.first_touches(adapter.size, adapter.radius, triggers)
        latest_first = sorted(touches.items(), key=lambda touch: -touch[1])
        return {target_indices[trigger]: state for trigger, state in latest_first}

    def _all_touches(self, targets: list[Target]) -> dict[int, Ids]:
        """For the index of each target that was touched, in order, every state that did."""
        triggers, adapter = World(), self._adapter
        target_indices = add_triggers(triggers, targets, adapter.span)
        states, ids = self._states.touches(adapter.size, adapter.radius, triggers).T
        order = np.argsort(target_indices[ids], kind="stable")
        indices, firsts = np.unique(target_indices[ids][order], return_index=True)
        return dict(zip(indices.tolist(), np.split(states[order], firsts)[1:], strict=True))

    def _nearest(self, targets: list[Target]) -> tuple[float, int]:
        triggers = World()
        add_triggers(triggers, targets, None)
        return self._states.nearest(self._adapter.size, self._adapter.radius, triggers)

    def __repr__(self) -> str:
        leaks = f"{len(self._gaps)} leak{'' if len(self._gaps) == 1 else 's'}"
        return f"<Reach from {self.start}: {len(self._states.positions):,} states, {leaks}>"

    def _repr_png_(self) -> bytes | None:
        return _plot.png_of(self)

    def _plot_data(self) -> ReachPlotData:
        hazards = World() if self._space is None else self._space.triggers.copy()
        hazards.remove(hazards.ids(mask=~HAZARD))
        level = self._level
        return ReachPlotData(
            level._plot_data()
            if isinstance(level, Level)
            else LevelPlotData("", bounds_of(level), level, []),
            self._adapter.radius,
            functools.partial(self._states.boxes, size=self._adapter.size),
            len(self._states.positions),
            [leak._plot_data() for leak in self.leaks],
            hazards,
            set() if self._space is None else set(self._space.avoided),
            self.missed,
        )

    def __getstate__(self) -> _pickles.State:
        gaps = [
            gap.leak._asdict() | {name: getattr(gap, name) for name in Gap._fields[1:]}
            for gap in self._gaps
        ]
        fields = {"level": self._level, "hero": self._adapter.hero, "gaps": gaps}
        space = None if self._space is None else self._space._asdict()
        search = {"states": self._states._asdict(), "space": space, "start": self._start}
        return _pickles.pack("Reach", fields | search)

    def __setstate__(self, state: _pickles.State) -> None:
        known = ("level", "hero", "states", "gaps", "space", "start")
        with _pickles.restoring("Reach", state, known) as fields:
            self._level = fields["level"]
            if not isinstance(self._level, Level | World):
                raise TypeError("not a level")
            self._adapter = ControllerAdapter(fields["hero"], world_of(self._level))
            self._states = States(**fields["states"])
            self._gaps = [
                Gap(Leak(gap.pop("position"), gap.pop("side")), **gap)
                for gap in map(dict, fields["gaps"])
            ]
            self._space = SearchSpace(**fields["space"]) if fields.get("space") else None
            self._start, self._rest_states = fields.get("start"), None
