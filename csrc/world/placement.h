// The local geometry and the pose of a shape that has moved. No query reads them, so they are kept
// apart from the shape, and a shape that never moves has none.
#pragma once

#include "world/polygon.h"

typedef struct {
    Pose pose;
    Outline *spare; // or NULL: where a sharp box keeps its edges for when it is not upright
    int32_t count;
    Vec local[]; // the shape's defining points
} Placement;

// The pose is zero, and the caller fills in the points. NULL without memory.
Placement *placement_new(int32_t count);
// The copy has no spare. NULL without memory.
Placement *placement_copy(const Placement *placement);
// It may be NULL.
void placement_free(Placement *placement);
