// Moving platforms. Seen from the platforms, a body that stands still moves by -delta. So pushing
// it is an ordinary slide against them, and following them is a slide against everything else.
#include "base/sort.h"
#include "contact/nearby.h"
#include "contact/place.h"
#include "mover/footing.h"
#include "mover/push_out.h"
#include "mover/slide.h"

// A body that is squeezed along a bent press or up a ramp changes its course in each round.
enum { MOST_ROUNDS = 3 };

// A surface that is closer than this to square with a push, about 7 degrees, cannot turn it aside.
#define LEAST_DEFLECTION 0.125

// The cosine of 60 degrees. Surfaces that are closer in direction than that do not end a shove.
#define SHALLOW_CORNER 0.5

// One rider's view of a carry.
typedef struct {
    Query query;
    Subset platforms, others;
} Carry;

static void open_carry(Carry *carry, const World *world, Subset platforms, const Rider *rider,
                       Vec delta) {
    Body body = body_at(rider->position, rider->size);
    query_init(&carry->query, world, rider->filter, IS_SENSOR, body_cast_by(&body, delta).reach,
               delta);
    carry->platforms = carry->others = platforms;
    carry->others.left_out = true;
}

// The query, made to see only `subset` (all if NULL), and no shapes with the `excluded` traits.
static const Query *seeing(Carry *carry, const Subset *subset, unsigned excluded) {
    carry->query.subset = subset;
    carry->query.excluded = IS_SENSOR | excluded;
    return &carry->query;
}

// Before the platforms move: frees the rider, and finds what it rides on.
static void board(Carry *carry, Vec up, Vec delta, Rider *rider) {
    const Query *query = seeing(carry, NULL, 0);
    Body body = body_at(rider->position, rider->size), freed = body;
    // Never far out against the platforms' motion: a body being crushed must not pop through them.
    if (overlaps_any(query, &body, 0) && push_out(query, up, &freed) &&
        (vec_dot(body_offset(&body, &freed), delta) >= 0 ||
         body_distance(&body, &freed) <= body_tolerance(&body)))
        body = freed;
    rider->position = body_position(&body);
    rider->seat_count = 0;
    if (vec_is_zero(up)) return;

    const Frame frame = {up, ANY_SLOPE};
    Footing footing;
    find_footing(query, &frame, &body, &footing);
    if (!contact_exists(&footing.floor) && close_gap(query, &frame, &footing, &body))
        find_footing(query, &frame, &body, &footing);
    if (!contact_exists(&footing.floor) ||
        !subset_admits(&carry->platforms, query->world, footing.floor.facet.shape))
        return;
    rider->position = body_position(&body);
    rider->seats[rider->seat_count++] = footing.floor.facet;
    Contact stop;
    if (run_of(&frame, contact_normal(&footing.floor)) != 0 &&
        is_wedged(seeing(carry, &carry->platforms, 0), &frame, &body, &footing.floor, &stop))
        rider->seats[rider->seat_count++] = stop.facet;
}

// Without this, rounding would part a rider from its seat, an ulp in each frame.
static Body reseat(const Rider *rider, Body body) {
    Facet floor = facet_again(&body, &rider->seats[0]);
    Body wedged = body;
    if (rider->seat_count == 2 && seat_in_wedge(&wedged, &floor, &rider->seats[1]) &&
        body_distance(&body, &wedged) <= wedge_limit(repair_limit(pair_scale(&body, floor.piece))))
        return wedged;
    return body_seat(&body, &floor);
}

typedef struct {
    Vec push; // the normal of what pushes the body, or zero
    Vec met;  // the last normal that it met, or zero
} Shove;

// Takes the slide along a surface that is nearest to the motion, and gives way to the push as much.
static bool shove_policy(void *context, Slide *slide, const Contact *contact) {
    Shove *shove = context;
    Vec normal = contact_normal(contact), tangent = contact_tangent(contact, 1);
    double length = vec_dot(slide->rest, tangent), rate = vec_dot(tangent, shove->push);
    double needed = vec_dot(slide->rest, shove->push);
    if (fabs(rate) >= LEAST_DEFLECTION && length * rate < needed) length = needed / rate;
    slide->rest = vec_scale(tangent, length);
    if (vec_dot(slide->touched, normal) < SHALLOW_CORNER &&
        vec_dot(slide->rest, slide->touched) < 0)
        return false;
    shove->met = normal;
    slide_along(slide, contact);
    return true;
}

// Slides a body toward `goal`. Returns the last normal that it met, or zero.
static Vec shove(const Query *query, Body *body, const Body *goal, Vec push) {
    Route route = route_from(query, *body);
    Slide slide = {.route = &route, .rest = body_offset(body, goal), .goal = body_position(goal)};
    Shove state = {push, {0, 0}};
    run_slide(&slide, shove_policy, &state);
    *body = route.body;
    return state.met;
}

// `body` is clear of the still shapes without the `yielding` traits, and `safe` of the platforms.
// They are slid toward each other in turn; false if they cannot meet.
static bool reconcile(Carry *carry, unsigned yielding, Body *body, Body safe, Vec push,
                      Arrival arrival) {
    for (int round = 0; round < MOST_ROUNDS; round++) {
        Vec hold = shove(seeing(carry, &carry->others, yielding), body, &safe, push);
        if (body_distance(body, &safe) > arrival.error)
            push = shove(seeing(carry, &carry->platforms, IS_ONE_WAY), &safe, body, hold);
        if (body_distance(body, &safe) > arrival.error) continue;
        if (!body_place(seeing(carry, NULL, 0), body, arrival))
            body_place(seeing(carry, NULL, IS_ONE_WAY), body, arrival);
        return true;
    }
    return false;
}

// After the platforms have moved.
static void transport(Carry *carry, Vec delta, Rider *rider) {
    const Body start = body_at(rider->position, rider->size);
    Body safe = body_shift(start, delta);
    Arrival arrival = {.error = repair_limit(greater(body_scale(&start), body_scale(&safe)))};
    bool rides = rider->seat_count > 0;
    if (rides) safe = reseat(rider, safe);
    const Query *platforms = seeing(carry, &carry->platforms, 0);
    body_place(platforms, &safe, arrival);
    Vec push = rides ? rider->seats[0].normal : shove(platforms, &safe, &start, (Vec){0, 0});

    Body body = start;
    bool met = reconcile(carry, 0, &body, safe, push, arrival);
    if (!met) { // A one-way shape gives way rather than crush.
        Body through = start;
        met = reconcile(carry, IS_ONE_WAY, &through, safe, push, arrival);
        if (met) body = through;
    }
    rider->crushed = !met || is_in_solid(seeing(carry, &carry->platforms, 0), &body);
    rider->position = body_position(&body);
}

static int compare_slots(const void *a, const void *b, const void *context) {
    return *(const int32_t *)a - *(const int32_t *)b;
}

bool world_carry(World *world, Vec up, int32_t *slots, int32_t slot_count, Vec delta, Rider *riders,
                 int64_t rider_count) {
    if (!world_reserve_moves(world, slots, slot_count, false)) return false;
    sort_items(slots, (size_t)slot_count, sizeof *slots, compare_slots, NULL);
    Subset platforms = {slots, slot_count, false};
    Carry carry;
    for (int64_t i = 0; i < rider_count; i++) {
        open_carry(&carry, world, platforms, &riders[i], delta);
        board(&carry, up, delta, &riders[i]);
    }
    if (!world_translate(world, slots, slot_count, &delta, 0)) return false;
    for (int64_t i = 0; i < rider_count; i++) {
        open_carry(&carry, world, platforms, &riders[i], delta);
        transport(&carry, delta, &riders[i]);
    }
    return true;
}
