#include "geometry/exact/exact.h"

#include "geometry/exact/double_double.h"

int difference_order(double a, double b, double c, double d) {
    DoubleDouble first = dd_difference(a, b), second = dd_difference(c, d);
    if (first.head != second.head) return compare_doubles(first.head, second.head);
    return compare_doubles(first.tail, second.tail);
}

static void wide_term(Wide *result, ExactVec along_x, ExactVec along_y) {
    Wide x, y;
    wide_difference(&x, along_x.to.x, along_x.from.x);
    wide_difference(&y, along_y.to.y, along_y.from.y);
    wide_multiply(result, &x, &y);
}

void wide_cross(Wide *result, const Cross *cross) {
    Wide left, right;
    wide_term(&left, cross->u, cross->v);
    wide_term(&right, cross->v, cross->u);
    wide_subtract(result, &left, &right);
}

static OUT_OF_LINE Scaled cross_by_integers(const Cross *cross) {
    Wide value;
    wide_cross(&value, cross);
    return wide_round(&value);
}

INLINE bool dd_equal(DoubleDouble a, DoubleDouble b) {
    return a.head == b.head && a.tail == b.tail;
}

Scaled cross_refined(const Cross *cross, double trust) {
    const Scaled zero = {0, 0};
    DoubleDouble a = dd_difference(cross->u.to.x, cross->u.from.x);
    DoubleDouble b = dd_difference(cross->v.to.y, cross->v.from.y);
    DoubleDouble c = dd_difference(cross->u.to.y, cross->u.from.y);
    DoubleDouble d = dd_difference(cross->v.to.x, cross->v.from.x);
    DoubleDouble left = dd_product(a.head, b.head), right = dd_product(c.head, d.head);
    if (RARELY(fabs(left.head) + fabs(right.head) < CROSS_FLOOR))
        return (a.head == 0 || b.head == 0) && (c.head == 0 || d.head == 0)
                   ? zero
                   : cross_by_integers(cross);

    // Where the heads cancel, this sum is exact; where they do not, its rounding is relative.
    DoubleDouble low = dd_difference(left.tail, right.tail);
    double value = ((left.head - right.head) + low.head) + low.tail;
    // Adds the inputs' tails, to first order. The error of these terms is at most 8 units of 2^-53
    // of `size`.
    double terms[] = {a.head * b.tail, a.tail * b.head, c.head * d.tail, c.tail * d.head};
    double size = (fabs(terms[0]) + fabs(terms[1])) + (fabs(terms[2]) + fabs(terms[3]));
    value += (terms[0] + terms[1]) - (terms[2] + terms[3]);
    if (fabs(value) > (trust * size) + 0x1p-1000) return (Scaled){value, 0};

    if (dd_equal(left, right) && a.tail == 0 && b.tail == 0 && c.tail == 0 && d.tail == 0)
        return zero;
    if ((dd_equal(a, d) && dd_equal(b, c)) || (dd_equal(a, c) && dd_equal(b, d))) return zero;
    return cross_by_integers(cross);
}

static void wide_cross_product(Wide *result, const Cross *a, const Cross *b) {
    Wide first, second;
    wide_cross(&first, a);
    wide_cross(&second, b);
    wide_multiply(result, &first, &second);
}

int cross_ratio_order(const Cross *a, const Cross *b, const Cross *c, const Cross *d) {
    ASSERT(cross_sign(*b) != 0 && cross_sign(*d) != 0);
    Wide left, right, difference;
    wide_cross_product(&left, a, d);
    wide_cross_product(&right, c, b);
    wide_subtract(&difference, &left, &right);
    return difference.sign * cross_sign(*b) * cross_sign(*d);
}
