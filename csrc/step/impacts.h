// Times of impact, so that the motions of both bodies count.
#pragma once

#include "step/context.h"

// Up to the step's horizon, takes the bodies that will meet to where they do, earliest first, and
// applies their responses.
void resolve_impacts(Step *step);

// Drops every prediction, and every request for one.
void forget_impacts(Step *step);

// Whether resolve_impacts() will bounce one of two bodies that meet, so that the mover must not.
// The normal is toward the first.
bool will_rebound(const Step *step, const StepBody *a, const StepBody *b, Vec normal);

// Reports a contact that has changed a body's velocity, and sets its flag. `other` may be NULL.
void report_impact(Step *step, StepBody *body, int64_t id, const StepBody *other, Vec normal);
