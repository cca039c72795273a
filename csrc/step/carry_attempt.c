// Pushes that have a place to get to: where the platforms put a body, or where its support has
// gone. The place is found as if there were no other bodies, and those in the way are moved first.
#include "contact/nearby.h"
#include "mover/reach.h"
#include "step/active.h"
#include "step/attempt.h"
#include "step/pairs.h"
#include "step/platforms.h"
#include "step/results.h"
#include "step/support.h"

static Box way_to(const StepBody *body, const Body *goal) {
    return box_union(body_surroundings(&body->body), body_surroundings(goal));
}

// True if the attempt must wait for bodies in the way to `goal`. Only `needed`, the part of the way
// that is forced on the body, pushes them: a rider that meets a body on the bank is held back.
static bool make_way(Attempt *attempt, const Body *goal, Vec needed) {
    const Neighbours nearby = attempt->nearby;
    bool waits = false, makes_way = attempt->push->cause == BY_SUPPORT && !vec_is_zero(needed);
    Vec normal;
    for (int32_t i = 0; i < nearby.count; i++) {
        StepBody *other = nearby.bodies[i];
        if (!rides(attempt, other) && is_in_the_way(attempt->body, goal, other, &normal))
            waits |= add_pending_push_of_blocker(attempt, other,
                                                 !makes_way && vec_dot(needed, normal) >= 0);
    }
    if (waits || add_pushes_of_riders(attempt, goal)) return true;
    if (vec_is_zero(needed) || !may_push_again(attempt)) return false;
    for (int32_t i = 0; i < nearby.count; i++)
        if (is_in_the_way(attempt->body, goal, nearby.bodies[i], &normal))
            waits |= add_push_of_blocker(attempt, goal, nearby.bodies[i], normal,
                                         -vec_dot(needed, normal));
    return waits;
}

static void finish_carry(Attempt *attempt, const Body *end) {
    if (!vec_equal(position_of(attempt->body), body_position(end)))
        report_sensors_on_way(attempt->step, attempt->body, attempt->nearby, end);
    finish_push(attempt, end);
}

// The motion that the platforms have left to make, for a body that has flown for part of the
// sub-step.
typedef struct {
    MotionTable table;
    Step *step;
    double time;
    RigidMotion *motions; // one for each platform
} RemainingMotions;

static const RigidMotion *remaining_motion_of(const MotionTable *table, const Shape *shape) {
    const RemainingMotions *remaining = (const RemainingMotions *)table;
    const Step *step = remaining->step;
    const Platform *platform = find_platform(step, shape->id);
    if (!platform) return NULL;
    RigidMotion *motion = &remaining->motions[platform - step->platforms];
    *motion = motion_between(platform->request, remaining->time, step->horizon);
    return motion;
}

static double time_of_rider(const Step *step, const StepBody *body) {
    bool flew = bounces(body) && body->time > step->sub_step_start && body->time < step->horizon;
    return flew ? body->time : step->sub_step_start;
}

static Rider carried_among(Attempt *attempt, Neighbours obstacles, const MoveLog *log) {
    Step *step = attempt->step;
    StepBody *body = attempt->body;
    Rider rider = *body->rider;
    Query query;
    query_around(step, body, attempt->region, obstacles, &query);
    RemainingMotions remaining = {
        {remaining_motion_of, step->motions.longest}, step, time_of_rider(step, body), NULL};
    if (remaining.time > step->sub_step_start)
        remaining.motions =
            step_take(step, &step->scratch, (size_t)step->platform_count * sizeof(RigidMotion));
    carry_rider(&query, remaining.motions ? &remaining.table : &step->motions, body->rules, log,
                &rider);
    return rider;
}

static bool attempt_platform_push(Attempt *attempt) {
    Step *step = attempt->step;
    StepBody *body = attempt->body;
    attempt->region = box_pad(body_surroundings(&body->body), step->motions.longest);
    MoveLog log = open_trial_log(step, 0);
    const Rider alone = carried_among(attempt, NO_NEIGHBOURS, &log);
    attempt->region = EMPTY_BOX;
    cover(attempt, way_to(body, &alone.body));

    Vec way = body_offset(&body->body, &alone.body), normal;
    if (make_way(attempt, &alone.body, vec_scale(alone.push, greater(vec_dot(way, alone.push), 0))))
        return false;
    bool blocked = false;
    for (int32_t i = 0; i < attempt->nearby.count && !blocked; i++)
        blocked = is_in_the_way(body, &alone.body, attempt->nearby.bodies[i], &normal) ||
                  (shape_is_one_way(&attempt->nearby.bodies[i]->shape) && !vec_is_zero(way));
    Rider rider = alone;
    while (blocked) {
        rider = carried_among(attempt, attempt->nearby, NULL);
        blocked = cover(attempt, way_to(body, &rider.body));
    }
    report_contacts(step, body, log.contacts, NO_NEIGHBOURS);
    const Pinch pinch = {body, position_of(body), time_of_rider(step, body)};
    finish_carry(attempt, &rider.body);

    // A cage that rounding has made an ulp too small pinches a body even when it is alone.
    if (rider.crushed || (rider.pinched && !alone.pinched)) {
        body->state = BODY_PINCHED;
        Pinch *place = step_push(step, &step->pinches, sizeof *place);
        if (place) *place = pinch;
    }
    body->rider = NULL;
    return true;
}

static bool attempt_follow(Attempt *attempt) {
    Step *step = attempt->step;
    StepBody *body = attempt->body;
    const StepBody *support = body->support.body;
    Body planned = body_moved_to(&support->body, support->planned);
    Vec delta = distance_to_follow(body);
    bool is_lifted = body->strength != PUSHES_NONE && vec_dot(delta, step->up) > 0;
    Vec clearance = vec_scale(step->up, is_lifted ? lift_clearance(step, body) : 0);
    delta = vec_add(delta, clearance);
    if (!vec_is_zero(step->up)) delta = rounded_clear_of(&body->body, delta, step->up, &planned);
    Body goal = body_shift(body->body, delta);
    cover(attempt, way_to(body, &goal));
    if (make_way(attempt, &goal, vec_scale(step->up, is_lifted ? vec_dot(delta, step->up) : 0)))
        return false;

    Body end;
    do {
        Query query;
        query_around(step, body, attempt->region, attempt->nearby, &query);
        end = body->body;
        slide_toward(&query, &end, &goal);
    } while (cover(attempt, way_to(body, &end)));
    body->support.has_moved = false;
    body->support.ridden = vec_sub(body->support.ridden, clearance);
    finish_carry(attempt, &end);
    return true;
}

bool attempt_carry(Attempt *attempt) {
    return attempt->push->cause == BY_PLATFORM ? attempt_platform_push(attempt)
                                               : attempt_follow(attempt);
}
