// Two lanes on AArch64; see scalar.h for the contract.
#pragma once

#include "base/platform.h"

#include <arm_neon.h>

enum { LANES = 2 };
typedef float64x2_t Lane;
typedef uint64x2_t Mask;

INLINE Mask lane_lt(Lane a, Lane b) { return vcltq_f64(a, b); }
INLINE Mask lane_le(Lane a, Lane b) { return vcleq_f64(a, b); }
INLINE Mask lane_eq(Lane a, Lane b) { return vceqq_f64(a, b); }
INLINE Lane lane_pick(Mask mask, Lane yes, Lane no) { return vbslq_f64(mask, yes, no); }
INLINE Lane lane_keep(Mask mask, Lane a) {
    return vreinterpretq_f64_u64(vandq_u64(mask, vreinterpretq_u64_f64(a)));
}

INLINE Lane lane_of(double x) { return vdupq_n_f64(x); }
INLINE Lane lane_add(Lane a, Lane b) { return vaddq_f64(a, b); }
INLINE Lane lane_sub(Lane a, Lane b) { return vsubq_f64(a, b); }
INLINE Lane lane_mul(Lane a, Lane b) { return vmulq_f64(a, b); }
INLINE Lane lane_div(Lane a, Lane b) { return vdivq_f64(a, b); }
INLINE Lane lane_sqrt(Lane a) { return vsqrtq_f64(a); }
INLINE Lane lane_abs(Lane a) { return vabsq_f64(a); }
// NEON's own min and max treat NaN and -0.0 in another way.
INLINE Lane lane_min(Lane a, Lane b) { return lane_pick(lane_lt(a, b), a, b); }
INLINE Lane lane_max(Lane a, Lane b) { return lane_pick(lane_lt(b, a), a, b); }

INLINE Mask mask_and(Mask a, Mask b) { return vandq_u64(a, b); }
INLINE Mask mask_or(Mask a, Mask b) { return vorrq_u64(a, b); }
INLINE Mask mask_unless(Mask a, Mask b) { return vbicq_u64(a, b); }
INLINE Mask mask_pick(Mask mask, Mask yes, Mask no) { return vbslq_u64(mask, yes, no); }
INLINE unsigned mask_bits(Mask mask) {
    return (unsigned)((vgetq_lane_u64(mask, 0) & 1) | (vgetq_lane_u64(mask, 1) & 2));
}
INLINE Mask mask_of_bits(unsigned bits) {
    static const uint64_t own[2] = {1, 2};
    return vtstq_u64(vdupq_n_u64(bits), vld1q_u64(own));
}

INLINE void load_pairs(const double *rows, int stride, Lane *x, Lane *y) {
    Lane first = vld1q_f64(rows), second = vld1q_f64(rows + stride);
    *x = vzip1q_f64(first, second);
    *y = vzip2q_f64(first, second);
}
INLINE void store_pairs(double *rows, int stride, Lane x, Lane y) {
    vst1q_f64(rows, vzip1q_f64(x, y));
    vst1q_f64(rows + stride, vzip2q_f64(x, y));
}
INLINE Lane lane_load(const double *rows) { return vld1q_f64(rows); }
INLINE Lane lane_load_floats(const float *rows) { return vcvt_f64_f32(vld1_f32(rows)); }
INLINE void lane_store(double *rows, Lane a) { vst1q_f64(rows, a); }

#include "lanes/rows_from_pairs.h"
