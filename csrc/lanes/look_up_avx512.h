// Loading scattered rows into eight lanes; see look_up.h for the contract.
#pragma once

#include "lanes/avx512.h"

INLINE __m256d two_rows(const double *table, ptrdiff_t low, ptrdiff_t high) {
    return _mm256_insertf128_pd(_mm256_castpd128_pd256(_mm_loadu_pd(table + (2 * low))),
                                _mm_loadu_pd(table + (2 * high)), 1);
}

// A wide load of rows that were just copied side by side would wait for the copies to be stored.
INLINE void lane_look_up2(const double *table, Lane index, Lane *x, Lane *y) {
    int32_t i[LANES];
    _mm256_storeu_si256((__m256i *)i, _mm512_cvttpd_epi32(index));
    Lane even = _mm512_insertf64x4(_mm512_castpd256_pd512(two_rows(table, i[0], i[2])),
                                   two_rows(table, i[4], i[6]), 1);
    Lane odd = _mm512_insertf64x4(_mm512_castpd256_pd512(two_rows(table, i[1], i[3])),
                                  two_rows(table, i[5], i[7]), 1);
    *x = _mm512_unpacklo_pd(even, odd);
    *y = _mm512_unpackhi_pd(even, odd);
}
