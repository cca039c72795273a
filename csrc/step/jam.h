// Jams: bodies that pushing, one body at a time, has not got out of a platform's way.
#pragma once

#include "step/context.h"

// Frees each of the step's pinched bodies by moving those around it all at once, or else crushes
// the chains of bodies that have no room.
void solve_jams(Step *step);
