"""Checks arguments and turns them into fractions. There is no geometry here."""

from fractions import Fraction
from itertools import pairwise
from typing import Any, TypeAlias

from swept._coordinates import is_rect
from swept._labels import CORNER_AND_SIZE, NO_BOX, SIDES, box_form, box_parts

from ._vectors import Box, Vector

# Numbers in a sequence or array, perhaps nested, or an object that stands for them.
Coordinates: TypeAlias = Any

LARGEST = 1e100


def read_number(value: Any, name: str) -> Fraction:
    if not hasattr(value, "__float__") and not hasattr(value, "__index__"):
        raise TypeError(f"{name}: expected a real number, got {type(value).__name__}")
    number = value if isinstance(value, int | Fraction) else float(value)
    if not -LARGEST <= number <= LARGEST:
        raise ValueError(f"{name}: numbers must be finite and at most 1e100 in magnitude")
    return value if isinstance(value, Fraction) else Fraction(float(number))


def _items(values: Coordinates, name: str) -> list[Any]:
    if is_rect(values) or isinstance(values, str | bytes) or not hasattr(values, "__getitem__"):
        raise TypeError(f"{name}: expected a sequence of numbers, got {type(values).__name__}")
    return list(values)


def _is_nested(items: list[Any]) -> bool:
    return bool(items) and hasattr(items[0], "__len__")


def _numbers(values: Coordinates, count: int, name: str) -> list[Fraction]:
    items = _items(values, name)
    if len(items) != count:
        raise ValueError(f"{name}: expected {count} numbers, got {len(items)}")
    return [read_number(item, name) for item in items]


def read_vector(values: Coordinates, name: str) -> Vector:
    x, y = _numbers(values, 2, name)
    return x, y


def read_size(values: Coordinates, name: str) -> Vector:
    size = read_vector(values, name)
    if min(size) < 0:
        raise ValueError(f"{name}: must not be negative")
    return size


def _corners(rect: Any, name: str) -> tuple[Any, ...]:
    if box_form(rect) == NO_BOX:
        x0, y0, x1, y1, layout = rect.left, rect.top, rect.right, rect.bottom, SIDES
    else:
        x0, y0, x1, y1, layout = box_parts(rect, name)
    if layout == CORNER_AND_SIZE:  # The far corner is rounded to a float, as in `from_xywh`.
        corner, size = read_vector((x0, y0), name), read_size((x1, y1), name)
        return *corner, float(corner[0] + size[0]), float(corner[1] + size[1])
    return (x0, min(y0, y1), x1, max(y0, y1)) if layout == SIDES else (x0, y0, x1, y1)


def read_box(values: Coordinates, name: str) -> Box:
    if is_rect(values):
        values = _corners(values, name)
    xmin, ymin, xmax, ymax = _numbers(values, 4, name)
    if xmin > xmax or ymin > ymax:
        raise ValueError(f"{name}: the box is inverted; for (x, y, w, h) use from_xywh")
    return xmin, ymin, xmax, ymax


def read_box_or_point(values: Coordinates, name: str) -> Box:
    if not is_rect(values) and len(_items(values, name)) == 2:
        x, y = read_vector(values, name)
        return x, y, x, y
    return read_box(values, name)


def read_radius(value: Any, name: str) -> Fraction:
    radius = read_number(value, name)
    if radius < 0:
        raise ValueError(f"{name}: must not be negative")
    return radius


def read_segment(values: Coordinates, name: str) -> tuple[Vector, Vector]:
    items = _items(values, name)
    if len(items) == 2 and _is_nested(items):
        return read_vector(items[0], name), read_vector(items[1], name)
    x0, y0, x1, y1 = _numbers(items, 4, name)
    return (x0, y0), (x1, y1)


def read_ground(ground: Coordinates) -> tuple[list[tuple[Vector, Vector]], bool]:
    """The two ends of each line, and whether the lines are a polyline."""
    rows = _items(ground._rows() if hasattr(ground, "_rows") else ground, "ground")
    if not rows:
        return [], False
    if not _is_nested(rows):
        return [read_segment(rows, "ground")], False
    if len(rows[0]) == 4:
        return [read_segment(row, "ground") for row in rows], False
    points = [read_vector(row, "ground") for row in rows]
    if len(points) == 1:
        raise ValueError("ground: a polyline needs at least two points")
    return list(pairwise(points)), True


def read_up(up: Coordinates) -> int:
    """1 where y points up, -1 where it points down."""
    x, y = read_vector(up, "up")
    if x != 0 or abs(y) != 1:
        raise ValueError("up: must be (0, 1) or (0, -1)")
    return int(y)


def read_max_slope(value: float) -> float:
    if not 0 <= read_number(value, "max_slope") <= 90:
        raise ValueError("max_slope: must be from 0 to 90 degrees")
    return float(value)


def check_response(response: str, *choices: str) -> None:
    if not isinstance(response, str):
        raise TypeError(f"response: expected a str, got {type(response).__name__}")
    if response not in choices:
        raise ValueError(f"response: must be one of {choices}, got {response!r}")
