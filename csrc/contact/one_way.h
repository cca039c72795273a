// One-way pieces act as the surface that they make up. A body that is through one piece is through
// those that join it, so it does not land on their joint.
#pragma once

#include "contact/pair.h"
#include "geometry/angles/steepness.h"

// When the end of a one-way surface stops a body. With both fields zero, it stops any fall onto it.
typedef struct {
    // For a walk: the highest step, as a vector along up. An end that is no higher than this above
    // the body's feet blocks from the side too, so that it can be stepped onto. A walk that takes
    // no steps gives the least length there is.
    Vec step;
    // For a flight: the steepest floor. A body that is heading in over the surface passes an end
    // that is steeper than this where they touch, since sliding off it would turn the body back.
    const SlopeLimit *landing;
} OneWayEnds;

// Whether the surface that a contact is part of passes through the body somewhere else. The surface
// is followed from piece to piece, where their blocking sides join, as far as the body reaches.
bool is_through_surface(const Query *query, const Body *body, const Contact *contact);

// Whether a contact is with the very end of a one-way surface, from the side. A box has that only
// with its own side, but a round body has it anywhere below its middle.
bool meets_one_way_end(const Query *query, const Body *body, const Contact *contact);

// Whether a facet of a one-way shape stops a body that has come up to it.
bool one_way_stops(const Query *query, const Body *body, Facet facet, Vec motion, OneWayEnds ends);
