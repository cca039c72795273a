"""The points of the track that a property of an object describes."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from swept.levels._errors import LevelError, brief
from swept.levels._model import Box, Layer, Point, Thing, fold
from swept.levels._object import LevelObject
from swept.levels._selectors import members

_LINES = ("polyline", "polygon")
# The name of an object's layer, and its box.
Marker = tuple[str, Box]


class TrackPath(NamedTuple):
    """`markers` are the objects that the property refers to. `is_closed` for a Tiled polygon."""

    points: list[Point]
    markers: list[Marker]
    is_closed: bool = False


def property_of(item: LevelObject, name: str) -> Any:
    """As for a selector, another letter case will do."""
    if found := members(item.properties, name):
        return found[0]
    known = ", ".join(map(brief, item.properties))
    raise LevelError(f"it has no property {name!r}" + (f", only {known}" if known else ""))


def read_track_path(layers: list[Layer], item: LevelObject, name: str, center: Point) -> TrackPath:
    """`center` is that of the object's shapes, which is the point that follows a track."""
    value = property_of(item, name)
    room = [layer for layer in layers if layer.room == item.room and layer.cells is None]
    own_layer, own = _thing_of(room, item)
    if own.anchor is None:
        raise LevelError("this Level was stored before swept had tracks; load it again")
    stops = value if isinstance(value, list) else [value]
    if not stops or any(stop in (None, "", 0) for stop in stops):  # Tiled writes 0 for no object.
        raise LevelError(f"its property {name!r} is not set")

    places, markers = [own.anchor], []
    for stop in stops:
        if own_layer.grid is not None and _is_grid_point(stop):
            size, (x, y) = own_layer.grid
            places.append((x + stop["cx"] * size, y + stop["cy"] * size))
            continue
        layer, marker = _referred(room, stop, f"its property {name!r} is {brief(stop)}")
        markers.append((layer.name, marker.frame.bounds))
        if marker.frame.kind in _LINES and len(stops) == 1:
            return TrackPath(list(marker.frame.points), markers, marker.frame.kind == "polygon")
        if marker.anchor is None or (marker.frame.kind != "point" and layer.grid is None):
            expected = "a polyline, a polygon or a point" if len(stops) == 1 else "a point"
            raise LevelError(
                f"its property {name!r} refers to {brief(stop)}, which is a {marker.frame.kind} "
                f"and not {expected}"
            )
        places.append(marker.anchor)
    if len(set(places)) == 1:
        raise LevelError(f"its property {name!r} leads only to its own place")
    if places[1] == places[0]:  # Otherwise it would wait there twice.
        del places[0]
    x0, y0 = own.anchor
    return TrackPath([(center[0] + (x - x0), center[1] + (y - y0)) for x, y in places], markers)


def _things(room: list[Layer]) -> Iterator[tuple[Layer, Thing]]:
    return ((layer, thing) for layer in room for thing in layer.things)


def _thing_of(room: list[Layer], item: LevelObject) -> tuple[Layer, Thing]:
    for layer, thing in _things(room):
        is_alike = (layer.name, thing.source_id) == (item.layer, item.source_id)
        if is_alike and thing.frame.bounds == item.box:
            return layer, thing
    raise LevelError("it is not an object of this level" if item.cell is None else "it is a cell")


def _is_grid_point(value: object) -> bool:
    return isinstance(value, dict) and all(type(value.get(key)) is int for key in ("cx", "cy"))


def _referred(room: list[Layer], reference: object, context: str) -> tuple[Layer, Thing]:
    """The one object with that name or id. Old maps hold an id as text."""
    if isinstance(reference, dict):
        reference = reference.get("entityIid")
    if type(reference) not in (int, str):
        raise LevelError(f"{context}, which is no id, name or point")
    text = str(reference)
    named = [pair for pair in _things(room) if fold(pair[1].name) == fold(text)]
    by_id = [pair for pair in _things(room) if str(pair[1].source_id) == text]
    found = (named or by_id) if isinstance(reference, str) else by_id
    if not found:
        raise LevelError(f"{context}, which refers to nothing")
    if len(found) > 1:
        raise LevelError(f"{context}, which refers to {len(found)} objects")
    return found[0]
