// The nearest free place for a body that overlaps solids.
#pragma once

#include "contact/pair.h"

// Moves the body to the free place nearest to it, among the positions in `range`. Ties go along
// `up`, and then to +x or +y. `origin` is what the body was before. From there it may not go into
// the blocking side of a one-way shape, nor past a solid. False, with the body as it was, if there
// is no room.
bool find_nearest_free_position(const Query *query, const Body *origin, Box range, Vec up,
                                Body *body);
