// The one slide loop. A body goes straight until it meets something, a policy says what is left of
// its motion, and it goes on with that.
#pragma once

#include "mover/route.h"

typedef struct {
    Route *route;
    Vec rest;         // the motion that is left
    Vec goal;         // where that motion ends; reached exactly on an axis that nothing deflects
    SlidePlane plane; // the surface that it is sliding along
    Vec touched;      // that surface's normal, if the body has not moved since it met it; or zero
    double slack;     // a leg that is no longer than this does not count as having moved
} Slide;

// A collision response: changes `slide->rest` for a contact. Returns false to end the slide.
typedef bool (*Policy)(void *context, Slide *slide, const Contact *contact);

// True if the body got to the end of its motion.
bool run_slide(Slide *slide, Policy policy, void *context);

// For a policy that has turned the motion along a contact, or away from it.
INLINE void slide_along(Slide *slide, const Contact *contact) {
    slide->touched = contact_normal(contact);
    OneWayEnds ends = slide->plane.ends;
    slide->plane = slide_plane_along(contact, &slide->route->body);
    slide->plane.ends = ends;
}
