"""What the other files ask of a box, and any form must do alike."""

from . import test_carry as carry
from . import test_drop_through as drop_through
from . import test_flags as flags
from . import test_kerbs as kerbs
from . import test_leaning_walls as leaning_walls
from . import test_nudge as nudge
from . import test_one_way as one_way
from . import test_pieces as pieces
from . import test_random_play as random_play
from . import test_resize as resize
from . import test_responses as responses
from . import test_rest_speed as rest_speed
from . import test_sensors as sensors
from . import test_surfaces as surfaces
from . import test_tolerance as tolerance
from . import test_up as up
from .forms import FORMS, WITH_A_RADIUS, circle, sharp_box
from .round_views import EXACT, NEAR_VIEWS, ROUND, WORN, again, each
from .scenes import IMAGES, MIRRORS, VIEWS

AMONG_ANY_SHAPES = again(
    ROUND + WORN,
    random_play.test_never_inside_and_never_out_of_the_room,
    random_play.test_a_jagged_cave_of_thin_walls_does_not_leak,
    random_play.test_the_order_of_the_shapes_does_not_matter,
    random_play.test_a_body_on_a_floor_stays_put_and_any_other_falls,
    random_play.test_a_move_gains_no_distance_and_no_height_from_walls,
    random_play.test_only_a_wall_or_a_ceiling_holds_up_a_run,
    random_play.test_upright_walls_take_nothing_from_a_jump_or_a_fall,
    flags.test_a_body_that_was_held_back_says_so,
    flags.test_a_body_whose_fall_was_stopped_is_on_a_floor,
    flags.test_a_steady_push_ends_at_rest,
    nudge.test_in_play_a_nudge_changes_only_a_blocked_move_and_leaks_through_no_wall,
    carry.test_random_machinery_never_puts_a_body_in_a_solid_or_out_of_the_room,
    responses.test_a_ball_keeps_its_speed_for_ever,
)
AMONG_SHARP_SHAPES = again(
    ROUND,
    surfaces.test_a_resting_body_never_creeps,
    surfaces.test_a_sloping_roof_of_many_pieces_is_as_smooth_as_one,
    surfaces.test_a_thin_walled_room_holds_at_any_speed,
    surfaces.test_a_huge_run_ends_at_the_far_wall,
    pieces.test_cutting_a_surface_changes_no_move,
    pieces.test_cutting_the_walls_and_roof_of_a_cave_changes_no_move,
    pieces.test_a_drop_through_a_one_way_ramp_works_from_every_place,
    pieces.test_one_way_tiles_that_are_stacked_stay_separate_floors,
    one_way.test_one_way_hills_are_walked_like_solid_ones,
    one_way.test_one_way_walls_and_ceilings_block_one_way_even_when_dropping,
    drop_through.test_a_running_body_drops_and_is_not_caught_again,
    drop_through.test_the_slowest_drop_is_not_undone,
    drop_through.test_one_frame_passes_one_floor,
    kerbs.test_a_low_kerb_with_a_slanted_side_is_climbed_at_walking_pace,
    kerbs.test_a_low_bump_is_crossed_both_ways_at_any_speed,
    kerbs.test_a_one_way_floor_that_is_no_step_is_walked_through,
    kerbs.test_one_way_stairs_are_walked_up_and_down,
    leaning_walls.test_from_a_touching_start_a_push_changes_nothing_upward,
    responses.test_in_a_room,
    responses.test_a_bounce_keeps_restitution_of_the_motion_into_the_surface,
    responses.test_top_down_a_wedge_holds_a_body_still,
    rest_speed.test_a_ball_under_gravity_comes_to_rest,
    rest_speed.test_each_surface_is_judged_by_the_motion_into_it,
    carry.test_a_rider_keeps_its_place_and_its_footing,
    carry.test_a_body_in_the_way_is_pushed_at_any_speed,
    carry.test_a_fast_lift_picks_up_a_body_in_the_air,
    carry.test_a_one_way_platform_passes_down_and_sideways_through_a_body,
    carry.test_a_crushed_body_stays_on_its_side_of_a_thin_wall,
    carry.test_a_one_way_shape_never_crushes,
    carry.test_a_one_way_floor_gives_way_under_a_press,
    carry.test_top_down_nothing_rides,
    carry.test_a_lone_convex_shape_never_crushes,
    sensors.test_a_sensor_never_blocks_holds_or_pushes_out,
    sensors.test_a_sensor_behind_a_thin_wall_is_not_sensed,
    tolerance.test_a_rider_walks_off_a_lift_that_came_by_many_small_steps,
)
WITH_NO_ROUNDING = again(
    EXACT,
    flags.test_it_does_so_on_any_ramp_of_whole_numbers,
    responses.test_leaving_or_following_a_surface_is_no_contact,
    responses.test_a_ball_rolls_down_a_corridor_that_it_fits_exactly,
    responses.test_a_lively_ball_stays_legal_input,
    responses.test_a_wall_that_is_only_touched_is_not_reported,
    rest_speed.test_motion_into_a_floor_of_at_most_rest_speed_is_clipped,
    carry.test_a_gap_of_the_body_s_own_size_does_not_crush,
    surfaces.test_tiny_deltas_change_next_to_nothing,
    tolerance.test_a_position_kept_in_float32_stands_on_a_one_way_floor,
    tolerance.test_a_slow_rise_is_not_pulled_back,
)
IN_OTHER_VIEWS = (
    again(
        each([form for form in FORMS if form is not circle], VIEWS[:-1]),
        surfaces.test_shuffled_tiles_never_snag,
    )
    | again(
        each(FORMS, MIRRORS), surfaces.test_a_floor_that_is_uneven_by_a_last_place_does_not_snag
    )
    | again(each(FORMS, NEAR_VIEWS), tolerance.test_a_position_kept_in_float32_keeps_a_slope)
    | again(
        each(FORMS[:3], NEAR_VIEWS[:3]) + each((sharp_box, *FORMS[3:]), NEAR_VIEWS[2:], wears=True),
        tolerance.test_passing_the_position_through_float32_changes_no_flag,
    )
    | again(
        each((circle, FORMS[-1]), IMAGES[-2:], wears=True),
        up.test_the_up_of_a_call_gives_the_bits_of_a_world_with_that_up,
    )
    | again(
        each(WITH_A_RADIUS),
        resize.test_the_default_anchor,
        resize.test_a_body_shifts_as_little_as_it_must,
        resize.test_there_is_no_standing_up_in_a_tunnel,
        resize.test_a_head_goes_through_a_one_way_floor_but_feet_do_not,
    )
)

globals().update(AMONG_ANY_SHAPES | AMONG_SHARP_SHAPES | WITH_NO_ROUNDING | IN_OTHER_VIEWS)
