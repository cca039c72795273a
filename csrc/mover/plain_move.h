// What the fast paths share. Private to mover/.
#pragma once

#include "mover/mover.h"
#include "mover/up_basis.h"

// The arguments of a sliding move that has an up, and whose query has its shapes listed.
typedef struct {
    const Query *query;
    const MoveRules *rules;
    const Body *body;
    Vec delta;
    const MoveLog *log;
    double margin; // the filter margin: no stage of the mover looks further than this
    Box reach;     // the swept bounds, grown by the margin
} PlainMove;

// A walk that stays on floors and meets no obstacle.
typedef struct {
    Vec end, normal;
    int64_t first_floor, last_floor;
    bool uphill;
} PlainWalk;

INLINE void note_contact(const PlainMove *asked, int64_t id, Vec normal) {
    ListEntry *contact = list_push(asked->log->contacts, sizeof *contact);
    if (contact) *contact = (ListEntry){asked->log->row, id, normal};
}

INLINE void finish_walk(const PlainMove *asked, const PlainWalk *walk, Move *move) {
    const UpBasis basis = {asked->rules->up, asked->rules->limit};
    Vec delta = asked->delta;
    bool falling = rise_of(&basis, delta) < 0;
    if (falling || walk->uphill) note_contact(asked, walk->first_floor, walk->normal);
    *move = (Move){.position = vec_clear_negative_zero(walk->end),
                   .next_delta = vec_clear_negative_zero(
                       falling ? basis_vec(&basis, run_of(&basis, delta), 0) : delta),
                   .floor_normal = walk->normal,
                   .floor_id = walk->last_floor,
                   .on_floor = true};
}
