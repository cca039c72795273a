// Float helpers that give the same bits on every platform.
#pragma once

#include "base/platform.h"

#define SMALLEST_DOUBLE 4.9406564584124654e-324

// Compare and select, as the vector instructions do: `b` wins a tie or a NaN.
INLINE double lesser(double a, double b) { return a < b ? a : b; }
INLINE double greater(double a, double b) { return a > b ? a : b; }
INLINE double clamp(double x, double low, double high) { return lesser(greater(x, low), high); }
INLINE int sign_of(double x) { return (x > 0) - (x < 0); }
INLINE int compare_doubles(double a, double b) { return (a > b) - (a < b); }

// Returns the float next to a finite `x`, above it if `direction` is +1 and below it if -1.
INLINE double next_float(double x, int direction) {
    ASSERT(direction == 1 || direction == -1);
    if (x == 0) return direction * SMALLEST_DOUBLE;
    int64_t bits;
    memcpy(&bits, &x, sizeof bits);
    bits += (x > 0) == (direction > 0) ? 1 : -1;
    memcpy(&x, &bits, sizeof x);
    return x;
}

// One unit in the last place of `x`.
INLINE double ulp(double x) {
    uint64_t bits;
    memcpy(&bits, &x, sizeof bits);
    bits &= UINT64_C(0x7FF0000000000000);
    memcpy(&x, &bits, sizeof x);
    return greater(x * 0x1p-52, SMALLEST_DOUBLE);
}

// Returns an `x` for which the rounded sum `x + offset` equals `limit`, or else is as little beyond
// it as possible on `side` (+1 above, -1 below). A small `x` is exact, so this takes two steps at
// most.
INLINE double solve_sum(double limit, double offset, int side) {
    ASSERT(side == 1 || side == -1);
    double x = limit - offset;
    while (RARELY(side * (x + offset) < side * limit)) x = next_float(x, side);
    return x;
}
