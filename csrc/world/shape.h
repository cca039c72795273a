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

    IS_BODY = 1 << 7,
    IS_SCENERY = 1 << 8, // anything but a body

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

// What a shape has besides its geometry.
typedef struct {
    uint32_t category;
    OneWay one_way;
    bool sensor;
} ShapeOptions;

INLINE ShapeOptions shape_options(const Shape *shape) {
    return (ShapeOptions){shape->category, (OneWay)shape->one_way,
                          (shape->traits & IS_SENSOR) != 0};
}
void shape_set_options(Shape *shape, ShapeOptions options);

// The way that the blocking side faces; zero for TWO_WAY.
INLINE Vec one_way_direction(OneWay one_way) {
    static const Vec directions[] = {[ONE_WAY_X_HIGH] = {1, 0},
                                     [ONE_WAY_X_LOW] = {-1, 0},
                                     [ONE_WAY_Y_HIGH] = {0, 1},
                                     [ONE_WAY_Y_LOW] = {0, -1}};
    return directions[one_way];
}

Shape shape_of_box(Box box, ShapeOptions options);
Shape shape_of_segment(Segment segment, ShapeOptions options);
// The shape takes over the outline.
Shape shape_of_outline(Outline *outline, ShapeOptions options);
// Without memory, false and nothing to free.
bool shape_copy(Shape *copy, const Shape *shape);
void shape_free(Shape *shape);

// A shape is defined by its kind and some points: a box's min and max corners, a segment's ends, or
// a polygon's vertices with the inside to their left. Poses and pickles deal in these.
int32_t shape_point_count(const Shape *shape);
Vec shape_point(const Shape *shape, int32_t i);
// `kind` may be any number.
bool points_define_shape(int kind, const Vec *points, int32_t count);
// Without memory, false and nothing to free.
bool shape_of_points(ShapeKind kind, const Vec *points, int32_t count, ShapeOptions options,
                     Shape *shape);

// Puts the shape where its defining points, `local`, are in a pose.
void shape_set_pose(Shape *shape, const Vec *local, const Pose *pose);

// The shape as a user sees it, where a box has four vertices.
const char *shape_kind_name(const Shape *shape);
int32_t shape_vertex_count(const Shape *shape);
Vec shape_vertex(const Shape *shape, int32_t i);
INLINE bool shape_is_box(const Shape *shape) { return shape->kind == SHAPE_BOX; }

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

INLINE bool shape_is_body(const Shape *shape) { return (shape->traits & IS_BODY) != 0; }
INLINE bool shape_is_one_way(const Shape *shape) { return shape->one_way != TWO_WAY; }

// Whether it is an upright box, or a level or upright segment, and nothing more.
INLINE bool shape_is_plain_box(const Shape *shape) {
    return !shape->outline & !shape->piece.sloped;
}

INLINE int32_t shape_piece_count(const Shape *shape) {
    return shape->outline ? shape->outline->count : 1;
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
