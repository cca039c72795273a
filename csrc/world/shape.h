// One shape of a world, and casts against it alone.
#pragma once

#include "geometry/body.h"
#include "world/placement.h"

// These numbers are stored in pickles.
typedef enum { SHAPE_BOX, SHAPE_SEGMENT, SHAPE_POLYGON, SHAPE_CIRCLE } ShapeKind;
typedef enum { TWO_WAY, ONE_WAY_X_HIGH, ONE_WAY_X_LOW, ONE_WAY_Y_HIGH, ONE_WAY_Y_LOW } OneWay;

// A search leaves out the shapes that have any of a set of these. A shape has one of each group.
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
// Gets the memory that the shape needs in a turned pose, and keeps it in its placement. False
// without memory. Either way the shape is unchanged.
bool shape_reserve_turn(const Shape *shape, Placement *placement);
// Puts the shape where its placement says. A turn can change shape_is_box() and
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
INLINE bool shape_was_added_as_box(const Shape *shape) { return shape->kind == SHAPE_BOX; }

INLINE double shape_radius(const Shape *shape) {
    return shape->outline ? shape->outline->radius : 0;
}
// Whether it is a sharp, upright box.
INLINE bool shape_is_box(const Shape *shape) {
    return (shape->kind == SHAPE_BOX) & !shape->outline & !shape->piece.sloped;
}
// Whether it is a sharp segment or a point, which has nothing inside it.
INLINE bool shape_is_line(const Shape *shape) { return !shape->outline && !shape_is_box(shape); }
// Whether its pieces are the edges of a polygon. If not, it has only one.
INLINE bool shape_is_filled(const Shape *shape) {
    return shape->outline && outline_is_filled(shape->outline);
}

// Whether a side that faces this way stops what meets it.
INLINE bool shape_blocks(const Shape *shape, Vec outward) {
    if (shape->one_way == TWO_WAY) return true;
    double part = shape->one_way <= ONE_WAY_X_LOW ? outward.x : outward.y;
    return shape->one_way & 1 ? part > 0 : part < 0;
}

INLINE bool shape_stops(const Shape *shape, const HitInterval *interval) {
    if (shape->one_way == TWO_WAY) return true;
    if (interval->convex) return shape_blocks(shape, interval->normal);
    return !interval->faceless &&
           shape_blocks(shape, face_outward(interval->enter.piece, interval->enter.face));
}

INLINE bool shape_is_body(const Shape *shape) { return (shape->traits & IS_BODY) != 0; }
INLINE bool shape_is_one_way(const Shape *shape) { return shape->one_way != TWO_WAY; }

// Whether it is an upright box, or a level or upright segment, and nothing more.
INLINE bool shape_is_plain_box(const Shape *shape) {
    return !shape->outline & !shape->piece.sloped;
}

// For a shape that is not filled.
INLINE const Piece *shape_only_piece(const Shape *shape) {
    return shape->outline ? shape->outline->edges : &shape->piece;
}

INLINE int32_t shape_piece_count(const Shape *shape) {
    return shape->outline ? shape->outline->count : 1;
}

// Whether a body and each piece of the shape are a box pair, which is the fast path. If not, they
// are a convex pair.
INLINE bool is_box_pair(const Body *body, const Shape *shape) {
    return body_is_box(body) && USUALLY(shape_radius(shape) == 0);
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
    double radius = shape_radius(shape);
    if (USUALLY(cast_is_box(cast) && radius == 0))
        return sweep_through_piece(cast, piece, interval);
    return convex_through_piece(cast, piece, radius, false, interval);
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
