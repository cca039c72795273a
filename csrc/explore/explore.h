// A breadth-first search over frames.
//
// Each state is a real one, with its parent and the input that led to it, so every path replays.
// The controller's cells and ranks keep the search finite.
#pragma once

#include "base/interrupt.h"
#include "explore/arena.h"
#include "explore/controller.h"
#include "explore/visits.h"

// How far a search has got, for the interrupt to read.
typedef struct {
    size_t states;
    Box covered;
} Progress;

typedef struct {
    Controller *controller;
    Arena arena;
    size_t max_states;          // at most INT32_MAX
    const Interrupt *interrupt; // asked every few thousand steps; may be NULL
    Progress progress;
} Expedition;

// A state that is at rest.
typedef struct {
    uint64_t cell;
    int64_t number;
    Box box;
    double state[];
} Foothold;

INLINE size_t foothold_size(const Controller *controller) {
    return sizeof(Foothold) + controller->state_size;
}
INLINE Foothold *foothold_in(const Controller *controller, const List *footholds, size_t i) {
    return (Foothold *)((char *)footholds->items + (i * foothold_size(controller)));
}

// Every state that was kept, each after its parent. The first is the start. All zeros is empty.
typedef struct {
    List positions; // Vec
    List corners;   // Vec: the max corner of each box, if the controller resizes
    List parents;   // int32_t
    List inputs;    // uint16_t
    List leavers;   // int64_t: the numbers of the states that have just left the bounds
    List footholds; // by rising number
} Reach;

void reach_free(Reach *reach);

typedef enum {
    SEARCH_COMPLETE,
    SEARCH_ESCAPED,
    SEARCH_TOO_LARGE,
    SEARCH_FAILED, // for want of memory, by an interrupt, or because the controller did
} SearchStatus;

// Finds everywhere that the controller gets to from a position. Free `reach` whatever the outcome.
SearchStatus explore(Expedition *expedition, Vec position, Reach *reach);

// The owner, in a table of verdicts, of a cell that has a way out.
enum { HAS_WAY_OUT = -1 };

// Searches from a foothold until the hero touches a goal, ends its run, leaks, or gets to a cell
// that has a way out. It has then escaped, in one step from the state `last`.
SearchStatus seek_way_out(Expedition *expedition, const Foothold *from, const Visits *verdicts,
                          Reach *reach, int32_t *last);
