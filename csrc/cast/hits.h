// Finding the shapes that a cast meets, in order. Private to the casts.
#pragma once

#include "base/sort.h"
#include "cast/casts.h"

typedef struct {
    const Shape *shape;
    HitInterval interval;
    Straddle sides; // for a ray
} ShapeHit;

INLINE void query_for_cast(Query *query, const World *world, const CastOptions *options,
                           const Cast *cast) {
    query_init(query, world, options->filter, options->sensors ? 0 : IS_SENSOR, cast->reach,
               cast->delta);
}

INLINE bool meet(const Shape *shape, const Cast *cast, bool ray, ShapeHit *met) {
    met->shape = shape;
    return (ray ? shape_ray(shape, cast, &met->interval, &met->sides)
                : shape_sweep(shape, cast, &met->interval)) &&
           shape_stops(shape, &met->interval);
}

static inline int hit_order(const void *first, const void *second, const void *cast) {
    const ShapeHit *a = first, *b = second;
    int order = interval_order(cast, &a->interval, &b->interval);
    if (order) return order;
    return a->shape->id < b->shape->id ? -1 : 1;
}

INLINE bool first_hit(const Query *query, const Cast *cast, bool ray, ShapeHit *first) {
    bool found = false;
    Search search;
    search_cast(&search, query, cast);
    for (const Shape *shape; (shape = next_shape(&search));) {
        ShapeHit next;
        if (!meet(shape, cast, ray, found ? &next : first)) continue;
        if (found && hit_order(&next, first, cast) < 0) *first = next;
        found = true;
        walk_shorten(&search.walk, first->interval.enter.t);
    }
    return found;
}

// Fills a list of ShapeHit.
INLINE void all_hits(const Query *query, const Cast *cast, bool ray, List *found) {
    Search search;
    search_cast(&search, query, cast);
    for (const Shape *shape; (shape = next_shape(&search));) {
        ShapeHit next;
        if (!meet(shape, cast, ray, &next)) continue;
        ShapeHit *place = list_push(found, sizeof next);
        if (!place) return;
        *place = next;
    }
    sort_items(found->items, found->count, sizeof(ShapeHit), hit_order, cast);
}
