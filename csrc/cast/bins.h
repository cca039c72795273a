// A uniform grid for boxes of about one size, sorted into cells by their min corners. It is built
// in a few passes and searched without a branch for each box, so where it suits, it is faster than
// a tree.
//
// Coordinates are rounded to integers and clamped to the grid. That is monotonic, so boxes that
// meet still do, and a poor choice of grid is slow but never wrong.
#pragma once

#include "base/memory.h"
#include "geometry/vec.h"

// A box in the grid's coordinates, which are integers of 30 bits.
typedef struct {
    uint32_t min[2], max[2];
} GridBox;

typedef struct {
    GridBox box;
    int32_t item;
} BinEntry;

// All zeros holds nothing.
typedef struct {
    Vec origin, top;      // `top` is the greatest rounded coordinate
    double scale;         // from a length to whole numbers
    uint32_t limit;       // a box with a longer side is left out
    uint32_t longest[2];  // of those that are in
    uint64_t per_unit[2]; // cells, times 2^32
    uint32_t columns;
    int32_t count;    // of the boxes that are in
    uint32_t *starts; // of each cell's boxes, row by row, and their end
    BinEntry *entries;
} Bins;

INLINE uint32_t round_down(double x, double top) { return (uint32_t)(int32_t)clamp(x, 0, top); }

INLINE GridBox grid_box_of(const Bins *bins, Box box) {
    Vec min = vec_scale(vec_sub(box.min, bins->origin), bins->scale);
    Vec max = vec_scale(vec_sub(box.max, bins->origin), bins->scale);
    return (GridBox){{round_down(min.x, bins->top.x), round_down(min.y, bins->top.y)},
                     {round_down(max.x, bins->top.x), round_down(max.y, bins->top.y)}};
}

INLINE bool fits_a_bin(const Bins *bins, GridBox box) {
    return (box.max[0] - box.min[0] <= bins->limit) & (box.max[1] - box.min[1] <= bins->limit);
}

INLINE uint32_t cell_along(const Bins *bins, Axis axis, uint32_t coordinate) {
    return (uint32_t)((coordinate * bins->per_unit[axis]) >> 32);
}

// The first cell on an axis whose boxes may meet these bounds.
INLINE uint32_t first_cell_along(const Bins *bins, Axis axis, GridBox box) {
    int32_t least = (int32_t)box.min[axis] - (int32_t)bins->longest[axis];
    return cell_along(bins, axis, least > 0 ? (uint32_t)least : 0);
}

INLINE bool grid_boxes_meet(const GridBox *a, const GridBox *b) {
    // Compares both axes at once. A subtraction that goes negative borrows the guard bit above it.
    const uint64_t guards = UINT64_C(0x8000000080000000);
    uint64_t p[2], q[2];
    memcpy(p, a, sizeof p);
    memcpy(q, b, sizeof q);
    return (((p[1] | guards) - q[0]) & ((q[1] | guards) - p[0]) & guards) == guards;
}

// The prefix sum of a counting sort: each count becomes the sum up to and including it.
INLINE void accumulate(uint32_t *counts, size_t length) {
    uint32_t total = 0;
    for (size_t i = 0; i < length; i++) {
        total += counts[i];
        counts[i] = total;
    }
}

// Chooses the grid's place, and the size of box that it takes, from some of the boxes.
void bins_fit(Bins *bins, const Box *sample, int count);

// Takes the entries that fit. False without memory.
bool bins_fill(Bins *bins, const BinEntry *entries, int32_t count);
void bins_free(Bins *bins);

// The items whose rounded bounds meet a region.
typedef struct {
    const Bins *bins;
    GridBox box;
    uint32_t left, right; // the columns of each run of cells
    uint32_t row, end_row;
    uint32_t next, end; // the places that are left in the present run
} BinWalk;

INLINE void bin_walk_start(BinWalk *walk, const Bins *bins, Box region) {
    *walk = (BinWalk){.bins = bins};
    if (bins->count == 0) return;
    walk->box = grid_box_of(bins, region);
    walk->left = first_cell_along(bins, AXIS_X, walk->box);
    walk->right = cell_along(bins, AXIS_X, walk->box.max[AXIS_X]) + 1;
    walk->row = first_cell_along(bins, AXIS_Y, walk->box);
    walk->end_row = cell_along(bins, AXIS_Y, walk->box.max[AXIS_Y]) + 1;
}

// The next item, or -1.
INLINE int32_t bin_walk_next(BinWalk *walk) {
    const Bins *bins = walk->bins;
    for (;;) {
        while (walk->next < walk->end) {
            const BinEntry *entry = &bins->entries[walk->next++];
            if (grid_boxes_meet(&entry->box, &walk->box)) return entry->item;
        }
        if (walk->row == walk->end_row) return -1;
        const uint32_t *starts = bins->starts + ((size_t)walk->row++ * bins->columns);
        walk->next = starts[walk->left];
        walk->end = starts[walk->right];
    }
}

// The number of an item that searched, and of one that it found. Matches sort by the first, then
// the second.
typedef int64_t Match;

INLINE Match match_of(int32_t search, int32_t item) { return ((int64_t)search << 32) | item; }
INLINE int32_t match_search(Match match) { return (int32_t)(match >> 32); }
INLINE int32_t match_item(Match match) { return (int32_t)(match & INT32_MAX); }

INLINE void add_match(List *matches, Match match) {
    Match *place = list_push(matches, sizeof *place);
    if (place) *place = match;
}

// A search has a budget of work, in boxes and rows of cells, and gives up when that is spent. The
// caller then falls back to the tree.
typedef struct {
    List matches; // of Match; `failed` without memory
    int64_t budget,
        budget_per_box; // the budget that is left, and what each searching box adds to it
    bool unordered;     // the lower number of a match comes first, whichever searched
} BinSearch;

// These append the pairs whose boxes meet. False if they gave up, or without memory.

// The pairs among the bins' own entries, each once.
bool bins_match_within(const Bins *bins, BinSearch *search);
// The pairs of other entries with the bins' own.
bool bins_match(const Bins *bins, const BinEntry *entries, int32_t count, BinSearch *search);
