// What a body stands on.
#pragma once

#include "contact/leg.h"
#include "mover/frame.h"

// Any of these may not exist.
typedef struct {
    Contact floor; // holds the body up; the most level one
    Contact steep; // is under the body, but is no floor
    Contact track; // the floor to follow toward the given side: the one that rises most
} Footing;

// `side` is 0 for no track.
void find_footing(const Query *query, const Frame *frame, const Body *body, int side,
                  Footing *footing);

// Whether a body on a steep slope cannot slide down it, and if so what stops it.
bool is_wedged(const Query *query, const Frame *frame, const Body *body, const Contact *steep,
               Contact *stop);
