// A hero that is a body of its world, and so is carried, and pushes others.
#pragma once

#include "hero/hero.h"
#include "step/step.h"

typedef struct {
    World *world;
    int32_t slot; // of its body
    Scene scene;
} Player;

Player player_of(const Hero *hero, World *world, double up, int32_t slot);

// Unless these two give STEP_DONE, the state and the world are as they were.
StepStatus player_place(const Player *player, HeroState *state, Vec position);
// The log's lists start empty.
StepStatus player_update(const Player *player, HeroState *state, Buttons buttons, MoveLog log,
                         Move *move);
