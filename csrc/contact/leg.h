// One straight leg of a move. Nothing here changes the body, so a leg can be tried and dropped.
#pragma once

#include "contact/one_way.h"

// The surface that a leg runs along. No float path is exactly parallel to a slope, and the pieces
// of one surface may be an ulp out of line. So the leg ignores what rises no more than `skin` above
// the surface, and its end is then placed exactly.
typedef struct {
    Vec normal; // zero for a free leg
    double skin;
    OneWayEnds ends;
} SlidePlane;

#define NO_SLIDE_PLANE ((SlidePlane){.skin = 0})

INLINE SlidePlane slide_plane_along(const Contact *contact, const Body *body) {
    return (SlidePlane){.normal = contact_normal(contact),
                        .skin = skin(facet_scale(body, &contact->facet))};
}

// A slide plane from a normal alone, where there need be no real surface.
INLINE SlidePlane slide_plane_facing(Vec normal, const Body *body) {
    return (SlidePlane){.normal = normal, .skin = skin(body_scale(body))};
}

typedef enum {
    LEG_DONE,
    LEG_BLOCKED,
    LEG_PAUSED, // it met something that only rounding put in its way, and can go on as before
} Outcome;

typedef struct {
    Outcome outcome;
    Body end; // clear of all that the start was clear of
    // Unless done, what it met. The time is always set: 1 if done, and 0 if it was touching
    // already.
    Contact contact;
} Leg;

// `target` is `start` moved by `delta`, give or take rounding.
void cast_leg(const Query *query, const Body *start, const Body *target, Vec delta,
              SlidePlane plane, Leg *leg);

INLINE void cast_leg_by(const Query *query, const Body *start, Vec delta, SlidePlane plane,
                        Leg *leg) {
    Body target = body_shift(*start, delta);
    cast_leg(query, start, &target, delta, plane, leg);
}

INLINE void cast_leg_to(const Query *query, const Body *start, const Body *target, SlidePlane plane,
                        Leg *leg) {
    cast_leg(query, start, target, body_offset(start, target), plane, leg);
}

// Snaps a body that is within rounding of one end of a facet to that end, if it is clear there.
// Several positions round to one far side, and only some of them enter a gap that fits exactly.
bool snap_to_facet_end(const Query *query, Body *body, const Facet *facet, int side);

// Snaps a body that is within rounding of an arc's extreme on an axis to that extreme, if it is
// clear there. The contact then has that axis as its normal. Without this, a round body would go
// from side to side for ever in the mouth of a gate that it fits exactly.
void snap_onto_axis(const Query *query, Body *body, Contact *contact);

// The time at which a body that goes straight between two places is first in a shape. It is -1 if
// it starts there, and infinite if it never is.
double time_in_shape(const Shape *shape, const Cast *cast, const Body *end);
