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
from swept.levels._rooms import LevelFile
from swept.levels._rules import Rule, make_rules

_SOLID, _ONE_WAY, _RAMPS = "#", "-", "/\\"
_TERRAIN = (_SOLID, _ONE_WAY, *_RAMPS)
_EMPTY = (".", " ")
_DEFAULT_SIZE = (16.0, 16.0)


class Drawing(LevelFile):
    """Text, or a list of rows, that is one level. Its marks say what is solid."""

    def __init__(
        self,
        text: object,
        name: str,
        size: Point | None,
        legend: Mapping[str, str] | None,
        budget: _limits.Budget,
    ) -> None:
        self.names = [name]
        self._text, self._size, self._budget = text, size or _DEFAULT_SIZE, budget
        self._legend = legend or {}

    def read(self, index: int, origin: Point) -> Map:
        return _read(self._text, self.names[index], self._size, self._legend, self._budget)

    def rules(self) -> list[Rule]:
        rules = make_rules(_SOLID, {"up": _ONE_WAY}, {ramp: ramp for ramp in _RAMPS})
        return [rule._replace(is_optional=True) for rule in rules]

    def warn_of_walls(self, unused_names: list[str]) -> None:
        """For a level in which nothing blocks: a letter that repeats was probably meant as a wall.

        The warning points at the line that called `load_level` or `Level.from_text`.
        """
        letters = Counter(name for name in unused_names if name not in self._legend.values())
        for letter, count in letters.most_common(1):
            if count > 1:
                warnings.warn(
                    "this level has no shapes that block, since a letter is an object; if one is a "
                    f"wall, say so with legend={{{letter!r}: '#'}}",
                    stacklevel=4,
                )


def has_default_meaning(character: str) -> bool:
    return character in _TERRAIN + _EMPTY or character.isalpha()


def _read(
    text: object, name: str, size: Point, legend: Mapping[str, str], budget: _limits.Budget
) -> Map:
    """Each terrain character is a cell of that type, and each letter an object of that name."""
    lines = _lines(text, "".join(c for c in " \t\xa0" if legend.get(c, ".") in _EMPTY))
    if not lines:
        raise LevelError("the text is empty")
    width, height = max(map(len, lines)), len(lines)
    _grids.reserve([(width, height)], budget)
    meanings = _meanings(lines, legend)

    # As in the legend, terrain stands for itself and "." for nothing. "o" is any object.
    kinds = {
        ord(character): "." if meaning in _EMPTY else meaning if meaning in _TERRAIN else "o"
        for character, meaning in meanings.items()
    }
    padded = "".join(line.translate(kinds).ljust(width, ".") for line in lines)
    grid = np.frombuffer(padded.encode(), np.uint8).reshape(height, width)
    is_object = grid == ord("o")
    is_terrain = ~is_object & (grid != ord("."))

    columns, rows, codes = filled_cells(grid * is_terrain, budget)
    found, indices = distinct(codes, budget)
    frame = Outline.framed("rectangle", *size)
    terrain = [Thing(frame, {}, name=chr(code), tile=Tile(None, chr(code), {})) for code in found]
    cells = Cells(size, (0.0, 0.0), columns, rows, indices)

    budget.spend(_limits.THINGS, int(is_object.sum()))
    places = np.argwhere(is_object).tolist()
    objects = [_object(meanings[lines[row][column]], column, row, size) for row, column in places]
    layers = [Layer(("terrain",), terrain, cells, {}), Layer(("objects",), objects, None, {})]
    return Map(name, (0.0, 0.0, width * size[0], height * size[1]), layers, {})


def _object(name: str, column: int, row: int, size: Point) -> Thing:
    unit = Outline.framed("rectangle", 1.0, 1.0)
    frame = unit.mapped(lambda x, y: ((column + x) * size[0], (row + y) * size[1]))
    return Thing(frame, {}, name=name, type=name)


def checked_legend(legend: object) -> Mapping[str, str] | None:
    if legend is None:
        return None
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
            if not (character in legend or has_default_meaning(character)):
                raise LevelError(
                    f"row {row + 1}, column {line.index(character) + 1}: {character!r} has no "
                    "meaning; use # for solid, / and \\ for ramps, - for one-way, a letter for an "
                    "object, and . or a space for nothing, or give it one with legend="
                )
            meanings[character] = legend.get(character, character)
    return meanings
