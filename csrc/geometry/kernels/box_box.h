// box_box_sweep, on as many rows as the including file has lanes.
#pragma once

#include "geometry/kernels/slabs.h"

typedef struct {
    Mask hit;
    Lane t, t_exit, depth;
    LaneVec normal;
    LaneBox box;
} LaneSweepHit;

// A box's extent on one axis.
typedef struct {
    Lane min, max;
} LaneRange;

INLINE Lane on_face_axis(const LaneContact *c, LaneVec v) { return lane_pick(c->on_y, v.y, v.x); }

// The box's extent on the axis of the face. The face's coordinate is copied into it, because adding
// `t * delta` would end inside the obstacle as often as not.
INLINE LaneRange flush_range(const LanePair *p, const LaneContact *c, Lane t) {
    Lane min = on_face_axis(c, p->box.min), max = on_face_axis(c, p->box.max);
    Lane face = lane_pick(c->high, on_face_axis(c, p->other.max), on_face_axis(c, p->other.min));
    face = lane_add(face, lane_mul(t, on_face_axis(c, p->from)));
    Lane front = lane_pick(c->high, min, max), back = lane_pick(c->high, max, min);
    back = lane_pick(lane_eq(front, face), back, lane_add(face, lane_sub(back, front)));
    return (LaneRange){lane_min(face, back), lane_max(face, back)};
}

INLINE void place_axis(Lane *min, Lane *max, Lane shift, Mask stopped, LaneRange flush) {
    *min = lane_pick(stopped, flush.min, lane_add(*min, shift));
    *max = lane_pick(stopped, flush.max, lane_add(*max, shift));
}

// Rounding is monotonic, so a box that misses cannot be rounded into the other box's end position.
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
    r.normal = lane_normal(&c, c.hit);

    Lane t = lane_min(r.t, lane_of(1));
    LaneRange flush = flush_range(p, &c, t);
    place_axis(&r.box.min.x, &r.box.max.x, lane_mul(t, p->to.x), mask_unless(c.hit, c.on_y), flush);
    place_axis(&r.box.min.y, &r.box.max.y, lane_mul(t, p->to.y), mask_and(c.hit, c.on_y), flush);
    return r;
}
