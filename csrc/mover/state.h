// A move in progress, and its stages. Private to mover/.
#pragma once

#include "mover/footing.h"
#include "mover/route.h"

typedef struct {
    const MoveRules *rules;
    Frame frame;
    Route route;
    Move *move;
    size_t first_contact;     // this move's, in the log
    double resting_allowance; // 0 until something blocks
} Mover;

INLINE void mover_footing(const Mover *mover, int side, Footing *footing) {
    find_footing(mover->route.query, &mover->frame, &mover->route.body, side, footing);
}

// Reports a contact in the move's flags and list.
INLINE void report_contact(Mover *mover, const Contact *contact) {
    SurfaceKind kind = surface_kind(&mover->frame, contact_normal(contact));
    mover->move->on_wall |= kind == SURFACE_WALL;
    mover->move->on_ceiling |= kind == SURFACE_CEILING;
    mover->resting_allowance = greater(mover->resting_allowance, contact->allowance);
    log_contact(mover->route.log, mover->first_contact, contact);
}

// flight.c: through the air, deflected by what it meets. True when a floor ends the flight of a
// sliding body, with `rest` the part of the move that is left.
bool fly(Mover *mover, Vec *rest, Guide guide);

// walk.c: `run` along the floor, from a body whose footing is known. Returns the part that is left
// where the floor ends.
double walk(Mover *mover, double run, bool stick, Footing *footing);

// steps.c
// Lifts the body onto what blocks it, if that is a step and it has `remaining` left to walk.
// True for a step, even with nothing left.
bool step_up(Mover *mover, const Contact *riser, int side, double remaining);
// Lowers a body that has just left a ledge onto a floor within the step height.
bool step_down(Mover *mover, int side);
