// Moving platforms. Seen from the carriers, a body that stands still moves by -delta; so pushing it
// is an ordinary slide against them, and following them is one against everything else.
#include "mover/footing.h"
#include "mover/room.h"

enum { MOST_SHOVE_LEGS = 32, MOST_ROUNDS = 3 };

// A surface closer than this to square with a push cannot turn it aside.
#define LEAST_DEFLECTION 0.125

static void mark_carriers(World *world, const int32_t *slots, int32_t count) {
    for (int32_t i = 0; i < count; i++)
        world_shapes(world)[slots[i]].traits ^= IS_STILL | IS_CARRIER;
}

static void scope_for(Scope *scope, const World *world, const Passenger *passenger, Vec delta) {
    Box reach = cast_of_box(box_at(passenger->position, passenger->size), delta).reach;
    scope_init(scope, world, passenger->filter, IS_SENSOR, reach, delta);
}

// Before the shapes move. False without memory.
static bool board(const World *world, int up, Vec delta, Passenger *passenger) {
    Scope scope;
    scope_for(&scope, world, passenger, delta);
    Body body = body_at(passenger->position, passenger->size), freed = body;
    if (is_in_solid(&scope, body.box)) {
        // Never out against the carriers' motion: a body being crushed must not pop through them.
        Room room = push_out(&scope, up, &freed);
        if (room == ROOM_SEARCH_OUT_OF_MEMORY) return false;
        if (room == ROOM_FOUND && vec_dot(vec_sub(freed.box.min, body.box.min), delta) >= 0)
            body = freed;
    }
    passenger->position = body.box.min;
    passenger->rides = false;
    if (!up) return true;
    Footing footing;
    scope.excluded = IS_SENSOR | IS_STILL;
    find_footing(&scope, up, ANY_SLOPE, &body, 0, &footing);
    if (!footing.floor.shape) return true;
    passenger->rides = true;
    passenger->floor = piece_shift(footing.floor.piece, delta);
    passenger->floor_face = footing.floor.face;
    if (face_is_slope(footing.floor.face) && !passenger->floor.sloped)
        passenger->floor_face = axis_face(AXIS_Y, up);
    return true;
}

// The slide along a surface that is nearest to `rest`, and still gives way to `push` as much.
static Vec give_way(Vec rest, Vec normal, Vec push) {
    Vec tangent = {-normal.y, normal.x};
    double length = vec_dot(rest, tangent), rate = vec_dot(tangent, push),
           needed = vec_dot(rest, push);
    if (fabs(rate) >= LEAST_DEFLECTION && length * rate < needed) length = needed / rate;
    return vec_scale(tangent, length);
}

// Slides a body toward `goal` among the shapes without the `excluded` traits. Returns the last
// normal met, or zero.
static Vec shove(Scope *scope, unsigned excluded, Body *body, Body goal, Vec push) {
    scope->excluded = IS_SENSOR | excluded;
    Vec rest = vec_sub(goal.box.min, body->box.min), met = {0, 0};
    Guide guide = NO_GUIDE;
    for (int legs = 0; legs < MOST_SHOVE_LEGS && !vec_is_zero(rest); legs++) {
        Body start = *body;
        Leg leg;
        trace(scope, &start, &goal, rest, guide, &leg);
        *body = leg.end;
        if (leg.outcome == LEG_DONE) break;
        rest = vec_scale(rest, 1 - leg.t);
        if (!needs_second_look(guide, &leg)) {
            rest = give_way(rest, leg.surface.normal, push);
            if (leg.t == 0 && vec_dot(met, leg.surface.normal) < 0.5 && vec_dot(rest, met) < 0)
                break;
            met = leg.surface.normal;
            guide = guide_along(&leg.surface, body);
        }
        // An axis that is still on course keeps its exact goal.
        Vec end = vec_add(body->box.min, rest), miss = vec_sub(end, goal.box.min);
        double slack = allowance(box_magnitude(box_union(start.box, goal.box)));
        goal = body_at((Vec){fabs(miss.x) <= slack && rest.x != 0 ? goal.box.min.x : end.x,
                             fabs(miss.y) <= slack && rest.y != 0 ? goal.box.min.y : end.y},
                       goal.size);
    }
    return met;
}

// After the shapes have moved. `body` stays clear of the still shapes and `safe` of the carriers;
// they are slid toward each other in turn, and the body is crushed if they cannot meet.
static void transport(const World *world, Vec delta, Passenger *passenger) {
    Scope scope;
    scope_for(&scope, world, passenger, delta);
    Body start = body_at(passenger->position, passenger->size), body = start,
         safe = body_shift(start, delta);
    double scale = box_magnitude(box_union(start.box, safe.box));
    Vec push = {0, 0};
    if (passenger->rides) {
        safe = body_seat(safe, &passenger->floor, passenger->floor_face);
        push = face_normal(&passenger->floor, passenger->floor_face);
    }
    scope.excluded = IS_SENSOR | IS_STILL;
    nudge_clear(&scope, NOWHERE, &safe, scale);
    if (!passenger->rides) push = shove(&scope, IS_STILL, &safe, body, push);

    bool met = false;
    for (int round = 0; round < MOST_ROUNDS && !met; round++) {
        Vec hold = shove(&scope, IS_CARRIER, &body, safe, push);
        if (body_distance(&body, &safe) > nudge_limit(scale))
            push = shove(&scope, IS_STILL | IS_ONE_WAY, &safe, body, hold);
        met = body_distance(&body, &safe) <= nudge_limit(scale);
    }
    scope.excluded = IS_SENSOR;
    if (met) nudge_clear(&scope, NOWHERE, &body, scale);
    scope.excluded = IS_SENSOR | IS_STILL;
    passenger->crushed = !met || is_in_solid(&scope, body.box);
    passenger->position = body.box.min;
}

bool world_carry(World *world, int up, const int32_t *slots, int32_t slot_count, Vec delta,
                 Passenger *passengers, int64_t passenger_count) {
    mark_carriers(world, slots, slot_count);
    bool ready = true;
    for (int64_t i = 0; ready && i < passenger_count; i++)
        ready = board(world, up, delta, &passengers[i]);
    if (ready) {
        world_translate(world, slots, slot_count, &delta, 0);
        for (int64_t i = 0; i < passenger_count; i++) transport(world, delta, &passengers[i]);
    }
    mark_carriers(world, slots, slot_count);
    return ready;
}
