"""A level drawn in characters, into the model."""

import re
import textwrap
import warnings
from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np

from swept.levels import _grids, _limits
from swept.levels._errors import LevelError, brief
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
_TERRAIN = (SOLID, ONE_WAY, *RAMPS)
_EMPTY = (".", " ")


def read_text(text: object, size: Point, legend: object, budget: _limits.Budget) -> Map:
    """Each terrain character is a cell of that type, and each letter an object of that name."""
    given = _checked_legend(legend)
    lines = _lines(text, "".join(c for c in " \t\xa0" if given.get(c, ".") in _EMPTY))
    if not lines:
        raise LevelError("the text is empty")
    width, height = max(map(len, lines)), len(lines)
    _grids.reserve([(width, height)], budget)
    meanings = _meanings(lines, given)

    # As in the legend, terrain stands for itself and "." for nothing. "o" is any object.
    kinds = {
        ord(character): "." if meaning in _EMPTY else meaning if meaning in _TERRAIN else "o"
        for character, meaning in meanings.items()
    }
    padded = "".join(line.translate(kinds).ljust(width, ".") for line in lines)
    grid = np.frombuffer(padded.encode(), np.uint8).reshape(height, width)
    is_object = grid == ord("o")
    is_terrain = ~is_object & (grid != ord("."))
    if not is_terrain.any():
        _warn_of_walls(lines, meanings.keys() - given.keys() - set(_EMPTY))

    columns, rows, codes = filled_cells(grid * is_terrain, budget)
    found, indices = distinct(codes, budget)
    frame = Outline.framed("rectangle", *size)
    terrain = [Thing(frame, {}, name=chr(code), tile=Tile(None, chr(code), {})) for code in found]
    cells = Cells(size, (0.0, 0.0), columns, rows, indices)

    budget.spend(_limits.THINGS, int(is_object.sum()))
    places = np.argwhere(is_object).tolist()
    objects = [_object(meanings[lines[row][column]], column, row, size) for row, column in places]
    layers = [Layer(("terrain",), terrain, cells, {}), Layer(("objects",), objects, None, {})]
    return Map("text", (0.0, 0.0, width * size[0], height * size[1]), layers, {})


def _warn_of_walls(lines: list[str], letters: set[str]) -> None:
    """In a level with no shapes, a letter that repeats was probably meant as a wall."""
    counts = Counter(character for line in lines for character in line if character in letters)
    for letter, count in counts.most_common(1):
        if count > 1:
            warnings.warn(
                "this level has no shapes, since a letter is an object; if one is a wall, say so "
                f"with legend={{{letter!r}: '#'}}",
                stacklevel=4,
            )


def _object(name: str, column: int, row: int, size: Point) -> Thing:
    unit = Outline.framed("rectangle", 1.0, 1.0)
    frame = unit.mapped(lambda x, y: ((column + x) * size[0], (row + y) * size[1]))
    return Thing(frame, {}, name=name, type=name)


def _checked_legend(legend: object) -> Mapping[str, str]:
    if legend is None:
        return {}
    expected = "legend must be a dict from a character to one of # / \\ - . or to an object's name"
    if not isinstance(legend, Mapping):
        raise TypeError(f"{expected}, got {brief(legend)}")
    for character, meaning in legend.items():
        if not (isinstance(character, str) and isinstance(meaning, str)):
            raise TypeError(f"{expected}, got {character!r}: {meaning!r}")
        if len(character) != 1 or not meaning:
            raise ValueError(f"{expected}, got {character!r}: {meaning!r}")
    return legend


def _lines(text: object, blanks: str) -> list[str]:
    """The rows, without `blanks` at their ends, and without the empty rows at the end."""
    if isinstance(text, str):
        text = re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff"))
        if text.startswith("\n"):  # a triple-quoted block, indented with the code around it
            text = textwrap.dedent(text[1:])
        _limits.LAYER_CELLS.check(text.count("\n"))
        rows = text.split("\n")
    elif isinstance(text, Sequence) and all(map(_is_row, text)):
        rows = ["".join(row).rstrip("\r\n") for row in text]
        rows[:1] = [row.removeprefix("\ufeff") for row in rows[:1]]
    else:
        raise TypeError(
            f"text must be a str or a list of rows of characters, got {brief(text)}; "
            "Level.from_grid reads numbers"
        )
    lines = [row.rstrip(blanks) for row in rows]
    while lines and (not lines[-1] or (lines[-1].isspace() and " " in blanks)):
        lines.pop()
    return lines


def _is_row(row: object) -> bool:
    if isinstance(row, list | tuple):
        return all(isinstance(cell, str) and len(cell) == 1 for cell in row)
    return isinstance(row, str)


def _meanings(lines: list[str], legend: Mapping[str, str]) -> dict[str, str]:
    """What each character in the text stands for."""
    meanings: dict[str, str] = {}
    for row, line in enumerate(lines):
        for character in sorted(set(line) - meanings.keys(), key=line.index):
            if not (character in legend or character in _TERRAIN + _EMPTY or character.isalpha()):
                raise LevelError(
                    f"row {row + 1}, column {line.index(character) + 1}: {character!r} has no "
                    "meaning; use # for solid, / and \\ for ramps, - for one-way, a letter for an "
                    "object, and . or a space for nothing, or give it one with legend="
                )
            meanings[character] = legend.get(character, character)
    return meanings
