// One straight leg of a move. Nothing here changes the mover, so a leg can be tried and dropped.
#pragma once

#include "contact/settle.h"

typedef struct {
    const Shape *shape;
    const Piece *piece;
    Face face;
    Vec normal;
} Surface;

// The surface that a leg runs along. No float path is exactly parallel to a slope, and the pieces
// of one surface may be an ulp out of line. So the leg is cast with the body's side toward
// the surface drawn in by `margin`, and its end is then settled exactly.
typedef struct {
    Vec normal; // zero for a free leg
    double margin;
} Guide;

#define NO_GUIDE ((Guide){{0, 0}, 0})

INLINE Guide guide_along(const Surface *surface, const Body *body) {
    return (Guide){surface->normal, 2 * piece_allowance(surface->piece, body->box)};
}

// For a surface that need not exist.
INLINE Guide guide_facing(Vec normal, const Body *body) {
    return (Guide){normal, 2 * allowance(box_magnitude(body->box))};
}

typedef enum {
    LEG_DONE,
    LEG_BLOCKED,
    LEG_PAUSED, // it eased past a lip that only rounding made: go on as before
} Outcome;

typedef struct {
    Outcome outcome;
    Body end;        // clear of all that the start was clear of
    double t;        // 0 when the start already touched the surface
    Surface surface; // unless done
} Leg;

// `target` is `start` moved by `delta`, give or take rounding.
void trace(const Query *query, const Body *start, const Body *target, Vec delta, Guide guide,
           Leg *leg);

INLINE void trace_by(const Query *query, const Body *start, Vec delta, Guide guide, Leg *leg) {
    Body target = body_shift(*start, delta);
    trace(query, start, &target, delta, guide, leg);
}

// Moves the body to `place`, which is a hair away, if that is clear as it is.
bool move_if_clear(const Query *query, Body *body, Body place);

// If the body is short of being beyond a face by no more than the allowance, and has room there,
// moves it there. Several positions round to one far side, and only some clear the near lip of a
// gap that fits exactly.
bool ease_past(const Query *query, Body *body, const Piece *piece, Face face);

// Whether two places differ by more than rounding.
INLINE bool has_moved(const Body *from, const Body *to) {
    return body_distance(from, to) > 2 * allowance(box_magnitude(from->box));
}

// The bound on every loop over legs. Each leg ends in a legal place, so stopping is always safe.
typedef struct {
    int64_t left;
    int idle; // legs in a row that got nowhere
} LegBudget;

enum { MOST_IDLE_LEGS = 16 };

// A body may visit every piece.
INLINE LegBudget leg_budget(const World *world) {
    return (LegBudget){1024 + (8 * world->piece_count), 0};
}

INLINE bool may_take_leg(LegBudget *budget) {
    return budget->left-- > 0 && budget->idle < MOST_IDLE_LEGS;
}

INLINE void count_leg(LegBudget *budget, const Body *from, const Body *to) {
    budget->idle = has_moved(from, to) ? 0 : budget->idle + 1;
}

// The part of `motion` along a surface.
INLINE Vec project_on(Vec motion, Vec normal) {
    Vec tangent = {-normal.y, normal.x};
    return vec_scale(tangent, vec_dot(motion, tangent));
}

// What is left of `delta` after a leg that did not get to its end.
Vec rest_of_leg(const Body *start, Vec delta, const Leg *leg);

// Whether to cast on from the leg's end before believing that it was blocked. A long slide can
// drift into a slope by the margin, and then meets a corner under it that the settled body clears.
INLINE bool needs_second_look(Guide guide, const Leg *leg) {
    return leg->outcome == LEG_PAUSED || (guide.normal.x != 0 && guide.normal.y != 0 &&
                                          leg->t > 0 && !face_is_slope(leg->surface.face));
}
