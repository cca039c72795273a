#include "step/support.h"

#include "base/sort.h"
#include "mover/ground_info.h"
#include "mover/reach.h"
#include "step/active.h"
#include "step/limits.h"
#include "step/results.h"

static int64_t cling_of(const StepBody *body) { return body->request ? body->request->cling : -1; }

// Sets the floor in the body's result, and gives what holds it up. With `limit`, that may be
// steeper than its own floors.
static Contact find_floor(const Query *query, StepBody *body, SlopeLimit limit) {
    const UpBasis basis = {body->rules->up, limit}, own = basis_of(body);
    Body place = body->body;
    GroundInfo ground = {.floor = NO_CONTACT};
    if (!vec_is_zero(basis.up)) {
        find_ground_info(query, &basis, &place, &ground);
        if (!contact_exists(&ground.floor) && close_gap(query, &basis, &ground, &place))
            find_ground_info(query, &basis, &place, &ground);
    }
    Move *move = &body->move;
    move->on_floor = contact_exists(&ground.floor) && is_floor(&own, contact_normal(&ground.floor));
    move->floor_id = move->on_floor ? contact_id(&ground.floor) : -1;
    move->floor_normal = move->on_floor ? contact_normal(&ground.floor) : (Vec){0, 0};
    return ground.floor;
}

// Bodies that cling to each other in a ring would follow each other for ever.
static bool would_close_a_ring(const Step *step, const StepBody *rider, const StepBody *support) {
    while (support && support != rider)
        support = support->support.phase == step->phase ? support->support.body : NULL;
    return support != NULL;
}

void set_support(const Step *step, StepBody *body, StepBody *support) {
    body->support = (Support){.phase = step->phase};
    body->pushes_left = step->stage == MOVING_BODIES ? MOST_PUSHES : MOST_FORCED_PUSHES;
    if (!support || (step->has_cling && would_close_a_ring(step, body, support))) return;
    body->support.body = support;
    body->support.anchor = position_of(support);
}

void find_support_once(Step *step, StepBody *body) {
    if (body->support.phase == step->phase) return;
    set_support(step, body, NULL);
    if (vec_is_zero(step->up) && cling_of(body) < 0) return;
    ArenaMark mark = arena_mark(&step->scratch);
    Box region = body_surroundings(&body->body);
    Query query;
    query_around(step, body, region, find_neighbours(step, body, region), &query);

    // A platform takes along a whole heap, even the bodies that are wedged between steep sides. A
    // body that walks takes along only those that stand on it and do not bounce.
    bool in_heap = step->stage == MOVING_PLATFORMS || step->stage == FLYING;
    Contact floor = find_floor(&query, body, in_heap ? ANY_SLOPE : body->rules->limit), hold;
    if (cling_of(body) < 0 || !find_hold(&query, cling_of(body), &body->body, &hold))
        hold = in_heap || !bounces(body) ? floor : NO_CONTACT;
    if (contact_exists(&hold)) set_support(step, body, body_of_proxy(hold.facet.shape));
    arena_rewind(&step->scratch, mark);
}

void find_supports_around(Step *step, StepBody *body, Neighbours nearby) {
    if (vec_is_zero(step->up) && !step->has_cling) return;
    for (int32_t i = 0; i < nearby.count; i++) {
        StepBody *other = nearby.bodies[i];
        if (other->support.phase != step->phase &&
            boxes_meet(body_surroundings(&other->body), bounds_of(body)))
            find_support_once(step, other);
    }
}

// A push that has taken the rider part of the way counts, or it would go that part twice.
static double left_to_follow(double shift, double pushed, double ridden) {
    return shift - clamp(pushed, lesser(shift, 0), greater(shift, 0)) - ridden;
}

Vec distance_to_follow(const StepBody *rider) {
    const Support *support = &rider->support;
    Vec shift = vec_sub(support->body->planned, support->anchor);
    return (Vec){left_to_follow(shift.x, support->pushed.x, support->ridden.x),
                 left_to_follow(shift.y, support->pushed.y, support->ridden.y)};
}

static int by_height(const void *first, const void *second, const void *up) {
    const StepBody *a = *(StepBody *const *)first, *b = *(StepBody *const *)second;
    int order = compare_doubles(vec_dot(body_middle(&a->body), *(const Vec *)up),
                                vec_dot(body_middle(&b->body), *(const Vec *)up));
    return order ? order : (a->shape.id > b->shape.id) - (a->shape.id < b->shape.id);
}

void set_down_displaced_bodies(Step *step) {
    List *displaced = &step->displaced;
    sort_items(displaced->items, displaced->count, sizeof(StepBody *), by_height, &step->up);
    for (size_t i = 0; i < displaced->count && step_goes_on(step); i++) {
        StepBody *body = body_in(displaced, i);
        if (body->state == BODY_PINCHED || (i > 0 && body == body_in(displaced, i - 1))) continue;
        ArenaMark mark = arena_mark(&step->scratch);
        Box region = body_surroundings(&body->body);
        Query query;
        query_around(step, body, region, find_neighbours(step, body, region), &query);
        Leg leg;
        cast_leg_by(&query, &body->body, vec_scale(step->up, -body_tolerance(&body->body)),
                    NO_SLIDE_PLANE, &leg);
        if (leg.outcome == LEG_BLOCKED) displace_body(step, body, &leg.end);
        arena_rewind(&step->scratch, mark);
    }
    displaced->count = 0;
}

void renew_support(StepBody *rider) {
    StepBody *support = rider->support.body;
    rider->support = (Support){.phase = rider->support.phase};
    if (!support ||
        (support->shape.id != rider->move.floor_id && support->shape.id != cling_of(rider)))
        return;
    rider->support.body = support;
    rider->support.anchor = position_of(support);
}

void find_final_floor(Step *step, StepBody *body) {
    ArenaMark mark = arena_mark(&step->scratch);
    Box region = move_bound(body->rules, &body->body, (Vec){0, 0});
    Query query;
    query_around(step, body, region, find_neighbours(step, body, region), &query);
    if (body->move.stuck) {
        find_floor(&query, body, body->rules->limit);
    } else {
        MoveRules rules = *body->rules;
        rules.drop_through = false;
        MoveLog log = open_trial_log(step, 0);
        Move rest;
        query_move(&query, &rules, &body->body, (Vec){0, 0}, 1, &log, &rest);
        copy_floor(&body->move, &rest);
    }
    arena_rewind(&step->scratch, mark);
}

Vec heading_with(const StepBody *body, const Move *move) {
    const UpBasis basis = basis_of(body);
    if (!move->on_floor || bounces(body) || rise_of(&basis, move->next_delta) > 0)
        return move->next_delta;
    return vec_scale(vec_right(move->floor_normal), run_of(&basis, move->next_delta));
}
