"""Several maps or levels joined into one."""

import json

import pytest

from swept.levels import LevelError, _limits, level_names, load_level
from tests.levels import maps
from tests.levels.maps import object_layer, shape_boxes, tile_layer, tileset, tmx

ROOM = tmx(tile_layer([[0, 1]]), object_layer('<object name="door" x="2" y="3"/>'))
LISTED = [{"fileName": "a.tmx", "x": -64, "y": 10}, {"fileName": "deep\\b.tmx", "width": 9}]


@pytest.fixture
def load_world(load):
    def save_and_load(world, *files, **options):
        linked = dict.fromkeys(files or ["a.tmx", "deep/b.tmx"], ROOM)
        return load(json.dumps(world), linked, **{"solid": "ground"} | options)

    return save_and_load


def test_listed_maps_stand_at_their_places(load_world, tmp_path):
    level = load_world({"maps": LISTED, "properties": [{"name": "music", "value": "drips"}]})
    assert shape_boxes(level) == [(-48, 10, -32, 26), (16, 0, 32, 16)]
    assert (level.bounds, level.properties) == ((-64, 0, 64, 58), {"music": "drips"})
    assert [(door.room, door.box[:2]) for door in level.objects] == [
        ("a", (-62, 13)),
        ("b", (2, 3)),
    ]
    assert (level.source(1).room, level.source(1).cell) == ("b", (1, 0))
    assert level.summary().splitlines()[0] == "a: ground: 1 cell: 1 solid"
    assert level_names(tmp_path / "level.map") == ["a", "b"]


def test_selectors_and_level_pick_rooms(load_world):
    level = load_world({"maps": LISTED}, solid={"room": "A", "layer": "ground"})
    assert shape_boxes(level) == [(-48, 10, -32, 26)]
    assert level.find({"room": ["b"], "name": "door"}) == level.objects[1:]
    for wanted in ("a", 0, ["a", -2]):
        assert load_world({"maps": LISTED}, level=wanted).bounds == (-64, 10, 0, 58)
    for wanted in ([], ["a", "c"]):
        with pytest.raises(LevelError, match="names no level"):
            load_world({"maps": LISTED}, level=wanted)


def test_a_map_alone_has_no_room_but_may_have_such_a_property(load):
    level = load(tmx(object_layer(f"<object>{maps.properties(room='hall')}</object>")))
    assert [item.room for item in level.find({"room": "hall"})] == [None]


def test_patterns_place_the_files_of_the_folder_once_each(load_world):
    first = {"regexp": r"r(?<x>-?\d+)_(\d{2})\.tmx", "multiplierX": 100, "multiplierY": -200}
    world = {"patterns": [first | {"offsetX": 5}, {"regexp": r"(\d)_(\d+)\.tmx$"}]}
    world["maps"] = [{"fileName": "./r9_09.tmx", "x": 7}]
    files = ["r-1_02.tmx", "my_r3_00.tmx", "s4_5.tmx", "r9_09.tmx", "r1_01.png", "in/r2_02.tmx"]
    files += [".r-1_02.tmx.swp", "._r5_05.tmx"]
    places = {door.room: door.box[:2] for door in load_world(world, *files).objects}
    assert places == {"r9_09": (9, 3), "my_r3_00": (307, 3), "r-1_02": (-93, -397), "s4_5": (6, 8)}


@pytest.mark.parametrize(
    ("world", "cause"),
    [
        ({"maps": [{"fileName": "gone.tmx"}]}, "map 'gone.tmx': no such file"),
        ({"maps": [{"fileName": "level.map"}]}, "expected a Tiled map, found a Tiled world"),
        ({"maps": [{"filename": "a.tmx"}]}, "map 1: 'fileName' is missing"),
        ({"maps": [{"fileName": "a.tmx", "x": "1,5"}]}, "map 1: 'x' must be a number"),
        ({"patterns": [{"regexp": r"(\d)(\d)"}]}, "no file in its folder matches"),
        ({"patterns": [{"regexp": "(?V1)" + "[" * 5000}]}, "not a regular expression"),
        ({"patterns": [{"regexp": "(a)"}]}, "must capture two numbers"),
        ({"patterns": [{"regexp": "(a"}]}, "pattern '(a': not a regular expression"),
        ({"patterns": [{"regexp": r"(a)\.(t)"}]}, "file 'a.tmx': 'x' must be a number, got 'a'"),
        ({"patterns": [{"regexp": "a.t()()", "multiplierY": 0}]}, "'multiplierY' must not be 0"),
        ({"patterns": [{"regexp": "(a{9999}){9999}(b)"}]}, "repeats are written out"),
        ({"patterns": [{"regexp": "(?:" * 40 + "(a)(b)" + ")+" * 40}]}, "repeats are written out"),
        ({"patterns": [{"regexp": "(?x)(a)(b){9#\n99999999}"}]}, "repeats are written out"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_a_bad_world_says_why(load_world, world, cause):
    with pytest.raises(LevelError, match=r"level\.map: ") as caught:
        load_world(world)
    assert cause in str(caught.value)


def test_a_pattern_that_would_never_finish_is_stopped(load_world, monkeypatch):
    monkeypatch.setattr(_limits, "PATTERN_SECONDS", _limits.PATTERN_SECONDS._replace(most=0.05))
    with pytest.raises(LevelError, match="seconds of processor time"):
        load_world({"patterns": [{"regexp": "(a|aa)+(b)$x"}]}, "a" * 100 + "cbx")


@pytest.mark.parametrize(
    ("name", "most"),
    [("FILE_BYTES", 1000), ("PARTS", 10), ("CELLS", 600), ("FILLED_CELLS", 2), ("SHAPES", 2)],
)
def test_the_limits_cover_all_the_rooms_together(load_world, monkeypatch, name, most):
    monkeypatch.setattr(_limits, name, getattr(_limits, name)._replace(most=most))
    load_world({"maps": LISTED[:1]})
    with pytest.raises(LevelError, match=f"over the limit of {most:,}"):
        load_world({"maps": LISTED * 2})


def test_rooms_pay_for_a_shared_tileset_once(load, monkeypatch):
    monkeypatch.setattr(_limits, "THINGS", _limits.THINGS._replace(most=150))
    room = tmx(tile_layer([[1]]), tilesets='<tileset firstgid="1" source="t.tsx"/>')
    tiles = tileset("".join(f'<tile id="{n}"/>' for n in range(100)))
    linked = {"a.tmx": room, "deep/b.tmx": room.replace("t.tsx", "../t.tsx"), "t.tsx": tiles}
    assert len(load(json.dumps({"maps": LISTED}), linked).world) == 2


def cave(name, **fields):
    walls = maps.ldtk_layer("Walls", "IntGrid", intGridCsv=[1, 0, 0, 0, 0, 0])
    key = {"__identifier": "Key", "defUid": 2, "px": [3, 10]}
    things = maps.ldtk_layer("Things", "Entities", entityInstances=[key])
    return maps.ldtk_level(walls, things, name=name, **{"worldX": -1, "worldY": -1} | fields)


@pytest.mark.parametrize(
    ("layout", "corners"),
    [
        ("Free", [(100, -50), (-1, -1)]),
        ("LinearHorizontal", [(64, 0), (0, 0)]),
        ("LinearVertical", [(0, 32), (0, 0)]),
    ],
)
def test_ldtk_levels_stand_where_their_layout_puts_them(load, layout, corners):
    levels = [cave("A"), cave("B", pxWid=40), cave("C", worldX=100, worldY=-50)]
    worlds = [{"identifier": "Other", "levels": [cave("Far")]}]
    worlds.append({"identifier": "Main", "worldLayout": layout, "levels": levels})
    for content in (maps.ldtk(*levels, worldLayout=layout), maps.ldtk(worlds=worlds)):
        level = load(content, solid="Walls", level=["C", "A"])
        assert [cell.box[:2] for cell in level.find("Walls")] == corners
        assert [(key.room, key.box[:2]) for key in level.objects] == [
            ("C", corners[0]),
            ("A", corners[1]),
        ]
        assert load(content, level="C").bounds == (0, 0, 24, 16)


def test_levels_of_two_ldtk_worlds_are_not_joined(tmp_path):
    worlds = [{"identifier": name, "levels": [cave(name)]} for name in "AB"]
    path = maps.write(tmp_path, {"game.ldtk": maps.ldtk(worlds=worlds)})
    with pytest.raises(LevelError, match="'A' and 'B' are in different worlds"):
        load_level(path, solid=[], level=level_names(path))


def test_rooms_with_one_stem_are_named_by_their_paths(load_world, tmp_path):
    files = ["a.tmx", "east/hall.tmx", "west/Hall.tmx", "b.tmx", "b.tmj"]
    listed = [{"fileName": "./" + f.replace("/", "\\"), "x": 64 * n} for n, f in enumerate(files)]
    level = load_world({"maps": listed}, *files, solid={"room": "west/hall.tmx", "value": 1})
    assert [door.room for door in level.objects] == ["a", *files[1:]]
    assert level_names(tmp_path / "level.map") == ["a", *files[1:]]
    assert shape_boxes(level) == [(144, 0, 160, 16)]
    assert load_world({"maps": listed}, *files, level="east/hall.tmx").bounds[0] == 64


@pytest.mark.parametrize("corner", [(0, 0), (23, 0), (-23, 0), (0, 15), (0, -15)])
def test_ldtk_levels_that_overlap_at_different_depths_are_not_joined(load, corner):
    upstairs = cave("Attic", worldX=corner[0], worldY=corner[1], worldDepth=1)
    content = maps.ldtk(cave("Yard", worldX=100), upstairs, cave("Hall", worldX=0, worldY=0))
    with pytest.raises(LevelError, match="'Attic' and 'Hall' overlap") as caught:
        load(content, level=["Yard", "Attic", "Hall"])
    assert str(caught.value).splitlines()[1:] == [
        "  depth 0: ['Yard', 'Hall']",
        "  depth 1: ['Attic']",
    ]
    for apart in (["Yard", "Hall"], ["Yard", "Attic"]):
        assert [key.room for key in load(content, level=apart).objects] == apart


@pytest.mark.parametrize(("x", "y", "depth"), [(24, 0, 1), (-24, 0, -1), (0, 16, 1), (5, 5, 0)])
def test_ldtk_levels_may_touch_across_depths_and_overlap_within_one(load, x, y, depth):
    levels = cave("A", worldX=0, worldY=0), cave("B", worldX=x, worldY=y, worldDepth=depth)
    assert len(load(maps.ldtk(*levels), level=[0, 1]).objects) == 2
