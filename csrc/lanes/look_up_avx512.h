// Loading scattered rows into eight lanes; see look_up.h for the contract.
#pragma once

#include "lanes/avx512.h"

INLINE __m256d two_rows(const double *table, ptrdiff_t low, ptrdiff_t high) {
    return _mm256_insertf128_pd(_mm256_castpd128_pd256(_mm_loadu_pd(table + (2 * low))),
                                _mm_loadu_pd(table + (2 * high)), 1);
}

// A wide load of rows that were just copied side by side would wait for the copies to be stored.
INLINE void lane_look_up2(const double *table, Lane index, Lane *x, Lane *y) {
    // After adding 2^52, the low 32 bits of the float hold the whole number.
    int32_t halves[2 * LANES];
    _mm512_storeu_si512(halves, _mm512_castpd_si512(lane_add(index, lane_of(0x1p52))));
    Lane even = _mm512_insertf64x4(_mm512_castpd256_pd512(two_rows(table, halves[0], halves[4])),
                                   two_rows(table, halves[8], halves[12]), 1);
    Lane odd = _mm512_insertf64x4(_mm512_castpd256_pd512(two_rows(table, halves[2], halves[6])),
                                  two_rows(table, halves[10], halves[14]), 1);
    *x = _mm512_unpacklo_pd(even, odd);
    *y = _mm512_unpackhi_pd(even, odd);
}
