// Small rotations of a unit vector. They avoid the maths library, whose last bit varies by
// platform.
#pragma once

#include "geometry/vec.h"

// The largest angle, in radians. The series below are accurate to the last place up to here.
#define LONGEST_TURN 0.25

// Rotates toward vec_right(), by an angle of at most LONGEST_TURN either way.
INLINE Vec turned_by(Vec v, double angle) {
    ASSERT(fabs(angle) <= 1.001 * LONGEST_TURN);
    double square = angle * angle, sine = 1, cosine = 1;
    for (int n = 14; n > 0; n -= 2) {
        sine = 1 - (sine * square / (n * (n + 1)));
        cosine = 1 - (cosine * square / (n * (n - 1)));
    }
    return vec_add(vec_scale(v, cosine), vec_scale(vec_right(v), angle * sine));
}

// The angle from one unit vector to another, measured toward a side (+1 for vec_right()). It is
// negative if `to` is a little behind, and LONGEST_TURN if it is further than that either way.
INLINE double turn_between(Vec from, Vec to, int side) {
    ASSERT(side == 1 || side == -1);
    const double longest_sine = 0.24740395925452294;
    double sine = side * vec_dot(vec_right(from), to);
    if (vec_dot(from, to) <= 0 || fabs(sine) >= longest_sine) return LONGEST_TURN;
    double sum = 1;
    for (int n = 25; n > 0; n -= 2) sum = 1 + (sum * sine * sine * (n * n) / ((n + 1) * (n + 2)));
    return sine * sum;
}
