// A hero's whole frame with its results, as a player and a row of a batch both play it.
#pragma once

#include "hero/drift.h"
#include "step/step.h"

// What moving shapes have done to a hero since its last frame.
typedef struct {
    Vec position; // of its body, which is ahead of its state until hero_catch_up()
    Vec carried;
    bool crushed;
    CatchUp caught;
} Ride;

// How far the hero has come since its last frame, once it has caught up.
INLINE Vec ride_shift(const Ride *ride, const HeroState *state) {
    return ride->caught.drifted ? state->drift : ride->carried;
}

// Makes a planned move. It is the first member of whatever it needs to know.
typedef struct MoveMaker MoveMaker;
struct MoveMaker {
    StepStatus (*make)(const MoveMaker *maker, const Scene *scene, const HeroState *state,
                       const Plan *plan, const MoveLog *log, Move *move);
};

// For a hero that has caught up. The log's lists start empty. `touching` gains the ids of all that
// it touches; it may be NULL for a hero with no `sense`. It uses and then clears the hint in the
// scene's filter.
StepStatus hero_play_frame(Scene *scene, HeroState *state, const Ride *ride, const Buttons *buttons,
                           const MoveMaker *maker, const MoveLog *log, Move *move, List *touching);

// Whether a planned move is within the limit for coordinates.
INLINE bool plan_is_in_range(const Plan *plan) {
    return fabs(plan->delta.x) + fabs(plan->delta.y) <= MAX_COORDINATE;
}
