#include "contact/settle.h"

typedef struct {
    const Piece *piece; // NULL for none
    Face face;          // the shortest way out
    double depth;
} Intrusion;

static Intrusion shortest_way_out(const Shape *shape, const Piece *piece, Box box) {
    Intrusion way = {piece, FACE_Y_HIGH, INFINITY};
    for (int i = 0; i < piece_face_count(piece); i++) {
        Face face = (Face)i;
        if (!face_is_exposed(piece, face) || !shape_blocks(shape, face_outward(piece, face)))
            continue;
        double depth = -face_gap(box, piece, face);
        if (depth < way.depth) way = (Intrusion){piece, face, depth};
    }
    return way;
}

// The deepest, so that the order of the shapes does not matter. One beyond nudging has an infinite
// depth.
static Intrusion deepest_intrusion(const Query *query, Box start, Box box, double scale) {
    Intrusion deepest = {NULL, FACE_Y_HIGH, 0};
    PieceSearch search;
    search_pieces(&search, query, box);
    for (const Piece *piece; (piece = next_piece(&search));) {
        if (!piece_overlaps(piece, box) || shape_overlaps(search.shape, start)) continue;
        Intrusion next = shortest_way_out(search.shape, piece, box);
        if (next.depth > nudge_limit(greater(scale, contact_scale(piece, box)))) {
            if (search.shape->one_way != TWO_WAY) continue;
            next.depth = INFINITY;
        }
        if (next.depth > safe_shift(box)) next.depth = INFINITY;
        if (!deepest.piece || next.depth > deepest.depth ||
            (next.depth == deepest.depth && piece_order(piece, deepest.piece) < 0))
            deepest = next;
    }
    return deepest;
}

bool nudge_clear(const Query *query, Box start, Body *body, double scale) {
    enum { MOST_NUDGES = 4 };
    Body moved = *body;
    for (int nudges = 0;; nudges++) {
        Intrusion intrusion = deepest_intrusion(query, start, moved.box, scale);
        if (!intrusion.piece) break;
        if (nudges == MOST_NUDGES || intrusion.depth == INFINITY) return false;
        moved = body_seat(moved, intrusion.piece, intrusion.face);
    }
    *body = moved;
    return true;
}

static double way_to_rest(Box box, Side side) {
    double room = face_is_slope(side.face) ? piece_allowance(side.piece, box) / 2 : 0;
    return room - face_gap(box, side.piece, side.face);
}

bool seat_in_wedge(Body *body, Side a, Side b) {
    Vec m = face_normal(a.piece, a.face), n = face_normal(b.piece, b.face);
    double turn = (m.x * n.y) - (m.y * n.x);
    double p = way_to_rest(body->box, a), q = way_to_rest(body->box, b);
    Vec shift = {(p * n.y) - (q * m.y), (q * m.x) - (p * n.x)};
    if (vec_magnitude(shift) >= fabs(turn) * MAX_COORDINATE) return false;
    *body = body_shift(*body, (Vec){shift.x / turn, shift.y / turn});
    if (!face_is_slope(a.face)) *body = body_seat(*body, a.piece, a.face);
    if (!face_is_slope(b.face)) *body = body_seat(*body, b.piece, b.face);
    return true;
}

bool nudge_free(const Query *query, Body *body, double scale) {
    if (nudge_clear(query, NOWHERE, body, scale)) return true;
    Intrusion a = deepest_intrusion(query, NOWHERE, body->box, scale);
    if (a.depth == INFINITY) return false;
    Body moved = body_seat(*body, a.piece, a.face);
    Intrusion b = deepest_intrusion(query, NOWHERE, moved.box, scale);
    if (b.depth == INFINITY ||
        !seat_in_wedge(&moved, (Side){a.piece, a.face}, (Side){b.piece, b.face}) ||
        body_distance(body, &moved) >
            wedge_limit(greater(scale, contact_scale(a.piece, moved.box))) ||
        !nudge_clear(query, NOWHERE, &moved, scale))
        return false;
    *body = moved;
    return true;
}

Body settle_body(const Query *query, const Body *from, Body to) {
    double scale = box_magnitude(from->box);
    if (nudge_clear(query, from->box, &to, scale)) return to;
    Vec back = vec_sub(from->box.min, to.box.min);
    double unit = ulp(greater(box_magnitude(to.box), 0x1p-8 * scale));
    double share = unit / vec_magnitude(back); // at least 2^-62
    while (share < 1) {
        Body retreated = body_shift(to, vec_scale(back, share));
        if (nudge_clear(query, from->box, &retreated, scale)) return retreated;
        share *= 2;
    }
    return *from;
}
