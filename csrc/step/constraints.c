#include "step/constraints.h"

#include "base/sort.h"

static void add_plane(Constraint *constraint, Vec normal, double gap) {
    for (int i = 0; i < constraint->count; i++)
        if (are_parallel(constraint->planes[i].normal, normal)) return;
    if (constraint->count < MOST_HALF_PLANES)
        constraint->planes[constraint->count++] = (HalfPlane){normal, gap};
}

Constraint planes_within(const Body *body, const Shape *shape, const Piece *piece, double depth) {
    Constraint constraint = {.count = 0};
    if (!piece_blocks(shape, piece)) return constraint;
    double slop = pair_slop(body, shape, piece);
    // The last facet of a round pair is its nearest, and must not be the one that is left out.
    for (int i = pair_facet_count(body, shape, piece); i-- > 0;) {
        Facet facet = pair_facet(body, shape, piece, i);
        if (facet.gap < -greater(depth, slop)) continue;
        if (!shape_is_one_way(shape) || facet_blocks(&facet)) {
            add_plane(&constraint, facet.normal,
                      facet.gap < -slop ? facet.gap : greater(facet.gap, 0));
        } else if (facet.gap > slop) {
            return (Constraint){.count = 0};
        }
    }
    return constraint;
}

Constraint separating_planes(const Body *body, const Shape *shape, const Piece *piece) {
    return starts_in(body, shape, piece) ? (Constraint){.count = 0}
                                         : planes_within(body, shape, piece, 0);
}

bool can_be_violated(const Constraint *constraint, double range) {
    for (int i = 0; i < constraint->count; i++) {
        const HalfPlane *plane = &constraint->planes[i];
        if (plane->gap > range * (fabs(plane->normal.x) + fabs(plane->normal.y)) * 1.25)
            return false;
    }
    return constraint->count > 0;
}

// Whether meeting the first constraint always meets the second, whose piece is wholly behind the
// first one's plane. So it is with the floor under a body and the next tile, or with a slope and
// the wall at its end. The corner of such a piece is a ghost, on which the solver could snag.
static bool implies(const Constraint *a, const Constraint *b, const Body *body, double slop) {
    if (a->count != 1 || b->is_press || a->other != IMMOVABLE || b->other != IMMOVABLE)
        return false;
    const HalfPlane plane = a->planes[0];
    // A side that continues the plane is a real contact.
    if (b->count == 1 && are_parallel(plane.normal, b->planes[0].normal)) return false;
    // A press may leave the body behind its plane.
    double gap = a->is_press ? greater(plane.gap, 0) : plane.gap;
    return pair_tangent(body, b->shape, b->piece, plane.normal).gap >= gap - slop;
}

// Only a constraint that is kept may imply another. The order has those of one plane first, and the
// nearest of them first.
static void drop_ghosts(List *list, size_t first, const Body *body, double slop) {
    Constraint *all = list->items;
    size_t kept = first;
    for (size_t i = first; i < list->count; i++) {
        bool implied = false;
        for (size_t k = first; k < kept && !implied; k++)
            implied = implies(&all[k], &all[i], body, slop);
        if (!implied) all[kept++] = all[i];
    }
    list->count = kept;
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
    if (!order) order = (a->shape->id > b->shape->id) - (a->shape->id < b->shape->id);
    return order ? order : a->is_press - b->is_press;
}

void simplify_constraints(List *list, size_t first, const Body *body, double slop) {
    if (list->count < first + 2) return;
    sort_items((Constraint *)list->items + first, list->count - first, sizeof(Constraint),
               by_planes, NULL);
    drop_ghosts(list, first, body, slop);
}
