#include "step/platform_bounce.h"

#include "contact/nearby.h"
#include "contact/surface.h"
#include "mover/push_out.h"
#include "mover/reach.h"
#include "mover/response.h"
#include "step/active.h"
#include "step/events.h"
#include "step/impacts.h"
#include "step/limits.h"
#include "step/platforms.h"
#include "step/push.h"
#include "step/support.h"

// A straight part of a flight, from a body's present place and time.
typedef struct {
    Step *step;
    const StepBody *body;
    Vec velocity;
    double duration;
} Path;

typedef struct {
    double delay; // from the start of the path; infinite if there is no impact
    int64_t id;
    Vec normal, velocity; // of the platform, at that time
} PlatformImpact;

// The shapes that move as one platform does.
typedef struct {
    Subset subset;
    const Step *step;
    const Request *request;
} RigidGroup;

static bool is_in_group(const Subset *subset, const Shape *shape) {
    const RigidGroup *group = (const RigidGroup *)subset;
    const Platform *platform = find_platform(group->step, shape->id);
    const Request *a = group->request, *b = platform ? platform->request : NULL;
    return b && vec_equal(a->delta, b->delta) && a->turn == b->turn &&
           (a->turn == 0 || vec_equal(a->pivot, b->pivot));
}

static Body relative_place(const Path *path, const Request *request, double delay) {
    return in_frame_of(request, body_shift(path->body->body, vec_scale(path->velocity, delay)),
                       path->body->time + delay, path->step->horizon);
}

static PlatformImpact impact_at(const Path *path, const Request *request, const Contact *contact,
                                double delay) {
    double time = path->body->time + delay;
    RigidMotion back = motion_between(request, path->step->horizon, time);
    Vec point = vec_add(contact->point, motion_shift(&back, contact->point));
    return (PlatformImpact){delay, contact_id(contact), motion_turn(&back, contact_normal(contact)),
                            velocity_at(request, point, time)};
}

static double closing_speed(const Path *path, const PlatformImpact *impact) {
    return vec_dot(vec_sub(impact->velocity, path->velocity), impact->normal);
}

// Seen from a platform that turns, the path is a curve, of which the cast took the chord. A few
// steps of Newton's method find the time at which the curve meets the same facet.
static PlatformImpact refine_impact(const Path *path, const Request *request, Contact contact,
                                    double delay) {
    enum { NEWTON_STEPS = 4 };
    PlatformImpact impact = impact_at(path, request, &contact, delay);
    for (int i = 0; request->turn != 0 && i < NEWTON_STEPS; i++) {
        Body place = relative_place(path, request, delay);
        contact = contact_on(&place, facet_again(&place, &contact.facet));
        impact = impact_at(path, request, &contact, delay);
        double closing = closing_speed(path, &impact);
        if (closing > 0) delay = clamp(delay + (contact.facet.gap / closing), 0, path->duration);
    }
    return impact;
}

static PlatformImpact find_impact_with(const Path *path, const Request *request, Query query) {
    const PlatformImpact none = {.delay = INFINITY};
    query.subset = &(RigidGroup){{is_in_group}, path->step, request}.subset;
    Body start = relative_place(path, request, 0), freed = start;
    Body end = relative_place(path, request, path->duration);
    Vec way = body_offset(&start, &end);
    if (vec_is_zero(way)) return none;
    // Rounding, or a turn about an upright body, may leave it a little inside.
    if (overlaps_any(&query, &start, 0) && push_out(&query, (Vec){0, 0}, &freed)) start = freed;
    Leg leg;
    cast_leg_by(&query, &start, way, NO_SLIDE_PLANE, &leg);
    // An impact at the very end counts, as it does in the mover.
    Obstacles met;
    if (!find_obstacles(&query, &leg.end, way, path->step->up, body_tolerance(&leg.end), &met))
        return none;
    PlatformImpact impact =
        refine_impact(path, request, met.first, leg.contact.time * path->duration);
    return goes_into(vec_sub(path->velocity, impact.velocity), impact.normal) ? impact : none;
}

// Makes a query of the scenery, and gives the region in which a platform can meet a reach.
static Box query_platforms(Step *step, const StepBody *body, Box reach, Query *query) {
    Box region = box_pad(reach, step->motions.longest);
    query_around(step, body, region, NO_NEIGHBOURS, query);
    return region;
}

static PlatformImpact find_first_impact(const Path *path) {
    const StepBody *body = path->body;
    Box reach = body_cast_by(&body->body, vec_scale(path->velocity, path->duration)).reach;
    Query query;
    Box region =
        query_platforms(path->step, body, pad_by_tolerances(reach, body_span(&body->body)), &query);
    Search search;
    search_region(&search, &query, region);
    PlatformImpact first = {.delay = INFINITY};
    for (const Shape *shape; (shape = next_shape(&search));) {
        const Platform *platform = find_platform(path->step, shape->id);
        if (!platform) continue;
        PlatformImpact impact = find_impact_with(path, platform->request, query);
        if (impact.delay < first.delay || (impact.delay == first.delay && impact.id < first.id))
            first = impact;
    }
    return first;
}

static void join_flights(Step *step, StepBody *body) {
    if (body->member) return;
    body->member = 1;
    // The platforms that have moved it are no longer where they were at its own time.
    if (!vec_is_zero(body->carried)) body->time = greater(body->time, step->sub_step_start);
    list_body(step, &step->flying, body);
    invalidate_impacts(step, body);
}

void bring_into_flights(Step *step, const StepBody *body, Neighbours nearby) {
    for (int32_t i = 0; i < nearby.count; i++) {
        StepBody *other = nearby.bodies[i];
        find_support_once(step, other);
        if (other->support.body == body) set_support(step, other, NULL);
        if (bounces(other) && !is_held(step, other)) join_flights(step, other);
    }
}

void hand_to_platforms(Step *step, StepBody *body) {
    body->rider = step_take(step, &step->storage, sizeof(Rider));
    if (body->rider) *body->rider = (Rider){.body = body->body};
    list_body(step, &step->touched, body);
    body->version++;
}

void predict_platform_impact(Step *step, StepBody *body) {
    // At the end of the sub-step no time is left, but the path must still have a direction.
    const Path path = {step, body, body->move.next_delta,
                       greater(step->horizon - body->time, 0x1p-20)};
    PlatformImpact impact = find_first_impact(&path);
    if (impact.delay == INFINITY) return;
    double closing = closing_speed(&path, &impact);
    if (closing * impact.delay > body_tolerance(&body->body)) {
        add_event(step, (Event){body->time + impact.delay, .first = body});
        return;
    }
    if (++body->strikes > MOST_STRIKES) {
        hand_to_platforms(step, body);
        return;
    }
    body->move.next_delta = reflect_in_frame(
        path.velocity, impact.normal, restitution_for(body->rules, closing), impact.velocity);
    body->plane.other = NULL;
    body->impacts_left--;
    report_impact(step, body, impact.id, NULL, impact.normal);
    invalidate_impacts(step, body);
}

// Whether a platform's shape, and not just its bounds, comes near a box in this sub-step.
static bool is_near_a_platform(Step *step, const StepBody *body, Box box) {
    const Body reach = body_of_box(box);
    Query query;
    Box region = query_platforms(step, body, box, &query);
    Search search;
    search_region(&search, &query, region);
    for (const Shape *shape; (shape = next_shape(&search));) {
        const Platform *platform = find_platform(step, shape->id);
        if (!platform) continue;
        Cast cast = body_cast_by(&reach, motion_shift(&platform->motion, body_middle(&reach)));
        HitInterval interval;
        if (shape_sweep(shape, &cast, &interval)) return true;
    }
    return false;
}

static bool may_meet_a_platform(Step *step, const StepBody *body) {
    Vec way = vec_scale(body->move.next_delta, 1 - body->time);
    return is_near_a_platform(step, body, move_bound(body->rules, &body->body, way));
}

bool check_flight(Step *step, StepBody *body, double until, Box region, Neighbours nearby,
                  Body *end) {
    join_flights(step, body);
    double duration = until - body->time;
    bool clear = true;
    if (duration > 0) {
        const Path path = {step, body, vec_scale(body_offset(&body->body, end), 1 / duration),
                           duration};
        PlatformImpact impact = find_first_impact(&path);
        clear =
            impact.delay == INFINITY ||
            closing_speed(&path, &impact) * (duration - impact.delay) <= 2 * body_tolerance(end);
    }
    if (clear && until == step->horizon) {
        Query query;
        query_around(step, body, region, nearby, &query);
        if (overlaps_any(&query, end, 0))
            clear = push_out(&query, step->up, end) && box_contains(region, body_bounds(end));
    }
    if (!clear) hand_to_platforms(step, body);
    return clear;
}

// A ball that rests on a platform rides it. Its speed along the normal is then the platform's,
// which its own move must not cover a second time.
static bool comes_to_ride(const Step *step, StepBody *body) {
    const Facet *hold = &body->rider->supports[0];
    const Platform *platform =
        body->rider->support_count > 0 ? find_platform(step, hold->shape->id) : NULL;
    if (!platform) return false;
    Vec normal = hold->normal, *velocity = &body->move.next_delta;
    double speed =
        vec_dot(velocity_at(platform->request, body->rider->anchor, step->sub_step_start), normal);
    double closing = speed - vec_dot(*velocity, normal);
    if (closing < -body->rules->rest_speed || restitution_for(body->rules, closing) > 0)
        return false;
    body->platform_velocity = vec_scale(normal, speed);
    *velocity = vec_sub(project_on(*velocity, normal), vec_scale(normal, greater(closing, 0)));
    return true;
}

void choose_ride_or_flight(Step *step, StepBody *body) {
    body->move.next_delta = vec_add(body->move.next_delta, body->platform_velocity);
    body->platform_velocity = (Vec){0, 0};
    body->strikes = 0;
    const Shape *hold = body->rider->supports[0].shape;
    bool clings = hold && body->request && hold->id == body->request->cling;
    if (clings || body->crushed || body->time >= step->horizon || comes_to_ride(step, body)) return;
    // One that starts in a solid has no side of it to bounce off.
    Query query;
    query_around(step, body, bounds_of(body), NO_NEIGHBOURS, &query);
    if (!is_in_solid(&query, &body->body)) body->rider = NULL;
}

void fly_with_platforms(Step *step) {
    forget_impacts(step);
    size_t kept = 0;
    for (size_t i = 0; i < step->touched.count && step_goes_on(step); i++) {
        StepBody *body = body_in(&step->touched, i);
        if (body->rider) {
            ((StepBody **)step->touched.items)[kept++] = body;
        } else if (may_meet_a_platform(step, body)) {
            set_support(step, body, NULL);
            join_flights(step, body);
        }
    }
    step->touched.count = kept;
    // A ball that is far from the platforms may yet be knocked into the way of one that is near.
    for (size_t i = 0; step->flying.count > 0 && i < step->active.count; i++)
        if (bounces(body_in(&step->active, i))) join_flights(step, body_in(&step->active, i));
    resolve_impacts(step);
    for (size_t i = 0; i < step->flying.count && step_goes_on(step); i++) {
        StepBody *body = body_in(&step->flying, i);
        if (body->rider || body->time >= step->horizon || !may_meet_a_platform(step, body))
            continue;
        if (is_held(step, body)) {
            hand_to_platforms(step, body);
        } else {
            advance_body(step, body, step->horizon);
        }
    }
    for (size_t i = 0; i < step->flying.count; i++) body_in(&step->flying, i)->member = 0;
    step->flying.count = 0;
}
