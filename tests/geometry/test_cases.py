"""Small cases worked out by hand from the rules, for the compiled functions and the reference.

Each runs in all four mirror images.
"""

from math import sqrt

import pytest

import swept
from swept import reference
from tests.geometry.mirrors import MIRRORS, mirrored_fields, mirrored_query

HALF_ROOT = sqrt(0.5)
VALLEY = [(-30, 20), (-10, 0), (10, 0), (30, 20)]
WALL = [(0, 0), (10, 0), (10, 50)]
CLIFF = [(0, 5), (10, 5), (10, 0), (20, 0)]


class Case:
    """Calls a function in a mirror, and checks the result's fields in the same mirror."""

    def __init__(self, module, mirror):
        self.module, self.mirror = module, mirror

    def __call__(self, name, *, frames=1, always=None, **query):
        query = mirrored_query(name, query, self.mirror)
        self.size = query.get("new_size", query.get("size", (0, 0)))
        for _ in range(frames):
            self.result = getattr(self.module, name)(**query)
            if always:
                self.gives(**always)
            if frames > 1:
                query["position"] = self.result.position
        return self

    def misses(self):
        assert self.result is None

    def gives(self, **fields):
        for field, wanted in mirrored_fields(fields, self.mirror, self.size).items():
            assert getattr(self.result, field) == pytest.approx(wanted, abs=1e-12), field


@pytest.fixture(params=[swept, reference], ids=["compiled", "reference"])
def module(request):
    return request.param


@pytest.fixture(params=MIRRORS, ids=str)
def case(request, module):
    return Case(module, request.param)


class TestSegmentPlane:
    def test_the_normal_need_not_have_length_one(self, case):
        case("segment_plane", start=(1, 2), end=(9, 6), origin=(7, 10), normal=(-3, 0)).gives(
            t=0.75, t_exit=0.75, normal=(-1, 0), point=(7, 5)
        )

    def test_the_plane_stops_a_segment_from_behind_too(self, case):
        case("segment_plane", start=(9, 6), end=(1, 2), origin=(7, 10), normal=(-3, 0)).gives(
            t=0.25, normal=(1, 0), point=(7, 5)
        )

    def test_a_segment_within_the_plane_is_in_it_throughout(self, case):
        case("segment_plane", start=(1, 1), end=(4, 4), origin=(0, 0), normal=(1, -1)).gives(
            t=0, t_exit=1, normal=(0, 0), point=(1, 1)
        )

    def test_a_parallel_segment_misses(self, case):
        case("segment_plane", start=(1, 2), end=(4, 5), origin=(0, 0), normal=(1, -1)).misses()


class TestSegmentSegment:
    def test_touching_an_end_is_a_hit(self, case):
        case("segment_segment", start=(0, 0), end=(8, 0), segment=(2, 0, 5, 4)).gives(
            t=0.25, t_exit=0.25, normal=(-0.8, 0.6), point=(2, 0)
        )

    def test_collinear_segments_share_an_interval_and_have_no_normal(self, case):
        case("segment_segment", start=(0, 0), end=(8, 4), segment=(6, 3, 2, 1)).gives(
            t=0.25, t_exit=0.75, normal=(0, 0), point=(2, 1)
        )

    def test_a_segment_of_no_length_counts_as_collinear(self, case):
        case("segment_segment", start=(0, 0), end=(8, 4), segment=(2, 1, 2, 1)).gives(
            t=0.25, t_exit=0.25, normal=(0, 0), point=(2, 1)
        )

    def test_a_path_of_no_length_on_the_segment_is_in_it_throughout(self, case):
        case("segment_segment", start=(2, 1), end=(2, 1), segment=(0, 0, 8, 4)).gives(
            t=0, t_exit=1, normal=(0, 0), point=(2, 1)
        )


class TestSegmentBox:
    def test_it_is_in_the_box_while_both_slab_intervals_overlap(self, case):
        case("segment_box", start=(0, 10), end=(16, 2), box=(4, 3, 10, 9)).gives(
            t=0.25, t_exit=0.625, normal=(-1, 0), point=(4, 8)
        )

    def test_leaving_one_slab_before_entering_the_other_misses(self, case):
        case("segment_box", start=(0, 10), end=(16, 2), box=(2, 0, 6, 5)).misses()

    def test_in_line_with_a_face_but_short_of_the_box_misses(self, case):
        case("segment_box", start=(100, 40), end=(112, 40), box=(200, 40, 230, 75)).misses()

    def test_starting_inside_hits_at_0_with_no_normal(self, case):
        case("segment_box", start=(5, 6), end=(25, 16), box=(0, 0, 10, 10)).gives(
            t=0, t_exit=0.25, normal=(0, 0), point=(5, 6)
        )

    def test_grazing_a_corner_is_a_hit(self, case):
        case("segment_box", start=(-2, 8), end=(2, 12), box=(0, 0, 10, 10)).gives(
            t=0.5, t_exit=0.5, normal=(-1, 0), point=(0, 10)
        )

    def test_an_exact_corner_gives_the_y_face(self, case):
        case("segment_box", start=(-2, -2), end=(2, 2), box=(0, 0, 10, 10)).gives(
            t=0.5, t_exit=1, normal=(0, -1), point=(0, 0)
        )


class TestBoxBoxSweep:
    def test_the_obstacle_grows_by_the_size_of_the_mover(self, case):
        case("box_box_sweep", box=(0, 5, 4, 9), delta=(32, 0), other=(12, 0, 20, 6)).gives(
            t=0.25, t_exit=0.625, normal=(-1, 0), box=(8, 5, 12, 9), depth=0
        )

    def test_a_still_axis_does_not_limit_the_times(self, case):
        case("box_box_sweep", box=(2, 20, 4, 22), delta=(0, -32), other=(0, 0, 10, 4)).gives(
            t=0.5, t_exit=0.6875, normal=(0, 1), box=(2, 4, 4, 6), depth=0
        )

    def test_boxes_that_start_overlapping_fall_back_to_the_static_test(self, case):
        case("box_box_sweep", box=(8, 1, 12, 5), delta=(4, 0), other=(0, 0, 10, 10)).gives(
            t=0, t_exit=0.5, normal=(1, 0), box=(10, 1, 14, 5), depth=2
        )

    def test_touching_only_at_a_corner_and_moving_past_it_misses(self, case):
        case("box_box_sweep", box=(0, 24, 12, 36), delta=(-3, -3), other=(12, 0, 40, 24)).misses()

    def test_entering_both_slabs_at_once_hits_the_y_face(self, case):
        case("box_box_sweep", box=(0, 0, 4, 4), delta=(8, 8), other=(10, 10, 20, 20)).gives(
            t=0.75, t_exit=1, normal=(0, -1), box=(6, 6, 10, 10), depth=0
        )

    def test_a_small_fast_box_meets_a_thin_one_coming_the_other_way(self, case):
        moves = {"delta": (60, 0), "other_delta": (-36, 0)}
        case("box_box_sweep", box=(0, 90, 2, 92), other=(50, 0, 51, 100), **moves).gives(
            t=0.5, t_exit=0.53125, normal=(-1, 0), box=(30, 90, 32, 92), depth=0
        )

    @pytest.mark.parametrize("delta", [(5, 0), (1, 1), (0, 0)], ids=["along", "away", "still"])
    def test_a_touching_box_that_does_not_push_in_misses(self, case, delta):
        case("box_box_sweep", box=(2, 4, 4, 6), delta=delta, other=(0, 0, 10, 4)).misses()

    def test_the_smallest_push_into_a_face_hits_at_0(self, case):
        case("box_box_sweep", box=(2, 4, 4, 6), delta=(1, -5e-324), other=(0, 0, 10, 4)).gives(
            t=0, t_exit=1, normal=(0, 1), box=(2, 4, 4, 6), depth=0
        )

    def test_arriving_exactly_hits_at_1(self, case):
        case("box_box_sweep", box=(2, 7, 4, 9), delta=(1, -3), other=(0, 0, 10, 4)).gives(
            t=1, t_exit=1, normal=(0, 1), box=(3, 4, 5, 6)
        )

    def test_a_box_of_no_size_hits_a_wall_of_no_width_only_if_one_has_some(self, case):
        case("box_box_sweep", box=(0, 1, 0, 1), delta=(8, 0), other=(4, 0, 4, 2)).misses()
        case("box_box_sweep", box=(0, 1, 2, 1), delta=(8, 0), other=(4, 0, 4, 2)).gives(
            t=0.25, t_exit=0.5, box=(2, 1, 4, 1)
        )

    @pytest.mark.parametrize(
        ("box", "normal"),
        [((4, 4, 6, 6), (0, 1)), ((1, 1, 3, 3), (0, -1)), ((-1, 4, 11, 6), (0, 1))],
    )
    def test_equally_short_ways_out_prefer_y_and_then_plus(self, module, box, normal):
        assert module.box_box_sweep(box, (0, 0), (0, 0, 10, 10)).normal == normal

    def test_equally_short_ways_out_along_x_prefer_plus(self, module):
        assert module.box_box_sweep((4, 40, 6, 42), (0, 0), (0, 0, 10, 99)).normal == (1, 0)


GROWING = {
    "position": (10, 80),
    "delta": (0, 0),
    "ground": (0, 92, 100, 92),
    "size": (20, 20),
    "new_size": (20, 40),
    "up": (0, -1),
}


class TestGroundStep:
    def test_an_object_that_grows_while_standing_stops_with_its_anchor_on_the_ground(self, case):
        case("ground_step", **GROWING).gives(
            position=(10, 72), hit=True, t=0.2, normal=(0, -1), index=0
        )

    def test_an_object_that_grows_is_reset_by_its_anchor_and_not_its_corner(self, case):
        case("ground_step", **GROWING, response="reset").gives(
            position=(10, 70), hit=True, t=0, normal=(0, -1), index=0
        )

    def test_an_anchor_resting_on_a_slope_does_not_creep(self, case):
        fall = {"position": (7, 3), "delta": (0, -0.7), "ground": (0, 0, 30, 10)}
        case("ground_step", **fall, frames=300, always={"hit": True}).gives(
            position=(7, 7 / 3), normal=(-sqrt(0.1), sqrt(0.9)), index=0
        )

    def test_a_point_dropped_exactly_on_a_shared_vertex_does_not_leak(self, case):
        fall = {"position": (0.3, 9), "delta": (0, -50), "ground": [(-4, 3), (0.3, 0.1), (6, 2)]}
        case("ground_step", **fall, frames=5, always={"hit": True}).gives(
            position=(0.3, 0.1), index=0
        )

    @pytest.mark.parametrize("delta", [(3, 0), (1, 2), (0, 0)], ids=["along", "away", "still"])
    def test_an_anchor_on_a_line_may_move_along_it_or_away(self, case, delta):
        case("ground_step", position=(0, 0), delta=delta, ground=VALLEY).gives(
            position=delta, hit=False, t=1, normal=(0, 0), index=None
        )

    def test_arriving_exactly_on_a_line_is_a_hit(self, case):
        case("ground_step", position=(0, 3), delta=(1, -3), ground=VALLEY).gives(
            position=(1, 0), hit=True, t=1, normal=(0, 1), index=1
        )

    def test_a_line_stops_an_anchor_from_below(self, case):
        case("ground_step", position=(0, -3), delta=(0, 12), ground=VALLEY).gives(
            position=(0, 0), t=0.25, normal=(0, -1), index=1
        )

    def test_skimming_a_peak_is_no_hit(self, case):
        peak = [(0, 0), (5, 5), (10, 0)]
        case("ground_step", position=(0, 5), delta=(10, 0), ground=peak).gives(hit=False)

    def test_an_anchor_on_a_wall_may_leave_only_on_the_open_side(self, case):
        case("ground_step", position=(10, 2), delta=(1, 0), ground=CLIFF).gives(hit=False)
        case("ground_step", position=(10, 2), delta=(-1, 0), ground=CLIFF).gives(
            position=(10, 2), t=0, normal=(1, 0), index=1
        )

    def test_an_anchor_on_a_lone_vertical_may_leave_either_way(self, case):
        case("ground_step", position=(10, 2), delta=(1, 0), ground=(10, 0, 10, 5)).gives(hit=False)

    def test_jumping_up_along_a_wall_clears_its_lip(self, case):
        case("ground_step", position=(10, 2), delta=(0, 9), ground=CLIFF).gives(hit=False)

    @pytest.mark.parametrize("first", range(4))
    def test_so_it_does_wherever_a_closed_outline_begins(self, case, first):
        corners = [(0, 5), (10, 5), (10, 0), (0, 0)] * 2
        outline = corners[first : first + 5]
        blocked = case("ground_step", position=(10, 2), delta=(-1, 0), ground=outline).result.hit
        case("ground_step", position=(10, 2), delta=(0, 9), ground=outline).gives(hit=not blocked)

    def test_falling_exactly_on_the_lip_of_a_cliff_lands(self, case):
        fall = {"position": (10, 9), "delta": (0, -20), "ground": CLIFF}
        case("ground_step", **fall, frames=2).gives(position=(10, 5), t=0, index=0)

    def test_a_line_of_no_length_never_blocks_but_keeps_its_index(self, case):
        ground = [(0, 1, 0, 1), (-1, 0, 1, 0)]
        case("ground_step", position=(0, 2), delta=(0, -4), ground=ground).gives(t=0.5, index=1)


class TestSlopeMove:
    def test_a_45_degree_hill_gives_0_707_on_each_axis(self, case):
        case("slope_move", position=(6, 0), dx=14, ground=VALLEY, max_slope=45).gives(
            position=(10 + 10 * HALF_ROOT, 10 * HALF_ROOT),
            hit=True,
            t=1,
            normal=(-HALF_ROOT, HALF_ROOT),
            index=2,
        )

    def test_a_45_degree_hill_against_the_order_of_the_points_does_too(self, case):
        case("slope_move", position=(-6, 0), dx=-14, ground=VALLEY, max_slope=45).gives(
            position=(-10 - 10 * HALF_ROOT, 10 * HALF_ROOT),
            hit=True,
            t=1,
            normal=(HALF_ROOT, HALF_ROOT),
            index=0,
        )

    def test_a_descent_is_followed_with_stick(self, case):
        case(
            "slope_move", position=(25, 15), dx=-10, ground=VALLEY, max_slope=45, stick=True
        ).gives(position=(25 - 10 * HALF_ROOT, 15 - 10 * HALF_ROOT), hit=True, t=1, index=2)

    @pytest.mark.parametrize("options", [{}, {"stick": True, "max_slope": 44}])
    def test_it_carries_on_level_over_a_descent_that_it_may_not_follow(self, case, options):
        case("slope_move", position=(25, 15), dx=-10, ground=VALLEY, **options).gives(
            position=(15, 15), hit=False, t=1, index=None
        )

    def test_stick_never_goes_down_a_vertical(self, case):
        case("slope_move", position=(8, 5), dx=5, ground=CLIFF, stick=True).gives(
            position=(13, 5), hit=False
        )

    def test_a_wall_turns_the_rest_of_the_move_upward(self, case):
        case("slope_move", position=(7, 0), dx=8, ground=WALL).gives(
            position=(10, 5), hit=True, t=1, normal=(-1, 0), index=1
        )

    def test_it_goes_on_over_the_top_of_a_wall(self, case):
        case("slope_move", position=(12, 0), dx=-10, ground=CLIFF).gives(
            position=(7, 5), hit=True, t=1, normal=(1, 0), index=1
        )

    def test_a_steeper_line_stops_it_at_contact(self, case):
        case("slope_move", position=(6, 0), dx=16, ground=VALLEY, max_slope=44.99).gives(
            position=(10, 0), hit=True, t=0.25, index=2
        )

    def test_an_angle_a_millionth_of_a_degree_too_steep_is_allowed(self, case):
        walk = {"position": (6, 0), "dx": 16, "ground": VALLEY}
        case("slope_move", **walk, max_slope=45 - 0.9e-6).gives(t=1)
        case("slope_move", **walk, max_slope=45 - 1.1e-6).gives(t=0.25)

    def test_it_goes_down_under_a_sloping_roof(self, case):
        case("slope_move", position=(0, 6), dx=9, ground=(0, 9, 12, 0)).gives(
            position=(8, 3), hit=True, t=1, normal=(-0.6, -0.8), index=0
        )

    def test_a_wedge_stops_it(self, case):
        wedge = [(0, 9, 12, 0), (0, 3, 20, 3)]
        case("slope_move", position=(0, 6), dx=18, ground=wedge).gives(
            position=(8, 3), hit=True, t=0.5, normal=(0, 1), index=1
        )

    def test_no_distance_is_lost_where_one_slope_joins_the_next(self, case):
        hill = [(-10, 0), (0, 0), (8, 6), (20, 11), (44, 18)]
        walk = {"position": (-3, 0), "dx": 3, "ground": hill, "max_slope": 45}
        case("slope_move", **walk, frames=12, always={"t": 1}).gives(
            position=(29.6, 13.8), normal=(-0.28, 0.96), index=3
        )

    def test_reset_retries_the_whole_move_from_the_start_along_the_line_hit(self, case):
        case("slope_move", position=(8, 1), dx=4, ground=(10, 0, 30, 20), response="reset").gives(
            position=(8 + 4 * HALF_ROOT, 1 + 4 * HALF_ROOT), hit=True, t=1, index=0
        )

    def test_reset_stays_put_when_the_retry_hits_another_line(self, case):
        ground = [(10, 0, 30, 20), (0, 3, 12, 3)]
        case("slope_move", position=(8, 1), dx=4, ground=ground, response="reset").gives(
            position=(8, 1), hit=True, t=0, index=1
        )

    def test_reset_stays_put_before_a_line_that_is_too_steep(self, case):
        options = {"response": "reset", "max_slope": 45}
        case("slope_move", position=(7, 0), dx=8, ground=WALL, **options).gives(
            position=(7, 0), hit=True, t=0, index=1
        )

    def test_reset_with_stick_first_tries_the_descent(self, case):
        options = {"response": "reset", "stick": True}
        case("slope_move", position=(25, 15), dx=-10, ground=VALLEY, **options).gives(
            position=(25 - 10 * HALF_ROOT, 15 - 10 * HALF_ROOT), hit=True, t=1, index=2
        )
        case("slope_move", position=(11, 1), dx=-10, ground=VALLEY, **options).gives(
            position=(1, 1), hit=False
        )
