// The way out of one segment or polygon, for a box that overlaps it.
#pragma once

#include "geometry/body.h"
#include "world/shape.h"

typedef struct {
    Vec normal;
    double depth;
    Body body; // moved out
} Escape;

// The shortest among the four axis directions (ties: +y, -y, +x, -x) and the normals of the shape's
// slopes, which for a convex shape is the shortest of all.
Escape shortest_escape(const Shape *shape, Body body);
