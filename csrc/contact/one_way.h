// One-way pieces act as the surface that they make up. A body that is through one piece is through
// those that join it, so it does not land on their joint.
#pragma once

#include "contact/pair.h"

// Whether the surface that a contact is part of passes through the body somewhere else. The surface
// is followed from piece to piece, where their blocking sides join, as far as the body reaches.
bool is_through_surface(const Query *query, const Body *body, const Contact *contact);

// Whether a contact is with the very end of a one-way surface, from the side. A box has that only
// with its own side, but a round body has it anywhere below its middle.
bool meets_one_way_end(const Query *query, const Body *body, const Contact *contact);

// Whether a facet of a one-way shape stops a body that has come up to it. An end stops a fall onto
// it, and a walk that could step onto it. `step` is as in a SlidePlane.
bool one_way_stops(const Query *query, const Body *body, Facet facet, Vec motion, Vec step);
