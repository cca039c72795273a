#include "geometry/exact/round_exact.h"

void wide_length_squared(Wide *result, const ExactVec *v) {
    Cross dot = dot_as_cross(*v, *v);
    wide_cross(result, &dot);
}

static void wide_radius_squared(Wide *result, Radius radius) {
    Wide sum;
    wide_difference(&sum, radius.own, -radius.other);
    wide_multiply(result, &sum, &sum);
}

void wide_times_radius_squared(Wide *result, const Wide *factor, Radius radius) {
    Wide square;
    wide_radius_squared(&square, radius);
    wide_multiply(result, &square, factor);
}

static void wide_cross_squared(Wide *result, const Cross *cross) {
    Wide value;
    wide_cross(&value, cross);
    wide_multiply(result, &value, &value);
}

// cross^2 * v.v
static void wide_cross_squared_by(Wide *result, const Cross *cross, const ExactVec *v) {
    Wide square, length;
    wide_cross_squared(&square, cross);
    wide_length_squared(&length, v);
    wide_multiply(result, &square, &length);
}

void wide_strip_power(Wide *result, const ExactVec *along, const ExactVec *offset, Radius radius) {
    Wide distance_term, length, radius_term;
    wide_cross_squared(&distance_term, &(Cross){*along, *offset});
    wide_length_squared(&length, along);
    wide_times_radius_squared(&radius_term, &length, radius);
    wide_subtract(result, &distance_term, &radius_term);
}

static OUT_OF_LINE Scaled disc_power_by_integers(const ExactVec *offset, Radius radius) {
    Wide distance_term, radius_term, power;
    wide_length_squared(&distance_term, offset);
    wide_radius_squared(&radius_term, radius);
    wide_subtract(&power, &distance_term, &radius_term);
    return wide_round(&power);
}

static OUT_OF_LINE Scaled strip_power_by_integers(const ExactVec *along, const ExactVec *offset,
                                                  Radius radius) {
    Wide power;
    wide_strip_power(&power, along, offset, radius);
    return wide_round(&power);
}

INLINE DoubleDouble dd_on_axis(const ExactVec *v, Axis axis) {
    return dd_difference(vec_get(v->to, axis), vec_get(v->from, axis));
}

INLINE DoubleDouble dd_length_squared(DoubleDouble x, DoubleDouble y) {
    return dd_subtract(dd_multiply(x, x), dd_negated(dd_multiply(y, y)));
}

// The square of the offset on one axis, minus R^2, as the product of a difference and a sum.
static Scaled axis_power(const ExactVec *offset, Axis axis, Radius radius) {
    double to = vec_get(offset->to, axis), from = vec_get(offset->from, axis);
    double gap = axis_gap(greater(to, from), lesser(to, from), radius);
    return scaled_product(scaled_of(gap), scaled_of(fabs(to - from) + radius_rounded(radius)));
}

Scaled disc_power_refined(const ExactVec *offset, Radius radius, double margin) {
    DoubleDouble x = dd_on_axis(offset, AXIS_X), y = dd_on_axis(offset, AXIS_Y),
                 r = radius_dd(radius);
    if (x.head == 0 || y.head == 0)
        return axis_power(offset, x.head == 0 ? AXIS_Y : AXIS_X, radius);
    DoubleDouble distance_term = dd_length_squared(x, y), radius_term = dd_multiply(r, r);
    double power = dd_subtract(distance_term, radius_term).head;
    // A product and two sums make 2^-102; the rest is for the rounding of the result.
    double error = 0x1p-101 * (distance_term.head + radius_term.head);
    if (fabs(power) > (margin * error) + CROSS_FLOOR) return scaled_of(power);
    return disc_power_by_integers(offset, radius);
}

Scaled strip_power_refined(const ExactVec *along, const ExactVec *offset, Radius radius,
                           double margin) {
    DoubleDouble x = dd_on_axis(along, AXIS_X), y = dd_on_axis(along, AXIS_Y),
                 r = radius_dd(radius);
    if (x.head == 0 || y.head == 0) {
        Scaled length = scaled_of(x.head + y.head);
        return scaled_product(scaled_product(length, length),
                              axis_power(offset, x.head == 0 ? AXIS_X : AXIS_Y, radius));
    }
    DoubleDouble left = dd_multiply(x, dd_on_axis(offset, AXIS_Y));
    DoubleDouble right = dd_multiply(y, dd_on_axis(offset, AXIS_X));
    DoubleDouble height = dd_subtract(left, right);
    DoubleDouble radius_term = dd_length_squared(dd_multiply(r, x), dd_multiply(r, y));
    double power = dd_subtract(dd_multiply(height, height), radius_term).head;
    // As in the float stage, with 2^-103 for a product and 2^-104 for a sum: 9 units of 2^-104 in
    // all, and the rest is for the rounding of the result.
    double size = fabs(left.head) + fabs(right.head);
    double error =
        0x1.8p-101 * (((fabs(height.head) + (0x1p-100 * size)) * size) + radius_term.head);
    if (fabs(power) > (margin * error) + CROSS_FLOOR) return scaled_of(power);
    return strip_power_by_integers(along, offset, radius);
}

static OUT_OF_LINE int junction_by_integers(const Cross *across, const Cross *ahead,
                                            const ExactVec *along, Radius radius) {
    Wide left, square, right, difference;
    wide_cross_squared_by(&left, across, along);
    wide_cross_squared(&square, ahead);
    wide_times_radius_squared(&right, &square, radius);
    wide_subtract(&difference, &left, &right);
    return difference.sign;
}

int junction_side_exactly(const ExactVec *heading, const ExactVec *offset, const ExactVec *along,
                          Radius radius) {
    Cross across = {*heading, *offset}, ahead = dot_as_cross(*heading, *along);
    int first = cross_sign(across), second = radius_rounded(radius) > 0 ? cross_sign(ahead) : 0;
    if (first != second || first == 0) return compare_doubles(first, second);
    return first * junction_by_integers(&across, &ahead, along, radius);
}

Clearance slope_clearance(const ExactVec *along, const ExactVec *offset, Radius radius,
                          double margin) {
    Scaled height = cross_value((Cross){*along, *offset});
    if (radius_rounded(radius) == 0) return (Clearance){height, scaled_of(1)};
    Scaled reach =
        scaled_product(scaled_of(radius_rounded(radius)), scaled_length(exact_vec_rounded(*along)));
    if (height.mantissa <= 0)
        return (Clearance){scaled_sum(height, scaled_negated(reach)), scaled_of(1)};
    // The difference would cancel, so it is taken from the difference of the squares.
    return (Clearance){strip_power(along, offset, radius, margin), scaled_sum(height, reach)};
}

static OUT_OF_LINE int line_distance_order_by_integers(const Cross *a, const Cross *b) {
    Wide left, right, difference;
    wide_cross_squared_by(&left, a, &b->u);
    wide_cross_squared_by(&right, b, &a->u);
    wide_subtract(&difference, &left, &right);
    return difference.sign;
}

int line_distance_order(const Cross *a, const Cross *b) {
    // Each distance is within 2^-47, relatively.
    double first = fabs(scaled_ratio(cross_value(*a), scaled_length(exact_vec_rounded(a->u))));
    double second = fabs(scaled_ratio(cross_value(*b), scaled_length(exact_vec_rounded(b->u))));
    if (first == 0 || second == 0 ||
        fabs(first - second) > (0x1p-46 * (first + second)) + CROSS_FLOOR)
        return compare_doubles(first, second);
    return line_distance_order_by_integers(a, b);
}
