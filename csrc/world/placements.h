// The local geometry and the poses of the shapes that have moved, by id. No query reads them, so
// they are kept apart from the shapes, and a shape that never moves has none.
#pragma once

#include "base/memory.h"
#include "world/body_record.h"
#include "world/pose.h"

typedef struct {
    int64_t id;
    Pose pose;
    BodyRecord body; // of a body, which has no use for the rest
    Vec local[];     // the shape's defining points
} Placement;

// A hash table with linear probing, at most half full. All zeros is an empty one.
typedef struct {
    Placement **cells;
    size_t count, capacity; // the capacity is 0 or a power of two
} Placements;

// Multiplying by 2^64 over the golden ratio spreads ids that are evenly spaced.
INLINE size_t home_cell(const Placements *table, int64_t id) {
    return (size_t)(((uint64_t)id * UINT64_C(0x9E3779B97F4A7C15)) >> 32) & (table->capacity - 1);
}

INLINE size_t next_cell(const Placements *table, size_t cell) {
    return (cell + 1) & (table->capacity - 1);
}

// The cell that holds an id, or else the empty one where it would go.
INLINE size_t cell_of(const Placements *table, int64_t id) {
    size_t cell = home_cell(table, id);
    while (table->cells[cell] && table->cells[cell]->id != id) cell = next_cell(table, cell);
    return cell;
}

// NULL if the id has none.
INLINE Placement *placements_find(const Placements *table, int64_t id) {
    return table->count ? table->cells[cell_of(table, id)] : NULL;
}

// For an id that has none. The pose is zero, and the caller fills in the points. NULL without
// memory.
Placement *placements_add(Placements *table, int64_t id, int32_t point_count);
// The id need not have one.
void placements_remove(Placements *table, int64_t id);
void placements_free(Placements *table);
