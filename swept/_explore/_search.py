"""A breadth-first search over frames.

Each state is a real one, with its parent and the input that led to it, so every path replays. To
keep the search finite, states are thinned by a grid: one goes on only if it is the first of its
kind in its cell, or falls more slowly than any before it there, which leaves it more time to steer.
"""

import math
from contextlib import closing
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from swept._batches import Flags, Floats, Ids
from swept._core import World
from swept._explore._hero import Bodies, Frame, Hero
from swept._explore._progress import Progress
from swept._explore._targets import Hazards, overlaps
from swept._explore._visits import Keys, Visits, key_of
from swept.levels._model import Box, Point

# The inputs, by number. Those with jump held come last, as they are of no use while falling.
RUNS = np.array([0, 1, -1, 0, 1, -1])
JUMPS = np.array([False, False, False, True, True, True])

# Kinds of state. A rising hero's kind is its phase, which is negative.
_FALLING, _FALLING_BY_WALL, _STANDING, _LEAVING = range(4)

_COLUMNS_PER_STRIDE = 3
_COLUMNS_PER_WIDTH = 4
_ROWS_PER_HEIGHT = 4
# Height decides whether a jump makes a ledge or slips into a gap in a wall, so all but free falls
# have finer rows.
_FINE_ROWS_PER_HEIGHT = 64


class States(NamedTuple):
    """Every state kept, in order of time; the first is the start. `exits` just left the bounds."""

    positions: Floats
    parents: NDArray[np.int32]
    inputs: NDArray[np.int8]
    exits: Ids


class _Front(NamedTuple):
    """The states of the latest frame. `changes` counts the changes of input on the way to each."""

    bodies: Bodies
    numbers: Ids
    keys: Keys
    inputs: Ids
    changes: Ids
    is_inside: Flags

    def take(self, rows: Ids) -> "_Front":
        return _Front(
            self.bodies.take(rows),
            self.numbers[rows],
            self.keys[rows],
            self.inputs[rows],
            self.changes[rows],
            self.is_inside[rows],
        )


def search(world: World, bounds: Box, hero: Hero, start: Point, hazards: Hazards) -> States:
    with closing(Progress()) as progress:
        return _Search(world, bounds, hero, hazards).run(start, progress)


def is_lost(positions: Floats, size: Point, bounds: Box) -> Flags:
    """Beside or below the level, that is. From above it, gravity brings a hero back."""
    return ~overlaps(positions, size, np.array([bounds[0], -math.inf, *bounds[2:]]))


class _Search:
    def __init__(self, world: World, bounds: Box, hero: Hero, hazards: Hazards) -> None:
        self._world, self._bounds, self._hero, self._hazards = world, bounds, hero, hazards
        self._column = min(hero.run_speed / _COLUMNS_PER_STRIDE, hero.size[0] / _COLUMNS_PER_WIDTH)
        self._top_phase = math.ceil(min((hero.max_fall or math.inf) / hero.gravity, 2**30))
        self._visits = Visits()
        self._kept: list[States] = []
        self._count = 0

    def run(self, start: Point, progress: Progress) -> States:
        bodies, zero = self._hero._at_rest(self._world, start), np.zeros(1, np.int64)
        inside = self._is_inside(bodies.position)
        front = _Front(bodies, zero, np.zeros(1, np.uint64), zero, zero, inside)
        front = self._keep(front, np.zeros(1, np.bool_))
        left = right = start[0]
        while len(front.numbers):
            xs = front.bodies.position[:, 0]
            left, right = min(left, xs.min()), max(right, xs.max())
            progress.show((right - left) / (self._bounds[2] - self._bounds[0]), self._count)
            front = self._next(front)
        return States(*map(np.concatenate, zip(*self._kept, strict=True)))

    def _next(self, front: _Front) -> _Front:
        """Play each useful input from each state, and keep the results that are new."""
        may_jump = front.bodies.on_floor | (front.bodies.phase < 0)
        rows, inputs = np.nonzero(may_jump[:, None] | ~JUMPS)
        parents = front.take(rows)
        frame = self._hero._play(self._world, parents.bodies, RUNS[inputs], JUMPS[inputs])
        before, after = parents.bodies.position, frame.bodies.position

        is_inside = self._is_inside(after)
        is_leaving = parents.is_inside & ~is_inside
        keys, ranks = self._place(frame, is_leaving)
        # A fall may take several frames to cross a cell, and must not be cut off by its own trail.
        lingers = (keys == parents.keys) & (after[:, 1] > before[:, 1]) & ~frame.bodies.on_floor
        new = np.flatnonzero((ranks < self._visits.lowest(keys)) | lingers)
        new = new[~self._hazards.kill(before[new], after[new])]

        # Among equals, the steadiest hand on the controls gives the path that is easiest to read.
        changes = parents.changes + (inputs != parents.inputs)
        new = new[np.lexsort((changes[new], ranks[new], keys[new]))]
        new = new[np.diff(keys[new], prepend=np.uint64(0)) != 0]
        new = new[np.lexsort((inputs[new], changes[new]))]
        self._visits.record(keys[new], ranks[new])
        children = _Front(frame.bodies, parents.numbers, keys, inputs, changes, is_inside)
        return self._keep(children.take(new), is_leaving[new])

    def _place(self, frame: Frame, is_leaving: Flags) -> tuple[Keys, Ids]:
        """Each state's cell and kind as one key, and its rank there: lower is better."""
        kinds = np.where(frame.moves.on_wall, _FALLING_BY_WALL, _FALLING)
        kinds[frame.bodies.on_floor] = _STANDING
        kinds = np.where(frame.phase_played < 0, frame.phase_played, kinds)
        kinds[is_leaving] = _LEAVING
        rows_per_height = np.where(kinds == _FALLING, _ROWS_PER_HEIGHT, _FINE_ROWS_PER_HEIGHT)
        x, y = frame.bodies.position.T
        # The floats' bits serve as integers, and cannot overflow. Adding 0 makes -0 into 0.
        columns = np.floor(x / self._column) + 0.0
        rows = np.floor(y * rows_per_height / self._hero.size[1]) + 0.0
        keys = key_of(columns.view(np.int64), rows.view(np.int64), kinds)
        # A jump that goes on has a negative phase, and so outranks one that hit its head.
        return keys, np.minimum(frame.bodies.phase, self._top_phase)

    def _is_inside(self, positions: Floats) -> Flags:
        return overlaps(positions, self._hero.size, np.array(self._bounds))

    def _keep(self, front: _Front, is_leaving: Flags) -> _Front:
        """Store states that bear their parents' numbers. Those still in play get their own."""
        positions = front.bodies.position
        numbers = np.arange(self._count, self._count + len(positions))
        self._count += len(positions)
        parents, inputs = front.numbers.astype(np.int32), front.inputs.astype(np.int8)
        self._kept.append(States(positions, parents, inputs, numbers[is_leaving]))
        in_play = np.flatnonzero(~is_lost(positions, self._hero.size, self._bounds))
        return front._replace(numbers=numbers).take(in_play)
