// Going up and down steps.
#include "mover/state.h"

// The point that the body's leading foot must get over: the near top corner of what it met.
static Vec lip_of(const Surface *riser, int up, int direction) {
    const Piece *piece = riser->piece;
    if (piece->sloped && !face_is_slope(riser->face)) {
        Segment s = piece_segment(piece);
        return (s.b.x - s.a.x) * direction > 0 ? s.a : s.b;
    }
    Span span = top_span(piece, up);
    return (Vec){direction > 0 ? span.low : span.high,
                 box_face(piece->bounds, axis_face(AXIS_Y, up))};
}

// False if there is no headroom.
static bool lift(const Mover *mover, Body *body, double feet) {
    Body target = body_against(*body, AXIS_Y, feet, mover->rules->up);
    Leg leg;
    trace(&mover->query, body, &target, vec_sub(target.box.min, body->box.min), NO_GUIDE, &leg);
    *body = leg.end;
    return !has_moved(&target, body);
}

// A riser may be several pieces, stacked or bevelled: rise over each until the way ahead is open.
bool step_up(Mover *mover, const Surface *riser, int direction, double remaining) {
    const MoveRules *rules = mover->rules;
    if (rules->step_height == 0) return false;
    Body body = mover->body;
    double slack = allowance(box_magnitude(body.box));
    double feet = box_face(body.box, axis_face(AXIS_Y, -rules->up));
    double front = box_face(body.box, axis_face(AXIS_X, direction));
    Leg leg = {.surface = *riser};
    for (LegBudget budget = leg_budget(mover->query.world); may_take_leg(&budget);) {
        Body before = body;
        Vec lip = lip_of(&leg.surface, rules->up, direction);
        double distance = (lip.x - front) * direction;
        if ((lip.y - feet) * rules->up > rules->step_height + slack) return false;
        if (distance > slack && distance + slack >= remaining) return false;
        if (!lift(mover, &body, lip.y)) return false;

        Guide guide = guide_facing((Vec){0, rules->up}, &body);
        Body at_lip = body_against(body, AXIS_X, lip.x, -direction);
        Vec beyond = {at_lip.box.min.x - body.box.min.x + (direction * 4 * guide.margin), 0};
        trace(&mover->query, &body, &at_lip, beyond, guide, &leg);
        body = leg.end;
        count_leg(&budget, &before, &body);
        if (leg.outcome == LEG_BLOCKED && surface_kind(rules, leg.surface.normal) != SURFACE_FLOOR)
            continue;
        if (remaining > slack) {
            Body raised = body_at((Vec){mover->body.box.min.x, body.box.min.y}, body.size);
            advance(mover, &raised);
            advance(mover, &body);
        }
        return true;
    }
    return false;
}

bool step_down(Mover *mover, int direction) {
    const MoveRules *rules = mover->rules;
    if (rules->step_height == 0) return false;
    Guide ledge = guide_facing((Vec){direction, 0}, &mover->body);
    Leg leg;
    trace_by(&mover->query, &mover->body,
             (Vec){0, -rules->up * (rules->step_height + ledge.margin)}, ledge, &leg);
    if (leg.outcome != LEG_BLOCKED || leg.t == 0 ||
        surface_kind(rules, leg.surface.normal) != SURFACE_FLOOR)
        return false;
    advance(mover, &leg.end);
    return true;
}
