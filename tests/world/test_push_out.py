"""A sweep that starts overlapping gives the shortest way out."""

import math
import random

import pytest

from tests import oracle
from tests.oracle import AXES, overlaps
from tests.strategies import Lens
from tests.world.judge import judge_sweep
from tests.world.scenes import (
    Scene,
    box_shape,
    polygon_shape,
    random_body,
    random_shape,
    segment_shape,
)


def ways_out(shape, box):
    """Depth by direction: the axes, and the outward normals of the shape's slopes."""
    return {
        oracle.unit(way): oracle.way_out(shape, box, way) * math.hypot(*way)
        for way in (*AXES, *filter(all, shape.normals))
    }


@pytest.mark.parametrize("noise", ["none", "uniform"])
def test_depth_is_the_least_along_the_axes_and_the_slopes_normals(noise, scale):
    rng, tried = random.Random(noise), 0
    while tried < 30 * min(scale, 30):
        lens = Lens(rng, ((1.0, 0.0), (16.0, 1e6)), (noise,))
        shape, box = random_shape(lens), random_body(lens)
        if shape.one_way or not overlaps(shape, box):
            continue
        tried += 1
        hit = judge_sweep(Scene([shape]), box, lens.vector(), sensors=True)
        depths = ways_out(shape, box)
        assert hit.t == 0
        assert hit.depth == pytest.approx(min(depths.values()), abs=1e-8)
        way = min(depths, key=lambda way: math.dist(way, hit.normal))
        assert (*hit.normal, hit.depth) == pytest.approx((*way, depths[way]), abs=1e-8)
        assert hit.box == pytest.approx(oracle.along(box, way, hit.depth), abs=1e-7)
        assert not overlaps(shape, hit.box)


@pytest.mark.parametrize(
    "square",
    [box_shape((0, 0, 8, 8)), polygon_shape([(0, 0), (8, 0), (8, 8), (0, 8)])],
    ids=["box", "polygon"],
)
def test_ties_go_up_then_down_then_right(square):
    for box, normal in (((3, 3, 5, 5), (0, 1)), ((1, 1, 3, 3), (0, -1)), ((3, -9, 5, 19), (1, 0))):
        assert judge_sweep(Scene([square]), box, (0, 0)).normal == normal


@pytest.mark.parametrize("roof", [box_shape((-9, 3, 9, 4)), segment_shape((-2, 5, 2, 1))])
def test_the_box_stops_at_a_shape_that_it_started_clear_of(roof):
    hit = judge_sweep(Scene([box_shape((-9, -9, 9, 2)), roof]), (-1, 0, 0, 2.5), (0, 0))
    assert (hit.id, hit.normal, hit.depth, hit.box) == (0, (0, 1), 2, (-1, 0.5, 0, 3))


def test_an_overlap_comes_before_a_contact_at_0():
    scene = Scene([box_shape((0, -4, 4, 0)), box_shape((1.5, 0, 4, 4))])
    assert judge_sweep(scene, (0, 0, 2, 2), (0, -1)).id == 1


def test_a_box_deep_in_a_polygon_of_many_edges_gets_out():
    turns = [i * math.tau / 200 for i in range(200)]
    disc = polygon_shape([(50 * math.cos(turn), 50 * math.sin(turn)) for turn in turns])
    for box in ((10, 20, 12, 22), (34, 34, 36, 36)):
        hit = judge_sweep(Scene([disc]), box, (1, 0))
        assert not overlaps(disc, hit.box)
        assert hit.depth <= min(oracle.way_out(disc, box, way) for way in AXES) + 1e-12
    assert hit.normal == pytest.approx((0.5**0.5, 0.5**0.5), abs=0.02)
