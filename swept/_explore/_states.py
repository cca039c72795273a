"""The states that a search kept, and which of them touch a target or come nearest to it."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from swept._batches import Floats, Ids
from swept._core import World
from swept.levels._model import Point

_BLOCK = 1 << 16
_BINS = 1 << 12
# As Layer in csrc/explore/reach.h.
LAYER = np.dtype([("open", "u8"), ("first", "i4"), ("frame", "i4"), ("is_deferred", "i8")])


class States(NamedTuple):
    """A row for each state, after its parent's. The first is the start. Pickles store these names.

    `corners` are the max corners of a hero that resizes. `layers` has a record for each run of
    states that share a frame and their open locks.
    """

    positions: Floats
    parents: NDArray[np.int32]
    inputs: NDArray[np.integer[Any]]
    corners: Floats | None = None
    layers: np.ndarray = np.zeros(1, LAYER)

    def layers_of(self, states: Ids) -> np.ndarray:
        return np.asarray(self.layers[np.searchsorted(self.layers["first"], states, "right") - 1])

    def best(self, states: Ids) -> int:
        """The one with the shortest path, of those that touch no side of the level if any do."""
        layers = self.layers_of(states)
        turns = layers["is_deferred"] << 32 | layers["frame"]
        return int(states[turns == turns.min()].min())

    def shifted(self, offsets: Floats) -> "States":
        """Moves the states of each layer by its offset."""
        counts = np.diff(self.layers["first"], append=len(self.positions)).astype(np.intp)
        offsets = np.repeat(offsets, counts, axis=0)
        corners = None if self.corners is None else self.corners + offsets
        return self._replace(positions=self.positions + offsets, corners=corners)

    def boxes(self, rows: Ids | slice, size: Point) -> Floats:
        # Viewed as one complex number, a point is indexed several times as fast as a row of two.
        lows = self.positions.view(complex)[:, 0][rows]
        boxes = np.empty((len(lows), 2), complex)
        boxes[:, 0] = lows
        if self.corners is None:
            boxes[:, 1] = lows + complex(*size)
        else:
            boxes[:, 1] = self.corners.view(complex)[:, 0][rows]
        return boxes.view(float)

    def ancestry(self, state: int) -> Ids:
        """The states from the start to this one."""
        states, parents = [state], self.parents.data
        while state:
            states.append(state := parents[state])
        return np.array(states[::-1])

    def first_touches(self, size: Point, radius: float, triggers: World) -> dict[int, int]:
        """For the id of each trigger that is overlapped, the first state that does."""
        first: dict[int, int] = {}
        untouched = triggers.copy()
        for start in range(0, len(self.positions), _BLOCK):
            if untouched.bounds is None:
                break
            rows = self._near(slice(start, start + _BLOCK), size, untouched, radius)
            pairs = untouched.query_batch(self.boxes(rows, size), radius=radius, threads=1)
            ids, places = np.unique(pairs[:, 1], return_index=True)
            first |= zip(ids.tolist(), rows[pairs[places, 0]].tolist(), strict=True)
            untouched.remove(ids)
        return first

    def touches(self, size: Point, radius: float, triggers: World) -> Ids:
        """Every pair of a state and the id of a trigger that it overlaps, as rows."""
        found = [np.zeros((0, 2), np.int64)]
        for start in range(0, len(self.positions) if len(triggers) else 0, _BLOCK):
            rows = self._near(slice(start, start + _BLOCK), size, triggers, radius)
            pairs = triggers.query_batch(self.boxes(rows, size), radius=radius, threads=1)
            found.append(np.column_stack([rows[pairs[:, 0]], pairs[:, 1]]))
        return np.concatenate(found)

    def nearest(self, size: Point, radius: float, triggers: World) -> tuple[float, int]:
        """The least distance to triggers that no state overlaps, and the first state that near.

        It is the largest amount by which the hero can grow and still overlap none.
        """
        assert triggers.bounds is not None
        low, high = 0.0, max(*size, radius)
        while not len(rows := self._within(size, radius + high, triggers)):
            low, high = high, 2 * high
        boxes = self.boxes(rows, size)
        while low < (middle := (low + high) / 2) < high and middle > 1e-15 * max(*size, radius):
            nearer = np.unique(triggers.query_batch(boxes, radius=radius + middle, threads=1)[:, 0])
            if len(nearer):
                rows, boxes, high = rows[nearer], boxes[nearer], middle
            else:
                low = middle
        return low, int(rows[0])

    def _within(self, size: Point, distance: float, triggers: World) -> Ids:
        rows = self._near(slice(0, None), size, triggers, distance)
        pairs = triggers.query_batch(self.boxes(rows, size), radius=distance, threads=1)
        return rows[np.unique(pairs[:, 0])]

    def _near(self, part: slice, size: Point, triggers: World, distance: float) -> Ids:
        """Among some states, all that come within a distance of a trigger, and a few others."""
        positions, bounds = self.positions[part], triggers.bounds_of(triggers.ids())
        if self.corners is not None:
            size = (self.corners[part] - positions).max(axis=0)
        rounding = 8 * np.spacing(np.abs(bounds).max() + max(size) + distance)
        lows, highs = bounds[:, :2] - size - distance, bounds[:, 2:] + distance
        spans = np.stack([lows - rounding, highs + rounding])
        rows = _in_spans(positions[:, 0], spans[..., 0])
        near: Ids = rows[_in_spans(positions[rows, 1], spans[..., 1])] + part.start
        return near


def _in_spans(values: Floats, spans: Floats) -> Ids:
    """The indices of the values that lie in or near any span. `spans` is lows, and then highs.

    Values and spans are rounded into bins, so the cost does not grow with their product.
    """
    low, scale = spans.min(), _BINS / max(np.ptp(spans), 1e-9)

    def bins_of(numbers: Floats) -> Ids:
        bins: Ids = np.clip((numbers - low) * scale + 1, 0, _BINS + 2).astype(np.intp)
        return bins

    firsts, lasts = bins_of(spans)
    opened, closed = (np.bincount(bins, minlength=_BINS + 3) for bins in (firsts, lasts + 1))
    return np.flatnonzero((np.cumsum(opened - closed) > 0)[bins_of(values)])
