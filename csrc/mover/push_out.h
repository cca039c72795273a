// The mover's rule for a body that starts inside solids. contact/depenetration.h compares it with
// the other ways out.
#pragma once

#include "contact/contact.h"

// Moves the body out of all solids, by no more than its own size on each axis. False if it is
// stuck. `up` may be zero.
bool push_out(const Query *query, Vec up, Body *body);

// A small circle in the middle of a body. What that passes through, the body has passed through.
INLINE Body body_about_middle(const Body *body) {
    return body_shaped(body_at(body_middle(body), (Vec){0, 0}), body_safe_shift(body), NULL);
}

// The direction that wins a tie between two ways out.
INLINE Vec first_way_out(Vec up) { return is_along_axis(up) ? up : (Vec){0, 1}; }
