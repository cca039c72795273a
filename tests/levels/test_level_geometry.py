"""The shapes that reach the World, and the way back from a shape to its source."""

import math

import numpy as np
import pytest

from swept.levels import _curves, load_level
from swept.levels._model import Outline
from tests.levels import maps
from tests.levels.maps import filled, object_layer, shape_boxes, tile_layer, tileset, tmx
from tests.levels.samples import SAMPLES


def test_a_rotated_rectangle_is_not_its_bounding_box(load):
    level = load(tmx(object_layer('<object width="10" height="10" rotation="45"/>')))
    half = math.sqrt(50)
    assert level.objects[0].box == pytest.approx((-half, 0, half, 2 * half))
    assert filled(level, 0, 7)
    assert not filled(level, 6, 1)


def test_a_polygon_is_filled_and_a_polyline_is_open(load):
    points = 'points="0,0 30,0 15,10 30,30 0,30"'
    polygon = load(tmx(object_layer(f'<object x="100" y="0"><polygon {points}/></object>')))
    assert filled(polygon, 105, 10)
    assert not filled(polygon, 125, 10)
    polyline = load(tmx(object_layer(f'<object x="100" y="0"><polyline {points}/></object>')))
    assert polyline.objects[0].shape_ids == (0, 1, 2, 3)
    assert polyline.world.raycast((90, 10), (110, 10)) is None
    assert polyline.world.raycast((105, 10), (105, 40)).t == pytest.approx(2 / 3)


@pytest.mark.parametrize("points", ["0,0 20,20 20,0 0,20", "0,0 0,9 0,20", "0,0 0,20"])
def test_a_polygon_that_cannot_be_filled_keeps_its_edges_and_is_reported(load, points):
    bad = f'<object id="7"><polygon points="{points}"/></object>'
    good = '<object id="8" x="50"><polygon points="0,0 9,0 9,9"/></object>'
    level = load(tmx(tile_layer([[0, 0, 0, 0, 0, 1]]), object_layer(bad, good)))
    hit = level.world.sweep((-10, 9, -8, 11), (20, 0))
    assert (hit.box[2], level.source(hit.id).source_id) == (0, 7)
    assert level.source(level.world.raycast((55, -5), (55, 5)).id).source_id == 8
    ground, things = level.summary().splitlines()
    assert "edges" not in ground
    assert "2 solid; 1 only as edges" in things


def test_points_and_text_have_no_shape_but_flat_rectangles_do(load):
    markers = '<object><point/></object><object width="9" height="9"><text>Hi</text></object>'
    level = load(tmx(object_layer(markers, '<object x="1" y="2" width="30"/>')))
    assert shape_boxes(level) == [(1, 2, 31, 2)]
    assert "1 solid, 2 selected but left out" in level.summary()


@pytest.mark.parametrize("size", [(1, 1), (16, 16), (300, 20), (7, 900), (40_000, 40_000)])
def test_an_ellipse_is_inscribed_within_the_tolerance(size):
    vertices = _curves.polygon_of(Outline.framed("ellipse", *size))
    radii = np.divide(size, 2)
    assert np.hypot(*((vertices - radii) / radii).T) == pytest.approx(1)
    assert (*vertices.min(axis=0), *vertices.max(axis=0)) == (0, 0, *size)

    angles = np.linspace(0, 2 * np.pi, 997)
    curve = radii + radii * np.column_stack([np.cos(angles), np.sin(angles)])
    edges = np.roll(vertices, -1, axis=0) - vertices
    vertices, edges = vertices[edges.any(axis=1)], edges[edges.any(axis=1)]
    to_curve = curve[:, None] - vertices
    along = np.clip((to_curve * edges).sum(axis=2) / (edges**2).sum(axis=1), 0, 1)
    gaps = np.linalg.norm(to_curve - along[..., None] * edges, axis=2).min(axis=1)
    assert gaps.max() <= 0.1


def test_a_capsule_has_straight_sides_where_an_ellipse_curves(load):
    frame = '<object x="0" y="0" width="20" height="100"><{}/></object>'
    capsule, ellipse = (load(tmx(object_layer(frame.format(k)))) for k in ("capsule", "ellipse"))
    assert shape_boxes(capsule) == shape_boxes(ellipse) == [(0, 0, 20, 100)]
    assert capsule.world.raycast((-5, 12), (5, 12)).t == 0.5
    assert not filled(capsule, 2, 2)
    assert filled(capsule, 4, 4)
    assert not filled(ellipse, 2, 12)


def test_turned_ellipses_and_capsules_are_always_filled(load):
    rng = np.random.default_rng(1)
    objects = [
        f'<object x="{x}" y="{y}" width="{w}" height="{h}" rotation="{turn}"><{kind}/></object>'
        for x, y, w, h, turn in rng.uniform(0.5, 360, (100, 5)).tolist()
        for kind in ("ellipse", "capsule")
    ]
    assert len(load(tmx(object_layer(*objects))).world) == 200


@pytest.mark.parametrize("offset", [0.1, 1 / 3, -7.3, 0.7, 2.9])
def test_neighbours_share_their_edges_exactly_under_a_fractional_offset(load, offset):
    full = maps.shaped_tile('<object width="16" height="16"/>', tile_id=1)
    layer = tile_layer([[1, 2, 2] * 50], attributes=f'offsetx="{offset}" offsety="0.7"')
    boxes = np.array(shape_boxes(load(tmx(layer, tilesets=tileset(full)))))
    assert (boxes[1:, 0] == boxes[:-1, 2]).all()
    assert len(set(boxes[:, 1])) == 1


@pytest.mark.parametrize("sample", SAMPLES)
def test_source_and_shape_ids_are_inverses(tmp_path, sample):
    level = load_level(maps.write(tmp_path, SAMPLES[sample]), solid={})
    owners = {shape: item for item in level.find({}) for shape in item.shape_ids}
    assert owners == {shape: level.source(shape) for shape in range(len(level.world))}
    assert len(owners) > 5


def test_source_knows_only_the_maps_shapes(load):
    level = load(tmx(tile_layer([[0, 0], [0, 3]])))
    cell = level.source(np.int64(level.world.raycast((24, 0), (24, 40)).id))
    assert (cell.layer, cell.cell, cell.value, cell.box) == ("ground", (1, 1), 3, (16, 16, 32, 32))
    for unknown in (-1, level.world.add_box((0, 0, 1, 1))):
        with pytest.raises(KeyError, match="does not come from"):
            level.source(unknown)
