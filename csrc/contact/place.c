#include "contact/place.h"

#include "contact/one_way.h"

// Each repair clears one facet. A body in a corner needs two, and each may undo part of the other.
enum { MOST_REPAIRS = 4 };

// Finds the deepest overlap, so that the order of the shapes does not matter. One that is beyond
// repair gets a gap of minus infinity.
static bool find_overlap(const Query *query, const Body *body, const Arrival *arrival,
                         Facet *deepest) {
    bool found = false;
    PieceSearch search;
    search_pieces(&search, query, body_bounds(body));
    for (const Piece *piece; (piece = next_piece(&search));) {
        const Shape *shape = search.shape;
        if (USUALLY(!pair_overlaps(body, shape, piece)) ||
            (arrival->from && starts_in(arrival->from, shape, piece)))
            continue;
        Facet next = shallowest_facet(body, shape, piece);
        if (-next.gap > greater(arrival->error, repair_limit(pair_scale(body, shape, piece)))) {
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

// Seats the body on what it overlaps, one facet at a time. On failure it is unchanged.
static bool repair_from(const Query *query, Body *body, const Arrival *arrival, Facet overlap) {
    Body moved = *body;
    for (int repairs = 0; repairs < MOST_REPAIRS && overlap.gap > -INFINITY; repairs++) {
        moved = body_seat(&moved, &overlap);
        if (find_overlap(query, &moved, arrival, &overlap)) continue;
        *body = moved;
        return true;
    }
    return false;
}

static bool repair(const Query *query, Body *body, const Arrival *arrival) {
    Facet overlap;
    return !find_overlap(query, body, arrival, &overlap) ||
           repair_from(query, body, arrival, overlap);
}

static double way_to_rest(const Body *body, const Facet *facet) {
    double room = facet_is_exact(facet) ? 0 : allowance(facet_scale(body, facet)) / 2;
    return room - facet->gap;
}

bool seat_in_wedge(Body *body, const Facet *a, const Facet *b) {
    Facet first = facet_again(body, a), second = facet_again(body, b);
    Vec m = first.normal, n = second.normal;
    double turn = vec_cross(m, n), p = way_to_rest(body, &first), q = way_to_rest(body, &second);
    Vec shift = {(p * n.y) - (q * m.y), (q * m.x) - (p * n.x)};
    if (vec_magnitude(shift) >= fabs(turn) * MAX_COORDINATE) return false;
    *body = body_shift(*body, (Vec){shift.x / turn, shift.y / turn});
    if (facet_is_exact(&first)) *body = body_seat(body, &first);
    if (facet_is_exact(&second)) *body = body_seat(body, &second);
    return true;
}

// In a sharp wedge, leaving one side leads into the other, so the body must leave both at once.
static bool repair_in_wedge(const Query *query, Body *body, const Arrival *arrival) {
    Facet a, b;
    if (!find_overlap(query, body, arrival, &a) || a.gap == -INFINITY) return false;
    Body moved = body_seat(body, &a);
    if (!find_overlap(query, &moved, arrival, &b) || b.gap == -INFINITY ||
        !seat_in_wedge(&moved, &a, &b))
        return false;
    double error = greater(arrival->error, repair_limit(facet_scale(&moved, &a)));
    if (body_distance(body, &moved) > wedge_limit(error) || !repair(query, &moved, arrival))
        return false;
    *body = moved;
    return true;
}

// A slanted gap that fits exactly has room only where no sum is rounded, so coarser floats are
// tried. A slope of 3 in 4 needs every fourth one.
static bool repair_on_grid(const Query *query, Body *body, const Arrival *arrival) {
    Vec position = body_position(body);
    double scale = body_scale(body);
    for (double step = ulp(scale); step <= allowance(scale); step *= 2) {
        Body rounded = body_moved_to(body, (Vec){floor((position.x / step) + 0.5) * step,
                                                 floor((position.y / step) + 0.5) * step});
        if (!repair(query, &rounded, arrival)) continue;
        *body = rounded;
        return true;
    }
    return false;
}

static Body draw_back(const Query *query, const Body *body, const Arrival *arrival) {
    Vec back = body_offset(body, arrival->from);
    double step = retreat_step(body_scale(body), body_scale(arrival->from));
    for (double share = step / vec_magnitude(back); share < 1; share *= 2) {
        Body retreated = body_shift(*body, vec_scale(back, share));
        if (repair(query, &retreated, arrival)) return retreated;
    }
    return *arrival->from;
}

bool body_place(const Query *query, Body *body, Arrival arrival) {
    const Body *from = arrival.from;
    if (!from)
        return repair(query, body, &arrival) || repair_in_wedge(query, body, &arrival) ||
               repair_on_grid(query, body, &arrival);

    // Only a swept body can be a speck, since the mover refuses them.
    bool speck = !body->sized && RARELY(body_is_speck(from, body));
    arrival.error = greater(arrival.error, repair_limit(body_scale(from)));
    Facet overlap;
    if (!speck && USUALLY(!find_overlap(query, body, &arrival, &overlap))) return true;
    const Body wanted = *body;
    bool repaired = !speck && repair_from(query, body, &arrival, overlap);
    if (body->sized && (repaired || repair_on_grid(query, body, &arrival))) return true;
    if (!repaired && !speck) *body = draw_back(query, body, &arrival);

    // A swept body promises its end to within the allowance. A longer repair may have passed a
    // surface, or have left a one-way shape that the body is free to be in.
    double scale = greater(body_scale(from), body_scale(&wanted));
    if (speck || (!body->sized && RARELY(body_distance(body, &wanted) > allowance(scale))))
        *body = place_exactly(query, from, &wanted, arrival.normal);
    return body_distance(body, &wanted) <= repair_limit(scale);
}

bool is_in_by_rounding(const Query *query, const Body *body) {
    Facet deepest;
    return find_overlap(query, body, &(Arrival){.from = NULL}, &deepest) &&
           -deepest.gap <= pair_allowance(body, deepest.shape, deepest.piece);
}

bool find_obstruction(const Query *query, const Body *from, Body body, Vec normal, Facet *facet) {
    Arrival arrival = {.from = from, .error = repair_limit(body_scale(from))};
    Facet next;
    int found = 0;
    for (; found < MOST_REPAIRS && find_overlap(query, &body, &arrival, &next); found++) {
        if (found == 0 || vec_dot(next.normal, normal) < vec_dot(facet->normal, normal))
            *facet = next;
        body = body_seat(&body, &next);
    }
    return found > 0;
}

bool move_if_clear(const Query *query, Body *body, Body place) {
    double distance = body_distance(body, &place);
    Facet overlap;
    if (distance > 0 && (distance > body_safe_shift(body) ||
                         find_overlap(query, &place, &(Arrival){.from = body}, &overlap)))
        return false;
    *body = place;
    return true;
}
