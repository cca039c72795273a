#include "world/shape_kind.h"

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
    ASSERT(box.min.x <= box.max.x && box.min.y <= box.max.y);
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
    ASSERT(radius >= 0);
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

// Makes the shape one piece. A sharp piece needs no outline, so the shape's outline is then
// returned for the caller to keep or free.
static Outline *set_only_piece(Shape *shape, Piece piece) {
    Outline *outline = shape->outline;
    if (!outline || outline->radius == 0) {
        shape->outline = NULL;
        shape->piece = piece;
        return outline;
    }
    outline->count = 1;
    outline->edges[0] = piece;
    shape->piece = piece_of_box(outline_bounds(outline));
    return NULL;
}

void shape_set_box(Shape *shape, Box box) {
    outline_free(set_only_piece(shape, piece_of_box(box)));
}

Placement *shape_new_placement(const Shape *shape) {
    Placement *placement = placement_new(shape_point_count(shape));
    for (int32_t i = 0; placement && i < placement->count; i++)
        placement->local[i] = shape_point(shape, i);
    return placement;
}

bool shape_reserve_turn(const Shape *shape, Placement *placement) {
    if (shape->kind != SHAPE_BOX || shape->outline || placement->spare) return true;
    placement->spare = outline_of_piece(shape->piece, 0);
    return placement->spare != NULL;
}

// A box with no width or no height turns as the segment that it is.
static void set_box_pose(Shape *shape, Placement *placement) {
    const Pose *pose = &placement->pose;
    Box local = {placement->local[0], placement->local[1]};
    bool upright = pose_is_upright(pose);
    if (USUALLY(upright) || local.min.x == local.max.x || local.min.y == local.max.y) {
        Piece piece =
            piece_of_segment((Segment){pose_apply(pose, local.min), pose_apply(pose, local.max)});
        Outline *spare =
            set_only_piece(shape, upright || !piece.sloped ? piece_of_box(piece.bounds) : piece);
        if (spare) placement->spare = spare;
        return;
    }
    if (!shape->outline) {
        ASSERT(placement->spare);
        shape->outline = placement->spare;
        placement->spare = NULL;
    }
    outline_set_turned_box(shape->outline, local, pose);
    shape->piece = piece_of_box(outline_bounds(shape->outline));
}

void shape_set_pose(Shape *shape, Placement *placement) {
    ASSERT(placement->count == shape_point_count(shape));
    const Pose *pose = &placement->pose;
    const Vec *local = placement->local;
    if (shape->kind == SHAPE_BOX) {
        set_box_pose(shape, placement);
    } else if (shape->kind == SHAPE_POLYGON) {
        outline_set_pose(shape->outline, local, pose);
        shape->piece.bounds = outline_bounds(shape->outline);
    } else {
        Vec last = local[shape_point_count(shape) - 1];
        set_only_piece(
            shape, piece_of_segment((Segment){pose_apply(pose, local[0]), pose_apply(pose, last)}));
    }
}

bool shape_fits_pose(const Shape *shape, const Placement *placement, const Pose *pose) {
    for (int32_t i = 0; i < shape_vertex_count(shape); i++) {
        Vec local = shape_vertex(shape, i);
        if (placement)
            local = shape->kind == SHAPE_BOX
                        ? box_corner((Box){placement->local[0], placement->local[1]}, i)
                        : placement->local[i];
        if (vec_norm_inf(pose_apply(pose, local)) > MAX_COORDINATE) return false;
    }
    return true;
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
    if (shape_is_filled(shape)) return outline_point(shape->outline, i);
    const Piece *piece = shape_only_piece(shape);
    return piece->sloped ? shape_point(shape, i / 2) : box_corner(piece->bounds, i);
}
