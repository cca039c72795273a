#include "cast/broad_phase.h"

#include "tree/walk.h"

// A tree takes about as long for each box of either set as the bins do to look at this many.
enum { TREE_COST = 20 };
// The bins' budget at the start, for each box, so that one dense part does not make them give up.
enum { FIRST_BUDGET = 2 };

static BinEntry *entries_of(const Bins *bins, const BoxSet *set) {
    BinEntry *entries = memory_new((size_t)set->count, sizeof(BinEntry));
    const Bins grid = *bins; // copies, which the stores cannot alias
    const BoxSet members = *set;
    for (int32_t i = 0; entries && i < members.count; i++)
        entries[i] = (BinEntry){grid_box_of(&grid, rounded_reach(&members, i)), i};
    return entries;
}

static void fit_bins(Bins *bins, const BoxSet *set) {
    enum { SAMPLE_SIZE = 128 };
    Box sample[SAMPLE_SIZE];
    int count = set->count < SAMPLE_SIZE ? set->count : SAMPLE_SIZE;
    for (int i = 0; i < count; i++)
        sample[i] = rounded_reach(set, (int32_t)((int64_t)i * set->count / count));
    bins_fit(bins, sample, count);
}

// Notes which entries are in the bins, and moves the others to the front. Returns their count.
static int32_t set_aside(const Bins *bins, BinEntry *entries, int32_t count, bool *binned) {
    int32_t left_out = 0;
    memset(binned, true, (size_t)count * sizeof *binned);
    for (int32_t i = 0; left_out < count - bins->count; i++) {
        if (fits_a_bin(bins, entries[i].box)) continue;
        binned[i] = false;
        entries[left_out++] = entries[i];
    }
    return left_out;
}

// False if the bins gave up, or without memory, which sets the list's `failed`.
static bool match_in_bins(BroadPhase *broad_phase, BinSearch *search) {
    const BoxSet *own = &broad_phase->own, *others = &broad_phase->others;
    Bins bins = {0};
    fit_bins(&bins, others);
    BinEntry *entries = entries_of(&bins, others);
    broad_phase->binned = memory_new((size_t)others->count, sizeof(bool));
    bool ready = entries && broad_phase->binned && bins_fill(&bins, entries, others->count);
    int32_t count = ready ? set_aside(&bins, entries, others->count, broad_phase->binned) : 0;
    if (ready && !broad_phase->one_set) {
        memory_free(entries);
        entries = entries_of(&bins, own);
        count = own->count;
    }
    int64_t boxes = (int64_t)own->count + bins.count;
    *search = (BinSearch){.budget = FIRST_BUDGET * boxes,
                          .budget_per_box = TREE_COST * boxes / own->count,
                          .unordered = broad_phase->one_set};
    search->matches.failed =
        !ready || !entries || !list_reserve(&search->matches, (size_t)own->count, sizeof(Match));
    bool done = !search->matches.failed &&
                (!broad_phase->one_set || bins_match_within(&bins, search)) &&
                bins_match(&bins, entries, count, search);
    memory_free(entries);
    bins_free(&bins);
    return done && search->matches.count <= UINT32_MAX;
}

// False without memory.
static bool sort_by_search(BroadPhase *broad_phase, const List *list) {
    const Match *matches = list->items;
    size_t rows = (size_t)broad_phase->own.count;
    uint32_t *starts = broad_phase->starts = memory_new(rows + 1, sizeof *starts);
    broad_phase->matches = memory_new(list->count, sizeof(Match));
    if (!starts || !broad_phase->matches) return false;
    memset(starts, 0, (rows + 1) * sizeof *starts);
    for (size_t k = 0; k < list->count; k++) starts[match_search(matches[k])]++;
    accumulate(starts, rows + 1);
    for (size_t k = 0; k < list->count; k++)
        broad_phase->matches[--starts[match_search(matches[k])]] = matches[k];
    return true;
}

// False without memory.
static bool try_bins(BroadPhase *broad_phase) {
    BinSearch search;
    bool matched = match_in_bins(broad_phase, &search);
    bool whole = matched ? sort_by_search(broad_phase, &search.matches) : !search.matches.failed;
    list_free(&search.matches);
    if (!matched) {
        memory_free(broad_phase->binned);
        broad_phase->binned = NULL;
    }
    return whole;
}

static bool bounds_unless_binned(const void *context, int32_t item, Box *bounds) {
    const BroadPhase *broad_phase = context;
    if (broad_phase->binned && broad_phase->binned[item]) return false;
    *bounds = member_reach(&broad_phase->others, item);
    return true;
}

bool broad_phase_init(BroadPhase *broad_phase, const BoxSet *own, const BoxSet *others,
                      const Interrupt *interrupt) {
    *broad_phase = (BroadPhase){*own, others ? *others : *own, .one_set = !others};
    int32_t count = broad_phase->others.count;
    if (count == 0 || own->count == 0) return true;
    enum { WORTH_INTERRUPTING = 1 << 16 };
    bool built =
        try_bins(broad_phase) && (count < WORTH_INTERRUPTING || !is_interrupted(interrupt));
    if (built &&
        (!broad_phase->binned || memchr(broad_phase->binned, false, (size_t)count * sizeof(bool))))
        built = tree_build(&broad_phase->tree, count, bounds_unless_binned, broad_phase, interrupt);
    if (!built) broad_phase_free(broad_phase);
    return built;
}

void broad_phase_free(BroadPhase *broad_phase) {
    memory_free(broad_phase->matches);
    memory_free(broad_phase->starts);
    memory_free(broad_phase->binned);
    tree_free(&broad_phase->tree);
    *broad_phase = (BroadPhase){0};
}

INLINE void offer(const BroadPhase *broad_phase, int32_t i, int32_t j, List *matches) {
    if (j > i || !broad_phase->one_set) add_match(matches, match_of(i, j));
}

void broad_phase_search_tree(const BroadPhase *broad_phase, int32_t i, const Nearby *nearby,
                             List *matches) {
    for (int k = 0; k < nearby->count; k++) offer(broad_phase, i, nearby->items[k], matches);
    if (nearby->count >= 0) return;
    // Two boxes that collide share a point, which is on the path of each.
    Walk walk;
    walk_path(&walk, &broad_phase->tree, member_reach(&broad_phase->own, i),
              member_bounds(&broad_phase->own, i), broad_phase->own.deltas[i]);
    for (int32_t j; (j = walk_next(&walk)) >= 0;) offer(broad_phase, i, j, matches);
}
