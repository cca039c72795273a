// The straight way out of solids, for a body that overlaps them.
#pragma once

#include "contact/pair.h"

typedef struct {
    Vec normal;   // the direction
    double depth; // the distance
    Body body;    // moved out
} MinTranslation;

// Finds the first place along a unit direction that is clear of all the solids that `start` is in.
// Other shapes are not looked at. False if there is none within `longest`.
bool min_translation_along(const Query *query, const Body *start, Vec direction, double longest,
                           MinTranslation *mtv);

// The way out of one shape: the shortest among the four axis directions (ties: +y, -y, +x, -x) and
// the normals of its slopes and arcs. For a convex shape that is the shortest of all.
MinTranslation min_translation(const Query *query, const Shape *shape, const Body *body);
