"""Levels from CSV files and from rows in memory."""

import csv
import io
from unittest import mock

import numpy as np
import pandas as pd
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from swept.levels import Level, LevelError, _csv, _limits, level_names, load_level
from tests.levels.maps import shape_boxes, tmx, write

ROWS = [[-1, -1, 15], [-1, -1, -1], [0, 8, -2147483647]]
CLEAN = "-1,-1,15\n-1,-1,-1\n0,8,-2147483647\n"
CELLS = [((2, 0), 15), ((0, 2), 0), ((1, 2), 8), ((2, 2), -2147483647)]
SOLID = {"value": range(9)}


def assert_is_the_level(level):
    assert [(cell.cell, cell.value) for cell in level.find("grid")] == CELLS
    assert shape_boxes(level) == [(0, 40, 10, 60), (10, 40, 20, 60)]
    assert (level.bounds, level.objects, level.properties) == ((0, 0, 30, 60), [], {})


def written_by(save):
    file = io.StringIO()
    save(file)
    return file.getvalue()


SAVED = {
    "clean": CLEAN,
    "a byte-order mark": "\ufeff" + CLEAN,
    "windows": CLEAN.replace("\n", "\r\n"),
    "windows twice": CLEAN.replace("\n", "\r\r\n"),
    "old mac": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.strip(),
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "commas and tabs": CLEAN.replace(",", ",\t"),
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "trailing separators but the last": CLEAN.replace("\n", ", \n", 2),
    "blank lines around": f"\n \n{CLEAN}\n,,\n \r\n",
    "spaces": CLEAN.replace(",", " , ").replace("\n", " \n "),
    "blanks": CLEAN.replace("-1", ""),
    "blanks and tabs": CLEAN.replace("-1", "").replace(",", "\t"),
    "quotes": written_by(lambda file: csv.writer(file, quoting=csv.QUOTE_ALL).writerows(ROWS)),
    "numpy": written_by(lambda file: np.savetxt(file, ROWS)),
    "pandas": pd.DataFrame(ROWS).replace(-1, np.nan).to_csv(header=False, index=False),
}


@pytest.mark.parametrize("way", SAVED)
def test_every_way_of_saving_a_csv_reads_the_same(load, way):
    assert_is_the_level(load(SAVED[way], solid=SOLID, tile_size=(10, 20)))


@given(st.lists(st.sampled_from([*'0179-+.e,,,;\t \n\n\r"x\0', "-1", "9" * 11]), max_size=12))
@example(["1,2\n", "\n", "3,4"])
@example(["1\t2 \n3\t-4\n"])
def test_the_quick_parser_and_the_general_one_agree(parts):
    def outcome():
        try:
            return _csv._table("".join(parts), _limits.Budget()).tolist()
        except LevelError as error:
            return str(error)

    quick = outcome()
    with mock.patch.object(_csv, "_plain_table", return_value=None):
        assert outcome() == quick


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("1,2\n3\n", "row 2, column 2: the rows above have 2 cells, and this one has 1"),
        ("1,2\n3,4,5\n", "row 2, column 3: the rows above have 2 cells, and this one has 3"),
        ("\n1,2\n\n3,4\n", "row 3, column 1: the line is blank"),
        ("1,2\n3,4.5\n", "row 2, column 2: '4.5' is not a whole number"),
        ("1;2\n3,5;4\n", "row 2, column 1: '3,5' is not a whole number"),
        ("1,2\nx,x\n", "row 2, column 1: 'x' is not"),
        ("1,2 3\n", "row 1, column 2: '2 3' is not"),
        ("1,1_0\n", "row 1, column 2"),
        ("1,nan\n", "row 1, column 2"),
        ("1,-\n", "row 1, column 2"),
        ("1,2 # wall\n", "row 1, column 2"),
        ('1,"2\n3"\n', "column 2"),
        (f"1,{10**30}\n", "row 1, column 2: '1000"),
        ('1,2\n3,"4\n', "row 2: damaged CSV"),
        (",,\n", "the grid has no cells"),
        (CLEAN.encode("utf-16"), "needs saving as UTF-8"),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_a_bad_csv_is_refused_with_its_place(load, content, cause):
    with pytest.raises(LevelError, match=r"level\.map: ") as caught:
        load(content, tile_size=8)
    assert cause in str(caught.value)


def test_a_csv_with_a_heading_is_known_by_its_extension(tmp_path):
    path = write(tmp_path, {"Cave.CSV": "left,right\n1,2\n"})
    assert level_names(path) == ["Cave"]
    with pytest.raises(LevelError, match="row 1, column 1: 'left' is not a whole number"):
        load_level(path, solid=[], tile_size=8)


def test_a_csv_needs_a_tile_size_and_a_map_takes_none(load):
    with pytest.raises(LevelError, match="needs tile_size"):
        load(CLEAN)
    with pytest.raises(LevelError, match="tile_size is for a CSV"):
        load(tmx(), tile_size=32)


GRIDS = {
    "lists": ROWS,
    "tuples": tuple(map(tuple, ROWS)),
    "an array": np.array(ROWS),
    "columns first in memory": np.asfortranarray(ROWS, np.int32),
    "a list of arrays": list(np.array(ROWS)),
    "text": list(csv.reader(SAVED["blanks"].splitlines())),
    "an array of text": np.array(ROWS).astype(str),
    "none": [[None if cell == -1 else cell for cell in row] for row in ROWS],
    "masked": np.ma.array(np.where(np.equal(ROWS, -1), 3, ROWS), mask=np.equal(ROWS, -1)),
    "a frame": pd.read_csv(io.StringIO(SAVED["blanks"]), header=None),
}


@pytest.mark.parametrize("kind", GRIDS)
def test_every_kind_of_grid_reads_the_same(kind):
    assert_is_the_level(Level.from_grid(GRIDS[kind], (10, 20), solid=SOLID))


@pytest.mark.parametrize("grid", [[[False, True]], np.array([[False, True]])])
def test_false_is_empty(grid):
    assert shape_boxes(Level.from_grid(grid, 2, solid={})) == [(2, 0, 4, 2)]


def test_no_unsigned_number_is_taken_for_minus_one():
    level = Level.from_grid(np.array([[255, 0]], np.uint8), 1, solid={})
    assert [cell.value for cell in level.find({})] == [255, 0]


@pytest.mark.parametrize(
    ("grid", "error", "cause"),
    [
        ([[1, 2], [3]], LevelError, "row 2, column 2: the rows above have 2"),
        ([[1, 2], [3, 0.5]], LevelError, "row 2, column 2: 0.5 is not"),
        (np.array([[1, 2], [np.inf, 3]]), LevelError, "row 2, column 1: inf is not"),
        ([[1, [2]]], LevelError, "row 1, column 2"),
        ([[10**400]], LevelError, "row 1, column 1"),
        ([], LevelError, "no cells"),
        (np.zeros(3), ValueError, r"shape \(3,\)"),
        ([1, 2], TypeError, "a list of rows"),
        (["##", ".."], TypeError, "from_text"),
        ("level.csv", TypeError, "load_level"),
    ],
)
def test_a_bad_grid_is_explained(grid, error, cause):
    with pytest.raises(error, match=cause):
        Level.from_grid(grid, 8, solid=[])


def test_leaving_solid_out_lists_the_values():
    with pytest.raises(LevelError, match=r"\{'layer': 'grid', 'value': 15\} +# 1 cell"):
        Level.from_grid(ROWS, 8)


def test_a_huge_table_is_refused_before_it_is_made(load):
    for make in (
        lambda: load("1," * 5000 + "\n1" * 5000, tile_size=1),
        lambda: Level.from_grid([[1] * 5000] * 5000, 1, solid=[]),
        lambda: Level.from_grid(np.broadcast_to(1, (10**6, 10**6)), 1, solid=[]),
    ):
        with pytest.raises(LevelError, match="cells in one layer"):
            make()


@pytest.mark.parametrize("name", ["FILE_BYTES", "CSV_LINES", "FILLED_CELLS", "THINGS"])
def test_the_limits_cover_a_csv(load, monkeypatch, name):
    limit = getattr(_limits, name)._replace(most=150)
    monkeypatch.setattr(_limits, name, limit)
    with pytest.raises(LevelError, match=f"150 {limit.what}"):
        load("\n".join(map(str, range(200))), tile_size=1)
