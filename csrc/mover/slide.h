// The one slide loop. A body goes straight until it meets something, a policy says what is left of
// its motion, and it goes on with that.
#pragma once

#include "mover/route.h"

typedef struct {
    Route *route;
    Vec rest;    // the motion that is left
    Guide guide; // the surface that it is sliding along
    Vec touched; // the normal of the contact before, if the body has not moved since; or zero
} Slide;

// Changes `slide->rest` for a contact, and may replace the contact with the one to slide along.
// Returns false to end the slide.
typedef bool (*Policy)(void *context, Slide *slide, Contact *contact);

// `goal` is the body moved by `slide->rest`. On an axis that nothing disturbs, it ends exactly
// there.
void run_slide(Slide *slide, Body goal, Policy policy, void *context);

// Whether `motion` would take a body that has just met `normal` back into what it touched before.
// Surfaces less than 60 degrees apart cannot hold it between them, and may be pieces of one.
INLINE bool is_wedged_by(const Slide *slide, Vec normal, Vec motion) {
    return vec_dot(slide->touched, normal) < 0.5 && vec_dot(motion, slide->touched) < 0;
}
