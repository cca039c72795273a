// The local geometry and the poses of the shapes that have moved, by id. No query reads them, so
// they are kept apart from the shapes, and a shape that never moves has none.
#pragma once

#include "base/memory.h"
#include "world/pose.h"

typedef struct {
    int64_t id;
    Pose pose;
    Vec local[]; // the shape's defining points
} Placement;

// A hash table with linear probing, at most half full. All zeros is an empty one.
typedef struct {
    Placement **cells;
    size_t count, capacity; // the capacity is 0 or a power of two
} Placements;

// NULL if the id has none.
Placement *placements_find(const Placements *table, int64_t id);
// For an id that has none. The pose is zero, and the caller fills in the points. NULL without
// memory.
Placement *placements_add(Placements *table, int64_t id, int32_t point_count);
// The id need not have one.
void placements_remove(Placements *table, int64_t id);
void placements_free(Placements *table);
