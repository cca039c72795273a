// Pushes that go through the mover: a body's own move, and making way for another body.
#include "mover/pushed.h"
#include "mover/reach.h"
#include "mover/response.h"
#include "mover/velocity.h"
#include "step/active.h"
#include "step/attempt.h"
#include "step/impacts.h"
#include "step/overlaps.h"
#include "step/pairs.h"
#include "step/platform_bounce.h"
#include "step/results.h"
#include "step/support.h"

// The move that a push asks of the mover.
typedef struct {
    Attempt *attempt;
    MoveRules rules;
    Vec velocity;
    double share; // of the step
    bool own;
} MoverCall;

typedef struct {
    Move move;
    Body end;
    MoveLog log;
} Trial;

static const ListEntry *contact_in(const Trial *trial, size_t i) {
    return (const ListEntry *)trial->log.contacts->items + i;
}

static StepBody *blocker_in(const Attempt *attempt, const Trial *trial, size_t i) {
    return neighbour_with_id(attempt->nearby, contact_in(trial, i)->id);
}

static Trial try_among(const MoverCall *walk, Neighbours obstacles, int which) {
    const Attempt *attempt = walk->attempt;
    const Body *body = &attempt->body->body;
    Trial trial = {.log = open_trial_log(attempt->step, which)};
    Query query;
    query_around(attempt->step, attempt->body, attempt->region, obstacles, &query);
    if (is_flying(attempt->step, attempt->body)) query.subset = &attempt->step->still_shapes;
    query_move(&query, &walk->rules, body, walk->velocity, walk->share, &trial.log, &trial.move);
    trial.end = body_moved_to(body, trial.move.position);
    return trial;
}

// Riders go with the body, so at first they are not in its way.
static Neighbours without_riders(const Attempt *attempt) {
    Neighbours obstacles = copy_neighbours(attempt->step, attempt->nearby);
    for (int32_t i = 0; i < attempt->nearby.count; i++)
        if (rides(attempt, attempt->nearby.bodies[i]))
            remove_neighbour(&obstacles, attempt->nearby.bodies[i]);
    return obstacles;
}

// A body that starts in a solid, climbs stairs or gains speed in a bounce may leave its region.
static Trial try_in_region(const MoverCall *walk, bool with_riders) {
    Attempt *attempt = walk->attempt;
    for (;;) {
        Trial trial = try_among(walk, with_riders ? attempt->nearby : without_riders(attempt), 0);
        Box end = body_bounds(&trial.end);
        if (USUALLY(box_contains(attempt->region, end))) return trial;
        cover(attempt, box_grow(end, box_size(end)));
    }
}

// Two bodies that do not meet can move one after the other, in one order if not in both. The other
// one goes first if it is in this one's way, or if this one would end in its way.
static bool goes_first(const Attempt *attempt, Vec way, const StepBody *other) {
    const StepBody *body = attempt->body;
    Vec its_way = vec_scale(heading_of(other), attempt->push->until - other->time);
    if (rides(attempt, other) || vec_is_zero(its_way)) return false;
    SweepHit hit;
    if (sees(body, &other->shape) && runs_into(&body->body, way, &other->body, &hit)) return true;
    Body end = body_shift(body->body, way);
    return sees(other, &body->shape) && runs_into(&other->body, its_way, &end, &hit) &&
           !runs_into(&other->body, its_way, &body->body, &hit);
}

static bool add_moves_of_leaders(const MoverCall *walk) {
    const Attempt *attempt = walk->attempt;
    Vec way = vec_scale(heading_of(attempt->body), walk->share);
    bool any = false;
    for (int32_t i = 0; i < attempt->nearby.count && !vec_is_zero(way); i++) {
        StepBody *other = attempt->nearby.bodies[i];
        if (!lags(attempt, other) || !goes_first(attempt, way, other)) continue;
        add_own_move(attempt, other);
        any = true;
    }
    return any;
}

static bool add_pending_pushes_of_blockers(const Attempt *attempt, const Trial *trial) {
    bool any = false;
    for (size_t i = 0; i < trial->log.contacts->count; i++)
        any |= add_pending_push_of_blocker(attempt, blocker_in(attempt, trial, i),
                                           attempt->push->cause == BY_ITSELF);
    return any;
}

// A body that a platform has yet to move is not where it will be, so nothing may bounce off it
// there.
static bool meets_held_body(const Attempt *attempt, const Trial *trial) {
    for (size_t i = 0; i < trial->log.contacts->count; i++) {
        const StepBody *other = blocker_in(attempt, trial, i);
        if (other && is_held(attempt->step, other)) return true;
    }
    return false;
}

// Holds the body to the speed of one that it has met, if the trial could not: that body has moved
// on, or they met corner to corner. True if the trial must be made again.
static bool apply_contact_plane(MoverCall *walk, const Trial *trial) {
    const Attempt *attempt = walk->attempt;
    StepBody *body = attempt->body;
    const ContactPlane plane = body->plane;
    if (!walk->own || !plane.other || can_push(attempt, plane.other, plane.normal)) return false;
    bool stops = walk->rules.response == RESPONSE_STOP;
    // A contact at the very end of the trial has held nothing back.
    Body straight = body_shift(body->body, vec_scale(walk->velocity, walk->share));
    bool deflected = !stops && has_moved(&straight, &trial->end);
    if (deflected && vec_equal(position_of(plane.other), plane.place)) return false;

    const UpBasis basis = basis_of(body);
    bool wall = surface_kind(&basis, plane.normal) == SURFACE_WALL;
    Vec recedes = vec_scale(plane.normal, stops ? 0 : -plane.speed), velocity = walk->velocity;
    if (!goes_into(vec_sub(velocity, recedes), plane.normal)) return false;
    if (bounces(body)) {
        velocity = reflect_in_frame(velocity, plane.normal, 0, recedes);
    } else {
        // A wall is taken to recede on the level, so that it changes no rise and no fall.
        if (wall && !vec_is_zero(basis.up) && !stops)
            recedes = basis_vec(&basis, -plane.speed / run_of(&basis, plane.normal), 0);
        velocity = vec_add(clip(&basis, vec_sub(velocity, recedes), plane.normal), recedes);
    }
    body->move.on_wall |= wall;
    body->move.on_ceiling |= surface_kind(&basis, plane.normal) == SURFACE_CEILING;
    report_contact_with(attempt->step, body, plane.other->shape.id, plane.other, plane.normal);
    walk->velocity = body->move.next_delta = velocity;
    if (stops) walk->share = 0;
    return true;
}

// Whether a body that has just reached another is not held back by it.
static bool gives_way(const MoverCall *walk, const StepBody *other, Vec normal) {
    const StepBody *body = walk->attempt->body;
    double until = walk->attempt->push->until;
    if (walk->own && until < 1 && will_rebound(walk->attempt->step, body, other, normal))
        return true;
    const UpBasis basis = basis_of(body);
    if (walk->rules.response != RESPONSE_BOUNCE && is_floor(&basis, normal) &&
        (until == 1 || body->support.body == other))
        return false;
    return goes_into(heading_of(other), normal) ||
           goes_into(vec_sub(position_of(other), other->move.position), normal);
}

// The move as it would be if every body that gives way, or can be pushed, were gone.
static Trial try_unhindered(const MoverCall *walk, Trial trial) {
    const Attempt *attempt = walk->attempt;
    Neighbours obstacles = NO_NEIGHBOURS;
    for (bool fewer = true; fewer;) {
        fewer = false;
        for (size_t i = 0; i < trial.log.contacts->count; i++) {
            const StepBody *other = blocker_in(attempt, &trial, i);
            Vec normal = contact_in(&trial, i)->normal;
            if (!other || !(can_push(attempt, other, normal) || gives_way(walk, other, normal)))
                continue;
            if (!obstacles.bodies) obstacles = without_riders(attempt);
            fewer |= remove_neighbour(&obstacles, other);
        }
        if (fewer) trial = try_among(walk, obstacles, 1);
    }
    return trial;
}

static bool add_pushes_of_blockers(Attempt *attempt, const Trial *trial, const Body *goal) {
    if (!may_push_again(attempt)) return false;
    Vec way = body_offset(&attempt->body->body, goal);
    bool any = false;
    for (size_t i = 0; i < trial->log.contacts->count; i++) {
        StepBody *other = blocker_in(attempt, trial, i);
        Vec normal = contact_in(trial, i)->normal;
        any |= other && add_push_of_blocker(attempt, goal, other, normal, -vec_dot(way, normal));
    }
    return any;
}

// The displacement that takes a body out of its pusher's way. A body is pushed along the ground if
// its side is a wall, or if it is pressed down at a slant onto its floor.
static Vec displacement_for_pusher(const Attempt *attempt) {
    const StepBody *body = attempt->body, *pusher = attempt->push->source;
    const UpBasis basis = basis_of(pusher);
    Body goal = body_moved_to(&pusher->body, pusher->planned);
    Vec normal = attempt->push->direction, away = vec_negate(normal);
    // Pushes along the normals would jam in a packed heap. Along one direction they cannot.
    if (attempt->step->stage == SEPARATING && !is_on_axis(normal))
        return body_offset(&pusher->body, &goal);
    double depth = clamp(depth_along(&goal, &body->body, normal), 0, attempt->push->depth);
    double lean = fabs(run_of(&basis, normal));
    SurfaceKind kind = surface_kind(&basis, normal);
    if (kind == SURFACE_CEILING) depth += lift_clearance(attempt->step, body);
    if (vec_is_zero(basis.up) || kind == SURFACE_CEILING ||
        (kind == SURFACE_FLOOR && (!body->move.on_floor || lean * MOST_SQUEEZE < 1)))
        return rounded_clear_of(&body->body, vec_scale(away, depth), away, &goal);
    int side = sign_of(run_of(&basis, away));
    double run = depth / lean;
    // A body that falls onto the side of another pushes it no further than it walks itself.
    if (attempt->step->stage != MOVING_PLATFORMS)
        run = lesser(run, side * run_of(&basis, body_offset(&pusher->body, &goal)));
    // The mover spends a run along the slope.
    if (body->move.on_floor) run /= rise_of(&basis, body->move.floor_normal);
    Vec level = level_toward(&basis, side);
    return rounded_clear_of(&body->body, vec_scale(level, clamp(run, 0, MAX_COORDINATE)), level,
                            &goal);
}

static MoverCall walk_for(Attempt *attempt) {
    const Push *push = attempt->push;
    const StepBody *body = attempt->body;
    MoverCall walk = {attempt, *body->rules, body->move.next_delta, push->until - body->time, true};
    if (push->cause == BY_ITSELF) return walk;
    walk.own = walk.rules.drop_through = false;
    walk.rules.response = RESPONSE_SLIDE;
    walk.velocity = push->cause == BY_PUSHER ? displacement_for_pusher(attempt) : push->direction;
    walk.share = 1;
    return walk;
}

static bool find_drop(const MoverCall *walk, Neighbours lips, double run, Body *end) {
    const Attempt *attempt = walk->attempt;
    Query query;
    query_around(attempt->step, attempt->body, attempt->region, lips, &query);
    return drop_into_gap(&query, &walk->rules, &attempt->body->body, run, end);
}

// The bodies that can be the lips of a gap. In a heap that is on the move, the spaces between
// bodies are no gaps: a body would jump down into each one that it passed.
static Neighbours still_neighbours(const Attempt *attempt) {
    Neighbours still = copy_neighbours(attempt->step, attempt->nearby);
    for (int32_t i = 0; i < attempt->nearby.count; i++) {
        StepBody *other = attempt->nearby.bodies[i];
        find_support_once(attempt->step, other);
        if (other->state == BODY_PUSHING || !vec_is_zero(other->carried) || !other->move.on_floor)
            remove_neighbour(&still, other);
    }
    return still;
}

// True if a pushed body has come over a gap that it fits, and is now in it.
static bool drops_into_gap(const MoverCall *walk) {
    Attempt *attempt = walk->attempt;
    const StepBody *body = attempt->body;
    const UpBasis basis = basis_of(body);
    double run = run_of(&basis, walk->velocity);
    if (attempt->push->cause != BY_PUSHER || run == 0) return false;
    Body end;
    do {
        if (!find_drop(walk, attempt->nearby, run, &end)) return false;
    } while (cover(attempt, body_surroundings(&end)));
    Body among_still;
    if (!find_drop(walk, still_neighbours(attempt), run, &among_still)) return false;
    report_sensors_on_way(attempt->step, body, attempt->nearby, &end);
    finish_push(attempt, &end);
    return true;
}

// A slide never goes against the delta that it began with, and nor does a ball that is coming to
// rest. A move that is made in parts could, since each part begins with what the last has left of
// the delta.
static void stop_if_turned_back(const MoverCall *walk, Trial *trial) {
    const StepBody *body = walk->attempt->body;
    if (!walk->own || !body->request) return;
    Vec delta = body->request->delta;
    bool went_back = vec_dot(body_offset(&body->body, &trial->end), delta) < 0;
    if (bounces(body) ? !comes_to_rest(&walk->rules, delta, trial->move.next_delta)
                      : !went_back || body->time == 0 || !vec_is_zero(walk->rules.up))
        return;
    trial->move.next_delta = (Vec){0, 0};
    if (went_back) trial->end = body->body;
}

// A ball that is stopped by one contact after another keeps the rounding of each as a speed. With
// no friction that would last for ever, and its pile would never count as resting.
static void clear_rounding_speed(const MoverCall *walk) {
    StepBody *body = walk->attempt->body;
    double rounding = lesser(contact_slop(body_scale(&body->body)), walk->rules.rest_speed);
    if (vec_norm_inf(body->move.next_delta) <= rounding) body->move.next_delta = (Vec){0, 0};
}

// A body that lands on a falling one in mid-step keeps its fall, or it would hang in the air when
// that one goes on.
static void keep_fall(const MoverCall *walk) {
    StepBody *body = walk->attempt->body;
    Move *move = &body->move;
    const UpBasis basis = basis_of(body);
    double rise = rise_of(&basis, walk->velocity);
    const StepBody *floor = neighbour_with_id(walk->attempt->nearby, move->floor_id);
    if (rise >= 0 || !floor || !gives_way(walk, floor, move->floor_normal)) return;
    move->next_delta = basis_vec(&basis, run_of(&basis, move->next_delta), rise);
    copy_floor(move, &(Move){.floor_id = -1});
}

static void keep_trial(const MoverCall *walk, const Trial *trial) {
    const Attempt *attempt = walk->attempt;
    Step *step = attempt->step;
    StepBody *body = attempt->body;
    if (!walk->own) {
        copy_floor(&body->move, &trial->move);
        report_sensed(step, body, trial->log.sensed);
        return;
    }
    Vec heading = heading_of(body);
    bool met = trial->log.contacts->count > 0;
    bool stopped = walk->rules.response == RESPONSE_STOP &&
                   (met || walk->share < attempt->push->until - body->time);
    keep_own_move(step, body, &trial->move, &trial->log, attempt->nearby, attempt->push->until);
    if (walk->rules.response == RESPONSE_SLIDE) keep_fall(walk);
    if (walk->rules.response == RESPONSE_BOUNCE) clear_rounding_speed(walk);
    if (stopped || body->move.stuck) body->time = 1;
    body->impacts_left -= body->impacts_left > 0;
    body->plane.other = NULL;
    body->needs_floor = step->stage == FLYING;
    renew_support(body);
    if (met || !vec_equal(heading, heading_of(body))) invalidate_impacts(step, body);
}

bool attempt_walk(Attempt *attempt) {
    StepBody *body = attempt->body;
    MoverCall walk = walk_for(attempt);
    cover(attempt, move_bound(&walk.rules, &body->body, vec_scale(walk.velocity, walk.share)));
    if (walk.own && add_moves_of_leaders(&walk)) return false;
    if (walk.own) walk.velocity = without_deepening(body, attempt->nearby, walk.velocity);
    if (drops_into_gap(&walk)) return true;

    Trial trial = try_in_region(&walk, false);
    if (add_pending_pushes_of_blockers(attempt, &trial)) return false;
    if (is_flying(attempt->step, body) && meets_held_body(attempt, &trial)) {
        hand_to_platforms(attempt->step, body);
        return true;
    }
    if (apply_contact_plane(&walk, &trial)) trial = try_in_region(&walk, false);
    Trial free = try_unhindered(&walk, trial);
    if (add_pushes_of_blockers(attempt, &trial, &free.end)) return false;

    stop_if_turned_back(&walk, &trial);
    if (!walk.own && !body->support.body &&
        resists(body, body->strength, body_offset(&body->body, &trial.end)))
        trial.end = body->body;
    if (add_pushes_of_riders(attempt, &trial.end)) return false;
    if (is_blocked_by_rider(attempt, &trial.end)) free = trial = try_in_region(&walk, true);

    // To end against a body that gives way is not to be blocked by it.
    bool unhindered = body_distance(&trial.end, &free.end) <= body_tolerance(&trial.end);
    if (is_flying(attempt->step, body) &&
        !check_flight(attempt->step, body, attempt->push->until, attempt->region, attempt->nearby,
                      &trial.end))
        return true;
    keep_trial(&walk, unhindered ? &free : &trial);
    finish_push(attempt, &trial.end);
    return true;
}
