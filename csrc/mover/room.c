// The nearest free place lies on one face, or where two meet. So those are all that need trying.
#include "mover/room.h"

#include "base/sort.h"

typedef struct {
    const Query *query;
    int up;
    Box origin, range;
    Body wanted, best;
    double best_distance;
    List stops[2]; // double: by axis, the positions that are flush with something
    List slopes;
} RoomSearch;

bool is_in_solid(const Query *query, Box box) {
    Search search;
    search_region(&search, query, box);
    for (const Shape *shape; (shape = next_shape(&search));)
        if (shape->one_way == TWO_WAY && shape_overlaps(shape, box)) return true;
    return false;
}

static bool is_before_blocking_side(const Shape *shape, const Piece *piece, Box box) {
    for (int i = 0; i < piece_face_count(piece); i++) {
        Face face = (Face)i;
        if (shape_blocks(shape, face_outward(piece, face)) && face_gap(box, piece, face) >= 0)
            return true;
    }
    return false;
}

// Whether `region` has a shape that the body starts clear of.
static bool is_barred(const RoomSearch *room, Box region) {
    Search search;
    search_region(&search, room->query, region);
    for (const Shape *shape; (shape = next_shape(&search));)
        if (shape_overlaps(shape, region) && !shape_overlaps(shape, room->origin)) return true;
    return false;
}

// Nothing fits between two boxes that overlap. Where they only touch a segment does, and a move on
// each axis must get round it.
static bool is_reachable(const RoomSearch *room, Box to) {
    Box from = room->origin;
    if (boxes_overlap(from, to)) return true;
    const Box turns[] = {{{from.min.x, to.min.y}, {from.max.x, to.max.y}},
                         {{to.min.x, from.min.y}, {to.max.x, from.max.y}}};
    for (int i = 0; i < COUNT_OF(turns); i++)
        if (!is_barred(room, box_union(from, turns[i])) &&
            !is_barred(room, box_union(turns[i], to)))
            return true;
    return false;
}

static bool is_free(const RoomSearch *room, Box box) {
    if (is_in_solid(room->query, box) || !is_reachable(room, box)) return false;
    PieceSearch search;
    search_pieces(&search, room->query, box);
    for (const Piece *piece; (piece = next_piece(&search));) {
        if (piece_overlaps(piece, box) &&
            is_before_blocking_side(search.shape, piece, room->origin) &&
            !shape_overlaps(search.shape, room->origin))
            return false;
    }
    return true;
}

// The distance, if the place is allowed and would beat the best so far; otherwise infinity.
static double merit(const RoomSearch *room, const Body *body) {
    Vec position = body->box.min, best = room->best.box.min;
    if (!box_contains(room->range, box_of_point(position))) return INFINITY;
    double distance = vec_length(vec_sub(position, room->wanted.box.min));
    int order = compare_doubles(distance, room->best_distance);
    if (!order) order = (room->up ? room->up : 1) * compare_doubles(best.y, position.y);
    if (!order) order = compare_doubles(best.x, position.x);
    return order < 0 ? distance : INFINITY;
}

static void try_place(RoomSearch *room, Body body) {
    double distance = merit(room, &body);
    if (distance == INFINITY || !is_free(room, body.box)) return;
    room->best = body;
    room->best_distance = distance;
}

static void add_stop(RoomSearch *room, Axis axis, double value) {
    if (value < vec_get(room->range.min, axis) || value > vec_get(room->range.max, axis)) return;
    double *stop = list_push(&room->stops[axis], sizeof *stop);
    if (stop) *stop = value;
}

static int compare_stops(const void *a, const void *b, const void *context) {
    (void)context;
    return compare_doubles(*(const double *)a, *(const double *)b);
}

static void drop_repeats(List *list) {
    double *stops = list->items;
    sort_items(stops, list->count, sizeof *stops, compare_stops, NULL);
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++)
        if (kept == 0 || stops[i] != stops[kept - 1]) stops[kept++] = stops[i];
    list->count = kept;
}

static void collect_faces(RoomSearch *room) {
    PieceSearch search;
    search_pieces(&search, room->query,
                  (Box){room->range.min, vec_add(room->range.max, room->wanted.size)});
    for (const Piece *piece; (piece = next_piece(&search));) {
        for (int i = 0; i < piece_face_count(piece); i++) {
            Face face = (Face)i;
            if (!face_is_slope(face)) {
                Axis axis = face_axis(face);
                add_stop(room, axis, vec_get(body_seat(room->wanted, piece, face).box.min, axis));
            } else if (face_is_exposed(piece, face)) {
                Side *slope = list_push(&room->slopes, sizeof *slope);
                if (slope) *slope = (Side){piece, face};
            }
        }
    }
    for (int i = 0; i < 2; i++) {
        Axis axis = (Axis)i;
        add_stop(room, axis, vec_get(room->wanted.box.min, axis));
        add_stop(room, axis, vec_get(room->range.min, axis));
        add_stop(room, axis, vec_get(room->range.max, axis));
        drop_repeats(&room->stops[axis]);
    }
}

INLINE Body at_stop(const RoomSearch *room, Body body, Axis axis, size_t i) {
    double stop = ((const double *)room->stops[axis].items)[i];
    return body_at(vec_with(body.box.min, axis, stop), body.size);
}

static bool reaches(Box box, Side side) {
    return boxes_meet(box_pad(box, piece_allowance(side.piece, box)), side.piece->bounds);
}

static void try_wedge(RoomSearch *room, Side a, Side b) {
    Vec m = face_outward(a.piece, a.face), n = face_outward(b.piece, b.face);
    if (m.x * n.y < m.y * n.x) return; // each pair comes in both orders
    Body body = room->wanted;
    if (seat_in_wedge(&body, a, b) && reaches(body.box, a) && reaches(body.box, b))
        try_place(room, body);
}

static void try_slope(RoomSearch *room, Side slope) {
    double gap = face_gap(room->wanted.box, slope.piece, slope.face);
    Body square = body_shift(room->wanted, vec_scale(face_normal(slope.piece, slope.face), -gap));
    try_place(room, body_seat(square, slope.piece, slope.face));
    for (int i = 0; i < 2; i++) {
        Axis axis = (Axis)i;
        for (size_t k = 0; k < room->stops[axis].count; k++)
            try_place(room, body_on_slope(at_stop(room, room->wanted, axis, k), slope.piece,
                                          slope.face, other_axis(axis)));
    }
    for (size_t k = 0; k < room->slopes.count; k++)
        try_wedge(room, slope, ((const Side *)room->slopes.items)[k]);
}

Room find_room(const Query *query, int up, Box origin, Box range, Body *body) {
    RoomSearch room = {.query = query,
                       .up = up,
                       .origin = origin,
                       .range = range,
                       .wanted = *body,
                       .best = *body,
                       .best_distance = INFINITY};
    if (is_free(&room, body->box)) return ROOM_FOUND;
    collect_faces(&room);
    for (size_t i = 0; i < room.stops[AXIS_X].count; i++)
        for (size_t k = 0; k < room.stops[AXIS_Y].count; k++)
            try_place(&room, at_stop(&room, at_stop(&room, *body, AXIS_X, i), AXIS_Y, k));
    for (size_t i = 0; i < room.slopes.count; i++)
        try_slope(&room, ((const Side *)room.slopes.items)[i]);

    bool failed = room.stops[AXIS_X].failed || room.stops[AXIS_Y].failed || room.slopes.failed;
    list_free(&room.stops[AXIS_X]);
    list_free(&room.stops[AXIS_Y]);
    list_free(&room.slopes);
    if (failed) return ROOM_SEARCH_OUT_OF_MEMORY;
    *body = room.best;
    return room.best_distance < INFINITY ? ROOM_FOUND : NO_ROOM;
}
