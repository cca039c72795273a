// Directions as a body knows them: up, and level.
#pragma once

#include "geometry/steepness.h"

typedef struct {
    Vec up; // of unit length, or zero in a top-down world
    SlopeLimit limit;
} Frame;

// The part of a vector along a direction. A part that only the rounding of this sum has made is 0,
// so a level motion stays level whichever way is up.
INLINE double part_along(Vec v, Vec direction) {
    double x = v.x * direction.x, y = v.y * direction.y;
    return fabs(x + y) > CANCELLATION * fabs(x) ? x + y : 0;
}

// For an `up` along an axis, these three are exact.
INLINE double rise_of(const Frame *frame, Vec v) { return part_along(v, frame->up); }
INLINE double run_of(const Frame *frame, Vec v) { return part_along(v, vec_right(frame->up)); }
INLINE Vec frame_vec(const Frame *frame, double run, double rise) {
    return vec_add(vec_scale(vec_right(frame->up), run), vec_scale(frame->up, rise));
}

// A side, +1 or -1, is both a level direction and a way along a floor. This is the direction.
INLINE Vec level_toward(const Frame *frame, int side) { return frame_vec(frame, side, 0); }

typedef enum { SURFACE_FLOOR, SURFACE_WALL, SURFACE_CEILING } SurfaceKind;

INLINE SurfaceKind surface_kind(const Frame *frame, Vec normal) {
    double rise = rise_of(frame, normal);
    if (rise == 0 || !is_gentle(frame->limit, (Vec){run_of(frame, normal), rise}))
        return SURFACE_WALL;
    return rise > 0 ? SURFACE_FLOOR : SURFACE_CEILING;
}

INLINE bool is_floor(const Frame *frame, Vec normal) {
    return surface_kind(frame, normal) == SURFACE_FLOOR;
}

// A wall that faces upward.
INLINE bool is_steep(const Frame *frame, Vec normal) {
    return rise_of(frame, normal) > 0 && !is_floor(frame, normal);
}

// The part of `motion` along a surface.
INLINE Vec project_on(Vec motion, Vec normal) {
    Vec tangent = vec_right(normal);
    return vec_scale(tangent, vec_dot(motion, tangent));
}
