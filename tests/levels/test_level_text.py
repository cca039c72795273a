import pytest

from swept.levels import Level, LevelError
from tests.levels.maps import blocking_sides, shape_boxes, square_corner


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
    assert Level.from_text("").bounds == (0, 0, 0, 0)


def test_ramps_and_blocks_meet_exactly_at_any_tile_size():
    boxes = shape_boxes(Level.from_text("#/\\" * 30, tile_size=0.1))
    assert [box[0] for box in boxes[1:]] == [box[2] for box in boxes[:-1]]


@pytest.mark.parametrize("character", "^\t7\0")
def test_an_unknown_character_is_reported_with_its_place(character):
    with pytest.raises(LevelError, match=r"row 2, column 3: .* has no meaning"):
        Level.from_text(f"###\n#.{character}")


@pytest.mark.parametrize("size", [0, -1, float("nan"), float("inf"), (1, 2, 3)])
def test_a_bad_tile_size_is_a_value_error(size):
    with pytest.raises(ValueError, match="tile_size"):
        Level.from_text("#", size)


def test_wrong_types_are_type_errors():
    with pytest.raises(TypeError, match="tile_size"):
        Level.from_text("#", "16")
    with pytest.raises(TypeError, match="text must be a str"):
        Level.from_text(["#"])
    with pytest.raises(TypeError, match="load_level"):
        Level()
