// The search for all that a hero can reach, and the search for a way out.
#pragma once

#include "explore/bfs.h"

// Sets up the clocks and the cache of triggers, for a built-in hero in a world. False without
// memory.
bool search_config_prepare(SearchConfig *config, const World *world);
// It is safe whether or not the config was prepared.
void search_config_free(SearchConfig *config);

// Finds every state that the controller reaches from a position. The start is state 0, and is its
// own parent. Free `reach` whatever the outcome.
SearchStatus explore(SearchConfig *config, Vec position, Reach *reach);

// Begins a search for a way out, which is a path to a goal or an exit, or with `losing_escapes`, to
// death or out of the playable box. `outcomes` caches, by outcome_cell(), what earlier searches
// found for grounded states. Call way_out_end() and free `reach` whatever the outcome.
void way_out_begin(Bfs *bfs, SearchConfig *config, Visits *outcomes, bool losing_escapes,
                   Reach *reach);

// A state to search from.
typedef struct {
    StateInfo info;
    Locks open;
    int32_t frame;
    const void *state;
} SearchSource;

// It gets the worst rank, so that it does not keep its own children out of its cell.
INLINE SearchSource source_at_rest(const Controller *controller, const RestState *rest) {
    SearchSource source = {rest_info(controller, rest).info, rest->open, rest->frame, rest->state};
    source.info.rank = source.info.coarse_rank = INT32_MAX;
    return source;
}

// Searches on from one more source, skipping the cells that earlier sources reached. Returns
// whether the search should go on: it has found no way out, and has not failed.
bool way_out_search_from(Bfs *bfs, const SearchSource *source);
// If there was a way out, the grounded states along it get HAS_WAY_OUT in `outcomes`. Unless the
// search failed, that table then has room for every state at rest in `reach`, and one more.
SearchStatus way_out_end(Bfs *bfs);
