// See octet.h for the contract.
#pragma once

#include "lanes/quad.h"

#include <immintrin.h>

typedef __m256 OctetMask;

INLINE OctetMask octet_meets(const float *lows, const float *highs, const float *low,
                             const float *high) {
    return _mm256_and_ps(
        _mm256_cmp_ps(_mm256_broadcast_ss(high), _mm256_loadu_ps(lows), _CMP_GE_OQ),
        _mm256_cmp_ps(_mm256_broadcast_ss(low), _mm256_loadu_ps(highs), _CMP_LE_OQ));
}

INLINE OctetMask octet_on_band(OctetMask mask, const float min[2][8], const float max[2][8],
                               const float line[4]) {
    __m256 least[2], most[2];
    for (int axis = 0; axis < 2; axis++) {
        __m256 factor = _mm256_broadcast_ss(&line[axis]);
        __m256 a = _mm256_mul_ps(factor, _mm256_loadu_ps(min[axis]));
        __m256 b = _mm256_mul_ps(factor, _mm256_loadu_ps(max[axis]));
        least[axis] = _mm256_min_ps(a, b);
        most[axis] = _mm256_max_ps(a, b);
    }
    __m256 low = _mm256_broadcast_ss(&line[2]), high = _mm256_broadcast_ss(&line[3]);
    return _mm256_and_ps(
        mask, _mm256_and_ps(_mm256_cmp_ps(_mm256_add_ps(least[0], least[1]), high, _CMP_LE_OQ),
                            _mm256_cmp_ps(low, _mm256_add_ps(most[0], most[1]), _CMP_LE_OQ)));
}

INLINE unsigned octet_both(OctetMask a, OctetMask b) {
    return (unsigned)_mm256_movemask_ps(_mm256_and_ps(a, b));
}

INLINE ptrdiff_t keep_of_four(const int32_t *ids, unsigned bits, int32_t *kept) {
    static const int32_t places[16][4] = {
        {0}, {0},    {1},    {0, 1},    {2},    {0, 2},    {1, 2},    {0, 1, 2},
        {3}, {0, 3}, {1, 3}, {0, 1, 3}, {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3}};
    static const uint8_t counts[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    __m128 four = _mm_castsi128_ps(_mm_loadu_si128((const __m128i *)ids));
    four = _mm_permutevar_ps(four, _mm_loadu_si128((const __m128i *)places[bits]));
    _mm_storeu_si128((__m128i *)kept, _mm_castps_si128(four));
    return counts[bits];
}

INLINE ptrdiff_t octet_keep(const int32_t *ids, unsigned bits, int32_t *kept) {
    ptrdiff_t count = keep_of_four(ids, bits & 15, kept);
    return count + keep_of_four(ids + 4, bits >> 4, kept + count);
}
