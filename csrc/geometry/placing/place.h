// Choosing floats for a contact, so that rounding never puts it past the surface.
#pragma once

#include "geometry/casts/interval.h"

// An infinite line.
typedef struct {
    Vec origin;
    ExactVec along;
} Line;

INLINE Line line_of_segment(Segment s) { return (Line){s.a, exact_vec_along(s)}; }
// Positive to the left.
INLINE Cross line_offset(Line line, Vec point) { return (Cross){line.along, {point, line.origin}}; }

// The axis that is nearest to a line's normal.
INLINE Axis axis_across(Vec along) { return fabs(along.x) >= fabs(along.y) ? AXIS_Y : AXIS_X; }

// The direction on `axis` that leads to a line's `side`.
INLINE int direction_to_side(Vec along, Axis axis, int side) {
    return side * (axis == AXIS_Y ? sign_of(along.x) : -sign_of(along.y));
}

// The value for `point`'s coordinate on `axis` that is closest to the line while on its `side`, or
// on the line itself unless `strict`. The line is not parallel to the axis; if it nearly is, the
// result may be huge or infinite.
double line_limit(Line line, Vec point, Axis axis, int side, bool strict);

// The axis on which to correct a contact. A path along an axis is corrected along it, so that the
// result stays on the path.
INLINE Axis snap_axis(Vec delta, Vec along) {
    if (delta.x == 0 && along.x != 0) return AXIS_Y;
    if (delta.y == 0 && along.y != 0) return AXIS_X;
    return axis_across(along);
}

// The point at `t`, kept within the path's bounds.
INLINE Vec path_point(Segment path, double t) {
    ASSERT(t >= 0 && t <= 1);
    if (t == 1) return path.b;
    Vec point = vec_add(path.a, vec_scale(vec_sub(path.b, path.a), t));
    return box_clamp(box_of_segment(path), point);
}

// Moves `point`, which is about where `path` crosses the line, to the line's limit.
Vec snap_point(Segment path, Vec point, Line line, int side, bool strict);

// Where a ray meets a segment that ray_through_segment() found, never past it. With `strict` it is
// not on it either, unless the ray starts there.
Vec segment_contact(Segment path, const HitInterval *interval, Straddle sides, bool strict);

// Whether a point may be returned.
typedef bool (*PointTest)(void *context, Vec point);

// Moves `point` to the first candidate that passes the test: itself, the floats around it (first
// toward `normal`), and then points ever further back toward `start`. False if none passes, not
// even near `start`. `grain` is any other magnitude that the test rounds at.
bool settle_point(Vec start, Vec *point, Vec normal, double grain, PointTest passes, void *context);
