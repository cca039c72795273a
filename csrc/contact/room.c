// A branch-and-bound search. A body that overlaps a piece must go beyond one of its facets, so each
// facet is a branch that limits the body's shift to a half-plane. The shortest shift within a
// branch's half-planes is tried next, and bounds all that lies below that branch.
#include "contact/room.h"

#include "contact/nearby.h"
#include "contact/place.h"

// Each place tried costs one pass over the pieces near it. As the deepest overlap is resolved
// first, a search takes some tens of places however many pieces there are. These limits are a
// guard.
enum { MOST_PLACES = 1024, MOST_LIMITS = 256, MOST_BRANCHES = 16, MOST_REFINEMENTS = 32 };

// The shifts whose dot product with the facet's normal is at least `offset`.
typedef struct {
    enum {
        LIMIT_FACET,
        LIMIT_RANGE,
        LIMIT_SEARCHED, // what lies on the other side belongs to an earlier branch
    } kind;
    Facet facet; // only its normal, unless it is a LIMIT_FACET
    double offset;
} Limit;

typedef struct {
    const Query *query;
    const Body *origin;
    Box range;
    Vec up;
    double slack;
    Body wanted, best;
    double best_distance;
    // While a place among arcs is refined: the best one before. Each piece then has one facet,
    // which is its tangent there.
    const Body *guess;
    bool met_arc;
    int places_left;
    bool walled_off; // a free place was found that cannot be reached
    Limit limits[MOST_LIMITS];
} RoomSearch;

static bool is_before_blocking_side(const Body *body, const Shape *shape, const Piece *piece) {
    for (int i = 0; i < pair_facet_count(body, shape, piece); i++) {
        Facet facet = pair_facet(body, shape, piece, i);
        if (facet_blocks(&facet) && facet.gap >= 0) return true;
    }
    return false;
}

typedef struct {
    Facet facets[MOST_BRANCHES]; // the least deep first
    int count;
} Obstacle;

static void add_facet(Obstacle *list, Facet facet) {
    if (list->count == MOST_BRANCHES && facet.gap <= list->facets[MOST_BRANCHES - 1].gap) return;
    int place = list->count < MOST_BRANCHES ? list->count++ : MOST_BRANCHES - 1;
    for (; place > 0 && list->facets[place - 1].gap < facet.gap; place--)
        list->facets[place] = list->facets[place - 1];
    list->facets[place] = facet;
}

static void list_facets(RoomSearch *room, const Body *body, const Shape *shape, const Piece *piece,
                        Obstacle *list) {
    list->count = 0;
    if (room->guess) {
        Facet tangent = shallowest_facet(room->guess, shape, piece);
        tangent.gap += vec_dot(body_offset(room->guess, body), tangent.normal);
        if (tangent.shape) add_facet(list, tangent);
        if (tangent.shape) return;
    }
    for (int i = 0; i < pair_facet_count(body, shape, piece); i++)
        add_facet(list, pair_facet(body, shape, piece, i));
    if (body_radius(body) + shape_radius(shape) == 0) return;

    // Arcs have no end of tangents. These stand for them until the place is refined.
    room->met_arc = true;
    for (int x = -1; x <= 1; x++)
        for (int y = -1; y <= 1; y++)
            if (x || y) add_facet(list, pair_tangent(body, shape, piece, vec_unit((Vec){x, y})));
}

// Finds the piece that the body is deepest in. False if it is in none that it may not be in.
static OUT_OF_LINE bool find_obstacle(RoomSearch *room, const Body *body, Obstacle *deepest) {
    deepest->count = 0;
    PieceSearch search;
    search_pieces(&search, room->query, body_bounds(body));
    for (const Piece *piece; (piece = next_piece(&search));) {
        const Shape *shape = search.shape;
        if (!pair_overlaps(body, shape, piece) ||
            (shape_is_one_way(shape) && !is_before_blocking_side(room->origin, shape, piece)))
            continue;
        Obstacle next;
        list_facets(room, body, shape, piece, &next);
        int order = deepest->count ? compare_doubles(next.facets->gap, deepest->facets->gap) : -1;
        if (order < 0 || (order == 0 && facet_order(next.facets, deepest->facets) < 0))
            *deepest = next;
    }
    if (deepest->count > 0 || !is_in_solid(room->query, body)) return deepest->count > 0;

    // It is wholly inside a polygon, so all of the place that it takes up is solid.
    Vec span = body_span(body);
    *deepest = (Obstacle){{{.normal = {0, 1}, .gap = -span.y},
                           {.normal = {0, -1}, .gap = -span.y},
                           {.normal = {1, 0}, .gap = -span.x},
                           {.normal = {-1, 0}, .gap = -span.x}},
                          4};
    return true;
}

static bool is_open(const RoomSearch *room, const Body *from, const Body *to) {
    Cast cast = body_cast_to(from, to);
    Search search;
    search_cast(&search, room->query, &cast);
    for (const Shape *shape; (shape = next_shape(&search));) {
        HitInterval interval;
        if (shape_sweep(shape, &cast, &interval) && !interval.arrives &&
            !body_overlaps(room->origin, shape))
            return false;
    }
    return true;
}

// No wall fits between two places that overlap. Otherwise a move on each axis must get round it.
static bool is_reachable(const RoomSearch *room, const Body *to) {
    if (bodies_overlap(room->origin, to)) return true;
    Vec start = body_position(room->origin), end = body_position(to);
    const Body turns[] = {body_moved_to(to, (Vec){start.x, end.y}),
                          body_moved_to(to, (Vec){end.x, start.y})};
    for (int i = 0; i < COUNT_OF(turns); i++)
        if (is_open(room, room->origin, &turns[i]) && is_open(room, &turns[i], to)) return true;
    return false;
}

static void offer(RoomSearch *room, const Body *body) {
    double distance = vec_length(body_offset(&room->wanted, body));
    Vec change = body_offset(&room->best, body);
    double rise = vec_dot(change, room->up);
    int order = fabs(distance - room->best_distance) > room->slack
                    ? compare_doubles(distance, room->best_distance)
                    : 0;
    if (!order && body_distance(&room->best, body) <= room->slack) return; // the same place
    if (!order && fabs(rise) > room->slack) order = -sign_of(rise);
    if (!order) order = -sign_of(change.x + change.y);
    if (order >= 0) return;
    if (!is_reachable(room, body)) {
        room->walled_off = true;
        return;
    }
    room->best = *body;
    room->best_distance = distance;
}

// Finds the shortest shift on the edge of the last limit that keeps to all the others. `corner` is
// the other limit that it lies on, or NULL. False if there is no such shift.
static bool shortest_shift(const RoomSearch *room, const Limit *last, Vec *shift,
                           const Limit **corner) {
    Vec foot = vec_scale(last->facet.normal, last->offset), along = vec_right(last->facet.normal);
    double low = -INFINITY, high = INFINITY;
    const Limit *lowest = NULL, *highest = NULL;
    for (const Limit *limit = room->limits; limit < last; limit++) {
        double rate = vec_dot(along, limit->facet.normal);
        double lack = limit->offset - vec_dot(foot, limit->facet.normal);
        if (rate > 0 && lack / rate > low) {
            low = lack / rate;
            lowest = limit;
        } else if (rate < 0 && lack / rate < high) {
            high = lack / rate;
            highest = limit;
        }
    }
    *corner = low > 0 ? lowest : NULL;
    if (low <= 0 && high < 0) *corner = highest;
    *shift = vec_add(foot, vec_scale(along, low > 0 ? low : lesser(high, 0)));
    // A gap that fits exactly leaves only a line of shifts, which rounding must not lose.
    for (const Limit *limit = room->limits; limit < last; limit++)
        if (!(vec_dot(*shift, limit->facet.normal) >= limit->offset - room->slack)) return false;
    return true;
}

static Body place_for(const RoomSearch *room, Vec shift, const Limit *limit, const Limit *corner) {
    Body body = body_shift(room->wanted, shift);
    const Facet *facet = limit->facet.shape ? &limit->facet : NULL;
    if (corner && corner->kind == LIMIT_RANGE) {
        Vec inward = corner->facet.normal;
        Axis axis = inward.x != 0 ? AXIS_X : AXIS_Y;
        double end = box_face(room->range, axis_face(axis, -sign_of(vec_get(inward, axis))));
        body = body_moved_to(&body, vec_with(body_position(&body), axis, end));
        if (facet) body = body_seat_along(&body, facet, vec_right(inward));
    } else if (corner && corner->facet.shape) {
        if (!facet || !seat_in_wedge(&body, facet, &corner->facet))
            body = body_seat(&body, &corner->facet);
    } else if (facet) {
        body = body_seat(&body, facet);
    }
    return body_moved_to(&body, box_clamp(room->range, body_position(&body)));
}

static bool has_limit_from(const RoomSearch *room, int count, const Piece *piece) {
    for (int i = 0; piece && i < count; i++)
        if (room->limits[i].kind == LIMIT_FACET && room->limits[i].facet.piece == piece)
            return true;
    return false;
}

// `body` is at the shortest shift within the first `count` limits.
static void search_from(RoomSearch *room, int count, Body body) {
    if (room->places_left-- <= 0) return;
    Obstacle obstacle;
    if (!find_obstacle(room, &body, &obstacle)) {
        offer(room, &body);
        return;
    }
    if (has_limit_from(room, count, obstacle.facets->piece)) {
        // The limits keep the body out of this piece, so only rounding has put it in.
        if (body_place(room->query, &body, (Arrival){.from = NULL}) &&
            box_contains(room->range, box_of_point(body_position(&body))) &&
            !find_obstacle(room, &body, &obstacle))
            offer(room, &body);
        return;
    }
    Vec here = body_offset(&room->wanted, &body);
    for (int i = 0; i < obstacle.count && count < MOST_LIMITS; i++) {
        const Facet *facet = &obstacle.facets[i];
        Limit *limit = &room->limits[count++];
        *limit = (Limit){LIMIT_FACET, *facet, vec_dot(here, facet->normal) - facet->gap};
        Vec shift;
        const Limit *corner;
        if (shortest_shift(room, limit, &shift, &corner) &&
            vec_length(shift) <= room->best_distance + room->slack)
            search_from(room, count, place_for(room, shift, limit, corner));
        *limit = (Limit){LIMIT_SEARCHED, {.normal = vec_negate(facet->normal)}, -limit->offset};
    }
}

// The tangents that stand for an arc cut off some free places. Those of them that a range leaves
// are mostly in its corners.
static void try_corners(RoomSearch *room) {
    for (int i = 0; i < 4; i++) {
        Vec corner = {i & 1 ? room->range.max.x : room->range.min.x,
                      i & 2 ? room->range.max.y : room->range.min.y};
        Body body = body_moved_to(&room->wanted, corner);
        Obstacle obstacle;
        if (!find_obstacle(room, &body, &obstacle)) offer(room, &body);
    }
}

bool find_room(const Query *query, const Body *origin, Box range, Vec up, Body *body) {
    ASSERT(box_contains(range, box_of_point(body_position(body))));
    RoomSearch room;
    room.query = query;
    room.origin = origin;
    room.range = range;
    room.up = up;
    room.slack = repair_limit(greater(body_scale(body), box_magnitude(range)));
    room.wanted = room.best = *body;
    room.best_distance = INFINITY;
    room.places_left = MOST_PLACES;
    room.walled_off = false;
    Vec least = vec_sub(range.min, body_position(body));
    Vec most = vec_sub(range.max, body_position(body));
    room.limits[0] = (Limit){LIMIT_RANGE, {.normal = {1, 0}}, least.x};
    room.limits[1] = (Limit){LIMIT_RANGE, {.normal = {0, 1}}, least.y};
    room.limits[2] = (Limit){LIMIT_RANGE, {.normal = {-1, 0}}, -most.x};
    room.limits[3] = (Limit){LIMIT_RANGE, {.normal = {0, -1}}, -most.y};
    room.guess = NULL;
    room.met_arc = false;
    search_from(&room, 4, *body);
    if (room.met_arc && room.best_distance == INFINITY) try_corners(&room);
    for (int i = 0; i < MOST_REFINEMENTS && room.met_arc && room.best_distance < INFINITY; i++) {
        const Body guess = room.best;
        room.guess = &guess;
        room.places_left = MOST_PLACES / MOST_REFINEMENTS;
        search_from(&room, 4, *body);
        if (!has_moved(&guess, &room.best)) break;
    }
    *body = room.best;
    if (room.best_distance < INFINITY || !room.walled_off) return room.best_distance < INFINITY;

    // Places that overlap the origin can always be reached, so look among those alone.
    Vec reach = vec_sub(body_span(body), (Vec){room.slack, room.slack});
    Box overlapping = box_grow(box_of_point(body_position(body)), vec_max(reach, (Vec){0, 0}));
    return !box_contains(overlapping, range) && box_contains(range, overlapping) &&
           find_room(query, origin, overlapping, up, body);
}
