// A few hundred rows, packed, as the kernels see them.
#pragma once

#include "base/cpu.h"
#include "base/memory.h"
#include "base/parallel.h"
#include "batch/fields.h"
#include "batch/parameters.h"

// MAX_INPUTS is how many of a call's parameters may be PER_ROW, and MAX_ROW_WIDTH is how many
// numbers they may have in all. Each number costs 2 KB of stack.
enum { MAX_INPUTS = 14, MAX_ROW_WIDTH = 24, BLOCK_ROWS = 256 };

typedef struct {
    const double
        *in[MAX_PARAMETERS]; // by the call's parameter; NULL unless it is given for each row
    void *out[MAX_FIELDS];   // by the result's field; NULL for one with no column
    int64_t first;           // the number of its first row
    int count;
    Isa isa;
    void *context;
    List *lists; // of ListEntry, for results of varying length; this thread's own
    LoopWorker *worker;
} Block;

// Does the rows from `from` on, which are all legal.
typedef void (*RowKernel)(const Block *block, int from);

// Does whole vectors of rows for as long as they are plainly legal, and returns how many it did.
typedef int (*LaneKernel)(const Block *block);

// For inputs that are each legal, but must also suit each other. Gives the first row from `from`
// and before `end` at which they do not, with its fault, or else `end`.
typedef int (*RowCheck)(const Block *block, int from, int end, Fault *fault);

INLINE const double *in_row(const Block *block, int input, int width, int row) {
    return block->in[input] + ((ptrdiff_t)width * row);
}
INLINE double *out_row(const Block *block, int output, int width, int row) {
    return (double *)block->out[output] + ((ptrdiff_t)width * row);
}
