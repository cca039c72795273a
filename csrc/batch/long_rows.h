// Splitting a block's rays or sweeps by length, and casting the long ones as packets.
#pragma once

#include "batch/block.h"

typedef struct {
    int count;
    int rows[BLOCK_ROWS];
} RowList;

// Does the long rows from `from` on, and lists the others. The block's context is a WorldCall.
void cast_long_rows(const Block *block, int from, bool ray, RowList *short_rows);
