#include "together/grid.h"

enum { MOST_CELLS = 256, NO_ENTRY = -1 };

typedef struct {
    int32_t item, next;
} Entry;

typedef struct {
    int64_t left, bottom, right, top;
} Cells;

// It keeps order, which is all that a search needs.
INLINE int64_t cell_at(const Grid *grid, double x) {
    return (int64_t)clamp(x * grid->scale, -0x1p60, 0x1p60);
}

INLINE Cells cells_of(const Grid *grid, Box box) {
    return (Cells){cell_at(grid, box.min.x), cell_at(grid, box.min.y), cell_at(grid, box.max.x),
                   cell_at(grid, box.max.y)};
}

INLINE double cell_count(Cells cells) {
    return (double)(cells.right - cells.left + 1) * (double)(cells.top - cells.bottom + 1);
}

INLINE int32_t *head_of(const Grid *grid, int64_t x, int64_t y) {
    return &grid->heads[((uint64_t)x + ((uint64_t)y * grid->stride)) & grid->mask];
}

bool grid_open(Grid *grid, int32_t count) {
    size_t cells = 4;
    while (cells < 2 * (size_t)count) cells *= 2;
    grid->count = count;
    grid->mask = cells - 1;
    grid->boxes = memory_new((size_t)count, sizeof(Box));
    grid->seen = memory_new((size_t)count, sizeof(uint32_t));
    grid->heads = memory_new(cells, sizeof(int32_t));
    if (!grid->boxes || !grid->seen || !grid->heads) return false;
    memset(grid->seen, 0, (size_t)count * sizeof(uint32_t));
    memset(grid->heads, 0xFF, cells * sizeof(int32_t));
    return list_reserve(&grid->entries, 3 * (size_t)count, sizeof(Entry));
}

// A cell is twice as wide as a typical box. The mean of the sizes' bits is close to their geometric
// mean, which a few huge boxes hardly change.
static void choose_cells(Grid *grid) {
    uint64_t sum = 0, bits;
    double left = INFINITY, right = -INFINITY, size;
    for (int32_t i = 0; i < grid->count; i++) {
        size = vec_norm_inf(box_size(grid->boxes[i]));
        memcpy(&bits, &size, sizeof bits);
        sum += bits >> 32;
        left = lesser(left, grid->boxes[i].min.x);
        right = greater(right, grid->boxes[i].max.x);
    }
    bits = (sum / (uint64_t)grid->count) << 32;
    memcpy(&size, &bits, sizeof size);
    grid->scale = 0.5 / greater(size, DBL_MIN);
    // Rows that fit in the table lie one after another in it, and longer ones are scattered.
    double columns = ((right - left) * grid->scale) + 2;
    grid->stride = columns < (double)grid->mask / 2 ? (uint64_t)columns | 1 : 0x9E3779B1;
}

// Enters an item in those of its cells that are not among `known`.
INLINE bool enter(Grid *grid, int32_t item, Cells cells, Cells known) {
    if (RARELY(cell_count(cells) > MOST_CELLS)) {
        if (cell_count(known) > MOST_CELLS) return true;
        int32_t *place = list_push(&grid->large, sizeof *place);
        if (place) *place = item;
        return place != NULL;
    }
    for (int64_t y = cells.bottom; y <= cells.top; y++) {
        for (int64_t x = cells.left; x <= cells.right; x++) {
            if (known.left <= x && x <= known.right && known.bottom <= y && y <= known.top)
                continue;
            int32_t *head = head_of(grid, x, y);
            Entry *entry =
                grid->entries.count < INT32_MAX ? list_push(&grid->entries, sizeof *entry) : NULL;
            if (!entry) return false;
            *entry = (Entry){item, *head};
            *head = (int32_t)grid->entries.count - 1;
        }
    }
    return true;
}

bool grid_build(Grid *grid) {
    if (grid->count > 0) choose_cells(grid);
    for (int32_t i = 0; i < grid->count; i++)
        if (!enter(grid, i, cells_of(grid, grid->boxes[i]), (Cells){1, 1, 0, 0})) return false;
    return true;
}

bool grid_widen(Grid *grid, int32_t item, Box box) {
    Box old = grid->boxes[item];
    if (box_contains(old, box)) return true;
    grid->boxes[item] = box_union(old, box);
    return enter(grid, item, cells_of(grid, grid->boxes[item]), cells_of(grid, old));
}

INLINE void offer(Grid *grid, int32_t item, Box region, List *items) {
    if (!boxes_meet(grid->boxes[item], region) || grid->seen[item] == grid->search) return;
    grid->seen[item] = grid->search;
    int32_t *place = list_push(items, sizeof *place);
    if (place) *place = item;
}

void grid_find(Grid *grid, Box region, int32_t skipped, List *items) {
    items->count = 0;
    if (RARELY(++grid->search == 0)) {
        memset(grid->seen, 0, (size_t)grid->count * sizeof(uint32_t));
        grid->search = 1;
    }
    if (skipped >= 0) grid->seen[skipped] = grid->search;
    Cells cells = cells_of(grid, region);
    if (cell_count(cells) > grid->count) {
        for (int32_t i = 0; i < grid->count; i++) offer(grid, i, region, items);
        return;
    }
    const Entry *entries = grid->entries.items;
    for (int64_t y = cells.bottom; y <= cells.top; y++)
        for (int64_t x = cells.left; x <= cells.right; x++)
            for (int32_t at = *head_of(grid, x, y); at != NO_ENTRY; at = entries[at].next)
                offer(grid, entries[at].item, region, items);
    for (size_t i = 0; i < grid->large.count; i++)
        offer(grid, ((const int32_t *)grid->large.items)[i], region, items);
}

void grid_free(Grid *grid) {
    memory_free(grid->boxes);
    memory_free(grid->seen);
    memory_free(grid->heads);
    list_free(&grid->entries);
    list_free(&grid->large);
}
