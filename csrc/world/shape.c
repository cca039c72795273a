#include "world/shape.h"

void shape_set_options(Shape *shape, ShapeOptions options) {
    unsigned kept = shape->traits & ~(unsigned)(IS_SENSOR | IS_BLOCKER | IS_TWO_WAY | IS_ONE_WAY);
    shape->traits = (uint16_t)(kept | (options.sensor ? IS_SENSOR : IS_BLOCKER) |
                               one_way_trait(options.one_way));
    shape->category = options.category;
    shape->one_way = (uint8_t)options.one_way;
}

static Shape new_shape(ShapeKind kind, Piece piece, ShapeOptions options) {
    Shape shape = {.piece = piece, .traits = IS_SCENERY, .kind = (uint8_t)kind};
    shape_set_options(&shape, options);
    return shape;
}

Shape shape_of_box(Box box, ShapeOptions options) {
    return new_shape(SHAPE_BOX, piece_of_box(box), options);
}

Shape shape_of_segment(Segment segment, ShapeOptions options) {
    return new_shape(SHAPE_SEGMENT, piece_of_segment(segment), options);
}

Shape shape_of_center(Vec center, ShapeOptions options) {
    return new_shape(SHAPE_CIRCLE, piece_of_box(box_of_point(center)), options);
}

Shape shape_of_outline(Outline *outline, ShapeOptions options) {
    Shape shape = new_shape(SHAPE_POLYGON, piece_of_box(outline_bounds(outline)), options);
    shape.outline = outline;
    return shape;
}

bool shape_grow(Shape *shape, double radius) {
    if (radius == 0) return true;
    if (!shape->outline) shape->outline = outline_of_piece(shape->piece, radius);
    if (!shape->outline) return false;
    shape->outline->radius = radius;
    shape->piece = piece_of_box(outline_bounds(shape->outline));
    return true;
}

bool shape_copy(Shape *copy, const Shape *shape) {
    *copy = *shape;
    if (shape->outline) copy->outline = outline_copy(shape->outline);
    return copy->outline || !shape->outline;
}

void shape_free(Shape *shape) {
    if (shape->outline) outline_free(shape->outline);
    shape->outline = NULL;
}

int32_t shape_point_count(const Shape *shape) {
    if (shape->kind == SHAPE_POLYGON) return shape->outline->count;
    return shape->kind == SHAPE_CIRCLE ? 1 : 2;
}

Vec shape_point(const Shape *shape, int32_t i) {
    if (shape->kind == SHAPE_POLYGON) return outline_point(shape->outline, i);
    Segment ends = piece_segment(shape_only_piece(shape)); // of a box, from min to max
    return i == 0 ? ends.a : ends.b;
}

bool points_define_shape(int kind, const Vec *points, int32_t count) {
    switch (kind) {
    case SHAPE_BOX:
        return count == 2 && points[0].x <= points[1].x && points[0].y <= points[1].y;
    case SHAPE_SEGMENT:
        return count == 2;
    case SHAPE_CIRCLE:
        return count == 1;
    case SHAPE_POLYGON:
        return count >= 3;
    default:
        return false;
    }
}

// The one piece of a box, a segment or a circle, from its first and last points.
static Piece piece_between(ShapeKind kind, Vec a, Vec b) {
    return kind == SHAPE_BOX ? piece_of_box((Box){a, b}) : piece_of_segment((Segment){a, b});
}

bool shape_of_points(ShapeKind kind, const Vec *points, int32_t count, double radius,
                     ShapeOptions options, Shape *shape) {
    if (kind == SHAPE_POLYGON) {
        Outline *outline = outline_restore((const double *)points, count);
        if (!outline) return false;
        *shape = shape_of_outline(outline, options);
    } else {
        *shape = new_shape(kind, piece_between(kind, points[0], points[count - 1]), options);
    }
    return shape_grow(shape, radius);
}

// A sharp piece needs no outline.
static void set_only_piece(Shape *shape, Piece piece) {
    if (shape->outline && shape->outline->radius == 0) shape_free(shape);
    if (shape->outline) {
        shape->outline->count = 1;
        shape->outline->edges[0] = piece;
        piece = piece_of_box(outline_bounds(shape->outline));
    }
    shape->piece = piece;
}

void shape_set_box(Shape *shape, Box box) { set_only_piece(shape, piece_of_box(box)); }

void shape_set_pose(Shape *shape, const Vec *local, const Pose *pose) {
    if (shape->kind == SHAPE_POLYGON) {
        outline_set_pose(shape->outline, local, pose);
        shape->piece.bounds = outline_bounds(shape->outline);
    } else {
        set_only_piece(shape, piece_between((ShapeKind)shape->kind, pose_apply(pose, local[0]),
                                            pose_apply(pose, local[shape_point_count(shape) - 1])));
    }
}

const char *shape_kind_name(const Shape *shape) {
    static const char *const names[] = {[SHAPE_BOX] = "box",
                                        [SHAPE_SEGMENT] = "segment",
                                        [SHAPE_POLYGON] = "polygon",
                                        [SHAPE_CIRCLE] = "circle"};
    return names[shape->kind];
}

int32_t shape_vertex_count(const Shape *shape) {
    return shape->kind == SHAPE_BOX ? 4 : shape_point_count(shape);
}

Vec shape_vertex(const Shape *shape, int32_t i) {
    if (shape->kind != SHAPE_BOX) return shape_point(shape, i);
    return box_corner(shape_only_piece(shape)->bounds, i);
}
