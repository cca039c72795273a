#include "world/placement.h"

static size_t bytes_for(int32_t count) { return sizeof(Placement) + ((size_t)count * sizeof(Vec)); }

Placement *placement_new(const Shape *shape) {
    int32_t count = shape_point_count(shape);
    Placement *placement = memory_new(bytes_for(count), 1);
    if (!placement) return NULL;
    *placement = (Placement){.count = count};
    for (int32_t i = 0; i < count; i++) placement->local[i] = shape_point(shape, i);
    return placement;
}

Placement *placement_copy(const Placement *placement) {
    Placement *copy = memory_new(bytes_for(placement->count), 1);
    if (copy) memcpy(copy, placement, bytes_for(placement->count));
    return copy;
}
