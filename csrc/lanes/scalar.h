// One lane. This file is also the contract for the wider sets: a translation unit includes one of
// them, and each operation gives the same bits in all.
#pragma once

#include "base/number.h"

enum { LANES = 1 };
typedef double Lane;
typedef bool Mask;

INLINE Lane lane_of(double x) { return x; }
INLINE Lane lane_add(Lane a, Lane b) { return a + b; }
INLINE Lane lane_sub(Lane a, Lane b) { return a - b; }
INLINE Lane lane_mul(Lane a, Lane b) { return a * b; }
INLINE Lane lane_div(Lane a, Lane b) { return a / b; }
INLINE Lane lane_sqrt(Lane a) { return sqrt(a); }
INLINE Lane lane_abs(Lane a) { return fabs(a); }
// `b` wins a tie or a NaN.
INLINE Lane lane_min(Lane a, Lane b) { return lesser(a, b); }
INLINE Lane lane_max(Lane a, Lane b) { return greater(a, b); }

// False for a NaN.
INLINE Mask lane_lt(Lane a, Lane b) { return a < b; }
INLINE Mask lane_le(Lane a, Lane b) { return a <= b; }
INLINE Mask lane_eq(Lane a, Lane b) { return a == b; }
INLINE Lane lane_pick(Mask mask, Lane yes, Lane no) { return mask ? yes : no; }
// `a` where the mask is set, else +0.
INLINE Lane lane_keep(Mask mask, Lane a) { return mask ? a : 0.0; }

INLINE Mask mask_and(Mask a, Mask b) { return a & b; }
INLINE Mask mask_or(Mask a, Mask b) { return a | b; }
INLINE Mask mask_unless(Mask a, Mask b) { return a & !b; }
INLINE Mask mask_pick(Mask mask, Mask yes, Mask no) { return mask ? yes : no; }
// Bit i is lane i.
INLINE unsigned mask_bits(Mask mask) { return mask; }
INLINE Mask mask_of_bits(unsigned bits) { return bits & 1; }

// Each lane takes one row of one or two doubles. Rows are packed, and need no vector alignment.
INLINE Lane lane_load(const double *rows) { return rows[0]; }
INLINE Lane lane_load_floats(const float *rows) { return rows[0]; }
INLINE void lane_store(double *rows, Lane a) { rows[0] = a; }
INLINE void lane_load2(const double *rows, Lane *x, Lane *y) {
    *x = rows[0];
    *y = rows[1];
}
INLINE void lane_store2(double *rows, Lane x, Lane y) {
    rows[0] = x;
    rows[1] = y;
}
// Rows of four doubles.
INLINE void lane_load4(const double *rows, Lane columns[4]) {
    lane_load2(rows, &columns[0], &columns[1]);
    lane_load2(rows + 2, &columns[2], &columns[3]);
}
INLINE void lane_store4(double *rows, const Lane columns[4]) {
    lane_store2(rows, columns[0], columns[1]);
    lane_store2(rows + 2, columns[2], columns[3]);
}
