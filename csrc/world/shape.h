// One shape of a world, and casts against it alone.
#pragma once

#include "world/polygon.h"

// These numbers are stored in pickles.
typedef enum { SHAPE_BOX, SHAPE_SEGMENT, SHAPE_POLYGON } ShapeKind;
typedef enum { TWO_WAY, ONE_WAY_X_HIGH, ONE_WAY_X_LOW, ONE_WAY_Y_HIGH, ONE_WAY_Y_LOW } OneWay;

// A search leaves out the shapes that have any of a set of these. A shape has one of each group.
enum {
    IS_SENSOR = 1 << 0,
    IS_BLOCKER = 1 << 1,

    IS_TWO_WAY = 1 << 2, // followed by a bit for each other OneWay
    IS_ONE_WAY = 15 << 3,

    IS_STILL = 1 << 7,
    IS_CARRIER = 1 << 8, // only while a carry runs

    IS_SEEN = 1 << 9, // scratch, within one call
};

INLINE unsigned one_way_trait(OneWay one_way) { return (unsigned)IS_TWO_WAY << one_way; }

typedef struct {
    Piece piece; // of a polygon: its bounds
    int64_t id;
    Outline *outline;  // NULL unless a polygon
    uint32_t category; // 0 once removed
    uint16_t traits;
    uint8_t kind, one_way;
} Shape;

// Whether a side that faces this way stops what meets it.
INLINE bool shape_blocks(const Shape *shape, Vec outward) {
    if (shape->one_way == TWO_WAY) return true;
    double part = shape->one_way <= ONE_WAY_X_LOW ? outward.x : outward.y;
    return shape->one_way & 1 ? part > 0 : part < 0;
}

INLINE bool shape_stops(const Shape *shape, const HitInterval *interval) {
    if (shape->one_way == TWO_WAY) return true;
    return !interval->faceless &&
           shape_blocks(shape, face_outward(interval->enter.piece, interval->enter.face));
}

bool polygon_overlaps(const Shape *shape, Box box);

// Open: touching does not count.
INLINE bool shape_overlaps(const Shape *shape, Box box) {
    return piece_overlaps(&shape->piece, box) && (!shape->outline || polygon_overlaps(shape, box));
}

// The first contact, whatever way the shape faces. For a polygon, `t_exit` means nothing.
bool polygon_sweep(const Shape *shape, const Cast *cast, HitInterval *interval);
INLINE bool shape_sweep(const Shape *shape, const Cast *cast, HitInterval *interval) {
    if (shape->outline) return polygon_sweep(shape, cast, interval);
    return sweep_through_piece(cast, &shape->piece, interval);
}

// The same for a ray, which ignores a contact that is only its start. `sides` is set when an edge
// or a segment is met.
bool shape_ray(const Shape *shape, const Cast *ray, HitInterval *interval, Straddle *sides);

// The last time at which a cast that hit a polygon is in it.
double polygon_sweep_exit(const Shape *shape, const Cast *cast);
double polygon_ray_exit(const Shape *shape, const Cast *ray);
