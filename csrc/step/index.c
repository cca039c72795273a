#include "step/index.h"

// Below this count, one or two tree nodes are quicker to make than bins.
enum { FEWEST_FOR_BINS = 24 };

// How many boxes the bins may look at for each box, on average, before a tree is the quicker.
enum { BIN_BUDGET = 64 };

static void fit_bins(BodyIndex *index) {
    enum { SAMPLE_SIZE = 128 };
    Box sample[SAMPLE_SIZE];
    int32_t total = index_count(index);
    int count = total < SAMPLE_SIZE ? total : SAMPLE_SIZE;
    for (int i = 0; i < count; i++)
        sample[i] = index_entry(index, (int32_t)((int64_t)i * total / count))->box;
    bins_fit(&index->bins, sample, count);
    index->most_growth = index->bins.limit / index->bins.scale / 8;
}

// Leaves the bins empty if they would be slow. False without memory.
static bool fill_bins(BodyIndex *index, List *pairs) {
    int32_t count = index_count(index);
    BinEntry *rounded = memory_new((size_t)count, sizeof *rounded);
    if (!rounded) return false;
    fit_bins(index);
    const Bins fitted = index->bins;
    for (int32_t i = 0; i < count; i++) {
        IndexEntry *entry = index_entry(index, i);
        rounded[i] = (BinEntry){grid_box_of(&fitted, entry->box), i};
        entry->growth = fits_a_bin(&fitted, rounded[i].box) ? 0 : INFINITY;
    }
    BinSearch search = {.budget = (int64_t)BIN_BUDGET * count};
    bool filled = bins_fill(&index->bins, rounded, count);
    memory_free(rounded);
    if (filled && bins_match_within(&index->bins, &search)) {
        *pairs = search.matches;
        return true;
    }
    filled &= !search.matches.failed;
    list_free(&search.matches);
    bins_free(&index->bins);
    return filled;
}

static bool box_unless_binned(const void *index, int32_t item, Box *box) {
    const IndexEntry *entry = index_entry(index, item);
    *box = entry->box;
    return !entry_is_binned(entry);
}

static bool tag_in_tree(BodyIndex *index, int32_t item) {
    if (!tree_reserve_tags(&index->tree, index_count(index))) return false;
    index_entry(index, item)->growth = INFINITY;
    tree_set_tags(&index->tree, item, entry_tags(index_entry(index, item)));
    return true;
}

static bool insert_in_tree(BodyIndex *index, int32_t item) {
    return tag_in_tree(index, item) &&
           tree_insert_range(&index->tree, item, item + 1, box_unless_binned, index);
}

bool index_build(BodyIndex *index, List *pairs) {
    int32_t count = index_count(index);
    if (count >= FEWEST_FOR_BINS && !fill_bins(index, pairs)) return false;
    int32_t binned = index->bins.count;
    bool bulk = is_bulk(count - binned, count);
    for (int32_t i = 0; binned < count && i < count; i++) {
        if (binned > 0 && entry_is_binned(index_entry(index, i))) continue;
        if (!(bulk ? tag_in_tree(index, i) : insert_in_tree(index, i))) return false;
    }
    return !bulk || tree_build(&index->tree, count, box_unless_binned, index, NULL);
}

bool index_add(BodyIndex *index, IndexEntry entry) {
    IndexEntry *place = list_push(&index->entries, sizeof *place);
    if (place) *place = entry;
    return place && insert_in_tree(index, index_count(index) - 1);
}

bool index_grow(BodyIndex *index, int32_t item, Box box) {
    IndexEntry *entry = index_entry(index, item);
    const Box old = entry->box;
    if (box_contains(old, box)) return true;
    entry->box = box_union(old, box);
    if (!entry_is_binned(entry)) {
        tree_move(&index->tree, item, entry->box);
        return true;
    }
    // A binned box keeps its place, and every search looks that much further.
    entry->growth +=
        vec_norm_inf(vec_max(vec_sub(old.min, entry->box.min), vec_sub(entry->box.max, old.max)));
    if (entry->growth > index->most_growth) return insert_in_tree(index, item);
    index->growth = greater(index->growth, entry->growth);
    return true;
}

void index_free(BodyIndex *index) {
    list_free(&index->entries);
    bins_free(&index->bins);
    tree_free(&index->tree);
}
