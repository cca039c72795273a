#include "cast/bins.h"

#define LARGEST_COORDINATE (0x1p30 - 1)

// How many boxes go through one pass before the next pass takes them.
enum { ROUND = 256 };

// Approximates the geometric mean of the sizes, which a few huge boxes hardly change, by averaging
// their bits. Points are left out.
static double typical_size(const Box *boxes, int count) {
    uint64_t sum = 0, sized = 0, bits;
    for (int i = 0; i < count; i++) {
        double size = vec_norm_inf(box_size(boxes[i]));
        memcpy(&bits, &size, sizeof bits);
        sum += bits >> 32;
        sized += size > 0;
    }
    bits = sized ? (sum / sized) << 32 : 0;
    double size;
    memcpy(&size, &bits, sizeof size);
    return size;
}

void bins_fit(Bins *bins, const Box *sample, int count) {
    Box bounds = sample[0];
    for (int i = 1; i < count; i++) bounds = box_union(bounds, sample[i]);
    Vec size = box_size(bounds);
    bins->origin = bounds.min;
    bins->scale = lesser(LARGEST_COORDINATE / greater(vec_norm_inf(size), DBL_MIN), DBL_MAX);
    bins->top =
        vec_min(vec_scale(size, bins->scale), (Vec){LARGEST_COORDINATE, LARGEST_COORDINATE});
    // Every search looks as far as the longest box reaches. That costs little up to a few times the
    // typical size.
    bins->limit = round_down(4 * typical_size(sample, count) * bins->scale, LARGEST_COORDINATE);
}

INLINE size_t cell_of(const Bins *bins, GridBox box) {
    return ((size_t)cell_along(bins, AXIS_Y, box.min[AXIS_Y]) * bins->columns) +
           cell_along(bins, AXIS_X, box.min[AXIS_X]);
}

// Chooses the size of the cells, and returns their count. A search reads a run of cells in each of
// a few rows, so the cells are narrow, and high enough that a box which fits spans two rows at
// most.
static size_t choose_cells(Bins *bins) {
    Vec size = vec_add(bins->top, (Vec){1, 1});
    double most = (2.0 * bins->count) + 1;
    double height = greater(sqrt(2 * size.x * size.y / most), 2.0 * bins->longest[AXIS_Y]);
    double rows = lesser(size.y / height, most), columns = most / greater(rows, 1);
    bins->per_unit[AXIS_X] = (uint64_t)(0x1p32 * lesser(columns / size.x, 1));
    bins->per_unit[AXIS_Y] = (uint64_t)(0x1p32 * lesser(rows / size.y, 1));
    bins->columns = cell_along(bins, AXIS_X, (uint32_t)bins->top.x) + 1;
    return (size_t)bins->columns * (cell_along(bins, AXIS_Y, (uint32_t)bins->top.y) + 1);
}

static void measure(Bins *bins, const BinEntry *entries, int32_t count) {
    uint32_t width = 0, height = 0;
    int32_t fitting = 0;
    for (int32_t i = 0; i < count; i++) {
        const GridBox *box = &entries[i].box;
        if (!fits_a_bin(bins, *box)) continue;
        uint32_t x = box->max[AXIS_X] - box->min[AXIS_X], y = box->max[AXIS_Y] - box->min[AXIS_Y];
        width = x > width ? x : width;
        height = y > height ? y : height;
        fitting++;
    }
    bins->longest[AXIS_X] = width;
    bins->longest[AXIS_Y] = height;
    bins->count = fitting;
}

bool bins_fill(Bins *bins, const BinEntry *entries, int32_t count) {
    enum { LEFT_OUT = INT32_MAX };
    measure(bins, entries, count);
    size_t cells = choose_cells(bins);
    bins->starts = memory_new(cells + 1, sizeof(uint32_t));
    bins->entries = memory_new((size_t)bins->count, sizeof(BinEntry));
    if (!bins->starts || !bins->entries) return false;

    const Bins own = *bins; // a copy, which the stores cannot alias
    memset(own.starts, 0, (cells + 1) * sizeof(uint32_t));
    for (int32_t i = 0; i < count; i++)
        own.starts[cell_of(&own, entries[i].box)] += fits_a_bin(&own, entries[i].box);
    accumulate(own.starts, cells + 1);
    // Finding some places before storing to them lets the loads overlap.
    for (int32_t first = 0; first < count; first += ROUND) {
        uint32_t places[ROUND];
        int32_t length = count - first < ROUND ? count - first : ROUND;
        for (int32_t i = 0; i < length; i++)
            places[i] = fits_a_bin(&own, entries[first + i].box)
                            ? --own.starts[cell_of(&own, entries[first + i].box)]
                            : LEFT_OUT;
        for (int32_t i = 0; i < length; i++)
            if (places[i] != LEFT_OUT) own.entries[places[i]] = entries[first + i];
    }
    return true;
}

void bins_free(Bins *bins) {
    memory_free(bins->starts);
    memory_free(bins->entries);
    *bins = (Bins){0};
}

// Most runs are no longer than this, so this many are written whatever the length.
enum { SHORT_RUN = 4 };

// Writes the matches of a search with a run of places in the bins, and returns their end.
INLINE Match *add_run(Match *next, int32_t search, uint32_t start, uint32_t end) {
    Match first = match_of(search, (int32_t)start);
    for (uint32_t i = 0; i < SHORT_RUN; i++) next[i] = first + i;
    for (uint32_t i = SHORT_RUN; RARELY(i < end - start); i++) next[i] = first + i;
    return next + (end - start);
}

// Appends the places in the bins that an entry must be tested against. An entry that is `within`
// the bins skips the places before its own, because those entries find it.
INLINE bool list_places(const Bins *bins, const BinEntry *entries, int32_t i, bool within,
                        BinSearch *search) {
    GridBox box = entries[i].box;
    uint32_t left = first_cell_along(bins, AXIS_X, box);
    uint32_t right = cell_along(bins, AXIS_X, box.max[AXIS_X]) + 1;
    uint32_t row =
        within ? cell_along(bins, AXIS_Y, box.min[AXIS_Y]) : first_cell_along(bins, AXIS_Y, box);
    uint32_t last_row = cell_along(bins, AXIS_Y, box.max[AXIS_Y]);
    ASSERT(!within || last_row - row < 2);
    search->budget += search->budget_per_box;
    // Rows are read in pairs. Whether there is a second row is unpredictable, so in place of a
    // branch its run may be empty.
    do {
        size_t has_second = row < last_row;
        const uint32_t *low = bins->starts + ((size_t)row * bins->columns);
        const uint32_t *high = low + (has_second * bins->columns);
        uint32_t start = within ? (uint32_t)i + 1 : low[left], end = low[right];
        uint32_t next_start = high[left], next_end = high[left + (has_second * (right - left))];
        size_t found = (size_t)(end - start) + (next_end - next_start);
        search->budget -= (int64_t)found + 2;
        List *list = &search->matches;
        if (RARELY(search->budget < 0)) return false;
        if (RARELY(list->capacity - list->count < found + SHORT_RUN)) {
            List grown = *list; // so that the search itself can stay in registers
            grown.failed = !list_reserve(&grown, found + SHORT_RUN, sizeof(Match));
            *list = grown;
            if (list->failed) return false;
        }
        add_run(add_run((Match *)list->items + list->count, i, start, end), i, next_start,
                next_end);
        list->count += found;
        row += 2;
    } while (!within && row <= last_row);
    return true;
}

// Keeps those of the places listed from `first` on whose bounds meet, and turns them into items.
static void keep_overlapping(const BinEntry *binned, const BinEntry *entries, size_t first,
                             BinSearch *search) {
    Match *all = search->matches.items;
    size_t count = search->matches.count, kept = first;
    // The misses are dropped in a separate pass, or each load would wait for the previous test.
    for (size_t k = first; k < count; k++)
        all[k] |= -(Match)!grid_boxes_meet(&entries[match_search(all[k])].box,
                                           &binned[match_item(all[k])].box);
    for (size_t k = first; k < count; k++) {
        Match match = all[k];
        all[kept] = match;
        kept += match >= 0;
    }
    for (size_t k = first; k < kept; k++) {
        int32_t own = entries[match_search(all[k])].item, other = binned[match_item(all[k])].item;
        int32_t swap = (own ^ other) & -(int32_t)(search->unordered & (other < own));
        all[k] = match_of(own ^ swap, other ^ swap);
    }
    search->matches.count = kept;
}

INLINE bool match_entries(const Bins *bins, const BinEntry *entries, int32_t count, bool within,
                          BinSearch *search) {
    const Bins own = *bins; // copies, which the stores cannot alias
    bool going = true;
    for (int32_t first = 0; going && first < count; first += ROUND) {
        BinSearch round = *search;
        size_t listed = round.matches.count;
        int32_t end = count - first < ROUND ? count : first + ROUND;
        for (int32_t i = first; going && i < end; i++)
            going = list_places(&own, entries, i, within, &round);
        *search = round;
        keep_overlapping(own.entries, entries, listed, search);
    }
    return going;
}

bool bins_match_within(const Bins *bins, BinSearch *search) {
    return match_entries(bins, bins->entries, bins->count, true, search);
}

bool bins_match(const Bins *bins, const BinEntry *entries, int32_t count, BinSearch *search) {
    return match_entries(bins, entries, count, false, search);
}
