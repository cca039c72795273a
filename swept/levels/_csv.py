"""CSV files, as spreadsheets and scripts save them."""

import csv
import io
import re
from collections.abc import Iterator

import numpy as np

from swept.levels import _grids, _limits, _tables
from swept.levels._errors import LevelError
from swept.levels._model import Indices, Map, Point
from swept.levels._rooms import LevelFile

# A row or column counts 0, 1, 2 by chance too often for fewer labels than this to be suspect.
_FEWEST_SUSPECT_LABELS = 4
_ONLY_DIGITS = re.compile(r"[0-9]* *\n?")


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
    if lines and all(map(_ONLY_DIGITS.fullmatch, lines)):
        return _digit_table([line.rstrip() for line in lines], skipped, budget)
    # The separators alone show that a table is too large, before it is parsed.
    _limits.LAYER_CELLS.check(
        max((line.count(separator) for line in lines), default=0) * len(lines)
    )
    table = _plain_table(lines, separator)
    if table is None:
        table = _any_table(_rows(lines, separator, skipped))
    if table.size:
        _, first_row = next(_rows(lines, separator, skipped))
        table = _without_labels(table, first_row[0].strip())
    _grids.reserve([(table.shape[1], table.shape[0])], budget)
    return table


def _digit_table(rows: list[str], skipped: int, budget: _limits.Budget) -> Indices:
    """Rows with no separator have a cell for each digit."""
    _grids.reserve([(len(rows[0]), len(rows))], budget)
    for number, row in enumerate(rows, start=skipped + 1):
        if len(row) != len(rows[0]):
            raise LevelError(
                f"{_tables.ragged(number, len(row), len(rows[0]))}; with no separator each digit "
                "is a cell, so for one column of numbers, end each row with a comma"
            )
    digits = np.frombuffer("".join(rows).encode(), np.uint8).astype(np.int64) - ord("0")
    return digits.reshape(len(rows), -1)


def _without_labels(table: Indices, corner: str) -> Indices:
    """Drops the heading and index that pandas writes by default, and refuses labels that could
    as well be tiles. `corner` is the text of the first cell, which is blank if there are both.
    """
    if min(table.shape) < 2:
        return table
    heading, index = table[0], table[:, 0]
    if not corner and _counts_from_0(heading[1:]) and _counts_from_0(index[1:]):
        return table[1:, 1:]
    if corner == "0" and _is_suspect(heading):
        problem, as_tile = "the first row counts 0, 1, 2, 3, and may be a heading", "0.0"
    elif corner == "0" and _is_suspect(index):
        problem, as_tile = "the first column counts 0, 1, 2, 3, and may be an index", "0.0"
    elif not corner and _may_be_labels(heading[1:], index[1:]):
        problem, as_tile = "the first row and column may be a heading and an index", "-1"
    else:
        return table
    raise LevelError(
        f"{problem}, or may be tiles; save the file without labels, as pandas does with "
        "to_csv(header=False, index=False), or if they are tiles, write the first cell as "
        f"{as_tile}"
    )


def _counts_from_0(labels: Indices) -> bool:
    return np.array_equal(labels, np.arange(len(labels)))


def _is_suspect(labels: Indices) -> bool:
    return len(labels) >= _FEWEST_SUSPECT_LABELS and _counts_from_0(labels - labels[0])


def _may_be_labels(heading: Indices, index: Indices) -> bool:
    """A frame that was cropped, reordered or edited has unique labels, some of them consecutive."""
    are_unique = all(len(np.unique(labels)) == len(labels) for labels in (heading, index))
    return are_unique and (_is_suspect(heading) or _is_suspect(index))


def _plain_table(lines: list[str], separator: str) -> Indices | None:
    """The fast path, for full rows of integers. Anything else, good or bad, gives None."""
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
