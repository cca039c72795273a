// Which shapes take part in a call, as the caller chose them.
#pragma once

#include "tree/gather.h"
#include "world/shape_casts.h"

// Sorted.
typedef struct {
    size_t count;
    int64_t ids[];
} IdSet;

typedef struct {
    uint32_t mask;
    int64_t ignore;       // an id, or -1
    const Nearby *nearby; // slots that a batch has looked up ahead, or NULL; only a hint
    IdSet *also_ignored;  // NULL unless there are several; whoever made the filter owns it
} Filter;

bool id_set_has(const IdSet *set, int64_t id);

INLINE bool filter_admits(const Filter *filter, const Shape *shape) {
    if (RARELY(filter->also_ignored) && id_set_has(filter->also_ignored, shape->id)) return false;
    return ((shape->category & filter->mask) != 0) & (shape->id != filter->ignore);
}

// Sets everything but the mask.
INLINE void filter_ignore_one(Filter *filter, int64_t id) {
    filter->ignore = id;
    filter->nearby = NULL;
    filter->also_ignored = NULL;
}

INLINE void filter_free(Filter *filter) { memory_free(filter->also_ignored); }
