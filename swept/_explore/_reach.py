"""`explore`, and the `Reach` that it returns."""

import functools
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, Self, TypeAlias, TypeVar, overload

import numpy as np

from swept import _pickles, _plot
from swept._batches import Floats
from swept._core import Shape, World
from swept._explore._controllers import Controller, ControllerAdapter
from swept._explore._leaks import Gap, Leak, find_gaps
from swept._explore._needs import least_value
from swept._explore._search import RestStates, find_dead_ends, find_traps, search
from swept._explore._search_space import SearchSpace, bounds_of, make_search_space, start_of
from swept._explore._states import States
from swept._explore._targets import targets_of, world_of
from swept._explore._touches import Touches
from swept._explore._triggers import EXIT, GOAL, HAZARD, Triggers
from swept._hero import Hero, TopDownHero
from swept._hero._player import without_players
from swept._plot._plot_data import LevelPlotData, ReachPlotData, RunPlotData, TrapPlotData
from swept.levels import Level, LevelObject
from swept.levels._selectors import Selector, Term

if TYPE_CHECKING:
    from matplotlib.animation import FuncAnimation

_Target = TypeVar("_Target")
_Things: TypeAlias = (
    "Selector | LevelObject | Shape | Sequence[float] "
    "| Iterable[LevelObject | Shape | Sequence[float]]"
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
    locks: "Iterable[tuple[_Things, _Things]]" = (),
    walls: str | Iterable[str] = (),
    max_states: int | None = None,
) -> "Reach":
    """Search for everywhere that `hero` can get to in `level`.

    `level` may be a World, whose bounds are those of its shapes, and which takes no selectors.
    `hero` may be a controller of your own, with `size`, `inputs`, `start`, `step` and `box`.
    `start` is its position (its min corner), or an object to stand in, or a selector of one.
    `avoid` is what kills, and `exits` what ends the run: selectors, objects or boxes. A selector
    that matches nothing raises. Touching the first of a pair in `links` can put the hero at the
    second. Touching the first of a pair in `locks` opens the second, a door: once all its pairs
    are open its shapes are gone, and only then does it work as an exit or a link. `walls` names the
    sides of the level that the game keeps it inside. Past `max_states` the search raises
    RuntimeError; the default keeps it under 2 GB.

    The search starts at the world's `frame`, plays its tracks, and leaves it as it was. A crush
    kills, and whatever is on a tracked shape moves with it.

    Examples:
        >>> level = swept.Level.from_text(["#..E#", "#..##", "#S.##", "#####"])
        >>> hero = swept.Hero(size=(12, 14), run_speed=2, jump_height=40, gravity=0.4)
        >>> swept.explore(level, hero, "S").missed("E")
        []
    """
    if not isinstance(level, Level | World):
        raise TypeError(
            f"level must be a Level, from load_level or Level.from_text, or a World, got {level!r}"
        )
    adapter = ControllerAdapter(hero, world_of(level))
    adapter.check_gravity()
    if isinstance(level, World):
        level = without_players(level)
    space = make_search_space(level, adapter, avoid, exits, links, walls, max_states, locks)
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
        touches = self._touches.first(targets)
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
        touches = self._touches.first(targets)
        if touches:
            return 0.0, self._position(self._states.best(np.array([*touches.values()])))
        distance, state = self._touches.nearest(targets)
        return distance, self._position(state)

    def table(self, objects: _Things) -> list[dict[str, Any]]:
        """A row for each object, for `pandas.DataFrame`: what it is, where, and the result.

        `frames` is None for one that was missed, and `missed_by` for one that was reached.
        """
        targets = targets_of(self._level, objects, "objects")
        touches = self._touches.first(targets)
        return [
            {
                **{name: getattr(target.item, name, None) for name in ("name", "type", "layer")},
                "x": float(target.box[0]),
                "y": float(target.box[1]),
                "reached": index in touches,
                "frames": len(self._states.ancestry(touches[index])) - 1
                if index in touches
                else None,
                "missed_by": None if index in touches else self._touches.nearest([target])[0],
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

    def needs(self, goal: _Things, field: str) -> float | None:
        """The least value of the hero's `field` at which `goal` is reached, within 1%.

        It is None if four times the hero's own value is not enough, and 0 if a hundredth of it is.
        `field` is one of which more is better, such as `"jump_height"` or `"run_speed"`, or a
        number that is an attribute of your own controller. Of several goals, any one will do.
        It takes about eight searches.
        """
        space, start = self._search_arguments()
        targets = targets_of(self._level, goal, "goal")
        if not targets:
            raise ValueError("goal must be at least one object or box")

        def reaches(hero: object) -> bool:
            adapter = ControllerAdapter(hero, self._adapter.world)
            return bool(
                Touches(space, adapter, search(space, adapter, start).states).first(targets)
            )

        return least_value(self._adapter.hero, field, bool(self._touches.first(targets)), reaches)

    def animate(self, obj: _Goal) -> "FuncAnimation":
        """The run of `path_to(obj)`. It plays in a notebook, and `.save("run.gif")` stores it."""
        state = self._state_at(obj)
        if state is None:
            raise ValueError("obj was not reached, so there is no run to show; try reach.closest")
        boxes = self._states.boxes(self._states.ancestry(state), self._adapter.size)
        world = (world_of(self._level) if self._space is None else self._space.world).copy()
        if self._space is not None:
            world.remove(world.ids()[world.ids() >= self._space.first_boundary])
        return _plot.animate(
            self._plot_data(), RunPlotData(world, boxes, self._opening_frames(obj))
        )

    def _search_arguments(self) -> tuple[SearchSpace, tuple[float, float]]:
        if self._space is None or self._start is None:
            raise ValueError("this Reach was stored before swept had traps; call explore again")
        return self._space, self._start

    def _searched(self) -> tuple[Self, SearchSpace, tuple[float, float], RestStates]:
        """A reach that later searches can start from. After unpickling, that is a new one."""
        space, start = self._search_arguments()
        if self._rest_states is None:
            return self._of(self._level, self._adapter, space, start)._searched()
        return self, space, start, self._rest_states

    def _with_goal(self, space: SearchSpace, goal: object) -> SearchSpace:
        triggers = Triggers(space.world, space.locks, self._adapter.span)
        triggers.starting_with(space.triggers, space.roles)
        triggers.add(targets_of(self._level, goal, "goal"), GOAL)
        return space._replace(triggers=triggers.world, roles=triggers.roles)

    def _dead_ends(self, objects: object, goal: object) -> list[Any]:
        """Those of `objects` that were touched, and after which `goal` and the exits never are."""
        targets = targets_of(self._level, objects, "objects")
        reach, space, start, rest_states = self._searched()
        touches = reach._touches.every(targets)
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
            states = list(self._touches.first(targets_of(self._level, obj, "obj")).values())
        return self._states.best(np.array(states)) if states else None

    def _opening_frames(self, obj: _Goal) -> list[int | None]:
        """For each lock, the index in `trail(obj)` at whose end it opens, or else None."""
        state = self._state_at(obj)
        path = self._states.ancestry(0 if state is None else state)
        held = self._states.layers_of(path)["open"].tolist()
        locks = range(0 if self._space is None else len(self._space.locks))
        return [next((i for i, bits in enumerate(held) if bits >> n & 1), None) for n in locks]

    @property
    def _touches(self) -> Touches:
        return Touches(self._space, self._adapter, self._states)

    def __repr__(self) -> str:
        leaks = f"{len(self._gaps)} leak{'' if len(self._gaps) == 1 else 's'}"
        return f"<Reach from {self.start}: {len(self._states.positions):,} states, {leaks}>"

    def _repr_png_(self) -> bytes | None:
        return _plot.png_of(self)

    def _plot_data(self) -> ReachPlotData:
        hazards = World() if self._space is None else self._space.triggers.copy()
        roles = {} if self._space is None else self._space.roles
        hazards.remove(
            [trigger for trigger, role in roles.items() if role.shape_id >= 0 or role.locks]
        )
        hazards.remove(hazards.ids(mask=~HAZARD))
        level, locks = self._level, [] if self._space is None else self._space.locks
        explained = [] if self._space is None else self._space.avoided.copy()
        explained += [item for lock in locks for item in lock.keys + lock.doors]
        return ReachPlotData(
            level._plot_data()
            if isinstance(level, Level)
            else LevelPlotData("", bounds_of(level), level, []),
            self._adapter.radius,
            functools.partial(self._states.boxes, size=self._adapter.size),
            len(self._states.positions),
            [leak._plot_data() for leak in self.leaks],
            hazards,
            {item for item in explained if isinstance(item, LevelObject)},
            self.missed,
            [lock.plot_data(world_of(level)) for lock in locks],
            [] if self._space is None else self._space.moving_hazards,
        )

    def __getstate__(self) -> _pickles.State:
        gaps = [
            gap.leak._asdict() | {name: getattr(gap, name) for name in Gap._fields[1:]}
            for gap in self._gaps
        ]
        fields = {"level": self._level, "hero": self._adapter.hero, "gaps": gaps}
        space = None if self._space is None else self._space.to_fields()
        search = {"states": self._states._asdict(), "space": space, "start": self._start}
        if not self._adapter.is_built_in and space and space["locks"]:
            fields["controller_world"] = self._adapter.world
        return _pickles.pack("Reach", fields | search)

    def __setstate__(self, state: _pickles.State) -> None:
        known = ("level", "hero", "states", "gaps", "space", "start", "controller_world")
        with _pickles.restoring("Reach", state, known) as fields:
            self._level = fields["level"]
            if not isinstance(self._level, Level | World):
                raise TypeError("not a level")
            world = fields.get("controller_world", world_of(self._level))
            self._adapter = ControllerAdapter(fields["hero"], world)
            self._states = States(**fields["states"])
            self._gaps = [
                Gap(Leak(gap.pop("position"), gap.pop("side")), **gap)
                for gap in map(dict, fields["gaps"])
            ]
            self._space = SearchSpace.from_fields(fields["space"]) if fields.get("space") else None
            self._start, self._rest_states = fields.get("start"), None
