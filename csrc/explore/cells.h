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
