// How far from its start a move can take a body, or look for shapes.
#pragma once

#include "mover/mover.h"

// Adds the tolerances. The mover looks a few of them past a body, for example to find a floor that
// the user's rounding has lifted it off, and 16 past the end of a one-way floor.
INLINE Box pad_by_tolerances(Box box, Vec span) {
    double scale = box_norm_inf(box);
    return box_pad(box, (16 * user_tolerance(scale, span)) + search_margin(scale));
}

// All that a search for a body's contacts, or for its floor, can see.
INLINE Box body_surroundings(const Body *body) {
    return pad_by_tolerances(body_bounds(body), body_span(body));
}

// How much further than its delta a walking body may go or look. To tell a step from a ledge, the
// mover follows the edge down, which takes a round body its radius further and a hull its size. A
// body that drops through a one-way ramp also falls as fast as the ramp descends.
INLINE double walking_reach(const MoveRules *rules, const Body *body, Vec delta) {
    if (vec_is_zero(rules->up) || rules->response != RESPONSE_SLIDE) return 0;
    double edge = body->hull ? vec_norm_inf(body_span(body)) : body_radius(body);
    if (!rules->drop_through) return edge;
    double drop = fabs(vec_cross(delta, rules->up)) * rules->limit.sin;
    return edge + lesser(drop / greater(rules->limit.cos, DBL_MIN), MAX_COORDINATE);
}

// Holds every place and every look-up of a move, in whichever direction it is deflected, unless the
// body starts in a solid, gains speed in a bounce, or takes more than one step. Each step of a
// staircase adds its height at no cost to the move, and treads may be of any width, so no formula
// bounds that case: a caller that relies on the box must check that the move ended in it.
INLINE Box move_bound(const MoveRules *rules, const Body *body, Vec delta) {
    double way = vec_length(delta) + rules->step_height + vec_norm_inf(rules->nudge) +
                 walking_reach(rules, body, delta);
    return pad_by_tolerances(box_pad(body_bounds(body), way), body_span(body));
}

// The part of that box in which most moves stay: the straight path, with room to climb a step or a
// slope. A query lists the shapes in it once, and the fast paths need that list to be short. It is
// only a hint, since a search that leaves it goes to the world's trees.
INLINE Box move_hint(const World *world, const MoveRules *rules, const Body *body, Vec delta) {
    // To a round body, even the corner of a box is a slope.
    bool slopes = world->outline_count > 0 || (!body_is_box(body) && !body->hull);
    double rise = rules->step_height + (slopes ? fabs(vec_cross(delta, rules->up)) : 0);
    Vec up = {fabs(rules->up.x), fabs(rules->up.y)};
    Box bounds = body_bounds(body);
    Box path = box_grow(cast_of_box(bounds, delta).reach, vec_scale(up, rise));
    return box_pad(path, 4 * user_tolerance(box_norm_inf(path), box_size(bounds)));
}
