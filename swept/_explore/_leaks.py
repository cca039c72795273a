"""The states that left the level, sorted into one leak for each gap."""

import functools
from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeAlias

import numpy as np

from swept._batches import Floats, Ids, WorldSweepHits
from swept._core import World
from swept._explore._controllers import ControllerAdapter
from swept._explore._search import SearchResult
from swept._explore._sides import SIDES, Side, box_sides
from swept._explore._states import States
from swept._plot._plot_data import LeakPlotData
from swept.levels._model import Box, Point

_Sweep: TypeAlias = Callable[[Floats, Floats], WorldSweepHits]


class Leak(NamedTuple):
    """A gap through which the hero leaves the level.

    `position` is the hero's in its first frame wholly outside, near the middle of the gap. `side`
    is "left", "top", "right" or "bottom".
    """

    position: tuple[float, float]
    side: Side

    def _plot_data(self) -> LeakPlotData:
        return LeakPlotData(self.position, self.side)


class Gap(NamedTuple):
    """A leak, the state that proves it, and the stretch of its side that the hero went through.

    `lost_through` has the sides beyond which the runs through this gap end. A hero that leaves by
    the top may come down inside the level, or may fall beside it.
    """

    leak: Leak
    state: int
    span: tuple[float, float]
    lost_through: tuple[Side, ...] = ()


def find_gaps(
    world: World, bounds: Box, adapter: ControllerAdapter, result: SearchResult
) -> list[Gap]:
    states, size, names = result.states, adapter.span, box_sides(adapter.up_y)
    lost_sides = _sides_beyond(adapter.playable(bounds), states.boxes(result.lost, adapter.size))
    departures = _departures(states, result.lost, result.out_of_bounds)
    # A hero that starts above the top can be lost without ever having been inside.
    was_never_inside = departures < 0
    departures[was_never_inside] = result.lost[was_never_inside]
    first_sides = _sides_beyond(bounds, states.boxes(result.out_of_bounds, adapter.size))
    outside = np.concatenate([result.out_of_bounds, result.lost[was_never_inside]])
    sides = np.concatenate([first_sides, lost_sides[was_never_inside]])

    sweep = functools.partial(world.sweep_batch, mask=adapter.mask)
    gaps = []
    for index in map(names.index, SIDES):
        along = 1 - index % 2
        crossed = outside[sides == index]
        # A frame earlier the hero was still between the gap's edges.
        before = states.positions[states.parents[crossed]] - adapter.radius
        places = before[:, along]
        for rows in _groups(sweep, places, along, bounds[index], size):
            low, high = _span(sweep, before[rows[[0, -1]]], along, size)
            middle = (low + high - size[along]) / 2
            state = int(crossed[rows[np.abs(places[rows] - middle).argmin()]])
            x, y = states.positions[state].tolist()
            span = max(low, bounds[along]), min(high, bounds[along + 2])
            if span[0] >= span[1]:  # All of it is above the level.
                span = low, high
            ends = np.unique(lost_sides[np.isin(departures, crossed[rows])])
            gaps.append(Gap(Leak((x, y), names[index]), state, span, tuple(names[i] for i in ends)))
    return gaps


def _sides_beyond(bounds: Box, boxes: Floats) -> Ids:
    """For each box, the index in `bounds` of the side that it is furthest beyond."""
    distances = np.hstack([bounds[:2] - boxes[:, 2:], boxes[:, :2] - bounds[2:]])
    sides: Ids = distances.argmax(axis=1)
    return sides


def _departures(states: States, lost: Ids, out_of_bounds: Ids) -> Ids:
    """For each lost state, the latest state on its path that has just left the bounds, or -1."""
    is_departure = np.zeros(len(states.parents), np.bool_)
    is_departure[out_of_bounds] = True
    found, rows = lost.copy(), np.arange(len(lost))
    while len(rows := rows[~is_departure[found[rows]] & (found[rows] > 0)]):
        found[rows] = states.parents[found[rows]]
    return np.where(is_departure[found], found, -1)


def _span(sweep: _Sweep, ends: Floats, along: int, size: Point) -> tuple[float, float]:
    """The extent of a gap along its side, given the hero's outermost two positions in it.

    It is widened to a shape that is within the hero's size of either, because the search may have
    merged away the state that was flush with that shape.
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
