#include "mover/stride.h"

// What a unit of length along a surface costs a walker.
static double cost_on(const Frame *frame, Vec normal) {
    return is_floor(frame, normal) ? 1 : rise_of(frame, normal);
}

Stride plan_stride(const Frame *frame, const Body *body, const Walker *walker, const Contact *track,
                   double longest) {
    if (contact_is_arc(track)) return plan_arc_stride(frame, body, walker, track, longest);
    Vec normal = contact_normal(track);
    double cost = cost_on(frame, normal), reach = contact_reach(track, walker->side);
    double way = cost > 0 ? walker->remaining / cost : INFINITY;
    Stride stride = {.track = track, .length = lesser(lesser(way, longest), reach)};
    stride.last = stride.length == way;
    if (!stride.last && stride.length == reach) {
        stride.target = contact_end(body, track, walker->side);
        return stride;
    }
    // On the level, the goal is kept from the start, so that seams add no rounding.
    Body target =
        stride.last && run_of(frame, normal) == 0 && is_along_axis(normal)
            ? body_moved_to(body,
                            frame_vec(frame, walker->goal, rise_of(frame, body_position(body))))
            : body_shift(*body, vec_scale(contact_tangent(track, walker->side), stride.length));
    stride.target = body_seat(&target, &track->facet);
    return stride;
}

// Moves the body, and returns the length that it covered.
static double cast_straight_stride(Route *route, const Stride *stride, Vec step, Leg *leg) {
    Vec normal = contact_normal(stride->track), delta = body_offset(&route->body, &stride->target);
    if (is_along_axis(normal)) delta = project_on(delta, normal);
    Guide guide = guide_along(stride->track, &route->body);
    guide.step = step;
    cast_leg(route->query, &route->body, &stride->target, delta, guide, leg);
    advance(route, &leg->end);
    return leg->contact.time * stride->length;
}

void take_stride(const Frame *frame, Route *route, Walker *walker, const Stride *stride,
                 double step_height, Leg *leg) {
    Vec normal = contact_normal(stride->track),
        step = frame_vec(frame, 0, greater(step_height, DBL_MIN));
    bool arc = contact_is_arc(stride->track);
    double length = arc ? cast_arc_stride(route, stride, walker->side, step, leg)
                        : cast_straight_stride(route, stride, step, leg);
    if (leg->outcome == LEG_DONE && stride->last) {
        walker->remaining = 0;
        walker->goal = run_so_far(frame, route);
    } else if (is_floor(frame, normal) &&
               (arc || run_of(frame, normal) != 0 || !is_along_axis(normal))) {
        walker->remaining -= length;
        walker->goal = run_so_far(frame, route) + (walker->side * walker->remaining);
    } else {
        count_level_way(frame, route, walker);
    }
}

void pass_corner(const Frame *frame, Route *route, Walker *walker, const Contact *track, Leg *leg) {
    Guide guide = contact_exists(track) ? guide_along(track, &route->body)
                                        : guide_facing(frame->up, &route->body);
    guide.step = frame_vec(frame, 0, DBL_MIN);
    double length = lesser(2 * guide.skin, body_safe_shift(&route->body));
    cast_leg_by(route->query, &route->body,
                vec_scale(vec_right(guide.normal), walker->side * length), guide, leg);
    advance(route, &leg->end);
    count_level_way(frame, route, walker);
}
