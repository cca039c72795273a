// Moving platforms. Seen from the carriers, a body that stands still moves by -delta; so pushing it
// is an ordinary slide against them, and following them is one against everything else.
#include "mover/footing.h"
#include "mover/room.h"

enum { MOST_ROUNDS = 3 };

// A surface closer than this to square with a push cannot turn it aside.
#define LEAST_DEFLECTION 0.125

static void mark_carriers(World *world, const int32_t *slots, int32_t count) {
    for (int32_t i = 0; i < count; i++)
        world_shapes(world)[slots[i]].traits ^= IS_STILL | IS_CARRIER;
}

static void query_for(Query *query, const World *world, const Rider *rider, Vec delta) {
    Box reach = cast_of_box(box_at(rider->position, rider->size), delta).reach;
    query_init(query, world, rider->filter, IS_SENSOR, reach, delta);
}

static void add_seat(const World *world, Rider *rider, const Surface *surface, Vec delta) {
    Piece piece = world_piece_after(world, surface->shape, surface->piece, delta);
    Face face = surface->face;
    if (face_is_slope(face) && !piece.sloped) {
        Axis axis = piece.bounds.min.y == piece.bounds.max.y ? AXIS_Y : AXIS_X;
        face = axis_face(axis, sign_of(vec_get(surface->normal, axis)));
    }
    rider->seats[rider->seat_count] = piece;
    rider->seat_faces[rider->seat_count++] = face;
}

// Before the shapes move. False without memory.
static bool board(const World *world, int up, Vec delta, Rider *rider) {
    Query query;
    query_for(&query, world, rider, delta);
    Body body = body_at(rider->position, rider->size), freed = body;
    if (is_in_solid(&query, body.box)) {
        // Never out against the carriers' motion: a body being crushed must not pop through them.
        Room room = push_out(&query, up, &freed);
        if (room == ROOM_SEARCH_OUT_OF_MEMORY) return false;
        if (room == ROOM_FOUND && vec_dot(vec_sub(freed.box.min, body.box.min), delta) >= 0)
            body = freed;
    }
    rider->position = body.box.min;
    rider->seat_count = 0;
    if (!up) return true;
    Footing footing;
    Surface stop;
    query.excluded = IS_SENSOR | IS_STILL;
    find_footing(&query, up, ANY_SLOPE, &body, 0, &footing);
    if (!footing.floor.shape) return true;
    add_seat(world, rider, &footing.floor, delta);
    if (face_is_slope(footing.floor.face) && is_wedged(&query, &body, &footing.floor, &stop))
        add_seat(world, rider, &stop, delta);
    return true;
}

// Takes out the rounding that would part a rider from its seat, an ulp at a time.
static Body reseat(const Rider *rider, Body body) {
    Side floor = {&rider->seats[0], rider->seat_faces[0]};
    Body wedged = body;
    if (rider->seat_count == 2 &&
        seat_in_wedge(&wedged, floor, (Side){&rider->seats[1], rider->seat_faces[1]}) &&
        body_distance(&body, &wedged) <= wedge_limit(contact_scale(floor.piece, body.box)))
        return wedged;
    return body_seat(body, floor.piece, floor.face);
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
static Vec shove(Query *query, unsigned excluded, Body *body, Body goal, Vec push) {
    query->excluded = IS_SENSOR | excluded;
    Vec rest = vec_sub(goal.box.min, body->box.min), met = {0, 0};
    Guide guide = NO_GUIDE;
    for (LegBudget budget = leg_budget(query->world);
         !vec_is_zero(rest) && may_take_leg(&budget);) {
        Body start = *body;
        Leg leg;
        trace(query, &start, &goal, rest, guide, &leg);
        count_leg(&budget, &start, &leg.end);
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

// `body` stays clear of the still shapes without the `yielding` traits, and `safe` of the carriers.
// They are slid toward each other in turn; false if they cannot meet.
static bool reconcile(Query *query, unsigned yielding, Body *body, Body safe, Vec push,
                      double scale) {
    for (int round = 0; round < MOST_ROUNDS; round++) {
        Vec hold = shove(query, IS_CARRIER | yielding, body, safe, push);
        if (body_distance(body, &safe) > nudge_limit(scale))
            push = shove(query, IS_STILL | IS_ONE_WAY, &safe, *body, hold);
        if (body_distance(body, &safe) > nudge_limit(scale)) continue;
        query->excluded = IS_SENSOR;
        if (nudge_free(query, body, scale)) return true;
        query->excluded = IS_SENSOR | IS_ONE_WAY;
        nudge_free(query, body, scale);
        return true;
    }
    return false;
}

// After the shapes have moved.
static void transport(const World *world, Vec delta, Rider *rider) {
    Query query;
    query_for(&query, world, rider, delta);
    Body start = body_at(rider->position, rider->size), safe = body_shift(start, delta);
    double scale = box_magnitude(box_union(start.box, safe.box));
    bool rides = rider->seat_count > 0;
    if (rides) safe = reseat(rider, safe);
    query.excluded = IS_SENSOR | IS_STILL;
    nudge_free(&query, &safe, scale);
    Vec push = rides ? face_normal(&rider->seats[0], rider->seat_faces[0])
                     : shove(&query, IS_STILL, &safe, start, (Vec){0, 0});

    Body body = start;
    bool met = reconcile(&query, 0, &body, safe, push, scale);
    if (!met) { // a one-way shape gives way rather than crush
        Body through = start;
        met = reconcile(&query, IS_ONE_WAY, &through, safe, push, scale);
        if (met) body = through;
    }
    query.excluded = IS_SENSOR | IS_STILL;
    rider->crushed = !met || is_in_solid(&query, body.box);
    rider->position = body.box.min;
}

bool world_carry(World *world, int up, const int32_t *slots, int32_t slot_count, Vec delta,
                 Rider *riders, int64_t rider_count) {
    mark_carriers(world, slots, slot_count);
    bool ready = true;
    for (int64_t i = 0; ready && i < rider_count; i++) ready = board(world, up, delta, &riders[i]);
    ready = ready && world_translate(world, slots, slot_count, &delta, 0);
    for (int64_t i = 0; ready && i < rider_count; i++) transport(world, delta, &riders[i]);
    mark_carriers(world, slots, slot_count);
    return ready;
}
