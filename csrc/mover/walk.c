// Walking: facet by facet, each leg ending where its facet does.
#include "contact/surface.h"
#include "mover/state.h"

// Deals with what is in the walker's way; false if the walk ends there.
static bool get_past(Mover *mover, Walker *walker, const Contact *track, const Contact *obstacle) {
    const Frame *frame = &mover->frame;
    Route *route = &mover->route;
    SurfaceKind kind = surface_kind(frame, contact_normal(obstacle));
    if (kind == SURFACE_WALL && step_up(mover, walker, obstacle)) return true;
    if (!facet_blocks(&obstacle->facet)) { // the end of a one-way floor with no room on it
        Leg leg;
        if (walker->remaining > 0) pass_corner(frame, route, walker, track, &leg);
        return true;
    }
    if (kind != SURFACE_FLOOR && correct_corner(mover, obstacle, level_toward(frame, walker->side),
                                                walker->remaining > obstacle->allowance))
        return walker->remaining > obstacle->allowance;
    report_contact(mover, obstacle);
    if (kind == SURFACE_FLOOR) return true;
    mover->move->next_delta = frame_vec(frame, 0, rise_of(frame, mover->move->next_delta));
    mover->heading = (Vec){0, 0};
    // The floor may end just here, at a shaft that the body fits exactly. The ulp that takes it
    // there must not be undone as trembling.
    if (ease_to_end(route->query, &route->body, &track->facet, walker->side))
        mover->resting_allowance = 0;
    return false;
}

// False if the walk ends.
static bool follow_floor(Mover *mover, Walker *walker, const Contact *track) {
    const Frame *frame = &mover->frame;
    Route *route = &mover->route;
    double descent = descent_toward(frame, track, walker->side);
    if (descent < 0) report_contact(mover, track);
    if (descent > 0)
        mover->steepest_descent =
            greater(mover->steepest_descent, descent / rise_of(frame, contact_normal(track)));
    Vec tangent = contact_tangent(track, walker->side);
    mover->heading = vec_scale(tangent, fabs(run_of(frame, mover->delta)));

    Stride stride = plan_stride(frame, &route->body, walker, track, INFINITY);
    Leg leg;
    take_stride(frame, route, walker, &stride, greater(mover->rules->step_height, mover->tolerance),
                &leg);
    if (leg.outcome != LEG_BLOCKED) return true;
    Obstacles obstacles;
    find_obstacles(route->query, &route->body, &leg.contact, tangent, frame->up, &obstacles);
    // A floor that turns the body uphill is the next track, and the rest may then not be in its
    // way.
    return get_past(mover, walker, track, &obstacles.first);
}

double walk(Mover *mover, double run, bool stick) {
    const Frame *frame = &mover->frame;
    Walker walker = walker_for(frame, &mover->route, run);
    double drop = stick ? mover->rules->step_height : 0;
    while (walker.remaining > 0 && may_go_on(&mover->route)) {
        const Contact track = *track_toward(mover_footing(mover), walker.side);
        double descent = contact_exists(&track) ? descent_toward(frame, &track, walker.side) : 1;
        bool floor = contact_exists(&track) && is_floor(frame, contact_normal(&track));
        if (floor && (stick || descent <= 0)) {
            if (!follow_floor(mover, &walker, &track)) return 0;
        } else if (descent < 0) {
            if (!get_past(mover, &walker, &track, &track)) return 0;
        } else if (floor || !step_down(mover, &walker, drop)) {
            return walker.side * walker.remaining;
        }
    }
    // The way may have run out on the very edge of a step.
    if (run != 0 && !find_support(mover)) step_down(mover, &walker, drop);
    return 0;
}
