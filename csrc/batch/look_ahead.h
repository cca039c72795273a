// Looking up what is near the rows of a block, a group at a time.
#pragma once

#include "batch/block.h"
#include "tree/gather.h"

// Where a row's query looks, and how far it moves.
typedef Box (*RowRegion)(const Block *block, int row, Vec *delta);

// What is near `row`. Call it for each row in turn, starting at `from`.
INLINE const Nearby *look_ahead(Group *group, const Tree *tree, const Block *block, int from,
                                int row, RowRegion region_of) {
    int place = (row - from) % GROUP_SIZE;
    if (place == 0) {
        for (group->size = 0; group->size < GROUP_SIZE && row + group->size < block->count;) {
            Vec delta;
            Box region = region_of(block, row + group->size, &delta);
            group_add(group, tree, region, delta);
        }
        group_gather(group, tree, block->isa);
    }
    return &group->queries[place];
}
