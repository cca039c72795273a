// The geometry of two bodies.
#pragma once

#include "geometry/body.h"
#include "geometry/pairs/round_pairs.h"

// Where two bodies first meet if each goes straight by its delta. The normal is toward the first.
INLINE bool bodies_meet(const Body *a, Vec a_delta, const Body *b, Vec b_delta, SweepHit *hit) {
    return round_box_sweep(&a->box, body_radius(a), &(ExactVec){a_delta, b_delta}, &b->box,
                           body_radius(b), hit);
}

// Whether the first would go into a still second one by more than the tolerance.
INLINE bool runs_into(const Body *a, Vec delta, const Body *b, SweepHit *hit) {
    return boxes_meet(body_cast_by(a, delta).reach, body_bounds(b)) &&
           bodies_meet(a, delta, b, (Vec){0, 0}, hit) &&
           -vec_dot(delta, hit->normal) * (1 - hit->t) > body_tolerance(a);
}

// How far the second must go against a normal, to be beyond the first. Negative for a gap.
INLINE double depth_along(const Body *a, const Body *b, Vec normal) {
    return body_extent(a, vec_negate(normal)) + body_extent(b, normal);
}

// Lengthens a displacement along a unit vector by the few ulps that rounding may leave a body
// inside another. An overlap that rounding does not explain stays.
INLINE Vec rounded_clear_of(const Body *body, Vec delta, Vec way, const Body *other) {
    double scale = greater(body_scale(body), body_scale(other));
    Vec longer = delta;
    for (double extra = ulp(scale); extra <= repair_limit(scale);) {
        Body end = body_shift(*body, longer);
        if (!bodies_overlap(&end, other)) return longer;
        longer = vec_add(delta, vec_scale(way, extra));
        extra *= 2;
    }
    return delta;
}
