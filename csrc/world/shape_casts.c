// Overlaps and casts against one shape, where that is more than a box pair.

#include "world/shape.h"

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

// The same for a hull, which is round or has an area.
static bool polygon_surrounds_hull(const Shape *shape, Box position, const Hull *hull) {
    Vec room[MOST_CORE_POINTS];
    Convex own = convex_of_core(position, hull, 0, room);
    Vec first = own.points[0];
    if (!box_contains(shape->piece.bounds, box_of_point(first))) return false;
    if (own.count == 1) return outline_contains(shape->outline, first, motion_by((Vec){0, 0}));
    return outline_contains_left_of(shape->outline, first, (Motion){own.points[1], first});
}

INLINE bool polygon_surrounds_core(const Shape *shape, Box box, const Hull *hull) {
    return RARELY(hull) ? polygon_surrounds_hull(shape, box, hull) : polygon_surrounds(shape, box);
}

bool shape_overlaps_convex(const Shape *shape, const Body *body) {
    Radius radius = {body->radius, shape_radius(shape)};
    if (!shape_is_filled(shape))
        return convex_overlaps_piece(body->box, body->hull, shape_only_piece(shape), radius);
    EdgeSearch search;
    search_edges_in(&search, shape->outline, body_bounds(body));
    for (const Piece *edge; (edge = next_edge(&search));)
        if (convex_overlaps_piece(body->box, body->hull, edge, radius)) return true;
    return polygon_surrounds_core(shape, body->box, body->hull);
}

bool outline_overlaps(const Shape *shape, Box box) {
    if (RARELY(shape->outline->radius > 0)) {
        Body body = body_of_box(box);
        return shape_overlaps_convex(shape, &body);
    }
    bool flat = (box.min.x == box.max.x) != (box.min.y == box.max.y);
    EdgeSearch search;
    search_edges_in(&search, shape->outline, box);
    for (const Piece *edge; (edge = next_edge(&search));)
        if (piece_overlaps(edge, box) || (flat && enters_at(shape, box, piece_segment(edge).a)))
            return true;
    return polygon_surrounds(shape, box);
}

static bool goes_before(const Cast *cast, const HitInterval *a, const HitInterval *b) {
    int order = interval_order(cast, a, b);
    return order ? order < 0 : piece_order(a->enter.piece, b->enter.piece) < 0;
}

bool outline_sweep(const Shape *shape, const Cast *cast, HitInterval *interval) {
    if (!shape_is_filled(shape)) return piece_sweep(shape, shape->outline->edges, cast, interval);
    bool found = false;
    EdgeSearch search;
    search_edges_on(&search, shape->outline, cast);
    for (const Piece *edge; (edge = next_edge(&search));) {
        HitInterval next;
        if (!piece_sweep(shape, edge, cast, &next) || !face_is_exposed(edge, next.enter.face))
            continue;
        if (found && !goes_before(cast, &next, interval)) continue;
        *interval = next;
        if (next.rank == RANK_INSIDE) return true;
        found = true;
        walk_shorten(&search.walk, next.enter.t);
    }
    if (!polygon_surrounds_core(shape, cast->box, cast->hull)) return found;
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

// The lower side of a core, from its leftmost vertex. The core lies just above it.
static Motion lower_left_side(const Cast *cast) {
    if (USUALLY(!cast->hull)) return (Motion){cast->box.min, cast->box.min};
    Vec room[MOST_CORE_POINTS];
    Convex own = convex_of_core(cast->box, cast->hull, cast->radius, room);
    int least = 0;
    for (int i = 1; i < own.count; i++)
        if (point_order(own.points[i], own.points[least]) < 0) least = i;
    return (Motion){own.points[next_vertex(&own, least)], own.points[least]};
}

// For a body that ends on no edge. Counts the edges above the exact end of its leftmost corner,
// since rounding could take a small body across one.
static bool ends_inside(const Shape *shape, const Cast *cast) {
    Motion lower = lower_left_side(cast);
    Vec corner = lower.from, delta = cast->delta, end = vec_add(corner, delta);
    if (!box_contains(shape->piece.bounds, box_of_point(end))) return false;
    bool inside = false;
    EdgeSearch search;
    search_edges_above(&search, shape->outline, end);
    for (const Piece *edge; (edge = next_edge(&search));) {
        if (difference_order(edge->bounds.min.x, corner.x, delta.x, 0) > 0 ||
            difference_order(edge->bounds.max.x, corner.x, delta.x, 0) <= 0)
            continue;
        int side = side_after(piece_segment(edge), corner, delta);
        if (side == 0) side = cross_sign((Cross){motion_along(piece_segment(edge)), lower});
        if (side == (edge->flip_x ? 1 : -1)) inside = !inside;
    }
    return inside;
}

double polygon_sweep_exit(const Shape *shape, const Cast *cast) {
    double last = 0;
    EdgeSearch search;
    search_edges_on(&search, shape->outline, cast);
    for (const Piece *edge; (edge = next_edge(&search));) {
        HitInterval interval;
        if (piece_sweep(shape, edge, cast, &interval)) last = greater(interval.t_exit, last);
    }
    // From the last edge on, the body is wholly inside or wholly outside.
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
    search_edges_on(&search, shape->outline, ray);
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

static bool round_ray(const Shape *shape, const Cast *ray, HitInterval *interval) {
    bool found = false;
    EdgeSearch search;
    search_edges_on(&search, shape->outline, ray);
    for (const Piece *edge; (edge = next_edge(&search));) {
        HitInterval next;
        if (!convex_through_piece(ray, edge, shape->outline->radius, true, &next) ||
            next.t_exit == 0 || (found && !goes_before(ray, &next, interval)))
            continue;
        *interval = next;
        found = true;
        walk_shorten(&search.walk, next.enter.t);
    }
    return found;
}

bool shape_ray(const Shape *shape, const Cast *ray, HitInterval *interval, Straddle *sides) {
    if (!shape_is_line(shape) && shape_overlaps(shape, ray->box)) {
        if (shape->outline && !shape_is_filled(shape))
            return convex_through_piece(ray, shape->outline->edges, shape->outline->radius, true,
                                        interval);
        *interval = interval_from_inside(&shape->piece, 1);
        return true;
    }
    if (vec_is_zero(ray->delta)) return false;
    if (shape->outline)
        return shape->outline->radius > 0 ? round_ray(shape, ray, interval)
                                          : polygon_ray(shape, ray, interval, sides);
    bool met = shape_is_box(shape) ? ray_through_box(ray, &shape->piece, interval)
                                   : ray_through_segment(ray, &shape->piece, interval, sides);
    return met && interval->t_exit > 0;
}

double polygon_ray_exit(const Shape *shape, const Cast *ray) {
    if (polygon_surrounds(shape, box_of_point(ray_path(ray).b))) return 1;
    double last = 0;
    EdgeSearch search;
    search_edges_on(&search, shape->outline, ray);
    for (const Piece *edge; (edge = next_edge(&search));) {
        HitInterval interval;
        Straddle sides;
        double radius = shape->outline->radius;
        if (radius > 0 ? convex_through_piece(ray, edge, radius, true, &interval)
                       : ray_through_segment(ray, edge, &interval, &sides))
            last = greater(interval.t_exit, last);
    }
    return last;
}
