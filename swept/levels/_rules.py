"""The caller's arguments about what things stand for, checked before any file is read."""

import enum
import numbers
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from swept.levels import _limits
from swept.levels._errors import brief
from swept.levels._model import Outline, Point
from swept.levels._selectors import Term, terms

_ALL_BITS = 0xFFFF_FFFF


class Role(enum.IntFlag):
    """An entry may block on several sides, and be a ramp as well. Pickles store these values."""

    SOLID = 1
    UP = 2
    DOWN = 4
    LEFT = 8
    RIGHT = 16
    FLOOR_RISING = 32
    FLOOR_FALLING = 64
    CEILING_RISING = 128
    CEILING_FALLING = 256
    SENSOR = 512


class Direction(NamedTuple):
    """`toward` is a side's outward normal, or points at the square corner of a ramp."""

    key: str
    toward: Point


SIDES = {
    Role.UP: Direction("up", (0, -1)),
    Role.DOWN: Direction("down", (0, 1)),
    Role.LEFT: Direction("left", (-1, 0)),
    Role.RIGHT: Direction("right", (1, 0)),
}
RAMPS = {
    Role.FLOOR_RISING: Direction("/", (1, 1)),
    Role.FLOOR_FALLING: Direction("\\", (-1, 1)),
    Role.CEILING_RISING: Direction("/ceiling", (-1, -1)),
    Role.CEILING_FALLING: Direction("\\ceiling", (1, -1)),
}


class Rule(NamedTuple):
    """One selector of the caller's, and the role, category or outline that it gives.

    `argument` is how they would write it: `one_way['up']`. A rule that `is_optional` may
    match nothing, even in a strict load.
    """

    argument: str
    terms: list[Term]
    role: Role | None = None
    category: int = 0
    outline: Outline | None = None
    is_optional: bool = False


def make_rules(
    solid: object = None,
    one_way: object = None,
    ramps: object = None,
    sensors: object = None,
    categories: object = None,
    shapes: object = None,
) -> list[Rule]:
    return [
        *_plain_rules("solid", solid, Role.SOLID),
        *_directed_rules("one_way", one_way, SIDES),
        *_directed_rules("ramps", ramps, RAMPS),
        *_plain_rules("sensors", sensors, Role.SENSOR),
        *_category_rules(categories),
        *_shape_rules(shapes),
    ]


def cell_size(tile_size: object) -> Point:
    sides = tuple(tile_size) if isinstance(tile_size, tuple | list) else (tile_size, tile_size)
    if not all(isinstance(side, numbers.Real) for side in sides):
        raise TypeError(f"tile_size must be a number or (width, height), got {tile_size!r}")
    lengths = [float(side) for side in sides]
    if len(lengths) != 2 or not all(0 < side <= _limits.LARGEST_NUMBER for side in lengths):
        raise ValueError(
            f"tile_size must be one or two positive, finite numbers, got {tile_size!r}"
        )
    return lengths[0], lengths[1]


def _plain_rules(argument: str, given: object, role: Role) -> list[Rule]:
    return [] if given is None else [Rule(argument, terms(given, argument), role)]


def _directed_rules(argument: str, given: object, table: dict[Role, Direction]) -> list[Rule]:
    if given is None:
        return []
    roles = {direction.key: role for role, direction in table.items()}
    if not isinstance(given, Mapping):
        example = {next(iter(roles)): given}
        raise TypeError(f"{argument} must be a dict of selectors, such as {example!r}")
    rules = []
    for key, selector in given.items():
        if key not in roles:
            raise ValueError(f"{argument} has the key {key!r}; its keys are {list(roles)}")
        label = f"{argument}[{key!r}]"
        rules.append(Rule(label, terms(selector, label), roles[key]))
    return rules


def _category_rules(given: object) -> list[Rule]:
    if given is None:
        return []
    expected = "categories must be a dict from bits to selectors, such as {2: 'ice'}"
    if not isinstance(given, Mapping):
        raise TypeError(f"{expected}, got {brief(given)}")
    rules = []
    for bits, selector in given.items():
        if isinstance(bits, bool) or not isinstance(bits, numbers.Integral):
            raise TypeError(f"{expected}, got the key {bits!r}")
        if not 0 < int(bits) <= _ALL_BITS:
            raise ValueError(f"categories has the key {bits}; bits are from 1 to {_ALL_BITS:#x}")
        label = f"categories[{int(bits)}]"
        rules.append(Rule(label, terms(selector, label), category=int(bits)))
    return rules


def _shape_rules(given: object) -> list[Rule]:
    if given is None:
        return []
    if not isinstance(given, list | tuple) or not all(
        isinstance(pair, list | tuple) and len(pair) == 2 for pair in given
    ):
        raise TypeError(f"shapes must be a list of (selector, points) pairs, got {brief(given)}")
    rules = []
    for place, (selector, points) in enumerate(given):
        label = f"shapes[{place}]"
        rules.append(Rule(label, terms(selector, label), outline=_outline(points, label)))
    return rules


def _outline(points: Any, label: str) -> Outline:
    """Two points are a segment, an upright rectangle is a box, and the rest are polygons."""
    expected = f"{label}: an outline is two or more finite (x, y) points, got {brief(points)}"
    try:
        array = np.array(points, np.float64)
    except (TypeError, ValueError, OverflowError):
        raise ValueError(expected) from None
    if array.shape[1:] != (2,) or len(array) < 2 or not abs(array).max() <= _limits.LARGEST_NUMBER:
        raise ValueError(expected)
    corners = tuple((x, y) for x, y in array.tolist())
    if len(corners) == 4:
        (x0, y0), second, (x2, y2), fourth = corners
        if {second, fourth} == {(x0, y2), (x2, y0)}:
            return Outline("rectangle", corners)
    return Outline("polyline" if len(corners) == 2 else "polygon", corners)
