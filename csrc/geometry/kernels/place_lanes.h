// The common cases of exact.h and place.h, on as many rows as the including file has lanes.
//
// Each function makes the same roundings as the one that it is named after, in the lanes that are
// `wanted`. Where that one would take a rarer branch, it adds the lane to `uncertain` instead, and
// the caller redoes the row with the scalar code.
#pragma once

#include "geometry/exact/exact.h"
#include "geometry/kernels/line_filter.h"

INLINE bool any_lane(Mask mask) { return mask_bits(mask) != 0; }
INLINE Mask is_zero(Lane a) { return lane_eq(a, lane_of(0)); }
INLINE Mask is_positive(Lane a) { return lane_lt(lane_of(0), a); }
INLINE Lane negated(Lane a) { return lane_mul(a, lane_of(-1)); }
INLINE void uncertain_unless(Mask *uncertain, Mask wanted, Mask holds) {
    *uncertain = mask_or(*uncertain, mask_unless(wanted, holds));
}

INLINE LaneVec vecs_of(Vec v) { return (LaneVec){lane_of(v.x), lane_of(v.y)}; }
INLINE LaneVec vecs_add(LaneVec a, LaneVec b) {
    return (LaneVec){lane_add(a.x, b.x), lane_add(a.y, b.y)};
}
INLINE LaneVec vecs_scale(LaneVec a, Lane k) {
    return (LaneVec){lane_mul(a.x, k), lane_mul(a.y, k)};
}
INLINE LaneVec vecs_min(LaneVec a, LaneVec b) {
    return (LaneVec){lane_min(a.x, b.x), lane_min(a.y, b.y)};
}
INLINE LaneVec vecs_max(LaneVec a, LaneVec b) {
    return (LaneVec){lane_max(a.x, b.x), lane_max(a.y, b.y)};
}
INLINE LaneVec vecs_pick(Mask mask, LaneVec yes, LaneVec no) {
    return (LaneVec){lane_pick(mask, yes.x, no.x), lane_pick(mask, yes.y, no.y)};
}
INLINE LaneVec vecs_clear_negative_zero(LaneVec a) { return vecs_add(a, vecs_of((Vec){0, 0})); }
INLINE Mask vecs_equal(LaneVec a, LaneVec b) {
    return mask_and(lane_eq(a.x, b.x), lane_eq(a.y, b.y));
}
INLINE Lane vecs_norm_inf(LaneVec a) { return lane_max(lane_abs(a.x), lane_abs(a.y)); }

typedef struct {
    LaneVec a, b;
} LaneSegment;

INLINE LaneVec segments_along(LaneSegment s) { return lane_vec_sub(s.b, s.a); }
// Clamps a point to the segment's bounds.
INLINE LaneVec segments_clamp(LaneSegment s, LaneVec point) {
    return vecs_min(vecs_max(point, vecs_min(s.a, s.b)), vecs_max(s.a, s.b));
}

// The next two need no access to a float's bits. A multiple of x by a little over 2^-53 is more
// than half of the step to either neighbour, and less than one and a half.
INLINE Lane next_float_lanes(Lane x, Lane direction, Mask wanted, Mask *uncertain) {
    uncertain_unless(uncertain, wanted, lane_lt(lane_of(CROSS_FLOOR), lane_abs(x)));
    Lane step = lane_mul(lane_abs(x), lane_of(0x1p-53 + 0x1p-105));
    return lane_pick(wanted, lane_add(x, lane_mul(direction, step)), x);
}

// An ulp of `large` is the power of two at or below `scale`, and rounding the product takes one
// off.
INLINE Lane contact_slop_lanes(Lane scale) {
    Lane large = lane_mul(scale, lane_of(0x1p52 + 1));
    Lane power = lane_sub(large, lane_mul(large, lane_of(1 - 0x1p-53)));
    return lane_max(lane_mul(power, lane_of(contact_slop(1))), lane_of(contact_slop(0)));
}

// `side` may be 0, for the plain difference.
INLINE Lane solve_sum_lanes(Lane limit, Lane offset, Lane side, Mask wanted, Mask *uncertain) {
    Lane x = lane_sub(limit, offset), least = lane_mul(side, limit);
    Mask falls_short = mask_and(wanted, lane_lt(lane_mul(side, lane_add(x, offset)), least));
    if (!any_lane(falls_short)) return x;
    x = next_float_lanes(x, side, falls_short, uncertain);
    uncertain_unless(uncertain, falls_short, lane_le(least, lane_mul(side, lane_add(x, offset))));
    return x;
}

typedef struct {
    Lane head, tail;
} LaneDoubleDouble;

INLINE LaneDoubleDouble dd_difference_lanes(Lane a, Lane b) {
    Lane head = lane_sub(a, b), b_share = lane_sub(a, head);
    return (LaneDoubleDouble){head,
                              lane_add(lane_sub(a, lane_add(head, b_share)), lane_sub(b_share, b))};
}

INLINE LaneDoubleDouble halves_lanes(Lane a) {
    Lane spread = lane_mul(a, lane_of(0x1p27 + 1)), head = lane_sub(spread, lane_sub(spread, a));
    return (LaneDoubleDouble){head, lane_sub(a, head)};
}

INLINE LaneDoubleDouble dd_product_lanes(Lane a, Lane b) {
    LaneDoubleDouble p = halves_lanes(a), q = halves_lanes(b);
    Lane head = lane_mul(a, b);
    Lane rest = lane_add(lane_sub(lane_mul(p.head, q.head), head), lane_mul(p.head, q.tail));
    return (LaneDoubleDouble){
        head, lane_add(lane_add(rest, lane_mul(p.tail, q.head)), lane_mul(p.tail, q.tail))};
}

// A cross product in plain floats, and the sum of its products' magnitudes.
typedef struct {
    Lane value, size;
} LaneEstimate;

INLINE LaneEstimate cross_estimate_lanes(LaneVec u, LaneVec v) {
    Lane left = lane_mul(u.x, v.y), right = lane_mul(u.y, v.x);
    return (LaneEstimate){lane_sub(left, right), lane_add(lane_abs(left), lane_abs(right))};
}

INLINE Lane estimate_margin(LaneEstimate estimate, double share) {
    return lane_add(lane_mul(lane_of(share), estimate.size), lane_of(CROSS_FLOOR));
}

// The cross product of the directions of two segments. The value is within 2^-50 / `trust`,
// relatively.
INLINE Lane cross_refined_lanes(LaneSegment u, LaneSegment v, double trust, Mask wanted,
                                Mask *uncertain) {
    LaneDoubleDouble a = dd_difference_lanes(u.b.x, u.a.x), b = dd_difference_lanes(v.b.y, v.a.y);
    LaneDoubleDouble c = dd_difference_lanes(u.b.y, u.a.y), d = dd_difference_lanes(v.b.x, v.a.x);
    LaneDoubleDouble left = dd_product_lanes(a.head, b.head),
                     right = dd_product_lanes(c.head, d.head);
    Mask in_range =
        lane_le(lane_of(CROSS_FLOOR), lane_add(lane_abs(left.head), lane_abs(right.head)));

    LaneDoubleDouble low = dd_difference_lanes(left.tail, right.tail);
    Lane value = lane_add(lane_add(lane_sub(left.head, right.head), low.head), low.tail);
    Lane terms[] = {lane_mul(a.head, b.tail), lane_mul(a.tail, b.head), lane_mul(c.head, d.tail),
                    lane_mul(c.tail, d.head)};
    Lane size = lane_add(lane_add(lane_abs(terms[0]), lane_abs(terms[1])),
                         lane_add(lane_abs(terms[2]), lane_abs(terms[3])));
    value = lane_add(value, lane_sub(lane_add(terms[0], terms[1]), lane_add(terms[2], terms[3])));
    Lane least = lane_add(lane_mul(lane_of(trust), size), lane_of(0x1p-1000));
    Mask trusted = mask_and(in_range, lane_lt(least, lane_abs(value)));
    if (!any_lane(mask_unless(wanted, trusted))) return value;

    Lane tails = lane_add(lane_add(lane_abs(a.tail), lane_abs(b.tail)),
                          lane_add(lane_abs(c.tail), lane_abs(d.tail)));
    Mask cancels = mask_and(mask_and(in_range, is_zero(tails)),
                            mask_and(lane_eq(left.head, right.head), is_zero(low.head)));
    Mask vanishes = mask_and(mask_or(is_zero(a.head), is_zero(b.head)),
                             mask_or(is_zero(c.head), is_zero(d.head)));
    uncertain_unless(uncertain, wanted, mask_or(trusted, mask_or(cancels, vanishes)));
    return lane_keep(trusted, value);
}

// The estimate where it is more than `share` of its size, and elsewhere the refined value.
INLINE Lane cross_within(LaneSegment u, LaneSegment v, double share, double trust, Mask wanted,
                         Mask *uncertain) {
    LaneEstimate estimate = cross_estimate_lanes(segments_along(u), segments_along(v));
    Mask close =
        mask_unless(wanted, lane_lt(estimate_margin(estimate, share), lane_abs(estimate.value)));
    if (!any_lane(close)) return estimate.value;
    return lane_pick(close, cross_refined_lanes(u, v, trust, close, uncertain), estimate.value);
}

INLINE Lane cross_value_lanes(LaneSegment u, LaneSegment v, Mask wanted, Mask *uncertain) {
    return cross_within(u, v, 0.125, 0.5, wanted, uncertain);
}

// Only its sign is that of side_of().
INLINE Lane side_of_lanes(LaneSegment line, LaneVec point, Mask wanted, Mask *uncertain) {
    return cross_within(line, (LaneSegment){line.a, point}, CROSS_ERROR, 0.5, wanted, uncertain);
}

INLINE Lane scaled_ratio_lanes(Lane a, Lane b, Mask wanted, Mask *uncertain) {
    Lane ratio = lane_div(a, b);
    uncertain_unless(uncertain, wanted, mask_or(is_zero(a), is_positive(lane_abs(ratio))));
    return lane_add(ratio, lane_of(0));
}

// -1, 0 or 1.
INLINE Lane sign_of_lanes(Lane a) {
    return lane_sub(lane_keep(is_positive(a), lane_of(1)),
                    lane_keep(lane_lt(a, lane_of(0)), lane_of(1)));
}

// As a Line: `along` stands for the exact difference of its ends.
typedef struct {
    LaneVec origin;
    LaneSegment along;
} LaneEndlessLine;

INLINE LaneEndlessLine line_lanes_of(LaneSegment s) { return (LaneEndlessLine){s.a, s}; }

// `point`, with its y or else its x replaced by a line_limit() that is not strict. `lean` has the
// signs of the normal on the line's `side`.
INLINE LaneVec line_limit_lanes(LaneEndlessLine line, LaneVec point, Mask on_y, Lane side,
                                LaneVec lean, Mask wanted, Mask *uncertain) {
    LaneVec along = segments_along(line.along);
    Mask sloped = mask_unless(wanted, is_zero(lane_pick(on_y, along.y, along.x)));
    // Only one float is the limit, so the step need not be the scalar call's. One that is within
    // 2^-39 will do, with a wider margin below, and far fewer lanes then need exact integers.
    Lane offset = cross_within(line.along, (LaneSegment){line.origin, point}, 0.125, 0x1p-10,
                               sloped, uncertain);
    Lane step =
        scaled_ratio_lanes(offset, lane_pick(on_y, negated(along.x), along.y), sloped, uncertain);
    Lane before = lane_pick(on_y, point.y, point.x), value = lane_add(before, step);
    uncertain_unless(uncertain, sloped,
                     lane_le(lane_abs(step), lane_mul(lane_of(0x1p-8), lane_abs(value))));

    Lane direction = lane_pick(on_y, lean.y, lean.x);
    Lane beyond = lane_mul(direction, lane_sub(lane_sub(value, before), step));
    Lane margin =
        lane_add(lane_mul(lane_of(0x1p-36), lane_abs(step)), lane_of(2 * SMALLEST_DOUBLE));
    value = next_float_lanes(value, direction, mask_and(sloped, lane_lt(margin, negated(beyond))),
                             uncertain);
    value = lane_pick(sloped, value, lane_pick(on_y, line.origin.y, line.origin.x));
    point = (LaneVec){lane_pick(on_y, point.x, value), lane_pick(on_y, value, point.y)};

    Mask tied = mask_unless(mask_and(sloped, lane_le(lane_abs(beyond), margin)), is_zero(step));
    if (RARELY(any_lane(tied))) {
        Lane height = lane_mul(side, cross_within(line.along, (LaneSegment){line.origin, point},
                                                  CROSS_ERROR, 0.5, tied, uncertain));
        uncertain_unless(uncertain, tied, lane_le(lane_of(0), height));
    }
    return point;
}
