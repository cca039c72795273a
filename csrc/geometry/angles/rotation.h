// Rotations by angles in degrees. They use only arithmetic that IEEE 754 defines, so every platform
// gets the same bits.
#pragma once

#include "geometry/exact/double_double.h"
#include "geometry/vec.h"

typedef struct {
    DoubleDouble cosine, sine;
} Rotation;

typedef struct {
    DoubleDouble x, y;
} DoubleDoubleVec;

// The multiple of 90 that is nearest to an angle of no more than a few turns.
INLINE int nearest_quarter(double degrees) { return (int)round(degrees / 90); }

// From +x toward +y, for at most 360 degrees either way. It is within 2^-64, and exact for a
// multiple of 90.
Rotation rotation_by(DoubleDouble degrees);

INLINE Rotation rotation_reversed(Rotation r) { return (Rotation){r.cosine, dd_negated(r.sine)}; }

INLINE DoubleDoubleVec rotated(Rotation r, DoubleDoubleVec v) {
    return (DoubleDoubleVec){dd_subtract(dd_multiply(r.cosine, v.x), dd_multiply(r.sine, v.y)),
                             dd_add(dd_multiply(r.sine, v.x), dd_multiply(r.cosine, v.y))};
}
