// A hero that is a body of its world, and so is carried, and pushes others. Its state is in the
// world's record of it.
#pragma once

#include "hero/frame.h"

// A player during one call. It cannot be copied.
typedef struct {
    MoveMaker maker; // first
    World *world;
    PlayerRecord *record;
    int32_t slot; // of its body
    RecentMotions recent;
    Scene scene;
} Player;

INLINE HeroState *state_of_player(PlayerRecord *record) { return (HeroState *)record->state; }

void player_open(Player *player, const Hero *hero, World *world, double up, PlayerRecord *record);

// Unless these return STEP_DONE, the player's state and its body are as they were.

// Makes a player of a body that has the hero's form.
StepStatus player_spawn(const Hero *hero, World *world, double up, int64_t id);
StepStatus player_place(Player *player, Vec position);
// Gives its body the form of another hero of the same kind, keeping its feet in place. It returns
// STEP_REFUSED if there is no room. The player must be opened again before any other use.
StepStatus player_change_hero(Player *player, const Hero *hero);
// The log's lists start empty.
StepStatus player_update(Player *player, const Buttons *buttons, const MoveLog *log, Move *move);
