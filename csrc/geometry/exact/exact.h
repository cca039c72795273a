// Exact predicates. Every decision about sharp shapes is the sign of a cross product of two
// differences of floats, or the order of two ratios of such products.
//
// Each is tried in three stages: a float filter with an error bound, then double-doubles (which
// settle ties on a grid), then wide integers.
#pragma once

#include "geometry/exact/wide.h"
#include "geometry/vec.h"

// u.x * v.y - u.y * v.x: positive when `v` points to the left of `u`, with y up.
typedef struct {
    ExactVec u, v;
} Cross;

// The filter's relative error bound. Each product has three roundings and the difference one: 4
// units of 2^-53, doubled for safety.
#define CROSS_ERROR 0x1p-50
// Below this a product or its rounding error may have underflowed.
#define CROSS_FLOOR 0x1p-900

// The double-double and integer stages. The sign is exact. An estimate is accepted if it exceeds
// `trust` times the size of its inexact terms: 2^-49 is enough for the sign, and 1/2 for a value
// within 2^-48, relatively.
Scaled cross_refined(const Cross *cross, double trust);

void wide_cross(Wide *result, const Cross *cross);

INLINE ExactVec exact_vec_reversed(ExactVec m) { return (ExactVec){m.from, m.to}; }

// The dot product of `u` and `v`, which is the cross product of `u` and `v` turned to the left.
INLINE Cross dot_as_cross(ExactVec u, ExactVec v) {
    return (Cross){u, {{v.from.y, v.to.x}, {v.to.y, v.from.x}}};
}

// The float estimate; `size` gets the sum of the products' magnitudes.
INLINE double cross_estimate(const Cross *cross, double *size) {
    Vec u = exact_vec_rounded(cross->u), v = exact_vec_rounded(cross->v);
    double left = u.x * v.y, right = u.y * v.x;
    *size = fabs(left) + fabs(right);
    return left - right;
}

INLINE int cross_sign(Cross cross) {
    double size, estimate = cross_estimate(&cross, &size);
    if (fabs(estimate) > (CROSS_ERROR * size) + CROSS_FLOOR) return estimate > 0 ? 1 : -1;
    return sign_of(cross_refined(&cross, 2 * CROSS_ERROR).mantissa);
}

// The sign is exact, and the value within 2^-48, relatively.
INLINE Scaled cross_value(Cross cross) {
    double size, estimate = cross_estimate(&cross, &size);
    if (fabs(estimate) > (0.125 * size) + CROSS_FLOOR) return (Scaled){estimate, 0};
    return cross_refined(&cross, 0.5);
}

// The quotient, which keeps its exact sign: one that underflows is the smallest float, not 0.
INLINE double scaled_ratio(Scaled a, Scaled b) {
    if (a.mantissa == 0) return 0;
    double ratio = a.mantissa / b.mantissa;
    if (RARELY(a.exponent != b.exponent)) {
        int a_exponent, b_exponent;
        ratio = frexp(a.mantissa, &a_exponent) / frexp(b.mantissa, &b_exponent);
        ratio = ldexp(ratio, a.exponent + a_exponent - b.exponent - b_exponent);
    }
    return RARELY(ratio == 0) ? copysign(SMALLEST_DOUBLE, ratio) : ratio;
}

// The exact order of a / b and c / d, as -1, 0 or 1. Neither b nor d is 0.
int cross_ratio_order(const Cross *a, const Cross *b, const Cross *c, const Cross *d);

// The exact order of a - b and c - d.
int difference_order(double a, double b, double c, double d);

// +1 when `point` is to the left of the line from `line.a` to `line.b`, with y up; 0 on it.
INLINE int side_of(Segment line, Vec point) {
    return cross_sign((Cross){exact_vec_along(line), {point, line.a}});
}
