// A cast in plain floats, with its body grown by a margin. It rules out pieces, and tells which of
// the rest to try first. It never decides a hit.
//
// Places on a course are distances from its start. Each test here is exact for a path that is off
// by a few units of 2^-53 of the largest coordinate involved, and an exact cast's time is within
// 2^-46. The margin is 2^-40 of that coordinate. So the span in which the grown body is in a piece
// holds the times of the exact cast, as rounded. A NaN comes only from a grown body that just
// touches, where the true one misses and any span is right.
#pragma once

#include "geometry/apart.h"
#include "geometry/interval.h"

typedef struct {
    Vec centre, half; // of the core's bounds
    double radius, margin;
    Vec along, inverse; // a unit vector, and the reciprocals of its parts
    double length;
} Course;

// It is empty unless `enter <= leave`.
typedef struct {
    double enter, leave;
} Span;

INLINE bool span_exists(Span span) { return span.enter <= span.leave; }

// The floor keeps the square of a margin clear of underflow.
INLINE double course_margin(Box box) { return (0x1p-40 * box_magnitude(box)) + 0x1p-400; }

INLINE Course course_of(const Cast *cast) {
    Box core = bounds_of_core(cast->box, cast->hull);
    double length = vec_length(cast->delta);
    // A shorter move than this stays well within the margin, whichever way it goes.
    Vec along = USUALLY(length > 0x1p-500) ? vec_scale(cast->delta, 1 / length) : (Vec){1, 0};
    return (Course){vec_scale(vec_add(core.min, core.max), 0.5),
                    vec_scale(box_size(core), 0.5),
                    cast->radius,
                    course_margin(cast->reach),
                    along,
                    {1 / along.x, 1 / along.y},
                    length};
}

// The course for the pieces of a shape that has these bounds and this radius.
INLINE Course course_among(Course course, Box bounds, double radius) {
    course.radius += radius;
    course.margin += course_margin(bounds);
    return course;
}

// Half the size of the grown body's bounds.
INLINE Vec course_extent(const Course *course) {
    double growth = course->radius + course->margin;
    return (Vec){course->half.x + growth, course->half.y + growth};
}

// Those bounds, at a distance from the start.
INLINE Box course_bounds_at(const Course *course, double distance) {
    Vec centre = vec_add(course->centre, vec_scale(course->along, distance));
    return box_grow(box_of_point(centre), course_extent(course));
}

INLINE Span span_within(Span span, double a, double b) {
    return (Span){greater(lesser(a, b), span.enter), lesser(greater(a, b), span.leave)};
}

// Where those bounds meet a box. The box may be of any size.
INLINE Span span_in_box(const Course *course, Box box) {
    Vec extent = course_extent(course);
    Vec low = vec_mul(vec_sub(vec_sub(box.min, course->centre), extent), course->inverse);
    Vec high = vec_mul(vec_add(vec_sub(box.max, course->centre), extent), course->inverse);
    return span_within(span_within((Span){0, course->length}, low.x, high.x), low.y, high.y);
}

// The piece_segment(), as seen from the start.
INLINE Segment piece_seen_from(const Course *course, const Piece *piece) {
    Segment ends = piece_segment(piece);
    return (Segment){vec_sub(ends.a, course->centre), vec_sub(ends.b, course->centre)};
}

// Narrows the span_in_box() of a sloped piece. The course comes from course_among().
INLINE Span span_on_slope(const Course *course, const Piece *piece, Span span) {
    Segment ends = piece_segment(piece);
    Vec edge = vec_sub(ends.b, ends.a), size = {fabs(edge.x), fabs(edge.y)};
    // The last term covers products that underflow.
    double width = ((course->half.x + course->margin) * size.y) +
                   ((course->half.y + course->margin) * size.x) + 0x1p-700;
    if (course->radius > 0) width += course->radius * vec_length(size);
    double height = vec_cross(edge, vec_sub(ends.a, course->centre)),
           rate = 1 / vec_cross(edge, course->along);
    return span_within(span, (height - width) * rate, (height + width) * rate);
}

// From the corner or the end of a piece that is nearest to a core, to that core. Both are seen from
// the start, and the core has its centre at `place`.
INLINE Vec away_from_tip(Segment ends, bool sloped, Vec place, Vec half) {
    if (!sloped) return vec_sub(place, box_clamp(box_grow((Box){ends.a, ends.b}, half), place));
    return way_from_ends(ends, box_grow(box_of_point(place), half));
}

// Bounds hold a round body loosely. This narrows a span by the tangent that is nearest to the body
// at `distance`. Any tangent would be right, so the choice need not be exact.
INLINE Span span_by_tangent(const Course *course, const Piece *piece, Span span, double distance) {
    Segment ends = piece->sloped ? piece_seen_from(course, piece)
                                 : (Segment){vec_sub(piece->bounds.min, course->centre),
                                             vec_sub(piece->bounds.max, course->centre)};
    Vec normal =
        away_from_tip(ends, piece->sloped, vec_scale(course->along, distance), course->half);
    Vec a = vec_mul(ends.a, normal), b = vec_mul(ends.b, normal), most = vec_max(a, b);
    double top = piece->sloped ? greater(a.x + a.y, b.x + b.y) : most.x + most.y;
    top += (course->half.x * fabs(normal.x)) + (course->half.y * fabs(normal.y)) +
           ((course->radius + course->margin) * vec_length(normal)) + 0x1p-700;
    double rate = vec_dot(course->along, normal);
    return span_within(span, top / rate, copysign(INFINITY, -rate));
}

// Narrows the span_in_box() of a piece, above all at its start, or at its end if `leaving`.
INLINE Span span_in_piece(const Course *course, const Piece *piece, Span span, bool leaving) {
    if (piece->sloped) span = span_on_slope(course, piece, span);
    if (course->radius > 0)
        span = span_by_tangent(course, piece, span, leaving ? span.leave : span.enter);
    return span;
}
