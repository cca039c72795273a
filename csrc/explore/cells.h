// Which states of a hero are alike, and which of those is the better one to go on from.
#pragma once

#include "explore/hero_controller.h"

typedef struct {
    const SearchState *parent;
    const Plan *plan;
    const Move *move;
} LastStep;

// `step` is NULL for a state that no step led to. The scene has its `blockers`.
void describe_state(const Scene *scene, const SearchState *search, const LastStep *step,
                    Sight *sight);

// For a state that is rising through open air: the cell of the fall that it would begin by letting
// go of jump. It is 0 where cells are too coarse for one such fall to stand for another.
uint64_t cell_of_release(const Hero *hero, const SearchState *search);
