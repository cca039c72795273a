// The half-planes that keep a body clear of what is near it.
//
// Two convex shapes are clear of each other if one is beyond a facet of the other. Displacements
// that keep it beyond that facet make no overlap at any time on their straight way, so nothing
// tunnels.
#pragma once

#include "contact/pair.h"
#include "step/half_planes.h"

// The facets of a piece that a body is beyond. There are none if it is in the piece, or on the open
// side of a one-way shape.
Constraint separating_planes(const Body *body, const Shape *shape, const Piece *piece);

// The same for a body whose place is not exact: the facets that it is at most `depth` behind.
Constraint planes_within(const Body *body, const Shape *shape, const Piece *piece, double depth);

// Whether a displacement of up to `range` on each axis can violate it. An empty one cannot be.
bool can_be_violated(const Constraint *constraint, double range);

// Puts one body's constraints, those from `first` on, in a fixed order, and drops those of ghosts.
void simplify_constraints(List *list, size_t first, const Body *body, double slop);
