// One move, in its stages: push out, walk and slide by turns, and come to rest.
#include "contact/nearby.h"
#include "mover/push_out.h"
#include "mover/state.h"

// False when the body is stuck.
static bool get_free(Mover *mover) {
    Route *route = &mover->route;
    if (route->query->world->sensor_count > 0)
        log_sensors(route->log, route->query, &route->body, &route->body);
    if (!solid_around(route->query, &route->body)) return true;
    Body freed = route->body;
    if (!push_out(route->query, mover->frame.up, &freed)) return false;
    advance(route, &freed);
    return true;
}

// The contact that the body rests on, or NULL. Being wedged counts, so that a player can jump out.
static const Contact *resting_on(const Mover *mover, const Footing *footing) {
    if (contact_exists(&footing->floor)) return &footing->floor;
    Contact stop;
    bool wedged =
        contact_exists(&footing->steep) &&
        is_wedged(mover->route.query, &mover->frame, &mover->route.body, &footing->steep, &stop);
    return wedged ? &footing->steep : NULL;
}

// Spends the level part along the floor; any upward part counts the height gained that way.
static void walk_rest(Mover *mover, Vec *rest, Footing *footing) {
    const Frame *frame = &mover->frame;
    const Body start = mover->route.body;
    double rise = rise_of(frame, *rest);
    double run = walk(mover, run_of(frame, *rest), mover->rules->stick && rise == 0, footing);
    if (rise != 0)
        rise = greater(rise - rise_of(frame, body_offset(&start, &mover->route.body)), 0);
    *rest = frame_vec(frame, run, rise);
}

static void walk_and_slide(Mover *mover, Vec rest) {
    const Frame *frame = &mover->frame;
    int side = sign_of(run_of(frame, rest));
    Footing footing;
    bool grounded = rise_of(frame, rest) <= 0;
    if (grounded) {
        mover_footing(mover, side, &footing);
        grounded = resting_on(mover, &footing);
    }
    bool clings = grounded && mover->rules->stick;
    if (grounded && rise_of(frame, rest) != 0) {
        if (contact_exists(&footing.floor)) report_contact(mover, &footing.floor);
        rest = mover->move->next_delta = frame_vec(frame, run_of(frame, rest), 0);
    }

    Guide guide = NO_GUIDE;
    while (may_go_on(&mover->route)) {
        if (grounded) {
            walk_rest(mover, &rest, &footing);
            if (vec_is_zero(rest)) break;
            guide = guide_facing(frame->up, &mover->route.body);
        }
        grounded = fly(mover, &rest, guide);
        if (!grounded) break;
        mover_footing(mover, sign_of(run_of(frame, rest)), &footing);
    }

    // The walk may have ended on the very edge of a step, or beyond a steep one.
    if (clings && side && mover->rules->step_height > 0) {
        mover_footing(mover, 0, &footing);
        if (!contact_exists(&footing.floor)) step_down(mover, side);
    }
}

static void come_to_rest(Mover *mover, const Body *start) {
    Move *move = mover->move;
    Body *body = &mover->route.body;
    if (body_distance(start, body) <= mover->resting_allowance) *body = *start;
    ASSERT(!solid_around(mover->route.query, body));
    move->position = vec_tidy(body_position(body));
    move->next_delta = vec_tidy(move->next_delta);
    if (vec_is_zero(mover->frame.up)) return;
    Footing footing;
    mover_footing(mover, 0, &footing);
    const Contact *floor = resting_on(mover, &footing);
    if (!floor) return;
    move->on_floor = true;
    move->floor_id = contact_id(floor);
    move->floor_normal = floor == &footing.floor ? contact_normal(floor) : mover->frame.up;
}

void world_move(const World *world, const MoveRules *rules, Filter filter, Vec position, Vec size,
                Vec delta, MoveLog log, Move *move) {
    ASSERT(is_movable(position, size));
    *move = (Move){.position = position, .next_delta = delta, .floor_id = -1};
    Body body = body_at(position, size);
    unsigned excluded = IS_SENSOR;
    if (rules->drop_through && rules->up)
        excluded |= one_way_trait(rules->up > 0 ? ONE_WAY_Y_HIGH : ONE_WAY_Y_LOW);
    Query query;
    query_init(&query, world, filter, excluded, move_reach(world, rules, body_bounds(&body), delta),
               delta);
    Mover mover = {
        rules, {{0, rules->up}, rules->limit}, route_from(&query, body), move, log.contacts->count,
        0};
    mover.route.log = &log;
    size_t first_sensed = log.sensed->count;

    if (!get_free(&mover)) {
        move->stuck = true;
        move->next_delta = (Vec){0, 0};
        return;
    }
    Body start = mover.route.body;
    if (rules->response == RESPONSE_SLIDE && rules->up) {
        walk_and_slide(&mover, delta);
    } else {
        fly(&mover, &delta, NO_GUIDE);
    }
    come_to_rest(&mover, &start);
    drop_repeated_sensors(&log, first_sensed);
}
