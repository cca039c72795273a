#include "batch/pair_rows.h"

#include "batch/store.h"
#include "geometry/pairs/round_pairs.h"

INLINE double in_radius(const Block *block, int input, int row) {
    return block->in[input] ? block->in[input][row] : 0;
}

void segment_plane_row(const Block *block, int row) {
    Segment path = in_path(block, row);
    RayHit hit;
    segment_plane(&path, in_vec(block, 2, row), in_vec(block, 3, row), &hit);
    store_ray_hit(block, row, &hit, -1);
}

void segment_segment_row(const Block *block, int row) {
    Segment path = in_path(block, row), segment = segment_from(in_row(block, 2, 4, row));
    RayHit hit;
    segment_round_segment(&path, &segment, in_radius(block, 3, row), &hit);
    store_ray_hit(block, row, &hit, -1);
}

static void segment_plane_rows(const Block *block, int from) {
    for (int row = from; row < block->count; row++) segment_plane_row(block, row);
}

static void segment_segment_rows(const Block *block, int from) {
    for (int row = from; row < block->count; row++) segment_segment_row(block, row);
}

static void segment_box_rows(const Block *block, int from) {
    for (int row = from; row < block->count; row++) {
        Segment path = in_path(block, row);
        Box box = in_box(block, 2, row);
        RayHit hit;
        segment_round_box(&path, &box, in_radius(block, 3, row), &hit);
        store_ray_hit(block, row, &hit, -1);
    }
}

static void box_box_rows(const Block *block, int from) {
    for (int row = from; row < block->count; row++) {
        Box box = in_box(block, 0, row), other = in_box(block, 2, row);
        ExactVec motion = {in_vec(block, 1, row),
                           block->in[3] ? in_vec(block, 3, row) : (Vec){0, 0}};
        SweepHit hit;
        round_box_sweep(&box, in_radius(block, 4, row), &motion, &other, in_radius(block, 5, row),
                        &hit);
        store_sweep_hit(block, row, &hit, -1);
    }
}

Kernel pair_kernel(Pair pair, Isa isa) {
    static const RowKernel rows[PAIR_COUNT] = {segment_plane_rows, segment_segment_rows,
                                               segment_box_rows, box_box_rows};
    static const LaneKernels *const lanes[ISA_COUNT] = {
        [ISA_SCALAR] = NULL,
#if defined(ARCH_X86_64)
        [ISA_SSE2] = &sse2_kernels,
        [ISA_AVX2] = &avx2_kernels,
        [ISA_AVX512] = &avx512_kernels,
#elif defined(ARCH_ARM64)
        [ISA_NEON] = &neon_kernels,
#endif
    };
    return (Kernel){rows[pair], lanes[isa] ? lanes[isa]->of[pair] : NULL, .grain = 32 * BLOCK_ROWS};
}
