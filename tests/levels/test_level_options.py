"""Sensors, categories, outlines for tiles, and collision shapes that are selected apart."""

import pickle

import pytest

from swept.levels import Level, LevelError, _limits
from tests.levels import maps
from tests.levels.maps import (
    FLIP_DIAGONAL,
    FLIP_X,
    FLIP_Y,
    object_layer,
    properties,
    shape_boxes,
    shaped_tile,
    tile_layer,
    tileset,
    tmx,
)

FLOOR, SPIKES = (16, 8, 32, 16), (16, 0, 32, 8)
TRAP = tileset(
    shaped_tile(
        '<object type="floor" y="8" width="16" height="8"/>',
        f'<object type="spikes" name="tips" width="16" height="8">{properties(hurts=2)}</object>',
        attributes='type="trap"',
    )
)
WEDGE = [(0, 16), (16, 16), (16, 12)]


def traits(level):
    """Each shape's left edge, category, one-way side, and whether it is a sensor."""
    shapes = map(level.world.shape, level.world.ids())
    found = [(min(s.points)[0], s.category, s.one_way, s.sensor) for s in shapes]
    return sorted(found, key=lambda row: (row[0], row[3]))


def test_a_sensor_replaces_solid_and_stands_beside_one_way():
    level = Level.from_grid(
        [[0, 1, 2, 3]],
        1,
        solid={},
        sensors={"value": [1, 2, 3]},
        one_way={"up": {"value": 2}},
        ramps={"/": {"value": 3}},
    )
    assert traits(level) == [
        (0, 1, None, False),
        (1, 1, None, True),
        (2, 1, (0, -1), False),
        (2, 1, None, True),
        (3, 1, None, True),
    ]
    assert level.summary() == (
        "grid: 4 cells: 1 solid, 1 sensor, 1 one-way up and sensor, 1 ramp / sensor"
    )


def test_categories_are_joined_in_place_of_one_and_add_no_shape():
    categories = {2: {"value": [1, 2, 3]}, 2**31 | 4: lambda cell: cell.value == 2}
    level = Level.from_grid([[0, 1, 2, 3]], 1, solid={"value": range(3)}, categories=categories)
    assert [row[:2] for row in traits(level)] == [(0, 1), (1, 2), (2, 2**31 | 6)]
    assert [level.source(shape).value for shape in level.world.ids(mask=2)] == [1, 2]


@pytest.mark.parametrize(
    ("selector", "expected"),
    [
        ("floor", [FLOOR]),
        ("tips", [SPIKES]),
        ({"name": "tips"}, [SPIKES]),
        ({"hurts": 2, "layer": "ground"}, [SPIKES]),
        ({"type": "floor", "tile_id": 0}, [FLOOR]),
        ("trap", [SPIKES, FLOOR]),
        (lambda item: item.type == "trap", [SPIKES, FLOOR]),
    ],
)
@pytest.mark.parametrize(
    "layer", [tile_layer([[2, 1]]), object_layer('<object gid="1" x="16" y="16"/>', name="ground")]
)
def test_a_collision_shape_is_selected_alone(load, layer, selector, expected):
    level = pickle.loads(pickle.dumps(load(tmx(layer, tilesets=TRAP), solid=selector)))
    assert shape_boxes(level) == expected
    assert level.find(selector) == [level.source(0)]
    assert (level.source(0).type, len(level.source(0).shape_ids)) == ("trap", len(expected))


def test_the_shapes_of_one_tile_may_differ_in_role(load):
    content = tmx(tile_layer([[1, 2, 1 | FLIP_Y]]), tilesets=TRAP)
    level = load(content, solid="ground", sensors="spikes", categories={8: "spikes"})
    sensors = level.world.ids(mask=8)
    assert level.world.bounds_of(sensors).tolist() == [[0, 0, 16, 8], [32, 8, 48, 16]]
    assert [level.source(shape).cell for shape in sensors] == [(0, 0), (2, 0)]
    assert [row[3] for row in traits(level)] == [False, True, False, False, True]
    assert level.summary() == "ground: 3 cells: 1 solid, 2 solid and sensor"
    assert len(load(content, solid=[], ramps={"/": "trap"}).world) == 2
    with pytest.raises(LevelError, match="matches nothing"):
        load(content, solid={"type": "floor", "hurts": 2})


def test_shapes_that_are_selected_apart_count_towards_the_limits(load, monkeypatch):
    monkeypatch.setattr(_limits, "FILLED_CELLS", _limits.FILLED_CELLS._replace(most=150))
    with pytest.raises(LevelError, match="non-empty cells"):
        load(tmx(tile_layer([[1] * 100]), tilesets=TRAP))


@pytest.mark.parametrize("flags", range(8))
@pytest.mark.parametrize("placed", ["cell", "object"])
def test_an_outline_lands_where_the_same_collision_shape_would(load, flags, placed):
    gid = 1 | flags * FLIP_DIAGONAL
    layer = tile_layer([[0, gid]], attributes='offsetx="3"')
    if placed == "object":
        layer = object_layer(f'<object gid="{gid}" x="5" width="32" height="48" rotation="90"/>')
    drawn = tileset(shaped_tile('<object><polygon points="0,16 16,16 16,12"/></object>'))
    expected = load(tmx(layer, tilesets=drawn)).world.shape(0)
    assert load(tmx(layer), shapes=[({}, WEDGE)]).world.shape(0) == expected


def test_outlines_are_for_selected_tiles_that_have_no_shapes(load):
    slab, rail = [(0, 0), (0, 4), (16, 4), (16, 0)], [(0, 9), (16, 9)]
    shapes = [({"value": [1, 2, 4]}, slab), (lambda cell: cell.cell == (2, 0), rail)]
    content = tmx(tile_layer([[2, 1, 2, 3, 4]]), tilesets=TRAP)
    level = load(content, solid={"value": [1, 2, 3]}, shapes=shapes)
    assert shape_boxes(level) == [
        *((0, 0, 16, 4), SPIKES, FLOOR),
        *((32, 0, 48, 4), (32, 9, 48, 9), (48, 0, 64, 16)),
    ]
    kinds = [level.world.shape(shape).kind for shape in level.find({})[2].shape_ids]
    assert kinds == ["box", "segment"]


def test_stacked_ldtk_tiles_keep_their_nudges_and_their_different_outlines(load):
    stack = [{"px": [9, 0], "t": tile, "f": flips} for tile, flips in [(0, 0), (5, 1), (5, 1)]]
    content = maps.ldtk(maps.ldtk_level(maps.ldtk_layer("Rocks", "Tiles", gridTiles=stack)))
    level = load(content, shapes=[("Slope", [(0, 0), (2, 0), (0, 3)])])
    assert shape_boxes(level) == [(9, 0, 17, 8), (15, 0, 17, 3)]


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"sensors": "lava"}, LevelError, "sensors: 'lava' matches nothing"),
        ({"categories": {2: "lava"}}, LevelError, r"categories\[2\]: 'lava' matches nothing"),
        ({"shapes": [("door", WEDGE)]}, LevelError, r"shapes\[0\]: 'door' matches nothing"),
        ({"categories": {"door": 2}}, TypeError, "from bits to selectors"),
        ({"categories": [2]}, TypeError, "from bits to selectors"),
        ({"categories": {0: "door"}}, ValueError, "bits are from 1"),
        ({"categories": {2**32: "door"}}, ValueError, "bits are from 1"),
        ({"shapes": {"door": WEDGE}}, TypeError, r"\(selector, points\) pairs"),
        ({"shapes": [({}, [(0, 0)])]}, ValueError, "two or more"),
        ({"shapes": [({}, (0, 0, 8, 8))]}, ValueError, "two or more"),
        ({"shapes": [({}, [(0, 0), (1, float("nan"))])]}, ValueError, "finite"),
    ],
)
def test_a_bad_option_is_explained(load, options, error, message):
    content = tmx(tile_layer([[1 | FLIP_X]]), object_layer('<object name="door"/>'))
    with pytest.raises(error, match=message):
        load(content, **options)
