"""Telling coordinates from the other things that an argument may be."""

import numbers
from collections.abc import Mapping
from typing import Any

from swept._labels import NO_BOX, box_form


def is_number(value: object) -> bool:
    return isinstance(value, numbers.Real) and not isinstance(value, bool)


def is_rect(value: object) -> bool:
    """Whether it has sides or labels, so that `from_xywh` must read it in place of its items."""
    has_sides = all(hasattr(value, side) for side in ("left", "right", "top", "bottom"))
    return has_sides or box_form(value) != NO_BOX


def is_coordinates(value: Any) -> bool:
    """Whether it is a flat sequence of numbers."""
    if isinstance(value, str | bytes | Mapping) or not hasattr(value, "__getitem__"):
        return False
    return hasattr(value, "__len__") and len(value) > 0 and all(map(is_number, value))
