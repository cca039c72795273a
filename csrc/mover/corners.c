// Corner correction: shifting a body across its motion, just far enough to pass what blocks it.
#include "contact/place.h"
#include "mover/state.h"

// A path round an obstacle, from where the body is.
typedef struct {
    Body mouth; // shifted to the side
    Body lip;   // and then moved ahead, to just past the last piece that was in its way
} Opening;

// Finds the least shift along `across`, of at most `most`, that clears the path `ahead`. Both are
// axis directions. The obstacle may be any number of pieces, and the body is shifted past each in
// turn.
static bool find_opening(const Mover *mover, const Contact *contact, Vec ahead, Vec across,
                         double most, Opening *opening) {
    ASSERT(is_along_axis(ahead) && is_along_axis(across) && vec_dot(ahead, across) == 0);
    const Body *body = &mover->route.body;
    Facet blocker = contact->facet;
    most += contact->slop;
    for (Route trial = route_from(mover->route.query, *body); may_go_on(&trial);) {
        if (vec_dot(blocker.normal, across) < 0 ||
            -pair_tangent(body, blocker.shape, blocker.piece, across).gap > most)
            return false;
        Body shifted = body_past(body, blocker.shape, blocker.piece, across);
        Leg leg;
        cast_leg_to(trial.query, body, &shifted, slide_plane_facing(vec_negate(ahead), body), &leg);
        // Something that the shift only just reaches does not stop it.
        if (has_moved(&shifted, &leg.end)) return false;
        if (leg.outcome != LEG_DONE && !move_if_clear(trial.query, &leg.end, shifted)) return false;
        advance(&trial, &leg.end);

        SlidePlane plane = slide_plane_facing(across, &trial.body);
        double way = distance_to_touch(&trial.body, blocker.shape, blocker.piece, across, ahead);
        // The probe goes well past the contact, because the next piece of a steep wall stands out
        // by one skin only after many skins of travel.
        way = greater(way, 0) +
              lesser(greater(2 * plane.skin, mover->tolerance), body_safe_shift(body));
        cast_leg_by(trial.query, &trial.body, vec_scale(ahead, way), plane, &leg);
        *opening = (Opening){trial.body, leg.end};
        if (leg.outcome != LEG_BLOCKED) return true;
        blocker = leg.contact.facet;
    }
    return false;
}

// Moves the body to the mouth of an opening, and a little way in. From the mouth itself, a slanting
// motion would hit the very corner of a lip, and be deflected.
static void go_through(Mover *mover, const Body *mouth, Vec ahead, Vec *rest) {
    Route *route = &mover->route;
    advance(route, mouth);
    if (vec_cross(*rest, ahead) == 0) return;
    Vec way_in = vec_scale(ahead, lesser(vec_dot(*rest, ahead), 4 * mover->tolerance));
    Leg leg;
    cast_leg_by(route->query, &route->body, way_in, NO_SLIDE_PLANE, &leg);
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
    double nudge = is_floor(&mover->basis, normal) ? 0 : vec_get(mover->nudge_left, axis);

    const Body *body = &mover->route.body;
    Body best = *body;
    double shortest = INFINITY;
    int first = vec_get(mover->basis.up, axis) < 0 ? -1 : 1;
    for (int i = 0, way = first; i < 2; i++, way = -way) {
        double most = greater(nudge, least);
        if (vec_get(mover->delta, axis) * way < 0) most = vec_get(beside, axis) == way ? least : 0;
        Opening opening;
        if (most > 0 && find_opening(mover, contact, ahead, vec_on(axis, way), most, &opening) &&
            body_distance(body, &opening.mouth) < shortest - contact->slop) {
            best = opening.mouth;
            shortest = body_distance(body, &best);
        }
    }
    if (shortest == INFINITY) return false;
    if (vec_is_zero(*rest)) return true;
    ASSERT(shortest >= 0);
    mover->nudge_left =
        vec_with(mover->nudge_left, axis, vec_get(mover->nudge_left, axis) - shortest);
    go_through(mover, &best, ahead, rest);
    return true;
}

// Takes a body that is about to slide along an upright or level wall to the first gap on its way.
static bool slide_to_gap(Mover *mover, Slide *slide, const Contact *wall) {
    Vec ahead = vec_negate(contact_normal(wall));
    Vec along = project_on(slide->rest, ahead), push = vec_sub(slide->rest, along);
    if (vec_is_zero(along) || vec_dot(push, ahead) <= 0) return false;
    Vec way = vec_unit(along);
    Opening gap;
    if (!find_opening(mover, wall, ahead, way, vec_norm_inf(along), &gap)) return false;
    double left = greater(vec_norm_inf(along) - body_distance(&mover->route.body, &gap.mouth), 0);
    slide->rest = vec_add(vec_scale(way, left), push);
    go_through(mover, &gap.mouth, ahead, &slide->rest);
    return true;
}

// A body that is round or pointed can cross the mouth of a gap while it is partly in it, and be
// deflected out again by the far lip. This keeps it in line with the gap instead, as a box would
// be.
static bool stay_in_gap(Mover *mover, Slide *slide, const Contact *lip) {
    Vec normal = contact_normal(lip), turned = project_on(slide->rest, normal);
    Axis axis = turned.x * slide->rest.x < 0 ? AXIS_X : AXIS_Y, across = other_axis(axis);
    double push = vec_get(slide->rest, axis), along = vec_get(slide->rest, across);
    if (vec_get(turned, axis) * push >= 0 || along == 0) return false;
    Vec ahead = vec_on(axis, sign_of(push)), back = vec_on(across, -sign_of(along));
    double half_width = vec_get(body_span(&mover->route.body), across) / 2;
    Opening gap;
    if (body_is_box(&mover->route.body) ||
        !find_opening(mover, lip, ahead, back,
                      lesser(fabs(vec_get(mover->delta, across)), half_width), &gap))
        return false;
    // It is a gap, and no lone corner, if it has another side.
    Leg leg;
    cast_leg_by(mover->route.query, &gap.lip, vec_scale(back, half_width), NO_SLIDE_PLANE, &leg);
    if (leg.outcome != LEG_BLOCKED) return false;
    report_contact(mover, lip);
    mover->move->next_delta = vec_with(mover->move->next_delta, across, 0);
    slide->rest = vec_on(axis, push);
    advance(&mover->route, &gap.mouth);
    return true;
}

bool enter_gap(Mover *mover, Slide *slide, const Contact *wall) {
    if (vec_is_zero(mover->rules->nudge) || is_stalled(&mover->route)) return false;
    return is_along_axis(contact_normal(wall)) ? slide_to_gap(mover, slide, wall)
                                               : stay_in_gap(mover, slide, wall);
}
