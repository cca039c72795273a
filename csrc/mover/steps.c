// Going up and down steps.
#include "mover/state.h"

// The body at the level place of `across`, and the height of `high`.
static Body combined(const Frame *frame, const Body *across, const Body *high) {
    return body_moved_to(across, frame_vec(frame, run_of(frame, body_position(across)),
                                           rise_of(frame, body_position(high))));
}

// A riser may be several pieces, stacked or bevelled: rise over each until the way ahead is open.
bool step_up(Mover *mover, const Contact *riser, int side, double remaining) {
    const Frame *frame = &mover->frame;
    if (mover->rules->step_height == 0) return false;
    const Body start = mover->route.body;
    double slack = allowance(body_scale(&start));
    Leg leg = {.contact = *riser};
    for (Route trial = route_from(mover->route.query, start); may_go_on(&trial);) {
        if (rise_of(frame, contact_normal(&leg.contact)) < 0) return false;
        Body lip = contact_end(&trial.body, &leg.contact, side);
        Vec way = body_offset(&start, &lip);
        double distance = run_of(frame, way) * side;
        if (rise_of(frame, way) > mover->rules->step_height + slack) return false;
        if (distance > slack && distance + slack >= remaining) return false;

        Body raised = combined(frame, &trial.body, &lip);
        cast_leg_to(trial.query, &trial.body, &raised, NO_GUIDE, &leg);
        if (has_moved(&raised, &leg.end)) return false;
        raised = leg.end;
        lip = combined(frame, &lip, &raised);
        Guide guide = guide_facing(frame->up, &raised);
        Vec beyond =
            vec_add(body_offset(&raised, &lip), frame_vec(frame, side * 4 * guide.skin, 0));
        cast_leg(trial.query, &raised, &lip, beyond, guide, &leg);
        advance(&trial, &leg.end);
        if (leg.outcome == LEG_BLOCKED && !is_floor(frame, contact_normal(&leg.contact))) continue;
        if (remaining > slack) {
            raised = combined(frame, &start, &trial.body);
            advance(&mover->route, &raised);
            advance(&mover->route, &trial.body);
        }
        return true;
    }
    return false;
}

bool step_down(Mover *mover, int side) {
    const Frame *frame = &mover->frame;
    if (mover->rules->step_height == 0) return false;
    Route *route = &mover->route;
    Guide ledge = guide_facing(level_toward(frame, side), &route->body);
    Leg leg;
    cast_leg_by(route->query, &route->body,
                frame_vec(frame, 0, -(mover->rules->step_height + ledge.skin)), ledge, &leg);
    if (leg.outcome != LEG_BLOCKED || leg.contact.time == 0 ||
        !is_floor(frame, contact_normal(&leg.contact)))
        return false;
    advance(route, &leg.end);
    return true;
}
