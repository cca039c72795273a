#include "world/sweep.h"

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

// `end`, made clear of every shape in the scope. Unless `may_overlap`, it is known to be in none.
INLINE Box settle_end(const Scope *scope, Box start, Box end, Vec normal, bool may_overlap) {
    if (RARELY(is_speck(start, end))) return settle_exactly(scope, start, end, normal);
    if (!may_overlap) return end;
    Body from = body_of_box(start);
    Box settled = settle_body(scope, &from, (Body){end, from.size, false}).box;
    // A long nudge may have passed a surface, or fled a one-way shape that the box is free to be
    // in.
    double nudge = vec_magnitude(vec_sub(settled.min, end.min));
    return RARELY(nudge > allowance(box_magnitude(box_union(start, end))))
               ? settle_exactly(scope, start, end, normal)
               : settled;
}

static Box push_out_among(const Scope *scope, const Cast *push, Box out) {
    Meeting first = {.shape = NULL}, next;
    Search search;
    search_cast(&search, scope, push);
    for (const Shape *shape; (shape = next_shape(&search));) {
        if (shape_overlaps(shape, push->box) || !meet(shape, push, false, &next)) continue;
        if (!first.shape || meeting_order(&next, &first, push) < 0) first = next;
    }
    Vec outward = vec_add(push->delta, vec_sub(out.max, push->box.max));
    if (first.shape)
        out = body_at_contact(body_of_box(push->box), push->delta, first.passage.enter).box;
    return settle_end(scope, push->box, out, outward, true);
}

INLINE Cast cast_of_push(Box start, Box out) {
    Cast push = cast_of_box(start, vec_sub(out.min, start.min));
    push.reach = box_union(start, out);
    return push;
}

Box limit_push_out(const World *world, const CastOptions *options, Box start, Box out) {
    Cast push = cast_of_push(start, out);
    Scope scope;
    scope_for_cast(&scope, world, options, &push);
    return push_out_among(&scope, &push, out);
}

// The hit, with its box clear of every shape in the scope.
static SweepHit describe_among(const Scope *scope, const Cast *cast, const Meeting *meeting) {
    SweepHit hit = describe(cast, meeting);
    if (meeting->passage.rank == RANK_INSIDE) {
        Cast push = cast_of_push(cast->box, hit.box);
        hit.box = push_out_among(scope, &push, hit.box);
    } else if (meeting->passage.enter.t > 0) {
        hit.box = settle_end(scope, cast->box, hit.box, hit.normal,
                             scope->near_count != 1 || meeting->shape->outline);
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
        *hit = describe_among(&scope, &cast, &first);
        return first.shape->id;
    }
    // Rounding keeps order, so it can carry the end across a slope, but not into a box.
    Box end = box_shift(*box, delta);
    *hit = sweep_miss(settle_end(&scope, *box, end, (Vec){0, 0}, world->outline_count > 0));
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
        if (i > 0) narrow_scope(&scope, meeting->shape);
        ((ShapeSweepHit *)hits->items)[hits->count++] =
            (ShapeSweepHit){meeting->shape->id, describe_among(&scope, &cast, meeting)};
    }
    list_free(&meetings);
    return done;
}
