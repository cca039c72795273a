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

// Tables with a row for each byte. PLACES packs the numbers of its set bits, one to a byte.
#define BIT_COUNT(bits) (((((bits) * 0x08040201U) >> 3) & 0x11111111U) % 15)
#define PLACE(bits, i)                                                                             \
    ((uint64_t)((((bits) >> (i)) & 1) * (i)) << (8 * BIT_COUNT((bits) % (1U << (i)))))
#define PLACES(b)                                                                                  \
    (PLACE(b, 1) | PLACE(b, 2) | PLACE(b, 3) | PLACE(b, 4) | PLACE(b, 5) | PLACE(b, 6) |           \
     PLACE(b, 7))
#define ROWS_4(row, first) row(first), row((first) + 1), row((first) + 2), row((first) + 3)
#define ROWS_16(row, first)                                                                        \
    ROWS_4(row, first), ROWS_4(row, (first) + 4), ROWS_4(row, (first) + 8),                        \
        ROWS_4(row, (first) + 12)
#define ROWS_64(row, first)                                                                        \
    ROWS_16(row, first), ROWS_16(row, (first) + 16), ROWS_16(row, (first) + 32),                   \
        ROWS_16(row, (first) + 48)
#define ROWS_256(row) ROWS_64(row, 0U), ROWS_64(row, 64U), ROWS_64(row, 128U), ROWS_64(row, 192U)

static const uint64_t kept_places[256] = {ROWS_256(PLACES)};
static const uint8_t kept_counts[256] = {ROWS_256(BIT_COUNT)};

INLINE ptrdiff_t octet_keep(const int32_t *ids, unsigned bits, int32_t *kept) {
    __m256i places = _mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i *)&kept_places[bits]));
    __m256i all = _mm256_loadu_si256((const __m256i *)ids);
    _mm256_storeu_si256((__m256i *)kept, _mm256_permutevar8x32_epi32(all, places));
    return kept_counts[bits];
}
