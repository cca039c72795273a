// One move, in its stages: depenetrate, drop through, walk and fly by turns, and come to rest.
#include "contact/nearby.h"
#include "mover/fast_paths.h"
#include "mover/push_out.h"
#include "mover/reach.h"
#include "mover/state.h"

// Pushes the body out of any solids that it starts in. False if it is stuck.
static bool depenetrate(Mover *mover) {
    Route *route = &mover->route;
    if (route->query->world->sensor_count > 0)
        log_sensors(route->log, route->query, &route->body, &route->body);
    if (!overlaps_any(route->query, &route->body, 0)) return true;
    Body freed = route->body;
    if (!push_out(route->query, mover->basis.up, &freed)) return false;
    advance(route, &freed);
    return true;
}

// The traits of the one-way shapes that are floors.
static unsigned one_way_floors(Vec up) {
    unsigned traits = 0;
    for (int way = ONE_WAY_X_HIGH; way <= ONE_WAY_Y_LOW; way++) {
        Vec facing = one_way_direction((OneWay)way);
        double rise = vec_dot(facing, up);
        if (rise > 0 && rise >= fabs(vec_cross(facing, up))) traits |= one_way_trait((OneWay)way);
    }
    return traits;
}

// Leaves the one-way floors out of the query. Returns the delta for a body that then drops: it must
// end under its floor by more than the tolerance, and keep falling faster than that floor descends.
static Vec drop_through(Mover *mover, Query *query, Vec delta) {
    const UpBasis *basis = &mover->basis;
    double run = run_of(basis, delta), rise = rise_of(basis, delta);
    Move scratch = *mover->move;
    Mover trial = *mover;
    trial.move = &scratch;
    trial.route.log = NULL;
    const Contact *floor =
        mover->rules->response == RESPONSE_SLIDE && rise <= 0 ? settle(&trial) : NULL;
    double least = floor ? 4 * mover->tolerance / rise_of(basis, contact_normal(floor)) : 0;
    if (floor) walk(&trial, run, true);
    query->excluded |= one_way_floors(basis->up);
    if (!floor || settle(mover)) return delta;
    double fall = greater(-rise, least) + (fabs(run) * trial.steepest_descent);
    return basis_vec(basis, run, -lesser(fall, MAX_COORDINATE));
}

// Spends the horizontal motion along the ground, and returns what is left. The height gained that
// way is taken off any upward motion.
static Vec walk_rest(Mover *mover, Vec rest) {
    const UpBasis *basis = &mover->basis;
    const Body start = mover->route.body;
    double rise = rise_of(basis, rest);
    double run = walk(mover, run_of(basis, rest), mover->rules->stick && rise == 0);
    if (rise != 0)
        rise = greater(rise - rise_of(basis, body_offset(&start, &mover->route.body)), 0);
    return basis_vec(basis, run, rise);
}

// Reports the support as a floor, and drops the fall from the next delta, if there is one.
static void stand_on(Mover *mover, const Contact *support) {
    const UpBasis *basis = &mover->basis;
    Vec *next = &mover->move->next_delta;
    if (rise_of(basis, *next) >= 0) return;
    report_contact_as(mover, support, SURFACE_FLOOR);
    *next = basis_vec(basis, run_of(basis, *next), 0);
}

static void walk_and_fly(Mover *mover, Vec rest) {
    const UpBasis *basis = &mover->basis;
    const Contact *support = rise_of(basis, rest) <= 0 ? settle(mover) : NULL;
    if (support) {
        stand_on(mover, support);
        if (rise_of(basis, rest) < 0) rest = basis_vec(basis, run_of(basis, rest), 0);
    }
    SlidePlane plane = NO_SLIDE_PLANE;
    for (bool grounded = support; may_go_on(&mover->route); grounded = true) {
        if (grounded) {
            rest = walk_rest(mover, rest);
            if (vec_is_zero(rest)) break;
            plane = slide_plane_facing(basis->up, &mover->route.body);
        }
        if (!fly(mover, &rest, plane)) break;
    }
}

#ifndef NDEBUG
// Polygons are left out, since one that a far translation has folded over has no true inside.
static bool is_clear(const Query *query, const Body *body) {
    Search search;
    search_region(&search, query, body_bounds(body));
    for (const Shape *shape; (shape = next_shape(&search));)
        if (shape_piece_count(shape) == 1 && !shape_is_one_way(shape) && body_overlaps(body, shape))
            return false;
    return true;
}
#endif

static void come_to_rest(Mover *mover, const Body *start) {
    const UpBasis *basis = &mover->basis;
    Move *move = mover->move;
    Body *body = &mover->route.body;
    // A blocked body that has moved by no more than rounding returns to its start. Otherwise it
    // could tremble by an ulp or two from frame to frame.
    if (body_distance(start, body) <= mover->resting_slop) *body = *start;
    bool slides = mover->rules->response == RESPONSE_SLIDE;
    const Body end = *body;
    const Contact *support = vec_is_zero(basis->up) ? NULL : settle(mover);
    if (support) report_support(mover, support);
    if (support && slides &&
        lesser(rise_of(basis, mover->delta), rise_of(basis, move->next_delta)) < 0) {
        stand_on(mover, support);
    } else {
        *body = end;
    }
    ASSERT(is_clear(mover->route.query, body));
    ASSERT(move->on_floor == !vec_is_zero(move->floor_normal));
    move->position = vec_clear_negative_zero(body_position(body));
    move->next_delta = vec_clear_negative_zero(move->next_delta);
}

static void move_body(Query *query, const MoveRules *rules, Body body, Vec delta, double share,
                      const MoveLog *log, Move *move) {
    Mover mover;
    mover.rules = rules;
    mover.basis = (UpBasis){rules->up, rules->limit};
    mover.route = route_from(query, body);
    mover.route.log = log;
    mover.delta = delta;
    mover.tolerance = body_tolerance(&body);
    mover.nudge_left = rules->nudge;
    mover.move = move;
    mover.first_contact = log->contacts->count;
    mover.resting_slop = mover.steepest_descent = 0;
    mover.has_ground_info = false;

    // A body that drops through one-way floors is not held back by them on its way out of a solid.
    unsigned excluded = query->excluded;
    if (rules->drop_through) query->excluded |= one_way_floors(rules->up);
    if (!depenetrate(&mover)) {
        move->stuck = true;
        move->next_delta = (Vec){0, 0};
        return;
    }
    const Body start = mover.route.body;
    if (query->excluded != excluded) {
        query->excluded = excluded;
        move->next_delta = delta = drop_through(&mover, query, delta);
    }
    delta = vec_scale(delta, share);
    if (rules->response == RESPONSE_SLIDE && !vec_is_zero(rules->up)) {
        if (!vec_is_zero(delta)) walk_and_fly(&mover, delta);
    } else {
        fly(&mover, &delta, NO_SLIDE_PLANE);
    }
    come_to_rest(&mover, &start);
}

INLINE void move_in(Query *query, const MoveRules *rules, const Body *body, Vec delta, double share,
                    const MoveLog *log, Move *move) {
    ASSERT(body->sized && body_is_movable(body));
    ASSERT(vec_is_zero(rules->up) || fabs(vec_length(rules->up) - 1) < PARALLEL);
    ASSERT(rules->step_height >= 0 && rules->nudge.x >= 0 && rules->nudge.y >= 0);
    *move = (Move){.position = body_position(body), .next_delta = delta, .floor_id = -1};
    if (share == 1 && !log->path && try_fast_paths(query, rules, body, delta, log, move)) return;
    size_t first_sensed = log->sensed->count;
    move_body(query, rules, *body, delta, share, log, move);
    drop_repeated_sensors(log, first_sensed);
}

void query_move(Query *query, const MoveRules *rules, const Body *body, Vec delta, double share,
                const MoveLog *log, Move *move) {
    move_in(query, rules, body, delta, share, log, move);
}

void world_move(const World *world, const MoveRules *rules, const Filter *filter, const Body *body,
                Vec delta, const MoveLog *log, Move *move) {
    Query query;
    query_init(&query, world, *filter, IS_SENSOR, move_hint(world, rules, body, delta), delta);
    move_in(&query, rules, body, delta, 1, log, move);
}
