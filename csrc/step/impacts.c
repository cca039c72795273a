// Each two bodies are swept against each other with the velocities that are expected of them. A
// wrong prediction costs only work, since the worklist makes the moves.
#include "step/impacts.h"

#include "contact/leg.h"
#include "mover/reach.h"
#include "mover/response.h"
#include "step/active.h"
#include "step/events.h"
#include "step/limits.h"
#include "step/pairs.h"
#include "step/platform_bounce.h"
#include "step/push.h"
#include "step/results.h"
#include "step/support.h"

static bool is_free(const Step *step, const StepBody *body) {
    return body->time < step->horizon && body->impacts_left > 0 && !is_held(step, body);
}

// A pushable body that is not listed takes on the rules of a bouncing body that strikes it.
static bool is_loose(const Step *step, const StepBody *body) {
    return !body->request && body->pushable && body->time == 1 && body->impacts_left > 0 &&
           !body->crushed && !is_held(step, body) && vec_is_zero(body->move.next_delta);
}

// Whether a body bounces off another in that one's frame. A ball that is caught between a walker
// and a wall would gain speed at every bounce, so the walker strikes it once and is then a wall
// itself.
static bool rebounds(const Step *step, const StepBody *body, const StepBody *other) {
    if (!is_solid_to(body, other)) return false;
    if (is_loose(step, body)) return bounces(other) && is_free(step, other);
    if (!bounces(body) || !is_free(step, body)) return false;
    if (is_loose(step, other)) return is_solid_to(other, body);
    if (!is_free(step, other) || bounces(other)) return is_free(step, other);
    return body->struck_by != other->shape.id && body->strikes < MOST_STRIKES &&
           !vec_is_zero(heading_of(other));
}

// A pair with a bouncing body and no rebound is left to the mover, to which the other is a wall.
static bool can_meet(const Step *step, const StepBody *a, const StepBody *b) {
    if (a->support.body == b || b->support.body == a) return false;
    if (bounces(a) || bounces(b)) return rebounds(step, a, b) || rebounds(step, b, a);
    return step->stage == MOVING_BODIES && is_free(step, a) && is_free(step, b) &&
           (is_solid_to(a, b) || is_solid_to(b, a)) && !vec_is_zero(heading_of(a)) &&
           !vec_is_zero(heading_of(b));
}

// Two bouncing bodies that already touch, and close no faster than `rest_speed`, are in resting
// contact. They block each other and exchange nothing, which is what lets a pile stop altogether.
static bool are_slow(const StepBody *a, const StepBody *b, Vec normal) {
    return bounces(a) && bounces(b) &&
           vec_dot(vec_sub(b->move.next_delta, a->move.next_delta), normal) <=
               greater(a->rules->rest_speed, b->rules->rest_speed);
}

static double tolerance_of(const StepBody *a, const StepBody *b) {
    return lesser(body_tolerance(&a->body), body_tolerance(&b->body));
}

bool will_rebound(const Step *step, const StepBody *a, const StepBody *b, Vec normal) {
    return (bounces(a) || bounces(b)) && can_meet(step, a, b) &&
           !(are_slow(a, b, normal) &&
             depth_along(&a->body, &b->body, normal) >= -tolerance_of(a, b));
}

static Body predicted_at(const StepBody *body, double time) {
    return body_shift(body->body, vec_scale(heading_of(body), time - body->time));
}

// The velocity of a rider is not known well enough to hold anyone back by.
static bool needs_contact_plane(const StepBody *body, const StepBody *other, Vec normal) {
    const UpBasis basis = basis_of(body);
    return is_solid_to(body, other) && (bounces(body) || !is_floor(&basis, normal)) &&
           !body->support.body && !other->support.body && goes_into(heading_of(body), normal);
}

static void keep_contact_plane(StepBody *body, StepBody *other, Vec normal) {
    if (!needs_contact_plane(body, other, normal)) return;
    body->plane = (ContactPlane){other, normal, greater(-vec_dot(heading_of(other), normal), 0),
                                 position_of(other)};
}

static bool has_plane_with(const StepBody *body, const StepBody *other) {
    return body->plane.other == other && vec_equal(body->plane.place, position_of(other));
}

static void keep_contact_planes(StepBody *a, StepBody *b, Vec normal) {
    keep_contact_plane(a, b, normal);
    keep_contact_plane(b, a, vec_negate(normal));
}

static void predict_pair(Step *step, StepBody *a, StepBody *b) {
    if (!can_meet(step, a, b)) return;
    Vec u = heading_of(a), v = heading_of(b), closing = vec_sub(u, v);
    double now = greater(is_loose(step, a) ? 0 : a->time, is_loose(step, b) ? 0 : b->time),
           left = 1 - now;
    Body first = predicted_at(a, now), second = predicted_at(b, now);
    SweepHit hit;
    if (vec_is_zero(closing) ||
        !bodies_meet(&first, vec_scale(u, left), &second, vec_scale(v, left), &hit) ||
        !goes_into(closing, hit.normal) || (hit.depth > 0 && bodies_overlap(&a->body, &b->body)))
        return;
    bool touching = hit.t * left * vec_norm_inf(closing) <= tolerance_of(a, b);
    bool rebound = (bounces(a) || bounces(b)) && !(touching && are_slow(a, b, hit.normal));
    // A plane needs both bodies at one time. Without a plane they stay as they are, since a body
    // that was brought up to the time of its falling floor would land on it in mid-air.
    bool lags = a->time != b->time && (needs_contact_plane(a, b, hit.normal) ||
                                       needs_contact_plane(b, a, vec_negate(hit.normal)));
    if (rebound || !touching || lags) {
        add_event(step,
                  (Event){now + (hit.t * left), a, b, .normal = hit.normal, .rebound = rebound});
    } else if (!has_plane_with(a, b) && !has_plane_with(b, a)) {
        keep_contact_planes(a, b, hit.normal);
    }
}

// The share of a straight way after which the query's shapes stop a body, or infinity.
static double time_to_wall(const Query *query, const Body *body, Vec way) {
    if (vec_is_zero(way) || query->near_count == 0) return INFINITY;
    Leg leg;
    cast_leg_by(query, body, way, NO_SLIDE_PLANE, &leg);
    return leg.outcome != LEG_DONE && goes_into(way, contact_normal(&leg.contact))
               ? leg.contact.time
               : INFINITY;
}

// A bounce off a wall gives the body a new velocity, with which its impacts must be predicted
// again.
static void predict_wall(Step *step, StepBody *body, Vec way, Box reach, Neighbours nearby) {
    Neighbours walls = copy_neighbours(step, nearby);
    find_supports_around(step, body, nearby);
    for (int32_t i = 0; i < nearby.count; i++)
        if (nearby.bodies[i]->support.body == body || can_meet(step, body, nearby.bodies[i]))
            remove_neighbour(&walls, nearby.bodies[i]);
    Query query;
    query_around(step, body, reach, walls, &query);
    if (is_flying(step, body)) query.subset = &step->still_shapes;
    double share = time_to_wall(&query, &body->body, way);
    if (share < 1) add_event(step, (Event){body->time + (share * (1 - body->time)), .first = body});
}

// The neighbours that are still to be predicted will find this body in their turn.
static void predict(Step *step, StepBody *body) {
    body->needs_prediction = false;
    if (body->time == 1) return;
    find_support_once(step, body);
    if (!is_free(step, body)) return;
    if (is_flying(step, body)) predict_platform_impact(step, body);
    if (body->needs_prediction || body->rider) return;
    Vec way = vec_scale(heading_of(body), 1 - body->time);
    Box reach = pad_by_tolerances(body_cast_by(&body->body, way).reach, body_span(&body->body));
    extend_reach(step, body, reach);
    ArenaMark mark = arena_mark(&step->scratch);
    Neighbours nearby = find_neighbours(step, body, reach);
    if (is_flying(step, body)) bring_into_flights(step, body, nearby);
    if (bounces(body)) predict_wall(step, body, way, reach, nearby);
    for (int32_t i = 0; i < nearby.count; i++) {
        StepBody *other = nearby.bodies[i];
        if (other->needs_prediction) continue;
        bool is_first = body->shape.id < other->shape.id;
        predict_pair(step, is_first ? body : other, is_first ? other : body);
    }
    arena_rewind(&step->scratch, mark);
}

void report_impact(Step *step, StepBody *body, int64_t id, const StepBody *other, Vec normal) {
    const UpBasis basis = basis_of(body);
    body->move.on_wall |= surface_kind(&basis, normal) == SURFACE_WALL;
    body->move.on_ceiling |= surface_kind(&basis, normal) == SURFACE_CEILING;
    report_contact_with(step, body, id, other, normal);
}

// A walker that is pressing on a wall has no velocity to give to a ball, so it makes a short trial.
static Vec true_velocity(Step *step, StepBody *walker, const StepBody *ball) {
    const double share = 0x1p-10;
    ArenaMark mark = arena_mark(&step->scratch);
    Box region =
        move_bound(walker->rules, &walker->body, vec_scale(walker->move.next_delta, share));
    Neighbours nearby = find_neighbours(step, walker, region),
               still = copy_neighbours(step, nearby);
    for (int32_t i = 0; i < nearby.count; i++)
        if (nearby.bodies[i] == ball || nearby.bodies[i]->pushable ||
            !vec_is_zero(heading_of(nearby.bodies[i])))
            remove_neighbour(&still, nearby.bodies[i]);
    Query query;
    query_around(step, walker, region, still, &query);
    MoveLog log = open_trial_log(step, 0);
    Move move;
    query_move(&query, walker->rules, &walker->body, walker->move.next_delta, share, &log, &move);
    arena_rewind(&step->scratch, mark);
    return heading_with(walker, &move);
}

// Two bodies that both rebound do so as equal masses, in the frame of their centre of mass.
static void apply_rebound(Step *step, StepBody *a, StepBody *b, Vec normal, const bool rebound[2]) {
    StepBody *bodies[] = {a, b};
    Vec velocities[2];
    for (int i = 0; i < 2; i++) {
        StepBody *body = bodies[i];
        velocities[i] =
            bounces(body) ? body->move.next_delta : true_velocity(step, body, bodies[!i]);
    }
    Vec closing = vec_sub(velocities[0], velocities[1]);
    if (!goes_into(closing, normal)) return;
    double restitution =
        restitution_of_pair(rebound[0] ? a->rules : b->rules, rebound[1] ? b->rules : a->rules,
                            -vec_dot(closing, normal));
    Vec centre = vec_scale(vec_add(velocities[0], velocities[1]), 0.5);
    for (int i = 0; i < 2; i++) {
        if (!rebound[i]) continue;
        StepBody *body = bodies[i], *other = bodies[!i];
        Vec toward = i == 0 ? normal : vec_negate(normal);
        body->move.next_delta = reflect_in_frame(velocities[i], toward, restitution,
                                                 rebound[!i] ? centre : velocities[!i]);
        body->plane.other = NULL;
        if (!bounces(other)) body->struck_by = other->shape.id;
        body->strikes += !bounces(other);
        report_impact(step, body, other->shape.id, rebound[!i] ? NULL : other, toward);
    }
}

// Takes a body to the time of an event. That uses up one of its impacts even if it does not move,
// so that the events come to an end. A walker spends none on a ball, which does not hinder it.
static void advance_to_event(Step *step, StepBody *body, const Event *event) {
    body->impacts_left += event->rebound && !bounces(body);
    if (body->time < event->time || bounces(body)) {
        advance_body(step, body, event->time);
    } else if (body->impacts_left > 0) {
        body->impacts_left--;
    }
    invalidate_impacts(step, body);
}

static void adopt_rules(StepBody *loose, const StepBody *striker, double time) {
    loose->rules = striker->rules;
    loose->time = time;
    loose->impacts_left = striker->impacts_left;
}

static void handle_event(Step *step, Event event) {
    StepBody *a = event.first, *b = event.second;
    // An impact at the very end of the step must still leave the bodies a time to have it in.
    event.time = lesser(event.time, step->horizon - DBL_EPSILON);
    if (!b) {
        advance_to_event(step, a, &event);
        return;
    }
    const bool rebound[] = {rebounds(step, a, b), rebounds(step, b, a)};
    const Body places[] = {predicted_at(a, event.time), predicted_at(b, event.time)};
    StepBody *loose = NULL;
    if (rebound[0] && is_loose(step, a)) loose = a;
    if (rebound[1] && is_loose(step, b)) loose = b;
    if (loose) adopt_rules(loose, loose == a ? b : a, event.time);
    advance_to_event(step, a, &event);
    advance_to_event(step, b, &event);

    if (has_moved(&places[0], &a->body) || has_moved(&places[1], &b->body)) {
        // One was held back or pushed on, so the next prediction says whether they still meet. A
        // loose body has not been struck, and must not bounce off anything else.
        if (loose) loose->time = 1;
    } else if (!event.rebound) {
        keep_contact_planes(a, b, event.normal);
    } else if (a->time == b->time && a->time < step->horizon) {
        apply_rebound(step, a, b, event.normal, rebound);
    }
}

void resolve_impacts(Step *step) {
    for (Event event;;) {
        for (size_t i = 0; i < step->changed.count && step_goes_on(step); i++)
            predict(step, body_in(&step->changed, i));
        step->changed.count = 0;
        if (!step_goes_on(step) || !take_event(step, &event)) return;
        handle_event(step, event);
    }
}

void forget_impacts(Step *step) {
    for (size_t i = 0; i < step->changed.count; i++)
        body_in(&step->changed, i)->needs_prediction = false;
    step->changed.count = step->events.count = 0;
}
