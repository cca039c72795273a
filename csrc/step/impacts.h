// Times of impact, so that the motions of both bodies count.
#pragma once

#include "step/context.h"

// Takes the bodies that will meet to where they do, earliest first, and applies their responses.
void resolve_impacts(Step *step);

// Whether resolve_impacts() will bounce one of two bodies that meet, so that the mover must not.
// The normal is toward the first.
bool will_rebound(const StepBody *a, const StepBody *b, Vec normal);

// The share of a straight way after which the query's shapes stop a body. It is infinite if they do
// not, and otherwise `contact` is what stops it.
double time_to_wall(const Query *query, const Body *body, Vec way, Contact *contact);

// Reports a contact that has changed a body's velocity, and sets its flag. `other` may be NULL.
void report_impact(Step *step, StepBody *body, int64_t id, const StepBody *other, Vec normal);
