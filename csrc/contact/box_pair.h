// The fast path of contact/pair.h: an upright box against a box or a segment. Their facets are the
// faces of geometry/shapes/piece.h.
#pragma once

#include "contact/contact.h"

INLINE Facet box_facet(Box box, const Shape *shape, const Piece *piece, Face face) {
    return (Facet){shape, piece, face, .normal = face_normal(piece, face),
                   .gap = face_gap(box, piece, face)};
}

// The face_gap(), to within `error`. It avoids the exact gap where it can, because that is slow for
// a body that rests on a slope. Each term here has under 8 roundings, counting those of the normal.
INLINE double face_gap_within(Box box, const Piece *piece, Face face, Vec normal, double error) {
    if (!face_is_slope(face)) return face_gap(box, piece, face);
    Vec terms = vec_mul(vec_sub(facing_corner(box, normal), piece_segment(piece).a), normal);
    bool close_enough = 0x1p-50 * (fabs(terms.x) + fabs(terms.y)) < error;
    return close_enough ? terms.x + terms.y : face_gap(box, piece, face);
}

// The part of a piece that lies on an axis face: a side of a box, or one end of a slope.
INLINE Box part_on_face(const Piece *piece, Face face) {
    if (!piece->sloped) return piece->bounds;
    Segment s = piece_segment(piece);
    return box_of_point(vec_get(s.a, face_axis(face)) == box_face(piece->bounds, face) ? s.a : s.b);
}

// The end of a slope that lies toward `tangent`.
INLINE Vec slope_end(const Piece *piece, Vec tangent) {
    Segment s = piece_segment(piece);
    return vec_dot(vec_sub(s.b, s.a), tangent) > 0 ? s.b : s.a;
}

INLINE void measure_box_contact(Box box, Contact *contact) {
    const Facet *facet = &contact->facet;
    Vec tangent = vec_right(facet->normal);
    if (face_is_slope(facet->face)) {
        Segment s = piece_segment(facet->piece);
        contact->point = facing_corner(box, facet->normal);
        contact->width = 0;
        double a = vec_dot(vec_sub(s.a, contact->point), tangent);
        double b = vec_dot(vec_sub(s.b, contact->point), tangent);
        contact->reach[0] = -lesser(a, b);
        contact->reach[1] = greater(a, b);
        return;
    }
    Axis along = other_axis(face_axis(facet->face));
    Box part = part_on_face(facet->piece, facet->face);
    double low = vec_get(part.min, along), high = vec_get(part.max, along);
    double own_low = vec_get(box.min, along), own_high = vec_get(box.max, along);
    bool rising = vec_get(tangent, along) > 0;
    contact->reach[rising] = high - own_low;
    contact->reach[!rising] = own_high - low;
    low = greater(low, own_low);
    high = lesser(high, own_high);
    double level = box_face(facet->piece->bounds, facet->face);
    contact->point = vec_with((Vec){level, level}, along, 0.5 * (low + high));
    contact->width = greater(high - low, 0);
}

INLINE Body box_at_end(Body body, const Facet *facet, Vec tangent) {
    Vec normal = facet->normal;
    if (face_is_slope(facet->face)) {
        Vec vertex = slope_end(facet->piece, tangent);
        body = body_against(body, AXIS_X, vertex.x, normal.x > 0 ? 1 : -1);
        return body_against(body, AXIS_Y, vertex.y, normal.y > 0 ? 1 : -1);
    }
    Axis along = other_axis(face_axis(facet->face));
    int side = sign_of(vec_get(tangent, along));
    double end = box_face(part_on_face(facet->piece, facet->face), axis_face(along, side));
    return body_against(body_on_face(body, facet->piece, facet->face, SQUARELY), along, end, side);
}

// The faces, as bits, that the box may be within `slack` of, among those that look toward `facing`.
INLINE unsigned box_faces_near(Box box, const Piece *piece, Vec facing, double slack) {
    Box b = piece->bounds;
    bool any = vec_is_zero(facing);
    unsigned faces = 0;
    if (any || facing.y > 0) faces |= (unsigned)(box.min.y - b.max.y >= -slack) << FACE_Y_HIGH;
    if (any || facing.y < 0) faces |= (unsigned)(b.min.y - box.max.y >= -slack) << FACE_Y_LOW;
    if (any || facing.x > 0) faces |= (unsigned)(box.min.x - b.max.x >= -slack) << FACE_X_HIGH;
    if (any || facing.x < 0) faces |= (unsigned)(b.min.x - box.max.x >= -slack) << FACE_X_LOW;
    if (!piece->sloped) return faces;
    Vec left = face_outward(piece, FACE_LEFT);
    double leaning = vec_dot(left, facing);
    Box around = box_pad(b, slack);
    if ((any || leaning > 0) && box_contains(around, box_of_point(facing_corner(box, left))))
        faces |= (unsigned)face_is_exposed(piece, FACE_LEFT) << FACE_LEFT;
    if ((any || leaning < 0) &&
        box_contains(around, box_of_point(facing_corner(box, vec_negate(left)))))
        faces |= 1U << FACE_RIGHT;
    return faces;
}

// Whether two positions of a box are both well beyond the same face of a slope. `margin` is far
// more than the rounding here.
INLINE bool boxes_clear_slope(Box a, Box b, const Piece *piece, double margin) {
    if (!piece->sloped) return false;
    Vec outward = face_outward(piece, FACE_LEFT), origin = piece_segment(piece).a;
    if (vec_dot(vec_sub(a.min, origin), outward) < 0) outward = vec_negate(outward);
    double least = margin * (fabs(outward.x) + fabs(outward.y));
    return vec_dot(vec_sub(facing_corner(a, outward), origin), outward) > least &&
           vec_dot(vec_sub(facing_corner(b, outward), origin), outward) > least;
}

// Rounding can flatten a slope as it is moved. Its face is then an axis face.
INLINE Face face_after_move(const Facet *facet) {
    const Piece *piece = facet->piece;
    if (piece->sloped || !face_is_slope(facet->face)) return facet->face;
    Axis axis = piece->bounds.min.y == piece->bounds.max.y ? AXIS_Y : AXIS_X;
    return axis_face(axis, sign_of(vec_get(facet->normal, axis)));
}

// The box, shrunk by `depth` on the sides that face a surface.
INLINE Box box_shrunk_toward(Box box, Vec normal, double depth) {
    if (normal.x > 0) box.min.x += depth;
    if (normal.x < 0) box.max.x -= depth;
    if (normal.y > 0) box.min.y += depth;
    if (normal.y < 0) box.max.y -= depth;
    return box;
}
