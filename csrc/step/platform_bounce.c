// Bouncing bodies near platforms that move. Such a body flies while the platforms do, so that it
// meets each at the right time, and bounces in that platform's frame.
//
// If another body takes part, the flight is dropped. The platforms then push the body like any
// other, and its own move comes after theirs. Its bounces still give the right speed, though their
// places may be off by a platform's motion in one step.
#include "contact/nearby.h"
#include "contact/place.h"
#include "contact/surface.h"
#include "mover/push_out.h"
#include "mover/reach.h"
#include "mover/response.h"
#include "step/active.h"
#include "step/impacts.h"
#include "step/pairs.h"
#include "step/platforms.h"
#include "step/results.h"
#include "step/support.h"

// Takes the platform's speed along a normal out of a body's own velocity. The platform will push or
// carry the body that far, so its own move must not go that way again.
static void leave_to_platform(StepBody *body, Vec normal, Vec platform_velocity) {
    Vec part = vec_scale(normal, vec_dot(platform_velocity, normal));
    body->move.next_delta = vec_sub(body->move.next_delta, part);
    body->platform_velocity = part;
}

void choose_ride_or_bounce(Step *step, StepBody *body, SubStep part) {
    Rider *rider = body->rider;
    body->move.next_delta = vec_add(body->move.next_delta, body->platform_velocity);
    body->platform_velocity = (Vec){0, 0};
    const Facet *hold = &rider->supports[0];
    const Platform *platform =
        rider->support_count > 0 ? find_platform(step, hold->shape->id) : NULL;
    if (platform && platform->id == body->request->cling) return;
    rider->support_count = platform ? rider->support_count : 0;
    if (!platform) return;
    Vec velocity = velocity_at(platform->request, rider->anchor, start_of(part));
    double closing = vec_dot(vec_sub(velocity, body->move.next_delta), hold->normal);
    if (closing < -body->rules->rest_speed || restitution_for(body->rules, closing) > 0) {
        rider->support_count = 0;
        return;
    }
    // What is left along the normal is the closing speed, which its own move loses on the floor.
    leave_to_platform(body, hold->normal, velocity);
    if (closing < 0) body->move.next_delta = project_on(body->move.next_delta, hold->normal);
}

// The shapes that move alike, or the still ones.
typedef struct {
    Subset subset;
    const MotionTable *motions;
    const RigidMotion *motion; // or NULL
} MotionGroup;

static bool is_in_group(const Subset *subset, const Shape *shape) {
    const MotionGroup *group = (const MotionGroup *)subset;
    const RigidMotion *a = group->motion, *b = group->motions->motion_of(group->motions, shape);
    return a == b || (a && b && vec_equal(a->delta, b->delta) && vec_equal(a->spin, b->spin) &&
                      (!a->turns || vec_equal(a->pivot, b->pivot)));
}

typedef struct {
    double share; // of the time that is left; infinite if there is none
    int64_t id;
    Vec normal, velocity;
} PlatformImpact;

// One body's flight, which is kept only if it gets to the end of the sub-step.
typedef struct {
    Step *step;
    StepBody *body;
    SubStep part;
    Box region;
    Query query;
    Body place;
    Move move;
    double time;
    MoveLog log;
} Flight;

// The body's place at a share of the time that is left, as the platform sees it.
static Body relative_place(const Flight *flight, const Request *request, double share) {
    double end = end_of(flight->part), passed = share * (end - flight->time);
    Body place = body_shift(flight->place, vec_scale(flight->move.next_delta, passed));
    return in_frame_of(request, place, flight->time + passed, end);
}

// The impact with a facet, if the body meets it at that share of the time that is left.
static PlatformImpact impact_at(const Flight *flight, const Request *request,
                                const Contact *contact, double share) {
    double end = end_of(flight->part), time = flight->time + (share * (end - flight->time));
    RigidMotion back = motion_between(request, end, time);
    Vec point = vec_add(contact->point, motion_shift(&back, contact->point));
    return (PlatformImpact){share, contact_id(contact), motion_turn(&back, contact_normal(contact)),
                            velocity_at(request, point, time)};
}

static double closing_speed(const Flight *flight, const PlatformImpact *impact) {
    return vec_dot(vec_sub(impact->velocity, flight->move.next_delta), impact->normal);
}

// Seen from a platform that turns, the body's path is a curve, of which the cast took the chord. A
// few steps of Newton's method find the time at which the curve meets the same facet.
static PlatformImpact refine_impact(const Flight *flight, const Request *request, Contact contact,
                                    double share) {
    enum { NEWTON_STEPS = 4 };
    double left = end_of(flight->part) - flight->time;
    PlatformImpact impact = impact_at(flight, request, &contact, share);
    for (int i = 0; request->turn != 0 && i < NEWTON_STEPS; i++) {
        Body place = relative_place(flight, request, share);
        contact = contact_on(&place, facet_again(&place, &contact.facet));
        impact = impact_at(flight, request, &contact, share);
        double closing = closing_speed(flight, &impact) * left;
        if (closing > 0) share = clamp(share + (contact.facet.gap / closing), 0, 1);
    }
    return impact;
}

static PlatformImpact find_impact_with(Flight *flight, const Platform *platform) {
    const PlatformImpact none = {.share = INFINITY};
    Query query = flight->query;
    query.subset = &(MotionGroup){{is_in_group}, &flight->step->motions, &platform->motion}.subset;
    Body start = relative_place(flight, platform->request, 0), freed = start;
    Body end = relative_place(flight, platform->request, 1);
    Vec way = body_offset(&start, &end);
    if (vec_is_zero(way)) return none;
    if (overlaps_any(&query, &start, 0) && push_out(&query, (Vec){0, 0}, &freed)) start = freed;
    Leg leg;
    cast_leg_by(&query, &start, way, NO_SLIDE_PLANE, &leg);
    // An impact at the very end counts, as it does in the mover.
    Obstacles met;
    if (!find_obstacles(&query, &leg.end, way, flight->step->up, body_tolerance(&leg.end), &met))
        return none;
    PlatformImpact impact = refine_impact(flight, platform->request, met.first, leg.contact.time);
    return goes_into(vec_sub(flight->move.next_delta, impact.velocity), impact.normal) ? impact
                                                                                       : none;
}

static PlatformImpact find_first_impact(Flight *flight) {
    PlatformImpact first = {.share = INFINITY};
    Search search;
    search_region(&search, &flight->query, box_pad(flight->region, flight->step->motions.longest));
    for (const Shape *shape; (shape = next_shape(&search));) {
        const Platform *platform = find_platform(flight->step, shape->id);
        if (!platform) continue;
        PlatformImpact impact = find_impact_with(flight, platform);
        if (impact.share < first.share || (impact.share == first.share && impact.id < first.id))
            first = impact;
    }
    return first;
}

// Whether another body's own move may meet the flight in a share of the time that is left.
static bool meets_another(const Flight *flight, Neighbours near, double share) {
    double duration = share * (end_of(flight->part) - flight->time);
    SweepHit hit;
    for (int32_t i = 0; i < near.count; i++) {
        const StepBody *other = near.bodies[i];
        Vec heading = heading_of(other);
        Body there = body_shift(other->body, vec_scale(heading, flight->time - other->time));
        if (!vec_is_zero(heading) &&
            (is_solid_to(flight->body, other) || is_solid_to(other, flight->body)) &&
            bodies_meet(&flight->place, vec_scale(flight->move.next_delta, duration), &there,
                        vec_scale(heading, duration), &hit))
            return true;
    }
    return false;
}

// Flies among the still shapes and the bodies, up to a share of the time that is left or to the
// first wall. It gives the share that it flew, or -1 if a body is in the way: that impact is
// another phase's.
static double fly_among_still_shapes(Flight *flight, double share) {
    Query query = flight->query;
    query.subset = &(MotionGroup){{is_in_group}, &flight->step->motions, NULL}.subset;
    double left = end_of(flight->part) - flight->time;
    Contact wall;
    double hit =
        time_to_wall(&query, &flight->place, vec_scale(flight->move.next_delta, left), &wall);
    if (hit <= share && shape_is_body(wall.facet.shape)) return -1;
    share = lesser(share, hit);
    Move move;
    query_move(&query, flight->body->rules, &flight->place, flight->move.next_delta, share * left,
               &flight->log, &move);
    move.on_wall |= flight->move.on_wall;
    move.on_ceiling |= flight->move.on_ceiling;
    flight->move = move;
    flight->place = body_moved_to(&flight->place, move.position);
    flight->time = share == 1 ? end_of(flight->part) : flight->time + (share * left);
    return share;
}

static void bounce_at(Flight *flight, const PlatformImpact *impact) {
    Vec *velocity = &flight->move.next_delta;
    double closing = closing_speed(flight, impact);
    *velocity = reflect_in_frame(*velocity, impact->normal,
                                 restitution_for(flight->body->rules, closing), impact->velocity);
    const UpBasis basis = basis_of(flight->body);
    flight->move.on_wall |= surface_kind(&basis, impact->normal) == SURFACE_WALL;
    flight->move.on_ceiling |= surface_kind(&basis, impact->normal) == SURFACE_CEILING;
    ListEntry *contact = list_push(flight->log.contacts, sizeof *contact);
    if (contact) *contact = (ListEntry){0, impact->id, impact->normal};
}

// Widens the flight's region to hold the rest of its way, and gives the bodies in it.
static Neighbours cover_flight(Flight *flight) {
    Step *step = flight->step;
    Vec way = vec_scale(flight->move.next_delta, end_of(flight->part) - flight->time);
    flight->region =
        box_union(flight->region, move_bound(flight->body->rules, &flight->place, way));
    Neighbours near = find_neighbours(step, flight->body, flight->region);
    query_around(step, flight->body, box_pad(flight->region, step->motions.longest), near,
                 &flight->query);
    return near;
}

// True if the body got to the end of the sub-step, clear of everything, and is now there.
static bool try_flight(Flight *flight) {
    StepBody *body = flight->body;
    for (int left = body->impacts_left; left > 0; left--) {
        Neighbours near = cover_flight(flight);
        PlatformImpact impact = find_first_impact(flight);
        if (meets_another(flight, near, lesser(impact.share, 1))) return false;
        double share = fly_among_still_shapes(flight, lesser(impact.share, 1));
        if (share < 0) return false;
        if (share == impact.share) bounce_at(flight, &impact);
        if (share < 1) continue;

        // Rounding may have left it a little inside a platform.
        body_place(&flight->query, &flight->place,
                   (PlaceContext){.error = body_tolerance(&flight->place)});
        if (is_in_solid(&flight->query, &flight->place) ||
            !box_contains(flight->region, body_bounds(&flight->place)))
            return false;
        flight->move.position = body_position(&flight->place);
        keep_own_move(flight->step, body, &flight->move, &flight->log, near, flight->time);
        ASSERT(!makes_new_overlap(flight->step, body, &flight->place));
        place_body(flight->step, body, &flight->place);
        set_support(flight->step, body, NULL);
        body->needs_floor = true;
        return true;
    }
    return false;
}

// Whether a platform's shape, and not just its bounds, comes near the body's way.
static bool is_near_a_platform(Flight *flight) {
    const MotionTable *motions = &flight->step->motions;
    const StepBody *body = flight->body;
    Body reach = body_of_box(
        move_bound(body->rules, &body->body, vec_scale(body->move.next_delta, 1 - body->time)));
    Search search;
    search_region(&search, &flight->query, box_pad(reach.box, motions->longest));
    for (const Shape *shape; (shape = next_shape(&search));) {
        const RigidMotion *motion = motions->motion_of(motions, shape);
        if (!motion) continue;
        Cast cast = body_cast_by(&reach, motion_shift(motion, body_middle(&reach)));
        HitInterval interval;
        if (shape_sweep(shape, &cast, &interval)) return true;
    }
    return false;
}

void bounce_off_platforms(Step *step, StepBody *body, SubStep part) {
    bool rides = body->rider->support_count > 0 ||
                 (body->support.body && body->support.body->shape.id == body->request->cling);
    if (rides || body->crushed || body->time >= end_of(part)) return;
    ArenaMark mark = arena_mark(&step->scratch);
    const Flight start = {step,
                          body,
                          part,
                          EMPTY_BOX,
                          .place = body->body,
                          .move = body->move,
                          .time = body->time,
                          .log = open_trial_log(step, 0)};
    Flight flight = start;
    cover_flight(&flight);
    if (is_near_a_platform(&flight) && try_flight(&flight)) {
        body->rider = NULL;
    } else {
        // Other bodies are in its way, so the platform pushes them all. It still gains its speed.
        flight = start;
        cover_flight(&flight);
        PlatformImpact impact = find_first_impact(&flight);
        if (impact.share <= 1 && vec_dot(impact.velocity, impact.normal) > 0) {
            bool rests = restitution_for(body->rules, closing_speed(&flight, &impact)) == 0;
            bounce_at(&flight, &impact);
            body->move.next_delta = flight.move.next_delta;
            if (rests) leave_to_platform(body, impact.normal, impact.velocity);
            report_impact(step, body, impact.id, NULL, impact.normal);
        }
    }
    arena_rewind(&step->scratch, mark);
}

Vec correct_for_platform(const Step *step, const StepBody *body, const Move *move,
                         const List *contacts) {
    const ListEntry *contact = contacts->items;
    const Platform *platform = contacts->count == 1 ? find_platform(step, contact->id) : NULL;
    if (!platform || !bounces(body) || !vec_is_zero(body->platform_velocity))
        return move->next_delta;
    Body end = body_moved_to(&body->body, move->position);
    Vec point = vec_sub(body_middle(&end), vec_scale(contact->normal, body_radius(&end)));
    Vec velocity = velocity_at(platform->request, point, 1), before = body->move.next_delta;
    double closing = vec_dot(vec_sub(velocity, before), contact->normal);
    if (closing <= 0) return move->next_delta;
    return reflect_in_frame(before, contact->normal, restitution_for(body->rules, closing),
                            velocity);
}
