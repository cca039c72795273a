// The mover's rule for a body that starts inside solids. contact/depenetration.h compares it with
// the other ways out.
#pragma once

#include "contact/contact.h"

// Moves the body out of all solids, by no more than its own size on each axis. False if it is
// stuck. `up` may be zero.
bool push_out(const Query *query, Vec up, Body *body);

// The direction that wins a tie between two ways out.
INLINE Vec first_way_out(Vec up) { return is_along_axis(up) ? up : (Vec){0, 1}; }
