"""Walks in which the anchor is at a vertex or on a line, or one rounding error away from it."""

from math import hypot, nextafter

import pytest

import swept


def test_a_sized_walker_gets_over_a_peak_that_its_anchor_cannot_land_on():
    """No float, added to this width, gives the x of the peak."""
    peak = [
        (51.7513919296149, 3.8690392764680093),
        (53.68972089473173, 7.460588675970132),
        (56.34, 7.14),
    ]
    body = {"size": (3.0111958818981286, 1), "anchor": (1, 0)}
    step = swept.slope_move((50.678525012833596, 7.460588675970132), 1, peak, stick=True, **body)
    assert (step.t, step.index) == (1, 1)


def test_gravity_changes_nothing_after_a_walk_onto_a_steep_slope():
    slope = swept.Ground([(38.86, -7.03), (39.08, -3.61)])
    for tenths in range(1, 30):
        position = swept.slope_move((38.86, -7.03), tenths / 10, slope).position
        assert swept.ground_step(position, (0, -0.7), slope).position == position


@pytest.mark.parametrize("order", [1, -1], ids=["near face first", "far face first"])
@pytest.mark.parametrize("far", [(2, 0), (0, 2)], ids=["sloping", "vertical"])
def test_a_level_path_through_the_tip_of_a_roof_goes_on_under_it(far, order):
    """Both faces are met at the same t, but the far one is hidden behind the near one."""
    roof = [(-2, 0), (0, -2), far][::order]
    step = swept.slope_move((-1, -2), 8, roof, max_slope=45)
    assert (step.t, step.index) == (1, 0 if order == 1 else 1)
    assert step.position == pytest.approx((7, -2))


def test_a_sized_walker_goes_on_past_the_end_of_a_roof():
    roof = [(-1.1987635494900815, 0.8032161752636439), (-0.46770412509931664, 0.5491785251953767)]
    for width in range(1, 100):
        body = {"size": (width / 53, width / 41), "anchor": (1, 0.5)}
        step = swept.slope_move((-1.25 - width / 53, 0.58 - width / 82), 2.6, roof, **body)
        assert step.t == 1, width


def test_stick_follows_a_descent_from_ground_reached_in_the_same_move():
    ground = [(1, 0), (2, 0), (6, -3)]
    step = swept.slope_move((0, 0), 2 + hypot(2, 1.5), ground, stick=True)
    assert step.position == pytest.approx((4, -1.5))


def test_the_underside_of_a_ledge_does_not_stop_a_walker_on_top():
    ledge = [(0, 0), (2, 0), (1, -3)]
    step = swept.slope_move((1, 0), 4, ledge, stick=True, max_slope=45)
    assert (step.position, step.hit) == ((5, 0), False)


def test_reset_does_not_stick_to_a_descent_on_the_far_side_of_a_roof():
    corner = [(6, 4), (8, 0), (9, -5)]
    step = swept.slope_move((nextafter(8, 0), 0), 0.3, corner, stick=True, response="reset")
    assert swept.ground_step(step.position, (5, 0), corner).normal[1] < 0


def test_of_two_lines_met_at_a_vertex_the_one_in_the_way_is_named():
    """The move only lands on the lower line, whatever its index."""
    hill = [(0, -2), (2, 0), (4, 1)]
    assert swept.ground_step((0, 0), (2, 0), hill).index == 1
    assert swept.ground_step((0, 0), (2, 0), hill[::-1]).index == 0


@pytest.mark.parametrize("response", ["stop", "reset"])
@pytest.mark.parametrize("depth", [10, 1000, 1e6])
def test_an_object_that_grows_at_the_bottom_of_a_crevice_stays_in_it(depth, response):
    """With most of these sizes, no position puts the anchor back on the vertex."""
    crevice = [(-0.9, depth), (0.1, 0), (0.6, depth)]
    for width in range(1, 50):
        size = width / 7, 1
        grown = swept.ground_step((0.1, 0), (0, -9), crevice, new_size=size, response=response)
        fallen = swept.ground_step(grown.position, (0, -9), crevice, size=size)
        assert fallen.position == pytest.approx((0.1 - width / 14, -0.5), abs=1e-7), width


def test_a_walk_into_a_wedge_near_the_origin_ends_in_the_wedge():
    """Floats are finer there than where it started, and so are the nudges that settle it."""
    floor = (-1.7436283568288378, -0.5956447780596947, 2.612106081035108, 1.721403961693186)
    roof = (-3.0127516715109346, 2.181741542322296, 1.6484830664401398, -1.5080654670211109)
    step = swept.slope_move(floor[:2], 6, [floor, roof])
    assert step.position == pytest.approx(swept.segment_segment(floor[:2], floor[2:], roof).point)
