// The float filter of segment_plane and segment_segment, on as many rows as the including file has
// lanes. It finds the rows that surely miss.
#pragma once

#include "geometry/kernels/slabs.h"

typedef struct {
    Mask left, right; // neither, if the filter cannot tell
} LaneSide;

INLINE LaneVec lane_vec_sub(LaneVec a, LaneVec b) {
    return (LaneVec){lane_sub(a.x, b.x), lane_sub(a.y, b.y)};
}

INLINE LaneSide lane_side(LaneVec origin, LaneVec along, LaneVec point) {
    LaneVec offset = lane_vec_sub(point, origin);
    Lane left = lane_mul(along.x, offset.y), right = lane_mul(along.y, offset.x);
    Lane size = lane_add(lane_abs(left), lane_abs(right));
    Lane error = lane_add(lane_mul(size, lane_of(CROSS_ERROR)), lane_of(CROSS_FLOOR));
    return (LaneSide){lane_lt(error, lane_sub(left, right)), lane_lt(error, lane_sub(right, left))};
}

INLINE Mask surely_on_one_side(LaneVec origin, LaneVec along, LaneVec a, LaneVec b) {
    LaneSide first = lane_side(origin, along, a), second = lane_side(origin, along, b);
    return mask_or(mask_and(first.left, second.left), mask_and(first.right, second.right));
}

INLINE Mask misses_plane(LaneVec start, LaneVec end, LaneVec origin, LaneVec normal) {
    LaneVec along = {normal.y, lane_sub(lane_of(0), normal.x)};
    return surely_on_one_side(origin, along, start, end);
}

INLINE Mask misses_segment(LaneVec start, LaneVec end, LaneVec a, LaneVec b) {
    return mask_or(surely_on_one_side(a, lane_vec_sub(b, a), start, end),
                   surely_on_one_side(start, lane_vec_sub(end, start), a, b));
}
