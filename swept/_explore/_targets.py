"""The things that a hero stands in, collects or dies of, and when it touches one."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from swept._batches import Flags, Floats
from swept._coordinates import is_coordinates, is_rect
from swept._core import World, from_xywh
from swept.levels import Level, LevelError, LevelObject
from swept.levels._listing import suggestion
from swept.levels._model import Point


def gather(level: Level, which: Any, argument: str) -> list[Any]:
    """The objects and boxes that `which` is, holds or selects."""
    if isinstance(which, LevelObject) or is_rect(which) or is_coordinates(which):
        return [which]
    if isinstance(which, str | Mapping) or callable(which):
        found = level.find(which)
        if not found:
            hint = suggestion(level._model.layers, which)
            raise LevelError(
                f"{argument}: {which!r} matches nothing{hint}; `swept info` lists what a map has"
            )
        return found
    if not isinstance(which, Iterable) or isinstance(which, bytes):
        raise TypeError(f"{argument} must be objects, boxes or a selector, got {which!r}")
    return [item for member in which for item in gather(level, member, argument)]


def box_of(target: Any, argument: str) -> Floats:
    if isinstance(target, LevelObject):
        return np.array(target.box, np.float64)
    box = np.array(from_xywh(target) if is_rect(target) else list(target), np.float64)
    if box.shape != (4,) or not (np.abs(box) <= 1e100).all() or (box[:2] > box[2:]).any():
        raise ValueError(
            f"{argument}: a box is four finite numbers (xmin, ymin, xmax, ymax), got {target!r}; "
            "from_xywh converts (x, y, w, h)"
        )
    return box


def touch_box(target: Any, size: Point, argument: str) -> Floats:
    """The box that a hero of `size` overlaps when it touches `target`.

    What is solid or has no area cannot be overlapped, so there contact counts: the box grows by the
    few units in the last place within which the mover calls a body resting.
    """
    box = box_of(target, argument)
    if (isinstance(target, LevelObject) and target.shape_ids) or (box[:2] == box[2:]).any():
        box += 4 * np.spacing(max(*np.abs(box), *size)) * np.array([-1, -1, 1, 1])
    return box


def boxes_at(positions: Floats, size: Point) -> Floats:
    return np.hstack([positions, positions + size])


def overlaps(positions: Floats, size: Point, box: Floats) -> Flags:
    x, y = positions[:, 0], positions[:, 1]
    inside: Flags = (x < box[2]) & (x + size[0] > box[0]) & (y < box[3]) & (y + size[1] > box[1])
    return inside


class Hazards:
    """What kills a hero of one size."""

    def __init__(self, targets: list[Any], size: Point) -> None:
        self._size = size
        self._world = World(np.reshape([touch_box(t, size, "avoid") for t in targets], (-1, 4)))

    def kill(self, before: Floats, after: Floats) -> Flags:
        """Whether each hero touches one at `after`, or on the straight way there."""
        if len(self._world) == 0:
            return np.zeros(len(after), np.bool_)
        killed: Flags = self._world.sweep_batch(boxes_at(before, self._size), after - before).t < 1
        killed[self._world.query_batch(boxes_at(after, self._size))[:, 0]] = True
        return killed
