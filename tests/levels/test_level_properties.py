"""Tiled's properties: enums, lists, text, and the defaults of a project's classes."""

import json
import pickle

import pytest

from swept.levels import LevelError, load_level
from tests.levels import maps
from tests.levels.maps import object_layer, properties, shaped_tile, tile_layer, tileset, tmj, tmx


def typed(*attributes):
    return "<properties>" + "".join(f"<property {a}/>" for a in attributes) + "</properties>"


def json_object(*entries):
    return tmj({"type": "objectgroup", "objects": [{"properties": list(entries)}]})


def member(name, kind, value, custom=None):
    return {"name": name, "type": kind, "value": value, "propertyType": custom}


def project(*types):
    return json.dumps({"propertyTypes": list(types)})


def test_each_flag_of_an_enum_is_seen_and_plain_text_is_not_split(load):
    kinds = ['propertytype="Kind" value="Solid"', 'propertytype="Kind" value="Solid,Icy"']
    kinds.append('value="Solid,Icy"')
    tiles = (f"""<tile id="{n}">{typed(f'name="kind" {k}')}</tile>""" for n, k in enumerate(kinds))
    content = tmx(tile_layer([[1, 2, 3]]), tilesets=tileset("".join(tiles)))
    level = pickle.loads(pickle.dumps(load(content, solid={"kind": "Solid"})))
    assert len(level.world) == 2
    assert [cell.properties for cell in level.find({"kind": "icy"})] == [{"kind": "Solid,Icy"}]
    assert len(level.find({"kind": "Solid,Icy"})) == 2


@pytest.mark.parametrize("kind", ["int", "float", "object"])
def test_null_is_none(load, kind):
    value = typed(f'name="n" type="{kind}" value="null"')
    assert load(tmx(object_layer(f"<object>{value}</object>"))).objects[0].properties == {"n": None}


def test_a_list_inside_a_class_is_its_values_in_both_formats(load):
    xml = """<object><properties><property name="chest" type="class"><properties>
        <property name="loot" type="list"><item type="float" value="2"/><item type="class">
            <properties><property name="tags" type="list"><item value="a"/></property></properties>
        </item></property></properties></property></properties></object>"""
    inner = {"type": "class", "value": {"tags": [{"type": "string", "value": "a"}]}}
    chest = member("chest", "class", {"loot": [{"type": "float", "value": 2}, inner]})
    for content in (tmx(object_layer(xml)), json_object(chest)):
        found = load(content).objects[0].properties
        assert repr(found) == "{'chest': {'loot': [2.0, {'tags': ['a']}]}}"


def test_properties_on_a_tiles_group_of_shapes_are_the_tiles(load):
    group = f"<objectgroup>{properties(a='group', b='group')}</objectgroup>"
    tiles = tileset(f'<tile id="0">{properties(b="tile")}{group}</tile>')
    level = load(tmx(tile_layer([[1]]), tilesets=tiles), solid={"a": "group"})
    assert level.source(0).properties == {"a": "group", "b": "tile"}


def test_a_map_has_its_properties_and_a_text_object_its_text(load):
    layer = {"type": "objectgroup", "objects": [{"text": {"text": "Go\nleft"}}]}
    for content in (
        tmx(properties(music="drips"), object_layer("<object><text>Go\nleft</text></object>")),
        tmj(layer, properties=[{"name": "music", "value": "drips"}]),
    ):
        level = pickle.loads(pickle.dumps(load(content)))
        assert level.properties == {"music": "drips"}
        assert level.objects[0].properties == {"text": "Go\nleft"}


def test_class_defaults_come_from_the_nearest_project_and_rank_lowest(tmp_path):
    members = [member("solid", "bool", True), member("a", "int", 0), member("b", "int", 0)]
    wall = {"name": "Wall", "type": "class", "members": members}
    value_only = wall | {"name": "Value", "useAs": ["property"]}
    tiles = f'<tile id="0" type="Wall">{properties(a="tile")}</tile>'
    tiles += shaped_tile('<object type="Wall" width="1" height="1"/>', tile_id=1)
    content = tmx(
        tile_layer([[1, 2, 3]]),
        object_layer(
            '<object id="1" type="Wall"/>',
            f'<object id="2" gid="1">{properties(b="own")}</object>',
            f'<object id="3" type="Wall">{properties(solid="false")}</object>',
            '<object id="4" type="Value"/>',
        ),
        object_layer('<object id="5"/>', attributes='class="Wall"'),
        tilesets=tileset(tiles),
        attributes='class="Wall"',
    )
    files = {"game/maps/a.tmx": content, "game/g.tiled-project": project(wall, value_only)}
    files["far.tiled-project"] = project(wall | {"members": []})
    level = load_level(maps.write(tmp_path, files), solid={"solid": True})
    solid = [item.cell or item.source_id for item in level.find({}) if item.shape_ids]
    assert solid == [(0, 0), (1, 0), 1, 2, 5]
    assert level.objects[1].properties == {"solid": True, "a": "tile", "b": "own"}
    assert level.properties == {"solid": True, "a": 0, "b": 0}


def test_a_project_names_numbered_enums_and_fills_in_nested_classes(load):
    flags = {"name": "Flags", "type": "enum", "values": ["a", "b", "c"], "valuesAsFlags": True}
    choice = flags | {"name": "Choice", "valuesAsFlags": False}
    inner = {"name": "Inner", "members": [member(name, "float", 0) for name in "xyz"]}
    members = [member("inner", "class", {"x": 1}, "Inner"), member("flags", "int", 0, "Flags")]
    linked = {
        "g.tiled-project": project(flags, choice, inner, {"name": "Body", "members": members})
    }
    body = member("body", "class", {"inner": {"y": 2}, "flags": 5}, "Body")
    level = load(json_object(body, member("choice", "int", 1, "Choice")), linked)
    assert repr(level.objects[0].properties) == repr(
        {"body": {"inner": {"x": 1.0, "y": 2.0, "z": 0.0}, "flags": 5}, "choice": 1}
    )
    assert [name for name in "abc" if level.find({"body": {"flags": name}})] == ["a", "c"]
    assert [value for value in ("a", "b", 1) if level.find({"choice": value})] == ["b", 1]


@pytest.mark.parametrize("content", ["", "{", "<a/>", '{"propertyTypes": 3}'])
def test_a_damaged_project_is_a_warning(load, content):
    with pytest.warns(UserWarning, match=r"g\.tiled-project: .*defaults are not used"):
        assert len(load(tmx(tile_layer([[1]])), {"g.tiled-project": content}).world) == 1


def test_a_class_that_holds_itself_is_refused(load):
    loop = {"name": "Loop", "members": [member(name, "class", {}, "Loop") for name in "ab"]}
    with pytest.raises(LevelError, match=r"class 'Loop': .* levels of nesting"):
        load(tmx(object_layer('<object type="Loop"/>')), {"g.tiled-project": project(loop)})
