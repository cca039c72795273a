// Finding a free place for a body that overlaps solids.
#pragma once

#include "contact/settle.h"
#include "mover/mover.h"

// Whether `box` overlaps a shape that blocks from every side.
bool is_in_solid(const Query *query, Box box);

// Moves the body to the free place nearest to it, among the positions in `range` (ties: up, +x).
// `origin` is the box that it comes from: it may not go into the blocking side of a one-way shape
// from there, nor past a solid.
Room find_room(const Query *query, int up, Box origin, Box range, Body *body);

// Frees a body that is in solids, by no more than its own size on each axis.
Room push_out(const Query *query, int up, Body *body);
