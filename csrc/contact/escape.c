#include "contact/escape.h"

// Which slopes of a larger polygon are tried: those that the box overlaps.
enum { MOST_SLOPES = 32 };

// How far a box must go along `direction` to be past a piece, and by which face it leaves.
static double distance_past(Box box, const Piece *piece, Vec direction, Face *exit) {
    double least = INFINITY;
    *exit = FACE_Y_HIGH;
    for (int i = 0; i < piece_face_count(piece); i++) {
        double rate = vec_dot(face_normal(piece, (Face)i), direction);
        double distance = rate > 0 ? -face_gap(box, piece, (Face)i) / rate : INFINITY;
        if (distance < least) {
            least = distance;
            *exit = (Face)i;
        }
    }
    return least;
}

// The piece to get past next: one that the box overlaps or, deep in a polygon, the first edge
// ahead.
static const Piece *next_obstacle(const Shape *shape, Box box, Vec direction) {
    if (!shape_overlaps(shape, box)) return NULL;
    if (!shape->outline) return &shape->piece;
    Vec span = box_size(shape->piece.bounds);
    Cast cast = cast_of_box(box, vec_scale(direction, span.x + span.y));
    HitInterval first = {.enter.piece = NULL};
    EdgeSearch search;
    search_edges(&search, shape->outline, cast.reach, box, cast.delta);
    for (const Piece *edge; (edge = next_edge(&search));) {
        HitInterval next;
        if (!sweep_through_piece(&cast, edge, &next)) continue;
        if (first.enter.piece && interval_order(&cast, &next, &first) >= 0) continue;
        first = next;
        walk_shorten(&search.walk, next.enter.t);
    }
    return first.enter.piece;
}

static void try_direction(const Shape *shape, Body start, Vec direction, Escape *best) {
    Escape way = {direction, 0, start};
    int32_t pieces = shape->outline ? shape->outline->count : 1;
    for (int32_t passed = 0; passed <= 2 * pieces && way.depth < best->depth; passed++) {
        const Piece *piece = next_obstacle(shape, way.body.box, direction);
        if (!piece) {
            *best = way;
            return;
        }
        Face exit;
        way.depth = greater(distance_past(start.box, piece, direction, &exit), way.depth);
        if (way.depth == INFINITY) return;
        way.body = body_on_face(body_shift(start, vec_scale(direction, way.depth)), piece, exit,
                                direction);
    }
}

static void try_slope(const Shape *shape, const Piece *piece, Body body, Escape *best) {
    for (int face = FACE_LEFT; face < piece_face_count(piece); face++)
        if (face_is_exposed(piece, (Face)face))
            try_direction(shape, body, face_normal(piece, (Face)face), best);
}

Escape shortest_escape(const Shape *shape, Body body) {
    Escape best = {{0, 0}, INFINITY, body};
    for (int face = 0; face < FACE_LEFT; face++) {
        // Past the bounds is always out, whatever rounding does to the search.
        double depth = -face_gap(body.box, &shape->piece, (Face)face);
        Vec normal = face_normal(&shape->piece, (Face)face);
        try_direction(shape, body, normal, &best);
        if (depth < best.depth)
            best = (Escape){normal, depth, body_seat(body, &shape->piece, (Face)face)};
    }
    if (!shape->outline) {
        try_slope(shape, &shape->piece, body, &best);
        return best;
    }
    const Outline *outline = shape->outline;
    int tried = 0;
    EdgeSearch search;
    search_edges_in(&search, outline,
                    outline->count <= MOST_SLOPES ? shape->piece.bounds : body.box);
    for (const Piece *edge; tried < MOST_SLOPES && (edge = next_edge(&search)); tried++)
        try_slope(shape, edge, body, &best);
    return best;
}
