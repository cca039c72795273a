#include "cast/hits.h"
#include "contact/depenetration.h"
#include "contact/place.h"
#include "geometry/casts/circle_box.h"

// A batch describes these hits by the same code, so they get the same bits.
INLINE bool describe_circle(const Body *body, Vec delta, const Shape *shape, SweepHit *hit) {
    if (body_is_box(body) || !body_is_circle(body) || !shape_is_aabb(shape)) return false;
    CircleCast cast = circle_cast(body_position(body), body->radius, delta);
    return circle_cast_is_ordinary(&cast) && circle_box_hit(&cast, shape->piece.bounds, hit);
}

// The hit as if the shape were alone.
static SweepHit describe(const Query *query, const Body *body, const Cast *cast,
                         const ShapeHit *met) {
    const Shape *shape = met->shape;
    const HitInterval *interval = &met->interval;
    SweepHit hit;
    if (body_is_box(body) && shape_equals_bounds(shape)) {
        box_box_sweep(&cast->box, &cast->motion, &shape->piece.bounds, &hit);
        return hit;
    }
    if (describe_circle(body, cast->delta, shape, &hit)) return hit;
    hit.t = interval->enter.t;
    hit.t_exit = shape_sweep_exit(shape, cast, interval);

    MinTranslation end = interval->rank == RANK_INSIDE
                             ? min_translation(query, shape, body)
                             : (MinTranslation){interval_normal(interval), 0,
                                                body_at_contact(*body, cast->delta, interval)};
    hit.normal = end.normal;
    hit.depth = end.depth;
    hit.box = end.body.box;
    return hit;
}

// Whether more than `count` shapes may be at the place where a body ends.
INLINE bool ends_near_more(const Query *query, const Body *start, Box end, int count) {
    Body to = body_with_box(start, end);
    return !query_has_at_most(query, count, body_bounds(&to));
}

// The box `end`, made clear of every shape in the query. Unless `may_overlap`, it is known to be in
// none.
INLINE Box place_end(const Query *query, const Body *start, Box end, Vec normal, bool may_overlap) {
    Body to = body_with_box(start, end);
    if (!may_overlap && USUALLY(!body_is_degenerate(start, &to))) return end;
    body_place(query, &to, (PlaceContext){.from = start, .normal = normal});
    return to.box;
}

static Box push_out_among(const Query *query, const Body *start, const Cast *push, Box out) {
    ShapeHit first, next;
    first.shape = NULL;
    Search search;
    search_cast(&search, query, push);
    for (const Shape *shape; (shape = next_shape(&search));) {
        if (body_overlaps(start, shape) || !meet(shape, push, false, &next)) continue;
        if (!first.shape || hit_order(&next, &first, push) < 0) first = next;
    }
    Vec outward = vec_add(push->delta, vec_sub(out.max, push->box.max));
    SweepHit hit;
    if (first.shape)
        out = describe_circle(start, push->delta, first.shape, &hit)
                  ? hit.box
                  : body_at_contact(*start, push->delta, &first.interval).box;
    return place_end(query, start, out, outward, true);
}

INLINE Cast cast_of_push(const Body *start, Box out) {
    Cast push = body_cast_by(start, vec_sub(out.min, start->box.min));
    if (body_is_box(start)) push.reach = box_union(start->box, out);
    return push;
}

Box limit_push_out(const World *world, const CastOptions *options, const Body *start, Box out) {
    Cast push = cast_of_push(start, out);
    Query query;
    query_for_cast(&query, world, options, &push);
    return push_out_among(&query, start, &push, out);
}

// The hit, with its box clear of every shape in the query.
static SweepHit describe_among(const Query *query, const Body *body, const Cast *cast,
                               const ShapeHit *met) {
    SweepHit hit = describe(query, body, cast, met);
    if (met->interval.rank == RANK_INSIDE) {
        Cast push = cast_of_push(body, hit.box);
        hit.box = push_out_among(query, body, &push, hit.box);
    } else if (met->interval.enter.t > 0) {
        hit.box = place_end(query, body, hit.box, hit.normal,
                            shape_is_filled(met->shape) || ends_near_more(query, body, hit.box, 1));
    }
    return hit;
}

int64_t sweep_result(const Query *query, const Body *body, const Cast *cast, const ShapeHit *first,
                     SweepHit *hit) {
    if (first->shape) {
        *hit = describe_among(query, body, cast, first);
        return first->shape->id;
    }
    // Rounding can carry the end across a slope or an arc. It is monotonic, so it cannot put a box
    // into a box.
    Box end = box_shift(body->box, cast->delta);
    bool may_overlap = (query->world->outline_count > 0 || !body_is_box(body)) &&
                       ends_near_more(query, body, end, 0);
    *hit = sweep_miss(place_end(query, body, end, (Vec){0, 0}, may_overlap));
    return -1;
}

int64_t world_sweep(const World *world, const Body *body, Vec delta, const CastOptions *options,
                    SweepHit *hit) {
    Cast cast = body_cast_by(body, delta);
    Query query;
    query_for_cast(&query, world, options, &cast);
    ShapeHit first;
    first_hit(&query, &cast, false, &first);
    return sweep_result(&query, body, &cast, &first, hit);
}

bool world_sweep_all(const World *world, const Body *body, Vec delta, const CastOptions *options,
                     List *hits) {
    Cast cast = body_cast_by(body, delta);
    Query query;
    query_for_cast(&query, world, options, &cast);
    List found = {0};
    all_hits(&query, &cast, false, &found);
    bool done = !found.failed && list_reserve(hits, found.count, sizeof(ShapeSweepHit));
    for (size_t i = 0; done && i < found.count; i++) {
        const ShapeHit *met = (const ShapeHit *)found.items + i;
        if (i > 0) query_init_one(&query, &query, met->shape); // placed against that shape alone
        ((ShapeSweepHit *)hits->items)[hits->count++] =
            (ShapeSweepHit){met->shape->id, describe_among(&query, body, &cast, met)};
    }
    list_free(&found);
    return done;
}
