#include "base/int_map.h"

bool int_map_reserve(IntMap *map, size_t extra) {
    if (map->count + extra <= map->capacity / 2) return true;
    IntMap grown = {.capacity = 8};
    while (grown.capacity / 2 < map->count + extra) grown.capacity *= 2;
    grown.cells = memory_new(grown.capacity, sizeof *grown.cells);
    if (!grown.cells) return false;
    for (size_t i = 0; i < grown.capacity; i++) grown.cells[i] = (IntMapCell){-1, 0};
    for (size_t i = 0; i < map->capacity; i++)
        if (map->cells[i].key >= 0) *int_map_at(&grown, map->cells[i].key) = map->cells[i].value;
    memory_free(map->cells);
    *map = grown;
    return true;
}

bool int_map_copy(IntMap *copy, const IntMap *map) {
    if (map->count == 0) return true;
    IntMapCell *cells = memory_new(map->capacity, sizeof *cells);
    if (!cells) return false;
    memcpy(cells, map->cells, map->capacity * sizeof *cells);
    *copy = (IntMap){cells, map->count, map->capacity};
    return true;
}

void int_map_free(IntMap *map) {
    memory_free(map->cells);
    *map = (IntMap){0};
}
