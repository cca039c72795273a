// box_box_sweep, on as many rows as the including file has lanes.
#pragma once

#include "geometry/slabs.h"

typedef struct {
    Mask hit;
    Lane t, t_exit, depth;
    LaneVec normal;
    LaneBox box;
} LaneSweepHit;

// Moves one axis of the box by `shift`, or in the lanes of `stopped` copies the face into it:
// adding would land inside the obstacle as often as not.
INLINE void place_axis(Lane *min, Lane *max, Lane shift, Mask stopped, Mask high, Lane face) {
    Lane size = lane_sub(*max, *min);
    Mask unmoved = lane_eq(lane_pick(high, *min, *max), face);
    Lane flush_min =
        lane_pick(unmoved, *min, lane_sub(face, lane_keep(mask_unless(stopped, high), size)));
    Lane flush_max = lane_pick(unmoved, *max, lane_add(face, lane_keep(high, size)));
    *min = lane_pick(stopped, flush_min, lane_add(*min, shift));
    *max = lane_pick(stopped, flush_max, lane_add(*max, shift));
}

// Rounding keeps order, so a box that misses cannot be rounded into the other's end place.
INLINE LaneSweepHit sweep_miss_lanes(const LanePair *p) {
    const Lane zero = lane_of(0), never = lane_of(INFINITY);
    LaneBox end = {{lane_add(p->box.min.x, p->to.x), lane_add(p->box.min.y, p->to.y)},
                   {lane_add(p->box.max.x, p->to.x), lane_add(p->box.max.y, p->to.y)}};
    return (LaneSweepHit){mask_of_bits(0), never, never, zero, {zero, zero}, end};
}

INLINE LaneSweepHit box_box_lanes(const LanePair *p) {
    LaneSweepHit r;
    LaneContact c;
    slab_test(p, false, &c);
    r.box = p->box;
    r.hit = c.hit;
    r.t = time_or_never(c.hit, c.t);
    r.t_exit = time_or_never(c.hit, c.t_exit);
    r.depth = c.depth;
    r.normal = contact_normal(&c, c.hit);

    Lane t = lane_min(r.t, lane_of(1));
    Lane face_x =
        lane_add(lane_pick(c.high, p->other.max.x, p->other.min.x), lane_mul(t, p->from.x));
    Lane face_y =
        lane_add(lane_pick(c.high, p->other.max.y, p->other.min.y), lane_mul(t, p->from.y));
    place_axis(&r.box.min.x, &r.box.max.x, lane_mul(t, p->to.x), mask_unless(c.hit, c.on_y), c.high,
               face_x);
    place_axis(&r.box.min.y, &r.box.max.y, lane_mul(t, p->to.y), mask_and(c.hit, c.on_y), c.high,
               face_y);
    return r;
}
