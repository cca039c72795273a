// The common cases of anchor.h, for anchors on or above a height field, on as many rows as the
// including file has lanes. `wanted` and `uncertain` are as in place_lanes.h.
//
// Ties at vertices, walls, undersides and the ends of the ground are all marked uncertain.
#pragma once

#include "geometry/kernels/place_lanes.h"
#include "ground/ground.h"

// A path over more lines than this is quicker through the tree.
enum { MOST_LINES_PASSED = 24 };

typedef struct {
    const GroundRules *rules;
    const HeightField *field;
    Lane top; // the side_of() that is air
    LaneVec offset;
    Lane direction; // of the move, on x
    Lane step;      // from the index of a line to that of the next in that direction
} LaneAnchor;

// A line in each lane, and its index.
typedef struct {
    Lane index;
    LaneSegment segment;
} LaneLine;

INLINE LaneAnchor anchor_lanes(const GroundRules *rules, LaneVec offset, Lane dx) {
    const HeightField *field = &rules->ground->field;
    Lane direction = lane_pick(lane_lt(dx, lane_of(0)), lane_of(-1), lane_of(1));
    return (LaneAnchor){rules,  field,     lane_of(field->way * rules->up),
                        offset, direction, lane_mul(direction, lane_of(field->way))};
}

INLINE LaneVec look_up(const Vec *table, Lane index) {
    LaneVec v;
    lane_look_up2(&table->x, index, &v.x, &v.y);
    return v;
}

// The unit normal on the top side.
INLINE LaneVec top_normal(const LaneAnchor *anchor, const LaneLine *line) {
    LaneVec left = look_up(anchor->field->normals, line->index);
    return vecs_clear_negative_zero(vecs_scale(left, anchor->top));
}

// The signs of that normal, which underflow cannot lose.
INLINE LaneVec top_lean(const LaneAnchor *anchor, const LaneLine *line) {
    Lane rise = sign_of_lanes(segments_along(line->segment).y);
    return (LaneVec){negated(lane_mul(rise, anchor->top)), lane_of(anchor->rules->up)};
}

INLINE LaneVec end_ahead(const LaneAnchor *anchor, const LaneLine *line) {
    return vecs_pick(is_positive(anchor->step), line->segment.b, line->segment.a);
}

// How far `x` is ahead of `from`, in the direction of the move. The sign is exact.
INLINE Lane lead(const LaneAnchor *anchor, Lane x, Lane from) {
    return lane_mul(lane_sub(x, from), anchor->direction);
}

// Whether `x` is strictly between the line's ends, so that no other line has it.
INLINE Mask is_over(const LaneLine *line, Lane x) {
    Lane a = line->segment.a.x, b = line->segment.b.x;
    return mask_and(lane_lt(lane_min(a, b), x), lane_lt(x, lane_max(a, b)));
}

// Takes the lanes of `moving` on to the next line. Returns those that have one.
INLINE Mask go_to_next_line(const LaneAnchor *anchor, LaneLine *line, Mask moving,
                            Mask *uncertain) {
    Lane next = lane_add(line->index, anchor->step);
    Mask exists = mask_and(lane_le(lane_of(0), next), lane_lt(next, lane_of(anchor->field->count)));
    uncertain_unless(uncertain, moving, exists);
    moving = mask_and(moving, exists);
    line->index = lane_pick(moving, next, line->index);
    Mask onward = is_positive(anchor->step);
    LaneVec a = line->segment.a, b = line->segment.b;
    LaneVec ahead =
        look_up(anchor->field->vertices, lane_add(line->index, lane_keep(onward, lane_of(1))));
    line->segment = (LaneSegment){vecs_pick(onward, vecs_pick(moving, b, a), ahead),
                                  vecs_pick(onward, ahead, vecs_pick(moving, a, b))};
    return moving;
}

typedef struct {
    Mask found;
    Lane t;
    Lane offset; // the cross product of the line and the path's start
    // The least height of the path over the vertices that it passed first, as a cross product.
    Lane clearance;
} LaneBlocker;

// Advances `line` from the one that a path starts over to the one that stops it. The path may also
// start on that line's first vertex, if the line before is no wall.
//
// A path and a line are both straight, so a path that is above a line at both ends of their common
// range of x is clear of it. So the first vertex or end at which it is below identifies the line.
INLINE LaneBlocker find_blocker_lanes(const LaneAnchor *anchor, LaneSegment path, LaneLine *line,
                                      Mask wanted, Mask *uncertain) {
    LaneBlocker blocker = {mask_of_bits(0), lane_of(1), lane_of(0), lane_of(INFINITY)};
    LaneVec delta = segments_along(path);
    Lane height = lane_mul(anchor->top, side_of_lanes(line->segment, path.a, wanted, uncertain));
    Lane columns = lane_mul(lane_abs(delta.x), lane_of(anchor->field->scale));
    uncertain_unless(
        uncertain, wanted,
        mask_and(lane_le(lane_of(0), height), lane_lt(columns, lane_of(2 * MOST_LINES_PASSED))));
    // A path that runs exactly along a level floor is not blocked by it.
    Mask glides =
        mask_and(mask_and(is_zero(height), is_zero(delta.y)),
                 mask_and(lane_eq(line->segment.a.y, line->segment.b.y), is_over(line, path.b.x)));
    Mask open = mask_unless(wanted, mask_or(*uncertain, glides));
    Lane vertex_side = lane_mul(anchor->direction, lane_of(-anchor->rules->up));
    for (int passed = 0; any_lane(open); passed++) {
        LaneVec vertex = end_ahead(anchor, line);
        Mask passes = is_positive(lead(anchor, path.b.x, vertex.x));
        LaneEstimate cross = cross_estimate_lanes(
            vecs_pick(passes, delta, segments_along(line->segment)),
            vecs_pick(passes, lane_vec_sub(vertex, path.a), lane_vec_sub(path.b, line->segment.a)));
        height = lane_mul(cross.value, lane_pick(passes, vertex_side, anchor->top));
        Lane sure_height = lane_sub(lane_abs(height), estimate_margin(cross, CROSS_ERROR));
        uncertain_unless(
            uncertain, open,
            mask_and(is_positive(sure_height), mask_or(passes, is_over(line, path.b.x))));
        open = mask_unless(open, *uncertain);
        blocker.found = mask_or(blocker.found, mask_unless(open, is_positive(height)));
        open = mask_and(open, mask_and(passes, is_positive(height)));
        if (!any_lane(open)) break;
        if (passed == MOST_LINES_PASSED) {
            *uncertain = mask_or(*uncertain, open);
            break;
        }
        blocker.clearance =
            lane_pick(open, lane_min(blocker.clearance, sure_height), blocker.clearance);
        open = go_to_next_line(anchor, line, open, uncertain);
    }
    if (!any_lane(blocker.found)) return blocker;

    LaneSegment s = line->segment;
    uncertain_unless(uncertain, blocker.found, is_positive(lane_abs(segments_along(s).x)));
    Mask level = lane_eq(s.a.y, s.b.y);
    blocker.offset = cross_value_lanes(s, (LaneSegment){s.a, path.a}, blocker.found, uncertain);
    Lane speed = cross_value_lanes(path, s, mask_unless(blocker.found, level), uncertain);
    blocker.t = scaled_ratio_lanes(lane_pick(level, lane_sub(s.a.y, path.a.y), blocker.offset),
                                   lane_pick(level, delta.y, speed), blocker.found, uncertain);
    uncertain_unless(uncertain, blocker.found, lane_lt(blocker.t, lane_of(1)));
    return blocker;
}

INLINE Lane coordinate_for_lanes(Lane point, Lane offset, Lane lean, Lane previous, Mask wanted,
                                 Mask *uncertain) {
    Mask stays = lane_eq(lane_add(previous, offset), point);
    return lane_pick(stays, previous,
                     solve_sum_lanes(point, offset, lean, mask_unless(wanted, stays), uncertain));
}

INLINE LaneVec position_for_lanes(const LaneAnchor *anchor, LaneVec point, LaneVec lean,
                                  LaneVec previous, Mask wanted, Mask *uncertain) {
    return (LaneVec){
        coordinate_for_lanes(point.x, anchor->offset.x, lean.x, previous.x, wanted, uncertain),
        coordinate_for_lanes(point.y, anchor->offset.y, lean.y, previous.y, wanted, uncertain)};
}

INLINE Lane anchor_slop_lanes(const LaneAnchor *anchor, const LaneLine *line, LaneVec position) {
    LaneSegment s = line->segment;
    LaneVec at = vecs_add(position, anchor->offset);
    Mask level = lane_eq(s.a.y, s.b.y);
    LaneVec low = vecs_pick(level, position, vecs_min(position, vecs_min(s.a, s.b)));
    LaneVec high = vecs_pick(level, at, vecs_max(at, vecs_max(s.a, s.b)));
    return contact_slop_lanes(lane_max(vecs_norm_inf(low), vecs_norm_inf(high)));
}

// Whether a point with this cross product has a face_gap() of at most `slack`. That divides by the
// line's length, which is from one to two times its longer side.
INLINE Mask is_within(const LaneLine *line, Lane offset, Lane slack, Mask wanted, Mask *uncertain) {
    Lane limit = lane_mul(slack, vecs_norm_inf(segments_along(line->segment)));
    Mask within = lane_le(lane_abs(offset), limit);
    uncertain_unless(uncertain, wanted,
                     mask_or(within, lane_lt(lane_add(limit, limit), lane_abs(offset))));
    return mask_and(wanted, within);
}

// Whether a line is steep, so that axis_across() is x.
INLINE Mask is_steep(LaneVec along) { return lane_lt(lane_abs(along.x), lane_abs(along.y)); }

// For the lanes that found a blocker; the others keep `previous`.
INLINE LaneVec stop_at_lanes(const LaneAnchor *anchor, LaneSegment path, const LaneLine *line,
                             const LaneBlocker *blocker, LaneVec previous, Mask *uncertain) {
    LaneVec delta = segments_along(path), along = segments_along(line->segment);
    Mask can_stay =
        mask_and(blocker->found, vecs_equal(vecs_add(previous, anchor->offset), path.a));
    Lane slack = anchor_slop_lanes(anchor, line, previous);
    Mask rests =
        is_within(line, blocker->offset, slack, mask_and(can_stay, is_zero(delta.x)), uncertain);
    Lane way = lane_mul(blocker->t, vecs_norm_inf(delta));
    rests = mask_or(rests, mask_and(can_stay, lane_le(way, lane_mul(slack, lane_of(0.5)))));
    Mask moves = mask_unless(blocker->found, rests);
    if (!any_lane(moves)) return previous;

    uncertain_unless(uncertain, moves, is_positive(blocker->t));
    LaneVec point = segments_clamp(path, vecs_add(path.a, vecs_scale(delta, blocker->t)));
    Mask on_x = mask_unless(mask_or(is_zero(delta.y), is_steep(along)), is_zero(delta.x));
    LaneVec lean = top_lean(anchor, line);
    point = line_limit_lanes(line_lanes_of(line->segment), segments_clamp(line->segment, point),
                             mask_unless(moves, on_x), anchor->top, lean, moves, uncertain);
    LaneVec position = position_for_lanes(anchor, point, lean, previous, moves, uncertain);
    Mask is_near = lane_le(vecs_norm_inf(lane_vec_sub(position, previous)), slack);
    moves = mask_unless(moves, mask_and(can_stay, is_near));

    // The straight line to this position is nowhere further from the path than its end is. So if
    // the vertices that were passed are further than that, no other line is in the way.
    point = vecs_add(position, anchor->offset);
    LaneEstimate deviation = cross_estimate_lanes(delta, lane_vec_sub(point, path.a));
    Lane most_deviation =
        lane_add(lane_abs(deviation.value), estimate_margin(deviation, CROSS_ERROR));
    uncertain_unless(uncertain, moves,
                     mask_and(is_over(line, point.x), lane_lt(most_deviation, blocker->clearance)));
    return vecs_pick(moves, position, previous);
}
