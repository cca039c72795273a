"""Running the core's searches."""

from collections.abc import Callable
from contextlib import closing
from typing import Any, NamedTuple

import numpy as np

from swept import _core
from swept._explore._arena import Arena
from swept._explore._controllers import Seat
from swept._explore._progress import Progress
from swept._explore._states import States
from swept.levels._model import Box, Point

_TRAP = np.dtype([("state", np.int64), ("box", np.float64, 4)])


class Footholds(NamedTuple):
    """The states at rest, in the core's own form, which is not for storing.

    For the user's controller they refer to `kept`, and to the numbers that `cells` gives its keys.
    """

    packed: bytes
    cells: dict[Any, int]
    kept: list[Any]


def search(arena: Arena, seat: Seat, start: Point) -> tuple[States, Footholds]:
    cells: dict[Any, int] = {}
    kept: list[Any] = []
    player = seat.for_core(arena.bounds, cells, kept)
    positions, corners, parents, inputs, leavers, packed = _run(
        _core._explore, arena, seat, player, start
    )
    if not positions:
        raise ValueError(f"start: the controller dies at once at {start}")
    states = States(
        np.frombuffer(positions).reshape(-1, 2),
        np.frombuffer(parents, np.int32),
        np.frombuffer(inputs, np.uint16),
        np.frombuffer(leavers, np.int64),
        np.frombuffer(corners).reshape(-1, 2) if corners else None,
    )
    return states, Footholds(packed, cells, kept)


def find_traps(arena: Arena, seat: Seat, footholds: Footholds) -> list[tuple[int, Box]]:
    """For each, its earliest state, and the box around the hero's core anywhere in it."""
    player = seat.for_core(arena.bounds, footholds.cells.copy(), footholds.kept.copy())
    traps = np.frombuffer(_run(_core._find_traps, arena, seat, player, footholds.packed), _TRAP)
    return [(int(state), tuple(box.tolist())) for state, box in traps if state >= 0]


def _run(core: Callable[..., Any], arena: Arena, seat: Seat, player: object, given: Any) -> Any:
    width = arena.bounds[2] - arena.bounds[0]
    layout = (*arena[:5], arena.arrivals.tobytes(), arena.max_states)
    with closing(Progress()) as progress:
        progress.show(0, 0)
        found = core(player, layout, lambda count, seen: progress.show(seen / width, count), given)
    if found is None:
        advice = (
            "check that the hero's speeds are in pixels per frame, or check the level in parts"
            if seat.is_built_in
            else "give the controller a key(state) that rounds positions and leaves out counters"
        )
        raise RuntimeError(
            f"the search has passed max_states={arena.max_states:,}; {advice}, or raise "
            "max_states if there is memory to spare"
        )
    return found
