// A hash table of cells, by open addressing.
#pragma once

#include "base/memory.h"

typedef struct {
    uint64_t cell; // 0 in an empty slot
    int32_t rank;  // the lowest so far
    int32_t value; // whatever the table's user stores for the cell
} Visit;

// All zeros is an empty table.
typedef struct {
    Visit *slots;
    size_t count, capacity;
} Visits;

// Makes room for `extra` more cells. It must be called before any look-up. False without memory.
bool visits_reserve(Visits *visits, size_t extra);
INLINE void visits_free(Visits *visits) { memory_free(visits->slots); }

// The slot at which the probe for a cell begins.
INLINE size_t visits_home(const Visits *visits, uint64_t cell) {
    return (size_t)((cell >> 32) * visits->capacity >> 32);
}

// The cell's slot, or else the empty one where it would go. A stored cell has its lowest bit set,
// so that it is never 0.
INLINE Visit *visits_find(const Visits *visits, uint64_t cell) {
    ASSERT(visits->count < visits->capacity); // The probe ends only if some slot is empty.
    for (size_t i = visits_home(visits, cell);; i = i + 1 == visits->capacity ? 0 : i + 1) {
        Visit *visit = &visits->slots[i];
        if (visit->cell == (cell | 1) || visit->cell == 0) return visit;
    }
}

// Writes to the slot that visits_find() gave.
INLINE void visits_set(Visits *visits, Visit *slot, uint64_t cell, int32_t rank, int32_t value) {
    visits->count += slot->cell == 0;
    *slot = (Visit){cell | 1, rank, value};
}

// Stores a value for a cell, in a table that does not use ranks.
INLINE void visits_put(Visits *visits, uint64_t cell, int32_t value) {
    visits_set(visits, visits_find(visits, cell), cell, 0, value);
}
