"""Reading Tiled's formats, and putting tiles and objects where Tiled draws them."""

import json

import pytest

from swept.levels import LevelError, level_names, load_level
from tests.levels import maps
from tests.levels.maps import (
    FLIP_DIAGONAL,
    FLIP_X,
    FLIP_Y,
    HEX_TURN,
    object_layer,
    raw_layer,
    shape_boxes,
    shaped_tile,
    tile_layer,
    tileset,
    tmj,
    tmx,
)
from tests.levels.samples import SAMPLES

ROWS = [[0, 0, 0, 7], [0, 2 | FLIP_X, 0, 0], [1, 0, 0, 0]]
CELLS = [((3, 0), 7), ((1, 1), 2), ((0, 2), 1)]
GRID = {"type": "tilelayer", "name": "ground", "width": 4, "height": 3}
CORNER_BLOCK = shaped_tile('<object x="1" y="2" width="3" height="5"/>')
TALL = 'tilewidth="16" tileheight="32"'


def cells_of(level):
    return [(cell.cell, cell.value) for cell in level.find("ground")]


@pytest.mark.parametrize("compression", maps.COMPRESSORS)
def test_base64_in_both_formats(load, compression):
    data = maps.packed(ROWS, compression)
    element = f'<data encoding="base64" compression="{compression}">\n  {data}\n </data>'
    assert cells_of(load(tmx(raw_layer(element)))) == CELLS
    fields = {"encoding": "base64", "compression": compression, "data": data}
    assert cells_of(load(tmj(GRID | fields))) == CELLS


def test_csv_lists_and_one_element_per_tile(load):
    flat = [gid for row in ROWS for gid in row]
    elements = "".join(f'<tile gid="{gid}"/>' if gid else "<tile/>" for gid in flat)
    assert cells_of(load(tmx(tile_layer(ROWS)))) == CELLS
    assert cells_of(load(tmj(GRID | {"data": flat}))) == CELLS
    assert cells_of(load(tmj(GRID | {"data": list(map(float, flat))}))) == CELLS
    assert cells_of(load(tmx(raw_layer(f"<data>{elements}</data>")))) == CELLS


def test_xml_and_json_read_the_same(tmp_path):
    xml, twin = (load_level(maps.write(tmp_path, SAMPLES[k]), solid={}) for k in ("tmx", "tmj"))
    assert xml.find({}) == twin.find({})
    assert shape_boxes(xml) == shape_boxes(twin)
    assert len(xml.objects) == 7


def test_flags_are_not_part_of_the_gid(load):
    level = load(tmx(tile_layer([[3 | HEX_TURN, FLIP_X | FLIP_Y, 3 | FLIP_DIAGONAL]])))
    assert cells_of(level) == [((0, 0), 3), ((2, 0), 3)]


def test_a_gid_belongs_to_the_nearest_tileset_below_it(load):
    collection = tileset('<tile id="40" type="rock"/>', 'tilecount="1"', first=10, name="b")
    level = load(tmx(tile_layer([[9, 10, 50]]), tilesets=collection + tileset(name="a")))
    found = [(cell.tileset, cell.tile_id, cell.type) for cell in level.find("ground")]
    assert found == [("a", 8, ""), ("b", 0, ""), ("b", 40, "rock")]


def test_an_infinite_map_is_as_large_as_its_content(load):
    chunks = [
        {"x": 10**6, "y": 0, "width": 2, "height": 1, "data": [1, 0]},
        {"x": -16, "y": -2, "width": 1, "height": 2, "data": [0, 2]},
    ]
    empty = {"type": "tilelayer", "name": "empty", "chunks": []}
    level = load(tmj(GRID | {"chunks": chunks}, empty, infinite=True))
    assert cells_of(level) == [((-16, -1), 2), ((10**6, 0), 1)]
    assert level.bounds == (-256, -16, 16_000_016, 16)
    nothing = tmx(raw_layer('<data encoding="csv">\n</data>'), attributes='infinite="1"')
    assert load(nothing).bounds == (0, 0, 0, 0)


def test_offsets_add_up_through_groups_and_hidden_layers_count(load):
    layers = tile_layer([[1]], attributes='offsetx="0.25" visible="0" parallaxx="0.5"')
    layers += object_layer('<object x="1" y="1" width="2" height="2"/>', attributes='offsety="100"')
    inner = f'<group name="inner" offsetx="-4" offsety="7">{layers}</group><imagelayer name="sky"/>'
    level = load(tmx(f'<group name="outer" offsetx="10" offsety="20">{inner}</group>'))
    assert shape_boxes(level) == [(6.25, 27, 22.25, 43), (7, 128, 9, 130)]
    assert level.bounds == (0, 0, 64, 48)


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        (0, (1, -14, 4, -9)),
        (FLIP_X, (12, -14, 15, -9)),
        (FLIP_Y, (1, 9, 4, 14)),
        (FLIP_X | FLIP_Y, (12, 9, 15, 14)),
        (FLIP_DIAGONAL, (2, 1, 7, 4)),
        (FLIP_DIAGONAL | FLIP_X, (25, 1, 30, 4)),
        (FLIP_DIAGONAL | FLIP_Y, (2, 12, 7, 15)),
        (FLIP_DIAGONAL | FLIP_X | FLIP_Y, (25, 12, 30, 15)),
    ],
)
def test_a_tall_tile_is_flipped_then_stood_in_its_cell_then_offset(load, flags, expected):
    tiles = tileset('<tileoffset x="100" y="-200"/>' + CORNER_BLOCK, TALL)
    left, top, right, bottom = expected
    level = load(tmx(tile_layer([[1 | flags]]), tilesets=tiles))
    assert shape_boxes(level) == [(left + 100, top - 200, right + 100, bottom - 200)]


def test_a_tile_without_shapes_is_its_cell_however_large_its_picture(load):
    only_a_point = shaped_tile('<object x="3" y="3"><point/></object>', tile_id=1)
    level = load(tmx(tile_layer([[1, 2]]), tilesets=tileset(only_a_point, TALL)))
    assert shape_boxes(level) == [(0, 0, 16, 16), (16, 0, 32, 16)]


@pytest.mark.parametrize(
    ("attributes", "expected"),
    [
        ('tilerendersize="grid"', (9, 5, 12, 7.5)),
        ('tilerendersize="grid" fillmode="preserve-aspect-fit"', (8.5, 5, 10, 7.5)),
    ],
)
def test_tiles_drawn_at_the_size_of_the_grid(load, attributes, expected):
    tiles = tileset('<tileoffset x="8" y="8"/>' + CORNER_BLOCK, f"{TALL} {attributes}")
    assert shape_boxes(load(tmx(tile_layer([[1]]), tilesets=tiles))) == [expected]


def test_the_offset_takes_the_fitted_scale(load):
    whole = shaped_tile('<object width="16" height="32"/>')
    attributes = f'{TALL} tilerendersize="grid" fillmode="preserve-aspect-fit"'
    tiles = tileset('<tileoffset x="8" y="8"/>' + whole, attributes)
    assert shape_boxes(load(tmx(tile_layer([[1]]), tilesets=tiles))) == [(8, 4, 16, 20)]


@pytest.mark.parametrize(
    ("shape", "expected"),
    [
        ('<object width="8" height="8"/>', {(8, 24), (16, 28), (8, 32), (0, 28)}),
        (
            '<object x="4" y="2" rotation="90"><polygon points="0,0 4,0 0,4"/></object>',
            {(10, 27), (8, 31), (8, 23)},
        ),
    ],
)
def test_shapes_on_an_isometric_grid_are_projected_and_then_turned(load, shape, expected):
    grid = '<grid orientation="isometric" width="16" height="8"/>'
    level = load(tmx(tile_layer([[0], [1]]), tilesets=tileset(grid + shaped_tile(shape), TALL)))
    assert set(level.world.shape(0).points) == expected


@pytest.mark.parametrize(
    ("size", "expected"),
    [('width="50"', (30, 18)), ('height="5"', (30, 18)), ('width="50" height="5"', (50, 5))],
)
def test_an_instance_overrides_a_size_whole_or_not_at_all(load, size, expected):
    template = '<template><object width="30" height="18"/></template>'
    level = load(tmx(object_layer(f'<object template="a.tx" {size}/>')), {"a.tx": template})
    assert level.objects[0].box == (0, 0, *expected)


def test_tiles_of_a_collection_have_their_own_sizes(load):
    image = '<image source="absent.png" width="40" height="50"/>'
    tiles = f'<tile id="0">{image}</tile><tile id="1" x="5" width="10" height="20">{image}</tile>'
    placed = object_layer('<object gid="1" x="0" y="100"/>', '<object gid="2" x="0" y="100"/>')
    level = load(tmx(placed, tilesets=tileset(tiles)))
    assert [item.box for item in level.objects] == [(0, 50, 40, 100), (0, 80, 10, 100)]


@pytest.mark.parametrize(
    ("alignment", "corner"),
    [
        ("unspecified", (100, 180)),
        ("topleft", (100, 200)),
        ("top", (80, 200)),
        ("topright", (60, 200)),
        ("left", (100, 190)),
        ("center", (80, 190)),
        ("right", (60, 190)),
        ("bottomleft", (100, 180)),
        ("bottom", (80, 180)),
        ("bottomright", (60, 180)),
    ],
)
def test_tile_object_alignment(load, alignment, corner):
    placed = object_layer('<object gid="1" x="100" y="200" width="40" height="20"/>')
    level = load(tmx(placed, tilesets=tileset("", f'objectalignment="{alignment}"')))
    assert shape_boxes(level) == [(*corner, corner[0] + 40, corner[1] + 20)]


def test_a_tile_objects_size_scales_its_shapes_and_the_offset(load):
    placed = object_layer(f'<object gid="{1 | FLIP_X}" x="0" y="48" width="32" height="48"/>')
    level = load(tmx(placed, tilesets=tileset('<tileoffset x="5" y="1"/>' + CORNER_BLOCK)))
    assert level.objects[0].box == (10, 3, 42, 51)
    assert shape_boxes(level) == [(34, 9, 40, 24)]


@pytest.mark.parametrize(
    ("degrees", "expected"),
    [
        (90, (-10, 0, 0, 30)),
        (-180, (-30, -10, 0, 0)),
        (630, (0, -30, 10, 0)),
        (360, (0, 0, 30, 10)),
    ],
)
def test_quarter_turns_are_exact_and_about_the_objects_own_corner(load, degrees, expected):
    level = load(tmx(object_layer(f'<object width="30" height="10" rotation="{degrees}"/>')))
    assert shape_boxes(level) == [expected]


def test_a_tile_object_inherits_and_overrides(load):
    tile = f'<tile id="0" class="coin">{maps.properties(worth=1, sound="ding")}</tile>'
    rich = f'<object id="4" gid="1" type="gem">{maps.properties(worth=5)}</object>'
    plain, rich = load(tmx(object_layer('<object gid="1"/>', rich), tilesets=tileset(tile))).objects
    assert (plain.source_id, plain.type) == (None, "coin")
    assert plain.properties == {"worth": "1", "sound": "ding"}
    assert (rich.source_id, rich.type) == (4, "gem")
    assert rich.properties == {"worth": "5", "sound": "ding"}


def test_an_instance_overrides_its_template_whose_gid_is_its_own(load):
    template = (
        '<template><tileset firstgid="1" source="own.tsj"/><object name="crate" gid="2" '
        f'width="10" height="20" rotation="90">{maps.properties(a=1, b=2)}</object></template>'
    )
    own = {"name": "own", "tilewidth": 8, "tileheight": 8, "tiles": [{"id": 1, "type": "wood"}]}
    layer = object_layer(
        '<object template="parts/crate.tx" x="0" y="0"/>',
        '<object template="parts/crate.tx" name="big" gid="2" width="30" height="30" rotation="0">'
        f"{maps.properties(b=3)}</object>",
    )
    first, second = load(
        tmx(layer), {"parts/crate.tx": template, "parts/own.tsj": json.dumps(own)}
    ).objects
    assert (first.name, first.type, first.tileset) == ("crate", "wood", "own")
    assert first.box == (0, 0, 20, 10)
    assert (second.name, second.tileset, second.box) == ("big", "tiles", (0, -30, 30, 0))
    assert second.properties == {"a": "1", "b": "3"}


def test_properties_have_the_same_types_in_both_formats(load):
    expected = {"on": False, "n": -3, "f": 0.5, "door": 7, "note": "two\nlines", "old": "false"}
    expected |= {"body": {"mass": 2}, "loot": [1, ["a"]]}
    xml = """<object><properties>
        <property name="on" type="bool" value="false"/><property name="n" type="int" value="-3"/>
        <property name="f" type="float" value="0.5"/><property name="door" type="object" value="7"/>
        <property name="note">two\nlines</property><property name="old" value="false"/>
        <property name="body" type="class" propertytype="Body">
            <properties><property name="mass" type="int" value="2"/></properties></property>
        <property name="loot" type="list">
            <item type="int" value="1"/><item type="list"><item value="a"/></item></property>
    </properties></object>"""
    assert repr(load(tmx(object_layer(xml))).objects[0].properties) == repr(expected)

    entries = [{"name": name, "value": value} for name, value in expected.items()]
    entries[-1]["type"] = "list"
    entries[-1]["value"] = [
        {"type": "int", "value": 1},
        {"type": "list", "value": [{"value": "a"}]},
    ]
    layer = {"type": "objectgroup", "objects": [{"properties": entries}]}
    assert repr(load(tmj(layer)).objects[0].properties) == repr(expected)


def test_a_number_has_its_declared_type_however_json_spells_it(load):
    entries = [
        {"name": "n", "type": "int", "value": 3.0},
        {"name": "f", "type": "float", "value": 2},
    ]
    layer = {"type": "objectgroup", "objects": [{"properties": entries}]}
    assert repr(load(tmj(layer)).objects[0].properties) == "{'n': 3, 'f': 2.0}"
    entries[0]["value"] = 3.5
    with pytest.raises(LevelError, match=r"the int property 'n' has the value 3\.5"):
        load(tmj(layer))


def test_json_from_before_tiled_1_2(load):
    old = {"firstgid": 1, "tiles": {"1": {"type": "ice"}}, "tileproperties": {"0": {"hot": "true"}}}
    layer = GRID | {"width": 2, "height": 1, "data": [1, 2], "properties": {"collides": "true"}}
    level = load(tmj(layer, tilesets=[old], type=None), solid={"collides": True})
    assert [(cell.type, cell.properties) for cell in level.find({})] == [
        ("", {"collides": "true", "hot": "true"}),
        ("ice", {"collides": "true"}),
    ]
    assert len(level.world) == 2


@pytest.mark.parametrize("orientation", ["isometric", "staggered", "hexagonal", "oblique"])
def test_other_orientations_are_refused_by_name(load, orientation):
    with pytest.raises(LevelError, match=f"level.map: its orientation is '{orientation}'"):
        load(tmj(orientation=orientation))


def test_a_tiled_map_is_one_level_named_after_its_file(tmp_path):
    path = maps.write(tmp_path, {"cave.tmx": tmx()})
    assert level_names(path) == ["cave"]
    assert load_level(path, solid=[], level="cave").bounds == (0, 0, 64, 48)
    with pytest.raises(LevelError, match="level=1 names no level"):
        load_level(path, solid=[], level=1)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (tmx(tile_layer([[1]]), tilesets=""), "layer 'ground': no tileset holds the tile"),
        (tmx(tile_layer([[1.5]])), "every cell must be a whole number"),
        (tmx(tile_layer([[-1]])), "every cell must be a whole number"),
        (tmx(tile_layer([[2**32]])), "every cell must be a whole number"),
        (tmx(tile_layer([[2**70]])), "every cell must be a whole number"),
        (tmx(tile_layer([[1, "", 1]])), "every cell must be a whole number"),
        (tmx(tile_layer([["1 1"]])), "every cell must be a whole number"),
        (tmj(GRID | {"data": [0.5] * 12}), "every cell must be a whole number"),
        (tmx(raw_layer("")), "layer 'ground': 'data' is missing"),
        (tmx(raw_layer('<data encoding="hex">00</data>')), "unknown encoding 'hex'"),
        (tmx(raw_layer('<data encoding="base64">A!==</data>')), "damaged base64"),
        (tmj(GRID | {"encoding": "base64", "compression": "xz", "data": ""}), "compression 'xz'"),
        (
            tmx(object_layer('<object id="3" x="1,5"/>')),
            "object 3: 'x' must be a number, got '1,5'",
        ),
        (tmx(object_layer('<object x="nan"/>')), "'x' must be a number of size at most"),
        (tmx(object_layer('<object><polygon points="0,0 1"/></object>')), "0 1'"),
        (tmj(tilewidth=0), "'tilewidth' must be at least 1, got 0"),
        (tmj({"type": "mesh"}), "unknown layer type 'mesh'"),
        (tmj(3), "'layers' must be a list of objects"),
        (tileset(), "expected a Tiled map or an LDtk project, found a Tiled tileset"),
        ('{"maps": [], "type": "world"}', "it lists no maps"),
        ('{"name": "package"}', "found some other JSON"),
        ("<svg/>", "its root element is 'svg'"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_fault_is_named_with_its_place(load, content, cause):
    with pytest.raises(LevelError, match=r"level\.map: ") as caught:
        load(content)
    assert cause in str(caught.value)
