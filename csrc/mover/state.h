// A move in progress, and its stages. Private to mover/.
#pragma once

#include "mover/footing.h"
#include "mover/mover.h"

typedef struct {
    const MoveRules *rules;
    Body body;
    Move *move;
    MoveLog log;
    size_t first_contact, first_sensed; // this move's, in the log
    double resting_allowance;           // 0 until something blocks
    LegBudget budget;
    Query query;
} Mover;

typedef enum { SURFACE_FLOOR, SURFACE_WALL, SURFACE_CEILING } SurfaceKind;

INLINE SurfaceKind surface_kind(const MoveRules *rules, Vec normal) {
    double facing = normal.y * rules->up;
    if (facing == 0 || !is_gentle(rules->limit, normal)) return SURFACE_WALL;
    return facing > 0 ? SURFACE_FLOOR : SURFACE_CEILING;
}

INLINE void mover_footing(const Mover *mover, int direction, Footing *footing) {
    find_footing(&mover->query, mover->rules->up, mover->rules->limit, &mover->body, direction,
                 footing);
}

// A body that has come so far that its size is lost in rounding can meet no segment, so it stops.
INLINE bool may_go_on(Mover *mover) {
    return may_take_leg(&mover->budget) && is_movable(mover->body.box.min, mover->body.size);
}

// record.c: what the body passes and touches.
void sense_between(Mover *mover, Box from, Box to);
void record_contact(Mover *mover, const Surface *surface);

INLINE void advance(Mover *mover, const Body *end) {
    if (mover->query.world->sensor_count > 0) sense_between(mover, mover->body.box, end->box);
    count_leg(&mover->budget, &mover->body, end);
    mover->body = *end;
}

// slide.c: through the air, deflected by what it meets. True when a floor ends the flight of a
// sliding body, with `rest` the part of the move that is left.
bool fly(Mover *mover, Vec *rest, Guide guide);

// walk.c: `dx` along the floor, from a body whose footing is known. Returns the part that is left
// where the floor ends.
double walk(Mover *mover, double dx, bool stick, Footing *footing);

// steps.c
// Lifts the body onto what blocks it, if that is a step and it has `remaining` left to walk.
// True for a step, even with nothing left.
bool step_up(Mover *mover, const Surface *riser, int direction, double remaining);
// Lowers a body that has just left a ledge onto a floor within the step height.
bool step_down(Mover *mover, int direction);
