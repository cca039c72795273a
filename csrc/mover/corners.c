// Corner correction. Getting round a corner is climbing a step, with the shift for up and only a
// surface that is parallel to the motion for a floor.
#include "contact/place.h"
#include "mover/climb.h"
#include "mover/state.h"

// Finds where the body is after the least shift along `across`, of at most `most`, that opens the
// way `ahead`. Both are axis directions.
static bool find_opening(const Mover *mover, const Contact *contact, Vec ahead, Vec across,
                         double most, Body *shifted) {
    const Frame frame = {across, NO_SLOPE};
    const Body *body = &mover->route.body;
    Walker scout = tireless_walker(sign_of(run_of(&frame, ahead)));
    if (contact_reach(contact, scout.side) * fabs(vec_dot(contact_normal(contact), ahead)) >
        most + contact->allowance)
        return false;
    Route trial = route_from(mover->route.query, *body);
    double highest = most - body_extent(body, vec_negate(across));
    if (climb_up(&frame, &trial, &scout, contact, highest) != CLIMB_DONE) return false;
    *shifted = body_moved_to(body, frame_vec(&frame, run_of(&frame, body_position(body)),
                                             rise_of(&frame, body_position(&trial.body))));
    Leg leg;
    cast_leg_to(mover->route.query, body, shifted, guide_facing(vec_negate(ahead), body), &leg);
    // Something that the shift only just reaches does not stop it.
    if (leg.outcome != LEG_DONE && has_moved(shifted, &leg.end)) return false;
    if (leg.outcome == LEG_DONE) *shifted = leg.end;
    return leg.outcome == LEG_DONE || move_if_clear(mover->route.query, &leg.end, *shifted);
}

// Takes the body to the mouth of an opening, and a little way in. From the mouth itself, a slanting
// motion would meet the very corner of a lip, and be turned away.
static void go_through(Mover *mover, const Body *mouth, Vec ahead, Vec *rest) {
    Route *route = &mover->route;
    advance(route, mouth);
    if (vec_cross(*rest, ahead) == 0) return;
    Vec way_in = vec_scale(ahead, lesser(vec_dot(*rest, ahead), 4 * mover->tolerance));
    Leg leg;
    cast_leg_by(route->query, &route->body, way_in, NO_GUIDE, &leg);
    *rest = vec_sub(*rest, vec_scale(way_in, leg.contact.time));
    advance(route, &leg.end);
}

bool correct_corner(Mover *mover, const Contact *contact, Vec motion, Vec beside, Vec *rest) {
    Vec normal = contact_normal(contact);
    Axis blocked = motion.x * normal.x < motion.y * normal.y ? AXIS_X : AXIS_Y;
    Axis axis = other_axis(blocked);
    Vec ahead = vec_on(blocked, sign_of(vec_get(motion, blocked)));
    if (vec_is_zero(ahead) || is_stalled(&mover->route)) return false;
    // A lip within the tolerance is passed even if it is a floor, and even against the delta if it
    // stands on the surface beside the body.
    double least = mover->rules->response == RESPONSE_SLIDE ? mover->tolerance : 0;
    double nudge = is_floor(&mover->frame, normal) ? 0 : vec_get(mover->nudge_left, axis);

    const Body *body = &mover->route.body;
    Body best = *body;
    double shortest = INFINITY;
    int first = vec_get(mover->frame.up, axis) < 0 ? -1 : 1;
    for (int i = 0, way = first; i < 2; i++, way = -way) {
        double most = greater(nudge, least);
        if (vec_get(mover->delta, axis) * way < 0) most = vec_get(beside, axis) == way ? least : 0;
        Body shifted;
        if (most > 0 && find_opening(mover, contact, ahead, vec_on(axis, way), most, &shifted) &&
            body_distance(body, &shifted) < shortest - contact->allowance) {
            best = shifted;
            shortest = body_distance(body, &shifted);
        }
    }
    if (shortest == INFINITY) return false;
    if (vec_is_zero(*rest)) return true;
    mover->nudge_left =
        vec_with(mover->nudge_left, axis, vec_get(mover->nudge_left, axis) - shortest);
    go_through(mover, &best, ahead, rest);
    return true;
}

bool enter_gap(Mover *mover, Slide *slide, const Contact *wall) {
    Vec ahead = vec_negate(contact_normal(wall));
    Vec along = project_on(slide->rest, ahead), push = vec_sub(slide->rest, along);
    if (vec_is_zero(mover->rules->nudge) || !is_along_axis(ahead) || vec_is_zero(along) ||
        vec_dot(push, ahead) <= 0 || is_stalled(&mover->route))
        return false;
    Route *route = &mover->route;
    Vec way = vec_unit(along);
    Body mouth;
    if (!find_opening(mover, wall, ahead, way, vec_magnitude(along), &mouth)) return false;
    double left = greater(vec_magnitude(along) - body_distance(&route->body, &mouth), 0);
    slide->rest = vec_add(vec_scale(way, left), push);
    go_through(mover, &mouth, ahead, &slide->rest);
    return true;
}
