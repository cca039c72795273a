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

bool run_slide(Slide *slide, Policy policy, void *context) {
    Route *route = slide->route;
    while (!vec_is_zero(slide->rest) && may_go_on(route)) {
        Body goal = body_moved_to(&route->body, slide->goal);
        Leg leg;
        cast_leg(route->query, &route->body, &goal, slide->rest, slide->plane, &leg);
        double length = body_distance(&route->body, &leg.end);
        advance(route, &leg.end);
        if (route->idle_legs == 0 && length > slide->slack) slide->touched = (Vec){0, 0};
        if (leg.outcome == LEG_DONE) {
            slide->rest = (Vec){0, 0};
            break;
        }
        Vec before = slide->rest = rest_of_leg(slide->rest, &leg, &goal);
        bool blocked = leg.outcome == LEG_BLOCKED || vec_is_zero(before) || is_stalled(route);
        if (blocked && !policy(context, slide, &leg.contact)) return false;

        // An axis on which the policy has changed the motion, or moved the body, gets a new goal.
        Vec here = body_position(&route->body), met = body_position(&leg.end), rest = slide->rest;
        if (rest.x != before.x || rest.x == 0 || here.x != met.x) slide->goal.x = here.x + rest.x;
        if (rest.y != before.y || rest.y == 0 || here.y != met.y) slide->goal.y = here.y + rest.y;
    }
    return vec_is_zero(slide->rest);
}
