// Single rows of the ground batches, which the vector kernels hand their hard cases to.
#pragma once

#include "batch/kernels.h"

// The calls' inputs, and the columns of their result, by number.
enum { IN_POSITION, IN_MOTION };
enum { STEP_POSITION, STEP_HIT, STEP_T, STEP_NORMAL, STEP_INDEX };

void ground_step_row(const Block *block, int row);
void slope_move_row(const Block *block, int row);

// Each does whole vectors of legal rows on a height field, from `from` on, and returns where it
// stopped.
typedef struct {
    int (*ground_step)(const Block *block, int from);
    int (*slope_move)(const Block *block, int from);
} GroundKernels;

extern const GroundKernels sse2_ground, avx2_ground, avx512_ground, neon_ground;
