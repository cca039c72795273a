// Finding the shapes that a cast meets, in order. Private to the casts.
#pragma once

#include "base/sort.h"
#include "world/casts.h"

typedef struct {
    const Shape *shape;
    Passage passage;
    Straddle sides; // for a ray
} Meeting;

INLINE void scope_for_cast(Scope *scope, const World *world, const CastOptions *options,
                           const Cast *cast) {
    scope_init(scope, world, options->filter, options->sensors ? 0 : IS_SENSOR, cast->reach,
               cast->delta);
}

// For a later hit, which is placed against its own shape alone.
INLINE void narrow_scope(Scope *scope, const Shape *shape) {
    scope->region = (Box){{-INFINITY, -INFINITY}, {INFINITY, INFINITY}};
    scope->near_shapes[0] = shape;
    scope->near_count = 1;
}

INLINE bool meet(const Shape *shape, const Cast *cast, bool ray, Meeting *meeting) {
    meeting->shape = shape;
    return (ray ? shape_ray(shape, cast, &meeting->passage, &meeting->sides)
                : shape_sweep(shape, cast, &meeting->passage)) &&
           shape_stops(shape, &meeting->passage);
}

static inline int meeting_order(const void *first, const void *second, const void *cast) {
    const Meeting *a = first, *b = second;
    int order = passage_order(cast, &a->passage, &b->passage);
    if (order) return order;
    return a->shape->id < b->shape->id ? -1 : 1;
}

INLINE bool first_meeting(const Scope *scope, const Cast *cast, bool ray, Meeting *first) {
    bool found = false;
    Search search;
    search_cast(&search, scope, cast);
    for (const Shape *shape; (shape = next_shape(&search));) {
        Meeting next;
        if (!meet(shape, cast, ray, found ? &next : first)) continue;
        if (found && meeting_order(&next, first, cast) < 0) *first = next;
        found = true;
        walk_shorten(&search.walk, first->passage.enter.t);
    }
    return found;
}

// Fills a list of Meeting.
INLINE void all_meetings(const Scope *scope, const Cast *cast, bool ray, List *meetings) {
    Search search;
    search_cast(&search, scope, cast);
    for (const Shape *shape; (shape = next_shape(&search));) {
        Meeting next;
        if (!meet(shape, cast, ray, &next)) continue;
        Meeting *place = list_push(meetings, sizeof next);
        if (!place) return;
        *place = next;
    }
    sort_items(meetings->items, meetings->count, sizeof(Meeting), meeting_order, cast);
}
