// One row's result into a block's outputs, and its inputs out of it.
#pragma once

#include "batch/block.h"
#include "geometry/pairs.h"

INLINE Vec in_vec(const Block *block, int input, int row) {
    return vec_from(in_row(block, input, 2, row));
}
INLINE Box in_box(const Block *block, int input, int row) {
    return box_from(in_row(block, input, 4, row));
}
// From the first two inputs.
INLINE Segment in_path(const Block *block, int row) {
    return (Segment){in_vec(block, 0, row), in_vec(block, 1, row)};
}

INLINE void store_number(const Block *block, int output, ptrdiff_t row, double x) {
    ((double *)block->out[output])[row] = x;
}
INLINE void store_flag(const Block *block, int output, ptrdiff_t row, bool x) {
    ((uint8_t *)block->out[output])[row] = x;
}
INLINE void store_id(const Block *block, int output, ptrdiff_t row, int64_t x) {
    ((int64_t *)block->out[output])[row] = x;
}
INLINE void store_vec(const Block *block, int output, ptrdiff_t row, Vec v) {
    store_number(block, output, 2 * row, v.x);
    store_number(block, output, (2 * row) + 1, v.y);
}
INLINE void store_box(const Block *block, int output, ptrdiff_t row, Box box) {
    store_vec(block, output, 2 * row, box.min);
    store_vec(block, output, (2 * row) + 1, box.max);
}

INLINE void store_times(const Block *block, ptrdiff_t row, double t, double t_exit, Vec normal) {
    store_flag(block, OUT_HIT, row, t < INFINITY);
    store_number(block, OUT_T, row, t);
    store_number(block, OUT_T_EXIT, row, t_exit);
    store_vec(block, OUT_NORMAL, row, normal);
}

INLINE void store_ray_hit(const Block *block, ptrdiff_t row, const RayHit *hit) {
    store_times(block, row, hit->t, hit->t_exit, hit->normal);
    store_vec(block, OUT_PLACE, row, hit->point);
}

INLINE void store_sweep_hit(const Block *block, ptrdiff_t row, const SweepHit *hit) {
    store_times(block, row, hit->t, hit->t_exit, hit->normal);
    store_box(block, OUT_PLACE, row, hit->box);
    store_number(block, OUT_DEPTH, row, hit->depth);
}
