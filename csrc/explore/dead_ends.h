// Dead ends: groups of states, such as all that touch one coin, from which no run can be finished.
#pragma once

#include "explore/searches.h"

// The results of explore(), borrowed, and the position that it was given.
typedef struct {
    Vec start;
    const Vec *positions;
    const int32_t *parents;
    const uint16_t *inputs;
    List layers, rest_states;
} SearchTree;

// Group i is the states numbers[offsets[i]] to numbers[offsets[i + 1] - 1].
typedef struct {
    const int64_t *numbers, *offsets;
    size_t count;
} StateGroups;

// Sets `is_dead_end` for each group: whether no run through any of its states goes on to touch a
// goal or an exit. Unlike in the search for traps, dying is no way out.
SearchStatus find_dead_ends(SearchConfig *config, const SearchTree *tree, const StateGroups *groups,
                            bool *is_dead_end);
