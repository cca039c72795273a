// The stages of a search with locks. A stage is all the states that hold one set of keys.
//
// Playing each stage in full would cost a search for every subset of the keys. So a stage yields
// the cells that a stage with more keys has had, except where having fewer keys matters: in a stage
// that holds just what it takes to get some key or to pass some door. Those stages have the traps,
// and the doors that serve as floors while they are shut.
#pragma once

#include "explore/search_space.h"
#include "explore/visits.h"

typedef struct {
    Locks open;
    Locks limit; // it yields to the stages that have more keys, but none beyond these
    bool is_played;
    // A cell's value is the count of recorded states, plus the index of its latest state among
    // those of the next frame.
    Visits visits;
    List waiting;  // SearchNode: the states that are yet to be played from
    List deferred; // SearchNode: the same, for those that hit a side of the level
} Stage;

// All zeros has no stages.
typedef struct {
    List stages;     // Stage *
    List encounters; // Encounter
    bool has_new_encounters;
    List needs;     // Locks: the least sets of keys that get a key or pass a door
    List yields_to; // const Visits *: for the stage that was chosen last
} Stages;

INLINE Stage *stage_at(const Stages *stages, size_t i) {
    ASSERT(i < stages->stages.count);
    return ((Stage **)stages->stages.items)[i];
}

// It adds the stage if it is new. NULL without memory.
Stage *stage_with(Stages *stages, Locks open);

// Notes that a state with some open locks has touched a key or a door. False without memory.
bool stages_note(Stages *stages, const TriggerRole *role, Locks open);

// Sets `chosen` to the stage to play next, or to NULL if none has a waiting state. A search that is
// `greedy` takes the most keys first, which is the quickest way to an exit. False without memory.
bool stages_choose(Stages *stages, bool greedy, Stage **chosen);

// Whether the chosen stage yields a cell, to a state that was no worse and had more keys.
INLINE bool stage_yields(const Stages *stages, uint64_t cell, int32_t rank) {
    for (size_t i = 0; i < stages->yields_to.count; i++) {
        const Visit *visit = visits_find(((const Visits **)stages->yields_to.items)[i], cell);
        if (visit->cell && visit->rank <= rank) return true;
    }
    return false;
}

void stages_free(Stages *stages);
