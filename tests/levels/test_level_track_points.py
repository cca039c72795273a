"""`Level.track_points`, for each way that a map describes a track."""

import json
import pickle

import pytest

from swept import Level, LevelError, load_level
from tests.levels.maps import ldtk, ldtk_layer, ldtk_level, object_layer, tmx, write

MARKERS = (
    '<object id="2" name="Rail" x="10" y="20"><polyline points="0,0 30,0 30,-5"/></object>',
    '<object id="3" name="stop" x="8" y="48"><point/></object>',
    '<object id="4" x="0" y="0"><polygon points="0,0 9,0 9,9"/></object>',
    '<object id="5" name="twin" x="8" y="16"><point/></object>',
    '<object id="6" name="twin" x="1" y="1" width="4" height="4"/>',
)


def lift_map(value, kind="string", name="path", lift='x="8" y="16"', attributes=""):
    own = f'<properties><property name="{name}" type="{kind}" value="{value}"/></properties>'
    lift = f'<object id="1" type="lift" {lift} width="32" height="8">{own}</object>'
    return tmx(object_layer(lift, *MARKERS, attributes=attributes))


def points_in(tmp_path, text, name="a.tmx", **options):
    level = load_level(write(tmp_path, {name: text}), solid="lift", **options)
    return level.track_points(level.find("lift")[-1])


@pytest.mark.parametrize(
    ("value", "kind", "points"),
    [
        (2, "object", [(10, 20), (40, 20), (40, 15)]),
        ("2", "string", [(10, 20), (40, 20), (40, 15)]),
        ("rail", "string", [(10, 20), (40, 20), (40, 15)]),
        (4, "int", [(0, 0), (9, 0), (9, 9)]),
        (3, "object", [(24, 20), (24, 52)]),
        ("stop", "string", [(24, 20), (24, 52)]),
    ],
)
def test_tiled_lines_and_points_by_id_or_by_name(tmp_path, value, kind, points):
    assert points_in(tmp_path, lift_map(value, kind, name="Path")) == points
    shifted = lift_map(value, kind, attributes='offsetx="100"')
    assert points_in(tmp_path, shifted) == [(x + 100, y) for x, y in points]


def test_a_tile_object_is_placed_by_its_bottom_left_corner(tmp_path):
    assert points_in(tmp_path, lift_map(3, lift='gid="1" x="8" y="16"')) == [(24, 12), (24, 44)]


def test_an_id_is_looked_up_in_the_objects_own_room(tmp_path):
    rooms = [{"fileName": f"{name}.tmx", "x": x, "y": 0} for name, x in (("a", 0), ("b", 64))]
    write(tmp_path, {"a.tmx": lift_map(3), "b.tmx": lift_map(3)})
    assert points_in(tmp_path, json.dumps({"maps": rooms}), "w.world") == [(88, 20), (88, 52)]


def ldtk_lift(value):
    """The lift is 6 by 10, and stands on the bottom of the cell (1, 1), of 8 pixels."""
    fields = [{"__identifier": "path", "__value": value}]
    entities = [
        {"__identifier": "lift", "px": [12, 16], "__grid": [1, 1], "fieldInstances": fields},
        {"__identifier": "stop", "px": [20, 8], "__grid": [2, 0], "iid": "abc"},
    ]
    layer = ldtk_layer("things", "Entities", entityInstances=[e | {"defUid": 2} for e in entities])
    return ldtk(ldtk_level(layer, worldX=100))


@pytest.mark.parametrize(
    ("value", "points"),
    [
        ({"cx": 4, "cy": 1}, [(12, 11), (36, 11)]),
        ([{"cx": 4, "cy": 1}, {"cx": 4, "cy": 0}], [(12, 11), (36, 11), (36, 3)]),
        ([{"cx": 1, "cy": 1}, {"cx": 1, "cy": 0}], [(12, 11), (12, 3)]),
        ({"entityIid": "abc", "levelIid": "x"}, [(12, 11), (20, 3)]),
    ],
)
def test_ldtk_points_lead_on_from_the_entitys_own_cell(tmp_path, value, points):
    assert points_in(tmp_path, ldtk_lift(value), "a.ldtk") == points
    joined = points_in(tmp_path, ldtk_lift(value), "a.ldtk", level=[0])
    assert joined == [(x + 100, y) for x, y in points]


def test_a_pickled_level_gives_the_same_points(tmp_path):
    level = load_level(write(tmp_path, {"a.ldtk": ldtk_lift({"cx": 4, "cy": 1})}), solid=[])
    level = pickle.loads(pickle.dumps(level))
    assert level.track_points(level.find("lift")[0]) == [(12, 11), (36, 11)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (lift_map(2, name="route"), r"'lift' \(id 1\): it has no property 'path', only 'route'"),
        (lift_map(0, "object"), "'path' is not set"),
        (lift_map(""), "'path' is not set"),
        (lift_map(99, "object"), "is 99, which refers to nothing"),
        (lift_map("rial"), "is 'rial', which refers to nothing"),
        (lift_map("twin"), "refers to 2 objects"),
        (lift_map(6), "is a rectangle and not a polyline, a polygon or a point"),
        (lift_map(5), "leads only to its own place"),
        (lift_map(2.5, "float"), "no id, name or point"),
        (ldtk_lift([]), "is not set"),
        (ldtk_lift([{"cx": 4, "cy": 1}, None]), "is not set"),
        (ldtk_lift({"cx": "4"}), "no id, name or point"),
        (ldtk_lift({"entityIid": "elsewhere"}), "refers to nothing"),
    ],
    ids=range(13),
)
def test_a_bad_property_is_explained(tmp_path, text, message):
    with pytest.raises(LevelError, match=message):
        points_in(tmp_path, text)


def test_bad_arguments_are_explained():
    level = Level.from_text("#a")
    with pytest.raises(TypeError, match="obj must be one LevelObject"):
        level.track_points(level.find("a"))
    with pytest.raises(TypeError, match="path must be the name of a property"):
        level.track_points(level.find("a")[0], 3)
