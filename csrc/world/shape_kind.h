// What kind a shape is. Code that picks a path for a shape asks here, and does not read `kind`.
//
// `kind` records how the shape was added. Queries depend on the form that it has now, which a
// radius or a rotation changes:
//
//   Form                            Stored as                  Predicate
//   sharp, axis-aligned box         `piece`                    shape_is_aabb()
//   sharp segment or point          `piece`                    shape_is_sharp_segment()
//   either of those with a radius   an outline of one piece    neither, and not filled
//   polygon or rotated box          an outline of its edges    shape_is_filled()
#pragma once

#include "world/shape.h"

INLINE bool shape_was_added_as_box(const Shape *shape) { return shape->kind == SHAPE_BOX; }
INLINE bool shape_is_body(const Shape *shape) { return (shape->traits & IS_BODY) != 0; }
INLINE bool shape_is_one_way(const Shape *shape) { return shape->one_way != TWO_WAY; }

// A sharp, axis-aligned box, or a sharp segment along an axis. Its bounds are the whole shape, so a
// test of the bounds is exact.
INLINE bool shape_equals_bounds(const Shape *shape) {
    return !shape->outline & !shape->piece.sloped;
}

// A sharp, axis-aligned box. Unlike a segment it has an inside, in which a ray can start.
INLINE bool shape_is_aabb(const Shape *shape) {
    return shape_was_added_as_box(shape) & shape_equals_bounds(shape);
}

// Such a box that blocks from every side, which is all that the vector kernels handle.
INLINE bool shape_is_solid_aabb(const Shape *shape) {
    return shape_is_aabb(shape) & !shape_is_one_way(shape);
}

// A segment or a point with no radius, and so with no inside.
INLINE bool shape_is_sharp_segment(const Shape *shape) {
    return !shape->outline && !shape_is_aabb(shape);
}

// Its pieces are the edges of a polygon. Any other shape has one piece.
INLINE bool shape_is_filled(const Shape *shape) {
    return shape->outline && outline_is_filled(shape->outline);
}

// The dispatch between the two kinds of pair. A sharp box and a piece with no radius are a box
// pair, which has a fast path. Any other two are a convex pair.
INLINE bool is_box_pair(const Body *body, const Shape *shape) {
    return body_is_box(body) && USUALLY(shape_radius(shape) == 0);
}
INLINE bool is_box_cast(const Shape *shape, const Cast *cast) {
    return cast_is_box(cast) && shape_radius(shape) == 0;
}
