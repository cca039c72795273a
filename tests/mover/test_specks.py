"""Bodies only a few floats wide, for which a rounding is as large as the body."""

import math
from itertools import pairwise, product

import pytest

import swept
from tests.oracle import box_at, side

from .scenes import seeded


@pytest.mark.parametrize("solid", [False, True], ids=["segments", "polygons"])
@pytest.mark.parametrize("floats", [16, 40, 300])
@pytest.mark.parametrize("centre", [0, 1e6])
def test_a_speck_stays_in_a_slanted_room(centre, floats, solid):
    rng = seeded(centre, floats, solid)
    angles = [i * math.tau / 7 + rng.random() / 2 for i in range(7)]
    corners = [(centre + 100 * math.cos(a), centre + 100 * math.sin(a)) for a in angles]
    walls = list(pairwise(corners + corners[:1]))
    world = swept.World(up=(0, 1))
    for a, b in walls:
        if solid:
            world.add_polygon([a, b, (a[0] + b[0] - centre, a[1] + b[1] - centre)])
        else:
            world.add_segment((a, b))

    position, size, blocked = (centre, centre), (floats * math.ulp(centre + 100),) * 2, 0
    for _ in range(200):
        delta = rng.uniform(-90, 90), rng.uniform(-90, 90)
        move = world.move(position, size, delta, response=rng.choice(["slide", "bounce", "stop"]))
        position, blocked = move.position, blocked + bool(move.contacts)
        box = box_at(position, size)
        assert all(side(*wall, p) >= 0 for wall in walls for p in product(box[::2], box[1::2]))
    assert blocked > 20


def test_a_body_of_under_sixteen_floats_is_refused():
    world = swept.World(up=(0, 1))
    assert world.move((12, 0), (16 * math.ulp(12), 1), (1, 0)).position == (13, 0)
    with pytest.raises(ValueError, match=r"size: .* is too small"):
        world.move((12, 0), (15 * math.ulp(12), 1), (1, 0))


def test_a_speck_is_not_eased_under_a_wall_and_through_the_floor():
    room = [(-12, -12), (12, -12), (12, 12), (-12, 12), (-12, -12)]
    size = (16 * math.ulp(12),) * 2
    move = swept.World(segments=room, up=(0, 1)).move((-11.2, -11.2), size, (-2.8, -2.8))
    assert move.position == (-12, -12)


def test_a_body_whose_size_is_lost_on_the_way_stops_at_its_first_contact():
    world = swept.World(segments=[(1e20, -1e21, 1e20, 1e21), (0, 2e20, 2e20, 2e20)], up=(0, 0))
    assert world.move((0, 0), (1, 1), (1e21, 1e21)).position == (1e20, 1e20)


def test_a_speck_under_a_long_sloping_roof_is_not_seated_on_top_of_it():
    world = swept.World(segments=[(-1e9, -1, 1e9, 1)], up=(0, 1))
    size = (1e-9, 1e-9)
    assert world.resize((0, -4e-9), (2e-9, 2e-9), size)[1] < 0
    move = world.move((0, -2e-9), size, (1e-9, -1e-9))
    assert move.position[1] < 0
    assert not move.on_floor
