"""Exact fits and grazes, where rounding could hold up a body that has just enough room."""

import math

import pytest

from .scenes import UP, Scene, box, in_mirrors, in_views, near, polygon, polyline, segment

FLOOR = box(-99, -9, 99, 0)


@in_mirrors
@pytest.mark.parametrize("up", [UP, (0, 0)], ids=["side", "top-down"])
@pytest.mark.parametrize(
    ("roof", "corner", "position", "size", "delta"),
    [
        (polygon((8, 80), (0, 72), (0, 80)), box(8, 64, 16, 72), (2, 69), (4, 4), (-4, 39)),
        (polygon((48, 96), (48, 104), (40, 104)), box(16, 96, 24, 104), (37, 90), (8, 8), (-6, 27)),
    ],
    ids=["under the roof", "past its end"],
)
def test_a_slide_along_a_slope_passes_a_corner_that_it_only_grazes(
    view, up, roof, corner, position, size, delta
):
    alone, beside = (Scene(s, view, up).body(position, size) for s in ([roof], [roof, corner]))
    alone.move(*delta)
    beside.move(*delta)
    assert beside.at == near(alone.at)
    assert [i for i, _ in beside.contacts] == [0]


@in_mirrors
def test_a_body_that_is_an_ulp_off_a_wall_slides_down_it_past_the_tip_of_a_ramp(view):
    shapes = [box(90, -40, 100, 40), polygon((108, 0), (116, 8), (116, 0))]
    body = Scene(shapes, view).body((math.nextafter(100, 101), 1.5), (8, 8))
    move = body.move(-4, -4)
    assert (body.at, move.on_floor) == ((100, -2.5), False)


@in_mirrors
@pytest.mark.parametrize(("lip", "width", "run"), [(28, 8.4, 1.3), (33, 14.3, 1.3), (-2, 12, 1.3)])
def test_a_walk_that_ends_at_a_wall_drops_into_a_shaft_that_fits_exactly(view, lip, width, run):
    """Several positions put the body's far side on the wall. Only some of them clear the lip."""
    wall = lip + width
    shapes = [box(-40, -60, lip, 0), box(wall, -60, 99, 40), box(-40, -70, 99, -60)]
    body = Scene(shapes, view).standing(lip - 20, 1, (width, 8))
    assert any(body.move(run, -2).on_wall for _ in range(20))
    body.run(40, 0, -2)
    assert body.at == near((lip, -60))


@in_views
@pytest.mark.parametrize(
    ("press", "ramps", "delta", "end"),
    [
        ([(-4, 5), (3, 13), (16, 25)], [], (10, -8), (16.25, 0)),
        ([(-17, 5), (0, 13), (25, 28)], [segment(16, 0, 45, 11)], (11, -9), (34.28125, 9.96875)),
    ],
    ids=["along a floor", "up a ramp"],
)
def test_a_bent_press_squeezes_a_body_out_and_does_not_crush_it(view, press, ramps, delta, end):
    """The way out turns at each bend, so the body meets the press and the ground by turns."""
    body = Scene([*polyline(*press), FLOOR, *ramps], view).body((0, 0), (8, 8))
    assert not body.carry([0, 1], *delta)
    assert body.at == near(end)


@in_views
@pytest.mark.parametrize(
    ("sides", "up", "start", "push"),
    [
        (polyline((64, 12), (72, 4), (84, 20)), UP, (64, 36), (0, -3)),
        ([segment(40, 56, 56, 24), segment(48, 32, 80, 44)], (0, 0), (90, 20), (-2, 2)),
    ],
    ids=["side", "top-down"],
)
def test_a_dead_ball_pushed_into_a_wedge_does_not_tremble(view, sides, up, start, push):
    body = Scene(sides, view, up).body(start, response="bounce", restitution=0, max_slope=20)
    moves = body.run(90, *push)[-20:]
    assert len({(move.position, move.on_floor) for move in moves}) == 1
