#include "mover/stride.h"

#include "mover/ground_info.h"

// The walker's distance that a unit of length along a surface uses up.
static double cost_on(const UpBasis *basis, Vec normal) {
    return is_floor(basis, normal) ? 1 : rise_of(basis, normal);
}

Stride plan_stride(const UpBasis *basis, const Body *body, const Walker *walker,
                   const Contact *track, double longest) {
    ASSERT(contact_exists(track) && (walker->side == 1 || walker->side == -1));
    ASSERT(walker->remaining >= 0);
    if (contact_is_arc(track)) return plan_arc_stride(basis, body, walker, track, longest);
    Vec normal = contact_normal(track);
    double cost = cost_on(basis, normal), reach = contact_reach(track, walker->side);
    double way = cost > 0 ? walker->remaining / cost : INFINITY;
    Stride stride = {.track = track, .length = lesser(lesser(way, longest), reach)};
    stride.last = stride.length == way;
    if (!stride.last && stride.length == reach) {
        stride.target = contact_end(body, track, walker->side);
        return stride;
    }
    // On a horizontal floor the goal is kept from the start, so that seams add no rounding.
    Body target =
        stride.last && run_of(basis, normal) == 0 && is_along_axis(normal)
            ? body_moved_to(body,
                            basis_vec(basis, walker->goal, rise_of(basis, body_position(body))))
            : body_shift(*body, vec_scale(contact_tangent(track, walker->side), stride.length));
    stride.target = snap_to_facet(&target, &track->facet);
    return stride;
}

// Moves the body, and returns the length that it covered.
static double cast_straight_stride(Route *route, const Stride *stride, Vec step, Leg *leg) {
    Vec normal = contact_normal(stride->track), delta = body_offset(&route->body, &stride->target);
    if (is_along_axis(normal)) delta = project_on(delta, normal);
    SlidePlane plane = slide_plane_along(stride->track, &route->body);
    plane.ends.step = step;
    cast_leg(route->query, &route->body, &stride->target, delta, plane, leg);
    advance(route, &leg->end);
    return leg->contact.time * stride->length;
}

// A cast also reports what the body touches as it arrives. A ceiling that leaves exactly enough
// headroom at the top of a climb has not stopped the stride, and the next one may pass under it.
static bool ends_under_ceiling(const UpBasis *basis, const Route *route, const Stride *stride,
                               int side, const Leg *leg) {
    return leg->outcome == LEG_BLOCKED && descent_toward(basis, stride->track, side) < 0 &&
           rise_of(basis, contact_normal(&leg->contact)) < 0 &&
           !has_moved(&stride->target, &route->body) && !is_stalled(route);
}

void take_stride(const UpBasis *basis, Route *route, Walker *walker, const Stride *stride,
                 double step_height, Leg *leg) {
    Vec normal = contact_normal(stride->track),
        step = basis_vec(basis, 0, greater(step_height, DBL_MIN));
    bool arc = contact_is_arc(stride->track);
    double length = arc ? cast_arc_stride(route, stride, walker->side, step, leg)
                        : cast_straight_stride(route, stride, step, leg);
    if (ends_under_ceiling(basis, route, stride, walker->side, leg)) leg->outcome = LEG_DONE;
    if (leg->outcome == LEG_DONE && stride->last) {
        walker->remaining = 0;
        walker->goal = run_so_far(basis, route);
    } else if (is_floor(basis, normal) &&
               (arc || run_of(basis, normal) != 0 || !is_along_axis(normal))) {
        walker->remaining -= length;
        walker->goal = run_so_far(basis, route) + (walker->side * walker->remaining);
    } else {
        count_level_way(basis, route, walker);
    }
}

void pass_corner(const UpBasis *basis, Route *route, Walker *walker, const Contact *track,
                 Leg *leg) {
    SlidePlane plane = contact_exists(track) ? slide_plane_along(track, &route->body)
                                             : slide_plane_facing(basis->up, &route->body);
    plane.ends.step = basis_vec(basis, 0, DBL_MIN);
    double length = lesser(2 * plane.skin, body_safe_shift(&route->body));
    cast_leg_by(route->query, &route->body,
                vec_scale(vec_right(plane.normal), walker->side * length), plane, leg);
    advance(route, &leg->end);
    count_level_way(basis, route, walker);
}
