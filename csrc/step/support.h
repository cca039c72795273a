// What each body stands on or clings to, and how far it must go to follow that.
#pragma once

#include "step/context.h"

// Starts a phase for a body: sets the body that it rides, or NULL, and renews its budget of pushes.
void set_support(const Step *step, StepBody *body, StepBody *support);

// Finds a body's floor, and the body that it rides. It does so once in each phase, and must be
// called before the body or anything that touches it has moved in that phase.
void find_support_once(Step *step, StepBody *body);

// The same for all that touch a body, ahead of its move.
void find_supports_around(Step *step, StepBody *body, Neighbours nearby);

// The displacement that a rider still needs, to have gone as far as its support plans to.
Vec distance_to_follow(const StepBody *rider);

// How much further than it must a body is lifted by a platform. Bodies side by side round
// differently, so without it each would lift the whole heap above it by one more ulp.
INLINE double lift_clearance(const Step *step, const StepBody *body) {
    if (step->stage != MOVING_PLATFORMS) return 0;
    double height = fabs(vec_dot(body_middle(&body->body), step->up));
    return repair_limit(height + vec_norm_inf(body_span(&body->body)) + step->motions.longest);
}

// Sets the bodies that a platform has displaced back down on what is just under them, lowest first.
void set_down_displaced_bodies(Step *step);

// After a rider's own move, it rides on from its new place, unless it has left its support.
void renew_support(StepBody *rider);

// Corrects what a body's result says of its floor, once every body has moved.
void find_final_floor(Step *step, StepBody *body);

// The velocity that is expected of a body. On a floor, that is along the floor.
Vec heading_with(const StepBody *body, const Move *move);
INLINE Vec heading_of(const StepBody *body) {
    return body->time == 1 ? (Vec){0, 0} : heading_with(body, &body->move);
}

INLINE void copy_floor(Move *to, const Move *from) {
    to->on_floor = from->on_floor;
    to->floor_id = from->floor_id;
    to->floor_normal = from->floor_normal;
}
