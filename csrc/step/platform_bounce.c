// Bouncing bodies near platforms that move. Such a body flies while the platforms do, so that it
// meets each at the right time, and bounces in that platform's frame.
//
// The platforms are already where the sub-step ends. A body's place relative to one at an earlier
// time is its own place, plus the motion that the platform has still to make.
#include "contact/nearby.h"
#include "contact/place.h"
#include "contact/surface.h"
#include "mover/push_out.h"
#include "mover/reach.h"
#include "mover/response.h"
#include "step/active.h"
#include "step/impacts.h"
#include "step/platforms.h"
#include "step/results.h"
#include "step/support.h"

// In pixels for a whole step.
static Vec velocity_at(const RigidMotion *motion, Vec point, SubStep part) {
    return vec_scale(motion_shift(motion, point), (double)part.count);
}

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
    const RigidMotion *motion =
        rider->support_count > 0 ? motion_of_platform(&step->motions, hold->shape) : NULL;
    if (motion && hold->shape->id == body->request->cling) return;
    Vec velocity = motion ? velocity_at(motion, rider->anchor, part) : (Vec){0, 0};
    double closing = motion ? vec_dot(vec_sub(velocity, body->move.next_delta), hold->normal) : 0;
    if (motion && closing >= -body->rules->rest_speed &&
        restitution_for(body->rules, closing) == 0) {
        // What is left along the normal is the closing speed, which its own move loses on the
        // floor.
        leave_to_platform(body, hold->normal, velocity);
        if (closing < 0) body->move.next_delta = project_on(body->move.next_delta, hold->normal);
    } else {
        rider->support_count = 0;
    }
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

static PlatformImpact find_impact_with(Flight *flight, const RigidMotion *motion) {
    Query query = flight->query;
    query.subset = &(MotionGroup){{is_in_group}, &flight->step->motions, motion}.subset;
    double left = end_of(flight->part) - flight->time;
    Vec velocity = velocity_at(motion, body_middle(&flight->place), flight->part);
    Vec way = vec_scale(vec_sub(flight->move.next_delta, velocity), left);
    Body start = body_shift(flight->place, vec_scale(velocity, left)), freed = start;
    if (overlaps_any(&query, &start, 0) && push_out(&query, (Vec){0, 0}, &freed)) start = freed;

    // An impact at the very end counts, as it does in the mover.
    PlatformImpact impact = {.share = INFINITY};
    Leg leg;
    if (vec_is_zero(way)) return impact;
    cast_leg_by(&query, &start, way, NO_SLIDE_PLANE, &leg);
    double share = leg.contact.time;
    const Body end = leg.end;
    Obstacles met;
    if (!find_obstacles(&query, &end, way, flight->step->up, body_tolerance(&end), &met))
        return impact;

    // The platform had not yet turned as far at that time.
    Vec normal = contact_normal(&met.first);
    if (motion->turns) {
        RigidMotion back = {.turns = true, .spin = {motion->spin.x, -motion->spin.y}};
        double undone = lesser((1 - share) * left * (double)flight->part.count, 1);
        normal = vec_unit(
            vec_add(vec_scale(normal, 1 - undone), vec_scale(motion_turn(&back, normal), undone)));
        velocity = velocity_at(motion, met.first.point, flight->part);
    }
    if (!goes_into(vec_sub(flight->move.next_delta, velocity), normal)) return impact;
    return (PlatformImpact){share, contact_id(&met.first), normal, velocity};
}

static PlatformImpact find_first_impact(Flight *flight) {
    const MotionTable *motions = &flight->step->motions;
    PlatformImpact first = {.share = INFINITY};
    Search search;
    search_region(&search, &flight->query, box_pad(flight->region, motions->longest));
    for (const Shape *shape; (shape = next_shape(&search));) {
        const RigidMotion *motion = motions->motion_of(motions, shape);
        if (!motion) continue;
        PlatformImpact impact = find_impact_with(flight, motion);
        if (impact.share < first.share || (impact.share == first.share && impact.id < first.id))
            first = impact;
    }
    return first;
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
    double closing = vec_dot(vec_sub(impact->velocity, *velocity), impact->normal);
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
            bounce_at(&flight, &impact);
            body->move.next_delta = flight.move.next_delta;
            leave_to_platform(body, impact.normal, impact.velocity);
            report_impact(step, body, impact.id, NULL, impact.normal);
        }
    }
    arena_rewind(&step->scratch, mark);
}
