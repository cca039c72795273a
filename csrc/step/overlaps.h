// Depenetration of bodies that were put on top of each other. Two that overlap do not block each
// other until they have separated, which they do a little in each step.
#pragma once

#include "step/context.h"

// The share of its smaller side by which a body gets out of others in one step.
#define SEPARATION_SPEED 0.25

INLINE double separation_step(const StepBody *body) {
    Vec span = body_span(&body->body);
    return SEPARATION_SPEED * lesser(span.x, span.y);
}

// A point in a unit square around the origin, which is well apart from those of nearby ids. It
// breaks the tie between bodies at one place.
INLINE Vec scatter_id(int64_t id) {
    uint32_t x = (uint32_t)id * 0xC13FA9A9U, y = (uint32_t)id * 0x91E10DA5U;
    return (Vec){(x * 0x1p-32) - 0.5, (y * 0x1p-32) - 0.5};
}

INLINE Vec scatter(const StepBody *body) { return scatter_id(body->shape.id); }

void separate_overlaps(Step *step);

// What is left of a motion that must not take a body deeper into the others that it is inside.
Vec without_deepening(const StepBody *body, Neighbours nearby, Vec motion);

// clusters.c

// Expands each deep cluster among some overlapping bodies, which it may reorder. A body that it
// moves has no time left for a move of its own.
void expand_clusters(Step *step, Neighbours overlapping);

// Whether a body overlaps a listed body whose bounds hold its centre.
bool is_deep_in_another(const Step *step, const StepBody *body);
