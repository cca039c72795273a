#include "contact/one_way.h"

#include "contact/nearby.h"

// The surface is followed across the way that it blocks, toward one side.
typedef struct {
    const Query *query;
    uint8_t one_way;
    Vec way, across;
    double slack;
} Trail;

// A piece whose blocking side goes on from a point, and the end that it leads to.
typedef struct {
    const Shape *shape;
    const Piece *piece;
    Vec end;
    double rise; // the sine of its angle
} Link;

// Where the surface forks, the lowest branch counts. So a body that stands on a floor stays on it
// as it walks behind a ramp that starts there.
static bool find_link(const Trail *trail, Vec point, Link *lowest) {
    *lowest = (Link){.rise = INFINITY};
    PieceSearch search;
    search_pieces(&search, trail->query, box_pad(box_of_point(point), trail->slack));
    for (const Piece *piece; (piece = next_piece(&search));) {
        const Shape *shape = search.shape;
        if (shape->one_way != trail->one_way || !piece_blocks(shape, piece)) continue;
        Segment side = blocking_side(shape, piece);
        double run = vec_dot(vec_sub(side.b, side.a), trail->across);
        if (run < 0) side = (Segment){side.b, side.a};
        Vec to_end = vec_sub(side.b, point);
        if (run == 0 || vec_dot(to_end, trail->across) <= trail->slack) continue;
        Vec along = vec_unit(vec_sub(side.b, side.a));
        double rise = vec_dot(along, trail->way);
        if (fabs(vec_cross(along, to_end)) <= trail->slack && rise < lowest->rise)
            *lowest = (Link){shape, piece, side.b, rise};
    }
    return lowest->piece != NULL;
}

bool is_through_surface(const Query *query, const Body *body, const Contact *contact) {
    const Shape *shape = contact->facet.shape;
    Vec way = one_way_direction((OneWay)shape->one_way);
    double slack = greater(body_tolerance(body), contact->allowance);
    for (int side = -1; side <= 1; side += 2) {
        Trail trail = {query, shape->one_way, way, vec_scale(vec_right(way), side), slack};
        double last = body_extent(body, trail.across);
        Link link = {.end = vec_sub(contact->point,
                                    vec_scale(contact_normal(contact), shape_radius(shape)))};
        while (vec_dot(link.end, trail.across) < last && find_link(&trail, link.end, &link))
            if (pair_overlaps(body, link.shape, link.piece) &&
                shallowest_facet(body, link.shape, link.piece).gap < -slack)
                return true;
    }
    return false;
}

bool one_way_stops(const Query *query, const Body *body, Facet facet, Vec step) {
    Contact contact = contact_on(body, facet);
    Body there = *body;
    if (!facet_blocks(&facet)) {
        // It may be the end of a floor that is low enough to step onto.
        if (!shape_blocks(facet.shape, step) || vec_dot(facet.normal, step) != 0) return false;
        int side = sign_of(vec_cross(step, facet.normal));
        if (!contact_goes_on(&contact, side) ||
            contact_reach(&contact, side) > vec_magnitude(step) + contact.allowance)
            return false;
        if (!contact_is_arc(&contact)) there = contact_end(body, &contact, side);
        contact = contact_on(&there, facet);
    }
    return !overlaps_any(query, &there, IS_TWO_WAY) || !is_through_surface(query, &there, &contact);
}
