// Where a shape is, relative to where it was added. A shape's world coordinates are its local ones
// put through its pose, so rounding never builds up however often it moves or turns.
// pose_apply() is the only way from local to world coordinates.
#pragma once

#include "geometry/angles/rotation.h"

// A shape is turned about its pivot, and then translated. All zeros leaves it where it was added.
// The translation is the double-double `offset + remainder`. With `offset` alone, a shape that had
// come from far away would move in steps far coarser than the floats around it.
typedef struct {
    Vec offset, remainder;
    // These are all zero unless it is turned.
    Vec pivot;          // in local coordinates
    DoubleDouble angle; // in degrees, at most 180 either way
    double angle_error; // a bound on the rounding in the turns that were given
    Rotation rotation;  // of the angle
} Pose;

// A bound for a pose's numbers. A pivot is within 4 times the range of coordinates, and a turn
// about it takes a point no further than 12 times that range.
#define MAX_OFFSET (16 * MAX_COORDINATE)

// That part of a pose by itself.
typedef struct {
    Vec offset, remainder;
} Translation;

// From +x toward +y, about a point in world coordinates.
typedef struct {
    double degrees;
    Vec pivot;
} Turn;

INLINE bool pose_is_turned(const Pose *pose) { return pose->angle.head != 0; }
// Whether an upright box stays so.
INLINE bool pose_is_upright(const Pose *pose) {
    return pose->rotation.sine.head == 0 || pose->rotation.cosine.head == 0;
}
INLINE bool pose_is_zero(const Pose *pose) {
    return vec_is_zero(pose->offset) && !pose_is_turned(pose);
}

// An angle that is within `angle_error` of a multiple of 90 degrees becomes exactly that. No float
// is a tenth of a degree, and yet 900 of them should make a right angle.
Pose pose_turned(Pose pose, Turn turn);

Vec turned_pose_apply(const Pose *pose, Vec local);

// Gives a + b, and in `error` exactly what its rounding lost (Knuth's two-sum).
INLINE double sum_with_error(double a, double b, double *error) {
    double sum = a + b, from_b = sum - a;
    *error = (a - (sum - from_b)) + (b - from_b);
    return sum;
}

INLINE void add_to_offset(double *offset, double *remainder, double delta) {
    double lost, sum = sum_with_error(*offset, delta, &lost);
    *offset = sum_with_error(sum, lost + *remainder, remainder);
}

INLINE Translation translation_plus(Translation translation, Vec delta) {
    add_to_offset(&translation.offset.x, &translation.remainder.x, delta.x);
    add_to_offset(&translation.offset.y, &translation.remainder.y, delta.y);
    return translation;
}

INLINE Translation pose_translation(const Pose *pose) {
    return (Translation){pose->offset, pose->remainder};
}

INLINE void pose_set_translation(Pose *pose, Translation translation) {
    pose->offset = translation.offset;
    pose->remainder = translation.remainder;
}

INLINE void pose_translate(Pose *pose, Vec delta) {
    pose_set_translation(pose, translation_plus(pose_translation(pose), delta));
}

INLINE Pose pose_translated(Pose pose, Vec delta) {
    pose_translate(&pose, delta);
    return pose;
}

// The float nearest to local + offset + remainder. The two small parts are added with rounding to
// odd, which keeps the last addition from rounding a false tie (Boldo and Melquiond's method).
INLINE double offset_coordinate(double local, double offset, double remainder) {
    if (remainder == 0) return offset == 0 ? local : local + offset;
    double low, lost, high = sum_with_error(local, offset, &low);
    low = sum_with_error(low, remainder, &lost);
    uint64_t bits;
    memcpy(&bits, &low, sizeof bits);
    if (lost != 0 && bits % 2 == 0) low = next_float(low, sign_of(lost));
    return high + low;
}

INLINE Vec pose_apply(const Pose *pose, Vec local) {
    if (RARELY(pose_is_turned(pose))) return turned_pose_apply(pose, local);
    return (Vec){offset_coordinate(local.x, pose->offset.x, pose->remainder.x),
                 offset_coordinate(local.y, pose->offset.y, pose->remainder.y)};
}

// Works out the rotation of a pose that was stored without it. False if the rest is not what
// translating and turning could have made.
bool pose_restore(Pose *pose);
