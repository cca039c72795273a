"""Results can be fed back in for ever: nothing ends up inside or through what stopped it."""

import math
import random
from fractions import Fraction
from itertools import pairwise

import pytest

import swept
from tests.geometry.judge import anchor_of
from tests.oracle import boxes_overlap, exact

SCENES = {"unit": (1.0, 0.0), "tenth": (0.1, 0.0), "far": (0.1, 1e6), "huge": (1e90, 0.0)}


@pytest.fixture(params=SCENES.values(), ids=SCENES.keys())
def scene(request):
    """A unit of length, and where the origin is."""
    return request.param


def is_inside(point, polygon):
    """Exact, by counting crossings. A point on the outline may count either way."""
    x, y = exact(point)
    crossings = sum(
        y > y0 + (y1 - y0) * (x - x0) / (x1 - x0)
        for (x0, y0), (x1, y1) in pairwise(polygon)
        if (x0 <= x) != (x1 <= x)
    )
    return crossings % 2 == 1


def cave(rng, unit, origin):
    """A closed polyline round the origin, with spikes, wedges and some level or upright walls."""
    corners = []
    for step in range(12):
        angle, radius = step * math.tau / 12, rng.uniform(4, 10)
        corners.append((round(radius * math.cos(angle)), round(radius * math.sin(angle))))
    return [(origin + x * unit, origin + y * unit) for x, y in [*corners, corners[0]]]


def test_a_box_pushed_at_another_never_enters_it(scene, scale):
    unit, origin = scene
    rng = random.Random(1)
    other = (origin - unit, origin - unit, origin + 2.3 * unit, origin + 0.7 * unit)
    box = (origin + 4 * unit, origin, origin + 4.9 * unit, origin + 1.3 * unit)
    hits = 0
    for _ in range(3000 * scale):
        delta = [(origin - box[i]) * rng.random() + unit * rng.uniform(-3, 3) for i in (0, 1)]
        hit = swept.box_box_sweep(box, delta, other)
        box = hit.box if hit else tuple(side + delta[i % 2] for i, side in enumerate(box))
        assert not boxes_overlap(box, other)
        if hit:
            hits += 1
            again = swept.box_box_sweep(box, [-unit * n for n in hit.normal], other)
            assert hit.depth == 0
            assert again is None or (again.t, again.box) == (0, box)
    assert hits > 500 * scale


def test_a_point_stopped_by_a_slope_never_crosses_it(scene, scale):
    unit, origin = scene
    rng = random.Random(2)
    for _ in range(100 * scale):
        segment = tuple(
            origin + unit * v for v in (-50, rng.uniform(-9, 9), 50, rng.uniform(-9, 9))
        )
        x0, y0, x1, y1 = exact(segment)
        point = origin, origin + 10 * unit
        for _ in range(10):
            target = origin + unit * rng.uniform(-9, 9), origin - 10 * unit
            point = swept.segment_segment(point, target, segment).point
            x, y = exact(point)
            assert (x1 - x0) * (y - y0) >= (y1 - y0) * (x - x0)


@pytest.mark.parametrize("up", [(0, 1), (0, -1)], ids=str)
@pytest.mark.parametrize("sized", [False, True], ids=["point", "sized"])
def test_an_anchor_never_leaves_a_closed_cave(scene, up, sized, scale):
    unit, origin = scene
    rng = random.Random(3)
    for _ in range(4 * scale):
        walls = cave(rng, unit, origin)
        ground, outline = swept.Ground(walls), [exact((x, y * up[1])) for x, y in walls]
        size = (1.7 * unit, 2.3 * unit) if sized else (0, 0)
        position = origin - size[0] / 2, origin - size[1] / 2
        for frame in range(300):
            before = position, size
            if rng.randrange(2):
                x, y = anchor_of(position, size)
                corner = rng.choice(walls)
                reach = rng.choice((1, 2))
                delta = rng.choice(
                    [
                        ((corner[0] - x) * reach, (corner[1] - y) * reach),
                        (unit * rng.uniform(-9, 9), unit * rng.uniform(-9, 9)),
                        (0, unit * rng.uniform(-9, 9)),
                    ]
                )
                grown = (unit * rng.random(), unit * rng.random()) if sized else size
                move = {"delta": delta, "new_size": rng.choice((size, size, grown))}
                step = swept.ground_step(position, ground=ground, size=size, up=up, **move)
                size = move["new_size"]
            else:
                move = {
                    "dx": unit * rng.uniform(-20, 20),
                    "max_slope": rng.choice((90, 90, 45)),
                    "stick": rng.choice((False, True)),
                    "response": rng.choice(("slide", "slide", "reset")),
                }
                step = swept.slope_move(position, ground=ground, size=size, up=up, **move)
            position = step.position
            if frame % 50 == 49:
                # An anchor on the outline is a hair above its place, and on the inside of a wall.
                x, y = anchor_of(position, size)
                hair = Fraction(1, 2**2200)
                probes = [(Fraction(x) + s * hair**2, Fraction(y * up[1]) + hair) for s in (1, -1)]
                assert any(is_inside(probe, outline) for probe in probes), (before, move, walls)


def test_friction_may_decay_a_push_into_subnormals():
    box, push, floor = (0.1, 0.3, 0.7, 0.9), -1.0, (-5, -1, 5, 0.3)
    while push:
        hit = swept.box_box_sweep(box, (-push, push), floor)
        assert (hit.t, hit.normal, hit.box) == (0, (0, 1), box)
        push /= 2
