// Walking: facet by facet, each leg ending where its facet does.
#include "mover/state.h"

typedef struct {
    int side;
    double remaining; // of the path's length
    double goal;      // the run of the body's position, if the rest is level
} Walker;

static double run_so_far(const Mover *mover) {
    return run_of(&mover->frame, body_position(&mover->route.body));
}

static void count_level_way(const Mover *mover, Walker *walker) {
    walker->remaining = (walker->goal - run_so_far(mover)) * walker->side;
}

static void follow(Mover *mover, Walker *walker, const Contact *track, Leg *leg) {
    const Frame *frame = &mover->frame;
    const Body *body = &mover->route.body;
    bool level = run_of(frame, contact_normal(track)) == 0;
    double length = lesser(walker->remaining, contact_reach(track, walker->side));
    bool last = length == walker->remaining;
    Body target;
    if (last) {
        target = level ? body_moved_to(body, frame_vec(frame, walker->goal,
                                                       rise_of(frame, body_position(body))))
                       : body_shift(*body, vec_scale(contact_tangent(track, walker->side), length));
        target = body_seat(&target, &track->facet);
    } else {
        target = contact_end(body, track, walker->side);
    }
    Vec delta = body_offset(body, &target);
    if (level) delta = frame_vec(frame, run_of(frame, delta), 0);
    if (run_of(frame, contact_normal(track)) * walker->side < 0) report_contact(mover, track);
    cast_leg(mover->route.query, body, &target, delta, guide_along(track, body), leg);
    advance(&mover->route, &leg->end);
    if (!level) {
        walker->remaining -= leg->contact.time * length;
        walker->goal = run_so_far(mover) + (walker->side * walker->remaining);
    } else if (leg->outcome == LEG_DONE && last) {
        walker->remaining = 0;
    } else {
        count_level_way(mover, walker);
    }
}

// Deals with what blocked a leg along `track`; false if the walk ends there.
static bool get_past(Mover *mover, Walker *walker, const Contact *track, const Contact *obstacle) {
    const Frame *frame = &mover->frame;
    SurfaceKind kind = surface_kind(frame, contact_normal(obstacle));
    if (kind == SURFACE_WALL && step_up(mover, obstacle, walker->side, walker->remaining)) {
        count_level_way(mover, walker);
        return walker->remaining > allowance(body_scale(&mover->route.body));
    }
    report_contact(mover, obstacle);
    if (kind == SURFACE_FLOOR) return true;
    mover->move->next_delta = frame_vec(frame, 0, rise_of(frame, mover->move->next_delta));
    // The floor may end just here, at a shaft that the body fits exactly.
    ease_to_end(mover->route.query, &mover->route.body, &track->facet, walker->side);
    return false;
}

double walk(Mover *mover, double run, bool stick, Footing *footing) {
    Walker walker = {sign_of(run), fabs(run), run_so_far(mover) + run};
    while (walker.remaining > 0 && may_go_on(&mover->route)) {
        const Contact *track = &footing->track;
        if (contact_exists(track) &&
            (stick || run_of(&mover->frame, contact_normal(track)) * walker.side <= 0)) {
            Leg leg;
            follow(mover, &walker, track, &leg);
            if (leg.outcome == LEG_BLOCKED && !get_past(mover, &walker, track, &leg.contact)) break;
        } else if (!stick || !step_down(mover, walker.side)) {
            return walker.side * walker.remaining;
        }
        if (walker.remaining > 0) mover_footing(mover, walker.side, footing);
    }
    return 0;
}
