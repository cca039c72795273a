// Soft locks: places that a hero can get into, and then can neither win, nor die, nor leave.
#pragma once

#include "explore/explore.h"

typedef struct {
    int64_t number; // of the earliest state that is in it; -1 once it has joined an earlier trap
    Box box;        // around the hero's core, wherever it can go from there
} Trap;

// Appends to a list of Trap, given the footholds of a reach. The arena's marks include the goal.
SearchStatus find_traps(Expedition *expedition, const List *footholds, List *traps);
