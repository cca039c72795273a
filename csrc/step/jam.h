// Jams: bodies that pushing, one body at a time, has not got out of a platform's way.
#pragma once

#include "step/context.h"

// Frees each of the step's pinched bodies by moving those around it all at once, or else crushes
// the chains of bodies that have no room.
void solve_jams(Step *step);

// jam_constraints.c

// Appends to a list of Constraint what keeps a body clear of the scenery and the bodies near it, if
// each moves by no more than `range` on an axis. Bodies are numbered by their `member`, and those
// that have none are immovable. `goal` is NULL unless the body is pinched.
void add_constraints(Step *step, const StepBody *body, const Vec *goal, Neighbours near,
                     double range, bool with_one_way, List *constraints);
