// Splitting a block's rays or sweeps by length, and casting the long ones as packets.
#pragma once

#include "batch/block.h"

typedef struct {
    int count;
    int rows[BLOCK_ROWS];
} RowList;

INLINE void list_all_rows(const Block *block, int from, RowList *list) {
    int count = list->count = block->count - from;
    for (int i = 0; i < count; i++) list->rows[i] = from + i;
}

// Does the long rows of a list, and leaves the others in it. The block's context is a WorldCall.
void cast_long_rows(const Block *block, bool ray, RowList *list);
