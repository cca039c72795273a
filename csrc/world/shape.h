// One shape of a world: its data, and how it is made and posed. world/shape_kind.h classifies it,
// and world/shape_casts.h tests it.
#pragma once

#include "geometry/body.h"
#include "world/placement.h"

// These numbers are stored in pickles.
typedef enum { SHAPE_BOX, SHAPE_SEGMENT, SHAPE_POLYGON, SHAPE_CIRCLE } ShapeKind;
typedef enum { TWO_WAY, ONE_WAY_X_HIGH, ONE_WAY_X_LOW, ONE_WAY_Y_HIGH, ONE_WAY_Y_LOW } OneWay;

// Traits. A search can exclude the shapes that have any of a set of them. A shape has one trait
// from each group.
enum {
    IS_SENSOR = 1 << 0,
    IS_BLOCKER = 1 << 1,

    IS_TWO_WAY = 1 << 2, // followed by a bit for each other OneWay
    IS_ONE_WAY = 15 << 3,

    IS_BODY = 1 << 7,
    IS_SCENERY = 1 << 8, // anything but a body
};

INLINE unsigned one_way_trait(OneWay one_way) { return (unsigned)IS_TWO_WAY << one_way; }

typedef struct {
    Piece piece; // with an outline: only the bounds of it all
    int64_t id;
    Outline *outline;  // NULL for a sharp segment, and for a sharp box that is upright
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

// The direction that the blocking side faces; zero for TWO_WAY.
INLINE Vec one_way_direction(OneWay one_way) {
    static const Vec directions[] = {[ONE_WAY_X_HIGH] = {1, 0},
                                     [ONE_WAY_X_LOW] = {-1, 0},
                                     [ONE_WAY_Y_HIGH] = {0, 1},
                                     [ONE_WAY_Y_LOW] = {0, -1}};
    return directions[one_way];
}

Shape shape_of_box(Box box, ShapeOptions options);
Shape shape_of_segment(Segment segment, ShapeOptions options);
// A circle, once it is grown.
Shape shape_of_center(Vec center, ShapeOptions options);
// The shape takes over the outline.
Shape shape_of_outline(Outline *outline, ShapeOptions options);
// Gives a new shape its radius, which may be 0. Without memory, false and the shape is as it was.
bool shape_grow(Shape *shape, double radius);
// Without memory, false and nothing to free.
bool shape_copy(Shape *copy, const Shape *shape);
void shape_free(Shape *shape);

// A shape is defined by its kind and some points: a box's min and max corners, a segment's ends, a
// circle's centre, or a polygon's vertices with the inside to their left. Poses and pickles deal in
// these.
int32_t shape_point_count(const Shape *shape);
Vec shape_point(const Shape *shape, int32_t i);
// `kind` may be any number.
bool points_define_shape(int kind, const Vec *points, int32_t count);
// Without memory, false and nothing to free.
bool shape_of_points(ShapeKind kind, const Vec *points, int32_t count, double radius,
                     ShapeOptions options, Shape *shape);

// A placement that says that the shape is at its local coordinates. NULL without memory.
Placement *shape_new_placement(const Shape *shape);
// Allocates the memory that the shape needs in a turned pose, and keeps it in its placement. False
// without memory. Either way the shape is unchanged.
bool shape_reserve_turn(const Shape *shape, Placement *placement);
// Puts the shape where its placement says. A turn can change shape_is_aabb() and
// shape_piece_count().
void shape_set_pose(Shape *shape, Placement *placement);
// Whether its points are within MAX_COORDINATE in a pose. `placement` is NULL if it has none.
bool shape_fits_pose(const Shape *shape, const Placement *placement, const Pose *pose);

// For a shape that was added as a box. It keeps its radius.
void shape_set_box(Shape *shape, Box box);

// The shape as a user sees it, where a box has four vertices.
const char *shape_kind_name(const Shape *shape);
int32_t shape_vertex_count(const Shape *shape);
Vec shape_vertex(const Shape *shape, int32_t i);

INLINE double shape_radius(const Shape *shape) {
    return shape->outline ? shape->outline->radius : 0;
}

// Whether a side that faces this way stops what meets it.
INLINE bool shape_blocks(const Shape *shape, Vec outward) {
    if (shape->one_way == TWO_WAY) return true;
    double part = shape->one_way <= ONE_WAY_X_LOW ? outward.x : outward.y;
    return shape->one_way & 1 ? part > 0 : part < 0;
}

// For a shape that is not filled.
INLINE const Piece *shape_only_piece(const Shape *shape) {
    ASSERT(!shape->outline || shape->outline->count == 1);
    return shape->outline ? shape->outline->edges : &shape->piece;
}

INLINE int32_t shape_piece_count(const Shape *shape) {
    return shape->outline ? shape->outline->count : 1;
}
