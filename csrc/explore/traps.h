// Traps, or soft locks: places that a hero can get into, and then can neither win, die nor leave.
#pragma once

#include "explore/searches.h"

typedef struct {
    int64_t number; // of the earliest state in it, or -1 once it is merged into an earlier trap
    Box box;        // around the hero's core, wherever it can go from there
} Trap;

// Appends to a list of Trap, given the rest states of a reach. The triggers must include the goal.
SearchStatus find_traps(SearchConfig *config, const List *rest_states, List *traps);
