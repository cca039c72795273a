// Bouncing bodies near platforms that move. They fly while the platforms do, so that they meet
// them, and each other, in the right order, and bounce off each platform in its own frame.
//
// The platforms are already where the sub-step ends, so the mover does not see them during a
// flight. They are met through predicted impacts instead, and each part of a flight is checked
// against them. A body that fails the check, such as one in a pile, is handed to the platforms to
// be pushed.
#pragma once

#include "step/context.h"

// Decides whether a bouncing body rides a platform or flies, before the platforms move.
void choose_ride_or_flight(Step *step, StepBody *body);

// Takes the bodies that fly near a platform to the end of the sub-step.
void fly_with_platforms(Step *step);

INLINE bool is_flying(const Step *step, const StepBody *body) {
    return step->stage == FLYING && bounces(body);
}

// Makes the bouncing neighbours of a flying body fly too. Nothing rides a body that flies.
void bring_into_flights(Step *step, const StepBody *body, Neighbours nearby);

// Adds the event of a flying body's next impact with a platform, or bounces it if that is now.
void predict_platform_impact(Step *step, StepBody *body);

// Ends a body's flight where it is. The platforms will push it from there.
void hand_to_platforms(Step *step, StepBody *body);

// Whether a part of a flight stays clear of the platforms. It takes the rounding out of `end`. If
// it gives false, the body stays where it is, and the platforms will push it from there.
bool check_flight(Step *step, StepBody *body, double until, Box region, Neighbours nearby,
                  Body *end);
