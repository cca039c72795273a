// Double-double arithmetic: floats that carry their rounding errors, for about 106 bits.
#pragma once

#include "base/platform.h"

// A rounded value, and exactly what the rounding dropped.
typedef struct {
    double head, tail;
} DoubleDouble;

INLINE DoubleDouble dd_difference(double a, double b) {
    double head = a - b;
    double b_share = a - head;
    return (DoubleDouble){head, (a - (head + b_share)) + (b_share - b)};
}

// Veltkamp's split into two halves of 26 bits, whose products are exact.
INLINE DoubleDouble halves(double a) {
    double spread = a * (0x1p27 + 1);
    double head = spread - (spread - a);
    return (DoubleDouble){head, a - head};
}

// Dekker's product. It is exact unless it is below 2^-900.
INLINE DoubleDouble dd_product(double a, double b) {
    DoubleDouble p = halves(a), q = halves(b);
    double head = a * b;
    double rest = ((p.head * q.head) - head) + (p.head * q.tail);
    return (DoubleDouble){head, (rest + (p.tail * q.head)) + (p.tail * q.tail)};
}

INLINE DoubleDouble dd_negated(DoubleDouble a) { return (DoubleDouble){-a.head, -a.tail}; }

// Within 2^-103, relatively, unless the product is below 2^-900.
INLINE DoubleDouble dd_multiply(DoubleDouble a, DoubleDouble b) {
    DoubleDouble product = dd_product(a.head, b.head);
    double tail = product.tail + ((a.head * b.tail) + (a.tail * b.head));
    double head = product.head + tail;
    return (DoubleDouble){head, tail - (head - product.head)};
}

// Within 2^-102, relatively.
INLINE DoubleDouble dd_divide(DoubleDouble a, double b) {
    double head = a.head / b;
    DoubleDouble back = dd_product(head, b);
    return dd_difference(head, -((((a.head - back.head) - back.tail) + a.tail) / b));
}

// Within 2^-104, relatively, however much cancels. So the sign is exact.
INLINE DoubleDouble dd_subtract(DoubleDouble a, DoubleDouble b) {
    DoubleDouble heads = dd_difference(a.head, b.head), tails = dd_difference(a.tail, b.tail);
    DoubleDouble sum = dd_difference(heads.head, -(heads.tail + tails.head));
    return dd_difference(sum.head, -(sum.tail + tails.tail));
}

INLINE DoubleDouble dd_of(double a) { return (DoubleDouble){a, 0}; }
INLINE DoubleDouble dd_add(DoubleDouble a, DoubleDouble b) { return dd_subtract(a, dd_negated(b)); }
