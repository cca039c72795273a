// A breadth-first search over frames, within one stage. explore/searches.h plays the stages.
//
// Each state is one that the controller really produced, stored with its parent and the input that
// led to it, so every path replays. The controller's cells and ranks keep the search finite. All
// the states that are expanded together share a frame and their keys, and so one world.
#pragma once

#include "base/interrupt.h"
#include "explore/clocks.h"
#include "explore/stages.h"

// How far a search has got, for the interrupt callback to show.
typedef struct {
    size_t states;
    Box covered; // around the hero's core in every state so far
} Progress;

typedef struct {
    Controller *controller;
    SearchSpace space;
    Clocks clocks;
    size_t max_states;          // at most INT32_MAX
    const Interrupt *interrupt; // polled every few thousand steps; may be NULL
    Progress progress;
    size_t states_by_lock[MOST_LOCKS]; // how many have had each open, if there were too many
} SearchConfig;

// Sets the controller's world and the tracks to a frame, with some locks open. False on an error.
INLINE bool search_enter(SearchConfig *config, Locks open, int32_t frame) {
    if (has_clocks(&config->clocks)) clocks_set_frame(&config->clocks, frame);
    return config->controller->enter(config->controller, open, frame);
}

typedef enum {
    SEARCH_COMPLETE, // it ran out of states to expand
    SEARCH_ESCAPED,  // it found a way out
    SEARCH_TOO_LARGE,
    SEARCH_FAILED, // memory ran out, it was interrupted, or the controller failed
} SearchStatus;

// The values of a cell in a table of outcomes. Other values are free for the table's owner to use.
enum { HAS_WAY_OUT = -1, HAS_NO_WAY_OUT = -2 };

// A state that is yet to be expanded.
typedef struct {
    StateInfo info;
    uint64_t held; // the cell that it has won: `info.cell`, or a timed one
    Locks open;
    int32_t frame;
    int32_t number;                    // its parent's number, until it is recorded and gets its own
    int32_t changes;                   // how often the input changes on the path to it
    uint32_t first_claim, claim_count; // in the search's `claims`, while it competes for cells
    uint16_t input;
    uint16_t transit_frames; // for how many frames it has gone on in a cell that was already taken
    bool left_bounds;        // it is outside the bounds, and its parent is inside
    bool is_lost;            // it is outside the playable box
    bool is_terminal;        // its run has ended, so it is not expanded
    bool is_recorded;        // it waits to be expanded a second time, and has its own number
    double state[];
} SearchNode;

// A search in progress.
typedef struct {
    SearchConfig *config;
    Controller *controller;
    Clocks *clocks; // NULL in a world with no tracks
    Reach *reach;
    Visits *outcomes; // NULL, unless the search is for a way out
    bool losing_escapes;
    bool defers;
    SearchStatus status;
    int32_t last; // the state from which one step escaped, or -1 if a source itself did
    size_t node_size, steps;
    Stages stages;
    Stage *stage;        // the one that is being played, or NULL
    size_t marks_seen;   // the count of the clocks' marks when the rest states last caught up
    List frontier, next; // SearchNode
    List children; // SearchNode: a spare one for a link's arrival, and then the children of some
                   // parents
    // Visit: in a search for a way out, each grounded state, with its number as value
    List grounded;
    List inputs, touched, claims, order;
} Bfs;

INLINE SearchNode *node_at(const Bfs *bfs, const List *nodes, size_t i) {
    ASSERT(i < nodes->capacity);
    return (SearchNode *)((char *)nodes->items + (i * bfs->node_size));
}

INLINE uint64_t place_of_node(const Bfs *bfs, const SearchNode *node) {
    return bfs->clocks ? rest_place(bfs->clocks, &node->info) : node->info.cell;
}

// These return false when the search must end. `status` then says why.
INLINE bool bfs_stop(Bfs *bfs, SearchStatus status) {
    bfs->status = status;
    return false;
}
INLINE bool bfs_require(Bfs *bfs, bool succeeded) {
    return succeeded || bfs_stop(bfs, SEARCH_FAILED);
}

// Close it whatever the outcome.
bool bfs_open(Bfs *bfs, SearchConfig *config, Reach *reach);
SearchStatus bfs_close(Bfs *bfs);

// Scratch space for a node that no step led to. It is all zeros but for its state.
SearchNode *bfs_new_source(Bfs *bfs);
// Applies the triggers that such a node touches, and makes it wait in its stage.
bool bfs_admit_source(Bfs *bfs, SearchNode *source);
// Appends a copy of a node to a list.
bool bfs_add_node(Bfs *bfs, const SearchNode *node, List *nodes);

// Makes `next` the frontier, and records its nodes (record.c).
bool bfs_begin_frame(Bfs *bfs, int32_t frame);
// Plays from the waiting states of the stage that was chosen last, until no state is left.
bool bfs_play_stage(Bfs *bfs, Stage *stage);
