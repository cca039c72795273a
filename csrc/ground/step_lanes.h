// ground_step and slope_move on a height field, on as many rows as the including file has lanes. A
// row that is not marked uncertain has the bits that those functions give.
#pragma once

#include "ground/anchor_lanes.h"

typedef struct {
    LaneVec position, normal;
    Lane t, index;
    Mask uncertain;
} LaneStep;

INLINE LaneStep untouched_step(LaneVec position, Mask uncertain) {
    return (LaneStep){position, vecs_of((Vec){0, 0}), lane_of(1), lane_of(-1), uncertain};
}

INLINE void record_lanes(LaneStep *step, const LaneLine *line, LaneVec normal, Mask touched) {
    step->index = lane_pick(touched, line->index, step->index);
    step->normal = vecs_pick(touched, normal, step->normal);
}

INLINE Mask all_rows(void) { return mask_of_bits((1U << LANES) - 1); }

// `line` is the line_under() each anchor.
INLINE LaneStep ground_step_lanes(const GroundRules *rules, LaneLine line, LaneVec position,
                                  LaneVec delta, LaneVec offset, LaneVec new_offset) {
    LaneVec end = vecs_add(position, delta);
    LaneSegment path = {vecs_add(position, offset), vecs_add(end, new_offset)};
    LaneAnchor anchor = anchor_lanes(rules, new_offset, segments_along(path).x);
    LaneStep step = untouched_step(end, mask_unless(all_rows(), is_over(&line, path.a.x)));
    LaneBlocker blocker = find_blocker_lanes(&anchor, path, &line, all_rows(), &step.uncertain);
    if (!any_lane(blocker.found)) return step;

    record_lanes(&step, &line, top_normal(&anchor, &line), blocker.found);
    if (rules->reset) {
        uncertain_unless(&step.uncertain, blocker.found,
                         vecs_equal(vecs_add(position, new_offset), path.a));
        blocker.t = lane_of(0);
    } else {
        position = stop_at_lanes(&anchor, path, &line, &blocker, position, &step.uncertain);
    }
    step.position = vecs_pick(blocker.found, position, end);
    step.t = lane_pick(blocker.found, blocker.t, step.t);
    return step;
}

typedef struct {
    LaneAnchor anchor;
    LaneStep step;
    LaneLine line;  // the one under the anchor; at a vertex, the one ahead
    LaneVec normal; // of that line, once it is a track
    Lane remaining, goal;
} LaneWalk;

INLINE LaneVec here_lanes(const LaneWalk *walk) {
    return vecs_add(walk->step.position, walk->anchor.offset);
}

INLINE Mask is_gentle_lanes(const LaneWalk *walk) {
    SlopeLimit limit = walk->anchor.rules->limit;
    return lane_le(lane_mul(lane_abs(walk->normal.x), lane_of(limit.cos)),
                   lane_mul(lane_abs(walk->normal.y), lane_of(limit.sin)));
}

// Returns the lanes that have met a line and go on along it.
INLINE Mask take_level_leg(LaneWalk *walk, Mask walking) {
    LaneStep *step = &walk->step;
    LaneVec target = {walk->goal, step->position.y};
    LaneSegment path = {here_lanes(walk), vecs_add(target, walk->anchor.offset)};
    Lane first_line = walk->line.index;
    LaneBlocker blocker =
        find_blocker_lanes(&walk->anchor, path, &walk->line, walking, &step->uncertain);
    Mask arrives = mask_unless(walking, blocker.found);
    step->position = vecs_pick(arrives, target, step->position);
    walk->remaining = lane_pick(arrives, lane_of(0), walk->remaining);
    if (!any_lane(blocker.found)) return blocker.found;

    step->position =
        stop_at_lanes(&walk->anchor, path, &walk->line, &blocker, step->position, &step->uncertain);
    // An anchor that did not move may be just short of the line that stopped it.
    uncertain_unless(
        &step->uncertain, blocker.found,
        mask_or(lane_eq(walk->line.index, first_line), is_over(&walk->line, here_lanes(walk).x)));
    walk->remaining =
        lane_sub(walk->remaining, lane_keep(blocker.found, lane_mul(blocker.t, walk->remaining)));
    walk->normal = top_normal(&walk->anchor, &walk->line);
    record_lanes(step, &walk->line, walk->normal, blocker.found);
    return mask_and(blocker.found, mask_and(is_gentle_lanes(walk), is_positive(walk->remaining)));
}

// For `stick`. A row is uncertain unless the anchor stands on its line, well short of the next one.
INLINE void find_track_lanes(LaneWalk *walk, Mask walking) {
    const LaneAnchor *anchor = &walk->anchor;
    LaneSegment s = walk->line.segment;
    LaneVec at = here_lanes(walk);
    Mask *uncertain = &walk->step.uncertain;
    Lane slack = anchor_slop_lanes(anchor, &walk->line, walk->step.position);
    Lane offset = cross_value_lanes(s, (LaneSegment){s.a, at}, walking, uncertain);
    Mask stands = mask_and(is_within(&walk->line, offset, slack, walking, uncertain),
                           lane_le(lane_of(0), lane_mul(offset, anchor->top)));
    stands = mask_and(stands, lane_eq(segments_clamp(s, at).y, at.y));
    Lane scale = lane_max(vecs_norm_inf(at), vecs_norm_inf(walk->step.position));
    Lane search_radius = lane_max(slack, contact_slop_lanes(scale));
    Lane distance_to_end = lead(anchor, end_ahead(anchor, &walk->line).x, at.x);
    walk->normal = top_normal(anchor, &walk->line);
    uncertain_unless(uncertain, walking,
                     mask_and(mask_and(stands, is_gentle_lanes(walk)),
                              lane_lt(lane_add(search_radius, search_radius), distance_to_end)));
}

// The legs along a track return the lanes that stop at its end.
INLINE Mask follow_level_track(LaneWalk *walk, Mask following) {
    const LaneAnchor *anchor = &walk->anchor;
    LaneStep *step = &walk->step;
    Lane end = solve_sum_lanes(end_ahead(anchor, &walk->line).x, anchor->offset.x,
                               anchor->direction, following, &step->uncertain);
    Mask pauses = mask_and(following, is_positive(lead(anchor, walk->goal, end)));
    Lane length = lane_min(lane_abs(lane_sub(end, step->position.x)), walk->remaining);
    length = lane_pick(pauses, length, walk->remaining);
    walk->remaining = lane_sub(walk->remaining, lane_keep(following, length));
    step->position.x = lane_pick(following, lane_pick(pauses, end, walk->goal), step->position.x);
    return pauses;
}

INLINE Mask follow_sloped_track(LaneWalk *walk, Mask following) {
    const LaneAnchor *anchor = &walk->anchor;
    LaneStep *step = &walk->step;
    LaneSegment s = walk->line.segment;
    LaneVec at = here_lanes(walk), vertex = end_ahead(anchor, &walk->line);
    LaneVec along = vecs_clear_negative_zero(vecs_scale(
        (LaneVec){walk->normal.y, negated(walk->normal.x)}, lane_mul(anchor->step, anchor->top)));
    LaneVec way = lane_vec_sub(vertex, at), lean = top_lean(anchor, &walk->line);
    Lane to_vertex =
        lane_max(lane_add(lane_mul(way.x, along.x), lane_mul(way.y, along.y)), lane_of(0));
    Mask ends = mask_and(following, lane_lt(walk->remaining, to_vertex));
    LaneVec point = segments_clamp(s, vecs_add(at, vecs_scale(along, walk->remaining)));
    point =
        line_limit_lanes(line_lanes_of(s), point, mask_unless(ends, is_steep(segments_along(s))),
                         anchor->top, lean, ends, &step->uncertain);
    point = position_for_lanes(anchor, vecs_pick(ends, point, vertex), lean, step->position,
                               following, &step->uncertain);
    step->position = vecs_pick(following, point, step->position);
    record_lanes(step, &walk->line, walk->normal, following);
    walk->remaining =
        lane_sub(walk->remaining, lane_keep(following, lane_min(walk->remaining, to_vertex)));
    walk->goal = lane_pick(
        following, lane_add(point.x, lane_mul(anchor->direction, walk->remaining)), walk->goal);
    return mask_unless(following, ends);
}

// Returns the lanes that go on, from the first vertex of the next line.
//
// Only a neighbour can block a leg along a line. One that is no wall, and that the leg touches only
// at their shared vertex, does not: the anchor passes infinitesimally above it.
INLINE Mask take_track_leg(LaneWalk *walk, Mask following) {
    Mask *uncertain = &walk->step.uncertain;
    Mask level = mask_and(following, is_zero(walk->normal.x));
    Mask sloped = mask_unless(following, level), pauses = mask_of_bits(0);
    if (any_lane(level)) pauses = follow_level_track(walk, level);
    if (any_lane(sloped)) pauses = mask_or(pauses, follow_sloped_track(walk, sloped));

    LaneVec at = here_lanes(walk);
    Mask goes_on = mask_and(vecs_equal(at, end_ahead(&walk->anchor, &walk->line)),
                            is_positive(walk->remaining));
    uncertain_unless(uncertain, following, mask_pick(pauses, goes_on, is_over(&walk->line, at.x)));
    pauses = mask_unless(pauses, *uncertain);
    if (!any_lane(pauses)) return pauses;
    pauses = go_to_next_line(&walk->anchor, &walk->line, pauses, uncertain);
    uncertain_unless(uncertain, pauses,
                     is_positive(lane_abs(segments_along(walk->line.segment).x)));
    return mask_unless(pauses, *uncertain);
}

// For the response "slide". `line` is the line_under() each anchor.
INLINE LaneStep slope_move_lanes(const GroundRules *rules, LaneLine line, LaneVec position, Lane dx,
                                 LaneVec offset) {
    LaneWalk walk = {anchor_lanes(rules, offset, dx),
                     untouched_step(position, mask_of_bits(0)),
                     line,
                     vecs_of((Vec){0, 0}),
                     lane_abs(dx),
                     lane_add(position.x, dx)};
    Mask walking = is_positive(walk.remaining);
    uncertain_unless(&walk.step.uncertain, walking, is_over(&walk.line, here_lanes(&walk).x));
    while (any_lane(walking)) {
        if (rules->stick) {
            find_track_lanes(&walk, walking);
        } else {
            walking = take_level_leg(&walk, walking);
        }
        walking = take_track_leg(&walk, mask_unless(walking, walk.step.uncertain));
    }
    Mask stopped = is_positive(walk.remaining);
    if (any_lane(stopped)) {
        Lane t = lane_sub(lane_of(1), lane_div(walk.remaining, lane_abs(dx)));
        walk.step.t = lane_pick(stopped, lane_min(t, lane_of(next_float(1, -1))), walk.step.t);
    }
    return walk.step;
}
