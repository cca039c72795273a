// One move, in its stages: push out, walk and slide by turns, and come to rest.
#include "mover/room.h"
#include "mover/state.h"

static void begin(Mover *mover, const World *world, Filter filter, Vec delta) {
    const MoveRules *rules = mover->rules;
    mover->first_contact = mover->log.contacts->count;
    mover->first_sensed = mover->log.sensed->count;
    mover->resting_allowance = 0;
    mover->budget = leg_budget(world);

    unsigned excluded = IS_SENSOR;
    if (rules->drop_through && rules->up)
        excluded |= one_way_trait(rules->up > 0 ? ONE_WAY_Y_HIGH : ONE_WAY_Y_LOW);
    Box reach = move_reach(world, rules, mover->body.box, delta);
    query_init(&mover->query, world, filter, excluded, reach, delta);
}

// False when the body is stuck.
static bool get_free(Mover *mover) {
    if (mover->query.world->sensor_count > 0)
        sense_between(mover, mover->body.box, mover->body.box);
    if (!is_in_solid(&mover->query, mover->body.box)) return true;
    Body freed = mover->body;
    Room room = push_out(&mover->query, mover->rules->up, &freed);
    if (room == ROOM_FOUND) advance(mover, &freed);
    if (room == ROOM_SEARCH_OUT_OF_MEMORY) mover->log.contacts->failed = true;
    return room == ROOM_FOUND;
}

// The floor that the body rests on. Being wedged counts, so that a player can jump out.
static bool rests_on(const Mover *mover, const Footing *footing, Surface *floor) {
    *floor = footing->floor;
    if (floor->shape) return true;
    *floor = footing->steep;
    Surface stop;
    return floor->shape && is_wedged(&mover->query, &mover->body, floor, &stop);
}

// Spends the level part along the floor; any upward part counts the height gained that way.
static void walk_rest(Mover *mover, Vec *rest, Footing *footing) {
    int up = mover->rules->up;
    double y = mover->body.box.min.y;
    rest->x = walk(mover, rest->x, mover->rules->stick && rest->y == 0, footing);
    if (rest->y != 0) rest->y = up * greater(up * (rest->y - (mover->body.box.min.y - y)), 0);
}

static void walk_and_slide(Mover *mover, Vec rest) {
    const MoveRules *rules = mover->rules;
    int direction = sign_of(rest.x);
    Footing footing;
    Surface floor;
    bool grounded = rest.y * rules->up <= 0;
    if (grounded) {
        mover_footing(mover, direction, &footing);
        grounded = rests_on(mover, &footing, &floor);
    }
    bool clings = grounded && rules->stick;
    if (grounded && rest.y != 0) {
        if (footing.floor.shape) record_contact(mover, &floor);
        rest.y = mover->move->next_delta.y = 0;
    }

    Guide guide = NO_GUIDE;
    while (may_go_on(mover)) {
        if (grounded) {
            walk_rest(mover, &rest, &footing);
            if (vec_is_zero(rest)) break;
            guide = guide_facing((Vec){0, rules->up}, &mover->body);
        }
        grounded = fly(mover, &rest, guide);
        if (!grounded) break;
        mover_footing(mover, sign_of(rest.x), &footing);
    }

    // The walk may have ended on the very edge of a step, or beyond a steep one.
    if (clings && direction && rules->step_height > 0) {
        mover_footing(mover, 0, &footing);
        if (!footing.floor.shape) step_down(mover, direction);
    }
}

static void come_to_rest(Mover *mover, const Body *start) {
    Move *move = mover->move;
    if (body_distance(start, &mover->body) <= mover->resting_allowance) mover->body = *start;
    move->position = mover->body.box.min;
    move->next_delta = vec_tidy(move->next_delta);
    if (!mover->rules->up) return;
    Footing footing;
    Surface floor;
    mover_footing(mover, 0, &footing);
    if (!rests_on(mover, &footing, &floor)) return;
    move->on_floor = true;
    move->floor_id = floor.shape->id;
    move->floor_normal = footing.floor.shape ? floor.normal : (Vec){0, mover->rules->up};
}

void world_move(const World *world, const MoveRules *rules, Filter filter, Vec position, Vec size,
                Vec delta, MoveLog log, Move *move) {
    *move = (Move){.position = position, .next_delta = delta, .floor_id = -1};
    Mover mover;
    mover.rules = rules;
    mover.body = body_at(position, size);
    mover.move = move;
    mover.log = log;
    begin(&mover, world, filter, delta);
    if (!get_free(&mover)) {
        move->stuck = true;
        move->next_delta = (Vec){0, 0};
        return;
    }
    Body start = mover.body;
    if (rules->response == RESPONSE_SLIDE && rules->up) {
        walk_and_slide(&mover, delta);
    } else {
        fly(&mover, &delta, NO_GUIDE);
    }
    come_to_rest(&mover, &start);
}
