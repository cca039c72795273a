#include "mover/reach.h"
#include "step/active.h"
#include "step/attempt.h"
#include "step/impacts.h"
#include "step/pairs.h"
#include "step/platform_bounce.h"
#include "step/results.h"
#include "step/support.h"

void add_push(Step *step, Push push) {
    Push *place = step_push(step, &step->pushes, sizeof *place);
    if (place) *place = push;
}

bool cover(Attempt *attempt, Box box) {
    if (box_contains(attempt->region, box)) return false;
    attempt->region = box_union(attempt->region, box);
    attempt->nearby = find_neighbours(attempt->step, attempt->body, attempt->region);
    find_supports_around(attempt->step, attempt->body, attempt->nearby);
    return true;
}

static void add_push_for(const Attempt *attempt, StepBody *body, PushCause cause) {
    add_push(attempt->step, (Push){body, cause, attempt->body, .until = attempt->push->until});
}

void add_own_move(const Attempt *attempt, StepBody *body) {
    add_push_for(attempt, body, BY_ITSELF);
}

static bool can_be_displaced(const StepBody *body) {
    return (body->state == BODY_IDLE || body->state == BODY_WAITING) && !body->rider;
}

bool add_pending_push(const Attempt *attempt, StepBody *body) {
    find_support_once(attempt->step, body); // One from an earlier phase is not to be followed.
    if (is_held(attempt->step, body)) return false;
    if (body->rider && body->state == BODY_IDLE) {
        add_push_for(attempt, body, BY_PLATFORM);
    } else if (body->support.has_moved && can_be_displaced(body)) {
        add_push_for(attempt, body, BY_SUPPORT);
    } else if (lags(attempt, body) &&
               (body == attempt->body->support.body || !vec_is_zero(heading_of(body)))) {
        add_own_move(attempt, body);
    } else {
        return false;
    }
    return true;
}

bool add_pending_push_of_blocker(const Attempt *attempt, StepBody *blocker, bool whole_stack) {
    // Searching the stack under each body of a tower would take quadratic time.
    whole_stack &= blocker != attempt->body->support.body;
    for (; blocker && blocker->state == BODY_IDLE; blocker = blocker->support.body) {
        if (add_pending_push(attempt, blocker)) return true;
        if (!whole_stack) break;
    }
    return false;
}

// Otherwise a crowd of pushable bodies would push each other round in circles for ever.
bool resists(const StepBody *body, Strength strength, Vec shift) {
    if (strength != PUSHES_YIELDING || !body->request || vec_is_zero(shift)) return false;
    Vec up = body->rules->up, walk = body->request->delta;
    return goes_into(vec_is_zero(up) ? walk : project_on(walk, up), vec_unit(shift));
}

bool can_push(const Attempt *attempt, const StepBody *other, Vec normal) {
    Strength strength = attempt->body->strength;
    if (strength == PUSHES_NONE || !can_be_displaced(other) || other->pushes_left == 0)
        return false;
    if (attempt->step->stage == MOVING_PLATFORMS) return true;
    const UpBasis basis = basis_of(attempt->body);
    if (is_floor(&basis, normal) || other->crushed || is_flying(attempt->step, other)) return false;
    return strength == PUSHES_ANY ||
           (other->pushable && !resists(other, strength, vec_negate(normal)));
}

// The body waits at its place while others make way for it at `goal`.
static void begin_pushing(Attempt *attempt, const Body *goal) {
    attempt->body->state = BODY_PUSHING;
    attempt->body->planned = body_position(goal);
    attempt->push->displacements = attempt->step->displacements + 1;
}

bool add_push_of_blocker(Attempt *attempt, const Body *goal, StepBody *other, Vec normal,
                         double depth) {
    find_support_once(attempt->step, other);
    if (depth <= 0 || !can_push(attempt, other, normal)) return false;
    if (lesser(depth, depth_along(goal, &other->body, normal)) <= contact_slop(body_scale(goal)) &&
        !bodies_overlap(goal, &other->body))
        return false;
    other->pushes_left--;
    begin_pushing(attempt, goal);
    report_contact_with(attempt->step, attempt->body, other->shape.id, other, normal);
    add_push(attempt->step,
             (Push){other, BY_PUSHER, attempt->body, attempt->push->until, normal, .depth = depth});
    return true;
}

bool is_in_the_way(const StepBody *body, const Body *goal, const StepBody *other, Vec *normal) {
    if (!is_solid_to(body, other) ||
        !boxes_meet(box_union(bounds_of(body), body_bounds(goal)), bounds_of(other)) ||
        is_inside(body, other))
        return false;
    SweepHit hit;
    bool met = runs_into(&body->body, body_offset(&body->body, goal), &other->body, &hit) ||
               (bodies_overlap(goal, &other->body) &&
                bodies_meet(goal, (Vec){0, 0}, &other->body, (Vec){0, 0}, &hit));
    if (met) *normal = hit.normal;
    return met;
}

bool is_blocked_by_rider(const Attempt *attempt, const Body *end) {
    Vec normal;
    for (int32_t i = 0; i < attempt->nearby.count; i++)
        if (rides(attempt, attempt->nearby.bodies[i]) &&
            is_in_the_way(attempt->body, end, attempt->nearby.bodies[i], &normal))
            return true;
    return false;
}

bool add_pushes_of_riders(Attempt *attempt, const Body *goal) {
    const Neighbours nearby = attempt->nearby;
    if (attempt->push->moved_riders || !is_blocked_by_rider(attempt, goal)) return false;
    attempt->push->moved_riders = true;
    attempt->body->state = BODY_PUSHING;
    attempt->body->planned = body_position(goal);
    for (int32_t i = 0; i < nearby.count; i++) {
        if (!rides(attempt, nearby.bodies[i])) continue;
        nearby.bodies[i]->support.has_moved = true;
        add_push_for(attempt, nearby.bodies[i], BY_SUPPORT);
    }
    return true;
}

// A rider that has still to make its own move follows then. Otherwise each walker in a tower would
// move all those above it, which takes quadratic time.
static void tell_rider(const Attempt *attempt, StepBody *rider) {
    rider->support.has_moved =
        vec_norm_inf(distance_to_follow(rider)) > contact_slop(body_scale(&rider->body));
    if (rider->support.has_moved && !(attempt->step->stage == MOVING_BODIES && rider->time < 1))
        list_body(attempt->step, &attempt->step->followers, rider);
}

void finish_push(const Attempt *attempt, const Body *end) {
    Step *step = attempt->step;
    StepBody *body = attempt->body;
    ASSERT(!makes_new_overlap(step, body, end));
    Vec shift = body_offset(&body->body, end);
    bool replanned = !vec_equal(body->planned, position_of(body));
    PushCause cause = attempt->push->cause;
    if (cause == BY_ITSELF) {
        place_body(step, body, end);
    } else {
        displace_body(step, body, end);
        Vec *total = cause == BY_SUPPORT ? &body->support.ridden : &body->support.pushed;
        *total = vec_add(*total, shift);
        body->needs_floor |= !vec_is_zero(shift);
        if (step->stage == MOVING_PLATFORMS && cause != BY_PLATFORM && !vec_is_zero(step->up))
            list_body(step, &step->displaced, body);
    }
    if (vec_is_zero(shift) && !replanned) return;
    for (int32_t i = 0; i < attempt->nearby.count; i++) {
        StepBody *other = attempt->nearby.bodies[i];
        other->needs_floor |= other->move.floor_id == body->shape.id || !other->move.on_floor;
        if (rides(attempt, other)) tell_rider(attempt, other);
    }
}

// Other pushes may have done its work while it was on the list.
static bool is_due(const Attempt *attempt) {
    const Push *push = attempt->push;
    StepBody *body = push->body;
    switch (push->cause) {
    case BY_ITSELF:
        return lags(attempt, body) ||
               (!push->source && body->time < 1 && !is_held(attempt->step, body));
    case BY_PLATFORM:
        return body->rider && body->state == BODY_IDLE;
    case BY_SUPPORT:
        return body->support.has_moved &&
               (can_be_displaced(body) || (body->rider && body->state == BODY_IDLE));
    default:
        return can_be_displaced(body);
    }
}

static Strength strength_of(const Push *push) {
    const StepBody *body = push->body;
    switch (push->cause) {
    case BY_ITSELF:
        if (bounces(body) || (body->request && body->request->crowd)) return PUSHES_NONE;
        return body->pushable ? PUSHES_YIELDING : PUSHES_PUSHABLE;
    case BY_SUPPORT: // A rider pushes only when its support is waiting to get past it.
        return body->support.body->state == BODY_PUSHING ? body->support.body->strength
                                                         : PUSHES_NONE;
    case BY_PUSHER:
        return push->source->strength;
    default:
        return PUSHES_ANY;
    }
}

// A body is moved by the platforms first, then by its support, and then by itself.
static bool add_prerequisite(const Attempt *attempt) {
    StepBody *body = attempt->body, *support = body->support.body;
    PushCause cause = attempt->push->cause;
    if (cause == BY_SUPPORT && body->rider) {
        add_push_for(attempt, body, BY_PLATFORM);
        return true;
    }
    if (cause != BY_ITSELF) return false;
    if (support && add_pending_push(attempt, support)) return true;
    if (body->support.has_moved) add_push_for(attempt, body, BY_SUPPORT);
    return body->support.has_moved;
}

// False if the push must be attempted again, after those that this has added.
static bool attempt_push(Step *step, Push *push) {
    StepBody *body = push->body;
    Attempt attempt = {step, push, body, EMPTY_BOX, NO_NEIGHBOURS};
    if (!push->started) {
        if (!is_due(&attempt)) return true;
        find_support_once(step, body);
        if (push->cause == BY_SUPPORT && add_prerequisite(&attempt)) return false;
        push->started = true;
        push->state_before = body->state;
        body->state = push->cause == BY_ITSELF ? BODY_WAITING : BODY_PUSHING;
        if (push->cause == BY_ITSELF && body->impacts_left == 0) push->until = step->horizon;
    }
    if (body->state == BODY_WAITING && add_prerequisite(&attempt)) return false;
    body->strength = strength_of(push);
    bool carried = push->cause == BY_PLATFORM || push->cause == BY_SUPPORT;
    if (!(carried ? attempt_carry(&attempt) : attempt_walk(&attempt))) return false;
    if (body->state != BODY_PINCHED) body->state = push->state_before;
    return true;
}

void run_pushes(Step *step, double until) {
    size_t followed = 0;
    while ((step->pushes.count > 0 || followed < step->followers.count) && step_goes_on(step)) {
        // Riders follow in the order in which their supports moved, so a stack moves level by
        // level.
        if (step->pushes.count == 0) {
            add_push(step,
                     (Push){body_in(&step->followers, followed++), BY_SUPPORT, .until = until});
            continue;
        }
        size_t top = step->pushes.count - 1;
        Push push = ((const Push *)step->pushes.items)[top];
        ArenaMark mark = arena_mark(&step->scratch);
        if (attempt_push(step, &push)) {
            ASSERT(step->pushes.count == top + 1);
            step->pushes.count = top;
        } else {
            ((Push *)step->pushes.items)[top] = push;
        }
        arena_rewind(&step->scratch, mark);
    }
    step->followers.count = 0;
}

void advance_body(Step *step, StepBody *body, double until) {
    if (body->time > until) return;
    add_push(step, (Push){body, BY_ITSELF, .until = until});
    run_pushes(step, until);
}

void finish_own_moves(Step *step, size_t first) {
    for (bool again = true; again; first = 0) {
        again = false;
        for (size_t i = first; i < step->active.count && step_goes_on(step); i++) {
            StepBody *body = body_in(&step->active, i);
            // A bouncing body that one of these moves has activated has yet to have its impacts.
            // They may give a move to a loose body that is earlier in the list.
            if (body->needs_prediction && bounces(body) && body->time == 0) {
                resolve_impacts(step);
                again = true;
            }
            if (body->time < 1) advance_body(step, body, 1);
        }
    }
}

void force_body(Step *step, StepBody *body, Vec delta) {
    add_push(step, (Push){body, BY_OVERLAP, .direction = delta});
    run_pushes(step, 0);
}
