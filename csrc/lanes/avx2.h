// Four lanes; see scalar.h for the contract.
#pragma once

#include "base/platform.h"

#include <immintrin.h>

enum { LANES = 4 };
typedef __m256d Lane;
typedef __m256d Mask;

INLINE Lane lane_of(double x) { return _mm256_set1_pd(x); }
INLINE Lane lane_add(Lane a, Lane b) { return _mm256_add_pd(a, b); }
INLINE Lane lane_sub(Lane a, Lane b) { return _mm256_sub_pd(a, b); }
INLINE Lane lane_mul(Lane a, Lane b) { return _mm256_mul_pd(a, b); }
INLINE Lane lane_div(Lane a, Lane b) { return _mm256_div_pd(a, b); }
INLINE Lane lane_sqrt(Lane a) { return _mm256_sqrt_pd(a); }
INLINE Lane lane_abs(Lane a) { return _mm256_andnot_pd(_mm256_set1_pd(-0.0), a); }
INLINE Lane lane_min(Lane a, Lane b) { return _mm256_min_pd(a, b); }
INLINE Lane lane_max(Lane a, Lane b) { return _mm256_max_pd(a, b); }

INLINE Mask lane_lt(Lane a, Lane b) { return _mm256_cmp_pd(a, b, _CMP_LT_OQ); }
INLINE Mask lane_le(Lane a, Lane b) { return _mm256_cmp_pd(a, b, _CMP_LE_OQ); }
INLINE Mask lane_eq(Lane a, Lane b) { return _mm256_cmp_pd(a, b, _CMP_EQ_OQ); }
INLINE Lane lane_pick(Mask mask, Lane yes, Lane no) {
#if defined(__GNUC__) && !defined(__clang__)
    // From the intrinsic, gcc makes a needless comparison as well.
    Lane picked;
    __asm__("vblendvpd %3, %2, %1, %0" : "=x"(picked) : "x"(no), "xm"(yes), "x"(mask));
    return picked;
#else
    return _mm256_blendv_pd(no, yes, mask);
#endif
}
INLINE Lane lane_keep(Mask mask, Lane a) { return _mm256_and_pd(mask, a); }

INLINE Mask mask_and(Mask a, Mask b) { return _mm256_and_pd(a, b); }
INLINE Mask mask_or(Mask a, Mask b) { return _mm256_or_pd(a, b); }
INLINE Mask mask_unless(Mask a, Mask b) { return _mm256_andnot_pd(b, a); }
INLINE Mask mask_pick(Mask mask, Mask yes, Mask no) { return lane_pick(mask, yes, no); }
INLINE unsigned mask_bits(Mask mask) { return (unsigned)_mm256_movemask_pd(mask); }
INLINE Mask mask_of_bits(unsigned bits) {
    __m256i own = _mm256_set_epi64x(8, 4, 2, 1);
    __m256i set = _mm256_and_si256(_mm256_set1_epi64x(bits), own);
    return _mm256_castsi256_pd(_mm256_cmpeq_epi64(set, own));
}

// Half-width loads and stores do the crossing between halves, which is slow as a shuffle.
INLINE Lane load_halves(const double *low, const double *high) {
    return _mm256_insertf128_pd(_mm256_castpd128_pd256(_mm_loadu_pd(low)), _mm_loadu_pd(high), 1);
}
INLINE void store_halves(double *low, double *high, Lane a) {
    _mm_storeu_pd(low, _mm256_castpd256_pd128(a));
    _mm_storeu_pd(high, _mm256_extractf128_pd(a, 1));
}

INLINE void load_pairs(const double *rows, ptrdiff_t stride, Lane *x, Lane *y) {
    Lane even = load_halves(rows, rows + (2 * stride));
    Lane odd = load_halves(rows + stride, rows + (3 * stride));
    *x = _mm256_unpacklo_pd(even, odd);
    *y = _mm256_unpackhi_pd(even, odd);
}
INLINE void store_pairs(double *rows, ptrdiff_t stride, Lane x, Lane y) {
    store_halves(rows, rows + (2 * stride), _mm256_unpacklo_pd(x, y));
    store_halves(rows + stride, rows + (3 * stride), _mm256_unpackhi_pd(x, y));
}
INLINE Lane lane_load(const double *rows) { return _mm256_loadu_pd(rows); }
INLINE Lane lane_load_floats(const float *rows) { return _mm256_cvtps_pd(_mm_loadu_ps(rows)); }
INLINE void lane_store(double *rows, Lane a) { _mm256_storeu_pd(rows, a); }

#include "lanes/rows_from_pairs.h"
