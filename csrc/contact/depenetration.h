// Depenetration: the ways to move a body out of the solids that it overlaps, and who uses which.
//
// - min_translation() is the shortest way out of one shape, and ignores all others. It serves a
//   sweep that starts inside, which reports it as `normal` and `depth`.
// - find_nearest_free_position() is the nearest position in a range that is clear of every shape
//   and can be reached. It serves resize, which must not put a body into anything.
// - push_out(), in mover/push_out.h, serves a move or a carry that starts inside. A box takes the
//   shortest min_translation_along() an axis that frees it. Failing that, and for any other body,
//   it is the nearest free position within the body's own size.
//
// All of these are for real overlaps. One that is only rounding is repaired by body_place(), in
// contact/place.h.
#pragma once

#include "contact/pair.h"

typedef struct {
    Vec normal;   // the direction
    double depth; // the distance
    Body body;    // moved out
} MinTranslation;

// The shortest translation out of one shape, among the four axis directions (ties: +y, -y, +x, -x)
// and the normals of its slopes and arcs. For a convex shape that is the shortest of all.
MinTranslation min_translation(const Query *query, const Shape *shape, const Body *body);

// Finds the first position along a unit direction that is clear of all the solids that `start` is
// in. Other shapes are ignored. False if there is none within `longest`.
bool min_translation_along(const Query *query, const Body *start, Vec direction, double longest,
                           MinTranslation *mtv);

// Moves the body to the nearest free position in `range`. Ties go along `up`, and then to +x or +y.
// `origin` is what the body was before. From there it may not go into the blocking side of a
// one-way shape, nor past a solid. False, with the body as it was, if there is no such position.
bool find_nearest_free_position(const Query *query, const Body *origin, Box range, Vec up,
                                Body *body);
