"""Of the surfaces met at once on one side, the widest counts, and then the lowest id."""

import pytest

from .scenes import PLAYER, UP, Scene, box, in_images, in_views, near, polygon, segment

in_both_orders = pytest.mark.parametrize("order", [1, -1], ids=["in order", "reversed"])


@in_views
@in_both_orders
@pytest.mark.parametrize("response", ["slide", "stop"])
@pytest.mark.parametrize(("x", "block"), [(15, 1), (10.5, 1), (9.5, 0), (5, 0)])
def test_a_head_hits_the_block_that_it_is_mostly_under(view, order, response, x, block):
    blocks = [box(0, 30, 16, 46), box(16, 30, 32, 46)][::order]
    body = Scene(blocks, view).body((x, 10), (12, 16))
    body.move(0, 8, response=response)
    assert (body.at, body.contacts) == (near((x, 14)), [([0, 1][::order][block], (0, -1))])


@in_views
@in_both_orders
def test_a_side_hits_the_tile_that_it_is_mostly_beside(view, order):
    wall = [box(20, -9, 30, 3), box(20, 3, 30, 10), box(20, 10, 30, 40)][::order]
    body = Scene(wall, view).body((0, 0), PLAYER)
    body.move(15, 0)
    assert body.contacts == [(1, (-1, 0))]


@in_views
@in_both_orders
@pytest.mark.parametrize(
    "right", [box(0, -9, 40, 0), segment(0, 0, 40, 0, one_way=UP)], ids=["box", "one-way"]
)
def test_the_floor_changes_as_the_middle_of_the_body_crosses_a_seam(view, order, right):
    body = Scene([box(-40, -9, 0, 0), right][::order], view).standing(-12.25, 1, PLAYER)
    for _ in range(14):
        floor = [0, 1][::order][body.x + 1 > -5]
        assert body.move(1, -0.5).floor_id == floor, body.last
        assert body.move(0, 0).floor_id == floor, body.last
        body.move(0, -0.5)
        assert body.contacts == [(floor, UP)], body.last


@in_images
@in_both_orders
def test_an_even_share_goes_to_the_lowest_id(view, order):
    scene = Scene([box(-40, -9, 0, 0), box(0, -9, 40, 0)][::order], view)
    above, below = scene.body((-5, 3), PLAYER), scene.body((-5, -26), PLAYER)
    assert above.move(0, -5).floor_id == 0
    below.move(0, 5)
    assert (above.contacts, below.contacts) == ([(0, UP)], [(0, (0, -1))])


@in_images
@in_both_orders
def test_a_flat_under_the_feet_beats_a_ramp_under_one_corner(view, order):
    shapes = [box(-40, -9, 10, 0), polygon((10, 0), (30, 0), (30, 10))][::order]
    body = Scene(shapes, view).body((0, 3), PLAYER)
    assert (body.move(0, -5).floor_id, body.floor_normal) == ([0, 1][::order][0], UP)


@in_views
@in_both_orders
@pytest.mark.parametrize(("share", "end"), [(1, 0), (4.9, 0), (5.1, -30), (9, -30)])
def test_a_ferry_takes_only_a_body_that_is_mostly_on_it(view, order, share, end):
    shapes = [box(-40, -6, share, 0), box(share, -16, 60, 0)][::order]
    body = Scene(shapes, view).body((0, 0), PLAYER)
    assert not any(body.carry([[0, 1][::order][0]], -1, 0) for _ in range(30))
    assert body.at == near((end, 0))


@in_images
@pytest.mark.parametrize(("order", "end"), [(1, -30), (-1, 0)])
def test_a_body_that_is_half_on_a_ferry_goes_with_the_lowest_id(view, order, end):
    body = Scene([box(-40, -6, 5, 0), box(5, -16, 60, 0)][::order], view).body((0, 0), PLAYER)
    assert not any(body.carry([[0, 1][::order][0]], -1, 0) for _ in range(30))
    assert body.at == (end, 0)
