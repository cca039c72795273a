// Flight: the policies that stop a body at, slide it along or bounce it off whatever it meets.
#include "mover/slide.h"
#include "mover/state.h"

enum { MOST_BOUNCES = 256 };

typedef struct {
    Mover *mover;
    Vec intent; // the motion that the flight began with
    int bounces;
    bool landed;
} Flight;

// Pushing at a steep slope lifts nothing: the level part gives way, and only a fall slides.
static Vec slide_on_steep(const Frame *frame, Vec motion, Vec normal) {
    double rise = rise_of(frame, motion), lean = run_of(frame, normal);
    if (rise > 0) return frame_vec(frame, -rise * rise_of(frame, normal) / lean, rise);
    return project_on(run_of(frame, motion) * lean < 0 ? frame_vec(frame, 0, rise) : motion,
                      normal);
}

// What a surface leaves of a sliding motion.
static Vec clip(const Frame *frame, Vec motion, Vec normal) {
    if (is_floor(frame, normal))
        return frame_vec(frame, run_of(frame, motion), greater(rise_of(frame, motion), 0));
    if (vec_dot(motion, normal) >= 0) return motion;
    return is_steep(frame, normal) ? slide_on_steep(frame, motion, normal)
                                   : project_on(motion, normal);
}

// A restitution over 1 compounds, so the speed is held to what a caller may pass in.
static Vec reflect(Vec motion, Vec normal, double restitution) {
    double into = vec_dot(motion, normal);
    if (into >= 0) return motion;
    Vec back = vec_sub(project_on(motion, normal), vec_scale(normal, restitution * into));
    double speed = vec_magnitude(back);
    if (speed <= MAX_COORDINATE) return back;
    return (Vec){back.x / speed * MAX_COORDINATE, back.y / speed * MAX_COORDINATE};
}

// Where a steep slope and a floor meet, the footing decides which a falling body is on, not
// rounding: a flat may be only the corner under the slope, and the slope only a hair over a floor.
static void correct_by_footing(const Mover *mover, Contact *contact) {
    const Frame *frame = &mover->frame;
    if (mover->route.query->world->outline_count == 0) return;
    bool steep = mover->rules->response == RESPONSE_SLIDE &&
                 rise_of(frame, mover->move->next_delta) < 0 &&
                 is_steep(frame, contact_normal(contact));
    if (!steep && rise_of(frame, contact_normal(contact)) != 1) return;
    Footing footing;
    mover_footing(mover, 0, &footing);
    if (contact_exists(&footing.floor)) {
        if (steep) *contact = footing.floor;
    } else if (contact_exists(&footing.steep) && !steep) {
        *contact = footing.steep;
    }
}

static bool stop_policy(void *context, Slide *slide, Contact *contact) {
    Mover *mover = ((Flight *)context)->mover;
    correct_by_footing(mover, contact);
    report_contact(mover, contact);
    mover->move->next_delta = clip(&mover->frame, mover->move->next_delta, contact_normal(contact));
    return false;
}

static bool bounce_policy(void *context, Slide *slide, Contact *contact) {
    Flight *flight = context;
    Mover *mover = flight->mover;
    correct_by_footing(mover, contact);
    report_contact(mover, contact);
    Vec normal = contact_normal(contact);
    double restitution = mover->rules->restitution;
    mover->move->next_delta = reflect(mover->move->next_delta, normal, restitution);
    // Between two walls with no room, there is nothing to bounce across.
    bool pinched = vec_is_zero(vec_add(slide->touched, normal));
    slide->rest =
        pinched ? project_on(slide->rest, normal) : reflect(slide->rest, normal, restitution);
    return ++flight->bounces < MOST_BOUNCES;
}

// A slide ends in a corner: where it would go back into the surface that it has just touched, or
// against the way that the flight began.
static bool is_cornered(const Flight *flight, const Slide *slide, Vec normal) {
    if (vec_is_zero(slide->rest) || vec_is_zero(slide->guide.normal)) return false;
    Vec way = vec_unit(slide->rest);
    return is_wedged_by(slide, normal, way) ||
           (!is_steep(&flight->mover->frame, normal) && vec_dot(way, flight->intent) < 0);
}

static bool slide_policy(void *context, Slide *slide, Contact *contact) {
    Flight *flight = context;
    Mover *mover = flight->mover;
    stop_policy(context, slide, contact);
    Vec normal = contact_normal(contact);
    slide->rest = clip(&mover->frame, slide->rest, normal);
    flight->landed = is_floor(&mover->frame, normal);
    if (flight->landed) return false;
    if (!is_cornered(flight, slide, normal)) return true;
    mover->move->next_delta = (Vec){0, 0};
    return false;
}

bool fly(Mover *mover, Vec *rest, Guide guide) {
    static const Policy policies[] = {[RESPONSE_SLIDE] = slide_policy,
                                      [RESPONSE_STOP] = stop_policy,
                                      [RESPONSE_BOUNCE] = bounce_policy};
    Flight flight = {.mover = mover, .intent = *rest};
    Slide slide = {.route = &mover->route, .rest = *rest, .guide = guide};
    run_slide(&slide, body_shift(mover->route.body, *rest), policies[mover->rules->response],
              &flight);
    *rest = slide.rest;
    return flight.landed;
}
