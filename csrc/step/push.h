// The worklist through which every displacement of a body goes, whatever its cause.
//
// A push is first tried. If that finds a body in the way which has yet to move, or which can be
// pushed, that body's push goes on the worklist and the first is tried again after it. So a chain
// moves from its front, and every state in between is legal. The worklist is a stack of its own,
// since a chain can be as long as there are bodies.
#pragma once

#include "step/context.h"

typedef enum { BY_ITSELF, BY_PLATFORM, BY_SUPPORT, BY_PUSHER, BY_OVERLAP } PushCause;

typedef struct {
    StepBody *body;
    PushCause cause;
    StepBody *source; // the body that pushes it, or waits for it; or NULL
    double until;     // own moves are made up to this share of the step
    // BY_OVERLAP: the displacement. BY_PUSHER: the normal of the contact, toward the source, and
    // the most that the body need give way along it.
    Vec direction;
    double depth;

    bool started, moved_riders;
    BodyState state_before;
    uint64_t displacements; // the step's count when it last pushed others, plus one; or 0
} Push;

void add_push(Step *step, Push push);

// Works through the list, and through the riders that must then follow.
void run_pushes(Step *step, double until);

// Makes a body's own move up to a time. Even a move that takes no time meets what the body touches.
void advance_body(Step *step, StepBody *body, double until);

// Makes the rest of each active body's own move, from `first` on in their list, which may grow
// meanwhile.
void finish_own_moves(Step *step, size_t first);

// Moves a body by a delta that is not its own. It pushes any body in its way.
void force_body(Step *step, StepBody *body, Vec delta);
