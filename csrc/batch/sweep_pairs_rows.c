// sweep_pairs: the broad phase lists the pairs that may collide, and the pair kernel sweeps them.
#include "base/sort.h"
#include "batch/kernels.h"
#include "batch/look_ahead.h"

// How many pairs are swept at once.
enum { ROUND = 128 };

// The pair kernel's inputs.
typedef struct {
    Box boxes[2][ROUND];
    Vec deltas[2][ROUND];
    double radii[2][ROUND];
} PairInputs;

INLINE void copy_member(PairInputs *inputs, int side, int row, const BoxSet *set, int32_t i) {
    inputs->boxes[side][row] = set->boxes[i];
    inputs->deltas[side][row] = set->deltas[i];
    inputs->radii[side][row] = set->radii ? set->radii[i] : 0;
}

// Sweeps as many pairs as the block has rows, into its outputs.
static void sweep_matches(const BroadPhase *broad_phase, const Match *matches, Block *block) {
    PairInputs inputs;
    const BoxSet own = broad_phase->own, others = broad_phase->others;
    for (int row = 0; row < block->count; row++) {
        copy_member(&inputs, 0, row, &own, match_search(matches[row]));
        copy_member(&inputs, 1, row, &others, match_item(matches[row]));
    }
    Block pairs = *block;
    for (ptrdiff_t side = 0; side < 2; side++) {
        pairs.in[2 * side] = (const double *)inputs.boxes[side];
        pairs.in[(2 * side) + 1] = (const double *)inputs.deltas[side];
        pairs.in[4 + side] = inputs.radii[side];
    }
    Kernel kernel = pair_kernel(PAIR_BOX_BOX, block->isa);
    kernel.rows(&pairs, kernel.lanes && !own.radii && !others.radii ? kernel.lanes(&pairs) : 0);
}

// Moves the matches that are hits to the front, and returns their count.
static size_t keep_hits(const BroadPhase *broad_phase, Isa isa, Match *matches, size_t count) {
    uint8_t hit[ROUND];
    double unused[4 * ROUND];
    Block block = {.isa = isa};
    for (int i = OUT_HIT; i <= OUT_DEPTH; i++) block.out[i] = i == OUT_HIT ? (void *)hit : unused;
    size_t kept = 0;
    for (size_t first = 0; first < count; first += ROUND) {
        block.count = count - first < ROUND ? (int)(count - first) : ROUND;
        sweep_matches(broad_phase, matches + first, &block);
        for (int row = 0; row < block.count; row++) {
            matches[kept] = matches[first + (size_t)row];
            kept += hit[row];
        }
    }
    return kept;
}

// The matches are already sorted by their first item, so most have only a place or two to go.
static void sort_matches(Match *matches, size_t count) {
    size_t moves_left = 8 * count;
    for (size_t i = 1; i < count; i++) {
        Match match = matches[i];
        size_t place = i;
        for (; place > 0 && matches[place - 1] > match; place--)
            matches[place] = matches[place - 1];
        matches[place] = match;
        if (i - place > moves_left) {
            sort_int64(matches, count);
            return;
        }
        moves_left -= i - place;
    }
}

// Empties a list of Match, and adds its hits to the block's first list. False without memory.
static bool list_hits(const Block *block, List *candidates) {
    Match *matches = candidates->items;
    size_t count = keep_hits(block->context, block->isa, matches, candidates->count);
    candidates->count = 0;
    sort_matches(matches, count);
    List *list = &block->lists[0];
    list->failed |= candidates->failed || !list_reserve(list, count, sizeof(ListEntry));
    if (list->failed) return false;
    for (size_t i = 0; i < count; i++)
        ((ListEntry *)list->items)[list->count++] =
            (ListEntry){match_search(matches[i]), match_item(matches[i]), {0, 0}};
    return true;
}

static Box sweep_pairs_region(const Block *block, int row, Vec *delta) {
    const BroadPhase *broad_phase = block->context;
    int32_t i = (int32_t)block->first + row;
    // An infinite delta keeps the row from being looked up.
    *delta = needs_tree(broad_phase, i) ? broad_phase->own.deltas[i] : (Vec){INFINITY, 0};
    return needs_tree(broad_phase, i) ? member_reach(&broad_phase->own, i)
                                      : broad_phase->own.boxes[i];
}

// Appends the matches that the bins found for the boxes from `first` up to `end`.
static void add_listed(const BroadPhase *broad_phase, int32_t first, int32_t end,
                       List *candidates) {
    size_t count = broad_phase->starts ? broad_phase->starts[end] - broad_phase->starts[first] : 0;
    if (count == 0) return;
    candidates->failed |= !list_reserve(candidates, count, sizeof(Match));
    if (candidates->failed) return;
    memcpy((Match *)candidates->items + candidates->count,
           broad_phase->matches + broad_phase->starts[first], count * sizeof(Match));
    candidates->count += count;
}

// The broad phase's copy of the rows has been checked, so this takes them all.
static int sweep_pairs_block(const Block *block) {
    // One row can meet every other box, so a block of such rows must be interruptible.
    enum { WORTH_INTERRUPTING = 1024 };
    const BroadPhase *broad_phase = block->context;
    Match storage[BLOCK_ROWS];
    List candidates = LIST_ON(storage);
    Group group;
    int32_t first = (int32_t)block->first, listed = first;
    bool going = true;
    for (int row = 0; going && broad_phase->tree.item_count > 0 && row < block->count; row++) {
        const Nearby *nearby =
            look_ahead(&group, &broad_phase->tree, block, 0, row, sweep_pairs_region);
        if (!needs_tree(broad_phase, first + row)) continue;
        add_listed(broad_phase, listed, first + row + 1, &candidates);
        listed = first + row + 1;
        broad_phase_search_tree(broad_phase, first + row, nearby, &candidates);
        if (candidates.count >= WORTH_INTERRUPTING)
            going = list_hits(block, &candidates) && !worker_is_interrupted(block->worker);
    }
    if (going) {
        add_listed(broad_phase, listed, first + block->count, &candidates);
        list_hits(block, &candidates);
    }
    list_free(&candidates);
    return block->count;
}

const Kernel sweep_pairs_kernel = {NULL, sweep_pairs_block, .grain = 4 * BLOCK_ROWS};

void store_sweep_pairs_hits(const BroadPhase *broad_phase, const ListEntry *pairs, size_t count,
                            const Block *block) {
    Block part = *block;
    Match matches[ROUND];
    for (size_t first = 0; first < count; first += ROUND) {
        part.count = count - first < ROUND ? (int)(count - first) : ROUND;
        const ListEntry *next = pairs + first;
        for (int row = 0; row < part.count; row++)
            matches[row] = match_of((int32_t)next[row].row, (int32_t)next[row].id);
        for (int i = OUT_HIT; i <= OUT_DEPTH; i++)
            part.out[i] = (char *)block->out[i] + (first * field_bytes(sweep_fields.rows[i].kind));
        sweep_matches(broad_phase, matches, &part);
    }
}
