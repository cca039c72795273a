// Overlaps and casts against one shape, where that is more than a box pair.

#include "world/edge_queue.h"

// Whether a box is inside the polygon, given that no edge overlaps it.
static bool polygon_surrounds(const Shape *shape, Box box) {
    return box_contains(shape->piece.bounds, box) &&
           outline_contains(shape->outline, box.min, (ExactVec){box.max, box.min});
}

// A box with no width or no height can go in at a vertex, without cutting an edge.
static bool enters_at(const Shape *shape, Box flat, Vec vertex) {
    return box_contains(flat, box_of_point(vertex)) &&
           (outline_contains(shape->outline, vertex, (ExactVec){flat.max, vertex}) ||
            outline_contains(shape->outline, vertex, (ExactVec){flat.min, vertex}));
}

// The same for a hull, which is round or has an area.
static bool polygon_surrounds_hull(const Shape *shape, Box position, const Hull *hull) {
    Vec storage[MOST_CORE_POINTS];
    Convex own = convex_of_core(position, hull, 0, storage);
    Vec first = own.points[0];
    if (!box_contains(shape->piece.bounds, box_of_point(first))) return false;
    if (own.count == 1) return outline_contains(shape->outline, first, exact_vec((Vec){0, 0}));
    return outline_contains_left_of(shape->outline, first, (ExactVec){own.points[1], first});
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

// These two give the first edge that is met from outside, or else one that the cast starts in.
static bool box_meets_edges(const Shape *shape, const Cast *cast, HitInterval *interval) {
    bool found = false;
    EdgeQueue queue;
    queue_edges(&queue, shape, cast, false);
    for (const Piece *edge; (edge = next_queued_edge(&queue, found ? interval->enter.t : 1));) {
        HitInterval next;
        if (!sweep_through_piece(cast, edge, &next) || !face_is_exposed(edge, next.enter.face))
            continue;
        if (found && !goes_before(cast, &next, interval)) continue;
        *interval = next;
        found = true;
        if (next.rank == RANK_INSIDE) break;
        walk_shorten(&queue.search.walk, next.enter.t);
    }
    return found;
}

static bool convex_meets_edges(const Shape *shape, const Cast *cast, HitInterval *interval) {
    double radius = shape->outline->radius;
    const Piece *first = NULL;
    ConvexHit hits[2], *best = &hits[0], *next = &hits[1];
    EdgeQueue queue;
    queue_edges(&queue, shape, cast, false);
    for (const Piece *edge; (edge = next_queued_edge(&queue, first ? best->enter.t : 1));) {
        if (!convex_meets_piece(cast, edge, radius, false, next) ||
            convex_hit_is_from_behind(edge, next))
            continue;
        int order = first ? convex_hit_order(&cast->motion, next, best) : -1;
        if ((order ? order : piece_order(edge, first)) >= 0) continue;
        ConvexHit *spare = best;
        best = next;
        next = spare;
        first = edge;
        if (best->rank == RANK_INSIDE) break;
        walk_shorten(&queue.search.walk, best->enter.t);
    }
    if (first) interval_of_convex_hit(cast, first, radius, best, interval);
    return first != NULL;
}

bool outline_sweep(const Shape *shape, const Cast *cast, HitInterval *interval) {
    if (!shape_is_filled(shape)) return piece_sweep(shape, shape->outline->edges, cast, interval);
    bool found =
        (is_box_cast(shape, cast) ? box_meets_edges : convex_meets_edges)(shape, cast, interval);
    if ((found && interval->rank == RANK_INSIDE) ||
        !polygon_surrounds_core(shape, cast->box, cast->hull))
        return found;
    *interval = interval_from_inside(&shape->piece, 1);
    return true;
}

// The side_of() an edge on which the exact sum `point + delta` lies.
static int side_after(Segment edge, Vec point, Vec delta) {
    Cross offset = {exact_vec_along(edge), {point, edge.a}}, loss = {exact_vec(delta), offset.u};
    double offset_size, loss_size;
    double estimate = cross_estimate(&offset, &offset_size) - cross_estimate(&loss, &loss_size);
    if (fabs(estimate) > (CROSS_ERROR * (offset_size + loss_size)) + CROSS_FLOOR)
        return sign_of(estimate);
    Cross one = {exact_vec((Vec){1, 0}), exact_vec((Vec){0, 1})};
    return cross_ratio_order(&offset, &one, &loss, &one);
}

// The lower side of a core, from its leftmost vertex. The core lies just above it.
static ExactVec lower_left_side(const Cast *cast) {
    if (USUALLY(!cast->hull)) return (ExactVec){cast->box.min, cast->box.min};
    Vec storage[MOST_CORE_POINTS];
    Convex own = convex_of_core(cast->box, cast->hull, cast->radius, storage);
    int least = 0;
    for (int i = 1; i < own.count; i++)
        if (point_order(own.points[i], own.points[least]) < 0) least = i;
    return (ExactVec){own.points[next_vertex(&own, least)], own.points[least]};
}

// Whether a body that ends on no edge ends inside. It counts the edges above the exact end of its
// leftmost corner, since rounding could take a small body across one.
static bool ends_inside(const Shape *shape, const Cast *cast) {
    ExactVec lower = lower_left_side(cast);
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
        if (side == 0) side = cross_sign((Cross){exact_vec_along(piece_segment(edge)), lower});
        if (side == (edge->flip_x ? 1 : -1)) inside = !inside;
    }
    return inside;
}

// Whether a round body surely overlaps an edge a little before the time `t`.
static bool is_inside_before(const ConservativeCast *conservative, const Piece *edge, double t) {
    if (conservative->length <= conservative->margin) return false;
    Segment ends = piece_seen_from(conservative, edge);
    Vec place =
        vec_scale(conservative->along,
                  (t * conservative->length) - (conservative->radius / 16) - conservative->margin);
    Vec side = vec_sub(ends.b, ends.a), offset = vec_sub(place, ends.a);
    double share = clamp(vec_dot(offset, side) / vec_dot(side, side), 0, 1);
    return vec_length(vec_sub(offset, vec_scale(side, share))) <
           conservative->radius - conservative->margin;
}

// The `t_exit` of a cast against one edge, or at most 0 if it misses.
static double edge_exit(const Shape *shape, const Piece *edge, const Cast *cast,
                        const EdgeQueue *queue) {
    if (is_box_cast(shape, cast)) {
        HitInterval interval;
        return sweep_through_piece(cast, edge, &interval) ? interval.t_exit : 0;
    }
    double radius = shape->outline->radius, t = convex_time_out_of_piece(cast, edge, radius);
    if (t <= 0 || (queue->ranked && !cast->hull && is_inside_before(&queue->conservative, edge, t)))
        return t;
    ConvexHit hit;
    return convex_meets_piece(cast, edge, radius, false, &hit) ? greater(t, hit.enter.t) : 0;
}

static double polygon_sweep_exit(const Shape *shape, const Cast *cast) {
    double last = 0;
    EdgeQueue queue;
    queue_edges(&queue, shape, cast, true);
    for (const Piece *edge; last < 1 && (edge = next_queued_edge(&queue, last));)
        last = greater(edge_exit(shape, edge, cast, &queue), last);
    // From the last edge on, the body is wholly inside or wholly outside.
    return last < 1 && ends_inside(shape, cast) ? 1 : last;
}

double shape_sweep_exit(const Shape *shape, const Cast *cast, const HitInterval *interval) {
    double t = interval->t_exit;
    if (shape_is_filled(shape)) {
        t = polygon_sweep_exit(shape, cast);
    } else if (interval->convex) {
        t = convex_time_out_of_piece(cast, shape_only_piece(shape), shape_radius(shape));
    }
    return greater(t, interval->enter.t);
}

// The edges that a ray's line may cross, of a polygon with no tree. Bit i stands for edge i.
typedef struct {
    unsigned inward, outward;
} Crossings;

// The inside is to the left of an edge, so a ray that enters has that edge's start to its own left.
// Each estimate is within 4 units of 2^-53 of its products, whose sum is at most `size`.
INLINE Crossings find_crossings(const Shape *shape, const Cast *ray) {
    ASSERT(shape->outline->count <= MOST_EDGES_WITHOUT_TREE);
    const Outline *outline = shape->outline;
    Vec start = ray->box.min, d = ray->delta;
    double size =
        (fabs(d.x) + fabs(d.y)) * box_norm_inf(box_shift(shape->piece.bounds, vec_negate(start)));
    double error = (CROSS_ERROR * size) + CROSS_FLOOR;
    unsigned left = 0, right = 0;
    for (int i = 0; i < outline->count; i++) {
        double side = vec_cross(d, vec_sub(outline_point(outline, i), start));
        left |= (unsigned)(side >= -error) << i;
        right |= (unsigned)(side <= error) << i;
    }
    int last = outline->count - 1;
    return (Crossings){left & ((right >> 1) | (right << last)),
                       right & ((left >> 1) | (left << last))};
}

// The edges that a ray may go in by, or else meet in any way.
INLINE void search_ray_edges(EdgeSearch *search, const Shape *shape, const Cast *ray,
                             bool only_inward) {
    if (shape->outline->tree) {
        search_edges_on(search, shape->outline, ray);
        return;
    }
    Crossings found = find_crossings(shape, ray);
    search_chosen_edges(search, shape->outline, found.inward | (only_inward ? 0 : found.outward));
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
    search_ray_edges(&search, shape, ray, true);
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
    EdgeQueue queue;
    queue_edges(&queue, shape, ray, false);
    for (const Piece *edge; (edge = next_queued_edge(&queue, found ? interval->enter.t : 1));) {
        HitInterval next;
        if (!convex_through_piece(ray, edge, shape->outline->radius, true, &next) ||
            next.t_exit == 0 || (found && !goes_before(ray, &next, interval)))
            continue;
        *interval = next;
        found = true;
        walk_shorten(&queue.search.walk, next.enter.t);
    }
    return found;
}

bool shape_ray(const Shape *shape, const Cast *ray, HitInterval *interval, Straddle *sides) {
    if (!shape_is_sharp_segment(shape) && shape_overlaps(shape, ray->box)) {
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
    bool met = shape_is_aabb(shape) ? ray_through_box(ray, &shape->piece, interval)
                                    : ray_through_segment(ray, &shape->piece, interval, sides);
    return met && interval->t_exit > 0;
}

static double round_ray_exit(const Shape *shape, const Cast *ray, double last) {
    EdgeQueue queue;
    queue_edges(&queue, shape, ray, true);
    for (const Piece *edge; (edge = next_queued_edge(&queue, last));) {
        ConvexHit hit;
        if (convex_meets_piece(ray, edge, shape->outline->radius, true, &hit))
            last = greater(hit.t_exit, last);
    }
    return last;
}

double polygon_ray_exit(const Shape *shape, const Cast *ray, const HitInterval *interval) {
    ASSERT(shape_is_filled(shape));
    if (polygon_surrounds(shape, box_of_point(ray_path(ray).b))) return 1;
    if (shape->outline->radius > 0) return round_ray_exit(shape, ray, interval->enter.t);
    bool by_edge = interval->enter.piece != &shape->piece;
    double last = by_edge ? interval->t_exit : 0;
    EdgeSearch search;
    search_ray_edges(&search, shape, ray, false);
    for (const Piece *edge; (edge = next_edge(&search));) {
        HitInterval next;
        Straddle sides;
        if (edge != interval->enter.piece && ray_through_segment(ray, edge, &next, &sides))
            last = greater(next.t_exit, last);
    }
    return last;
}
