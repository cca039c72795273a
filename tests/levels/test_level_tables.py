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
from tests.levels.maps import (
    FLIP_DIAGONAL,
    FLIP_X,
    FLIP_Y,
    HEX_TURN,
    blocking_sides,
    shape_boxes,
    square_corner,
    tile_layer,
    tmx,
    write,
)

ROWS = [[-1, -1, 15], [-1, -1, -1], [0, 8, -2000000000]]
CLEAN = "-1,-1,15\n-1,-1,-1\n0,8,-2000000000\n"
CELLS = [((2, 0), 15), ((0, 2), 0), ((1, 2), 8), ((2, 2), -2000000000)]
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
    "pandas with its labels": pd.DataFrame(ROWS).to_csv(),
    "pandas with its labels and blanks": pd.DataFrame(ROWS).replace(-1, np.nan).to_csv(sep="\t"),
    "pandas with quotes": pd.DataFrame(ROWS).to_csv(sep=";", quoting=csv.QUOTE_ALL),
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
    "a frame with NA": pd.read_csv(io.StringIO(SAVED["blanks"]), header=None, dtype="Int64"),
    "NA": [[pd.NA if cell == -1 else cell for cell in row] for row in ROWS],
}


@pytest.mark.parametrize("kind", GRIDS)
def test_every_kind_of_grid_reads_the_same(kind):
    assert_is_the_level(Level.from_grid(GRIDS[kind], (10, 20), solid=SOLID))


@pytest.mark.parametrize(
    "grid",
    [[[False, True]], np.array([[False, True]]), pd.DataFrame([[pd.NA, True]], dtype="boolean")],
)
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
        load(",\n".join(map(str, range(200))), tile_size=1)


def values_of(level):
    return [cell.value for cell in level.find({})]


FLAGS = [
    x | y | diagonal for x in (0, FLIP_X) for y in (0, FLIP_Y) for diagonal in (0, FLIP_DIAGONAL)
]
FLAGS += [HEX_TURN, FLIP_X | HEX_TURN]


@pytest.mark.parametrize("dtype", [np.uint32, np.int32])
@pytest.mark.parametrize("tile", [0, 3, 2**24 - 1])
def test_a_flipped_tile_keeps_its_value(load, dtype, tile):
    grid = np.array([[tile | flags for flags in FLAGS]], np.uint32).view(dtype)
    for level in (
        Level.from_grid(grid, 16, solid={"value": tile}),
        Level.from_grid(grid.tolist(), 16, solid={"value": tile}),
        load(",".join(map(str, grid[0])), tile_size=16, solid={"value": tile}),
    ):
        assert values_of(level) == [tile] * len(level.world) == [tile] * len(FLAGS)


def test_other_large_numbers_stay_as_they_are():
    numbers = [
        0xFF00FF00,
        0xFF000000,
        0xFFFFFF,
        0xFF0000FF - 2**32,
        2**32 - 1,
        -2,
        2**24,
        2**28 - 1,
    ]
    numbers += [FLIP_X | 2**24, 2**32 + FLIP_X + 3, -(2**32) + 3, -(2**32) - FLIP_X]
    assert values_of(Level.from_grid([numbers], 1, solid={})) == numbers


@pytest.mark.parametrize(
    "selector",
    [{"value": 3}, lambda cell: cell.value == 3, "grid"],
    ids=["dict", "callable", "layer"],
)
def test_a_flipped_number_has_the_geometry_of_that_tile_in_a_tiled_map(load, selector):
    row = [3 | flags for flags in FLAGS]
    boxes = [(16 * x, 0, 16 * x + 16, 16) for x in range(len(row))]
    spike = [(selector, [(0, 16), (4, 6), (10, 16)])]
    for options, measure, variety in [
        ({"solid": [], "ramps": {"/": selector}}, square_corner, 4),
        ({"solid": [], "one_way": {"up": selector}}, lambda *at: min(blocking_sides(*at)), 4),
        ({"solid": {}, "shapes": spike}, outline_in, 8),
    ]:
        levels = (
            Level.from_grid([row], 16, **options),
            load(tmx(tile_layer([row], "grid")), **options),
        )
        ours, tiled = ([measure(level, box) for box in boxes] for level in levels)
        assert ours == tiled
        assert len(set(ours)) == (1 if selector == "grid" and "shapes" not in options else variety)


def outline_in(level, box):
    (id,) = level.world.query(box)
    return frozenset((x - box[0], y) for x, y in level.world.shape(id).points)


FLOOR = pd.DataFrame([[-1] * 5] * 4 + [[1] * 5])


@pytest.mark.parametrize(
    ("text", "cause", "as_tiles"),
    [
        (FLOOR.to_csv(index=False), "may be a heading", "0.0"),
        (FLOOR.to_csv(header=False), "may be an index", "0.0"),
        (FLOOR[::-1].to_csv(), "may be a heading and an index", "-1"),
        (FLOOR.iloc[2:, 1:].to_csv(), "may be a heading and an index", "-1"),
        (FLOOR.iloc[:, ::-1].to_csv(), "may be a heading and an index", "-1"),
        (FLOOR.to_csv().replace(",0", ",", 1), "may be a heading and an index", "-1"),
    ],
    ids=["heading", "index", "upside down", "cropped", "mirrored", "edited"],
)
def test_labels_that_could_be_tiles_are_refused_with_both_remedies(load, text, cause, as_tiles):
    with pytest.raises(LevelError, match=f"{cause}, .*header=False.*first cell as {as_tiles}"):
        load(text, tile_size=1)
    rows = text.splitlines()
    level = load(as_tiles + text[text.index(",") :], tile_size=1)
    assert level.bounds == (0, 0, rows[0].count(",") + 1, len(rows))


@pytest.mark.parametrize(
    "text",
    [
        "0,1,2,3\n",
        "0,1,2\n1,1,1\n",
        "0,1,2,4\n1,1,1,1\n",
        "1,2,3,4\n1,1,1,1\n",
        ",0,1,2,3\n,1,1,1,1\n,1,1,1,1\n",
    ],
)
def test_tiles_that_only_resemble_labels_are_kept(load, text):
    assert values_of(load(text, tile_size=1)) == [int(c) for c in text if c.isdigit()]


def test_labels_keep_the_blank_edges_of_a_frame(load):
    level = load(pd.DataFrame([[7, None], [None, None]]).to_csv(), tile_size=1)
    assert (level.bounds, values_of(level)) == ((0, 0, 2, 2), [7])


@pytest.mark.parametrize("name", ["a.txt", "a.csv"])
@pytest.mark.parametrize("text", ["0123\n0900", "\ufeff0123\r\n0900\r\n", "\n0123 \n0900\n \n"])
def test_each_digit_of_a_row_without_separators_is_a_cell(tmp_path, name, text):
    level = load_level(write(tmp_path, {name: text}), solid={"value": 9}, tile_size=1)
    assert (level.bounds, values_of(level)) == ((0, 0, 4, 2), [0, 1, 2, 3, 0, 9, 0, 0])
    assert shape_boxes(level) == [(1, 1, 2, 2)]


@pytest.mark.parametrize("text", ["111\n11\n111", "111\n\n111", "111\n1111"])
def test_ragged_digits_are_not_taken_for_a_column_of_numbers(load, text):
    with pytest.raises(LevelError, match=r"row 2, .*end each row with a comma"):
        load(text, tile_size=1)


@pytest.mark.parametrize(("text", "values"), [("12,\n34,\n", [12, 34]), ("12\n-1\n3", [12, 3])])
def test_one_column_of_numbers(load, text, values):
    assert values_of(load(text, tile_size=1)) == values
