// Overlap tests and casts against one shape.
#pragma once

#include "world/shape_kind.h"

// Whether the side that a cast hits is one that blocks.
INLINE bool shape_stops(const Shape *shape, const HitInterval *interval) {
    if (shape->one_way == TWO_WAY) return true;
    if (interval->convex) return shape_blocks(shape, interval->normal);
    return !interval->faceless &&
           shape_blocks(shape, face_outward(interval->enter.piece, interval->enter.face));
}

bool outline_overlaps(const Shape *shape, Box box);
bool shape_overlaps_convex(const Shape *shape, const Body *body);

// Open: touching does not count.
INLINE bool shape_overlaps(const Shape *shape, Box box) {
    return piece_overlaps(&shape->piece, box) && (!shape->outline || outline_overlaps(shape, box));
}
INLINE bool shape_overlaps_body(const Shape *shape, const Body *body) {
    return body_is_box(body) ? shape_overlaps(shape, body->box)
                             : shape_overlaps_convex(shape, body);
}

// Against one piece of the shape. Open, as sweep_through_piece() is. For a convex pair, `t_exit`
// means nothing.
INLINE bool piece_sweep(const Shape *shape, const Piece *piece, const Cast *cast,
                        HitInterval *interval) {
    if (USUALLY(is_box_cast(shape, cast))) return sweep_through_piece(cast, piece, interval);
    return convex_through_piece(cast, piece, shape_radius(shape), false, interval);
}

// The first contact, whatever way the shape faces. For a sweep's `t_exit`, see shape_sweep_exit().
bool outline_sweep(const Shape *shape, const Cast *cast, HitInterval *interval);
INLINE bool shape_sweep(const Shape *shape, const Cast *cast, HitInterval *interval) {
    if (shape->outline) return outline_sweep(shape, cast, interval);
    return piece_sweep(shape, &shape->piece, cast, interval);
}

// The same for a ray, which ignores a contact that is only its start. `sides` is set when a sharp
// edge or segment is met.
bool shape_ray(const Shape *shape, const Cast *ray, HitInterval *interval, Straddle *sides);

// The last time at which a sweep is in a shape, which it first met in `interval`.
double shape_sweep_exit(const Shape *shape, const Cast *cast, const HitInterval *interval);
// The same for a ray and a filled shape.
double polygon_ray_exit(const Shape *shape, const Cast *ray, const HitInterval *interval);
