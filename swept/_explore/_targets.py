"""Targets, such as starts, goals and hazards, and the trigger shapes that detect touching them."""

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
    """`item` is an object, a Shape or a box. With no `shapes`, its box is its shape.

    `shape_ids` are its shapes in the level's world.
    """

    item: Any
    box: Floats
    shapes: list[Shape]
    is_solid: bool
    shape_ids: tuple[int, ...] = ()


def world_of(level: Level | World) -> World:
    return level if isinstance(level, World) else level.world


def gather(level: Level | World, which: Any, argument: str) -> list[Any]:
    """The objects and boxes that `which` is, holds or selects."""
    return [item for item, _ in _picks(level, which, argument)]


def targets_of(level: Level | World, which: Any, argument: str) -> list[Target]:
    """As `gather`, with the shapes of each. A bare World knows an object only by its box."""
    targets = []
    for term, picks in groupby(_picks(level, which, argument), lambda pick: pick[1]):
        items = [item for item, _ in picks]
        objects = [item for item in items if isinstance(item, LevelObject)]
        shapes = {} if isinstance(level, World) else level._true_shapes(objects, term)
        for item in items:
            target = target_of(item, argument)
            if isinstance(item, LevelObject):
                is_solid = _blocks(world_of(level), item)
                target = target._replace(shapes=shapes.get(item, []), is_solid=is_solid)
            targets.append(target)
    return targets


def target_of(item: Any, argument: str) -> Target:
    """Without the level, an object is known only by its box and the ids of its shapes."""
    box = box_of(item, argument)
    if isinstance(item, Shape):
        return Target(item, box, [item], not item.sensor, (item.id,))
    return Target(item, box, [], False, item.shape_ids if isinstance(item, LevelObject) else ())


def title_of(item: Any) -> str:
    """What an error calls an object, a shape or a box."""
    if isinstance(item, LevelObject):
        return item._title()
    if isinstance(item, Shape):
        return f"shape {item.id}"
    return f"({', '.join(f'{value:g}' for value in box_of(item, 'box'))})"


def _picks(level: Level | World, which: Any, argument: str) -> Iterator[tuple[Any, Term | None]]:
    """Each object or box, and the selector that picked it."""
    if isinstance(which, LevelObject | Shape) or is_rect(which) or is_coordinates(which):
        yield which, None
    elif isinstance(which, str | Mapping) or callable(which):
        if isinstance(level, World):
            raise TypeError(
                f"{argument}: {which!r} is a selector, and a World has no objects to select; give "
                "boxes or a position, or explore a Level"
            )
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
    if isinstance(target, Shape):
        points = np.array(target.points)
        return np.concatenate([points.min(0) - target.radius, points.max(0) + target.radius])
    box = np.array(from_xywh(target) if is_rect(target) else list(target), np.float64)
    if box.shape != (4,) or not (np.abs(box) <= 1e100).all() or (box[:2] > box[2:]).any():
        raise ValueError(
            f"{argument}: a box is four finite numbers (xmin, ymin, xmax, ymax), got {target!r}; "
            "from_xywh converts (x, y, w, h)"
        )
    return box


def contact_slack(box: Floats, size: Point | None) -> float:
    """The distance within which a hero of `size` rests on a shape in a box. It is 0 for no size."""
    return 0 if size is None else _CONTACT_ULPS * float(np.spacing(max(*np.abs(box), *size)))


def add_triggers(world: World, targets: list[Target], size: Point | None, category: int = 1) -> Ids:
    """Add the shapes that a hero overlaps when it touches the targets.

    Returns, for each shape in order, the index of its target.

    What is solid or has no area cannot be overlapped, so there contact counts: the shape grows by
    the distance within which a hero of `size` rests on it. With no size, nothing grows.
    """
    target_indices, boxes, box_indices = [], [], []
    for index, target in enumerate(targets):
        slack = contact_slack(target.box, size)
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
            target_indices.append(index)
        for box in bounds:
            grows = target.is_solid or (box[:2] == box[2:]).any()
            boxes.append(box + slack * np.array([-1, -1, 1, 1]) if grows else box)
            box_indices.append(index)
    world.add_boxes(np.reshape(boxes, (-1, 4)), category=category)
    return np.array(target_indices + box_indices, np.int64)
