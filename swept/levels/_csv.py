"""CSV files, as spreadsheets and scripts save them."""

import csv
import io
from collections.abc import Iterator

import numpy as np

from swept.levels import _grids, _limits, _tables
from swept.levels._errors import LevelError
from swept.levels._model import Indices, Map, Point
from swept.levels._rooms import LevelFile


class CsvFile(LevelFile):
    def __init__(
        self, text: str, name: str, tile_size: Point | None, budget: _limits.Budget
    ) -> None:
        self.names = [name]
        self._text, self._tile_size, self._budget = text, tile_size, budget

    def read(self, index: int, origin: Point) -> Map:
        table = _table(self._text, self._budget)
        if self._tile_size is None:
            raise LevelError("a CSV does not say how large its cells are, so it needs tile_size")
        return _tables.as_map(self.names[index], table, self._tile_size, self._budget)


def _table(text: str, budget: _limits.Budget) -> Indices:
    text = text.replace("\r\r\n", "\n")  # from Python's csv.writer on Windows, without newline=""
    _limits.CSV_LINES.check(max(text.count("\n"), text.count("\r")))
    separator = next((mark for mark in ";,\t" if mark in text), " ")
    lines = io.StringIO(text, newline=None).readlines()
    while lines and not lines[-1].strip(f' \t\n"{separator}'):
        lines.pop()
    skipped = next((place for place, line in enumerate(lines) if line.strip(" \n")), 0)
    del lines[:skipped]
    # The separators alone show that a table is too large, before it is parsed.
    _limits.LAYER_CELLS.check(
        max((line.count(separator) for line in lines), default=0) * len(lines)
    )
    table = _plain_table(lines, separator)
    if table is None:
        table = _any_table(_rows(lines, separator, skipped))
    _grids.reserve([(table.shape[1], table.shape[0])], budget)
    return table


def _plain_table(lines: list[str], separator: str) -> Indices | None:
    """The quick way, for full rows of integers. Anything else, good or bad, gives None."""
    if not lines or not _grids.are_short_integers("".join(lines), b"-" + separator.encode()):
        return None
    try:
        table = np.loadtxt(lines, np.int64, delimiter=separator, ndmin=2)
    except ValueError:
        return None
    return table if len(table) == len(lines) else None  # numpy passes over empty lines.


def _any_table(cells_by_row: Iterator[tuple[int, list[str]]]) -> Indices:
    """Blank columns at the end are dropped, and with them any trailing separators."""
    parser, rows = _tables.RowParser(), []
    # The width is that of the longest row without its blank end. No row may be shorter.
    width, shortest = 0, _limits.LAYER_CELLS.most
    for number, cells in cells_by_row:
        used = len(cells)
        while used and not cells[used - 1].strip():
            used -= 1
        rows.append(parser.parse(cells[:used], number))
        if used > shortest:
            raise _tables.ragged(number, used, shortest)
        if not used and len(cells) < min(width, 2):
            raise LevelError(f"row {number}, column 1: the line is blank; remove it, or write -1s")
        if len(cells) < width:
            raise _tables.ragged(number, len(cells), width)
        width, shortest = max(width, used), min(shortest, len(cells))
    table = np.full((len(rows), width), _tables.EMPTY, np.int64)
    for place, values in enumerate(rows):
        table[place, : len(values)] = values
    return table


def _rows(lines: list[str], separator: str, skipped: int) -> Iterator[tuple[int, list[str]]]:
    """Each row with its line number in the file."""
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        for cells in reader:
            yield skipped + reader.line_num, cells
    except csv.Error as error:
        raise LevelError(f"row {skipped + reader.line_num}: damaged CSV: {error}") from None
