// Eight lanes, on AVX-512F alone; see scalar.h for the contract.
#pragma once

#include "base/platform.h"

#include <immintrin.h>

enum { LANES = 8 };
typedef __m512d Lane;
typedef __mmask8 Mask;

INLINE Lane lane_of(double x) { return _mm512_set1_pd(x); }
INLINE Lane lane_add(Lane a, Lane b) { return _mm512_add_pd(a, b); }
INLINE Lane lane_sub(Lane a, Lane b) { return _mm512_sub_pd(a, b); }
INLINE Lane lane_mul(Lane a, Lane b) { return _mm512_mul_pd(a, b); }
INLINE Lane lane_div(Lane a, Lane b) { return _mm512_div_pd(a, b); }
INLINE Lane lane_sqrt(Lane a) { return _mm512_sqrt_pd(a); }
INLINE Lane lane_abs(Lane a) { return _mm512_abs_pd(a); }
INLINE Lane lane_min(Lane a, Lane b) { return _mm512_min_pd(a, b); }
INLINE Lane lane_max(Lane a, Lane b) { return _mm512_max_pd(a, b); }

INLINE Mask lane_lt(Lane a, Lane b) { return _mm512_cmp_pd_mask(a, b, _CMP_LT_OQ); }
INLINE Mask lane_le(Lane a, Lane b) { return _mm512_cmp_pd_mask(a, b, _CMP_LE_OQ); }
INLINE Mask lane_eq(Lane a, Lane b) { return _mm512_cmp_pd_mask(a, b, _CMP_EQ_OQ); }
INLINE Lane lane_pick(Mask mask, Lane yes, Lane no) { return _mm512_mask_blend_pd(mask, no, yes); }
INLINE Lane lane_keep(Mask mask, Lane a) { return _mm512_maskz_mov_pd(mask, a); }

INLINE Mask mask_and(Mask a, Mask b) { return (Mask)(a & b); }
INLINE Mask mask_or(Mask a, Mask b) { return (Mask)(a | b); }
INLINE Mask mask_unless(Mask a, Mask b) { return (Mask)(a & ~b); }
INLINE Mask mask_pick(Mask mask, Mask yes, Mask no) { return (Mask)((mask & yes) | (~mask & no)); }
INLINE unsigned mask_bits(Mask mask) { return mask; }
INLINE Mask mask_of_bits(unsigned bits) { return (Mask)bits; }

// Deinterleaves sixteen values into two vectors, and interleaves them again.
INLINE void deal(Lane first, Lane second, Lane *even, Lane *odd) {
    *even = _mm512_permutex2var_pd(first, _mm512_set_epi64(14, 12, 10, 8, 6, 4, 2, 0), second);
    *odd = _mm512_permutex2var_pd(first, _mm512_set_epi64(15, 13, 11, 9, 7, 5, 3, 1), second);
}
INLINE void riffle(Lane even, Lane odd, Lane *first, Lane *second) {
    *first = _mm512_permutex2var_pd(even, _mm512_set_epi64(11, 3, 10, 2, 9, 1, 8, 0), odd);
    *second = _mm512_permutex2var_pd(even, _mm512_set_epi64(15, 7, 14, 6, 13, 5, 12, 4), odd);
}

INLINE Lane lane_load(const double *rows) { return _mm512_loadu_pd(rows); }
INLINE Lane lane_load_floats(const float *rows) { return _mm512_cvtps_pd(_mm256_loadu_ps(rows)); }
INLINE void lane_store(double *rows, Lane a) { _mm512_storeu_pd(rows, a); }
INLINE void lane_load2(const double *rows, Lane *x, Lane *y) {
    deal(_mm512_loadu_pd(rows), _mm512_loadu_pd(rows + 8), x, y);
}
INLINE void lane_store2(double *rows, Lane x, Lane y) {
    Lane first, second;
    riffle(x, y, &first, &second);
    _mm512_storeu_pd(rows, first);
    _mm512_storeu_pd(rows + 8, second);
}
INLINE void lane_load4(const double *rows, Lane columns[4]) {
    Lane x[2], y[2];
    lane_load2(rows, &x[0], &y[0]);
    lane_load2(rows + 16, &x[1], &y[1]);
    deal(x[0], x[1], &columns[0], &columns[2]);
    deal(y[0], y[1], &columns[1], &columns[3]);
}
INLINE void lane_store4(double *rows, const Lane columns[4]) {
    Lane x[2], y[2];
    riffle(columns[0], columns[2], &x[0], &x[1]);
    riffle(columns[1], columns[3], &y[0], &y[1]);
    lane_store2(rows, x[0], y[0]);
    lane_store2(rows + 16, x[1], y[1]);
}
