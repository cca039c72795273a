// The motions of the shapes that have just moved, as the bodies near them need to know them.
#pragma once

#include "world/shape.h"

// A rotation about `pivot`, followed by a translation by `delta`.
typedef struct {
    Vec delta;
    bool turns;
    Vec pivot;
    Vec spin; // the cosine and the sine of the angle
} RigidMotion;

// Rotates a direction, such as a normal.
INLINE Vec motion_turn(const RigidMotion *motion, Vec v) {
    Vec s = motion->spin;
    return motion->turns ? (Vec){(v.x * s.x) - (v.y * s.y), (v.x * s.y) + (v.y * s.x)} : v;
}

// The displacement of a point.
INLINE Vec motion_shift(const RigidMotion *motion, Vec point) {
    if (!motion->turns) return motion->delta;
    Vec arm = vec_sub(point, motion->pivot);
    return vec_add(motion->delta, vec_sub(motion_turn(motion, arm), arm));
}

// Maps each shape to its motion. An implementation makes this the first member of its own struct,
// so that `motion_of` can cast the pointer back.
typedef struct MotionTable MotionTable;
struct MotionTable {
    // NULL for a shape that has not moved.
    const RigidMotion *(*motion_of)(const MotionTable *table, const Shape *shape);
    // A bound, on either axis, on the displacement of any point that can reach the body at hand.
    double longest;
};
