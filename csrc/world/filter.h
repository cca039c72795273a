// Which shapes take part in a call, as the caller chose them.
#pragma once

#include "tree/gather.h"
#include "world/shape.h"

typedef struct {
    uint32_t mask;
    int64_t ignore;       // an id, or -1
    const Nearby *nearby; // slots that a batch has looked up ahead, or NULL; only a hint
} Filter;

INLINE bool filter_admits(const Filter *filter, const Shape *shape) {
    return ((shape->category & filter->mask) != 0) & (shape->id != filter->ignore);
}
