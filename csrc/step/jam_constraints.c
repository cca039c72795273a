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

static void add_plane(Constraint *constraint, const Facet *facet, Vec offset) {
    for (int i = 0; i < constraint->count; i++)
        if (are_parallel(constraint->planes[i].normal, facet->normal)) return;
    HalfPlane plane = {facet->normal, greater(facet->gap, 0) + vec_dot(facet->normal, offset)};
    if (constraint->count < MOST_HALF_PLANES) constraint->planes[constraint->count++] = plane;
}

// The facets of a piece that the body is beyond at `place`, with their gaps measured from
// `position`. It has none if the body is in the piece, or on the open side of a one-way shape.
static Constraint planes_of(const Body *place, Vec position, const Shape *shape,
                            const Piece *piece) {
    Constraint constraint = {.count = 0};
    if (!piece_blocks(shape, piece) || starts_in(place, shape, piece)) return constraint;
    Vec offset = vec_sub(position, body_position(place));
    double slop = pair_slop(place, shape, piece);
    // The last facet of a round pair is its nearest, and must not be the one that finds no room.
    for (int i = pair_facet_count(place, shape, piece); i-- > 0;) {
        Facet facet = pair_facet(place, shape, piece, i);
        if (facet.gap < -slop) continue;
        if (shape_is_one_way(shape) && !facet_blocks(&facet) && facet.gap > slop)
            return (Constraint){.count = 0};
        if (!shape_is_one_way(shape) || facet_blocks(&facet))
            add_plane(&constraint, &facet, offset);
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

static bool is_violated(const Constraint *constraint) {
    for (int i = 0; i < constraint->count; i++)
        if (constraint->planes[i].gap > 0) return false;
    return true;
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

void add_constraints(Step *step, const StepBody *body, const Vec *goal, Neighbours near,
                     double range, bool with_one_way, List *constraints) {
    Body clear = goal ? body_moved_to(&body->body, *goal) : body->body;
    Box region =
        box_pad(box_union(body_surroundings(&body->body), body_surroundings(&clear)), 2 * range);
    Query query;
    query_around(step, body, region, near, &query);
    if (!with_one_way) query.excluded |= IS_ONE_WAY;
    size_t first = constraints->count;
    PieceSearch search;
    search_pieces(&search, &query, region);
    for (const Piece *piece; (piece = next_piece(&search));) {
        const StepBody *other = body_of_proxy(search.shape);
        int32_t number = other ? other->member : IMMOVABLE;
        // The one with the higher number has the pair's constraint, if both need it.
        if (number > body->member && is_solid_to(other, body) && is_solid_to(body, other)) continue;
        // A pinched body is in a platform or behind it, so the side to leave by is that of its
        // goal.
        bool presses = goal && motion_of_platform(&step->motions, search.shape);
        Constraint constraint =
            planes_of(presses ? &clear : &body->body, position_of(body), search.shape, piece);
        if (!can_be_violated(&constraint, number == IMMOVABLE ? range : 2 * range)) continue;
        constraint.body = body->member;
        constraint.other = number;
        constraint.is_press = presses && is_violated(&constraint);
        Constraint *place = step_push(step, constraints, sizeof *place);
        if (place) *place = constraint;
    }
    if (constraints->count < first + 2) return;
    sort_items((Constraint *)constraints->items + first, constraints->count - first,
               sizeof(Constraint), by_planes, NULL);
    drop_ghosts(constraints, first, contact_slop(body_scale(&body->body)));
}
