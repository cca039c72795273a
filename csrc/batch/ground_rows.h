// What the ground batches share with their vector kernels.
#pragma once

#include "batch/kernels.h"

// The calls' inputs, and the columns of their result, by number.
enum { IN_POSITION, IN_MOTION };
enum { STEP_POSITION, STEP_HIT, STEP_T, STEP_NORMAL, STEP_INDEX };

typedef struct {
    int count;
    int rows[BLOCK_ROWS];
} RowList;

// Does whole vectors of legal rows on a height field, from `from` on, and returns where it stopped.
// It lists the uncertain rows, whose results mean nothing.
typedef int (*GroundKernel)(const Block *block, int from, RowList *uncertain_rows);

typedef struct {
    GroundKernel ground_step, slope_move;
} GroundKernels;

extern const GroundKernels sse2_ground, avx2_ground, avx512_ground, neon_ground;
