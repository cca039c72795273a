// The search's key for a built-in hero: which states share a cell, and how those are ranked.
#pragma once

#include "explore/hero_controller.h"

typedef struct {
    const SearchState *parent;
    const Plan *plan;
    const Move *move;
} LastStep;

// `step` is NULL for a state that no step led to. The scene's `blockers` must be set.
void describe_state(const Scene *scene, const SearchState *search, const LastStep *step,
                    StateInfo *info);

// Sets the rest of `info`, in a world that has tracks.
void describe_among_tracks(const Scene *scene, const SearchState *search, const LastStep *step,
                           StateInfo *info);

// The hero's size, with its radius.
INLINE Vec hero_span(const HeroSettings *hero) {
    return vec_add(hero->size, (Vec){2 * hero->radius, 2 * hero->radius});
}

// For a state that is rising through open air: the cell of the fall that it would begin by letting
// go of jump. It is 0 for coarse cells, where two such falls may differ too much to be merged.
uint64_t cell_of_release(const HeroSettings *hero, const SearchState *search);

// Two states in open air that have a key in common step to one cell with one rank, if their other
// buttons are the same.
typedef struct {
    uint64_t by_run[3]; // for a run of 0, 1 and -1
    bool may_stay;      // with no run it may stay in its cell, and so be in transit
} FlightKeys;

// False for a state with coarse cells, which tell the runs apart.
bool find_flight_keys(const HeroSettings *hero, const SearchState *search, FlightKeys *keys);
