// Points, boxes and segments, and plain float arithmetic on them.
#pragma once

#include "base/number.h"

// The largest magnitude of an input. A product of two stays far from overflow.
#define MAX_COORDINATE 1e100

typedef enum { AXIS_X, AXIS_Y } Axis;

typedef struct {
    double x, y;
} Vec;

typedef struct {
    Vec min, max;
} Box;

typedef struct {
    Vec a, b;
} Segment;

// The exact vector `to - from`. It is kept as its two ends, because the difference would be
// rounded.
typedef struct {
    Vec to, from;
} ExactVec;

INLINE Axis other_axis(Axis axis) { return axis == AXIS_X ? AXIS_Y : AXIS_X; }
INLINE double vec_get(Vec v, Axis axis) { return axis == AXIS_X ? v.x : v.y; }
INLINE Vec vec_with(Vec v, Axis axis, double value) {
    return axis == AXIS_X ? (Vec){value, v.y} : (Vec){v.x, value};
}
INLINE Vec vec_on(Axis axis, double value) { return vec_with((Vec){0, 0}, axis, value); }

INLINE Vec vec_add(Vec a, Vec b) { return (Vec){a.x + b.x, a.y + b.y}; }
INLINE Vec vec_sub(Vec a, Vec b) { return (Vec){a.x - b.x, a.y - b.y}; }
INLINE Vec vec_mul(Vec a, Vec b) { return (Vec){a.x * b.x, a.y * b.y}; }
INLINE Vec vec_scale(Vec a, double k) { return (Vec){a.x * k, a.y * k}; }
INLINE Vec vec_min(Vec a, Vec b) { return (Vec){lesser(a.x, b.x), lesser(a.y, b.y)}; }
INLINE Vec vec_max(Vec a, Vec b) { return (Vec){greater(a.x, b.x), greater(a.y, b.y)}; }
INLINE double vec_dot(Vec a, Vec b) { return (a.x * b.x) + (a.y * b.y); }
INLINE double vec_cross(Vec a, Vec b) { return (a.x * b.y) - (a.y * b.x); }
INLINE Vec vec_negate(Vec a) { return (Vec){-a.x, -a.y}; }
// Rotates by a quarter turn from +y toward +x. With y up, a floor's normal then points to the
// right.
INLINE Vec vec_right(Vec a) { return (Vec){a.y, -a.x}; }
INLINE bool vec_equal(Vec a, Vec b) { return a.x == b.x && a.y == b.y; }
INLINE bool vec_is_zero(Vec a) { return a.x == 0 && a.y == 0; }
// Turns -0.0 into 0.0, for results that people read.
INLINE Vec vec_clear_negative_zero(Vec a) { return (Vec){a.x + 0.0, a.y + 0.0}; }

// The max norm: the larger magnitude of the two coordinates.
INLINE double vec_norm_inf(Vec a) { return greater(fabs(a.x), fabs(a.y)); }

// A power of two to scale `a` by, so that its squares do not underflow.
INLINE double square_safe_scale(Vec a) { return RARELY(vec_norm_inf(a) < 0x1p-500) ? 0x1p600 : 1; }

INLINE double vec_length(Vec a) {
    double scale = square_safe_scale(a);
    Vec scaled = vec_scale(a, scale);
    double length = sqrt(vec_dot(scaled, scaled));
    return scale == 1 ? length : length / scale;
}

// `a` is not zero. Along an axis the result is exact.
INLINE Vec vec_unit(Vec a) {
    Vec scaled = vec_scale(a, square_safe_scale(a));
    double length = sqrt(vec_dot(scaled, scaled));
    return vec_clear_negative_zero((Vec){scaled.x / length, scaled.y / length});
}

INLINE ExactVec exact_vec(Vec delta) { return (ExactVec){delta, {0, 0}}; }
INLINE ExactVec exact_vec_along(Segment path) { return (ExactVec){path.b, path.a}; }
// The rounded difference. Its signs are exact.
INLINE Vec exact_vec_rounded(ExactVec motion) { return vec_sub(motion.to, motion.from); }

// The empty box, which adds nothing to a union.
#define EMPTY_BOX ((Box){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}})

INLINE Box box_at(Vec position, Vec size) { return (Box){position, vec_add(position, size)}; }
INLINE Box box_of_point(Vec point) { return (Box){point, point}; }
INLINE Box box_of_segment(Segment s) { return (Box){vec_min(s.a, s.b), vec_max(s.a, s.b)}; }
INLINE Box box_union(Box a, Box b) { return (Box){vec_min(a.min, b.min), vec_max(a.max, b.max)}; }
INLINE Box box_shift(Box a, Vec by) { return (Box){vec_add(a.min, by), vec_add(a.max, by)}; }
INLINE Box box_grow(Box a, Vec by) { return (Box){vec_sub(a.min, by), vec_add(a.max, by)}; }
INLINE Box box_pad(Box a, double by) { return box_grow(a, (Vec){by, by}); }
INLINE Vec box_size(Box a) { return vec_sub(a.max, a.min); }
INLINE Vec box_clamp(Box a, Vec point) { return vec_min(vec_max(point, a.min), a.max); }
INLINE double box_norm_inf(Box a) { return greater(vec_norm_inf(a.min), vec_norm_inf(a.max)); }

// Open: touching does not count.
INLINE bool boxes_overlap(Box a, Box b) {
    return (a.min.x < b.max.x) & (b.min.x < a.max.x) & (a.min.y < b.max.y) & (b.min.y < a.max.y);
}

// Closed: touching counts.
INLINE bool boxes_meet(Box a, Box b) {
    return (a.min.x <= b.max.x) & (b.min.x <= a.max.x) & (a.min.y <= b.max.y) &
           (b.min.y <= a.max.y);
}

INLINE bool box_contains(Box outer, Box inner) {
    return (outer.min.x <= inner.min.x) & (inner.max.x <= outer.max.x) &
           (outer.min.y <= inner.min.y) & (inner.max.y <= outer.max.y);
}
