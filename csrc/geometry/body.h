// A box that can be moved to rest against a face.
#pragma once

#include "geometry/place.h"

typedef struct {
    Box box;
    Vec size;
    bool sized; // its max corner is always min + size, as rounded; if not, it is free
} Body;

INLINE Body body_at(Vec position, Vec size) { return (Body){box_at(position, size), size, true}; }
INLINE Body body_of_box(Box box) { return (Body){box, box_size(box), false}; }

INLINE Vec body_position(const Body *body) { return body->box.min; }
// For a body that was made by body_at().
INLINE Body body_moved_to(const Body *body, Vec position) { return body_at(position, body->size); }
INLINE Vec body_offset(const Body *from, const Body *to) {
    return vec_sub(body_position(to), body_position(from));
}
INLINE Box body_bounds(const Body *body) { return body->box; }
INLINE Vec body_middle(const Body *body) {
    return vec_scale(vec_add(body->box.min, body->box.max), 0.5);
}
// The width and height of all of it.
INLINE Vec body_span(const Body *body) { return body->size; }
INLINE double body_radius(const Body *body) { return 0; }
// The scale of its rounding, as geometry/tolerances.h takes it.
INLINE double body_scale(const Body *body) { return box_magnitude(body_bounds(body)); }
INLINE double body_safe_shift(const Body *body) { return safe_shift(box_size(body_bounds(body))); }
INLINE double body_tolerance(const Body *body) {
    return user_tolerance(body_scale(body), body_span(body));
}
INLINE bool body_is_movable(const Body *body) {
    return is_movable(body_position(body), body_span(body));
}

// How far the body reaches along a unit direction, measured from the origin.
INLINE double body_extent(const Body *body, Vec direction) {
    return vec_dot(facing_corner(body->box, vec_negate(direction)), direction);
}

INLINE bool bodies_overlap(const Body *a, const Body *b) { return boxes_overlap(a->box, b->box); }

INLINE Cast body_cast_by(const Body *body, Vec delta) { return cast_of_box(body->box, delta); }

// A cast whose leading side ends exactly where that of `to` is, whatever rounding did to its size.
INLINE Cast body_cast_to(const Body *from, const Body *to) {
    Vec behind = body_offset(to, from);
    Motion motion = {facing_corner(to->box, behind), facing_corner(from->box, behind)};
    return (Cast){from->box, motion, motion_delta(motion), box_union(from->box, to->box)};
}

INLINE Body body_shift(Body body, Vec delta) {
    if (body.sized) return body_at(vec_add(body.box.min, delta), body.size);
    body.box = box_shift(body.box, delta);
    return body;
}

// Puts the body against the coordinate `limit`, on its `side`.
INLINE Body body_against(Body body, Axis axis, double limit, int side) {
    double size = vec_get(body.size, axis), low = limit, high = limit;
    if (side > 0) {
        if (vec_get(body.box.min, axis) == limit) return body;
        high = limit + size;
    } else {
        if (vec_get(body.box.max, axis) == limit) return body;
        low = body.sized ? solve_sum(limit, size, -1) : limit - size;
        if (body.sized) high = low + size;
    }
    body.box = (Box){vec_with(body.box.min, axis, low), vec_with(body.box.max, axis, high)};
    return body;
}

// Moves the body along `axis` until it is as close to a slope's face as it can be while clear.
INLINE Body body_on_slope(Body body, const Piece *piece, Face face, Axis axis) {
    Vec outward = face_outward(piece, face);
    double limit = line_limit(line_of_segment(piece_segment(piece)),
                              facing_corner(body.box, outward), axis, face_side(face), false);
    return body_against(body, axis, limit, sign_of(vec_get(outward, axis)));
}

// In place of a delta, this seats a body on the axis that crosses the face most squarely.
#define SQUARELY ((Vec){1, 1})

// The same for any face, on the axis that suits a body which came by `delta`.
INLINE Body body_on_face(Body body, const Piece *piece, Face face, Vec delta) {
    if (face_is_slope(face))
        return body_on_slope(body, piece, face, seating_axis(delta, box_size(piece->bounds)));
    return body_against(body, face_axis(face), box_face(piece->bounds, face), face_side(face));
}

// Where a body that moves by `delta` makes the contact `enter`.
INLINE Body body_at_contact(Body body, Vec delta, Impact enter) {
    if (enter.t == 0) return body;
    Body moved = body_shift(body, vec_scale(delta, enter.t));
    return body_on_face(moved, enter.piece, enter.face, delta);
}

// How far apart two places of one body are, on the axis where that is most.
INLINE double body_distance(const Body *a, const Body *b) {
    return vec_magnitude(body_offset(a, b));
}

// Whether two places differ by more than rounding.
INLINE bool has_moved(const Body *from, const Body *to) {
    return body_distance(from, to) > skin(body_scale(from));
}
