#include "world/placements.h"

static bool grow(Placements *table) {
    Placements grown = {NULL, table->count, table->capacity ? 2 * table->capacity : 8};
    grown.cells = (Placement **)memory_new(grown.capacity, sizeof(Placement *));
    if (!grown.cells) return false;
    for (size_t i = 0; i < grown.capacity; i++) grown.cells[i] = NULL;
    for (size_t i = 0; i < table->capacity; i++)
        if (table->cells[i]) grown.cells[cell_of(&grown, table->cells[i]->id)] = table->cells[i];
    memory_free((void *)table->cells);
    *table = grown;
    return true;
}

Placement *placements_add(Placements *table, int64_t id, int32_t point_count) {
    if (2 * table->count == table->capacity && !grow(table)) return NULL;
    Placement *placement = memory_new(sizeof(Placement) + ((size_t)point_count * sizeof(Vec)), 1);
    if (!placement) return NULL;
    placement->id = id;
    placement->pose = (Pose){0};
    placement->spare = NULL;
    table->cells[cell_of(table, id)] = placement;
    table->count++;
    return placement;
}

static void free_placement(Placement *placement) {
    if (placement) outline_free(placement->spare);
    memory_free(placement);
}

void placements_remove(Placements *table, int64_t id) {
    if (!placements_find(table, id)) return;
    size_t cell = cell_of(table, id);
    free_placement(table->cells[cell]);
    table->cells[cell] = NULL;
    table->count--;
    // A search would stop at the new gap, so whatever follows it is put in afresh.
    for (cell = next_cell(table, cell); table->cells[cell]; cell = next_cell(table, cell)) {
        Placement *placement = table->cells[cell];
        table->cells[cell] = NULL;
        table->cells[cell_of(table, placement->id)] = placement;
    }
}

void placements_free(Placements *table) {
    for (size_t i = 0; i < table->capacity; i++) free_placement(table->cells[i]);
    memory_free((void *)table->cells);
    *table = (Placements){0};
}
