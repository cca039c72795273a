// What may be asked about a body and one piece. All else in contact/ and mover/ is built on this.
#pragma once

#include "contact/box_pair.h"
#include "contact/convex_pair.h"

// Open: touching does not count.
INLINE bool body_overlaps(const Body *body, const Shape *shape) {
    return shape_overlaps_body(shape, body);
}
INLINE bool pair_overlaps(const Body *body, const Shape *shape, const Piece *piece) {
    return is_box_pair(body, shape) ? piece_overlaps(piece, body->box)
                                    : convex_pair_overlaps(body, shape, piece);
}

// The scale of the rounding in a contact with the piece.
INLINE double pair_scale(const Body *body, const Shape *shape, const Piece *piece) {
    if (is_box_pair(body, shape)) return contact_scale(piece, body->box);
    return greater(body_scale(body) + shape_radius(shape), contact_scale(piece, body->box));
}

INLINE double facet_scale(const Body *body, const Facet *facet) {
    return pair_scale(body, facet->shape, facet->piece);
}

INLINE double pair_slop(const Body *body, const Shape *shape, const Piece *piece) {
    return lesser(contact_slop(pair_scale(body, shape, piece)), body_safe_shift(body));
}

// A conservative test. If it is true, a body that moves straight between two positions stays
// further than `margin` from the piece.
INLINE bool pair_stays_apart(const Body *from, const Body *to, const Shape *shape,
                             const Piece *piece, double margin) {
    margin += search_margin(pair_scale(to, shape, piece));
    if (is_box_pair(to, shape)) return boxes_clear_slope(from->box, to->box, piece, margin);
    return convex_stays_apart(from, to, shape, piece, margin);
}

// A body is clear of a piece when it is beyond any one of their facets.
INLINE int pair_facet_count(const Body *body, const Shape *shape, const Piece *piece) {
    return is_box_pair(body, shape) ? piece_face_count(piece)
                                    : convex_facet_count(body, shape, piece);
}
INLINE Facet pair_facet(const Body *body, const Shape *shape, const Piece *piece, int index) {
    ASSERT(index >= 0 && index < pair_facet_count(body, shape, piece));
    if (!is_box_pair(body, shape)) return convex_facet(body, shape, piece, index);
    return box_facet(body->box, shape, piece, (Face)index);
}

// The tangent of the pair's facets that has a given unit normal. Unless the pair has a radius, that
// must be an axis direction.
INLINE Facet pair_tangent(const Body *body, const Shape *shape, const Piece *piece, Vec normal) {
    Segment ends = piece_segment(piece);
    double reach = piece->sloped
                       ? greater(vec_dot(ends.a, normal), vec_dot(ends.b, normal))
                       : vec_dot(facing_corner(piece->bounds, vec_negate(normal)), normal);
    double gap = -body_extent(body, vec_negate(normal)) - reach - shape_radius(shape);
    return (Facet){shape, piece, face_toward(normal), .normal = normal, .gap = gap};
}

// The body, moved along an axis direction until it is just past all of the piece.
INLINE Body body_past(const Body *body, const Shape *shape, const Piece *piece, Vec direction) {
    ASSERT(is_along_axis(direction));
    return body_on_grown_face(body, piece->bounds, face_toward(direction), shape_radius(shape));
}

// The same facet, measured again after the body or the shape has moved.
INLINE Facet facet_again(const Body *body, const Facet *facet) {
    if (!is_box_pair(body, facet->shape)) return convex_facet_again(body, facet);
    return box_facet(body->box, facet->shape, facet->piece, face_after_move(facet));
}

INLINE Facet facet_of_impact(const Body *body, const Shape *shape, const HitInterval *interval) {
    if (!is_box_pair(body, shape)) return convex_facet_of_impact(body, shape, interval);
    return box_facet(body->box, shape, interval->enter.piece, interval->enter.face);
}

// False for the inner side of a polygon's edge.
INLINE bool facet_is_exposed(const Facet *facet) {
    const Piece *piece = facet->piece;
    if (RARELY(piece->one_sided && facet->features.other.is_edge))
        return vec_dot(facet->normal, face_normal(piece, FACE_RIGHT)) > 0;
    return face_is_exposed(piece, facet->face);
}

// False for an edge of a one-way polygon that does not face the blocking direction.
INLINE bool piece_blocks(const Shape *shape, const Piece *piece) {
    return !piece->one_sided || shape_blocks(shape, face_outward(piece, FACE_RIGHT));
}

// Whether the facet stops a body that comes from outside.
INLINE bool facet_blocks(const Facet *facet) {
    return facet_is_exposed(facet) && shape_blocks(facet->shape, facet->normal) &&
           piece_blocks(facet->shape, facet->piece);
}

// The blocking facet of least penetration. It has no shape if none blocks.
INLINE Facet shallowest_facet(const Body *body, const Shape *shape, const Piece *piece) {
    if (!is_box_pair(body, shape)) {
        Facet nearest = nearest_convex_facet(body, shape, piece);
        if (facet_blocks(&nearest)) return nearest;
    }
    Facet best = {.piece = piece, .gap = -INFINITY};
    for (int i = 0; i < pair_facet_count(body, shape, piece); i++) {
        Facet facet = pair_facet(body, shape, piece, i);
        if (facet_blocks(&facet) && facet.gap > best.gap) best = facet;
    }
    return best;
}

// Whether the body is in the piece, or in any of its shape if that blocks from every side. A body
// passes freely through what it starts in.
INLINE bool starts_in(const Body *body, const Shape *shape, const Piece *piece) {
    return shape_is_one_way(shape) ? pair_overlaps(body, shape, piece) : body_overlaps(body, shape);
}

// The side of a piece of a one-way shape that blocks.
INLINE Segment blocking_side(const Shape *shape, const Piece *piece) {
    ASSERT(shape_is_one_way(shape));
    if (piece->sloped) return piece_segment(piece);
    Vec way = one_way_direction((OneWay)shape->one_way), back = vec_negate(way);
    return (Segment){facing_corner(piece->bounds, vec_add(back, vec_right(way))),
                     facing_corner(piece->bounds, vec_sub(back, vec_right(way)))};
}

// Whether floats can be exactly flush with the facet, as they can with one along an axis.
INLINE bool facet_is_exact(const Facet *facet) { return !face_is_slope(facet->face); }

// Moves the body as close to the facet as it can be while clear. The direction of the correction
// suits a move by `delta`.
INLINE Body snap_to_facet_along(const Body *body, const Facet *facet, Vec delta) {
    if (!is_box_pair(body, facet->shape)) return convex_snap_to_facet(body, facet, delta);
    return body_on_face(*body, facet->piece, facet->face, delta);
}
INLINE Body snap_to_facet(const Body *body, const Facet *facet) {
    return snap_to_facet_along(body, facet, SQUARELY);
}

INLINE Contact contact_on(const Body *body, Facet facet) {
    ASSERT(facet.shape && facet.piece);
    Contact contact = {.facet = facet, .slop = pair_slop(body, facet.shape, facet.piece)};
    if (is_box_pair(body, facet.shape)) {
        measure_box_contact(body->box, &contact);
    } else {
        measure_convex_contact(body, &contact);
    }
    return contact;
}

// The body at the end of a straight facet, on one side.
INLINE Body contact_end(const Body *body, const Contact *contact, int side) {
    ASSERT(!contact_is_arc(contact));
    Vec tangent = contact_tangent(contact, side);
    if (is_box_pair(body, contact->facet.shape)) return box_at_end(*body, &contact->facet, tangent);
    Body end = body_shift(*body, vec_scale(tangent, contact_reach(contact, side)));
    return snap_to_facet(&end, &contact->facet);
}

// How far the body would have to shift sideways to get past the contact, as it moves against
// `direction`. Zero or less if it can pass as it is.
INLINE double contact_overlap(const Body *body, const Contact *contact, Vec direction) {
    if (vec_equal(contact_normal(contact), direction))
        return lesser(contact->reach[0], contact->reach[1]);
    Vec across = vec_right(direction), back = vec_negate(across);
    Body bounds = body_of_box(contact->facet.piece->bounds);
    return lesser(body_extent(body, across) + body_extent(&bounds, back),
                  body_extent(body, back) + body_extent(&bounds, across));
}

// Lists the facets that the body is on, or within `within` of on either side. If `facing` is not
// zero, only those whose normal has a part along it are listed.
INLINE int pair_contacts(const Body *body, const Shape *shape, const Piece *piece, Vec facing,
                         double within, Contact contacts[MOST_PAIR_CONTACTS]) {
    double rounding = pair_slop(body, shape, piece), slack = greater(rounding, within);
    if (!is_box_pair(body, shape))
        return convex_contacts(body, shape, piece, facing, rounding, slack, contacts);
    int count = 0;
    for (unsigned faces = box_faces_near(body->box, piece, facing, slack); faces;
         faces &= faces - 1) {
        Face face = (Face)lowest_bit(faces);
        Vec normal = face_normal(piece, face);
        double gap = face_gap_within(body->box, piece, face, normal, gap_error(rounding));
        if (fabs(gap) > slack) continue;
        ASSERT(count < MOST_PAIR_CONTACTS);
        Contact *contact = &contacts[count];
        start_contact(contact, shape, piece, face, normal, gap, rounding);
        measure_box_contact(body->box, contact);
        count += lesser(contact->reach[0], contact->reach[1]) >= -slack;
    }
    return count;
}
