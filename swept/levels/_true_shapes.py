"""The shapes that objects and cells are drawn with, whether or not they are in the world."""

from collections.abc import Callable, Iterator

import numpy as np

from swept._core import Shape
from swept.levels import _geometry, _limits, _selection
from swept.levels._model import Indices, Layer
from swept.levels._object import LevelObject
from swept.levels._rules import RAMPS, Role
from swept.levels._selection import Roles
from swept.levels._selectors import Term

_ANY_RAMP = np.uint16(sum(RAMPS))


def true_shapes(
    layer: Layer,
    roles: Roles,
    objects_of: Callable[[Indices], Iterator[LevelObject]],
    wanted: list[LevelObject],
    term: Term | None,
) -> dict[LevelObject, list[Shape]]:
    """The shapes of those of `wanted` that are in this layer and may differ from their boxes.

    Of a tile whose collision shapes are labelled, only those that `term` picks count.
    """
    ramps = roles & _ANY_RAMP
    is_plain = all(_geometry.is_plain_box(thing, layer) for thing in layer.things)
    if not wanted or (is_plain and not ramps.any()):
        return {}
    corners = layer.boxes(np.arange(layer.entry_count))[:, :2]
    wanted_corners = np.array([item.box[:2] for item in wanted], np.float64)
    entries = np.flatnonzero(np.isin(corners @ (1, 1j), wanted_corners @ (1, 1j)))
    if len(entries) == 0:
        return {}

    by_entry = np.zeros(layer.entry_count, np.uint16)
    lowest_ramp = ramps[entries] & (~ramps[entries] + np.uint16(1))
    by_entry[entries] = np.where(lowest_ramp, lowest_ramp, np.uint16(Role.SOLID))
    budget = _limits.Budget()
    selection = _selection.nothing_selected(layer, budget)
    selection.roles[:] = by_entry[selection.entries_of(np.arange(len(selection.roles)))]
    if term is not None and not callable(term):
        selection.roles[~selection.picked(term)] = 0
    built = _geometry.build([selection], budget)
    objects = dict(zip(entries.tolist(), objects_of(entries), strict=True))
    shapes: dict[LevelObject, list[Shape]] = {}
    for shape_id, entry in enumerate(built.owners.tolist()):
        shapes.setdefault(objects[entry], []).append(built.world.shape(shape_id))
    return shapes
