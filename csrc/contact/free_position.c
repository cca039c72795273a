// The nearest free position, by branch and bound. A body that overlaps a piece must go beyond one
// of its facets, so each facet is a branch that limits the body's shift to a half-plane. The
// shortest shift within a branch's half-planes is tried next, and is a lower bound for that whole
// branch.
#include "contact/depenetration.h"

#include "contact/nearby.h"
#include "contact/place.h"

// Each position tried costs one pass over the pieces near it. The deepest overlap is resolved
// first, so a search tries some tens of positions however many pieces there are. These limits only
// guard against a runaway search.
enum { MOST_PLACES = 1024, MOST_LIMITS = 256, MOST_BRANCHES = 16, MOST_REFINEMENTS = 32 };

// A half-plane: the shifts whose dot product with the facet's normal is at least `offset`.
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
    // While a position among arcs is refined, this is the best one so far. Each piece then has one
    // facet, which is its tangent there.
    const Body *guess;
    bool met_arc;
    int places_left;
    bool walled_off; // a free position was found that cannot be reached
    Limit limits[MOST_LIMITS];
} FreePositionSearch;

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

static void list_facets(FreePositionSearch *state, const Body *body, const Shape *shape,
                        const Piece *piece, Obstacle *list) {
    list->count = 0;
    if (state->guess) {
        Facet tangent = shallowest_facet(state->guess, shape, piece);
        tangent.gap += vec_dot(body_offset(state->guess, body), tangent.normal);
        if (tangent.shape) add_facet(list, tangent);
        if (tangent.shape) return;
    }
    for (int i = 0; i < pair_facet_count(body, shape, piece); i++)
        add_facet(list, pair_facet(body, shape, piece, i));
    if (body_radius(body) + shape_radius(shape) == 0) return;

    // An arc has infinitely many tangents. These eight approximate it until the position is
    // refined.
    state->met_arc = true;
    for (int x = -1; x <= 1; x++)
        for (int y = -1; y <= 1; y++)
            if (x || y) add_facet(list, pair_tangent(body, shape, piece, vec_unit((Vec){x, y})));
}

// Finds the piece that the body is deepest in. False if it overlaps none that it must be clear of.
static OUT_OF_LINE bool find_obstacle(FreePositionSearch *state, const Body *body,
                                      Obstacle *deepest) {
    deepest->count = 0;
    PieceSearch search;
    search_pieces(&search, state->query, body_bounds(body));
    for (const Piece *piece; (piece = next_piece(&search));) {
        const Shape *shape = search.shape;
        if (!pair_overlaps(body, shape, piece) ||
            (shape_is_one_way(shape) && !is_before_blocking_side(state->origin, shape, piece)))
            continue;
        Obstacle next;
        list_facets(state, body, shape, piece, &next);
        int order = deepest->count ? compare_doubles(next.facets->gap, deepest->facets->gap) : -1;
        if (order < 0 || (order == 0 && facet_order(next.facets, deepest->facets) < 0))
            *deepest = next;
    }
    if (deepest->count > 0 || !is_in_solid(state->query, body)) return deepest->count > 0;

    // The body is wholly inside a polygon, so it must move by at least its own size on an axis.
    Vec span = body_span(body);
    *deepest = (Obstacle){{{.normal = {0, 1}, .gap = -span.y},
                           {.normal = {0, -1}, .gap = -span.y},
                           {.normal = {1, 0}, .gap = -span.x},
                           {.normal = {-1, 0}, .gap = -span.x}},
                          4};
    return true;
}

static bool is_open(const FreePositionSearch *state, const Body *from, const Body *to) {
    Cast cast = body_cast_to(from, to);
    Search search;
    search_cast(&search, state->query, &cast);
    for (const Shape *shape; (shape = next_shape(&search));) {
        HitInterval interval;
        if (shape_sweep(shape, &cast, &interval) && !interval.arrives &&
            !body_overlaps(state->origin, shape))
            return false;
    }
    return true;
}

// Whether the body can get to a position. No wall fits between two positions that overlap.
// Otherwise one move on each axis, in either order, must be clear.
static bool is_reachable(const FreePositionSearch *state, const Body *to) {
    if (bodies_overlap(state->origin, to)) return true;
    Vec start = body_position(state->origin), end = body_position(to);
    const Body turns[] = {body_moved_to(to, (Vec){start.x, end.y}),
                          body_moved_to(to, (Vec){end.x, start.y})};
    for (int i = 0; i < COUNT_OF(turns); i++)
        if (is_open(state, state->origin, &turns[i]) && is_open(state, &turns[i], to)) return true;
    return false;
}

static void offer(FreePositionSearch *state, const Body *body) {
    double distance = vec_length(body_offset(&state->wanted, body));
    Vec change = body_offset(&state->best, body);
    double rise = vec_dot(change, state->up);
    int order = fabs(distance - state->best_distance) > state->slack
                    ? compare_doubles(distance, state->best_distance)
                    : 0;
    if (!order && body_distance(&state->best, body) <= state->slack) return; // the same position
    if (!order && fabs(rise) > state->slack) order = -sign_of(rise);
    if (!order) order = -sign_of(change.x + change.y);
    if (order >= 0) return;
    if (!is_reachable(state, body)) {
        state->walled_off = true;
        return;
    }
    state->best = *body;
    state->best_distance = distance;
}

// Finds the shortest shift on the edge of the last limit that keeps to all the others. `corner` is
// the other limit that it lies on, or NULL. False if there is no such shift.
static bool shortest_shift(const FreePositionSearch *state, const Limit *last, Vec *shift,
                           const Limit **corner) {
    Vec foot = vec_scale(last->facet.normal, last->offset), along = vec_right(last->facet.normal);
    double low = -INFINITY, high = INFINITY;
    const Limit *lowest = NULL, *highest = NULL;
    for (const Limit *limit = state->limits; limit < last; limit++) {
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
    for (const Limit *limit = state->limits; limit < last; limit++)
        if (!(vec_dot(*shift, limit->facet.normal) >= limit->offset - state->slack)) return false;
    return true;
}

static Body place_for(const FreePositionSearch *state, Vec shift, const Limit *limit,
                      const Limit *corner) {
    Body body = body_shift(state->wanted, shift);
    const Facet *facet = limit->facet.shape ? &limit->facet : NULL;
    if (corner && corner->kind == LIMIT_RANGE) {
        Vec inward = corner->facet.normal;
        Axis axis = inward.x != 0 ? AXIS_X : AXIS_Y;
        double end = box_face(state->range, axis_face(axis, -sign_of(vec_get(inward, axis))));
        body = body_moved_to(&body, vec_with(body_position(&body), axis, end));
        if (facet) body = snap_to_facet_along(&body, facet, vec_right(inward));
    } else if (corner && corner->facet.shape) {
        if (!facet || !snap_into_wedge(&body, facet, &corner->facet))
            body = snap_to_facet(&body, &corner->facet);
    } else if (facet) {
        body = snap_to_facet(&body, facet);
    }
    return body_moved_to(&body, box_clamp(state->range, body_position(&body)));
}

static bool has_limit_from(const FreePositionSearch *state, int count, const Piece *piece) {
    for (int i = 0; piece && i < count; i++)
        if (state->limits[i].kind == LIMIT_FACET && state->limits[i].facet.piece == piece)
            return true;
    return false;
}

// `body` is at the shortest shift within the first `count` limits.
static void search_from(FreePositionSearch *state, int count, Body body) {
    ASSERT(count >= 4 && count <= MOST_LIMITS);
    if (state->places_left-- <= 0) return;
    Obstacle obstacle;
    if (!find_obstacle(state, &body, &obstacle)) {
        offer(state, &body);
        return;
    }
    if (has_limit_from(state, count, obstacle.facets->piece)) {
        // The limits keep the body out of this piece, so only rounding has put it in.
        if (body_place(state->query, &body, (PlaceContext){.from = NULL}) &&
            box_contains(state->range, box_of_point(body_position(&body))) &&
            !find_obstacle(state, &body, &obstacle))
            offer(state, &body);
        return;
    }
    Vec here = body_offset(&state->wanted, &body);
    for (int i = 0; i < obstacle.count && count < MOST_LIMITS; i++) {
        const Facet *facet = &obstacle.facets[i];
        Limit *limit = &state->limits[count++];
        *limit = (Limit){LIMIT_FACET, *facet, vec_dot(here, facet->normal) - facet->gap};
        Vec shift;
        const Limit *corner;
        if (shortest_shift(state, limit, &shift, &corner) &&
            vec_length(shift) <= state->best_distance + state->slack)
            search_from(state, count, place_for(state, shift, limit, corner));
        *limit = (Limit){LIMIT_SEARCHED, {.normal = vec_negate(facet->normal)}, -limit->offset};
    }
}

// The tangents that approximate an arc cut off some free positions. Those that are in the range are
// mostly at its corners, so the corners are tried too.
static void try_corners(FreePositionSearch *state) {
    for (int i = 0; i < 4; i++) {
        Vec corner = {i & 1 ? state->range.max.x : state->range.min.x,
                      i & 2 ? state->range.max.y : state->range.min.y};
        Body body = body_moved_to(&state->wanted, corner);
        Obstacle obstacle;
        if (!find_obstacle(state, &body, &obstacle)) offer(state, &body);
    }
}

bool find_nearest_free_position(const Query *query, const Body *origin, Box range, Vec up,
                                Body *body) {
    ASSERT(box_contains(range, box_of_point(body_position(body))));
    FreePositionSearch state;
    state.query = query;
    state.origin = origin;
    state.range = range;
    state.up = up;
    state.slack = repair_limit(greater(body_scale(body), box_norm_inf(range)));
    state.wanted = state.best = *body;
    state.best_distance = INFINITY;
    state.places_left = MOST_PLACES;
    state.walled_off = false;
    Vec least = vec_sub(range.min, body_position(body));
    Vec most = vec_sub(range.max, body_position(body));
    state.limits[0] = (Limit){LIMIT_RANGE, {.normal = {1, 0}}, least.x};
    state.limits[1] = (Limit){LIMIT_RANGE, {.normal = {0, 1}}, least.y};
    state.limits[2] = (Limit){LIMIT_RANGE, {.normal = {-1, 0}}, -most.x};
    state.limits[3] = (Limit){LIMIT_RANGE, {.normal = {0, -1}}, -most.y};
    state.guess = NULL;
    state.met_arc = false;
    search_from(&state, 4, *body);
    if (state.met_arc && state.best_distance == INFINITY) try_corners(&state);
    for (int i = 0; i < MOST_REFINEMENTS && state.met_arc && state.best_distance < INFINITY; i++) {
        const Body guess = state.best;
        state.guess = &guess;
        state.places_left = MOST_PLACES / MOST_REFINEMENTS;
        search_from(&state, 4, *body);
        if (!has_moved(&guess, &state.best)) break;
    }
    *body = state.best;
    if (state.best_distance < INFINITY || !state.walled_off) return state.best_distance < INFINITY;

    // A position that overlaps the origin can always be reached, so the search is repeated among
    // those.
    Vec reach = vec_sub(body_span(body), (Vec){state.slack, state.slack});
    Box overlapping = box_grow(box_of_point(body_position(body)), vec_max(reach, (Vec){0, 0}));
    return !box_contains(overlapping, range) && box_contains(range, overlapping) &&
           find_nearest_free_position(query, origin, overlapping, up, body);
}
