// Exact predicates for round shapes: how a distance compares with a radius.
//
// Each is tried in a float filter with an error bound, then in double-doubles, then in wide
// integers. A float stage that overflows fails its test, so the next stage decides. Below, `u` is
// 2^-53, `w` is an offset, `e` a direction and `R` the radius.
#pragma once

#include "geometry/exact/double_double.h"
#include "geometry/exact/exact.h"
#include "geometry/exact/scaled.h"
#include "geometry/shapes/convex.h"

// The exact sum `own + other`. It is kept as two terms, because the sum would be rounded.
typedef struct {
    double own, other;
} Radius;

INLINE double radius_rounded(Radius radius) { return radius.own + radius.other; }
INLINE DoubleDouble radius_dd(Radius radius) { return dd_difference(radius.own, -radius.other); }

// Values of `margin`: the factor by which an estimate must exceed its error bound. The first gives
// an exact sign, and the second also a value within 2^-48, relatively.
#define FOR_SIGN 1.0
#define FOR_VALUE 0x1p48

// high - low - R. The sign is exact, and the value within one ulp.
INLINE double axis_gap(double high, double low, Radius radius) {
    DoubleDouble distance = dd_difference(high, low), reach = radius_dd(radius);
    if (distance.tail == 0 && reach.tail == 0) return distance.head - reach.head;
    return dd_subtract(distance, reach).head;
}

// The later stages of the three tests below.
Scaled disc_power_refined(const ExactVec *offset, Radius radius, double margin);
Scaled strip_power_refined(const ExactVec *along, const ExactVec *offset, Radius radius,
                           double margin);
int junction_side_exactly(const ExactVec *heading, const ExactVec *offset, const ExactVec *along,
                          Radius radius);

// w.w - R^2: negative when (0, 0) is inside the disc about `offset`.
INLINE Scaled disc_power(const ExactVec *offset, Radius radius, double margin) {
    Vec w = exact_vec_rounded(*offset);
    double r = radius_rounded(radius), distance_term = vec_dot(w, w), radius_term = r * r;
    // Each square is within 3u, their sum within 4u, and the difference adds one more.
    double error = 0x1.5p-51 * (distance_term + radius_term);
    if (fabs(distance_term - radius_term) > (margin * error) + CROSS_FLOOR)
        return scaled_of(distance_term - radius_term);
    return disc_power_refined(offset, radius, margin);
}

// (e x w)^2 - R^2 e.e: negative when (0, 0) is nearer than R to the line through `offset`.
INLINE Scaled strip_power(const ExactVec *along, const ExactVec *offset, Radius radius,
                          double margin) {
    double size, height = cross_estimate(&(Cross){*along, *offset}, &size);
    Vec reach = vec_scale(exact_vec_rounded(*along), radius_rounded(radius));
    double distance_term = height * height, radius_term = vec_dot(reach, reach);
    // The height is within 4u of `size`, so its square is within 9u of height * size, plus (4u
    // size)^2. The radius term is within 8u, and the difference adds one more.
    double error = 0x1.5p-50 * (((fabs(height) + (0x1p-52 * size)) * size) + radius_term);
    if (fabs(distance_term - radius_term) > (margin * error) + CROSS_FLOOR)
        return scaled_of(distance_term - radius_term);
    return strip_power_refined(along, offset, radius, margin);
}

// A grown edge joins the arc about its end `offset` at a point R to the right of that end. This is
// the side_of() that point from the line through (0, 0) with `heading`: the sign of
// (d x w) |e| - R d.e.
INLINE int junction_side(const ExactVec *heading, const ExactVec *offset, const ExactVec *along,
                         Radius radius) {
    Vec d = exact_vec_rounded(*heading), e = exact_vec_rounded(*along);
    e = vec_scale(e, square_safe_scale(e));
    double length = is_on_axis(e) ? fabs(e.x + e.y) : sqrt(vec_dot(e, e));
    double size, across = cross_estimate(&(Cross){*heading, *offset}, &size);
    double r = radius_rounded(radius), estimate = (across * length) - (r * vec_dot(d, e));
    // The first term is within 8u of its size, the second within 6u, and the difference adds one
    // more. A product that underflowed has since been multiplied by less than 2^370.
    size = (size * length) + (r * (fabs(d.x * e.x) + fabs(d.y * e.y)));
    if (fabs(estimate) > (0x1p-49 * size) + 0x1p-700) return estimate > 0 ? 1 : -1;
    return junction_side_exactly(heading, offset, along, radius);
}

// e x w - R |e|: how far (0, 0) is beyond the line through `offset`, once that is moved R to its
// right, times |e|. The sign is exact. It is given as a quotient, whose parts are within 2^-48 and
// 2^-48 + 3u, relatively, so that a caller can divide it further with no underflow.
typedef struct {
    Scaled top, bottom;
} Clearance;

Clearance slope_clearance(const ExactVec *along, const ExactVec *offset, Radius radius,
                          double margin);

// The same for a direction of length 1 along an axis.
INLINE double axis_clearance(Vec along, const ExactVec *offset, Radius radius) {
    Axis axis = along.x == 0 ? AXIS_X : AXIS_Y;
    double to = vec_get(offset->to, axis), from = vec_get(offset->from, axis);
    return along.x > along.y ? axis_gap(to, from, radius) : axis_gap(from, to, radius);
}

// The order of the distances from (0, 0) to two lines, each through an offset.
int line_distance_order(const Cross *a, const Cross *b);

// Parts of the exact stages.
void wide_length_squared(Wide *result, const ExactVec *v);
// R^2 times `factor`
void wide_times_radius_squared(Wide *result, const Wide *factor, Radius radius);
void wide_strip_power(Wide *result, const ExactVec *along, const ExactVec *offset, Radius radius);
