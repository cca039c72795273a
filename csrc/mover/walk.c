// Walking: facet by facet, each leg ending where its facet does.
#include "contact/one_way.h"
#include "contact/surface.h"
#include "mover/state.h"

// Walks into the end of a one-way floor that is too high to step onto, far enough that it blocks no
// more.
static void pass_into(Mover *mover, Walker *walker) {
    const Contact floor = mover_ground_info(mover)->floor;
    Leg leg;
    if (walker->remaining <= 0) return;
    if (contact_exists(&floor) && contact_goes_on(&floor, walker->side)) {
        Stride stride =
            plan_stride(&mover->basis, &mover->route.body, walker, &floor, 16 * mover->tolerance);
        take_stride(&mover->basis, &mover->route, walker, &stride, 0, &leg);
    } else {
        pass_corner(&mover->basis, &mover->route, walker, &floor, &leg);
    }
}

// Steps over, passes or reports an obstacle in the walker's way. False if the walk ends there.
static bool get_past(Mover *mover, Walker *walker, const Contact *track, const Contact *obstacle) {
    const UpBasis *basis = &mover->basis;
    Route *route = &mover->route;
    SurfaceKind kind = surface_kind(basis, contact_normal(obstacle));
    if (kind == SURFACE_WALL && !is_stalled(route) && step_up(mover, walker, obstacle)) return true;
    if (kind == SURFACE_WALL && !is_stalled(route) &&
        meets_one_way_end(route->query, &route->body, obstacle)) {
        pass_into(mover, walker);
        return true;
    }
    Vec ahead = level_toward(basis, walker->side);
    Vec rest = vec_scale(ahead, walker->remaining > obstacle->slop ? walker->remaining : 0);
    if (kind != SURFACE_FLOOR && correct_corner(mover, obstacle, ahead, (Vec){0, 0}, &rest)) {
        count_level_way(basis, route, walker);
        return !vec_is_zero(rest);
    }
    // A floor that the body has no headroom to rise onto holds it back as a wall would.
    if (kind == SURFACE_FLOOR && is_stalled(route)) kind = SURFACE_WALL;
    report_contact_as(mover, obstacle, kind);
    if (kind == SURFACE_FLOOR) return true;
    mover->move->next_delta = basis_vec(basis, 0, rise_of(basis, mover->move->next_delta));
    // The floor may end just here, at a shaft that the body fits exactly. come_to_rest() must not
    // undo the ulp that takes it there.
    if (snap_to_facet_end(route->query, &route->body, &track->facet, walker->side))
        mover->resting_slop = 0;
    return false;
}

// The same for what a leg along `track` has met.
static bool meet(Mover *mover, Walker *walker, const Contact *track, const Contact *met) {
    Obstacles obstacles;
    bool found =
        find_obstacles(mover->route.query, &mover->route.body, contact_tangent(track, walker->side),
                       mover->basis.up, 0, &obstacles);
    return get_past(mover, walker, track, found ? &obstacles.first : met);
}

// Takes one stride along a floor. False if the walk ends.
static bool follow_floor(Mover *mover, Walker *walker, const Contact *track) {
    const UpBasis *basis = &mover->basis;
    Route *route = &mover->route;
    double descent = descent_toward(basis, track, walker->side);
    if (descent < 0) report_contact(mover, track);
    if (descent > 0)
        mover->steepest_descent =
            greater(mover->steepest_descent, descent / rise_of(basis, contact_normal(track)));
    Stride stride = plan_stride(basis, &route->body, walker, track, INFINITY);
    Leg leg;
    take_stride(basis, route, walker, &stride, greater(mover->rules->step_height, mover->tolerance),
                &leg);
    if (leg.outcome == LEG_DONE || (leg.outcome == LEG_PAUSED && !is_stalled(route))) return true;
    return meet(mover, walker, track, &leg.contact);
}

// A walk may end exactly where its floor does. The body then descends the step there, if it is one.
static void step_off_edge(Mover *mover, int side, double drop) {
    Walker walker = {side, 0, run_so_far(&mover->basis, &mover->route)};
    if (!find_support(mover)) step_down(mover, &walker, drop);
}

// Whether a climbing track levels off before it reaches a ceiling that is just above the body.
static bool climbs_clear_of(const Mover *mover, const Contact *track, int side,
                            const Contact *ceiling) {
    const UpBasis *basis = &mover->basis;
    if (descent_toward(basis, track, side) >= 0 || rise_of(basis, contact_normal(ceiling)) >= 0)
        return false;
    Route trial = route_from(mover->route.query, mover->route.body);
    Walker walker = unbounded_walker(side);
    Stride stride = plan_stride(basis, &trial.body, &walker, track, INFINITY);
    Leg leg;
    take_stride(basis, &trial, &walker, &stride, 0, &leg);
    return leg.outcome == LEG_DONE;
}

// Finishes a walk whose distance has run out. The body may be on the very edge of a step, or have
// come within the tolerance of a wall.
static void end_walk(Mover *mover, double run, double drop) {
    const UpBasis *basis = &mover->basis;
    Route *route = &mover->route;
    Walker walker = {sign_of(run), 0, run_so_far(basis, route)};
    step_off_edge(mover, walker.side, drop);
    const GroundInfo *ground = mover_ground_info(mover);
    if (!contact_exists(&ground->floor) || !ground->beside_wall) return;
    Contact track = *track_toward(ground, walker.side);
    if (!track_is_floor(basis, &track)) track = ground->floor;
    Vec motion = vec_scale(contact_tangent(&track, 1), run);
    const Body end = route->body;
    Leg leg;
    if (!is_about_to_meet(route->query, &end, motion, slide_plane_along(&track, &end),
                          mover->tolerance, &leg) ||
        is_floor(basis, contact_normal(&leg.contact)) ||
        climbs_clear_of(mover, &track, walker.side, &leg.contact))
        return;
    route->body = leg.end;
    meet(mover, &walker, &track, &leg.contact);
    route->body = end;
}

typedef enum { WALK_GOES_ON, WALK_IS_BLOCKED, GROUND_ENDS } Progress;

// For a track that is no floor, or is missing.
static Progress leave_floor(Mover *mover, Walker *walker, const Contact *track, double drop) {
    const UpBasis *basis = &mover->basis;
    Contact obstacle = *track;
    if (!contact_exists(track) || descent_toward(basis, track, walker->side) > 0) {
        if (step_down(mover, walker, drop)) return WALK_GOES_ON;
        // At the bottom of a notch, the way goes on up its other side.
        if (!contact_exists(track) ||
            !is_wedged(mover->route.query, basis, &mover->route.body, track, &obstacle))
            return GROUND_ENDS;
    }
    return get_past(mover, walker, track, &obstacle) ? WALK_GOES_ON : WALK_IS_BLOCKED;
}

// Without `stick`, a body leaves a floor that descends, unless a wall is right ahead. There it
// would fly level, be set down with a smaller gap to the wall, and creep on like that in every
// move.
static bool leaves_slope(Mover *mover, const Walker *walker, const Contact *track) {
    const Body *body = &mover->route.body;
    if (descent_toward(&mover->basis, track, walker->side) <= 0) return false;
    Leg leg;
    return !mover_ground_info(mover)->beside_wall ||
           !is_about_to_meet(mover->route.query, body, contact_tangent(track, walker->side),
                             slide_plane_along(track, body), mover->tolerance, &leg);
}

double walk(Mover *mover, double run, bool stick) {
    ASSERT(!vec_is_zero(mover->basis.up));
    const UpBasis *basis = &mover->basis;
    Walker walker = walker_for(basis, &mover->route.body, run);
    double drop = stick ? mover->rules->step_height : 0;
    while (walker.remaining > 0 && may_go_on(&mover->route)) {
        const Contact track = *track_toward(mover_ground_info(mover), walker.side);
        Progress progress = GROUND_ENDS;
        if (!track_is_floor(basis, &track)) {
            progress = leave_floor(mover, &walker, &track, drop);
        } else if (stick || !leaves_slope(mover, &walker, &track)) {
            progress = follow_floor(mover, &walker, &track) ? WALK_GOES_ON : WALK_IS_BLOCKED;
        }
        if (progress == WALK_IS_BLOCKED) {
            step_off_edge(mover, walker.side, drop);
            return 0;
        }
        if (progress == GROUND_ENDS) return walker.side * walker.remaining;
    }
    if (run_of(basis, mover->move->next_delta) != 0)
        end_walk(mover, run_of(basis, mover->move->next_delta), drop);
    return 0;
}
