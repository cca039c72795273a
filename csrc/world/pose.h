// Where a shape is, relative to where it was added. A shape's world coordinates are its local ones
// put through its pose, so rounding never builds up however often it moves. A rotation belongs
// here too: pose_apply() is the only way from local to world coordinates.
#pragma once

#include "geometry/vec.h"

// All zeros leaves a shape where it was added. The translation is `offset + remainder`, where
// `remainder` is what rounding it to `offset` left over. With `offset` alone, a shape that had come
// from far away would move in steps far coarser than the floats around it.
typedef struct {
    Vec offset, remainder;
} Pose;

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

INLINE Pose pose_translated(Pose pose, Vec delta) {
    add_to_offset(&pose.offset.x, &pose.remainder.x, delta.x);
    add_to_offset(&pose.offset.y, &pose.remainder.y, delta.y);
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
    return (Vec){offset_coordinate(local.x, pose->offset.x, pose->remainder.x),
                 offset_coordinate(local.y, pose->offset.y, pose->remainder.y)};
}

// Whether pose_translated() could have made it.
INLINE bool pose_is_valid(const Pose *pose) {
    return vec_equal(vec_add(pose->offset, pose->remainder), pose->offset);
}
