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

Shape shape_of_outline(Outline *outline, ShapeOptions options) {
    Shape shape = new_shape(SHAPE_POLYGON, piece_of_box(outline_bounds(outline)), options);
    shape.outline = outline;
    return shape;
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
    return shape->kind == SHAPE_POLYGON ? shape->outline->count : 2;
}

Vec shape_point(const Shape *shape, int32_t i) {
    if (shape->kind == SHAPE_POLYGON) return outline_point(shape->outline, i);
    Segment ends = piece_segment(&shape->piece); // of a box, from min to max
    return i == 0 ? ends.a : ends.b;
}

bool points_define_shape(int kind, const Vec *points, int32_t count) {
    switch (kind) {
    case SHAPE_BOX:
        return count == 2 && points[0].x <= points[1].x && points[0].y <= points[1].y;
    case SHAPE_SEGMENT:
        return count == 2;
    case SHAPE_POLYGON:
        return count >= 3;
    default:
        return false;
    }
}

// The one piece of a box or a segment.
static Piece piece_between(ShapeKind kind, Vec a, Vec b) {
    return kind == SHAPE_BOX ? piece_of_box((Box){a, b}) : piece_of_segment((Segment){a, b});
}

bool shape_of_points(ShapeKind kind, const Vec *points, int32_t count, ShapeOptions options,
                     Shape *shape) {
    if (kind != SHAPE_POLYGON) {
        *shape = new_shape(kind, piece_between(kind, points[0], points[1]), options);
        return true;
    }
    Outline *outline = outline_restore((const double *)points, count);
    if (outline) *shape = shape_of_outline(outline, options);
    return outline != NULL;
}

void shape_set_pose(Shape *shape, const Vec *local, const Pose *pose) {
    if (shape->kind == SHAPE_POLYGON) {
        outline_set_pose(shape->outline, local, pose);
        shape->piece.bounds = outline_bounds(shape->outline);
    } else {
        shape->piece = piece_between((ShapeKind)shape->kind, pose_apply(pose, local[0]),
                                     pose_apply(pose, local[1]));
    }
}

const char *shape_kind_name(const Shape *shape) {
    static const char *const names[] = {
        [SHAPE_BOX] = "box", [SHAPE_SEGMENT] = "segment", [SHAPE_POLYGON] = "polygon"};
    return names[shape->kind];
}

int32_t shape_vertex_count(const Shape *shape) {
    return shape->kind == SHAPE_BOX ? 4 : shape_point_count(shape);
}

Vec shape_vertex(const Shape *shape, int32_t i) {
    if (shape->kind != SHAPE_BOX) return shape_point(shape, i);
    Box box = shape->piece.bounds;
    return (Vec){i == 0 || i == 3 ? box.min.x : box.max.x, i < 2 ? box.min.y : box.max.y};
}

// For a box that no edge overlaps.
static bool polygon_surrounds(const Shape *shape, Box box) {
    return box_contains(shape->piece.bounds, box) &&
           outline_contains(shape->outline, box.min, (Motion){box.max, box.min});
}

// A box with no width or no height can go in at a vertex, without cutting an edge.
static bool enters_at(const Shape *shape, Box flat, Vec vertex) {
    return box_contains(flat, box_of_point(vertex)) &&
           (outline_contains(shape->outline, vertex, (Motion){flat.max, vertex}) ||
            outline_contains(shape->outline, vertex, (Motion){flat.min, vertex}));
}

bool polygon_overlaps(const Shape *shape, Box box) {
    bool flat = (box.min.x == box.max.x) != (box.min.y == box.max.y);
    EdgeSearch search;
    search_edges_in(&search, shape->outline, box);
    for (const Piece *edge; (edge = next_edge(&search));)
        if (piece_overlaps(edge, box) || (flat && enters_at(shape, box, piece_segment(edge).a)))
            return true;
    return polygon_surrounds(shape, box);
}

static void search_edges_on(EdgeSearch *search, const Shape *shape, const Cast *cast) {
    search_edges(search, shape->outline, cast->reach, cast->box, cast->delta);
}

static bool goes_before(const Cast *cast, const HitInterval *a, const HitInterval *b) {
    int order = interval_order(cast, a, b);
    return order ? order < 0 : piece_order(a->enter.piece, b->enter.piece) < 0;
}

bool polygon_sweep(const Shape *shape, const Cast *cast, HitInterval *interval) {
    bool found = false;
    EdgeSearch search;
    search_edges_on(&search, shape, cast);
    for (const Piece *edge; (edge = next_edge(&search));) {
        HitInterval next;
        if (!sweep_through_piece(cast, edge, &next) || !face_is_exposed(edge, next.enter.face))
            continue;
        if (found && !goes_before(cast, &next, interval)) continue;
        *interval = next;
        if (next.rank == RANK_INSIDE) return true;
        found = true;
        walk_shorten(&search.walk, next.enter.t);
    }
    if (!polygon_surrounds(shape, cast->box)) return found;
    *interval = interval_from_inside(&shape->piece, 1);
    return true;
}

// The side_of() an edge on which `point + delta` lies, though no float need be at that place.
static int side_after(Segment edge, Vec point, Vec delta) {
    Cross offset = {motion_along(edge), {point, edge.a}}, loss = {motion_by(delta), offset.u};
    double offset_size, loss_size;
    double estimate = cross_estimate(&offset, &offset_size) - cross_estimate(&loss, &loss_size);
    if (fabs(estimate) > (CROSS_ERROR * (offset_size + loss_size)) + CROSS_FLOOR)
        return sign_of(estimate);
    Cross one = {motion_by((Vec){1, 0}), motion_by((Vec){0, 1})};
    return cross_ratio_order(&offset, &one, &loss, &one);
}

// For a box that ends on no edge. Counts the edges above the exact end of its min corner, since
// rounding could take a small box across one.
static bool ends_inside(const Shape *shape, const Cast *cast) {
    Vec corner = cast->box.min, delta = cast->delta, end = vec_add(corner, delta);
    if (!box_contains(shape->piece.bounds, box_of_point(end))) return false;
    bool inside = false;
    EdgeSearch search;
    search_edges_in(&search, shape->outline, (Box){end, {end.x, INFINITY}});
    for (const Piece *edge; (edge = next_edge(&search));) {
        if (difference_order(edge->bounds.min.x, corner.x, delta.x, 0) > 0 ||
            difference_order(edge->bounds.max.x, corner.x, delta.x, 0) <= 0)
            continue;
        if (side_after(piece_segment(edge), corner, delta) == (edge->flip_x ? 1 : -1))
            inside = !inside;
    }
    return inside;
}

double polygon_sweep_exit(const Shape *shape, const Cast *cast) {
    double last = 0;
    EdgeSearch search;
    search_edges_on(&search, shape, cast);
    for (const Piece *edge; (edge = next_edge(&search));) {
        HitInterval interval;
        if (sweep_through_piece(cast, edge, &interval)) last = greater(interval.t_exit, last);
    }
    // From the last edge on, the box is wholly inside or wholly outside.
    return last < 1 && ends_inside(shape, cast) ? 1 : last;
}

// Keeps the earlier of two contacts of a ray with a polygon's edges.
static void keep_first(const Cast *ray, bool found, HitInterval next, Straddle next_sides,
                       HitInterval *first, Straddle *sides) {
    if (!next.faceless && (next_sides.a == 0 || next_sides.b == 0))
        next.rank = rank_at_end(next.rank);
    bool corner = found && next.rank + first->rank == RANK_Y_END + RANK_X_END &&
                  (next.rank == RANK_Y_END || first->rank == RANK_Y_END) &&
                  impact_order(ray, next.enter, first->enter) == 0;
    if (!found || goes_before(ray, &next, first)) {
        *first = next;
        *sides = next_sides;
    }
    if (corner) first->rank = RANK_CORNER;
}

static bool polygon_ray(const Shape *shape, const Cast *ray, HitInterval *interval,
                        Straddle *sides) {
    bool found = false;
    EdgeSearch search;
    search_edges_on(&search, shape, ray);
    for (const Piece *edge; (edge = next_edge(&search));) {
        HitInterval next;
        Straddle next_sides;
        if (!ray_through_segment(ray, edge, &next, &next_sides) || next_sides.start > 0) continue;
        // An edge that only the start touches counts if the ray goes in there.
        if (next.t_exit == 0 &&
            (next_sides.end <= 0 || !outline_contains(shape->outline, ray->box.min, ray->motion)))
            continue;
        keep_first(ray, found, next, next_sides, interval, sides);
        found = true;
        walk_shorten(&search.walk, interval->enter.t);
    }
    return found;
}

bool shape_ray(const Shape *shape, const Cast *ray, HitInterval *interval, Straddle *sides) {
    if (shape->kind != SHAPE_SEGMENT && shape_overlaps(shape, ray->box)) {
        *interval = interval_from_inside(&shape->piece, 1);
        return true;
    }
    if (vec_is_zero(ray->delta)) return false;
    if (shape->outline) return polygon_ray(shape, ray, interval, sides);
    bool met = shape->kind == SHAPE_BOX ? ray_through_box(ray, &shape->piece, interval)
                                        : ray_through_segment(ray, &shape->piece, interval, sides);
    return met && interval->t_exit > 0;
}

double polygon_ray_exit(const Shape *shape, const Cast *ray) {
    if (polygon_surrounds(shape, box_of_point(ray_path(ray).b))) return 1;
    double last = 0;
    EdgeSearch search;
    search_edges_on(&search, shape, ray);
    for (const Piece *edge; (edge = next_edge(&search));) {
        HitInterval interval;
        Straddle sides;
        if (ray_through_segment(ray, edge, &interval, &sides))
            last = greater(interval.t_exit, last);
    }
    return last;
}
