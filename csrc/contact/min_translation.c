#include "contact/depenetration.h"

#include "geometry/distance/separation.h"

// Of a larger polygon, only the slopes that the body overlaps are tried, and no more than these.
enum { MOST_SLOPES = 32 };

// Rounding can leave a body in a second piece that ends where the first does, but not in many.
enum { MOST_IDLE_PASSES = 8 };

// The facet by which a body that moves along a direction leaves a piece, and after how far.
typedef struct {
    Facet facet;
    double distance;
} Passing;

static Passing passing_of(const Body *start, const Shape *shape, const Piece *piece,
                          Vec direction) {
    Passing first = {.distance = INFINITY};
    if (!is_box_pair(start, shape)) {
        first.distance = convex_passing(start, shape, piece, direction, &first.facet);
        return first;
    }
    for (int i = 0; i < pair_facet_count(start, shape, piece); i++) {
        Facet facet = pair_facet(start, shape, piece, i);
        double rate = vec_dot(facet.normal, direction);
        if (rate > 0 && -facet.gap / rate < first.distance)
            first = (Passing){facet, -facet.gap / rate};
    }
    return first;
}

// For a body that is in a polygon and touches none of its edges: the first edge on its way.
static const Piece *edge_ahead(const Shape *shape, const Body *body, Vec direction) {
    Vec span = box_size(shape->piece.bounds);
    Cast cast = body_cast_by(body, vec_scale(direction, span.x + span.y));
    HitInterval first = {.enter.piece = NULL}, next;
    EdgeSearch search;
    search_edges_on(&search, shape->outline, &cast);
    for (const Piece *edge; (edge = next_edge(&search));) {
        if (!piece_sweep(shape, edge, &cast, &next)) continue;
        if (first.enter.piece && interval_order(&cast, &next, &first) >= 0) continue;
        first = next;
        walk_shorten(&search.walk, next.enter.t);
    }
    return first.enter.piece;
}

// Among the pieces that `body` overlaps, of the solids that `start` is in, finds the one that is
// left last. Passing that one first keeps the number of passes small. False if the body is out.
static bool find_last_passing(const Query *query, const Body *start, const Body *body,
                              Vec direction, Passing *last) {
    *last = (Passing){.distance = -INFINITY};
    Search search;
    search_region(&search, query, body_bounds(body));
    for (const Shape *shape; (shape = next_shape(&search));) {
        if (shape_is_one_way(shape) || !body_overlaps(body, shape) || !body_overlaps(start, shape))
            continue;
        bool cut = false;
        Query alone;
        query_init_one(&alone, query, shape);
        PieceSearch pieces;
        search_pieces(&pieces, &alone, search.region);
        for (const Piece *piece; (piece = next_piece(&pieces));) {
            if (!pair_overlaps(body, shape, piece)) continue;
            cut = true;
            Passing next = passing_of(start, shape, piece, direction);
            if (next.distance > last->distance) *last = next;
        }
        const Piece *edge = cut ? NULL : edge_ahead(shape, body, direction);
        Passing next = edge ? passing_of(start, shape, edge, direction) : *last;
        if (next.distance > last->distance) *last = next;
    }
    return last->distance > -INFINITY;
}

bool min_translation_along(const Query *query, const Body *start, Vec direction, double longest,
                           MinTranslation *mtv) {
    ASSERT(!vec_is_zero(direction) && longest >= 0);
    *mtv = (MinTranslation){direction, 0, *start};
    Passing last;
    for (int idle = 0; find_last_passing(query, start, &mtv->body, direction, &last);) {
        idle = last.distance > mtv->depth ? 0 : idle + 1;
        mtv->depth = greater(last.distance, mtv->depth);
        if (mtv->depth > longest || mtv->depth == INFINITY || idle > MOST_IDLE_PASSES) return false;
        // Along an axis, snapping to the face finds the position directly, with no rounded distance
        // in between.
        Body past = *start;
        bool snaps = is_along_axis(direction) && (is_box_pair(start, last.facet.shape) ||
                                                  vec_equal(direction, last.facet.normal));
        if (!snaps) past = body_shift(past, vec_scale(direction, mtv->depth));
        mtv->body = snap_to_facet_along(&past, &last.facet, direction);
    }
    return true;
}

// Checks a result. Along a facet that is nearly parallel to the direction, or for a body that is
// smaller than the rounding of the distance, the body may not have moved by the depth that is
// reported.
static bool is_valid_translation(const Shape *shape, const Body *start, const MinTranslation *mtv) {
    Body reported = body_shift(*start, vec_scale(mtv->normal, mtv->depth));
    double scale = greater(body_scale(start), box_norm_inf(shape->piece.bounds));
    return is_box_pair(start, shape) ||
           (body_distance(&reported, &mtv->body) <= wedge_limit(repair_limit(scale)) &&
            !body_overlaps(&mtv->body, shape));
}

static void try_direction(const Query *query, const Shape *shape, const Body *body, Vec direction,
                          MinTranslation *best) {
    MinTranslation mtv;
    if (min_translation_along(query, body, direction, best->depth, &mtv) &&
        mtv.depth < best->depth && is_valid_translation(shape, body, &mtv))
        *best = mtv;
}

// The fallback: past the shape's bounds is always clear, whatever rounding does to a search.
static MinTranslation translation_past_bounds(const Shape *shape, const Body *body, Face face) {
    return (MinTranslation){face_normal(&shape->piece, face),
                            -face_gap(body_bounds(body), &shape->piece, face),
                            body_on_grown_face(body, shape->piece.bounds, face, 0)};
}

// For a convex pair whose shape is one piece.
static MinTranslation translation_from_piece(const Shape *shape, const Body *body) {
    Vec own_storage[MOST_CORE_POINTS], other_storage[4];
    Convex own = body_convex(body, own_storage);
    Convex other = convex_of_piece(shape_only_piece(shape), shape_radius(shape), other_storage);
    Separation way = convex_separation(&own, &other);
    Body moved =
        is_on_axis(way.normal) ? *body : body_shift(*body, vec_scale(way.normal, -way.gap));
    return (MinTranslation){way.normal, -way.gap,
                            body_on_convex(&moved, &other, way.normal, SQUARELY)};
}

MinTranslation min_translation(const Query *query, const Shape *shape, const Body *body) {
    if (!is_box_pair(body, shape) && !shape_is_filled(shape))
        return translation_from_piece(shape, body);
    Query alone;
    query_init_one(&alone, query, shape);
    MinTranslation best = {{0, 0}, INFINITY, *body};
    for (int face = 0; face < FACE_LEFT; face++) {
        MinTranslation side = translation_past_bounds(shape, body, (Face)face);
        try_direction(&alone, shape, body, side.normal, &best);
        if (side.depth < best.depth) best = side;
    }
    bool large = shape_piece_count(shape) > MOST_SLOPES;
    PieceSearch search;
    search_pieces(&search, &alone, large ? body_bounds(body) : shape->piece.bounds);
    int tried = 0;
    for (const Piece *piece; tried < MOST_SLOPES && (piece = next_piece(&search)); tried++) {
        for (int i = 0; i < pair_facet_count(body, shape, piece); i++) {
            Facet facet = pair_facet(body, shape, piece, i);
            if (!facet_is_exact(&facet) && facet_is_exposed(&facet))
                try_direction(&alone, shape, body, facet.normal, &best);
        }
    }
    return best;
}
