// The slab test of box against box, on as many rows as the including file has lanes.
//
// A rounded difference has the exact sign, and rounding is monotonic. So plain floats decide all
// but times that are nearly equal, and those go to slab_verdict().
#pragma once

#include "geometry/pairs/pairs.h"

typedef struct {
    Lane x, y;
} LaneVec;

typedef struct {
    LaneVec min, max;
} LaneBox;

// `box` moves by `to - from`, relative to `other`.
typedef struct {
    LaneBox box, other;
    LaneVec to, from;
} LanePair;

typedef struct {
    Mask hit, inside;
    Mask on_y, high; // the face: its axis, and whether its normal is positive
    Lane t, t_exit, depth;
} LaneContact;

typedef struct {
    Lane below, above; // the gaps on either side of the obstacle; negative if there is none
    Lane speed, enter, exit;
    Mask backward;
    Mask reached; // false rules a hit out
    Mask within;  // the box is in this slab from before the start
} Slab;

// `never` is the entry time for a miss. It is after 1, and differs for each axis so that two misses
// do not look like a tie.
INLINE Slab slab_of(Lane min, Lane max, Lane other_min, Lane other_max, Lane delta, bool closed,
                    double never) {
    const Lane zero = lane_of(0);
    Slab slab;
    slab.below = lane_sub(other_min, max);
    slab.above = lane_sub(min, other_max);
    slab.speed = lane_abs(delta);
    slab.backward = lane_lt(delta, zero);
    Lane gap = lane_pick(slab.backward, slab.above, slab.below);
    Lane span = lane_sub(zero, lane_pick(slab.backward, slab.below, slab.above));
    // On an axis with no motion these are infinite, or NaN where the boxes just touch. A NaN means
    // never for an open box, and always for a closed one.
    Lane enter = lane_div(gap, slab.speed), exit = lane_div(span, slab.speed);
    slab.enter = lane_max(closed ? enter : lane_min(enter, lane_of(never)), zero);
    slab.exit = exit;
    slab.within = lane_lt(gap, zero);
    slab.reached = lane_lt(zero, span);
    if (closed) {
        slab.within = mask_or(slab.within, lane_eq(slab.speed, zero));
        slab.reached = mask_and(lane_le(gap, slab.speed), lane_le(zero, span));
    }
    return slab;
}

INLINE Mask may_meet_on_axis(Lane min, Lane max, Lane other_min, Lane other_max, Lane delta) {
    return mask_and(lane_le(lane_sub(other_min, max), lane_max(delta, lane_of(0))),
                    lane_le(lane_min(delta, lane_of(0)), lane_sub(other_max, min)));
}

// A quick test, which most pairs fail. If it is false, slab_test() would find no hit.
INLINE bool any_may_meet(const LanePair *p) {
    return mask_bits(mask_and(may_meet_on_axis(p->box.min.x, p->box.max.x, p->other.min.x,
                                               p->other.max.x, lane_sub(p->to.x, p->from.x)),
                              may_meet_on_axis(p->box.min.y, p->box.max.y, p->other.min.y,
                                               p->other.max.y, lane_sub(p->to.y, p->from.y)))) != 0;
}

// Times up to 1 have three roundings each.
INLINE Mask nearly_equal(Lane a, Lane b) {
    return lane_le(lane_abs(lane_sub(a, b)), lane_of(0x1p-50));
}

// How far a point is from a grid of step 2^-8.
INLINE Lane off_grid(LaneVec v) {
    const Lane shift = lane_of(0x1p44);
    Lane x = lane_abs(v.x), y = lane_abs(v.y);
    return lane_add(lane_abs(lane_sub(lane_sub(lane_add(x, shift), shift), x)),
                    lane_abs(lane_sub(lane_sub(lane_add(y, shift), shift), y)));
}

// On that grid, lengths under 2^18 are exact and have 26 bits, so two quotients of them are equal
// as floats only if they are truly equal. The float result then needs no exact stage.
INLINE Mask on_grid(const LanePair *p, Lane longest) {
    Lane off = lane_add(lane_add(off_grid(p->box.min), off_grid(p->box.max)),
                        lane_add(off_grid(p->other.min), off_grid(p->other.max)));
    off = lane_add(off, lane_add(off_grid(p->to), off_grid(p->from)));
    return mask_and(lane_eq(off, lane_of(0)), lane_lt(longest, lane_of(0x1p18)));
}

INLINE double lane_at(Lane lane, int index) {
    double values[LANES];
    lane_store(values, lane);
    return values[index];
}
INLINE Vec lane_vec_at(LaneVec v, int i) { return (Vec){lane_at(v.x, i), lane_at(v.y, i)}; }
INLINE Box lane_box_at(LaneBox b, int i) {
    return (Box){lane_vec_at(b.min, i), lane_vec_at(b.max, i)};
}

typedef struct {
    unsigned hit, on_y, high;
} VerdictBits;

static OUT_OF_LINE VerdictBits decide_exactly(const LanePair *p, unsigned lanes, bool closed) {
    VerdictBits bits = {0, 0, 0};
    for (; lanes; lanes &= lanes - 1) {
        int i = lowest_bit(lanes);
        ExactVec motion = {lane_vec_at(p->to, i), lane_vec_at(p->from, i)};
        Verdict v = slab_verdict(lane_box_at(p->box, i), motion, lane_box_at(p->other, i), closed);
        bits.hit |= (unsigned)v.hit << i;
        bits.on_y |= (unsigned)(face_axis(v.face) == AXIS_Y) << i;
        bits.high |= (unsigned)(face_side(v.face) > 0) << i;
    }
    return bits;
}

// Finds the minimum translation, for lanes that start overlapping. Returns the lanes where it is a
// tie.
INLINE Mask min_translation_lanes(const Slab *x, const Slab *y, LaneContact *c) {
    Lane gap_x = lane_max(x->above, x->below), gap_y = lane_max(y->above, y->below);
    Mask on_y = lane_le(gap_x, gap_y);
    Lane above = lane_pick(on_y, y->above, x->above), below = lane_pick(on_y, y->below, x->below);
    c->on_y = mask_pick(c->inside, on_y, c->on_y);
    c->high = mask_pick(c->inside, lane_le(below, above), c->high);
    c->depth = lane_keep(c->inside, lane_abs(lane_max(gap_x, gap_y)));
    return mask_and(c->inside, mask_or(lane_eq(gap_x, gap_y), lane_eq(above, below)));
}

INLINE void slab_test(const LanePair *p, bool closed, LaneContact *c) {
    Slab x = slab_of(p->box.min.x, p->box.max.x, p->other.min.x, p->other.max.x,
                     lane_sub(p->to.x, p->from.x), closed, 2);
    Slab y = slab_of(p->box.min.y, p->box.max.y, p->other.min.y, p->other.max.y,
                     lane_sub(p->to.y, p->from.y), closed, 3);
    Mask reached = mask_and(x.reached, y.reached);

    // Capped just after 1, so that an earlier entry is one within the move.
    Lane exit = lane_min(x.exit, lane_min(y.exit, lane_of(1 + DBL_EPSILON)));
    c->t = lane_max(x.enter, y.enter);
    c->t_exit = lane_min(exit, lane_of(1));
    c->depth = lane_of(0);
    c->inside = mask_and(reached, mask_and(x.within, y.within));
    c->hit =
        mask_or(c->inside, mask_and(reached, closed ? lane_le(c->t, exit) : lane_lt(c->t, exit)));
    c->on_y = mask_or(x.within, mask_unless(lane_le(x.enter, y.enter), y.within));
    c->high = mask_pick(c->on_y, y.backward, x.backward);

    Mask uncertain = mask_unless(nearly_equal(x.enter, y.enter), mask_or(x.within, y.within));
    uncertain = mask_and(mask_or(uncertain, nearly_equal(c->t, c->t_exit)),
                         mask_unless(reached, c->inside));
    // With several lanes this is always done, because a branch on it would be unpredictable.
    if (!closed && (LANES > 1 || RARELY(mask_bits(c->inside))))
        uncertain = mask_or(uncertain, min_translation_lanes(&x, &y, c));
    if (RARELY(mask_bits(uncertain))) {
        uncertain =
            mask_unless(uncertain, on_grid(p, lane_max(lane_max(x.speed, y.speed), c->depth)));
        if (mask_bits(uncertain)) {
            LanePair copy = *p; // so that only this branch needs the rows in memory
            VerdictBits bits = decide_exactly(&copy, mask_bits(uncertain), closed);
            c->hit = mask_pick(uncertain, mask_of_bits(bits.hit), c->hit);
            c->on_y = mask_pick(uncertain, mask_of_bits(bits.on_y), c->on_y);
            c->high = mask_pick(uncertain, mask_of_bits(bits.high), c->high);
        }
    }
    c->t_exit = lane_max(c->t_exit, c->t);
}

// The normal of the face, for the lanes of `faced`.
INLINE LaneVec lane_normal(const LaneContact *c, Mask faced) {
    Lane sign = lane_pick(c->high, lane_of(1), lane_of(-1));
    return (LaneVec){lane_keep(mask_unless(faced, c->on_y), sign),
                     lane_keep(mask_and(faced, c->on_y), sign)};
}

INLINE Lane time_or_never(Mask hit, Lane t) { return lane_pick(hit, t, lane_of(INFINITY)); }
