// Looking up what is near the rows of a block, a group at a time.
#pragma once

#include "batch/block.h"
#include "world/gather.h"

// Where a row's query looks, and how far it moves.
typedef Box (*RowRegion)(const Block *block, int row, Vec *delta);

// Starts a group with the rows from `row` on.
INLINE void fill_group(Group *group, double longest, const Block *block, int row,
                       RowRegion region_of) {
    for (group->size = 0; group->size < GROUP_SIZE && row + group->size < block->count;) {
        Vec delta;
        Box region = region_of(block, row + group->size, &delta);
        group_add(group, longest, region, delta);
    }
}

// What is near `row`. Call it for each row in turn, starting at `from`.
INLINE const Nearby *look_ahead(Group *group, const Tree *tree, const Block *block, int from,
                                int row, RowRegion region_of) {
    int place = (row - from) % GROUP_SIZE;
    if (place == 0) {
        fill_group(group, short_path(tree), block, row, region_of);
        group_gather(group, tree, block->isa);
    }
    return &group->queries[place];
}

// The same for the slots of a world.
INLINE const Nearby *look_ahead_in_world(Group *group, const World *world, const Block *block,
                                         int from, int row, RowRegion region_of) {
    int place = (row - from) % GROUP_SIZE;
    if (place == 0) {
        fill_group(group, world_short_path(world), block, row, region_of);
        world_group_gather(group, world, block->isa);
    }
    return &group->queries[place];
}
