"""Boxes in data frames and their rows, whose labels say which number is which.

The compiled core calls these. numpy is imported only for a table, so a named tuple needs none.
"""

import numbers
from typing import Any, NamedTuple

# The values are shared with csrc/python/rectangles.c.
NO_BOX, ROW, TABLE = range(3)
CORNERS, SIDES, CORNER_AND_SIZE = range(3)

# The first layout whose labels are all present is used.
_LAYOUTS: dict[tuple[str, ...], int] = {
    ("left", "top", "right", "bottom"): SIDES,
    ("xmin", "ymin", "xmax", "ymax"): CORNERS,
    ("x", "y", "w", "h"): CORNER_AND_SIZE,
    ("x", "y", "width", "height"): CORNER_AND_SIZE,
    ("left", "top", "width", "height"): CORNER_AND_SIZE,
}


class _Labelled(NamedTuple):
    labels: list[str]
    is_table: bool


def _labelled(value: Any) -> _Labelled:
    """The labels that are text. The type is asked, since pandas makes each label an attribute."""
    kind = type(value)
    if isinstance(value, tuple):
        labels, is_table = getattr(kind, "_fields", ()), False
    elif hasattr(kind, "columns"):
        labels, is_table = value.columns, True
    elif hasattr(kind, "index") and not callable(value.index):
        labels, is_table = value.index, False
    else:  # a numpy record, or an array of them
        labels = getattr(getattr(value, "dtype", None), "names", None) or ()
        is_table = bool(labels) and value.ndim > 0
    return _Labelled([label for label in labels if isinstance(label, str)], is_table)


def _layout_of(labels: list[str]) -> tuple[str, ...] | None:
    present = set(map(_normalized, labels))
    return next(filter(present.issuperset, _LAYOUTS), None)


def _normalized(label: str) -> str:
    """A heading that was typed as "x, y, w, h" leaves spaces in the labels."""
    return label.strip().lower()


def box_form(value: Any) -> int:
    """ROW or TABLE if its labels name the parts of a box, and otherwise NO_BOX."""
    labels, is_table = _labelled(value)
    if _layout_of(labels) is None:
        return NO_BOX
    return TABLE if is_table else ROW


def box_parts(value: Any, name: str) -> tuple[Any, Any, Any, Any, int]:
    """The four labelled values of a row, or columns of a table, and then their layout."""
    labels = _labelled(value).labels
    if (layout := _layout_of(labels)) is None:
        raise TypeError(f"{name}: the labels of this {type(value).__name__} name no box")
    parts = []
    for wanted in layout:
        label, *others = (label for label in labels if _normalized(label) == wanted)
        if others:
            raise ValueError(f"{name}: has both the labels {label!r} and {others[0]!r}; drop one")
        parts.append(getattr(value, label) if isinstance(value, tuple) else value[label])
    return parts[0], parts[1], parts[2], parts[3], _LAYOUTS[layout]


def boxes_of_table(table: Any, name: str) -> Any:
    """An array (N, 4) of corners. The core checks the numbers."""
    import numpy as np

    *columns, layout = box_parts(table, name)
    x0, y0, x1, y1 = (_as_floats(column, name) for column in columns)
    if layout == SIDES:
        y0, y1 = np.minimum(y0, y1), np.maximum(y0, y1)
    elif layout == CORNER_AND_SIZE:
        if len(rows := np.flatnonzero((x1 < 0) | (y1 < 0))):
            raise ValueError(f"{name}, row {rows[0]}: must not have a negative size")
        with np.errstate(over="ignore", invalid="ignore"):
            x1, y1 = x0 + x1, y0 + y1
    return np.stack([x0, y0, x1, y1], axis=-1)


def _as_floats(column: Any, name: str) -> Any:
    """In float64, because the sum of two narrow numbers may overflow or be rounded."""
    from swept._batches import as_array

    array = as_array(column, name)
    if array.dtype.kind not in "biuf":
        for row, cell in enumerate(array.ravel().tolist()):
            if array.dtype.kind != "O" or not isinstance(cell, numbers.Number):
                raise TypeError(f"{name}, row {row}: expected a real number, got {cell!r}")
    return array.astype(float)
