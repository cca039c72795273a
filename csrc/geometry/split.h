// Floats that carry their rounding errors, for about 106 bits (double-double arithmetic).
#pragma once

#include "base/platform.h"

// A rounded value, and exactly what the rounding dropped.
typedef struct {
    double head, tail;
} Split;

INLINE Split split_difference(double a, double b) {
    double head = a - b;
    double b_share = a - head;
    return (Split){head, (a - (head + b_share)) + (b_share - b)};
}

// Two halves of 26 bits, whose products are exact.
INLINE Split halves(double a) {
    double spread = a * (0x1p27 + 1);
    double head = spread - (spread - a);
    return (Split){head, a - head};
}

// Exact unless the product is below 2^-900.
INLINE Split split_product(double a, double b) {
    Split p = halves(a), q = halves(b);
    double head = a * b;
    double rest = ((p.head * q.head) - head) + (p.head * q.tail);
    return (Split){head, (rest + (p.tail * q.head)) + (p.tail * q.tail)};
}

INLINE Split split_negated(Split a) { return (Split){-a.head, -a.tail}; }

// Within 2^-103, relatively, unless the product is below 2^-900.
INLINE Split split_multiply(Split a, Split b) {
    Split product = split_product(a.head, b.head);
    double tail = product.tail + ((a.head * b.tail) + (a.tail * b.head));
    double head = product.head + tail;
    return (Split){head, tail - (head - product.head)};
}

// Within 2^-102, relatively.
INLINE Split split_divide(Split a, double b) {
    double head = a.head / b;
    Split back = split_product(head, b);
    return split_difference(head, -((((a.head - back.head) - back.tail) + a.tail) / b));
}

// Within 2^-104, relatively, however much cancels. So the sign is exact.
INLINE Split split_subtract(Split a, Split b) {
    Split heads = split_difference(a.head, b.head), tails = split_difference(a.tail, b.tail);
    Split sum = split_difference(heads.head, -(heads.tail + tails.head));
    return split_difference(sum.head, -(sum.tail + tails.tail));
}

INLINE Split split_of(double a) { return (Split){a, 0}; }
INLINE Split split_add(Split a, Split b) { return split_subtract(a, split_negated(b)); }
