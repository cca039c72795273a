#include "world/escape.h"
#include "world/meeting.h"
#include "world/settle.h"

// The hit as if the shape were alone.
static SweepHit describe(const Cast *cast, const Meeting *meeting) {
    const Shape *shape = meeting->shape;
    const Passage *passage = &meeting->passage;
    SweepHit hit;
    if (!shape->outline && !shape->piece.sloped) {
        box_box_sweep(&cast->box, &cast->motion, &shape->piece.bounds, &hit);
        return hit;
    }
    hit.t = passage->enter.t;
    hit.t_exit = shape->outline ? greater(polygon_sweep_exit(shape, cast), hit.t) : passage->t_exit;
    Body body = body_of_box(cast->box);
    Escape end = passage->rank == RANK_INSIDE
                     ? shortest_escape(shape, body)
                     : (Escape){passage_normal(passage), 0,
                                body_at_contact(body, cast->delta, passage->enter)};
    hit.normal = end.normal;
    hit.depth = end.depth;
    hit.box = end.body.box;
    return hit;
}

Box limit_push_out(const World *world, const CastOptions *options, Box start, Box out) {
    Cast cast = cast_of_box(start, vec_sub(out.min, start.min));
    cast.reach = box_union(start, out);
    Scope scope;
    scope_for_cast(&scope, world, options, &cast);
    Meeting first = {.shape = NULL}, next;
    Search search;
    search_cast(&search, &scope, &cast);
    for (const Shape *shape; (shape = next_shape(&search));) {
        if (shape_overlaps(shape, start) || !meet(shape, &cast, false, &next)) continue;
        if (!first.shape || meeting_order(&next, &first, &cast) < 0) first = next;
    }
    Body from = body_of_box(start), to = {out, from.size, false};
    if (first.shape) to = body_at_contact(from, cast.delta, first.passage.enter);
    return settle_body(&scope, &from, to).box;
}

// The hit, with its box clear of the shape's neighbours too.
static SweepHit describe_first(const Scope *scope, const Cast *cast, const Meeting *meeting) {
    SweepHit hit = describe(cast, meeting);
    if (meeting->passage.rank == RANK_INSIDE) {
        CastOptions options = {scope->filter, !(scope->excluded & IS_SENSOR)};
        hit.box = limit_push_out(scope->world, &options, cast->box, hit.box);
    } else if (hit.t > 0 && (scope->near_count != 1 || meeting->shape->outline)) {
        Body start = body_of_box(cast->box);
        hit.box = settle_body(scope, &start, (Body){hit.box, start.size, false}).box;
    }
    return hit;
}

int64_t world_sweep(const World *world, const Box *box, Vec delta, const CastOptions *options,
                    SweepHit *hit) {
    Cast cast = cast_of_box(*box, delta);
    Scope scope;
    scope_for_cast(&scope, world, options, &cast);
    Meeting first;
    if (first_meeting(&scope, &cast, false, &first)) {
        *hit = describe_first(&scope, &cast, &first);
        return first.shape->id;
    }
    // Rounding keeps order, so it can carry the end across a slope, but not into a box.
    Body start = body_of_box(*box), end = body_shift(start, delta);
    *hit = sweep_miss(world->outline_count > 0 ? settle_body(&scope, &start, end).box : end.box);
    return -1;
}

bool world_sweep_all(const World *world, const Box *box, Vec delta, const CastOptions *options,
                     List *hits) {
    Cast cast = cast_of_box(*box, delta);
    Scope scope;
    scope_for_cast(&scope, world, options, &cast);
    List meetings = {0};
    all_meetings(&scope, &cast, false, &meetings);
    bool done = !meetings.failed && list_reserve(hits, meetings.count, sizeof(ShapeSweepHit));
    for (size_t i = 0; done && i < meetings.count; i++) {
        const Meeting *meeting = (const Meeting *)meetings.items + i;
        ((ShapeSweepHit *)hits->items)[hits->count++] =
            (ShapeSweepHit){meeting->shape->id,
                            i ? describe(&cast, meeting) : describe_first(&scope, &cast, meeting)};
    }
    list_free(&meetings);
    return done;
}
