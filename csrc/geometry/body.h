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

// The same for any face, on the axis that suits a body which came by `delta`.
INLINE Body body_on_face(Body body, const Piece *piece, Face face, Vec delta) {
    if (face_is_slope(face))
        return body_on_slope(body, piece, face, seating_axis(delta, box_size(piece->bounds)));
    return body_against(body, face_axis(face), box_face(piece->bounds, face), face_side(face));
}

// The same, squarely.
INLINE Body body_seat(Body body, const Piece *piece, Face face) {
    return body_on_face(body, piece, face, (Vec){1, 1});
}

// Where a body that moves by `delta` makes the contact `enter`.
INLINE Body body_at_contact(Body body, Vec delta, Impact enter) {
    if (enter.t == 0) return body;
    Body moved = body_shift(body, vec_scale(delta, enter.t));
    // A sized body is a hair off its cast's path, which a grazing angle would magnify.
    Vec along = box_size(enter.piece->bounds);
    Axis axis = seating_axis(delta, along);
    bool grazes = vec_get(along, axis) > 0x1p10 * vec_get(along, other_axis(axis));
    return body_on_face(moved, enter.piece, enter.face, grazes ? (Vec){1, 1} : delta);
}

// How far apart two places of one body are, on the axis where that is most.
INLINE double body_distance(const Body *a, const Body *b) {
    return vec_magnitude(vec_sub(a->box.min, b->box.min));
}
