// The first search merged states that may have different futures, so traps cannot be read from its
// tree. Instead, each state at rest gets a search of its own. Nearly all of these end at once, in a
// cell that is already known to have a way out.
#include "explore/traps.h"

enum { SEARCHES_BETWEEN_INTERRUPTS = 64 };

typedef struct {
    SearchConfig *config;
    Visits outcomes; // a cell's value is HAS_WAY_OUT, or the index of its trap
    List *traps;
} TrapSearch;

// Two traps that share a cell are one. Keeps the earlier, and returns its index.
static int32_t merge_traps(TrapSearch *search, int32_t a, int32_t b) {
    if (a == b) return a;
    int32_t earlier = a < b ? a : b, later = a < b ? b : a;
    ASSERT(earlier >= 0); // A search that met a cell with a way out would have escaped.
    Trap *traps = search->traps->items;
    traps[earlier].box = box_union(traps[earlier].box, traps[later].box);
    traps[later].number = -1;
    for (size_t i = 0; i < search->outcomes.capacity; i++) {
        Visit *outcome = &search->outcomes.slots[i];
        if (outcome->cell && outcome->value == later) outcome->value = earlier;
    }
    return earlier;
}

// `reach` is everything that can be reached in the trap. False without memory.
static bool add_trap(TrapSearch *search, const Reach *reach, Trap trap) {
    int32_t index = (int32_t)search->traps->count;
    Trap *place = list_push(search->traps, sizeof trap);
    if (!place) return false;
    *place = trap;
    for (size_t i = 0; i < reach->rest_states.count; i++) {
        uint64_t cell = rest_state_at(search->config->controller, &reach->rest_states, i)->cell;
        const Visit *outcome = visits_find(&search->outcomes, cell);
        if (outcome->cell) index = merge_traps(search, index, outcome->value);
        visits_put(&search->outcomes, cell, index);
    }
    return true;
}

// Finds whether a state has a way out, and if not, adds its trap.
static SearchStatus classify(TrapSearch *search, const RestState *rest) {
    Reach reach = {0};
    Bfs bfs;
    StateInfo info = rest_state_info(rest);
    way_out_begin(&bfs, search->config, &search->outcomes, true, &reach);
    way_out_search_from(&bfs, &info, rest->state);
    SearchStatus status = way_out_end(&bfs);
    if (status == SEARCH_ESCAPED) {
        visits_put(&search->outcomes, rest->cell, HAS_WAY_OUT);
        status = SEARCH_COMPLETE;
    } else if (status == SEARCH_COMPLETE &&
               !add_trap(search, &reach, (Trap){rest->number, search->config->progress.covered})) {
        status = SEARCH_FAILED;
    }
    reach_free(&reach);
    return status;
}

SearchStatus find_traps(SearchConfig *config, const List *rest_states, List *traps) {
    TrapSearch search = {config, .traps = traps};
    SearchStatus status = visits_reserve(&search.outcomes, 1) ? SEARCH_COMPLETE : SEARCH_FAILED;
    for (size_t i = 0, searches = 0; status == SEARCH_COMPLETE && i < rest_states->count; i++) {
        const RestState *rest = rest_state_at(config->controller, rest_states, i);
        if (visits_find(&search.outcomes, rest->cell)->cell) continue;
        bool polls = ++searches % SEARCHES_BETWEEN_INTERRUPTS == 0;
        status =
            polls && is_interrupted(config->interrupt) ? SEARCH_FAILED : classify(&search, rest);
    }
    visits_free(&search.outcomes);
    return status;
}
