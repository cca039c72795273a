"""Checks of a hero's settings. Each gives the value in its plain form, and names it in an error."""

import numbers
from collections.abc import Mapping
from typing import Any

from swept._coordinates import is_number

Pair = tuple[float, float]

ALL_BITS = 0xFFFF_FFFF
MOST_FRAMES = 10_000
_SMALLEST, LARGEST = 1e-12, 1e12


def as_pair(value: Any, name: str) -> Pair:
    """Two finite numbers."""
    try:
        items = list(value)
    except TypeError:
        items = [value]
    if not all(map(is_number, items)):
        raise TypeError(f"{name} must be two numbers, got {value!r}")
    if len(items) != 2 or not all(abs(item) <= 1e100 for item in items):
        raise ValueError(f"{name} must be two finite numbers, got {value!r}")
    return float(items[0]), float(items[1])


def amount(value: Any, name: str, *, may_be_zero: bool = False) -> float:
    if not is_number(value):
        raise TypeError(f"{name} must be a number, got {value!r}")
    if not (_SMALLEST <= value <= LARGEST or (may_be_zero and value == 0)):
        allowed = "zero or positive" if may_be_zero else "positive"
        raise ValueError(f"{name} must be {allowed} (1e-12 to 1e12), got {value!r}")
    return float(value)


def amounts(value: Any, name: str, *, may_be_zero: bool = False) -> Pair:
    x, y = (amount(side, name, may_be_zero=may_be_zero) for side in as_pair(value, name))
    return x, y


def count(value: Any, name: str, most: int = MOST_FRAMES) -> int:
    if not is_number(value):
        raise TypeError(f"{name} must be a whole number, got {value!r}")
    if not (0 <= value <= most and value == int(value)):
        raise ValueError(f"{name} must be a whole number from 0 to {most:,}, got {value!r}")
    return int(value)


def switch(value: Any, name: str) -> bool:
    if not (getattr(value, "ndim", 0) == 0 and value in (True, False)):
        raise TypeError(f"{name} must be true or false, got {value!r}")
    return bool(value)


def bits(value: Any, name: str) -> int:
    """Categories. A negative number is a complement, such as ~ENEMIES."""
    if isinstance(value, bool) or not isinstance(value, numbers.Integral):
        raise TypeError(f"{name} must be an integer, with a bit for each category, got {value!r}")
    if not -ALL_BITS - 1 <= int(value) <= ALL_BITS:
        raise ValueError(f"{name} must fit in 32 bits, got {value!r}")
    return int(value) & ALL_BITS


def degrees(value: Any, name: str) -> float:
    if amount(value, name, may_be_zero=True) > 90:
        raise ValueError(f"{name} must be 0 to 90 degrees, got {value!r}")
    return float(value)


def _by_category(value: Any, name: str, form: str) -> dict[int, Any]:
    if not isinstance(value, Mapping):
        raise TypeError(f"{name} must be a dict of {{category: {form}}}, got {value!r}")
    table = {bits(category, f"a category in {name}"): item for category, item in value.items()}
    if 0 in table:
        raise ValueError(f"a category in {name} must not be 0, which no shape has")
    return table


def springs(value: Any, name: str) -> dict[int, float]:
    heights = _by_category(value, name, "height")
    return {key: amount(height, f"a height in {name}") for key, height in heights.items()}


def zones(value: Any, name: str) -> dict[int, Any]:
    """It leaves the fields of each zone to be checked by the hero's own table."""
    table = _by_category(value, name, "{field: value}")
    for category, fields in table.items():
        if not isinstance(fields, Mapping):
            raise TypeError(f"{name}[{category}] must be a dict of fields, got {fields!r}")
    return table
