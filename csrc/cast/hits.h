// Finding the shapes that a cast meets, in order. Private to the casts.
#pragma once

#include "base/sort.h"
#include "cast/casts.h"
#include "geometry/casts/conservative_cast.h"
#include "geometry/casts/ranking.h"

typedef struct {
    const Shape *shape; // NULL for none
    HitInterval interval;
    Straddle sides; // for a ray
} ShapeHit;

INLINE unsigned excluded_traits(const CastOptions *options) {
    return options->sensors ? 0 : IS_SENSOR;
}

INLINE void query_for_cast(Query *query, const World *world, const CastOptions *options,
                           const Cast *cast) {
    query_init(query, world, options->filter, excluded_traits(options), cast->reach, cast->delta);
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

INLINE double time_so_far(const ShapeHit *first) {
    return first->shape ? first->interval.enter.t : 1;
}

// Keeps the earlier of `first` and the hit on a shape.
INLINE void meet_if_sooner(const Shape *shape, const Cast *cast, bool ray, ShapeHit *first) {
    ShapeHit next;
    bool found = first->shape != NULL;
    if (!meet(shape, cast, ray, found ? &next : first)) {
        if (!found) first->shape = NULL;
    } else if (found && hit_order(&next, first, cast) < 0) {
        *first = next;
    }
}

// Shapes with the spans of their bounds.
typedef struct {
    int count;
    const Shape *shapes[GATHER_CAPACITY + 1];
    Span spans[GATHER_CAPACITY + 1];
} Candidates;

INLINE void add_candidate(Candidates *all, const Shape *shape, Span span, bool wanted) {
    ASSERT(all->count <= GATHER_CAPACITY);
    all->shapes[all->count] = shape;
    all->spans[all->count] = span;
    all->count += wanted & span_exists(span);
}

// Casts against the candidates in order of their conservative times, until none that is left could
// come before `first`.
INLINE void meet_candidates(const Candidates *all, const Cast *cast,
                            const ConservativeCast *conservative, bool ray, ShapeHit *first) {
    _Static_assert(MOST_RANKED - GATHER_CAPACITY >= 0, "a list must fit in a ranking");
    Ranking ranking;
    ranking.count = 0;
    for (int i = 0; i < all->count; i++) {
        const Shape *shape = all->shapes[i];
        Span span = all->spans[i];
        if (shape->piece.sloped) {
            ConservativeCast own = conservative_cast_among(*conservative, shape->piece.bounds, 0);
            span = span_in_piece(&own, &shape->piece, span, false);
        }
        rank_if(&ranking, span_exists(span), span.enter, shape);
    }
    for (const Shape *shape;
         (shape = take_least(&ranking, conservative->length * time_so_far(first)));) {
        // Bounds rank boxes well, but a round body may still miss a corner, so it gets a tighter
        // test.
        if (conservative->radius > 0 && shape_equals_bounds(shape)) {
            Span span = span_in_piece(conservative, &shape->piece,
                                      span_in_box(conservative, shape->piece.bounds), false);
            if (span.enter > lesser(span.leave, conservative->length * time_so_far(first)))
                continue;
        }
        meet_if_sooner(shape, cast, ray, first);
    }
}

INLINE void first_hit(const Query *query, const Cast *cast, bool ray, ShapeHit *first) {
    first->shape = NULL;
    Search search;
    search_cast(&search, query, cast);
    if (search.next == 0 && query->near_count > 1) {
        ConservativeCast conservative = conservative_cast_of(cast);
        Candidates all;
        all.count = 0;
        for (int i = 0; i < query->near_count; i++) {
            const Shape *shape = query->near_shapes[i];
            add_candidate(&all, shape, span_in_box(&conservative, shape->piece.bounds),
                          search_admits(&search, shape));
        }
        meet_candidates(&all, cast, &conservative, ray, first);
        return;
    }
    for (const Shape *shape; (shape = next_shape(&search));) {
        meet_if_sooner(shape, cast, ray, first);
        if (first->shape == shape) walk_shorten(&search.walk, first->interval.enter.t);
    }
}

// The id and the hit for a cast's first shape, which may be none.
int64_t ray_result(const Query *query, const Cast *ray, const ShapeHit *first, RayHit *hit);
int64_t sweep_result(const Query *query, const Body *body, const Cast *cast, const ShapeHit *first,
                     SweepHit *hit);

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
