// Four float32 values, for the tree's node tests. These use only what every processor of an
// architecture has, so they inline anywhere and need no dispatch.
#pragma once

#include "base/platform.h"

#if defined(ARCH_X86_64)
#include <emmintrin.h>

typedef __m128 Quad;
typedef __m128 QuadMask;
INLINE Quad quad_of(float x) { return _mm_set1_ps(x); }
INLINE Quad quad_load(const float *x) { return _mm_loadu_ps(x); }
INLINE void quad_store(float *x, Quad a) { _mm_storeu_ps(x, a); }
INLINE Quad quad_add(Quad a, Quad b) { return _mm_add_ps(a, b); }
INLINE Quad quad_mul(Quad a, Quad b) { return _mm_mul_ps(a, b); }
INLINE Quad quad_min(Quad a, Quad b) { return _mm_min_ps(a, b); }
INLINE Quad quad_max(Quad a, Quad b) { return _mm_max_ps(a, b); }
INLINE QuadMask quad_le(Quad a, Quad b) { return _mm_cmple_ps(a, b); }
INLINE QuadMask quad_and(QuadMask a, QuadMask b) { return _mm_and_ps(a, b); }
INLINE unsigned quad_bits(QuadMask mask) { return (unsigned)_mm_movemask_ps(mask); }
INLINE void prefetch(const void *address) { _mm_prefetch((const char *)address, _MM_HINT_T0); }

#elif defined(ARCH_ARM64)
#include <arm_neon.h>

typedef float32x4_t Quad;
typedef uint32x4_t QuadMask;
INLINE Quad quad_of(float x) { return vdupq_n_f32(x); }
INLINE Quad quad_load(const float *x) { return vld1q_f32(x); }
INLINE void quad_store(float *x, Quad a) { vst1q_f32(x, a); }
INLINE Quad quad_add(Quad a, Quad b) { return vaddq_f32(a, b); }
INLINE Quad quad_mul(Quad a, Quad b) { return vmulq_f32(a, b); }
INLINE Quad quad_min(Quad a, Quad b) { return vminq_f32(a, b); }
INLINE Quad quad_max(Quad a, Quad b) { return vmaxq_f32(a, b); }
INLINE QuadMask quad_le(Quad a, Quad b) { return vcleq_f32(a, b); }
INLINE QuadMask quad_and(QuadMask a, QuadMask b) { return vandq_u32(a, b); }
INLINE unsigned quad_bits(QuadMask mask) {
    static const uint32_t own[4] = {1, 2, 4, 8};
    return vaddvq_u32(vandq_u32(mask, vld1q_u32(own)));
}
INLINE void prefetch(const void *address) {
#if defined(__GNUC__) || defined(__clang__)
    __builtin_prefetch(address);
#else
    __prefetch(address);
#endif
}

#else

typedef struct {
    float x[4];
} Quad;
typedef unsigned QuadMask;
INLINE Quad quad_of(float x) { return (Quad){{x, x, x, x}}; }
INLINE Quad quad_load(const float *x) { return (Quad){{x[0], x[1], x[2], x[3]}}; }
INLINE void quad_store(float *x, Quad a) { memcpy(x, a.x, sizeof a.x); }
INLINE Quad quad_add(Quad a, Quad b) {
    for (int i = 0; i < 4; i++) a.x[i] += b.x[i];
    return a;
}
INLINE Quad quad_mul(Quad a, Quad b) {
    for (int i = 0; i < 4; i++) a.x[i] *= b.x[i];
    return a;
}
INLINE Quad quad_min(Quad a, Quad b) {
    for (int i = 0; i < 4; i++) a.x[i] = a.x[i] < b.x[i] ? a.x[i] : b.x[i];
    return a;
}
INLINE Quad quad_max(Quad a, Quad b) {
    for (int i = 0; i < 4; i++) a.x[i] = a.x[i] > b.x[i] ? a.x[i] : b.x[i];
    return a;
}
INLINE QuadMask quad_le(Quad a, Quad b) {
    unsigned bits = 0;
    for (int i = 0; i < 4; i++) bits |= (unsigned)(a.x[i] <= b.x[i]) << i;
    return bits;
}
INLINE QuadMask quad_and(QuadMask a, QuadMask b) { return a & b; }
INLINE unsigned quad_bits(QuadMask mask) { return mask; }
INLINE void prefetch(const void *address) { (void)address; }

#endif

// Starts loading every cache line of an object that spans no more of them than it must.
INLINE void prefetch_bytes(const void *address, size_t size) {
    for (size_t offset = 0; offset < size; offset += 64) prefetch((const char *)address + offset);
}
