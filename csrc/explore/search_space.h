// The parts of a level that affect a run without blocking the hero: its bounds and its triggers.
#pragma once

#include "world/world.h"

// The categories of the trigger shapes.
enum { TRIGGER_HAZARD = 1, TRIGGER_EXIT = 2, TRIGGER_GOAL = 4, TRIGGER_LINK = 8 };

typedef struct {
    Box bounds;
    // The bounds, extended upward, because a hero above the top can come down again. A run ends
    // when the hero is wholly outside this box.
    Box playable;
    Box enclosure; // the bounds on the sides that are walls, and infinite on the others
    const World *triggers;
    const Vec *link_targets; // where each link leads, indexed by the id of its trigger
} SearchSpace;

typedef struct {
    unsigned on_the_way, at_the_end; // categories; the first includes the second
} Touches;

// The triggers that a body touches as it goes straight from one place to another. The id of each
// link that it ends in is appended to `links`, a list of int64_t.
Touches triggers_touched(const SearchSpace *space, const Body *from, const Body *to, List *links);
