// A move in progress, and its stages. Private to mover/.
#pragma once

#include "mover/ground_info.h"
#include "mover/slide.h"
#include "mover/stride.h"

typedef struct {
    const MoveRules *rules;
    UpBasis basis;
    Route route;
    Vec delta; // as it was asked for
    double tolerance;
    Vec nudge_left;
    Move *move;
    size_t first_contact;    // this move's, in the log
    double resting_slop;     // 0 until something blocks
    double steepest_descent; // of the floors walked down, for each unit of horizontal distance
    bool has_ground_info;    // whether the one below was found, for the position below
    Vec ground_position;
    GroundInfo ground;
} Mover;

// The ground under the body where it is now. It is cached by position, and lasts until the next
// call.
INLINE const GroundInfo *mover_ground_info(Mover *mover) {
    const Body *body = &mover->route.body;
    if (!mover->has_ground_info || !vec_equal(mover->ground_position, body_position(body)))
        find_ground_info(mover->route.query, &mover->basis, body, &mover->ground);
    mover->has_ground_info = true;
    mover->ground_position = body_position(body);
    return &mover->ground;
}

// Reports a contact in the move's list, and as `kind` in its flags.
INLINE void report_contact_as(Mover *mover, const Contact *contact, SurfaceKind kind) {
    mover->move->on_wall |= kind == SURFACE_WALL;
    mover->move->on_ceiling |= kind == SURFACE_CEILING;
    mover->resting_slop = greater(mover->resting_slop, contact->slop);
    if (mover->route.log) log_contact(mover->route.log, mover->first_contact, contact);
}

INLINE void report_contact(Mover *mover, const Contact *contact) {
    report_contact_as(mover, contact, surface_kind(&mover->basis, contact_normal(contact)));
}

// support.c

// What keeps the body from falling, or NULL: a floor, a wedge, or the side of a step. It lasts as
// long as the ground info does.
const Contact *find_support(Mover *mover);
// The same, after moving the body across any gap that the user's rounding may have left.
const Contact *settle(Mover *mover);
// Sets `on_floor`, `floor_id` and `floor_normal`.
void report_support(Mover *mover, const Contact *support);

// flight.c

// Through the air, deflected by what it meets. True when a floor ends the flight of a sliding body,
// with `rest` the part of the move that is left.
bool fly(Mover *mover, Vec *rest, SlidePlane plane);

// walk.c

// Walks a supported body by `run` along the ground. Returns the part that is left where the ground
// ends.
double walk(Mover *mover, double run, bool stick);

// steps.c

// These walk the body over a step, as far as the walker's distance lasts. False if it is no step.
bool step_up(Mover *mover, Walker *walker, const Contact *riser);
bool step_down(Mover *mover, Walker *walker, double height);
// Whether the steep slope that the body is on is the side of a step.
bool is_step(const Mover *mover, const Contact *slope);

// corners.c

// Shifts the body round the corner that blocks `motion`, if a nudge allows. `rest` is the motion
// that is left; with none, the body is not shifted. `beside` is the normal of a surface that the
// body is pressed against, or zero. False if the corner blocks.
bool correct_corner(Mover *mover, const Contact *contact, Vec motion, Vec beside, Vec *rest);
// Takes a body that is about to slide along a wall into the first gap on its way. False if there
// is none.
bool enter_gap(Mover *mover, Slide *slide, const Contact *wall);
