#include "contact/one_way.h"

#include "contact/nearby.h"

// A traversal of a one-way surface from piece to piece, across its blocking direction, toward one
// side.
typedef struct {
    const Query *query;
    uint8_t one_way;
    Vec way, across;
    double slack;
} SurfaceWalk;

// The next piece of the surface, and the far end of its blocking side.
typedef struct {
    const Shape *shape;
    const Piece *piece;
    Vec end;
    double rise; // the sine of its angle
} Link;

// Finds the piece that continues the surface from a point. Where the surface forks, the lowest
// branch counts. So a body that stands on a floor stays on it as it walks behind a ramp that starts
// there.
static bool find_link(const SurfaceWalk *walk, Vec point, Link *lowest) {
    *lowest = (Link){.rise = INFINITY};
    PieceSearch search;
    search_pieces(&search, walk->query, box_pad(box_of_point(point), walk->slack));
    for (const Piece *piece; (piece = next_piece(&search));) {
        const Shape *shape = search.shape;
        if (shape->one_way != walk->one_way || !piece_blocks(shape, piece)) continue;
        Segment side = blocking_side(shape, piece);
        double run = vec_dot(vec_sub(side.b, side.a), walk->across);
        if (run < 0) side = (Segment){side.b, side.a};
        Vec to_end = vec_sub(side.b, point);
        if (run == 0 || vec_dot(to_end, walk->across) <= walk->slack) continue;
        Vec along = vec_unit(vec_sub(side.b, side.a));
        double rise = vec_dot(along, walk->way);
        if (fabs(vec_cross(along, to_end)) <= walk->slack && rise < lowest->rise)
            *lowest = (Link){shape, piece, side.b, rise};
    }
    return lowest->piece != NULL;
}

static SurfaceWalk surface_walk_from(const Query *query, const Body *body, const Contact *contact,
                                     int side) {
    uint8_t one_way = contact->facet.shape->one_way;
    Vec way = one_way_direction((OneWay)one_way);
    return (SurfaceWalk){query, one_way, way, vec_scale(vec_right(way), side),
                         greater(body_tolerance(body), contact->slop)};
}

// Where a contact is on the piece's core, which is what joins other pieces.
static Vec point_on_core(const Contact *contact) {
    return vec_sub(contact->point,
                   vec_scale(contact_normal(contact), shape_radius(contact->facet.shape)));
}

bool is_through_surface(const Query *query, const Body *body, const Contact *contact) {
    ASSERT(shape_is_one_way(contact->facet.shape));
    for (int side = -1; side <= 1; side += 2) {
        SurfaceWalk walk = surface_walk_from(query, body, contact, side);
        double last = body_extent(body, walk.across);
        Link link = {.end = point_on_core(contact)};
        while (vec_dot(link.end, walk.across) < last && find_link(&walk, link.end, &link))
            if (pair_overlaps(body, link.shape, link.piece) &&
                shallowest_facet(body, link.shape, link.piece).gap < -walk.slack)
                return true;
    }
    return false;
}

bool meets_one_way_end(const Query *query, const Body *body, const Contact *contact) {
    const Facet *facet = &contact->facet;
    if (!shape_is_one_way(facet->shape)) return false;
    if (!facet_blocks(facet)) return true;
    Vec way = one_way_direction((OneWay)facet->shape->one_way);
    int side = sign_of(vec_dot(facet->normal, vec_right(way)));
    // A round one-way shape has no end to pass: it blocks on the whole of its half.
    if (side == 0 || body_is_box(body) || shape_radius(facet->shape) > 0 ||
        facet->features.other.is_edge)
        return false;
    SurfaceWalk walk = surface_walk_from(query, body, contact, side);
    Link link;
    return !find_link(&walk, contact->point, &link);
}

// Whether a body that is not walking comes down on an end, as OneWayEnds describes.
static bool falls_onto_end(const Facet *facet, Vec motion, Vec way, const SlopeLimit *landing) {
    if (!facet_blocks(facet) || vec_dot(motion, way) >= 0) return false;
    Vec across = vec_right(way);
    Vec normal = {vec_dot(facet->normal, across), vec_dot(facet->normal, way)};
    bool heading_in = sign_of(vec_dot(motion, across)) == -sign_of(normal.x);
    return !landing || !heading_in || is_gentle(*landing, normal);
}

bool one_way_stops(const Query *query, const Body *body, Facet facet, Vec motion, OneWayEnds ends) {
    ASSERT(shape_is_one_way(facet.shape));
    Contact contact = contact_on(body, facet);
    Body there = *body;
    Vec way = one_way_direction((OneWay)facet.shape->one_way);
    if (meets_one_way_end(query, body, &contact)) {
        bool walks = shape_blocks(facet.shape, ends.step);
        if (!walks && !falls_onto_end(&facet, motion, way, ends.landing)) return false;
        if (walks) {
            // For a walk, the end blocks only if it is low enough to step onto.
            double height = -pair_tangent(body, facet.shape, facet.piece, way).gap;
            if (facet.piece->sloped && contact.width == 0)
                height = vec_dot(contact.point, way) + body_extent(body, vec_negate(way));
            if (vec_dot(facet.normal, way) < 0 || height <= contact.slop ||
                height > vec_norm_inf(ends.step) + contact.slop)
                return false;
            int side = sign_of(vec_cross(way, facet.normal));
            if (!contact_is_arc(&contact)) there = contact_end(body, &contact, side);
            contact = contact_on(&there, facet);
        }
    }
    return !overlaps_any(query, &there, IS_TWO_WAY) || !is_through_surface(query, &there, &contact);
}
