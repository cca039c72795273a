"""The states that left the level, sorted into one leak for each gap."""

from collections.abc import Iterator
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from swept._batches import Floats, Ids
from swept._core import World
from swept._explore._search import States
from swept.levels._model import Box, Point

Side: TypeAlias = Literal["left", "top", "right", "bottom"]
SIDES: tuple[Side, ...] = ("left", "top", "right", "bottom")  # in the order of a box's numbers


class Leak(NamedTuple):
    """A gap through which the hero leaves the level.

    `position` is the hero's in its first frame wholly outside, near the middle of the gap.
    """

    position: tuple[float, float]
    side: Side


class Gap(NamedTuple):
    """A leak, the state that proves it, and the stretch of its side that the hero went through."""

    leak: Leak
    state: int
    span: tuple[float, float]


def find_gaps(world: World, bounds: Box, size: Point, states: States) -> list[Gap]:
    outside = states.positions[states.exits]
    beyond = np.hstack([bounds[:2] - (outside + size), outside - bounds[2:]])
    sides = beyond.argmax(axis=1)
    gaps = []
    for index, side in enumerate(SIDES):
        along = 1 - index % 2
        exits = states.exits[sides == index]
        # A frame earlier the hero was still between the gap's edges.
        places = states.positions[states.parents[exits], along]
        for rows in _groups(world, places, along, bounds[index], size):
            low, high = float(places[rows[0]]), float(places[rows[-1]])
            state = int(exits[rows[np.abs(places[rows] - (low + high) / 2).argmin()]])
            x, y = states.positions[state].tolist()
            span = max(low, bounds[along]), min(high + size[along], bounds[along + 2])
            gaps.append(Gap(Leak((x, y), side), state, span))
    return gaps


def _groups(world: World, places: Floats, along: int, border: float, size: Point) -> Iterator[Ids]:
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
    yield from np.split(order, apart[world.sweep_batch(boxes, deltas).t < 1] + 1)
