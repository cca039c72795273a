// The local geometry and the pose of a shape that has moved. No query reads them, so they are kept
// apart from the shape, and a shape that never moves has none.
#pragma once

#include "world/shape.h"

// One block of memory, which memory_free() frees.
typedef struct {
    Pose pose;
    int32_t count;
    Vec local[]; // the shape's defining points
} Placement;

// Says that a shape is at its local coordinates. Both give NULL without memory.
Placement *placement_new(const Shape *shape);
Placement *placement_copy(const Placement *placement);

// Puts a shape, whose placement this is, in a pose.
INLINE void placement_set_pose(Placement *placement, Shape *shape, Pose pose) {
    placement->pose = pose;
    shape_set_pose(shape, placement->local, &pose);
}
