// The half-planes that keep a body clear of what is near it.
//
// Two convex shapes are clear of each other if one is beyond a facet of the other. Displacements
// that keep it beyond that facet make no overlap at any time on their straight way, so nothing
// tunnels.
#include "base/sort.h"
#include "contact/pair.h"
#include "mover/reach.h"
#include "step/active.h"
#include "step/half_planes.h"
#include "step/jam.h"
#include "step/platforms.h"

static void add_plane(Constraint *constraint, Vec normal, double gap) {
    for (int i = 0; i < constraint->count; i++)
        if (are_parallel(constraint->planes[i].normal, normal)) return;
    if (constraint->count < MOST_HALF_PLANES)
        constraint->planes[constraint->count++] = (HalfPlane){normal, gap};
}

// The facets of a piece that a body is beyond. There are none if it is in the piece, or on the open
// side of a one-way shape.
static Constraint separating_planes(const Body *body, const Shape *shape, const Piece *piece) {
    Constraint constraint = {.count = 0};
    if (!piece_blocks(shape, piece) || starts_in(body, shape, piece)) return constraint;
    double slop = pair_slop(body, shape, piece);
    // The last facet of a round pair is its nearest, and must not be the one that is left out.
    for (int i = pair_facet_count(body, shape, piece); i-- > 0;) {
        Facet facet = pair_facet(body, shape, piece, i);
        if (facet.gap < -slop) continue;
        if (!shape_is_one_way(shape) || facet_blocks(&facet)) {
            add_plane(&constraint, facet.normal, greater(facet.gap, 0));
        } else if (facet.gap > slop) {
            return (Constraint){.count = 0};
        }
    }
    return constraint;
}

// Whether a piece has passed through the middle of a body, which was at `start` as the piece saw
// it.
static bool has_passed_through(const Body *start, const Body *body, const Shape *shape,
                               const Piece *piece) {
    Body middle =
        body_shaped(body_at(body_middle(start), (Vec){0, 0}), body_safe_shift(body), NULL);
    Cast cast = body_cast_by(&middle, body_offset(start, body));
    HitInterval interval;
    return piece_sweep(shape, piece, &cast, &interval) && interval.rank != RANK_INSIDE;
}

// The half-plane on the side from which a platform's piece reached a pinched body. There is none if
// the piece is not in the body and has not passed through it.
static Constraint pressing_plane(const Body *start, const Body *body, const Shape *shape,
                                 const Piece *piece) {
    Constraint constraint = {.is_press = true};
    bool overlaps = pair_overlaps(body, shape, piece);
    if (!overlaps && !has_passed_through(start, body, shape, piece)) return constraint;
    Cast cast = body_cast_to(start, body);
    HitInterval interval;
    bool entered = piece_sweep(shape, piece, &cast, &interval) && interval.rank != RANK_INSIDE;
    Facet entry =
        entered ? facet_of_impact(start, shape, &interval) : shallowest_facet(start, shape, piece);
    // A body that was crushed before must not pop out through the far side of its press.
    if (!entry.shape ||
        (entry.gap < -body_safe_shift(body) && vec_dot(entry.normal, cast.delta) > 0))
        return constraint;
    // While the overlap is shallow, the nearest way out follows a corner or a curve better.
    Facet nearest = shallowest_facet(body, shape, piece);
    if (overlaps && nearest.shape && vec_dot(nearest.normal, entry.normal) > 0) {
        add_plane(&constraint, nearest.normal, lesser(nearest.gap, 0));
    } else {
        add_plane(&constraint, entry.normal,
                  lesser(pair_tangent(body, shape, piece, entry.normal).gap, 0));
    }
    return constraint;
}

static bool can_be_violated(const Constraint *constraint, double range) {
    for (int i = 0; i < constraint->count; i++) {
        const HalfPlane *plane = &constraint->planes[i];
        if (plane->gap > range * (fabs(plane->normal.x) + fabs(plane->normal.y)) * 1.25)
            return false;
    }
    return constraint->count > 0;
}

// Whether meeting the first constraint always meets the second, as the floor under a body does for
// the corner of the next tile. That corner is a ghost, on which the solver could otherwise snag.
static bool implies(const Constraint *a, const Constraint *b, double slop) {
    if (a == b || a->count != 1 || b->count == 1 || a->other != IMMOVABLE || b->other != IMMOVABLE)
        return false;
    for (int i = 0; i < b->count; i++)
        if (are_parallel(a->planes[0].normal, b->planes[i].normal) &&
            b->planes[i].gap >= a->planes[0].gap - slop)
            return true;
    return false;
}

static void drop_ghosts(List *list, size_t first, double slop) {
    Constraint *all = list->items;
    for (size_t i = list->count; i-- > first;) {
        bool implied = false;
        for (size_t k = first; k < list->count && !implied; k++)
            implied = implies(&all[k], &all[i], slop);
        if (implied) all[i] = all[--list->count];
    }
}

// The order of a tree's search depends on the world's history, and sums of forces depend on order.
static int by_planes(const void *first, const void *second, const void *context) {
    const Constraint *a = first, *b = second;
    int order = a->other != b->other ? a->other - b->other : a->count - b->count;
    for (int i = 0; i < a->count && !order; i++) {
        const HalfPlane *p = &a->planes[i], *q = &b->planes[i];
        order = compare_doubles(p->gap, q->gap);
        if (!order) order = compare_doubles(p->normal.x, q->normal.x);
        if (!order) order = compare_doubles(p->normal.y, q->normal.y);
    }
    return order ? order : a->is_press - b->is_press;
}

static Constraint constraint_of(Step *step, const StepBody *body, const Pinch *pinch,
                                const Shape *shape, const Piece *piece, double *travel) {
    const Platform *platform =
        pinch && !shape_is_one_way(shape) ? find_platform(step, shape->id) : NULL;
    if (platform) {
        Body before = body_moved_to(&body->body, pinch->start);
        Body start = in_frame_of(platform->request, before, pinch->time, step->horizon);
        Constraint press = pressing_plane(&start, &body->body, shape, piece);
        if (press.count > 0) {
            *travel = greater(*travel, body_distance(&before, &start));
            return press;
        }
    }
    return separating_planes(&body->body, shape, piece);
}

void add_constraints(Step *step, const StepBody *body, const Pinch *pinch, Neighbours near,
                     JamConstraints *constraints) {
    double range = constraints->range;
    Box region =
        box_pad(body_surroundings(&body->body), (2 * range) + (pinch ? step->motions.longest : 0));
    Query query;
    query_around(step, body, region, near, &query);
    if (!constraints->with_one_way) query.excluded |= IS_ONE_WAY;
    List *list = &constraints->list;
    size_t first = list->count;
    PieceSearch search;
    search_pieces(&search, &query, region);
    for (const Piece *piece; (piece = next_piece(&search));) {
        const StepBody *other = body_of_proxy(search.shape);
        int32_t number = other ? other->member : IMMOVABLE;
        // The one with the higher number has the pair's constraint, if both need it.
        if (number > body->member && is_solid_to(other, body) && is_solid_to(body, other)) continue;
        Constraint constraint =
            constraint_of(step, body, pinch, search.shape, piece, &constraints->travel);
        if (!can_be_violated(&constraint, number == IMMOVABLE ? range : 2 * range)) continue;
        constraints->has_one_way |= shape_is_one_way(search.shape);
        constraint.body = body->member;
        constraint.other = number;
        Constraint *place = step_push(step, list, sizeof *place);
        if (place) *place = constraint;
    }
    if (list->count < first + 2) return;
    sort_items((Constraint *)list->items + first, list->count - first, sizeof(Constraint),
               by_planes, NULL);
    drop_ghosts(list, first, contact_slop(body_scale(&body->body)));
}
