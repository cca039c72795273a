"""Circles and capsules in a map become round shapes, and other ellipses polygons."""

import json
import math
import pickle

import numpy as np
import pytest

from tests.levels import maps
from tests.levels.maps import FLIP_DIAGONAL, FLIP_X, FLIP_Y, object_layer, tile_layer, tileset, tmx


def curve(kind, width, height, x=0, y=0, rotation=0):
    place = f'x="{x}" y="{y}" rotation="{rotation}"'
    return f'<object {place} width="{width}" height="{height}"><{kind}/></object>'


def shapes(level):
    found = map(level.world.shape, level.world.ids())
    return [(shape.kind, sorted(shape.points), shape.radius) for shape in found]


def with_tile(collision_shape, layer):
    return tmx(layer, tilesets=tileset(maps.shaped_tile(collision_shape)))


@pytest.mark.parametrize(
    ("drawn", "expected"),
    [
        (curve("ellipse", 10, 10, 3, 4), ("circle", [(8, 9)], 5)),
        (curve("ellipse", 0.3, 0.3, 1000, 0), ("circle", [(1000.15, 0.15)], 0.15)),
        (curve("ellipse", 10, 10, rotation=90), ("circle", [(-5, 5)], 5)),
        (curve("capsule", 10, 10), ("circle", [(5, 5)], 5)),
        (curve("capsule", 30, 10), ("segment", [(5, 5), (25, 5)], 5)),
        (curve("capsule", 10, 30, 1, 2), ("segment", [(6, 7), (6, 27)], 5)),
        (curve("capsule", 30, 10, rotation=270), ("segment", [(5, -25), (5, -5)], 5)),
    ],
)
def test_an_object(load, drawn, expected):
    level = load(tmx(object_layer(drawn)))
    assert shapes(level) == shapes(pickle.loads(pickle.dumps(level))) == [expected]
    assert level.source(0) == level.objects[0]


def test_turning_and_placing_keep_the_radius_exactly(load):
    rng = np.random.default_rng(2)
    cases = (rng.uniform(0.5, 360, (200, 5)) * (1, 1, 300, 300, 1)).tolist()
    drawn = [
        curve("capsule", *case) + curve("ellipse", case[0], case[0], *case[2:]) for case in cases
    ]
    found = iter(shapes(load(tmx(object_layer(*drawn)))))
    for w, h, x, y, degrees in cases:
        turn, r = np.exp(1j * math.radians(degrees)), min(w, h) / 2
        for kind, radius, core in [
            ("segment", r, [complex(r, r), complex(w - r, h - r)]),
            ("circle", w / 2, [complex(w / 2, w / 2)]),
        ]:
            points = sorted((x + (p * turn).real, y + (p * turn).imag) for p in core)
            assert next(found) == (kind, [pytest.approx(p, abs=1e-9) for p in points], radius)


@pytest.mark.parametrize(
    ("flips", "ends"),
    [
        (0, [(19, 3), (25, 3)]),
        (FLIP_X, [(23, 3), (29, 3)]),
        (FLIP_Y, [(19, 13), (25, 13)]),
        (FLIP_DIAGONAL, [(19, 3), (19, 9)]),
        (FLIP_DIAGONAL | FLIP_X, [(29, 3), (29, 9)]),
    ],
)
def test_a_tile_s_capsule_follows_its_flips_in_every_cell(load, flips, ends):
    level = load(with_tile(curve("capsule", 10, 4, 1, 1), tile_layer([[0, 1 | flips]] * 2)))
    below = [(x, y + 16) for x, y in ends]
    assert shapes(level) == [("segment", ends, 2), ("segment", below, 2)]


@pytest.mark.parametrize(
    ("drawn", "size", "expected"),
    [
        (curve("ellipse", 8, 8), (48, 48), ("circle", [(12, -36)], 12)),
        (curve("ellipse", 4, 8), (32, 16), ("circle", [(4, -12)], 4)),
        (curve("capsule", 12, 4), (8, 8), ("segment", [(1, -7), (5, -7)], 1)),
        (curve("ellipse", 8, 8), (32, 16), None),
        (curve("ellipse", 8, 8, rotation=45), (32, 16), None),
        (curve("capsule", 12, 4), (32, 16), None),
        (curve("capsule", 4, 8), (32, 16), None),
    ],
)
def test_a_tile_object_s_shape_is_round_if_it_is_so_after_scaling(load, drawn, size, expected):
    placed = object_layer(f'<object gid="1" width="{size[0]}" height="{size[1]}"/>')
    [shape] = shapes(load(with_tile(drawn, placed)))
    assert shape == expected if expected else shape[::2] == ("polygon", 0)


def test_an_ellipse_that_is_nearly_a_circle_is_a_polygon(load):
    [(kind, _, radius)] = shapes(load(tmx(object_layer(curve("ellipse", 10, 10.001)))))
    assert (kind, radius) == ("polygon", 0)


def test_a_round_shape_takes_its_roles(load):
    content = tmx(object_layer(curve("ellipse", 10, 10), curve("capsule", 10, 30)))
    level = load(content, solid=[], one_way={"up": "things"}, sensors="things", categories={4: {}})
    found = map(level.world.shape, level.world.ids())
    assert sorted((s.kind, s.radius, s.sensor, s.one_way, s.category) for s in found) == [
        (kind, 5, *role, 4)
        for kind in ("circle", "segment")
        for role in [(False, (0, -1)), (True, None)]
    ]


def test_an_ldtk_entity_that_is_drawn_as_an_ellipse(load):
    entities = [
        {"__identifier": "Ball", "defUid": 2, "px": [10, 20], "width": width, "height": 10}
        for width in (10, 6)
    ]
    layer = maps.ldtk_layer("Entities", "Entities", entityInstances=entities)
    project = json.loads(maps.ldtk(maps.ldtk_level(layer)))
    assert [kind for kind, _, _ in shapes(load(json.dumps(project)))] == ["box", "box"]
    project["defs"]["entities"][0]["renderMode"] = "Ellipse"
    level = load(json.dumps(project))
    circle, ellipse = shapes(level)
    assert (circle, ellipse[0]) == (("circle", [(10, 15)], 5), "polygon")
    assert [item.box for item in level.objects] == [(5, 10, 15, 20), (7, 10, 13, 20)]
    as_ramps = load(json.dumps(project), solid=[], ramps={"/": "Ball"})
    assert [len(points) for _, points, _ in shapes(as_ramps)] == [3, 3]
