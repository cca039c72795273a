"""The things that a hero stands in, collects or dies of, and the shapes that it must touch."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np

from swept._batches import Floats, Ids
from swept._coordinates import is_coordinates, is_rect
from swept._core import Shape, World, from_xywh
from swept.levels import Level, LevelError, LevelObject
from swept.levels._listing import suggestion
from swept.levels._model import Point
from swept.levels._selectors import Term

# A body rests on a slope up to 8 units in the last place away from it. This is twice that.
_CONTACT_ULPS = 16


class Target(NamedTuple):
    """`item` is an object or a box. With no `shapes`, its box is its shape."""

    item: Any
    box: Floats
    shapes: list[Shape]
    is_solid: bool


def gather(level: Level, which: Any, argument: str) -> list[Any]:
    """The objects and boxes that `which` is, holds or selects."""
    return [item for item, _ in _picks(level, which, argument)]


def targets_of(level: Level, which: Any, argument: str) -> list[Target]:
    """The same, with their shapes."""
    targets = []
    for term, picks in groupby(_picks(level, which, argument), lambda pick: pick[1]):
        items = [item for item, _ in picks]
        shapes = level._true_shapes([item for item in items if isinstance(item, LevelObject)], term)
        for item in items:
            is_object = isinstance(item, LevelObject)
            targets.append(
                Target(
                    item,
                    box_of(item, argument),
                    shapes.get(item, []) if is_object else [],
                    is_object and _blocks(level.world, item),
                )
            )
    return targets


def _picks(level: Level, which: Any, argument: str) -> Iterator[tuple[Any, Term | None]]:
    """Each object or box, and the selector that picked it."""
    if isinstance(which, LevelObject) or is_rect(which) or is_coordinates(which):
        yield which, None
    elif isinstance(which, str | Mapping) or callable(which):
        found = level.find(which)
        if not found:
            hint = suggestion(level._model.layers, which)
            raise LevelError(
                f"{argument}: {which!r} matches nothing{hint}; `swept info` lists what a map has"
            )
        yield from ((item, which) for item in found)
    elif not isinstance(which, Iterable) or isinstance(which, bytes):
        raise TypeError(f"{argument} must be objects, boxes or a selector, got {which!r}")
    else:
        for member in which:
            yield from _picks(level, member, argument)


def _blocks(world: World, item: LevelObject) -> bool:
    return any(shape in world and not world.shape(shape).sensor for shape in item.shape_ids)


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


def add_marks(world: World, targets: list[Target], size: Point | None, category: int = 1) -> Ids:
    """Add the shapes that a hero overlaps when it touches the targets. Gives each one's target.

    What is solid or has no area cannot be overlapped, so there contact counts: the shape grows by
    the distance within which a hero of `size` rests on it. With no size, nothing grows.
    """
    owners, boxes, box_owners = [], [], []
    for index, target in enumerate(targets):
        ulp = 0 if size is None else np.spacing(max(*np.abs(target.box), *size))
        slack = _CONTACT_ULPS * ulp
        bounds = [] if target.shapes else [target.box]
        for shape in target.shapes:
            points = np.array(shape.points)
            if shape.kind == "box" and shape.radius == 0:
                bounds.append(np.concatenate([points.min(axis=0), points.max(axis=0)]))
                continue
            is_line = shape.kind == "segment" and shape.radius == 0
            radius = shape.radius + (slack if target.is_solid or is_line else 0)
            if shape.kind == "circle":
                world.add_circle(points[0], radius, category=category)
            elif shape.kind == "segment":
                world.add_segment(points.ravel(), radius=radius, category=category)
            else:
                world.add_polygon(points, radius=radius, category=category)
            owners.append(index)
        for box in bounds:
            grows = target.is_solid or (box[:2] == box[2:]).any()
            boxes.append(box + slack * np.array([-1, -1, 1, 1]) if grows else box)
            box_owners.append(index)
    world.add_boxes(np.reshape(boxes, (-1, 4)), category=category)
    return np.array(owners + box_owners, np.int64)
