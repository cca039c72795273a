#include "cast/hits.h"
#include "contact/pair.h"

static Vec round_contact(const Cast *ray, const HitInterval *interval) {
    Segment path = ray_path(ray);
    if (interval->arrives) return path.b;
    Body point = body_of_cast(ray);
    Box moved = box_of_point(path_point(path, interval->enter.t));
    return body_at_convex_contact(&point, moved, &ray->motion, interval).box.min;
}

// The hit as if the shape were alone.
static RayHit describe(const Cast *ray, const ShapeHit *met) {
    const Shape *shape = met->shape;
    const HitInterval *interval = &met->interval;
    Segment path = ray_path(ray);
    RayHit hit;
    if (shape_is_aabb(shape)) {
        segment_box(&path, &shape->piece.bounds, &hit);
        return hit;
    }
    hit = (RayHit){interval->enter.t, interval->t_exit, interval_normal(interval), path.a};
    if (hit.t > 0)
        hit.point = interval->convex ? round_contact(ray, interval)
                                     : segment_contact(path, interval, met->sides, !shape->outline);
    if (shape_is_filled(shape)) hit.t_exit = polygon_ray_exit(shape, ray, interval);
    return hit;
}

typedef struct {
    const Query *query;
    Vec start;
    const Shape *placed_for; // `placed` is known to be clear of this shape
    Vec placed;
} RayEnd;

INLINE Box around_end(Vec start, Vec end) {
    return box_pad(box_of_point(end),
                   search_margin(greater(vec_norm_inf(start), vec_norm_inf(end))));
}

// A ray may end on most shapes, but must stay short of a sharp segment, whose two sides differ.
static bool can_end_at(void *context, Vec point) {
    const RayEnd *end = context;
    Cast ray = cast_of_ray((Segment){end->start, point});
    Body around = body_of_box(around_end(end->start, point));
    Search search;
    search_region(&search, end->query, around.box);
    for (const Shape *shape; (shape = next_shape(&search));) {
        if (shape == end->placed_for && vec_equal(point, end->placed)) continue;
        ShapeHit met;
        if (!meet(shape, &ray, true, &met) ||
            (met.interval.arrives && !shape_is_sharp_segment(shape)))
            continue;
        if (met.interval.faceless && shape_is_aabb(shape)) continue; // along a face
        // The line to a rounded point may clip a distant vertex that the true ray cleared.
        if (pair_overlaps(&around, shape, met.interval.enter.piece) ||
            shape_overlaps(shape, box_of_point(point)))
            return false;
    }
    return true;
}

// The hit, with its point clear of every shape in the query.
static RayHit describe_among(const Query *query, const Cast *ray, const ShapeHit *met) {
    RayHit hit = describe(ray, met);
    const Shape *shape = met->shape;
    // Unlike the interval's time, hit.t can underflow to 0.
    if (met->interval.enter.t == 0 ||
        (!shape_is_filled(shape) &&
         query_has_at_most(query, 1, around_end(ray->box.min, hit.point))))
        return hit;
    RayEnd end = {query, ray->box.min, shape_is_filled(shape) ? NULL : shape, hit.point};
    settle_point(end.start, &hit.point, hit.normal, 0, can_end_at, &end);
    return hit;
}

int64_t ray_result(const Query *query, const Cast *ray, const ShapeHit *first, RayHit *hit) {
    *hit = first->shape ? describe_among(query, ray, first) : ray_miss(ray_path(ray).b);
    return first->shape ? first->shape->id : -1;
}

int64_t world_raycast(const World *world, const Segment *path, const CastOptions *options,
                      RayHit *hit) {
    Cast ray = cast_of_ray(*path);
    Query query;
    query_for_cast(&query, world, options, &ray);
    ShapeHit first;
    first_hit(&query, &ray, true, &first);
    return ray_result(&query, &ray, &first, hit);
}

bool world_raycast_all(const World *world, const Segment *path, const CastOptions *options,
                       List *hits) {
    Cast ray = cast_of_ray(*path);
    Query query;
    query_for_cast(&query, world, options, &ray);
    List found = {0};
    all_hits(&query, &ray, true, &found);
    bool done = !found.failed && list_reserve(hits, found.count, sizeof(ShapeRayHit));
    for (size_t i = 0; done && i < found.count; i++) {
        const ShapeHit *met = (const ShapeHit *)found.items + i;
        if (i > 0) query_init_one(&query, &query, met->shape); // placed against that shape alone
        ((ShapeRayHit *)hits->items)[hits->count++] =
            (ShapeRayHit){met->shape->id, describe_among(&query, &ray, met)};
    }
    list_free(&found);
    return done;
}
