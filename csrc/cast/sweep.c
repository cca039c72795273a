#include "cast/hits.h"
#include "contact/exit.h"
#include "contact/place.h"

// The hit as if the shape were alone.
static SweepHit describe(const Query *query, const Cast *cast, const ShapeHit *met) {
    const Shape *shape = met->shape;
    const HitInterval *interval = &met->interval;
    SweepHit hit;
    if (!shape->outline && !shape->piece.sloped) {
        box_box_sweep(&cast->box, &cast->motion, &shape->piece.bounds, &hit);
        return hit;
    }
    hit.t = interval->enter.t;
    hit.t_exit =
        shape->outline ? greater(polygon_sweep_exit(shape, cast), hit.t) : interval->t_exit;
    Body body = body_of_box(cast->box);
    Exit end = interval->rank == RANK_INSIDE
                   ? shortest_exit(query, shape, &body)
                   : (Exit){interval_normal(interval), 0,
                            body_at_contact(body, cast->delta, interval->enter)};
    hit.normal = end.normal;
    hit.depth = end.depth;
    hit.box = end.body.box;
    return hit;
}

// `end`, made clear of every shape in the query. Unless `may_overlap`, it is known to be in none.
INLINE Box place_end(const Query *query, Box start, Box end, Vec normal, bool may_overlap) {
    if (!may_overlap && USUALLY(!is_speck(start, end))) return end;
    Body from = body_of_box(start), to = {end, from.size, false};
    body_place(query, &to, (Arrival){.from = &from, .normal = normal});
    return to.box;
}

static Box push_out_among(const Query *query, const Cast *push, Box out) {
    ShapeHit first = {.shape = NULL}, next;
    Search search;
    search_cast(&search, query, push);
    for (const Shape *shape; (shape = next_shape(&search));) {
        if (shape_overlaps(shape, push->box) || !meet(shape, push, false, &next)) continue;
        if (!first.shape || hit_order(&next, &first, push) < 0) first = next;
    }
    Vec outward = vec_add(push->delta, vec_sub(out.max, push->box.max));
    if (first.shape)
        out = body_at_contact(body_of_box(push->box), push->delta, first.interval.enter).box;
    return place_end(query, push->box, out, outward, true);
}

INLINE Cast cast_of_push(Box start, Box out) {
    Cast push = cast_of_box(start, vec_sub(out.min, start.min));
    push.reach = box_union(start, out);
    return push;
}

Box limit_push_out(const World *world, const CastOptions *options, Box start, Box out) {
    Cast push = cast_of_push(start, out);
    Query query;
    query_for_cast(&query, world, options, &push);
    return push_out_among(&query, &push, out);
}

// The hit, with its box clear of every shape in the query.
static SweepHit describe_among(const Query *query, const Cast *cast, const ShapeHit *met) {
    SweepHit hit = describe(query, cast, met);
    if (met->interval.rank == RANK_INSIDE) {
        Cast push = cast_of_push(cast->box, hit.box);
        hit.box = push_out_among(query, &push, hit.box);
    } else if (met->interval.enter.t > 0) {
        hit.box = place_end(query, cast->box, hit.box, hit.normal,
                            query->near_count != 1 || met->shape->outline);
    }
    return hit;
}

int64_t world_sweep(const World *world, const Box *box, Vec delta, const CastOptions *options,
                    SweepHit *hit) {
    Cast cast = cast_of_box(*box, delta);
    Query query;
    query_for_cast(&query, world, options, &cast);
    ShapeHit first;
    if (first_hit(&query, &cast, false, &first)) {
        *hit = describe_among(&query, &cast, &first);
        return first.shape->id;
    }
    // Rounding keeps order, so it can carry the end across a slope, but not into a box.
    Box end = box_shift(*box, delta);
    *hit = sweep_miss(place_end(&query, *box, end, (Vec){0, 0}, world->outline_count > 0));
    return -1;
}

bool world_sweep_all(const World *world, const Box *box, Vec delta, const CastOptions *options,
                     List *hits) {
    Cast cast = cast_of_box(*box, delta);
    Query query;
    query_for_cast(&query, world, options, &cast);
    List found = {0};
    all_hits(&query, &cast, false, &found);
    bool done = !found.failed && list_reserve(hits, found.count, sizeof(ShapeSweepHit));
    for (size_t i = 0; done && i < found.count; i++) {
        const ShapeHit *met = (const ShapeHit *)found.items + i;
        if (i > 0) query_init_one(&query, &query, met->shape); // placed against that shape alone
        ((ShapeSweepHit *)hits->items)[hits->count++] =
            (ShapeSweepHit){met->shape->id, describe_among(&query, &cast, met)};
    }
    list_free(&found);
    return done;
}
