// The first search merged states that may have different futures, so traps cannot be read from its
// tree. Instead, each state at rest gets a search of its own. Nearly all of these end at once, in a
// cell that is already known to have a way out.
#include "explore/traps.h"

enum { SEARCHES_BETWEEN_INTERRUPTS = 64 };
// Unlike HAS_NO_WAY_OUT, this does not end a later search, which needs the whole of its trap's box.
enum { IN_A_TRAP = 1 };

typedef struct {
    SearchConfig *config;
    Visits outcomes; // a cell's value is HAS_WAY_OUT or IN_A_TRAP
    Visits places;   // a place's value is the index of its trap, whatever keys are held there
    Visits sources;  // the spots that have been searched from
    List *traps;
} TrapSearch;

// Two traps that share a place are one. Keeps the earlier, and returns its index.
static int32_t merge_traps(TrapSearch *search, int32_t a, int32_t b) {
    if (a == b) return a;
    int32_t earlier = a < b ? a : b, later = a < b ? b : a;
    Trap *traps = search->traps->items;
    traps[earlier].box = box_union(traps[earlier].box, traps[later].box);
    traps[later].number = -1;
    for (size_t i = 0; i < search->places.capacity; i++) {
        Visit *place = &search->places.slots[i];
        if (place->cell && place->value == later) place->value = earlier;
    }
    return earlier;
}

// `reach` is everything that can be reached in the trap. False without memory.
static bool add_trap(TrapSearch *search, const Reach *reach, Trap trap) {
    int32_t index = (int32_t)search->traps->count;
    Trap *place = list_push(search->traps, sizeof trap);
    if (!place || !visits_reserve(&search->places, reach->rest_states.count)) return false;
    *place = trap;
    for (size_t i = 0; i < reach->rest_states.count; i++) {
        const RestState *rest = rest_state_at(search->config->controller, &reach->rest_states, i);
        uint64_t cell = rest_info(search->config->controller, rest).place;
        const Visit *known = visits_find(&search->places, cell);
        if (known->cell) index = merge_traps(search, index, known->value);
        visits_put(&search->places, cell, index);
        visits_put(&search->outcomes, outcome_cell_of(search->config->controller, rest), IN_A_TRAP);
    }
    return true;
}

// Finds whether a state has a way out, and if not, adds its trap.
static SearchStatus classify(TrapSearch *search, const RestState *rest) {
    Reach reach = {0};
    Bfs bfs;
    SearchSource source = source_at_rest(search->config->controller, rest);
    way_out_begin(&bfs, search->config, &search->outcomes, true, &reach);
    way_out_search_from(&bfs, &source);
    SearchStatus status = way_out_end(&bfs);
    if (status == SEARCH_ESCAPED) {
        visits_put(&search->outcomes, outcome_cell_of(search->config->controller, rest),
                   HAS_WAY_OUT);
        status = SEARCH_COMPLETE;
    } else if (status == SEARCH_COMPLETE &&
               !add_trap(search, &reach, (Trap){rest->number, search->config->progress.covered})) {
        status = SEARCH_FAILED;
    }
    reach_free(&reach);
    return status;
}

// A hero in a trap is there at every phase of the tracks, so each spot is searched from only once.
static bool is_new_source(TrapSearch *search, const RestState *rest) {
    uint64_t spot = outcome_cell(timeless_cell(&search->config->clocks, rest), rest->open);
    bool is_new = !visits_find(&search->sources, spot)->cell;
    visits_put(&search->sources, spot, 0);
    return is_new;
}

SearchStatus find_traps(SearchConfig *config, const List *rest_states, List *traps) {
    TrapSearch search = {config, .traps = traps};
    bool has_tracks = config->controller->has_tracks;
    SearchStatus status =
        visits_reserve(&search.outcomes, 1) &&
                (!has_tracks || visits_reserve(&search.sources, rest_states->count))
            ? SEARCH_COMPLETE
            : SEARCH_FAILED;
    for (size_t i = 0, searches = 0; status == SEARCH_COMPLETE && i < rest_states->count; i++) {
        const RestState *rest = rest_state_at(config->controller, rest_states, i);
        if (visits_find(&search.outcomes, outcome_cell_of(config->controller, rest))->cell)
            continue;
        if (has_tracks && !is_new_source(&search, rest)) continue;
        bool polls = ++searches % SEARCHES_BETWEEN_INTERRUPTS == 0;
        status =
            polls && is_interrupted(config->interrupt) ? SEARCH_FAILED : classify(&search, rest);
    }
    visits_free(&search.outcomes);
    visits_free(&search.places);
    visits_free(&search.sources);
    return status;
}
