// Single rows of the pair batches, which the vector kernels hand their hard cases to.
#pragma once

#include "batch/kernels.h"

void segment_plane_row(const Block *block, int row);
void segment_segment_row(const Block *block, int row);

typedef struct {
    LaneKernel of[PAIR_COUNT];
} LaneKernels;

extern const LaneKernels sse2_kernels, avx2_kernels, avx512_kernels, neon_kernels;
