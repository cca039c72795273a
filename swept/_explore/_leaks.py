"""The states that left the level, sorted into one leak for each gap."""

import functools
from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from swept._batches import Floats, Ids, WorldSweepHits
from swept._core import World
from swept._explore._controllers import Seat
from swept._explore._states import States
from swept._plot._sketches import LeakSketch
from swept.levels._model import Box, Point

_Sweep: TypeAlias = Callable[[Floats, Floats], WorldSweepHits]
Side: TypeAlias = Literal["left", "top", "right", "bottom"]
SIDES: tuple[Side, ...] = ("left", "top", "right", "bottom")  # in the order of a box's numbers


class Leak(NamedTuple):
    """A gap through which the hero leaves the level.

    `position` is the hero's in its first frame wholly outside, near the middle of the gap.
    """

    position: tuple[float, float]
    side: Side

    def _sketch(self) -> LeakSketch:
        return LeakSketch(self.position, self.side)


class Gap(NamedTuple):
    """A leak, the state that proves it, and the stretch of its side that the hero went through."""

    leak: Leak
    state: int
    span: tuple[float, float]


def find_gaps(world: World, bounds: Box, seat: Seat, states: States) -> list[Gap]:
    outside, size = states.boxes(states.leavers, seat.size), seat.span
    beyond = np.hstack([bounds[:2] - outside[:, 2:], outside[:, :2] - bounds[2:]])
    sweep = functools.partial(world.sweep_batch, mask=seat.mask)
    sides = beyond.argmax(axis=1)
    gaps = []
    for index, side in enumerate(SIDES):
        along = 1 - index % 2
        leavers = states.leavers[sides == index]
        # A frame earlier the hero was still between the gap's edges.
        before = states.positions[states.parents[leavers]] - seat.radius
        places = before[:, along]
        for rows in _groups(sweep, places, along, bounds[index], size):
            low, high = _span(sweep, before[rows[[0, -1]]], along, size)
            middle = (low + high - size[along]) / 2
            state = int(leavers[rows[np.abs(places[rows] - middle).argmin()]])
            x, y = states.positions[state].tolist()
            span = max(low, bounds[along]), min(high, bounds[along + 2])
            gaps.append(Gap(Leak((x, y), side), state, span))
    return gaps


def _span(sweep: _Sweep, ends: Floats, along: int, size: Point) -> tuple[float, float]:
    """From the first hero of a gap to the last, or to the gap's own edges where they are close.

    The search may have merged away the state that was flush with an edge.
    """
    boxes, outward = np.hstack([ends, ends + size]), np.zeros((2, 2))
    outward[:, along] = -size[along], size[along]
    hits = sweep(boxes, outward)
    boxes[hits.hit] = hits.box[hits.hit]
    return float(boxes[0, along]), float(boxes[1, along + 2])


def _groups(sweep: _Sweep, places: Floats, along: int, border: float, size: Point) -> Iterator[Ids]:
    """The rows of `places` for each gap, in order.

    Neighbours share a gap if their boxes overlap, or if nothing stands between them within the
    hero's own size of the border.
    """
    if len(places) == 0:
        return
    order = np.argsort(places, kind="stable")
    steps = np.diff(places[order])
    apart = np.flatnonzero(steps >= size[along])
    across = 1 - along
    boxes, deltas = np.zeros((len(apart), 4)), np.zeros((len(apart), 2))
    boxes[:, along] = places[order[apart]]
    boxes[:, along + 2] = boxes[:, along] + size[along]
    boxes[:, [across, across + 2]] = border - size[across], border + size[across]
    deltas[:, along] = steps[apart]
    yield from np.split(order, apart[sweep(boxes, deltas).t < 1] + 1)
