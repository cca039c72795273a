// The states that a search kept.
#pragma once

#include "base/memory.h"
#include "explore/controller.h"

// A state at rest, saved whole so that a later search can start from it.
typedef struct {
    Box box;
    uint64_t cell;
    Locks open;
    int32_t number, frame;
    double state[]; // in a world with tracks, a RestInfo follows it
} RestState;

typedef struct {
    StateInfo info;
    uint64_t place; // the cell under which searches for a way out share what they find
} RestInfo;

INLINE size_t rest_state_size(const Controller *controller) {
    return sizeof(RestState) + controller->state_size +
           (controller->has_tracks ? sizeof(RestInfo) : 0);
}
INLINE RestState *rest_state_at(const Controller *controller, const List *rest_states, size_t i) {
    ASSERT(i < rest_states->count);
    return (RestState *)((char *)rest_states->items + (i * rest_state_size(controller)));
}

INLINE RestInfo rest_info(const Controller *controller, const RestState *rest) {
    RestInfo saved = {{rest->box, rest->cell, .is_grounded = true, .is_at_rest = true}, rest->cell};
    if (controller->has_tracks)
        memcpy(&saved, (const char *)rest->state + controller->state_size, sizeof saved);
    return saved;
}

// The key of a place in a table of outcomes, which depend on the keys that are held too.
INLINE uint64_t outcome_cell(uint64_t place, Locks open) { return cell_with(place, open); }
INLINE uint64_t outcome_cell_of(const Controller *controller, const RestState *rest) {
    return outcome_cell(rest_info(controller, rest).place, rest->open);
}

// Consecutive states that share a frame and their open locks. Pickles store this layout.
typedef struct {
    Locks open;
    int32_t first; // the number of its first state
    int32_t frame;
    int64_t is_deferred; // the paths to its states may touch a side of the level that is a wall
} Layer;

// A state's number is its index, and is above its parent's. All zeros is an empty Reach.
typedef struct {
    List positions;     // Vec
    List corners;       // Vec: the max corner of each box, if the controller resizes
    List parents;       // int32_t
    List inputs;        // uint16_t
    List layers;        // Layer
    List out_of_bounds; // int64_t: the states that are outside the bounds, with a parent inside
    List lost;          // int64_t: the states that are outside the playable box
    List rest_states;   // RestState, by rising number
    List footholds;     // int32_t: in a world with tracks, as explore/clocks.h describes
} Reach;

INLINE void reach_free(Reach *reach) {
    List *lists[] = {&reach->positions, &reach->corners,     &reach->parents,
                     &reach->inputs,    &reach->layers,      &reach->out_of_bounds,
                     &reach->lost,      &reach->rest_states, &reach->footholds};
    for (int i = 0; i < COUNT_OF(lists); i++) list_free(lists[i]);
}
