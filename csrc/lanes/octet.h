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
