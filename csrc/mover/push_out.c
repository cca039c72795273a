// Freeing a body that starts inside solids.
#include "mover/room.h"
#include "mover/trace.h"

// The first place beyond a piece, going the way that `exit` faces.
static Body just_past(Body body, const Piece *piece, Face exit) {
    Body past = body_seat(body, piece, exit);
    if (!piece->sloped) return past;
    Axis axis = face_axis(exit);
    Face slope = slope_face(
        direction_to_side(motion_delta(motion_along(piece_segment(piece))), axis, face_side(exit)));
    Body on_slope = body_on_slope(body, piece, slope, axis);
    return body_distance(&body, &on_slope) < body_distance(&body, &past) ? on_slope : past;
}

// Moves the body past the pieces that it overlaps of the solids that `start` is in; false if none.
static bool pass_pieces(const Query *query, Box start, Face exit, Body *body) {
    Body from = *body;
    bool passed = false;
    PieceSearch search;
    search_pieces(&search, query, from.box);
    for (const Piece *piece; (piece = next_piece(&search));) {
        if (search.shape->one_way != TWO_WAY || !piece_overlaps(piece, from.box) ||
            !shape_overlaps(search.shape, start))
            continue;
        Body past = just_past(from, piece, exit);
        if (!passed || body_distance(&from, &past) > body_distance(&from, body)) *body = past;
        passed = true;
    }
    return passed;
}

// The length of the move that frees the body one way, or infinity.
static double way_out(const Query *query, const Body *start, Face exit, Body *end) {
    double longest = vec_get(start->size, face_axis(exit)) + ulp(box_magnitude(start->box));
    *end = *start;
    for (int64_t rounds = query->world->piece_count;
         rounds >= 0 && pass_pieces(query, start->box, exit, end); rounds--)
        if (body_distance(start, end) > longest) return INFINITY;
    if (is_in_solid(query, end->box)) return INFINITY;
    Leg leg;
    trace(query, start, end, vec_sub(end->box.min, start->box.min), NO_GUIDE, &leg);
    return leg.outcome != LEG_DONE && has_moved(end, &leg.end) ? INFINITY
                                                               : body_distance(start, end);
}

Room push_out(const Query *query, int up, Body *body) {
    Face upward = axis_face(AXIS_Y, up ? up : 1);
    const Face exits[] = {upward, face_opposite(upward), FACE_X_HIGH, FACE_X_LOW};
    Body start = *body;
    double shortest = INFINITY;
    for (int i = 0; i < COUNT_OF(exits); i++) {
        Body end;
        double length = way_out(query, &start, exits[i], &end);
        if (length < shortest) {
            shortest = length;
            *body = end;
        }
    }
    if (shortest < INFINITY) return ROOM_FOUND;
    // A move on each axis.
    return find_room(query, up, start.box, box_grow(box_of_point(start.box.min), start.size), body);
}
