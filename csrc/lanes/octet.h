// Eight float32 values or int32 ids, on any processor. This is also the contract for octet_avx2.h.
#pragma once

#include "lanes/quad.h"

typedef struct {
    QuadMask half[2];
} OctetMask;

// Where `low <= highs[i]` and `lows[i] <= high`.
INLINE OctetMask octet_meets(const float *lows, const float *highs, const float *low,
                             const float *high) {
    OctetMask mask;
    for (int i = 0; i < 2; i++, lows += 4, highs += 4)
        mask.half[i] = quad_and(quad_le(quad_load(lows), quad_of(*high)),
                                quad_le(quad_of(*low), quad_load(highs)));
    return mask;
}

// The least and the greatest of `factor * x`, for each x from `lows[i]` to `highs[i]`.
INLINE void quad_scale_range(const float *lows, const float *highs, float factor, Quad range[2]) {
    Quad a = quad_mul(quad_load(lows), quad_of(factor));
    Quad b = quad_mul(quad_load(highs), quad_of(factor));
    range[0] = quad_min(a, b);
    range[1] = quad_max(a, b);
}

// Keeps the boxes in which `line[0] * x + line[1] * y` is somewhere from `line[2]` to `line[3]`.
INLINE OctetMask octet_on_band(OctetMask mask, const float min[2][8], const float max[2][8],
                               const float line[4]) {
    for (int i = 0, first = 0; i < 2; i++, first += 4) {
        Quad x[2], y[2];
        quad_scale_range(min[0] + first, max[0] + first, line[0], x);
        quad_scale_range(min[1] + first, max[1] + first, line[1], y);
        mask.half[i] =
            quad_and(mask.half[i], quad_and(quad_le(quad_add(x[0], y[0]), quad_of(line[3])),
                                            quad_le(quad_of(line[2]), quad_add(x[1], y[1]))));
    }
    return mask;
}

// Bit i is set where both masks are.
INLINE unsigned octet_both(OctetMask a, OctetMask b) {
    return quad_bits(quad_and(a.half[0], b.half[0])) | quad_bits(quad_and(a.half[1], b.half[1]))
                                                           << 4;
}

// Packs the ids whose bits are set into `kept`, and counts them. It may write all eight places, so
// as not to branch.
INLINE ptrdiff_t octet_keep(const int32_t *ids, unsigned bits, int32_t *kept) {
    ptrdiff_t count = 0;
    for (int i = 0; i < 8; i++) {
        kept[count] = ids[i];
        count += bits >> i & 1;
    }
    return count;
}
