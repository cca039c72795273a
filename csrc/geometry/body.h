// A body: a convex shape that can be moved and placed against a face. Its core is a box or a hull,
// and a radius may grow the core.
#pragma once

#include "geometry/casts/convex_interval.h"
#include "geometry/placing/convex_place.h"
#include "geometry/placing/place.h"

typedef struct {
    Box box; // the core; with a hull, only the point that is its position
    Vec size;
    bool sized;  // the max corner is min + size, as rounded; if not, each corner moves by itself
    bool convex; // it has a radius or a hull, and so is no sharp box
    double radius;
    const Hull *hull; // or NULL; it outlives the body
} Body;

// These two make sharp boxes.
INLINE Body body_at(Vec position, Vec size) {
    return (Body){box_at(position, size), size, .sized = true};
}
INLINE Body body_of_box(Box box) { return (Body){box, box_size(box), .sized = false}; }

// Adds a radius to a box, or a radius and a hull to a point. They may be 0 and NULL.
INLINE Body body_shaped(Body body, double radius, const Hull *hull) {
    ASSERT(radius >= 0);
    ASSERT(!hull || vec_is_zero(box_size(body.box)));
    body.convex = radius > 0 || hull;
    body.radius = radius;
    body.hull = hull;
    return body;
}

INLINE Body body_of_cast(const Cast *cast) {
    return body_shaped(body_of_box(cast->box), cast->radius, cast->hull);
}

INLINE bool body_is_box(const Body *body) { return USUALLY(!body->convex); }
INLINE bool body_is_circle(const Body *body) {
    return body->radius > 0 && !body->hull && vec_is_zero(body->size);
}

INLINE Convex body_convex(const Body *body, Vec storage[MOST_CORE_POINTS]) {
    return convex_of_core(body->box, body->hull, body->radius, storage);
}

INLINE Body body_with_box(const Body *body, Box box) {
    Body changed = *body;
    changed.box = box;
    return changed;
}

INLINE Vec body_position(const Body *body) { return body->box.min; }
// For a body that was made by body_at().
INLINE Body body_moved_to(const Body *body, Vec position) {
    return body_with_box(body, box_at(position, body->size));
}
INLINE Vec body_offset(const Body *from, const Body *to) {
    return vec_sub(body_position(to), body_position(from));
}

// The same as body_bounds(), body_extent() and bodies_overlap(), for any but sharp boxes.
Box convex_body_bounds(const Body *body);
double convex_body_extent(const Body *body, Vec direction);
bool convex_bodies_overlap(const Body *a, const Body *b);

// The smallest box that holds the body, with its radius.
INLINE Box body_bounds(const Body *body) {
    return body_is_box(body) ? body->box : convex_body_bounds(body);
}
INLINE Vec body_middle(const Body *body) {
    Box bounds = body_bounds(body);
    return vec_scale(vec_add(bounds.min, bounds.max), 0.5);
}
// The body's width and height, with its radius.
INLINE Vec body_span(const Body *body) {
    if (body_is_box(body)) return body->size;
    Vec core = body->hull ? box_size(body->hull->bounds) : body->size;
    return vec_add(core, (Vec){2 * body->radius, 2 * body->radius});
}
// The body's least width in any direction.
INLINE double body_thickness(const Body *body) {
    Vec size = box_size(body->box);
    if (body_is_box(body)) return lesser(size.x, size.y);
    return (body->hull ? body->hull->thickness : lesser(size.x, size.y)) + (2 * body->radius);
}
INLINE double body_radius(const Body *body) { return body->radius; }
// The magnitude of the body's coordinates: the `scale` of geometry/tolerances.h.
INLINE double body_scale(const Body *body) {
    double scale = box_norm_inf(body->box);
    if (body_is_box(body)) return scale;
    return greater(box_norm_inf(bounds_of_core(body->box, body->hull)) + body->radius, scale);
}
INLINE double body_safe_shift(const Body *body) { return safe_shift(body_thickness(body)); }
INLINE double body_tolerance(const Body *body) {
    return user_tolerance(body_scale(body), body_span(body));
}
INLINE bool body_is_movable(const Body *body) {
    if (body_is_box(body)) return is_movable(body_position(body), body->size);
    double scale = body_scale(body), thickness = body_thickness(body);
    return is_movable((Vec){scale, scale}, (Vec){thickness, thickness});
}

// The support function: how far the body reaches along a unit direction, from the origin.
INLINE double body_extent(const Body *body, Vec direction) {
    if (!body_is_box(body)) return convex_body_extent(body, direction);
    return vec_dot(facing_corner(body->box, vec_negate(direction)), direction);
}

INLINE bool bodies_overlap(const Body *a, const Body *b) {
    return body_is_box(a) && body_is_box(b) ? boxes_overlap(a->box, b->box)
                                            : convex_bodies_overlap(a, b);
}

INLINE Cast body_cast_by(const Body *body, Vec delta) {
    Box bounds = body_bounds(body), reach = box_union(bounds, box_shift(bounds, delta));
    return (Cast){body->box, exact_vec(delta), delta, reach, body->radius, body->hull};
}

// Makes a cast whose leading side ends exactly at that of `to`, even if rounding has changed the
// body's size. For a hull, it is the position that ends exactly there.
INLINE Cast body_cast_to(const Body *from, const Body *to) {
    Vec behind = body_offset(to, from);
    ExactVec motion = {facing_corner(to->box, behind), facing_corner(from->box, behind)};
    Box reach = box_union(body_bounds(from), body_bounds(to));
    // A hull's points are rounded anew at `to`, and may end short of where the motion takes them.
    if (RARELY(from->hull))
        reach = box_pad(reach, contact_slop(greater(body_scale(from), body_scale(to))));
    return (Cast){from->box, motion, exact_vec_rounded(motion), reach, from->radius, from->hull};
}

INLINE Body body_shift(Body body, Vec delta) {
    body.box =
        body.sized ? box_at(vec_add(body.box.min, delta), body.size) : box_shift(body.box, delta);
    return body;
}

// Moves the body along `axis` until its box is flush with the coordinate `limit`, on `side` of it.
INLINE Body body_against(Body body, Axis axis, double limit, int side) {
    ASSERT(side == 1 || side == -1);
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

// Moves a sharp box along `axis` until it is as close to a slope's face as it can be while clear.
INLINE Body body_on_slope(Body body, const Piece *piece, Face face, Axis axis) {
    ASSERT(body_is_box(&body) && face_is_slope(face));
    Vec outward = face_outward(piece, face);
    double limit = line_limit(line_of_segment(piece_segment(piece)),
                              facing_corner(body.box, outward), axis, face_side(face), false);
    return body_against(body, axis, limit, sign_of(vec_get(outward, axis)));
}

// Pass this as `delta` to snap a body along the axis that is nearest to the face's normal.
#define SQUARELY ((Vec){1, 1})

// Moves a sharp box flush with any face. For a slope, snap_axis() picks the axis from `delta`, the
// motion that brought the body there.
INLINE Body body_on_face(Body body, const Piece *piece, Face face, Vec delta) {
    if (face_is_slope(face))
        return body_on_slope(body, piece, face, snap_axis(delta, box_size(piece->bounds)));
    return body_against(body, face_axis(face), box_face(piece->bounds, face), face_side(face));
}

// Puts any body flush with an axis face of `core`, which is grown by `radius`.
Body body_on_grown_face(const Body *body, Box core, Face face, double radius);

// As convex_snap(), for the body of a convex pair.
Body body_on_convex(const Body *body, const Convex *other, Vec normal, Vec delta);

// As convex_land(), for the body of a convex pair. `moved` is its box on the path at that time.
Body body_at_convex_contact(const Body *body, Box moved, const ExactVec *motion,
                            const HitInterval *interval);

// The body at its time of impact with a piece, for a move by `delta`.
INLINE Body body_at_contact(Body body, Vec delta, const HitInterval *interval) {
    Impact enter = interval->enter;
    if (enter.t == 0) return body;
    Body moved = body_shift(body, vec_scale(delta, enter.t));
    if (RARELY(interval->convex)) {
        const Body start = body;
        ExactVec motion = exact_vec(delta);
        return body_at_convex_contact(&start, moved.box, &motion, interval);
    }
    return body_on_face(moved, enter.piece, enter.face, delta);
}

// The distance between two positions of one body, in the max norm.
INLINE double body_distance(const Body *a, const Body *b) {
    return vec_norm_inf(body_offset(a, b));
}

// Whether two positions differ by more than rounding.
INLINE bool has_moved(const Body *from, const Body *to) {
    return body_distance(from, to) > skin(body_scale(from));
}
