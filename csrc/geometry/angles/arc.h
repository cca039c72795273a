// Short turns of a unit vector, without the maths library, whose last bit varies.
#pragma once

#include "geometry/vec.h"

// The longest turn, in radians. The series below are good to the last place up to here.
#define LONGEST_TURN 0.25

// Turns toward vec_right(), by an angle of at most LONGEST_TURN either way.
INLINE Vec turned_by(Vec v, double angle) {
    double square = angle * angle, sine = 1, cosine = 1;
    for (int n = 14; n > 0; n -= 2) {
        sine = 1 - (sine * square / (n * (n + 1)));
        cosine = 1 - (cosine * square / (n * (n - 1)));
    }
    return vec_add(vec_scale(v, cosine), vec_scale(vec_right(v), angle * sine));
}

// The turn toward a side (+1 for vec_right()) that takes one unit vector to another. It is negative
// if that is a little way behind, and LONGEST_TURN if it is further than that in either direction.
INLINE double turn_between(Vec from, Vec to, int side) {
    const double longest_sine = 0.24740395925452294;
    double sine = side * vec_dot(vec_right(from), to);
    if (vec_dot(from, to) <= 0 || fabs(sine) >= longest_sine) return LONGEST_TURN;
    double sum = 1;
    for (int n = 25; n > 0; n -= 2) sum = 1 + (sum * sine * sine * (n * n) / ((n + 1) * (n + 2)));
    return sine * sum;
}
