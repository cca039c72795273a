"""A body that flies at the end of a one-way surface lands or passes, and is never turned back."""

import pytest

from .round_views import in_forms, with_a_radius
from .scenes import TOP_DOWN, UP, Scene, box, near, polygon, segment

SIZE = (12, 12)
ENDS = {
    "box": [box(20, -4, 200, 0, one_way=UP)],
    "tiles": [box(x, -4, x + 4, 0, one_way=UP) for x in range(20, 200, 4)],
    "segment": [segment(20, 0, 200, 0, one_way=UP)],
    "downhill": [segment(20, 0, 200, -45, one_way=UP)],
    "polygon": [polygon((20, 0), (200, 0), (200, -9), (30, -9), one_way=UP)],
}


@in_forms
@pytest.mark.parametrize("end", ENDS.values(), ids=ENDS)
def test_a_flight_at_the_end_lands_or_passes(view, end):
    scene, landings = Scene(end, view), set()
    for max_slope in 30, 45, 60:
        for height in range(-6, 16):
            body = scene.body((-6, height), SIZE, max_slope=max_slope)
            for _ in range(12):
                x, move = body.x, body.step(3, 0.4)
                assert body.x - x > 1.4, body.last
                assert not move.on_wall, body.last
            landings.add(move.on_floor)
    assert landings == {True, False}


@with_a_radius
@pytest.mark.parametrize("response", ["slide", "stop", "bounce"])
@pytest.mark.parametrize("up", [UP, TOP_DOWN], ids=["side", "top-down"])
def test_every_response_passes_the_side_of_the_end(view, response, up):
    body = Scene(ENDS["box"], view, up).body((0, -1.5), SIZE, response=response)
    assert not body.move(20, -1).contacts
    assert body.at == near((20, -2.5))


@with_a_radius
@pytest.mark.parametrize("run", [0, -0.1])
def test_a_fall_that_is_not_heading_in_slides_off_the_end(view, run):
    body = Scene(ENDS["box"], view).body((8.5, 1), SIZE)
    assert body.move(run, -9).on_wall
    assert (body.x < 8.5 + run, body.overlapping()) == (True, [])


@with_a_radius
def test_a_solid_end_still_turns_the_body_back(view):
    body = Scene([box(20, -4, 200, 0)], view).body((0, -1.5), SIZE)
    assert body.move(20, -1).on_wall
    assert body.x < 12
