// segment_box, on as many rows as the including file has lanes.
#pragma once

#include "geometry/kernels/slabs.h"

typedef struct {
    Mask hit;
    Lane t, t_exit;
    LaneVec normal, point;
} LaneRayHit;

INLINE LaneRayHit ray_miss_lanes(LaneVec end) {
    return (LaneRayHit){
        mask_of_bits(0), lane_of(INFINITY), lane_of(INFINITY), {lane_of(0), lane_of(0)}, end};
}

// One coordinate of the place at `t`: the face itself where `faced`, and never outside the box.
INLINE Lane place_coordinate(Lane start, Lane end, Lane min, Lane max, const LaneContact *c,
                             Mask faced) {
    Lane along = lane_add(start, lane_mul(c->t, lane_sub(end, start)));
    along = lane_min(lane_max(lane_pick(lane_eq(c->t, lane_of(1)), end, along), min), max);
    return lane_pick(c->hit, lane_pick(faced, lane_pick(c->high, max, min), along), end);
}

INLINE LanePair ray_pair(LaneVec start, LaneVec end, LaneBox box) {
    return (LanePair){{start, start}, box, end, start};
}

INLINE LaneRayHit segment_box_lanes(const LanePair *p) {
    LaneVec start = p->from, end = p->to;
    LaneBox box = p->other;
    LaneContact c;
    slab_test(p, true, &c);
    Mask faced = mask_unless(c.hit, c.inside);
    LaneVec point = {
        place_coordinate(start.x, end.x, box.min.x, box.max.x, &c, mask_unless(faced, c.on_y)),
        place_coordinate(start.y, end.y, box.min.y, box.max.y, &c, mask_and(faced, c.on_y))};
    return (LaneRayHit){c.hit, time_or_never(c.hit, c.t), time_or_never(c.hit, c.t_exit),
                        lane_normal(&c, faced), point};
}
