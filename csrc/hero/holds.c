#include "hero/holds.h"

#include "contact/nearby.h"
#include "hero/surroundings.h"

// A ledge is found by lowering a small box, the probe, beside the hero's top. This is the probe's
// share of the hero's width and height, and so the least room that a ledge needs above it.
#define PROBE_SHARE 0.0625
#define WIDE_PROBE_SHARE 0.25

typedef struct {
    double top; // above the feet, or minus infinity if there is no ladder
    int64_t id;
} Ladder;

static void keep_higher(Ladder *ladder, double top, int64_t id) {
    if (top > ladder->top || (top == ladder->top && id < ladder->id)) *ladder = (Ladder){top, id};
}

// The highest ladder between two heights above the feet.
static Ladder find_bare_ladder(const Scene *scene, const Body *body, double low, double high) {
    Box region = column_between(scene, body, low, high);
    Query query;
    open_query(scene, scene->hero->ladders, IS_BLOCKER, region, &query);
    Ladder ladder = {-INFINITY, -1};
    Search search;
    search_region(&search, &query, region);
    for (const Shape *shape; (shape = next_shape(&search));)
        if (shape_overlaps(shape, region))
            keep_higher(&ladder, top_above_feet(scene, body, shape->piece.bounds), shape->id);
    return ladder;
}

static bool is_flat_one_way_floor(const Scene *scene, const Shape *shape) {
    Box bounds = shape->piece.bounds;
    return vec_equal(one_way_direction((OneWay)shape->one_way), scene->rules.up) &&
           (shape_is_aabb(shape) || bounds.min.y == bounds.max.y);
}

// The same, but a ladder that ends in a one-way floor, or within the hero's height under it, goes
// on to the top of that floor. In a grid a cell is a floor or a ladder, and never both.
static Ladder find_ladder(const Scene *scene, const Body *body, double low, double high) {
    Ladder ladder = find_bare_ladder(scene, body, low, high);
    double reach = ladder_reach(scene->hero);
    Box region = column_between(scene, body, low, high + reach);
    Query query;
    open_query(scene, scene->filter.mask, IS_SENSOR | IS_TWO_WAY, region, &query);
    Search search;
    search_region(&search, &query, region);
    for (const Shape *floor; (floor = next_shape(&search));) {
        Box bounds = floor->piece.bounds;
        double top = top_above_feet(scene, body, bounds), tolerance = body_tolerance(body);
        if (top <= greater(low, ladder.top) || !is_flat_one_way_floor(scene, floor) ||
            bounds.max.x <= region.min.x || region.max.x <= bounds.min.x)
            continue;
        double lowest = top - box_size(bounds).y - reach, highest = lesser(top - tolerance, high);
        Ladder under = lowest < highest ? find_bare_ladder(scene, body, lowest, highest) : ladder;
        if (lowest < highest && under.id >= 0) keep_higher(&ladder, top, under.id);
    }
    return ladder;
}

void detect_ladder(const Scene *scene, const Body *body, HeroState *state) {
    // A hero whose feet are level with a ladder's top still holds it.
    Ladder ladder = find_ladder(scene, body, -2 * body_tolerance(body), body_span(body).y);
    state->by_ladder = ladder.id >= 0;
    if (state->by_ladder && state->mode == CLIMBING) state->hold_id = ladder.id;
}

double room_to_climb(const Scene *scene, const HeroState *state) {
    Body body = hero_body(scene->hero, state);
    double speed = scene->hero->climb_speed;
    double room = find_ladder(scene, &body, 0, body_span(&body).y + speed).top;
    return room > body_tolerance(&body) ? lesser(room, speed) : 0;
}

bool has_ladder_toward(const Scene *scene, const HeroState *state, int side) {
    Body body = hero_body(scene->hero, state);
    Box half = body_bounds(&body);
    *(side > 0 ? &half.min.x : &half.max.x) = body_middle(&body).x;
    Body front = body_of_box(half);
    return find_ladder(scene, &front, -2 * body_tolerance(&body), body_span(&body).y).id >= 0;
}

bool can_climb_up(const Scene *scene, const HeroState *state, Vec input) {
    double speed = scene->hero->climb_speed;
    double rise = lesser(input.y * speed, room_to_climb(scene, state));
    if (rise == 0) return false;
    Move trial =
        hero_try_move(scene, state, (Vec){input.x * speed, rise * scene->rules.up.y}, false);
    HeroState next = *state;
    next.position = trial.position;
    Body body = hero_body(scene->hero, &next);
    detect_ladder(scene, &body, &next);
    return next.by_ladder && !trial.on_floor;
}

bool ladder_goes_below(const Scene *scene, const HeroState *state, double depth) {
    Body body = hero_body(scene->hero, state);
    double tolerance = body_tolerance(&body);
    return find_ladder(scene, &body, -depth - (4 * tolerance), -depth - (2 * tolerance)).id >= 0;
}

bool is_on_one_way_floor(const Scene *scene, const HeroState *state) {
    const Shape *floor = state->on_floor ? shape_with_id(scene, state->floor_id) : NULL;
    return floor && shape_is_one_way(floor);
}

bool can_drop(const Scene *scene, const HeroState *state) {
    return is_on_one_way_floor(scene, state) &&
           !hero_try_move(scene, state, (Vec){0, 0}, true).on_floor;
}

// A move of any body among a query's shapes, whose contacts are not read.
static Move try_move_in(Query *query, const MoveRules *rules, const Body *body, Vec delta) {
    ListEntry first_contacts[8], first_sensed[8];
    List contacts = LIST_ON(first_contacts), sensed = LIST_ON(first_sensed);
    Move move;
    query_move(query, rules, body, delta, 1, &(MoveLog){&contacts, .sensed = &sensed}, &move);
    list_free(&contacts);
    list_free(&sensed);
    return move;
}

// With no `up`, the mover nudges a body that moves down as it does one that moves up.
bool nudge_into_hatch(const Scene *scene, const HeroState *state, Vec *position) {
    double most = scene->hero->nudge.x;
    if (most == 0 || !state->on_floor) return false;
    Body body = hero_body(scene->hero, state);
    Vec delta = vec_scale(scene->rules.up, -(most + scene->hero->climb_speed));
    Query query;
    open_query(scene, scene->filter.mask, IS_SENSOR | IS_ONE_WAY,
               box_pad(body_bounds(&body), vec_norm_inf(delta)), &query);
    Vec end = try_move_in(&query, &(MoveRules){.nudge = {most, 0}}, &body, delta).position;
    Vec over = {end.x, state->position.y};
    body = body_moved_to(&body, over);
    if (end.x == state->position.x || fabs(end.x - state->position.x) > most ||
        overlaps_any(&query, &body, 0))
        return false;
    *position = over;
    return true;
}

bool can_climb_down(const Scene *scene, const HeroState *state) {
    HeroState nudged = *state;
    nudge_into_hatch(scene, state, &nudged.position);
    return ladder_goes_below(scene, &nudged, 0) &&
           !hero_try_move(scene, &nudged, (Vec){0, 0}, true).on_floor;
}

// Lowers a probe beside the body, from one height above its feet to another. `width` is its share
// of the body's.
static bool find_ledge(const Scene *scene, const Body *body, int side, double width, double from,
                       double to, Ledge *ledge) {
    Vec size = vec_mul(body_span(body), (Vec){width, PROBE_SHARE}), up = scene->rules.up;
    Box box = column_between(scene, body, from, from + size.y);
    double x = side > 0 ? box.max.x : box.min.x;
    box.min.x = lesser(x, x + (side * size.x));
    box.max.x = greater(x, x + (side * size.x));
    Body probe = body_at(box.min, box_size(box));
    Vec delta = vec_scale(up, to - from);
    Query query;
    open_query(scene, scene->filter.mask, IS_SENSOR, body_cast_by(&probe, delta).reach, &query);
    // A probe that starts level with the ledge may be in it by a rounding.
    Body raised = body_shift(probe, vec_scale(up, body_tolerance(body)));
    if (!body_is_movable(&probe) || is_in_solid(&query, &raised)) return false;
    Move move =
        try_move_in(&query, &(MoveRules){.up = up, .limit = scene->rules.limit}, &probe, delta);
    if (!move.on_floor || move.floor_id >= scene->first_boundary) return false;
    double offset = move.position.y - box.min.y + (up.y * (from - body_span(body).y));
    *ledge = (Ledge){move.floor_id, offset};
    return true;
}

bool find_passed_ledge(const Scene *scene, const HeroState *state, Vec delta, int side,
                       Ledge *ledge) {
    double up = scene->rules.up.y;
    if (delta.x * side <= 0 || delta.y * up >= 0) return false;
    Move trial = hero_try_move(scene, state, delta, false);
    if (!trial.on_wall || trial.next_delta.x * side > 0) return false;
    Body body = hero_body(scene->hero, state);
    double height = body_span(&body).y, fall = up * (state->position.y - trial.position.y);
    body = body_moved_to(&body, (Vec){trial.position.x, state->position.y});
    return fall > 0 && find_ledge(scene, &body, side, PROBE_SHARE, height, height - fall, ledge);
}

bool find_held_ledge(const Scene *scene, const HeroState *state, Vec lag, int side, Ledge *ledge) {
    Body body = body_shift(hero_body(scene->hero, state), lag);
    // A ledge that turns does not stay level with the hero's top, and its wall pushes the hero's
    // feet away. So where the usual probe fails, a wider one is lowered from higher up.
    double height = body_span(&body).y, slack = height * PROBE_SHARE;
    if (!find_ledge(scene, &body, side, PROBE_SHARE, height, height - slack, ledge) &&
        !find_ledge(scene, &body, side, WIDE_PROBE_SHARE, height + slack, height - slack, ledge))
        return false;
    if (fabs(ledge->offset) <= body_tolerance(&body)) ledge->offset = 0;
    return true;
}
