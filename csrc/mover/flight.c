// Flight: the policies that stop a body at, slide it along or bounce it off whatever it meets.
#include "contact/surface.h"
#include "mover/response.h"
#include "mover/state.h"

enum { MOST_BOUNCES = 256 };

typedef struct {
    Mover *mover;
    // The remaining motion and the next delta, as they were when the body arrived at its position.
    // Each surface that it meets there deflects these, so that the order of the surfaces does not
    // matter.
    Vec wish, next_wish;
    int bounces;
    bool landed;
} Flight;

static Vec without_fall(const UpBasis *basis, Vec motion) {
    return basis_vec(basis, run_of(basis, motion), greater(rise_of(basis, motion), 0));
}

// The motion that a contact is judged by. At the very end of a move, none is left.
static Vec motion_of(const Flight *flight, const Slide *slide) {
    return vec_is_zero(slide->rest) ? flight->mover->move->next_delta : slide->rest;
}

// Finds what the body has met, where `met` is what a cast gave. False if the body has been nudged
// past it, and goes on as it was.
static bool meet_obstacles(const Flight *flight, Slide *slide, const Contact *met,
                           Obstacles *obstacles) {
    Mover *mover = flight->mover;
    Vec motion = motion_of(flight, slide);
    if (!find_obstacles(mover->route.query, &mover->route.body, motion, mover->basis.up, 0,
                        obstacles))
        obstacles->first = *met;
    snap_onto_axis(mover->route.query, &mover->route.body, &obstacles->first);
    Vec beside = contact_exists(&obstacles->second) ? contact_normal(&obstacles->second)
                                                    : slide->plane.normal;
    if (!correct_corner(mover, &obstacles->first, motion, beside, &slide->rest)) return true;
    slide->touched = (Vec){0, 0};
    return false;
}

static bool stop_policy(void *context, Slide *slide, const Contact *met) {
    Mover *mover = ((Flight *)context)->mover;
    const UpBasis *basis = &mover->basis;
    Obstacles obstacles;
    if (!meet_obstacles(context, slide, met, &obstacles)) return true;
    report_contact(mover, &obstacles.first);
    Vec normal = contact_normal(&obstacles.first), *next = &mover->move->next_delta, wish = *next;
    *next = is_floor(basis, normal) ? without_fall(basis, wish) : clip(basis, wish, normal);
    if (!contact_exists(&obstacles.second)) return false;
    report_contact(mover, &obstacles.second);
    Vec other = contact_normal(&obstacles.second);
    if (is_floor(basis, other) || !goes_into(*next, other)) return false;
    *next = clip(basis, wish, other);
    if (goes_into(*next, normal)) *next = (Vec){0, 0};
    return false;
}

static double restitution_at(const Mover *mover, const Contact *contact) {
    double speed = -vec_dot(mover->move->next_delta, contact_normal(contact));
    return restitution_for(mover->rules, speed);
}

// Whether a motion could slide along `a` without going into `b`.
static bool can_slide(Vec motion, const Contact *a, const Contact *b) {
    Vec slide = project_on(motion, contact_normal(a));
    return !goes_into(slide, contact_normal(b)) &&
           vec_norm_inf(slide) > PARALLEL * vec_norm_inf(motion);
}

// A bounce keeps what a slide would, and sends the rest back. So in a corner that leaves no slide,
// the whole motion comes back.
static bool bounce_policy(void *context, Slide *slide, const Contact *met) {
    Flight *flight = context;
    Mover *mover = flight->mover;
    Obstacles obstacles;
    if (!meet_obstacles(flight, slide, met, &obstacles)) return true;
    const Contact *contact = &obstacles.first, *other = &obstacles.second;
    Vec *next = &mover->move->next_delta, motion = motion_of(flight, slide);
    bool cornered = contact_exists(other) && !can_slide(motion, contact, other);
    if (cornered && can_slide(motion, other, contact)) {
        contact = other;
        cornered = false;
    }
    double restitution = restitution_at(mover, contact);
    Vec normal = contact_normal(contact);
    report_contact(mover, contact);
    if (cornered && restitution == restitution_at(mover, other)) {
        report_contact(mover, other);
        *next = limit_speed(vec_scale(*next, -restitution));
        slide->rest = limit_speed(vec_scale(slide->rest, -restitution));
    } else {
        // Between two walls with no room, there is nothing to bounce across.
        bool pinched = are_parallel(vec_negate(slide->touched), normal);
        *next = reflect(*next, normal, restitution);
        slide->rest = reflect(slide->rest, normal, pinched ? 0 : restitution);
        // In the tip of a wedge, a body turns round by many bounces that get it nowhere.
        if (!pinched && restitution > 0) slide->route->idle_legs = 0;
    }
    if (comes_to_rest(mover->rules, mover->delta, *next)) *next = slide->rest = (Vec){0, 0};
    slide_along(slide, contact);
    return ++flight->bounces < MOST_BOUNCES && !vec_is_zero(slide->rest);
}

// Whether a slide has ended in a corner: it would go back into the surface that it has just
// touched, or against the move's delta. A wall may still deflect the body backward, if the body's
// own rise or fall requires that.
static bool is_cornered(const Flight *flight, const Slide *slide, Vec normal) {
    const UpBasis *basis = &flight->mover->basis;
    Vec way = motion_of(flight, slide);
    if (goes_into(way, slide->touched)) return true;
    Vec delta = flight->mover->delta;
    bool demanded = sign_of(rise_of(basis, way)) * sign_of(rise_of(basis, delta)) > 0 &&
                    surface_kind(basis, normal) == SURFACE_WALL;
    return !demanded && !vec_is_zero(slide->plane.normal) && !vec_is_zero(way) &&
           vec_dot(vec_unit(way), delta) < 0;
}

static bool land(Flight *flight, Slide *slide, const Contact *floor) {
    Mover *mover = flight->mover;
    const UpBasis *basis = &mover->basis;
    Vec *next = &mover->move->next_delta;
    report_contact_as(mover, floor, SURFACE_FLOOR);
    *next = without_fall(basis, *next);
    slide->rest = without_fall(basis, slide->rest);
    // Horizontal speed that a slope gave the body against its push is dropped. It would walk the
    // body away, only to come back in the next move.
    if (run_of(basis, *next) * sign_of(run_of(basis, mover->delta)) < 0) {
        *next = basis_vec(basis, 0, rise_of(basis, *next));
        slide->rest = basis_vec(basis, 0, rise_of(basis, slide->rest));
    }
    // A ceiling that has led the body down to the floor leaves it no way along that floor.
    Vec along = vec_scale(contact_tangent(floor, 1), run_of(basis, *next));
    if (goes_into(along, slide->touched) && surface_kind(basis, slide->touched) == SURFACE_CEILING)
        *next = slide->rest = (Vec){0, 0};
    flight->landed = true;
    return false;
}

// A wall and a ceiling that are within the tolerance of each other are both met. Otherwise the
// user's rounding would decide which flags a body gets in the corner between them.
static void report_corner(const Flight *flight, const Slide *slide, Vec normal) {
    Mover *mover = flight->mover;
    const UpBasis *basis = &mover->basis;
    Obstacles close;
    if (vec_is_zero(basis->up) ||
        !find_obstacles(mover->route.query, &mover->route.body, motion_of(flight, slide), basis->up,
                        mover->tolerance, &close) ||
        !contact_exists(&close.second))
        return;
    SurfaceKind met = surface_kind(basis, normal);
    const Contact *other =
        surface_kind(basis, contact_normal(&close.first)) == met ? &close.second : &close.first;
    SurfaceKind kind = surface_kind(basis, contact_normal(other));
    if (kind != met && kind != SURFACE_FLOOR) report_contact(mover, other);
}

static bool slide_policy(void *context, Slide *slide, const Contact *met) {
    Flight *flight = context;
    Mover *mover = flight->mover;
    const UpBasis *basis = &mover->basis;
    Obstacles obstacles;
    if (!meet_obstacles(flight, slide, met, &obstacles)) return true;
    const Contact *contact = &obstacles.first;
    Vec normal = contact_normal(contact), *next = &mover->move->next_delta;
    if (is_floor(basis, normal) ||
        (is_steep(basis, normal) && rise_of(basis, *next) < 0 && is_step(mover, contact)))
        return land(flight, slide, contact);
    if (enter_gap(mover, slide, contact)) return true;

    report_contact(mover, contact);
    report_corner(flight, slide, normal);
    if (vec_is_zero(slide->touched) || are_parallel(slide->touched, normal)) {
        flight->wish = slide->rest;
        flight->next_wish = *next;
    }
    slide->rest = clip(basis, flight->wish, normal);
    *next = clip(basis, flight->next_wish, normal);
    bool cornered = is_cornered(flight, slide, normal);
    slide_along(slide, contact);
    if (cornered) *next = (Vec){0, 0};
    return !cornered;
}

bool fly(Mover *mover, Vec *rest, SlidePlane plane) {
    static const Policy policies[] = {[RESPONSE_SLIDE] = slide_policy,
                                      [RESPONSE_STOP] = stop_policy,
                                      [RESPONSE_BOUNCE] = bounce_policy};
    Flight flight = {.mover = mover};
    plane.ends.landing = &mover->basis.limit;
    Slide slide = {.route = &mover->route,
                   .rest = *rest,
                   .goal = vec_add(body_position(&mover->route.body), *rest),
                   .plane = plane,
                   .slack = mover->tolerance};
    Policy policy = policies[mover->rules->response];
    // A move that ends within the tolerance of a surface counts as meeting it. Otherwise the user's
    // rounding would decide whether a body that arrives exactly is told so in this move or in the
    // next.
    Route *route = &mover->route;
    Leg leg;
    if (run_slide(&slide, policy, &flight) &&
        is_about_to_meet(route->query, &route->body, mover->move->next_delta, slide.plane,
                         mover->tolerance, &leg)) {
        const Body end = route->body;
        route->body = leg.end;
        policy(&flight, &slide, &leg.contact);
        route->body = end;
    }
    // The two sides of a gate may stop a body, though each is parallel to its motion and so clips
    // none of it.
    if (route->idle_legs >= MOST_IDLE_LEGS && !vec_is_zero(slide.rest))
        mover->move->next_delta = (Vec){0, 0};
    *rest = slide.rest;
    return flight.landed;
}
