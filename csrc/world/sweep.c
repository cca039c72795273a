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

typedef struct {
    const Scope *scope;
    Box start, end;
    Vec normal;
} Approach;

// A box that has lost its size gets the least there is, away from the face.
static Box box_near_end(const Approach *approach, Vec min) {
    Box box =
        vec_equal(min, approach->end.min) ? approach->end : box_at(min, box_size(approach->start));
    for (Axis axis = AXIS_X; axis <= AXIS_Y; axis++) {
        double place = vec_get(box.min, axis);
        if (place < vec_get(box.max, axis)) continue;
        if (vec_get(approach->normal, axis) < 0) {
            box.min = vec_with(box.min, axis, next_float(place, -1));
        } else {
            box.max = vec_with(box.max, axis, next_float(place, 1));
        }
    }
    return box;
}

// Rounding changes the size, so `start` is swept until one of its corners is on that of `box`.
static Cast cast_to_corner(Box start, Box box, int corner) {
    Vec outward = {corner & 1 ? 1 : -1, corner & 2 ? 1 : -1};
    Motion motion = {facing_corner(box, outward), facing_corner(start, outward)};
    Box reach = box_union(start, box);
    return (Cast){start, motion, motion_delta(motion), box_grow(reach, box_size(start))};
}

static bool can_reach(const Shape *shape, Box start, Box box, Box around) {
    bool overlaps = shape_overlaps(shape, box);
    if (overlaps && shape->one_way == TWO_WAY) return false;
    for (int corner = 0; corner < 4; corner++) {
        Cast cast = cast_to_corner(start, box, corner);
        Passage passage;
        bool enters = shape_sweep(shape, &cast, &passage) && !passage.arrives;
        if (enters && !shape_stops(shape, &passage)) return true;
        // The line to a rounded place may clip a distant vertex that the true path cleared.
        if (!overlaps && (!enters || !piece_overlaps(passage.enter.piece, around))) return true;
    }
    return false;
}

static bool can_end_at(void *context, Vec min) {
    const Approach *approach = context;
    Box box = box_near_end(approach, min);
    Box around = box_pad(box, 16 * allowance(box_magnitude(box_union(approach->start, box))));
    Search search;
    search_region(&search, approach->scope, around);
    for (const Shape *shape; (shape = next_shape(&search));)
        if (!shape_overlaps(shape, approach->start) &&
            !can_reach(shape, approach->start, box, around))
            return false;
    return true;
}

// Slower than settle_body(), since it tests the way to each place as well as the place.
static OUT_OF_LINE Box settle_exactly(const Scope *scope, Box start, Box end, Vec normal) {
    Approach approach = {scope, start, end, normal};
    Vec min = end.min;
    bool found = settle_point(start.min, &min, normal, box_magnitude(end), can_end_at, &approach);
    return found ? box_near_end(&approach, min) : start;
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
