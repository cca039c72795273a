"""Running the core's searches."""

from collections.abc import Callable, Sequence
from contextlib import closing
from typing import Any, NamedTuple

import numpy as np

from swept import _core
from swept._batches import Ids
from swept._explore._controllers import ControllerAdapter
from swept._explore._progress import Progress
from swept._explore._search_space import SearchSpace
from swept._explore._states import States
from swept.levels._model import Box, Point

_TRAP = np.dtype([("state", np.int64), ("box", np.float64, 4)])


class RestStates(NamedTuple):
    """The states at rest, from which later searches start.

    `packed` is in the core's own layout, so it is never pickled. For the user's controller it holds
    indices into `kept`, and the numbers that `cells` gives to keys.
    """

    packed: bytes
    cells: dict[Any, int]
    kept: list[Any]


class SearchResult(NamedTuple):
    """`out_of_bounds` are the states that have just left the bounds. `lost` are those that have
    left the playable box, which ends their runs.
    """

    states: States
    rest_states: RestStates
    out_of_bounds: Ids
    lost: Ids


def search(space: SearchSpace, adapter: ControllerAdapter, start: Point) -> SearchResult:
    cells: dict[Any, int] = {}
    kept: list[Any] = []
    positions, corners, parents, inputs, out_of_bounds, lost, packed = _run(
        _core._explore, space, adapter, adapter.for_core(cells, kept), start
    )
    if not positions:
        raise ValueError(f"start: the controller dies at once at {start}")
    states = States(
        np.frombuffer(positions).reshape(-1, 2),
        np.frombuffer(parents, np.int32),
        np.frombuffer(inputs, np.uint16),
        np.frombuffer(corners).reshape(-1, 2) if corners else None,
    )
    return SearchResult(
        states,
        RestStates(packed, cells, kept),
        np.frombuffer(out_of_bounds, np.int64),
        np.frombuffer(lost, np.int64),
    )


def find_traps(
    space: SearchSpace, adapter: ControllerAdapter, rest: RestStates
) -> list[tuple[int, Box]]:
    """For each trap, its earliest state, and the box around the hero's core anywhere in it."""
    hero = adapter.for_core(rest.cells.copy(), rest.kept.copy())
    traps = np.frombuffer(_run(_core._find_traps, space, adapter, hero, rest.packed), _TRAP)
    return [(int(state), tuple(box.tolist())) for state, box in traps if state >= 0]


def find_dead_ends(
    space: SearchSpace,
    adapter: ControllerAdapter,
    start: Point,
    states: States,
    rest: RestStates,
    groups: Sequence[Ids],
) -> list[bool]:
    """For each group of states, whether no run through any of them reaches a goal or an exit."""
    if not groups:
        return []
    hero = adapter.for_core(rest.cells.copy(), rest.kept.copy())
    tree = start, states.positions, states.parents, states.inputs, rest.packed
    numbers = np.concatenate(groups, dtype=np.int64)
    offsets = np.cumsum([0, *map(len, groups)], dtype=np.int64)
    flags = _run(_core._find_dead_ends, space, adapter, hero, *tree, numbers, offsets)
    return list(map(bool, flags))


def _run(
    core: Callable[..., Any],
    space: SearchSpace,
    adapter: ControllerAdapter,
    hero: object,
    *arguments: Any,
) -> Any:
    width = space.bounds[2] - space.bounds[0]
    for_core = (
        *(space.world, adapter.up_y, space.first_boundary),
        *(space.bounds, adapter.playable(space.bounds), space.enclosure),
        *(space.triggers, space.link_targets.tobytes(), space.max_states),
    )
    with closing(Progress()) as progress:

        def report(count: int, covered_width: float) -> None:
            progress.show(max(covered_width, 0) / width if width else 1, count)

        progress.show(0, 0)
        found = core(hero, for_core, report, *arguments)
    if found is None:
        advice = (
            "check that the hero's speeds are in pixels per frame, or check the level in parts"
            if adapter.is_built_in
            else "give the controller a key(state) that rounds positions and leaves out counters"
        )
        raise RuntimeError(
            f"the search has passed max_states={space.max_states:,}; {advice}, or raise "
            "max_states if there is memory to spare"
        )
    return found
