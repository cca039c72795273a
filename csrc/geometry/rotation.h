// Rotations by angles in degrees. They use only arithmetic that IEEE 754 defines, so every platform
// gets the same bits.
#pragma once

#include "geometry/split.h"
#include "geometry/vec.h"

typedef struct {
    Split cosine, sine;
} Rotation;

typedef struct {
    Split x, y;
} SplitVec;

// The multiple of 90 that is nearest to an angle of no more than a few turns.
INLINE int nearest_quarter(double degrees) { return (int)round(degrees / 90); }

// From +x toward +y, for at most 360 degrees either way. It is within 2^-64, and exact for a
// multiple of 90.
Rotation rotation_by(Split degrees);

INLINE Rotation rotation_reversed(Rotation r) {
    return (Rotation){r.cosine, split_negated(r.sine)};
}

INLINE SplitVec rotated(Rotation r, SplitVec v) {
    return (SplitVec){split_subtract(split_multiply(r.cosine, v.x), split_multiply(r.sine, v.y)),
                      split_add(split_multiply(r.sine, v.x), split_multiply(r.cosine, v.y))};
}
