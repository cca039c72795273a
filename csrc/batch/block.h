// A few hundred rows, packed, as the kernels see them.
#pragma once

#include "base/cpu.h"
#include "base/memory.h"
#include "batch/value.h"

enum { MAX_INPUTS = 5, MAX_OUTPUTS = 8, MAX_LISTS = 2, BLOCK_ROWS = 256 };

typedef struct {
    const double *in[MAX_INPUTS];
    void *out[MAX_OUTPUTS];
    int64_t first; // the number of its first row
    int count;
    Isa isa;
    void *context;
    List *lists; // of ListEntry, for results of varying length; this thread's own
} Block;

// Does the rows from `from` on, which are all legal.
typedef void (*RowKernel)(const Block *block, int from);

// Does whole vectors of rows for as long as they are plainly legal, and returns how many it did.
typedef int (*LaneKernel)(const Block *block);

// Where each result's fields are in `out`.
enum { OUT_HIT, OUT_T, OUT_T_EXIT, OUT_NORMAL, OUT_PLACE };
enum { OUT_RAY_ID = OUT_PLACE + 1 };
enum { OUT_DEPTH = OUT_PLACE + 1, OUT_SWEEP_ID };
enum { STEP_POSITION, STEP_HIT, STEP_T, STEP_NORMAL, STEP_INDEX };
enum {
    MOVE_POSITION,
    MOVE_NEXT_DELTA,
    MOVE_ON_FLOOR,
    MOVE_ON_WALL,
    MOVE_ON_CEILING,
    MOVE_STUCK,
    MOVE_FLOOR_NORMAL,
    MOVE_FLOOR_ID,
};

INLINE const double *in_row(const Block *block, int input, int width, int row) {
    return block->in[input] + ((ptrdiff_t)width * row);
}
INLINE double *out_row(const Block *block, int output, int width, int row) {
    return (double *)block->out[output] + ((ptrdiff_t)width * row);
}
