"""A level drawn in characters, into the model."""

import numbers
import re
import textwrap

import numpy as np

from swept.levels import _grids, _limits
from swept.levels._errors import LevelError
from swept.levels._model import (
    Cells,
    Layer,
    Map,
    Outline,
    Point,
    Thing,
    Tile,
    distinct,
    filled_cells,
)

SOLID, ONE_WAY, RAMPS = "#", "-", "/\\"
_EMPTY = " ."


def read_text(text: str, tile_size: object, budget: _limits.Budget) -> Map:
    """Each terrain character is a cell of that type, and each letter an object of that name."""
    size = _cell_size(tile_size)
    lines = _lines(text)
    width, height = max(map(len, lines), default=0), len(lines)
    _grids.reserve([(width, height)], budget)
    _check_characters(lines)

    padded = "".join(line.ljust(width) for line in lines)
    grid = np.frombuffer(padded.encode("utf-32-le"), dtype="<u4").reshape(height, width)
    is_terrain = np.isin(grid, [ord(c) for c in SOLID + ONE_WAY + RAMPS])
    is_letter = ~is_terrain & ~np.isin(grid, [ord(c) for c in _EMPTY])

    columns, rows, codes = filled_cells(grid * is_terrain, budget)
    found, indices = distinct(codes, budget)
    frame = Outline.framed("rectangle", *size)
    terrain = [Thing(frame, {}, name=chr(code), tile=Tile(None, chr(code), {})) for code in found]
    cells = Cells(size, (0.0, 0.0), columns, rows, indices)

    budget.spend(_limits.THINGS, int(is_letter.sum()))
    places = np.argwhere(is_letter).tolist()
    letters = [_letter(lines[row][column], column, row, size) for row, column in places]
    layers = [Layer(("terrain",), terrain, cells, {}), Layer(("objects",), letters, None, {})]
    return Map("text", (0.0, 0.0, width * size[0], height * size[1]), layers)


def _letter(letter: str, column: int, row: int, size: Point) -> Thing:
    unit = Outline.framed("rectangle", 1.0, 1.0)
    frame = unit.mapped(lambda x, y: ((column + x) * size[0], (row + y) * size[1]))
    return Thing(frame, {}, name=letter, type=letter)


def _cell_size(tile_size: object) -> Point:
    sides = tuple(tile_size) if isinstance(tile_size, tuple | list) else (tile_size, tile_size)
    if not all(isinstance(side, numbers.Real) for side in sides):
        raise TypeError(f"tile_size must be a number or (width, height), got {tile_size!r}")
    lengths = [float(side) for side in sides]
    if len(lengths) != 2 or not all(0 < side <= _limits.LARGEST_NUMBER for side in lengths):
        raise ValueError(
            f"tile_size must be one or two positive, finite numbers, got {tile_size!r}"
        )
    return lengths[0], lengths[1]


def _lines(text: str) -> list[str]:
    if not isinstance(text, str):
        raise TypeError(f"text must be a str, got {type(text).__name__}")
    text = re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff"))
    if text.startswith("\n"):  # a triple-quoted block, indented with the code around it
        text = textwrap.dedent(text[1:])
    lines = text.split("\n")
    while lines and not lines[-1].strip():
        lines.pop()
    return lines


def _check_characters(lines: list[str]) -> None:
    known = set(SOLID + ONE_WAY + RAMPS + _EMPTY)
    for row, line in enumerate(lines):
        if unknown := [c for c in set(line) - known if not c.isalpha()]:
            column = min(map(line.index, unknown))
            raise LevelError(
                f"row {row + 1}, column {column + 1}: {line[column]!r} has no meaning; use "
                "# for solid, / and \\ for ramps, - for one-way, a letter for an object, "
                "and . or a space for nothing"
            )
