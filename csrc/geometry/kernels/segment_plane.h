// segment_plane for segments that surely cross, on as many rows as the including file has lanes.
#pragma once

#include "geometry/kernels/place_lanes.h"

typedef struct {
    Mask uncertain; // the scalar call must do these lanes
    Lane t;
    LaneVec normal, point;
} LaneCrossing;

// As snap_axis(), true for y.
INLINE Mask snaps_on_y(LaneVec delta, LaneVec along) {
    Mask upright_path = mask_unless(is_zero(delta.x), is_zero(along.x));
    Mask level_path = mask_unless(is_zero(delta.y), is_zero(along.y));
    return mask_or(upright_path,
                   mask_unless(lane_le(lane_abs(along.y), lane_abs(along.x)), level_path));
}

// It makes the same roundings as the scalar call.
INLINE LaneCrossing cross_plane_lanes(LaneSegment path, LaneVec origin, LaneVec normal) {
    const Mask all = mask_of_bits((1U << LANES) - 1);
    const LaneEndlessLine line = {origin, {vecs_of((Vec){0, 0}), {normal.y, negated(normal.x)}}};
    LaneVec along = line.along.b, delta = segments_along(path);
    LaneSide start = lane_side(origin, along, path.a), end = lane_side(origin, along, path.b);
    Mask crosses = mask_or(mask_and(start.left, end.right), mask_and(start.right, end.left));
    // A tiny normal would have to be scaled up before it is squared.
    Mask wanted = mask_and(crosses, lane_le(lane_of(0x1p-500), vecs_norm_inf(normal)));
    LaneCrossing hit = {.uncertain = mask_unless(all, wanted)};

    Lane distance =
        cross_value_lanes(line.along, (LaneSegment){origin, path.a}, wanted, &hit.uncertain);
    Lane speed = cross_value_lanes(path, line.along, wanted, &hit.uncertain);
    hit.t = lane_min(scaled_ratio_lanes(distance, speed, wanted, &hit.uncertain), lane_of(1));

    Lane side = lane_pick(start.left, lane_of(1), lane_of(-1));
    LaneVec facing = vecs_scale(normal, side);
    Lane length = lane_sqrt(lane_add(lane_mul(facing.x, facing.x), lane_mul(facing.y, facing.y)));
    hit.normal =
        vecs_clear_negative_zero((LaneVec){lane_div(facing.x, length), lane_div(facing.y, length)});

    LaneVec point = vecs_pick(lane_eq(hit.t, lane_of(1)), path.b,
                              segments_clamp(path, vecs_add(path.a, vecs_scale(delta, hit.t))));
    LaneVec lean = {sign_of_lanes(facing.x), sign_of_lanes(facing.y)};
    hit.point =
        line_limit_lanes(line, point, snaps_on_y(delta, along), side, lean, wanted, &hit.uncertain);
    return hit;
}
