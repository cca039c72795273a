// Recording a step for the world's players, who read it in their next update.
#pragma once

#include "step/context.h"

INLINE bool has_players(const Step *step) { return step->world->players.records.count > 0; }

// Notes that a body is in contact with a shape, if that body is a player's. Only a contact that is
// in no row's result needs this.
INLINE void log_player_contact(Step *step, int64_t body, int64_t id) {
    if (USUALLY(!players_find(&step->world->players, body))) return;
    ListEntry *entry = step_push(step, &step->player_contacts, sizeof *entry);
    if (entry) *entry = (ListEntry){.row = body, .id = id};
}

INLINE const MoveRules *rules_of_rider(bool rides, const MoveRules *rules) {
    static const MoveRules without_up = {.limit = {.cos = 1}};
    return rides ? rules : &without_up;
}

// The rules for a body that is not listed, which are `rules` unless it is a player that rides
// nothing.
INLINE const MoveRules *rules_of_idle_body(const Step *step, int64_t id, const MoveRules *rules) {
    const PlayerRecord *player = players_find(&step->world->players, id);
    return rules_of_rider(!player || player->rides, rules);
}

// Call this once the rows' contacts are final. It gets the memory that commit_player_log() needs,
// or fails the step.
void reserve_player_log(Step *step, int32_t moved);

// Call this just before the `moved` bodies in `slots` are put at `positions`.
void commit_player_log(Step *step, const int32_t *slots, int32_t moved, const Vec *positions);
