// Two lanes; see scalar.h for the contract.
#pragma once

#include "base/platform.h"

#include <emmintrin.h>

enum { LANES = 2 };
typedef __m128d Lane;
typedef __m128d Mask;

INLINE Lane lane_of(double x) { return _mm_set1_pd(x); }
INLINE Lane lane_add(Lane a, Lane b) { return _mm_add_pd(a, b); }
INLINE Lane lane_sub(Lane a, Lane b) { return _mm_sub_pd(a, b); }
INLINE Lane lane_mul(Lane a, Lane b) { return _mm_mul_pd(a, b); }
INLINE Lane lane_div(Lane a, Lane b) { return _mm_div_pd(a, b); }
INLINE Lane lane_sqrt(Lane a) { return _mm_sqrt_pd(a); }
INLINE Lane lane_abs(Lane a) { return _mm_andnot_pd(_mm_set1_pd(-0.0), a); }
INLINE Lane lane_min(Lane a, Lane b) { return _mm_min_pd(a, b); }
INLINE Lane lane_max(Lane a, Lane b) { return _mm_max_pd(a, b); }

INLINE Mask lane_lt(Lane a, Lane b) { return _mm_cmplt_pd(a, b); }
INLINE Mask lane_le(Lane a, Lane b) { return _mm_cmple_pd(a, b); }
INLINE Mask lane_eq(Lane a, Lane b) { return _mm_cmpeq_pd(a, b); }
INLINE Lane lane_pick(Mask mask, Lane yes, Lane no) {
    return _mm_or_pd(_mm_and_pd(mask, yes), _mm_andnot_pd(mask, no));
}
INLINE Lane lane_keep(Mask mask, Lane a) { return _mm_and_pd(mask, a); }

INLINE Mask mask_and(Mask a, Mask b) { return _mm_and_pd(a, b); }
INLINE Mask mask_or(Mask a, Mask b) { return _mm_or_pd(a, b); }
INLINE Mask mask_unless(Mask a, Mask b) { return _mm_andnot_pd(b, a); }
INLINE Mask mask_pick(Mask mask, Mask yes, Mask no) { return lane_pick(mask, yes, no); }
INLINE unsigned mask_bits(Mask mask) { return (unsigned)_mm_movemask_pd(mask); }
INLINE Mask mask_of_bits(unsigned bits) {
    return _mm_castsi128_pd(_mm_set_epi64x(-(int64_t)(bits >> 1 & 1), -(int64_t)(bits & 1)));
}

INLINE void load_pairs(const double *rows, int stride, Lane *x, Lane *y) {
    Lane first = _mm_loadu_pd(rows), second = _mm_loadu_pd(rows + stride);
    *x = _mm_unpacklo_pd(first, second);
    *y = _mm_unpackhi_pd(first, second);
}
INLINE void store_pairs(double *rows, int stride, Lane x, Lane y) {
    _mm_storeu_pd(rows, _mm_unpacklo_pd(x, y));
    _mm_storeu_pd(rows + stride, _mm_unpackhi_pd(x, y));
}
INLINE Lane lane_load(const double *rows) { return _mm_loadu_pd(rows); }
INLINE Lane lane_load_floats(const float *rows) {
    return _mm_cvtps_pd(_mm_castsi128_ps(_mm_loadl_epi64((const __m128i *)rows)));
}
INLINE void lane_store(double *rows, Lane a) { _mm_storeu_pd(rows, a); }

#include "lanes/rows_from_pairs.h"
