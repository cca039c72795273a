// A breadth-first search over frames.
//
// Each state is one that the controller really produced, stored with its parent and the input that
// led to it, so every path replays. The controller's cells and ranks keep the search finite.
#pragma once

#include "base/interrupt.h"
#include "explore/controller.h"
#include "explore/search_space.h"
#include "explore/visits.h"

// How far a search has got, for the interrupt callback to show.
typedef struct {
    size_t states;
    Box covered; // around the hero's core in every state so far
} Progress;

typedef struct {
    Controller *controller;
    SearchSpace space;
    size_t max_states;          // at most INT32_MAX
    const Interrupt *interrupt; // polled every few thousand steps; may be NULL
    Progress progress;
} SearchConfig;

// A state at rest, saved whole so that a later search can start from it.
typedef struct {
    uint64_t cell;
    int64_t number;
    Box box;
    double state[];
} RestState;

INLINE size_t rest_state_size(const Controller *controller) {
    return sizeof(RestState) + controller->state_size;
}
INLINE RestState *rest_state_at(const Controller *controller, const List *rest_states, size_t i) {
    ASSERT(i < rest_states->count);
    return (RestState *)((char *)rest_states->items + (i * rest_state_size(controller)));
}
// It gets the worst rank, so that it does not keep its own children out of its cell.
INLINE StateInfo rest_state_info(const RestState *rest) {
    return (StateInfo){rest->box, rest->cell, .rank = INT32_MAX, .is_grounded = true,
                       .is_at_rest = true};
}

// The states that a search kept. A state's number is its index, and is above its parent's. All
// zeros is an empty Reach.
typedef struct {
    List positions;     // Vec
    List corners;       // Vec: the max corner of each box, if the controller resizes
    List parents;       // int32_t
    List inputs;        // uint16_t
    List out_of_bounds; // int64_t: the states that are outside the bounds, with a parent inside
    List lost;          // int64_t: the states that are outside the playable box
    List rest_states;   // RestState, by rising number
} Reach;

void reach_free(Reach *reach);

typedef enum {
    SEARCH_COMPLETE, // it ran out of states to expand
    SEARCH_ESCAPED,  // it found a way out
    SEARCH_TOO_LARGE,
    SEARCH_FAILED, // memory ran out, it was interrupted, or the controller failed
} SearchStatus;

// Finds every state that the controller reaches from a position. The start is state 0, and is its
// own parent. Free `reach` whatever the outcome.
SearchStatus explore(SearchConfig *config, Vec position, Reach *reach);

// The values of a cell in a table of outcomes. Other values are free for the table's owner to use.
enum { HAS_WAY_OUT = -1, HAS_NO_WAY_OUT = -2 };

// A search in progress. Only bfs.c reads its members.
typedef struct {
    SearchConfig *config;
    Controller *controller;
    Reach *reach;
    Visits *outcomes; // NULL, unless the search is for a way out
    bool losing_escapes;
    bool defers;
    SearchStatus status;
    int32_t last; // the state from which one step escaped, or -1 if a source itself did
    size_t node_size, steps;
    // A cell's value is the count of recorded states plus the index in `next` of its latest state.
    Visits visits;
    List frontier, next, deferred; // SearchNode
    List children; // SearchNode: a spare one for a link's arrival, and then the children of some
                   // parents
    List
        grounded; // Visit: in a search for a way out, each grounded state, with its number as value
    List inputs, links, order;
} Bfs;

// Begins a search for a way out, which is a path to a goal or an exit, or with `losing_escapes`, to
// death or out of the playable box. `outcomes` caches, by cell, what earlier searches found for
// grounded states. Call way_out_end() and free `reach` whatever the outcome.
void way_out_begin(Bfs *bfs, SearchConfig *config, Visits *outcomes, bool losing_escapes,
                   Reach *reach);
// Searches on from one more source, skipping the cells that earlier sources reached. Returns
// whether the search should go on: it has found no way out, and has not failed.
bool way_out_search_from(Bfs *bfs, const StateInfo *info, const void *state);
// If there was a way out, the grounded states along it get HAS_WAY_OUT in `outcomes`. Unless the
// search failed, that table then has room for every state at rest in `reach`, and one more.
SearchStatus way_out_end(Bfs *bfs);
