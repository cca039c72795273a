#include "mover/slide.h"

static double rest_on_axis(double delta, double to_goal) {
    return sign_of(to_goal) == sign_of(delta) ? to_goal : 0;
}

// What is left of `delta` after a leg that did not get to its goal.
static Vec rest_of_leg(Vec delta, const Leg *leg, const Body *goal) {
    double time = leg->contact.time;
    if (time == 0 || time == 1 || !facet_is_exact(&leg->contact.facet))
        return vec_scale(delta, 1 - time);
    Vec to_goal = body_offset(&leg->end, goal);
    return (Vec){rest_on_axis(delta.x, to_goal.x), rest_on_axis(delta.y, to_goal.y)};
}

// The goal once the motion that is left has changed from `before` to `after`.
static Body goal_after(const Body *body, const Body *goal, Vec before, Vec after) {
    Vec old = body_position(goal), end = vec_add(body_position(body), after);
    return body_moved_to(body, (Vec){after.x == before.x && after.x != 0 ? old.x : end.x,
                                     after.y == before.y && after.y != 0 ? old.y : end.y});
}

void run_slide(Slide *slide, Body goal, Policy policy, void *context) {
    Route *route = slide->route;
    slide->touched = (Vec){0, 0};
    while (!vec_is_zero(slide->rest) && may_go_on(route)) {
        Leg leg;
        cast_leg(route->query, &route->body, &goal, slide->rest, slide->guide, &leg);
        advance(route, &leg.end);
        if (leg.outcome == LEG_DONE) {
            slide->rest = (Vec){0, 0};
            return;
        }
        if (route->idle_legs == 0) slide->touched = (Vec){0, 0};
        Vec before = slide->rest = rest_of_leg(slide->rest, &leg, &goal);
        if (leg.outcome == LEG_BLOCKED || vec_is_zero(before)) {
            if (!policy(context, slide, &leg.contact)) return;
            slide->touched = contact_normal(&leg.contact);
            slide->guide = guide_along(&leg.contact, &route->body);
        }
        goal = goal_after(&route->body, &goal, before, slide->rest);
    }
}
