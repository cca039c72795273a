"""Running the core's searches."""

import functools
from collections.abc import Callable, Sequence
from contextlib import closing
from typing import Any, NamedTuple

import numpy as np

from swept import _core
from swept._batches import Ids
from swept._explore._controllers import ControllerAdapter
from swept._explore._locks import locks_by_shape
from swept._explore._progress import Progress
from swept._explore._search_space import SearchSpace
from swept._explore._states import LAYER, States
from swept._explore._tracks import describe_track
from swept.levels._model import Box, Point

_DOOR = np.dtype([("id", np.int64), ("locks", np.uint64)])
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
    positions, corners, parents, inputs, layers, out_of_bounds, lost, packed = _run(
        _core._explore, space, adapter, cells, kept, start
    )
    if not positions:
        raise ValueError(f"start: the controller dies at once at {start}")
    states = States(
        np.frombuffer(positions).reshape(-1, 2),
        np.frombuffer(parents, np.int32),
        np.frombuffer(inputs, np.uint16),
        np.frombuffer(corners).reshape(-1, 2) if corners else None,
        np.frombuffer(layers, LAYER),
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
    stores = rest.cells.copy(), rest.kept.copy()
    traps = np.frombuffer(_run(_core._find_traps, space, adapter, *stores, rest.packed), _TRAP)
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
    stores = rest.cells.copy(), rest.kept.copy()
    tree = start, states.positions, states.parents, states.inputs, states.layers, rest.packed
    numbers = np.concatenate(groups, dtype=np.int64)
    offsets = np.cumsum([0, *map(len, groups)], dtype=np.int64)
    flags = _run(_core._find_dead_ends, space, adapter, *stores, *tree, numbers, offsets)
    return list(map(bool, flags))


def _run(
    core: Callable[..., Any],
    space: SearchSpace,
    adapter: ControllerAdapter,
    cells: dict[Any, int],
    kept: list[Any],
    *arguments: Any,
) -> Any:
    width = space.bounds[2] - space.bounds[0]
    doors = np.array(list(locks_by_shape(space.locks).items()), _DOOR).tobytes()
    for_core = (
        *(space.world, space.world.up or (0, 0), space.first_boundary, doors),
        *(space.bounds, adapter.playable(space.bounds), space.enclosure),
        *(space.triggers_for_core(), space.max_states),
    )
    too_large = functools.partial(_raise_too_large, space, adapter)
    with closing(Progress()) as progress, adapter.for_core(cells, kept, space.locks) as hero:

        def report(count: int, covered_width: float) -> None:
            progress.show(max(covered_width, 0) / width if width else 1, count)

        progress.show(0, 0)
        return core(hero, for_core, (report, too_large), *arguments)


def _raise_too_large(
    space: SearchSpace,
    adapter: ControllerAdapter,
    by_shape: dict[int, int],
    by_lock: dict[int, int],
) -> None:
    """The dicts count the states that each track and each lock has cost."""
    costs = [(n, describe_track(space.world, shape)) for shape, n in by_shape.items() if n]
    costs += [(n, space.locks[lock].title()) for lock, n in by_lock.items() if n]
    costliest = sorted(costs, key=lambda cost: -cost[0])[:3]
    named = "; ".join(f"{title} ({count:,} states)" for count, title in costliest)
    advice = (
        "check that the hero's speeds are in pixels per frame, or check the level in parts"
        if adapter.is_built_in
        else "give the controller a key(state) that rounds positions and leaves out counters"
    )
    raise RuntimeError(
        f"the search has passed max_states={space.max_states:,}; {advice}, or raise "
        f"max_states if there is memory to spare{named and f'. These cost the most: {named}'}"
    )
