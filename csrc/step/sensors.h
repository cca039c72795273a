// Sensors that move. The mover senses a shape where it stands, which is right only for a still one.
// A moving one is tested at the end of the step, in its own frame, against each body's whole path.
#pragma once

#include "step/context.h"

// Adds a part of a body's own move to its path, before the body is placed. `legs` has the position
// at the end of each leg, and the part ends at the time `until`.
void record_path(Step *step, StepBody *body, const List *legs, const Move *move, double until);

void sense_moving_sensors(Step *step);
