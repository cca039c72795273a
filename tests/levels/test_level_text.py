import pytest

from swept.levels import Level, LevelError, level_names, load_level
from tests.levels.maps import blocking_sides, shape_boxes, square_corner, tmx, write


def test_each_character_has_its_shape():
    level = Level.from_text("S.-\n\n/ # \\é", tile_size=10)
    assert level.bounds == (0, 0, 60, 30)
    assert len(level.world) == 4
    assert blocking_sides(level, (20, 0, 30, 10)) == {"up"}
    assert blocking_sides(level, (20, 20, 30, 30)) == {"up", "down", "left", "right"}
    assert square_corner(level, (0, 20, 10, 30)) == "bottom-right"
    assert square_corner(level, (40, 20, 50, 30)) == "bottom-left"
    objects = [(item.name, item.box, item.shape_ids) for item in level.objects]
    assert objects == [("S", (0, 0, 10, 10), ()), ("é", (50, 20, 60, 30), ())]
    assert [cell.cell for cell in level.find("#")] == [(2, 2)]


def test_up_is_towards_the_first_line():
    level = Level.from_text("S\n#")
    assert level.world.move((2, 0), (8, 8), (0, 20)).on_floor


def test_a_triple_quoted_block_loses_its_indentation():
    level = Level.from_text("""
        .#
        #.
    """)
    assert level.bounds == (0, 0, 32, 32)
    assert shape_boxes(level) == [(0, 16, 16, 32), (16, 0, 32, 16)]


def test_other_text_loses_only_its_blank_last_lines():
    level = Level.from_text("\ufeff  \r\n #\r\n \r\n\r\n", tile_size=(2, 3))
    assert (level.bounds, shape_boxes(level)) == ((0, 0, 4, 6), [(2, 3, 4, 6)])


@pytest.mark.parametrize("text", ["", "\n", " \n\t\n", [], [""]])
def test_no_text_is_an_error(text):
    with pytest.raises(LevelError, match="the text is empty"):
        Level.from_text(text)


@pytest.mark.parametrize(
    "text",
    [
        "#S   \n#-#\t \n",
        "\n   #S \n   #-#  \n ",
        ["#S", "#-#"],
        ["\ufeff#S \r\n", "#-#\n", "\n"],
        (list("#S."), tuple("#-#")),
    ],
)
def test_trailing_spaces_and_lists_of_rows_change_nothing(text):
    level, clean = Level.from_text(text), Level.from_text("#S\n#-#")
    assert (level.bounds, level.find({})) == ((0, 0, 48, 32), clean.find({}))


def test_a_legend_gives_characters_their_meanings():
    legend = {"X": "#", "=": "-", "<": "/", "0": ".", "@": "player", "-": "#", "#": "crate"}
    level = Level.from_text("X=<0\n@-#c", 10, legend=legend)
    assert [cell.cell for cell in level.find("#")] == [(0, 0), (1, 1)]
    assert len(blocking_sides(Level.from_text("-", 10, legend=legend), (0, 0, 10, 10))) == 4
    assert level.world.shape(level.find("-")[0].shape_ids[0]).one_way == (0, -1)
    assert level.world.shape(level.find("/")[0].shape_ids[0]).kind == "polygon"
    assert len(level.world) == 4
    assert [(item.name, item.type, item.box[0]) for item in level.objects] == [
        ("player", "player", 0),
        ("crate", "crate", 20),
        ("c", "c", 30),
    ]


def test_a_space_that_has_a_meaning_is_kept():
    level = Level.from_text(". \n  ", 1, legend={" ": "#"})
    assert (level.bounds, len(level.world)) == ((0, 0, 2, 2), 3)


def test_letters_for_walls_get_a_warning_at_the_callers_line():
    with pytest.warns(UserWarning, match="legend={'X': '#'}") as caught:
        Level.from_text("XSX\nXXX")
    assert caught[0].filename == __file__
    assert len(Level.from_text("XSX\nXXX", legend={"X": "coin"}).objects) == 6


@pytest.mark.parametrize(
    ("legend", "error"),
    [("X", TypeError), ({1: "#"}, TypeError), ({"XX": "#"}, ValueError), ({"X": ""}, ValueError)],
)
def test_a_bad_legend_is_explained(legend, error):
    with pytest.raises(error, match="legend must be a dict from a character"):
        Level.from_text("#", legend=legend)


def test_ramps_and_blocks_meet_exactly_at_any_tile_size():
    boxes = shape_boxes(Level.from_text("#/\\" * 30, tile_size=0.1))
    assert [box[0] for box in boxes[1:]] == [box[2] for box in boxes[:-1]]


@pytest.mark.parametrize("character", "^\t7\0")
def test_an_unknown_character_is_reported_with_its_place(character):
    with pytest.raises(LevelError, match=r"row 2, column 3: .* has no meaning.*legend"):
        Level.from_text(f"###\n#.{character}#")


@pytest.mark.parametrize("size", [0, -1, float("nan"), float("inf"), (1, 2, 3)])
def test_a_bad_tile_size_is_a_value_error(size):
    with pytest.raises(ValueError, match="tile_size"):
        Level.from_text("#", size)


def test_wrong_types_are_type_errors():
    with pytest.raises(TypeError, match="tile_size"):
        Level.from_text("#", "16")
    with pytest.raises(TypeError, match="text must be a str"):
        Level.from_text([[1, 0]])
    with pytest.raises(TypeError, match="load_level"):
        Level()


def test_letters_may_be_sensors_and_have_categories():
    level = Level.from_text("cH.\n#-#", sensors=["c", "H"], categories={2: "H", 4: "-"})
    shapes = {level.source(id).type: level.world.shape(id) for id in level.world.ids()}
    assert {name: (shape.sensor, shape.category) for name, shape in shapes.items()} == {
        "c": (True, 1),
        "H": (True, 2),
        "#": (False, 1),
        "-": (False, 4),
    }


@pytest.mark.parametrize("option", [{"sensors": "k"}, {"categories": {2: "k"}}])
def test_a_selector_of_the_callers_must_match(option):
    with pytest.raises(LevelError, match="'k' matches nothing"):
        Level.from_text("c#", **option)
    assert len(Level.from_text("c#", strict=False, **option).world) == 1


@pytest.mark.parametrize("name", ["cave.txt", "cave", "cave.map"])
@pytest.mark.parametrize(
    ("text", "legend"),
    [
        ("#S/\n#-#\n", None),
        ("--.\r\n..#", None),
        ("\ufeff  S\n###", None),
        ("é..\n###", None),
        ("\n  .S\n  ##\n", None),
        ("101\n121", {"1": "#", "0": ".", "2": "start"}),
        ("<,>\n███", {"<": "/", ">": "\\", ",": ".", "█": "#"}),
    ],
)
def test_a_drawing_in_a_file_is_read_as_its_text_is(tmp_path, name, text, legend):
    path = write(tmp_path, {name: text})
    for size in ({}, {"tile_size": (3, 5)}):
        level, expected = (
            load_level(path, legend=legend, **size),
            Level.from_text(text, legend=legend, **size),
        )
        assert (level.bounds, level.find({})) == (expected.bounds, expected.find({}))
        assert shape_boxes(level) == shape_boxes(expected) != []


def test_selectors_add_to_what_a_drawing_says(tmp_path):
    path = write(tmp_path, {"cave.txt": "XXcc\n#-/."})
    assert level_names(path) == ["cave"]
    assert load_level(path, solid="X", sensors="c").summary().splitlines() == [
        "terrain: 3 cells: 1 solid, 1 one-way up, 1 ramp /",
        "objects: 4 objects: 2 solid, 2 sensor",
    ]
    with pytest.raises(LevelError, match="'Y' matches nothing"):
        load_level(path, solid="Y")


def test_a_file_of_letters_gets_the_warning_unless_one_blocks(tmp_path):
    path = write(tmp_path, {"cave.txt": "XccX\nXXXX"})
    with pytest.warns(UserWarning, match="legend={'X': '#'}") as caught:
        load_level(path, sensors="c")
    assert caught[0].filename == __file__
    assert len(load_level(path, solid="X").world) == 6


@pytest.mark.parametrize(
    ("name", "content", "options", "cause"),
    [
        ("a.txt", "#\n#.1\n", {}, "a.txt: row 2, column 3: '1' has no meaning"),
        ("a.txt", "█.█", {}, "a meaning for '█' in legend="),
        ("a.txt", "#.#".encode("utf-16"), {}, "needs saving as UTF-8"),
        ("a.txt", "#é#".encode("cp1252"), {}, "needs saving as UTF-8"),
        ("a.txt", "#.#", {"project": "a.tiled-project"}, "project is for a Tiled map"),
        ("a.csv", "1,2", {"legend": {"1": "#"}}, "legend is for a drawing"),
        ("a.txt", tmx(), {"legend": {"X": "#"}}, "legend is for a drawing"),
    ],
    ids=lambda value: repr(value)[:12],
)
def test_a_bad_drawing_in_a_file_says_why(tmp_path, name, content, options, cause):
    with pytest.raises(LevelError, match=cause):
        load_level(write(tmp_path, {name: content}), **options)
