// A hash table from integers to integers. It only grows: to drop a key, give it the value 0.
#pragma once

#include "base/memory.h"

typedef struct {
    int64_t key; // -1 in an empty cell
    uint32_t value;
} IntMapCell;

// It probes linearly, and is at most half full. All zeros is an empty map.
typedef struct {
    IntMapCell *cells;
    size_t count, capacity; // the capacity is 0 or a power of two
} IntMap;

// The cell that holds a key, or else the empty one where it would go. Multiplying by 2^64 over the
// golden ratio spreads keys that are evenly spaced.
INLINE IntMapCell *int_map_cell(const IntMap *map, int64_t key) {
    size_t cell = (size_t)(((uint64_t)key * UINT64_C(0x9E3779B97F4A7C15)) >> 32);
    for (;; cell++) {
        IntMapCell *found = &map->cells[cell & (map->capacity - 1)];
        if (found->key == key || found->key < 0) return found;
    }
}

// 0 for a key that has no value.
INLINE uint32_t int_map_get(const IntMap *map, int64_t key) {
    return map->count ? int_map_cell(map, key)->value : 0;
}

// Returns the address of a key's value, and adds the key if it is new. The key is not negative, and
// int_map_reserve() has made room for a new one.
INLINE uint32_t *int_map_at(IntMap *map, int64_t key) {
    ASSERT(key >= 0 && map->capacity > 0);
    IntMapCell *cell = int_map_cell(map, key);
    map->count += cell->key < 0;
    cell->key = key;
    ASSERT(map->count < map->capacity);
    return &cell->value;
}

// Makes room for `extra` new keys. Without memory, false and nothing changes.
bool int_map_reserve(IntMap *map, size_t extra);
// `copy` is empty. Without memory, false and it stays so.
bool int_map_copy(IntMap *copy, const IntMap *map);
void int_map_free(IntMap *map);
