// A float filter for a moving circle against a sharp, upright box. This is the commonest round
// cast, and nearly always far from any tie. Uncertain cases are left to the exact cast.
//
// Below, `u` is 2^-53, `r` the radius, `d` the move, and `S` is r plus the larger part of d. The
// scene is mirrored so that neither part of d is negative, and so mirrored casts get the same bits.
#pragma once

#include "geometry/pairs/pairs.h"

typedef struct {
    Vec centre;
    double radius;
    Vec flip;    // 1 or -1 on each axis
    Vec d;       // mirrored
    double dd;   // d.d
    double span; // S
} CircleCast;

INLINE CircleCast circle_cast(Vec centre, double radius, Vec delta) {
    Vec flip = {copysign(1, delta.x), copysign(1, delta.y)}, d = {fabs(delta.x), fabs(delta.y)};
    return (CircleCast){centre, radius, flip, d, vec_dot(d, d), radius + greater(d.x, d.y)};
}

// The precondition of the rest of this file: no product underflows or overflows, and the circle is
// far larger than the rounding of its position.
INLINE bool circle_cast_is_ordinary(const CircleCast *cast) {
    return (cast->radius > 0x1p-100) & (cast->dd > 0x1p-200) & (cast->span < 0x1p100) &
           (cast->radius > 0x1p-36 * (vec_norm_inf(cast->centre) + cast->span));
}

// The box relative to the circle's centre, mirrored as the motion is. It is clipped to twice the
// cast's reach, which changes no time from 0 to 1 and bounds every error.
INLINE Box box_seen_from(const CircleCast *cast, Box box) {
    Vec a = vec_mul(vec_sub(box.min, cast->centre), cast->flip);
    Vec b = vec_mul(vec_sub(box.max, cast->centre), cast->flip);
    Box window = box_pad(box_of_point((Vec){0, 0}), 2 * cast->span);
    return (Box){box_clamp(window, vec_min(a, b)), box_clamp(window, vec_max(a, b))};
}

// The parts of the grown box that face the motion, from its left to its right.
enum { UPPER_LEFT_ARC, LEFT_FACE, LOWER_LEFT_ARC, LOWER_FACE, LOWER_RIGHT_ARC };

// Where the infinite line of the motion enters the grown box.
typedef struct {
    double t;       // within 16 u S / closing, if it is from 0 to 1
    double closing; // the speed into the surface, times r
    double across;  // d x the arc's centre
    int part;
    bool met, uncertain;
} CircleEntry;

// It is branch-free, because its branches would be unpredictable.
INLINE CircleEntry circle_entry(const CircleCast *cast, Box seen) {
    Vec d = cast->d;
    double r = cast->radius;
    double upper = (d.x * seen.max.y) - (d.y * seen.min.x),
           lower = (d.x * seen.min.y) - (d.y * seen.min.x);
    double right = (d.x * seen.min.y) - (d.y * seen.max.x);
    // The sides of the line on which the faces end. Each is within 16 u S (d.x + d.y).
    double first = upper + (d.y * r), second = lower + (d.y * r);
    double third = lower - (d.x * r), fourth = right - (d.x * r);
    int part = (first > 0) + (second > 0) + (third > 0) + (fourth > 0);
    double nearest = lesser(lesser(fabs(first), fabs(second)), lesser(fabs(third), fabs(fourth)));

    const double acrosses[] = {upper, 0, lower, 0, right};
    const double xs[] = {seen.min.x, seen.min.x, seen.max.x},
                 ys[] = {seen.max.y, seen.min.y, seen.min.y};
    double across = acrosses[part], square = (r * r * cast->dd) - (across * across);
    double root = sqrt(fabs(square)), ahead = (d.x * xs[part / 2]) + (d.y * ys[part / 2]);
    int form = (part & 1) * (1 + (part / 2)); // an arc, the left face or the lower one
    const double tops[] = {ahead - root, seen.min.x - r, seen.min.y - r},
                 bottoms[] = {cast->dd, d.x, d.y};
    const double closings[] = {root, d.x * r, d.y * r};
    double span = cast->span;
    // The second test covers a tangent too: `square` is within 64 u S r d.d.
    bool uncertain =
        (nearest <= 0x1p-44 * span * (d.x + d.y)) | (closings[form] <= 0x1p-14 * span * span);
    return (CircleEntry){
        tops[form] / bottoms[form], closings[form], across, part, square > 0, uncertain};
}

// A time that is not `uncertain` is within 2^-35, so two times that differ by more than this are in
// their true order.
#define CIRCLE_TIME_MARGIN 0x1p-30

// Negative if a circle at `centre` overlaps the box. It is within 8 u r^2 where it is near 0.
INLINE double circle_power(Vec centre, double radius, Box box) {
    Vec away = vec_sub(centre, box_clamp(box, centre));
    return vec_dot(away, away) - (radius * radius);
}

INLINE double circle_power_margin(double radius) { return 0x1p-44 * radius * radius; }

// Fills in the whole hit, for a circle that is known to hit the box. False if floats cannot give it
// within the promised bounds.
bool circle_box_hit(const CircleCast *cast, Box box, SweepHit *hit);
