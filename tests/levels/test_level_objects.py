"""What a LevelObject tells of its points, its visibility and its inherited properties."""

import pickle

import pytest

from swept.levels import LevelError, _limits
from tests.levels import maps
from tests.levels.maps import object_layer, properties, shaped_tile, tile_layer, tileset, tmj, tmx


def test_points_are_placed_as_the_editor_shows_them(load):
    objects = object_layer(
        '<object x="10" y="20"><polyline points="0,0 8,0 8,-4"/></object>',
        '<object x="10" y="20" rotation="90"><polygon points="0,0 8,0 8,4"/></object>',
        '<object x="10" y="20" width="8" height="4" rotation="30"/>',
        '<object x="10" y="20"><point/></object>',
        '<object x="10" y="20" width="8" height="4"><ellipse/></object>',
        '<object x="10" y="20" gid="1"/>',
        attributes='offsetx="100"',
    )
    triangle = tileset(shaped_tile('<object><polygon points="0,0 8,0 8,4"/></object>'))
    level = load(tmx(objects, tile_layer([[1]]), tilesets=triangle))
    assert [item.points for item in pickle.loads(pickle.dumps(level)).find({})] == [
        ((110, 20), (118, 20), (118, 16)),
        ((110, 20), (110, 28), (106, 28)),
        *[None] * 5,
    ]


def test_an_object_is_hidden_by_itself_its_template_its_layer_or_a_group(load):
    hidden, one = 'visible="0"', '<object name="{}" {}/>'.format
    inner = object_layer(one("in a group", 'visible="1"')) + tile_layer([[1]], "cells")
    content = tmx(
        object_layer(
            one("shown", ""),
            one("itself", hidden),
            one("by its template", 'template="t.tx"'),
            one("shown again", 'template="t.tx" visible="1"'),
        ),
        object_layer(one("by its layer", ""), attributes=hidden),
        f"<group {hidden}><group>{inner}</group></group>",
        tile_layer([[1]], "shown cells"),
    )
    level = load(content, {"t.tx": f"<template><object {hidden}/></template>"})
    found = pickle.loads(pickle.dumps(level)).find({})
    assert len(found) == len(level.world) == 8
    shown = [item.name or item.layer for item in found if item.visible]
    assert shown == ["shown", "shown again", "shown cells"]
    assert ["visible" in repr(item) for item in found] == [not item.visible for item in found]


@pytest.mark.parametrize("visible", [True, False])
def test_visibility_in_json_and_ldtk(load, visible):
    walls = maps.ldtk_layer("Walls", "IntGrid", intGridCsv=[1, 0, 0, 0, 0, 0], visible=visible)
    for content in (
        tmj({"type": "objectgroup", "objects": [{"visible": visible}]}),
        tmj({"type": "objectgroup", "objects": [{}], "visible": visible}),
        maps.ldtk(maps.ldtk_level(walls)),
    ):
        assert [item.visible for item in load(content).find({})] == [visible]


def test_properties_hold_what_a_dict_selector_sees(load):
    def said_by(who, names):
        return properties(**dict.fromkeys(names, who))

    shape = f'<object width="4" height="4">{said_by("shape", "de")}</object>'
    tile = f'<tile id="0">{said_by("tile", "cde")}<objectgroup>{shape}</objectgroup></tile>'
    layer = object_layer(
        said_by("layer", "bcde"), f'<object gid="1">{said_by("own", "e")}</object>'
    )
    level = load(tmx(f"<group>{said_by('group', 'abcde')}{layer}</group>", tilesets=tileset(tile)))
    expected = {"a": "group", "b": "layer", "c": "tile", "d": "shape", "e": "own"}
    assert level.objects[0].properties == expected
    assert level.find(expected) == level.find(lambda item: item.properties == expected) != []


def test_where_collision_shapes_disagree_the_tile_or_else_the_first_shape_is_shown(load):
    shapes = [properties(hurts="yes", kind="spikes"), properties(kind="floor", icy="yes")]
    group = "".join(f'<object width="4" height="4">{shape}</object>' for shape in shapes)
    tile = f'<tile id="0">{properties(hurts="no")}<objectgroup>{group}</objectgroup></tile>'
    level = load(tmx(tile_layer([[1]]), tilesets=tileset(tile)))
    (cell,) = level.find({})
    assert cell.properties == {"hurts": "no", "kind": "spikes", "icy": "yes"}
    assert all(level.find({name: value}) == [cell] for name, value in cell.properties.items())


def test_a_layers_properties_count_once_for_each_object(load, monkeypatch):
    monkeypatch.setattr(_limits, "PROPERTIES", _limits.PROPERTIES._replace(most=50))
    load(tmx(object_layer(properties(a=1, b=2), *["<object/>"] * 20)))
    with pytest.raises(LevelError, match="50 property values"):
        load(tmx(object_layer(properties(a=1, b=2), *["<object/>"] * 30)))
