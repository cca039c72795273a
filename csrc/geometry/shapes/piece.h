// Pieces: the convex parts that every obstacle is made of, and the faces that a box can meet on
// them.
#pragma once

#include "geometry/exact/exact.h"
#include "geometry/tolerances.h"

// A box, or a segment from corner to corner of its bounds. To a moving box, a level or upright
// segment is just a flat box.
typedef struct {
    Box bounds;
    bool sloped;
    bool flip_x, flip_y; // the segment starts at the max end of that axis
    bool one_sided;      // a polygon's edge: its left side is the polygon's inside
} Piece;

// A box is clear of a piece when it is beyond one of these separating faces. A slope has all six,
// since a box's side can meet its ends. Opposite faces differ in the lowest bit.
typedef enum { FACE_Y_HIGH, FACE_Y_LOW, FACE_X_HIGH, FACE_X_LOW, FACE_LEFT, FACE_RIGHT } Face;

INLINE Piece piece_of_box(Box box) { return (Piece){.bounds = box}; }

INLINE Piece piece_of_segment(Segment s) {
    return (Piece){box_of_segment(s), s.a.x != s.b.x && s.a.y != s.b.y, s.b.x < s.a.x,
                   s.b.y < s.a.y, false};
}

// This and facing_corner() are branch-free, because their branches would be unpredictable.
INLINE Vec corner_of_bounds(const Piece *piece, bool high_x, bool high_y) {
    const char *corners = (const char *)&piece->bounds;
    return (Vec){((const Vec *)(corners + (high_x * sizeof(Vec))))->x,
                 ((const Vec *)(corners + (high_y * sizeof(Vec))))->y};
}

INLINE Segment piece_segment(const Piece *piece) {
    return (Segment){corner_of_bounds(piece, piece->flip_x, piece->flip_y),
                     corner_of_bounds(piece, !piece->flip_x, !piece->flip_y)};
}

// An arbitrary but fixed order, to break ties by position alone.
INLINE int piece_order(const Piece *a, const Piece *b) {
    int order = compare_doubles(a->bounds.min.x, b->bounds.min.x);
    if (!order) order = compare_doubles(a->bounds.min.y, b->bounds.min.y);
    if (!order) order = compare_doubles(a->bounds.max.x, b->bounds.max.x);
    if (!order) order = compare_doubles(a->bounds.max.y, b->bounds.max.y);
    return order ? order : ((2 * a->flip_x) + a->flip_y) - ((2 * b->flip_x) + b->flip_y);
}

INLINE int piece_face_count(const Piece *piece) { return piece->sloped ? 6 : 4; }
INLINE bool face_is_slope(Face face) { return face >= FACE_LEFT; }
INLINE Face face_opposite(Face face) { return (Face)(face ^ 1); }
// The sign of an axis face's normal; for a slope, the side_of() that it faces.
INLINE int face_side(Face face) { return 1 - (2 * (int)(face & 1)); }
INLINE Axis face_axis(Face face) { return face >= FACE_X_HIGH ? AXIS_X : AXIS_Y; }
INLINE Face axis_face(Axis axis, int side) { return (Face)((axis == AXIS_X ? 2 : 0) + (side < 0)); }
// For a convex pair, whose slanted faces are told apart by their normals alone.
INLINE Face face_toward(Vec normal) {
    if (normal.x == 0) return axis_face(AXIS_Y, sign_of(normal.y));
    return normal.y == 0 ? axis_face(AXIS_X, sign_of(normal.x)) : FACE_RIGHT;
}
INLINE Face slope_face(int side) { return side > 0 ? FACE_LEFT : FACE_RIGHT; }
// Whether a body outside the shape can touch the face.
INLINE bool face_is_exposed(const Piece *piece, Face face) {
    return !(piece->one_sided && face == FACE_LEFT);
}

// The coordinate of a box's own axis face.
INLINE double box_face(Box box, Face face) {
    ASSERT(!face_is_slope(face));
    return vec_get(face_side(face) > 0 ? box.max : box.min, face_axis(face));
}

// The face's outward direction. It has any length, and exact signs.
INLINE Vec face_outward(const Piece *piece, Face face) {
    if (!face_is_slope(face)) return vec_on(face_axis(face), face_side(face));
    Vec along = exact_vec_rounded(exact_vec_along(piece_segment(piece)));
    return vec_scale((Vec){-along.y, along.x}, face_side(face));
}

INLINE Vec face_normal(const Piece *piece, Face face) {
    Vec outward = face_outward(piece, face);
    return face_is_slope(face) ? vec_unit(outward) : outward;
}

// The corner of `box` that meets a face with this outward direction.
INLINE Vec facing_corner(Box box, Vec outward) {
    const double xs[] = {box.max.x, box.min.x}, ys[] = {box.max.y, box.min.y};
    return (Vec){xs[outward.x > 0], ys[outward.y > 0]};
}

// Positive when the box's facing corner is to the left of the slope.
INLINE Cross slope_offset(Box box, const Piece *piece, Face face) {
    Segment s = piece_segment(piece);
    return (Cross){exact_vec_along(s), {facing_corner(box, face_outward(piece, face)), s.a}};
}

// How far `box` is beyond a face: negative when it is not. The sign is exact.
INLINE double face_gap(Box box, const Piece *piece, Face face) {
    if (!face_is_slope(face))
        return face_side(face) *
               (box_face(box, face_opposite(face)) - box_face(piece->bounds, face));
    Scaled length = {vec_length(box_size(piece->bounds)), 0};
    return face_side(face) * scaled_ratio(cross_value(slope_offset(box, piece, face)), length);
}

INLINE bool box_spans_slope(Box box, const Piece *piece) {
    return cross_sign(slope_offset(box, piece, FACE_LEFT)) < 0 &&
           cross_sign(slope_offset(box, piece, FACE_RIGHT)) > 0;
}

// Open: touching does not count.
INLINE bool piece_overlaps(const Piece *piece, Box box) {
    return boxes_overlap(box, piece->bounds) && (!piece->sloped || box_spans_slope(box, piece));
}

// The largest coordinate involved in a contact. A piece's far ends affect the rounding only if it
// is a slope.
INLINE double contact_scale(const Piece *piece, Box box) {
    return box_norm_inf(piece->sloped ? box_union(box, piece->bounds) : box);
}

INLINE double piece_slop(const Piece *piece, Box box) {
    return contact_slop(contact_scale(piece, box));
}
