"""A table of numbers into the model: one layer, with a cell for each number."""

import functools
import numbers
import re
from collections.abc import Mapping, Sequence, Sized
from typing import Any

import numpy as np

from swept.levels import _grids, _limits
from swept.levels._errors import LevelError, brief
from swept.levels._model import (
    ORIGIN,
    UNTURNED,
    Cells,
    Indices,
    Layer,
    Map,
    Outline,
    Point,
    Thing,
    Tile,
    box_at,
    distinct,
    filled_cells,
)
from swept.levels._placement import GID_BITS, axes_of_gid

EMPTY = -1
# Tiled's flip flags are the top four of 32 bits. With an id below this, the next four bits are
# clear, which tells a flipped tile from an opaque colour or a small negative number.
_FLIPPED_ID_LIMIT = 2**24
# Scripts write whole numbers as floats too: "3.0" from pandas, and "3.000e+00" from numpy.
_NUMBER = re.compile(r"[+-]?[0-9]+(\.[0-9]*)?([eE][+-]?[0-9]+)?")


def as_map(name: str, table: Indices, size: Point, budget: _limits.Budget) -> Map:
    if table.size == 0:
        raise LevelError("the grid has no cells")
    columns, rows, values = filled_cells(table, budget, EMPTY)
    found, indices = distinct(values, budget)
    frame = Outline.framed("rectangle", *size)
    things = [_tile_of(number, frame) for number in found]
    layer = Layer(("grid",), things, Cells(size, ORIGIN, columns, rows, indices), {})
    height, width = table.shape
    return Map(name, box_at(ORIGIN, width * size[0], height * size[1]), [layer], {})


def _tile_of(number: int, frame: Outline) -> Thing:
    """Tiled's CSV export writes a flipped tile as its id with flags, as a signed 32-bit number."""
    value, axes = number, UNTURNED
    if -(2**31) <= number < 2**32 and number & GID_BITS < _FLIPPED_ID_LIMIT:
        value, axes = number & GID_BITS, axes_of_gid(number)
    return Thing(frame, {}, tile=Tile(value, "", {}, is_in_table=True), axes=axes)


def from_grid(grid: Any, budget: _limits.Budget) -> Indices:
    """The table in an array or in a list of rows."""
    if hasattr(grid, "__array__"):
        grid = np.asanyarray(grid)
        if grid.ndim != 2:
            raise ValueError(f"grid must have rows and columns, got shape {grid.shape}")
        _grids.reserve([(grid.shape[1], grid.shape[0])], budget)
        if grid.dtype.kind in "biuf":
            return _from_numbers(grid)
        grid = grid.tolist()
    else:
        if not _is_row(grid) or not all(map(_is_row, grid)):
            raise TypeError(
                f"grid must be an array or a list of rows of numbers, got {brief(grid)}; "
                "Level.from_text reads characters, and load_level reads files"
            )
        _grids.reserve([(max(map(len, grid), default=0), len(grid))], budget)
    rows, parser = [], RowParser()
    for number, row in enumerate(grid, start=1):
        rows.append(parser.parse(list(row), number))
        if len(row) != len(rows[0]):
            raise ragged(number, len(row), len(rows[0]))
    return np.array(rows, np.int64)


def _is_row(value: object) -> bool:
    return isinstance(value, Sized) and not isinstance(value, str | Mapping | set | frozenset)


def _from_numbers(grid: Any) -> Indices:
    """False, NaN and masked cells are blank."""
    is_blank, values = np.ma.getmaskarray(grid), np.asarray(grid, np.float64)
    is_blank = is_blank | (values == 0 if grid.dtype.kind == "b" else np.isnan(values))
    values = np.where(is_blank, EMPTY, values)
    is_whole = (np.abs(values) <= _limits.LARGEST_NUMBER) & (values == np.floor(values))
    if not is_whole.all():
        row, column = np.argwhere(~is_whole)[0].tolist()
        raise _not_whole(row + 1, column + 1, grid[row, column].item())
    return values.astype(np.int64)


class RowParser:
    """Turns cells into numbers. A table has few different cells, and each is parsed once."""

    def __init__(self) -> None:
        # With `typed`, False is told from 0.
        self._value = functools.lru_cache(_limits.THINGS.most, typed=True)(_value)

    def parse(self, cells: Sequence[Any], row: int) -> Indices:
        remaining = iter(cells)
        try:
            return np.fromiter(map(self._value, remaining), np.int64, len(cells))
        except (TypeError, ValueError, OverflowError):
            column = len(cells) - len(list(remaining))
            raise _not_whole(row, column, cells[column - 1]) from None


def _value(cell: Any) -> int:
    if isinstance(cell, str):
        text = cell.strip()
        if text and not _NUMBER.fullmatch(text):
            raise ValueError
        cell = float(text or "nan")
    if cell is None or cell is False or cell is np.False_ or _is_missing(cell):
        return EMPTY
    if not isinstance(cell, numbers.Real | np.bool_):
        raise TypeError
    number = float(cell)
    if not (number.is_integer() and abs(number) <= _limits.LARGEST_NUMBER):
        raise ValueError
    return int(number)


def _is_missing(cell: Any) -> bool:
    """NaN differs from itself. Comparing pandas' NA gives NA, which has no truth value."""
    differs = cell != cell
    return differs is cell or bool(differs)


def _not_whole(row: int, column: int, cell: object) -> LevelError:
    return LevelError(
        f"row {row}, column {column}: {brief(cell)} is not a whole number of size at most "
        f"{_limits.LARGEST_NUMBER:g}"
    )


def ragged(row: int, length: int, width: int) -> LevelError:
    return LevelError(
        f"row {row}, column {min(length, width) + 1}: the rows above have {width} cells, and this "
        f"one has {length}"
    )
