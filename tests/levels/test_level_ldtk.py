import json

import pytest

from swept.levels import LevelError, level_names, load_level
from tests.levels import maps
from tests.levels.maps import ldtk, ldtk_layer, ldtk_level, shape_boxes, square_corner, write
from tests.levels.samples import SAMPLES

COLLISIONS = ldtk_layer("Collisions", "IntGrid", intGridCsv=[0, 2, 4, 1, 0, 3])


def project(*layers):
    return ldtk(ldtk_level(*layers))


@pytest.mark.parametrize(
    "solid", [["dirt", "STONE"], "walls", {"layer": "Collisions", "value": [1, 3]}]
)
def test_values_are_selected_by_name_group_or_number(load, solid):
    assert shape_boxes(load(project(COLLISIONS), solid=solid)) == [(0, 8, 8, 16), (16, 8, 24, 16)]


def test_cells_carry_their_value_and_its_name(load):
    found = [(cell.cell, cell.value, cell.name) for cell in load(project(COLLISIONS)).find({})]
    assert found == [
        ((1, 0), 2, "ladder"),
        ((2, 0), 4, ""),
        ((0, 1), 1, "dirt"),
        ((2, 1), 3, "stone"),
    ]


def test_the_total_offset_applies_and_the_place_in_the_world_does_not(load):
    layer = COLLISIONS | {"__pxTotalOffsetX": 5, "__pxTotalOffsetY": -1, "pxOffsetX": 2}
    level = load(ldtk(ldtk_level(layer, worldX=800, worldY=-1)), solid="dirt")
    assert shape_boxes(level) == [(5, 7, 13, 15)]
    assert level.bounds == (0, 0, 24, 16)


def test_old_projects_list_cells_sparsely_and_count_values_from_zero(load):
    layer = ldtk_layer("Old", "IntGrid", intGrid=[{"coordId": 4, "v": 0}, {"coordId": 2, "v": 1}])
    values = [{"identifier": "walls"}, {"identifier": "water"}]
    content = ldtk(ldtk_level(layer), defs={"layers": [{"uid": 1, "intGridValues": values}]})
    found = [(cell.cell, cell.value, cell.name) for cell in load(content).find("Old")]
    assert found == [((2, 0), 2, "water"), ((1, 1), 1, "walls")]


@pytest.mark.parametrize("sample", ["ldtk", "ldtkl"])
def test_an_entity_is_placed_by_its_pivot_and_keeps_its_fields(tmp_path, sample):
    level = load_level(write(tmp_path, SAMPLES[sample]), solid=[])
    (door,) = level.objects
    assert (door.source_id, door.type, door.layer) == ("a1", "Porte_dérobée", "Entities")
    assert (door.box, door.properties) == ((8, 4, 16, 16), {"keys": ["red", "blue"]})
    assert level.find("exit") == level.find({"keys": "blue"}) == [door]


def test_an_old_entity_takes_size_and_pivot_from_its_definition(load):
    entities = [{"__identifier": "Hero", "defUid": 2, "px": [10, 20]}]
    layer = ldtk_layer("Entities", "Entities", entityInstances=entities, __pxTotalOffsetY=100)
    assert load(project(layer)).objects[0].box == (7, 110, 13, 120)


def test_stacked_tiles_share_one_shape_and_a_nudged_tile_keeps_its_place(load):
    tiles = [{"px": [8, 0], "t": 0}, {"px": [8, 0], "t": 5}, {"px": [6, 1], "t": 6}]
    level = load(project(ldtk_layer("Moss", "AutoLayer", autoLayerTiles=tiles)))
    assert shape_boxes(level) == [(6, 1, 14, 9), (8, 0, 16, 8)]
    assert {cell.cell for cell in level.find("Moss")} == {(1, 0)}
    assert [cell.tile_id for cell in level.find({"customData": "icy"})] == [0]
    assert [cell.tile_id for cell in level.find({"tileset": "Rocks"})] == [0, 5, 6]


@pytest.mark.parametrize(
    ("flips", "corner"), list(enumerate(["bottom-right", "bottom-left", "top-right", "top-left"]))
)
def test_a_ramp_chosen_by_enum_tag_follows_its_flips(load, flips, corner):
    layer = ldtk_layer("Rocks", "Tiles", gridTiles=[{"px": [0, 0], "t": 5, "f": flips}])
    level = load(project(layer), solid=[], ramps={"/": "Slope"})
    assert square_corner(level, (0, 0, 8, 8)) == corner


@pytest.fixture
def worlds(tmp_path):
    over = [ldtk_level(name="Start", pxWid=1), ldtk_level(name="Hill", pxWid=2)]
    under = [ldtk_level(name="Start", layerInstances=None, externalRelPath="gone.ldtkl")]
    listed = [{"identifier": "Over", "levels": over}, {"identifier": "Under", "levels": under}]
    return write(tmp_path, {"game.ldtk": ldtk(worlds=listed)})


def test_names_that_repeat_across_worlds_are_told_apart(worlds):
    assert level_names(worlds) == ["Over/Start", "Hill", "Under/Start"]


@pytest.mark.parametrize(("level", "width"), [("Over/Start", 1), ("hill", 2), (0, 1), (-2, 2)])
def test_a_level_is_picked_by_name_or_index(worlds, level, width):
    assert load_level(worlds, solid=[], level=level).bounds[2] == width


@pytest.mark.parametrize("level", [None, "Start", 3, -4])
def test_a_missing_or_wrong_choice_lists_the_levels(worlds, level):
    with pytest.raises(LevelError, match="one of 'Over/Start', 'Hill', 'Under/Start'"):
        load_level(worlds, solid=[], level=level)


@pytest.mark.parametrize("level", [1.0, True])
def test_a_level_of_another_type_is_a_type_error(worlds, level):
    with pytest.raises(TypeError, match="level must be a name or an index"):
        load_level(worlds, solid=[], level=level)


def test_a_missing_level_file_is_named_with_its_project(worlds):
    with pytest.raises(
        LevelError, match=r"game\.ldtk: level 'Under/Start': .*'gone\.ldtkl': no such"
    ):
        load_level(worlds, solid=[], level=2)


def test_a_level_file_alone_points_to_its_project(tmp_path):
    write(tmp_path, SAMPLES["ldtkl"])
    with pytest.raises(LevelError, match=r"load the \.ldtk file with level='Cave'"):
        load_level(tmp_path / "world/Cave.ldtkl", solid=[])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (ldtk(), "the project has no levels"),
        (project(COLLISIONS | {"intGridCsv": [1]}), "'Collisions': wrong cell count"),
        (project(ldtk_layer("Old", "IntGrid", intGrid=[{"coordId": 6, "v": 0}])), "does not fit"),
        (project(ldtk_layer("New", "Voxels")), "unknown layer type 'Voxels'"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_fault_is_named(load, content, cause):
    with pytest.raises(LevelError, match=cause):
        load(content)


def test_the_simplified_export_says_to_load_the_project(load):
    content = {"identifier": "Cave", "uniqueIdentifer": "a1", "layers": ["a.png"], "entities": {}}
    with pytest.raises(LevelError, match=r"simplified.*load the \.ldtk file with level='Cave'"):
        load(json.dumps(content))


def test_a_levels_fields_are_its_properties(load):
    fields = [{"__identifier": "music", "__value": "drips"}]
    assert load(maps.ldtk(maps.ldtk_level(fieldInstances=fields))).properties == {"music": "drips"}


def test_an_int_grid_cell_has_the_tags_of_its_auto_tiles(load):
    drawn = [(0, 5, 0), (0, 0, 1), (8, 0, 0), (16, 5, 1), (-8, 5, 0)]
    tiles = [{"px": [x, 8], "t": tile, "f": flips} for x, tile, flips in drawn]
    tiles.append({"px": [8, 0], "t": 5})  # on an empty cell
    layer = maps.ldtk_layer("Walls", "IntGrid", intGridCsv=[0, 0, 0, 1, 1, 3], autoLayerTiles=tiles)
    content = maps.ldtk(maps.ldtk_level(layer))
    level = load(content, solid=[], ramps={"/": "Slope"})
    assert [(cell.cell, cell.value) for cell in level.find("Slope")] == [((0, 1), 1), ((2, 1), 3)]
    corners = [maps.square_corner(level, cell.box) for cell in level.find("Slope")]
    assert corners == ["bottom-right", "bottom-left"]
    assert len(level.find("Walls")) == 3

    # What is picked by its value does not follow the flips of a tile that is drawn on it.
    for stone in ("stone", {"value": 3}, lambda cell: cell.value == 3):
        triangle = [(stone, [(0, 8), (8, 8), (8, 0)])]
        for options in ({"solid": [], "ramps": {"/": stone}}, {"solid": stone, "shapes": triangle}):
            assert maps.square_corner(load(content, **options), (16, 8, 24, 16)) == "bottom-right"
