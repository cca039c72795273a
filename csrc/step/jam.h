// Jams: bodies that pushing, one body at a time, has not got out of a platform's way.
#pragma once

#include "step/context.h"

// Frees each of the step's pinched bodies by moving those around it all at once, or else crushes
// the chains of bodies that have no room.
void solve_jams(Step *step);

// jam_constraints.c

// The constraints of a jam, as they are gathered.
typedef struct {
    List list;         // Constraint
    double range;      // the most that a body may move on an axis
    bool with_one_way; // false once the one-way shapes have had to give way
    bool has_one_way;
    double travel; // the furthest that a pressing platform has moved, where it presses
} JamConstraints;

// Adds what keeps a body clear of the scenery and of the bodies near it. Bodies are numbered by
// their `member`, and those that have none are immovable. `pinch` is NULL unless the body is
// pinched.
void add_constraints(Step *step, const StepBody *body, const Pinch *pinch, Neighbours nearby,
                     JamConstraints *constraints);
