// Directions as a body knows them: up, and level.
#pragma once

#include "geometry/angles/steepness.h"

typedef struct {
    Vec up; // of unit length, or zero in a top-down world
    SlopeLimit limit;
} UpBasis;

// The component of a vector along a direction. A result that is only the rounding of this sum is
// made 0, so a horizontal motion stays horizontal whichever way is up.
INLINE double part_along(Vec v, Vec direction) {
    double x = v.x * direction.x, y = v.y * direction.y;
    return fabs(x + y) > CANCELLATION * fabs(x) ? x + y : 0;
}

// The rise is the component along `up`, and the run the one across it. For an `up` along an axis,
// these three functions are exact.
INLINE double rise_of(const UpBasis *basis, Vec v) { return part_along(v, basis->up); }
INLINE double run_of(const UpBasis *basis, Vec v) { return part_along(v, vec_right(basis->up)); }
INLINE Vec basis_vec(const UpBasis *basis, double run, double rise) {
    return vec_add(vec_scale(vec_right(basis->up), run), vec_scale(basis->up, rise));
}

// A side, +1 or -1, names both a horizontal direction and a way along a floor. This is the
// direction.
INLINE Vec level_toward(const UpBasis *basis, int side) { return basis_vec(basis, side, 0); }

typedef enum { SURFACE_FLOOR, SURFACE_WALL, SURFACE_CEILING } SurfaceKind;

INLINE SurfaceKind surface_kind(const UpBasis *basis, Vec normal) {
    double rise = rise_of(basis, normal);
    if (rise == 0 || !is_gentle(basis->limit, (Vec){run_of(basis, normal), rise}))
        return SURFACE_WALL;
    return rise > 0 ? SURFACE_FLOOR : SURFACE_CEILING;
}

INLINE bool is_floor(const UpBasis *basis, Vec normal) {
    return surface_kind(basis, normal) == SURFACE_FLOOR;
}

// A wall that faces upward.
INLINE bool is_steep(const UpBasis *basis, Vec normal) {
    return rise_of(basis, normal) > 0 && !is_floor(basis, normal);
}

// The part of `motion` along a surface.
INLINE Vec project_on(Vec motion, Vec normal) {
    Vec tangent = vec_right(normal);
    return vec_scale(tangent, vec_dot(motion, tangent));
}
