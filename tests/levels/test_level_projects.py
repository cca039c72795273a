"""A Tiled project that the caller names, and the object types file of an older project."""

import json

import pytest

from swept.levels import LevelError, load_level
from tests.levels import maps
from tests.levels.maps import object_layer, properties, tile_layer, tileset, tmx, write

MAP = tmx(
    object_layer(
        '<object type="Crate"/>', f'<object type="Crate">{properties(mass="light")}</object>'
    ),
    tile_layer([[1]]),
    tilesets=tileset('<tile id="0" type="Crate"/>'),
)
OBJECT_TYPES = {
    "types.xml": """<objecttypes><objecttype name="Crate" color="#a0a0a4">
        <property name="solid" type="bool" default="true"/>
        <property name="mass" type="float" default="2"/>
    </objecttype></objecttypes>""",
    "types.json": """[{"name": "Crate", "properties": [
        {"name": "solid", "type": "bool", "value": true},
        {"name": "mass", "type": "float", "value": 2}
    ]}]""",
}


def crate_class(**defaults):
    members = [{"name": name, "value": value} for name, value in defaults.items()]
    return {"name": "Crate", "type": "class", "members": members}


def project(*types, **fields):
    return json.dumps({"folders": ["."], "propertyTypes": list(types), **fields})


@pytest.mark.parametrize("name", OBJECT_TYPES)
def test_an_object_types_file_gives_defaults_to_objects_and_tiles(tmp_path, name):
    files = {"maps/a.tmx": MAP, f"meta/{name}": OBJECT_TYPES[name]}
    files["game.tiled-project"] = project(objectTypesFile=f"meta\\{name}")
    level = load_level(write(tmp_path, files), solid={"solid": True})
    assert len(level.world) == 3
    assert [repr(item.properties["mass"]) for item in level.find({})] == ["2.0", "'light'", "2.0"]


def test_an_object_type_and_a_class_of_one_name_each_keep_their_use(load):
    value = '<property name="inside" type="class" propertytype="Crate"/>'
    content = tmx(object_layer(f'<object type="Crate"><properties>{value}</properties></object>'))
    linked = {"a.tiled-project": project(crate_class(loot=1), objectTypesFile="types.xml")}
    found = load(content, linked | OBJECT_TYPES).objects[0].properties
    assert found == {"solid": True, "mass": 2, "inside": {"loot": 1}}


@pytest.mark.parametrize(
    ("content", "cause"),
    [(None, "no such file"), (tmx(), "not a Tiled object types"), ("[1]", "'objecttypes' must")],
    ids=["missing", "a map", "numbers"],
)
def test_a_bad_object_types_file_leaves_the_projects_own_classes(tmp_path, content, cause):
    files = {"a.tmx": MAP, "a.tiled-project": project(crate_class(loot=1), objectTypesFile="t")}
    path = write(tmp_path, files | ({"t": content} if content else {}))
    with pytest.warns(UserWarning, match=f"object types 't': {cause}"):
        assert load_level(path, solid=[]).objects[0].properties == {"loot": 1}
    with pytest.raises(LevelError, match=f"a.tiled-project: object types 't': {cause}"):
        load_level(path, solid=[], project=tmp_path / "a.tiled-project")


def test_an_empty_reference_and_the_metadata_of_macos_are_passed_over(load):
    linked = {"a.tiled-project": project(crate_class(loot=1), objectTypesFile="")}
    assert load(MAP, linked | {"._a.tiled-project": "\0\5"}).objects[0].properties == {"loot": 1}


@pytest.mark.parametrize("name", ["a.tmx", "all.world"])
def test_a_named_project_replaces_the_one_above_the_map(tmp_path, monkeypatch, name):
    files = {"maps/a.tmx": MAP, "maps/all.world": json.dumps({"maps": [{"fileName": "a.tmx"}]})}
    files["maps/near.tiled-project"] = project(crate_class(near=1))
    files["editor/far.tiled-project"] = project(objectTypesFile="../types.xml")
    write(tmp_path, files | OBJECT_TYPES)
    monkeypatch.chdir(tmp_path)
    assert load_level(f"maps/{name}", solid=[]).objects[0].properties == {"near": 1}
    level = load_level(f"maps/{name}", solid=[], project="editor/far.tiled-project")
    assert level.objects[0].properties == {"solid": True, "mass": 2}


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("gone", "no such file"),
        ("a.tmx", "not a Tiled project"),
        ("b.tmj", "not a Tiled project"),
        (".", "not a regular file"),
    ],
)
def test_a_named_project_that_cannot_be_read_is_an_error(tmp_path, name, cause):
    path = write(tmp_path, {"a.tmx": MAP, "b.tmj": maps.tmj()})
    with pytest.raises(LevelError, match=f"a.tmx: project .*: {cause}"):
        load_level(path, solid=[], project=tmp_path / name)


def test_a_project_is_a_path_and_is_only_for_tiled(load):
    with pytest.raises(TypeError, match="project must be a str or a path"):
        load(MAP, project=3)
    for content in (maps.ldtk(maps.ldtk_level()), "1,2"):
        with pytest.raises(LevelError, match="project is for a Tiled map"):
            load(content, project="a.tiled-project")
