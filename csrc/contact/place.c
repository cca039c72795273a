#include "contact/place.h"

#include "contact/one_way.h"

// Each repair clears one facet. A body in a corner needs two, and each may undo part of the other.
enum { MOST_REPAIRS = 4 };

// Finds the deepest overlap, so that the order of the shapes does not matter. One that is beyond
// repair gets a gap of minus infinity.
static bool find_overlap(const Query *query, const Body *body, const PlaceContext *context,
                         Facet *deepest) {
    bool found = false;
    PieceSearch search;
    search_pieces(&search, query, body_bounds(body));
    for (const Piece *piece; (piece = next_piece(&search));) {
        const Shape *shape = search.shape;
        if (USUALLY(!pair_overlaps(body, shape, piece)) ||
            (context->from && starts_in(context->from, shape, piece)))
            continue;
        Facet next = shallowest_facet(body, shape, piece);
        if (-next.gap > greater(context->error, repair_limit(pair_scale(body, shape, piece)))) {
            if (shape_is_one_way(shape)) continue;
            next.gap = -INFINITY;
        }
        if (shape_is_one_way(shape) && -next.gap > repair_limit(pair_scale(body, shape, piece))) {
            Contact contact = contact_on(body, next);
            if (is_through_surface(query, body, &contact)) continue;
        }
        if (-next.gap > body_safe_shift(body)) next.gap = -INFINITY;
        if (!found || next.gap < deepest->gap ||
            (next.gap == deepest->gap && facet_order(&next, deepest) < 0))
            *deepest = next;
        found = true;
    }
    return found;
}

// Snaps the body to what it overlaps, one facet at a time. On failure it is unchanged.
static bool repair_from(const Query *query, Body *body, const PlaceContext *context,
                        Facet overlap) {
    Body moved = *body;
    for (int repairs = 0; repairs < MOST_REPAIRS && overlap.gap > -INFINITY; repairs++) {
        moved = snap_to_facet(&moved, &overlap);
        if (find_overlap(query, &moved, context, &overlap)) continue;
        *body = moved;
        return true;
    }
    return false;
}

static bool repair(const Query *query, Body *body, const PlaceContext *context) {
    Facet overlap;
    return !find_overlap(query, body, context, &overlap) ||
           repair_from(query, body, context, overlap);
}

static double distance_to_rest(const Body *body, const Facet *facet) {
    double clearance = facet_is_exact(facet) ? 0 : contact_slop(facet_scale(body, facet)) / 2;
    return clearance - facet->gap;
}

bool snap_into_wedge(Body *body, const Facet *a, const Facet *b) {
    Facet first = facet_again(body, a), second = facet_again(body, b);
    Vec m = first.normal, n = second.normal;
    double turn = vec_cross(m, n), p = distance_to_rest(body, &first),
           q = distance_to_rest(body, &second);
    Vec shift = {(p * n.y) - (q * m.y), (q * m.x) - (p * n.x)};
    if (vec_norm_inf(shift) >= fabs(turn) * MAX_COORDINATE) return false;
    *body = body_shift(*body, (Vec){shift.x / turn, shift.y / turn});
    if (facet_is_exact(&first)) *body = snap_to_facet(body, &first);
    if (facet_is_exact(&second)) *body = snap_to_facet(body, &second);
    return true;
}

// In a sharp wedge, leaving one side leads into the other, so the body must leave both at once.
static bool repair_in_wedge(const Query *query, Body *body, const PlaceContext *context) {
    Facet a, b;
    if (!find_overlap(query, body, context, &a) || a.gap == -INFINITY) return false;
    Body moved = snap_to_facet(body, &a);
    if (!find_overlap(query, &moved, context, &b) || b.gap == -INFINITY ||
        !snap_into_wedge(&moved, &a, &b))
        return false;
    double error = greater(context->error, repair_limit(facet_scale(&moved, &a)));
    if (body_distance(body, &moved) > wedge_limit(error) || !repair(query, &moved, context))
        return false;
    *body = moved;
    return true;
}

// A slanted gap that fits exactly is clear only at positions where no sum is rounded, so coarser
// floats are tried. A slope of 3 in 4 needs every fourth one.
static bool repair_on_grid(const Query *query, Body *body, const PlaceContext *context) {
    Vec position = body_position(body);
    double scale = body_scale(body);
    for (double step = ulp(scale); step <= contact_slop(scale); step *= 2) {
        Body rounded = body_moved_to(body, (Vec){floor((position.x / step) + 0.5) * step,
                                                 floor((position.y / step) + 0.5) * step});
        if (!repair(query, &rounded, context)) continue;
        *body = rounded;
        return true;
    }
    return false;
}

static Body retreat(const Query *query, const Body *body, const PlaceContext *context) {
    Vec back = body_offset(body, context->from);
    double step = retreat_step(body_scale(body), body_scale(context->from));
    for (double share = step / vec_norm_inf(back); share < 1; share *= 2) {
        Body retreated = body_shift(*body, vec_scale(back, share));
        if (repair(query, &retreated, context)) return retreated;
    }
    return *context->from;
}

bool body_place(const Query *query, Body *body, PlaceContext context) {
    ASSERT(context.error >= 0);
    const Body *from = context.from;
    if (!from)
        return repair(query, body, &context) || repair_in_wedge(query, body, &context) ||
               repair_on_grid(query, body, &context);

    // Only a swept body can be degenerate, since the mover refuses such bodies.
    bool degenerate = !body->sized && RARELY(body_is_degenerate(from, body));
    context.error = greater(context.error, repair_limit(body_scale(from)));
    Facet overlap;
    if (!degenerate && USUALLY(!find_overlap(query, body, &context, &overlap))) return true;
    const Body wanted = *body;
    bool repaired = !degenerate && repair_from(query, body, &context, overlap);
    if (body->sized && (repaired || repair_on_grid(query, body, &context))) return true;
    if (!repaired && !degenerate) *body = retreat(query, body, &context);

    // A sweep promises its end to within the contact slop. A longer repair may have crossed a
    // surface, or have left a one-way shape that the body is free to be in.
    double scale = greater(body_scale(from), body_scale(&wanted));
    if (degenerate || (!body->sized && RARELY(body_distance(body, &wanted) > contact_slop(scale))))
        *body = place_exactly(query, from, &wanted, context.normal);
    return body_distance(body, &wanted) <= repair_limit(scale);
}

bool is_in_by_rounding(const Query *query, const Body *body) {
    Facet deepest;
    return find_overlap(query, body, &(PlaceContext){.from = NULL}, &deepest) &&
           -deepest.gap <= pair_slop(body, deepest.shape, deepest.piece);
}

bool find_obstruction(const Query *query, const Body *from, Body body, Vec normal, Facet *facet) {
    PlaceContext context = {.from = from, .error = repair_limit(body_scale(from))};
    Facet next;
    int found = 0;
    for (; found < MOST_REPAIRS && find_overlap(query, &body, &context, &next); found++) {
        if (found == 0 || vec_dot(next.normal, normal) < vec_dot(facet->normal, normal))
            *facet = next;
        body = snap_to_facet(&body, &next);
    }
    return found > 0;
}

bool move_if_clear(const Query *query, Body *body, Body place) {
    double distance = body_distance(body, &place);
    Facet overlap;
    if (distance > 0 && (distance > body_safe_shift(body) ||
                         find_overlap(query, &place, &(PlaceContext){.from = body}, &overlap)))
        return false;
    *body = place;
    return true;
}
