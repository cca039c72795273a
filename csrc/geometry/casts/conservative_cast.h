// A conservative cast: one in plain floats, with its body grown by a margin. It rules out pieces,
// and ranks the rest for the exact cast. It never decides a hit.
//
// A place along the cast is given as a distance from its start. Each test here is exact for a path
// that is off by a few units of 2^-53 of the largest coordinate involved, and an exact cast's time
// is within 2^-46. The margin is 2^-40 of that coordinate. So the span in which the grown body is
// in a piece contains the rounded times of the exact cast. A NaN comes only from a grown body that
// just touches. The true body then misses, so any span is right.
#pragma once

#include "geometry/casts/interval.h"
#include "geometry/distance/apart.h"

typedef struct {
    Vec centre, half; // of the core's bounds
    double radius, margin;
    Vec along, inverse; // a unit vector, and the reciprocals of its parts
    double length;
} ConservativeCast;

// An interval of distances along the cast. It is empty unless `enter <= leave`.
typedef struct {
    double enter, leave;
} Span;

INLINE bool span_exists(Span span) { return span.enter <= span.leave; }

// The constant term keeps the square of a margin from underflowing.
INLINE double conservative_margin(Box box) { return (0x1p-40 * box_norm_inf(box)) + 0x1p-400; }

INLINE ConservativeCast conservative_cast_of(const Cast *cast) {
    Box core = bounds_of_core(cast->box, cast->hull);
    double length = vec_length(cast->delta);
    // A shorter move than this stays well within the margin, whichever way it goes.
    Vec along = USUALLY(length > 0x1p-500) ? vec_scale(cast->delta, 1 / length) : (Vec){1, 0};
    return (ConservativeCast){vec_scale(vec_add(core.min, core.max), 0.5),
                              vec_scale(box_size(core), 0.5),
                              cast->radius,
                              conservative_margin(cast->reach),
                              along,
                              {1 / along.x, 1 / along.y},
                              length};
}

// Adapts the cast to the pieces of a shape that has these bounds and this radius.
INLINE ConservativeCast conservative_cast_among(ConservativeCast conservative, Box bounds,
                                                double radius) {
    conservative.radius += radius;
    conservative.margin += conservative_margin(bounds);
    return conservative;
}

// Half the size of the grown body's bounds.
INLINE Vec conservative_extent(const ConservativeCast *conservative) {
    double growth = conservative->radius + conservative->margin;
    return (Vec){conservative->half.x + growth, conservative->half.y + growth};
}

// The grown body's bounds, at a distance from the start.
INLINE Box conservative_bounds_at(const ConservativeCast *conservative, double distance) {
    Vec centre = vec_add(conservative->centre, vec_scale(conservative->along, distance));
    return box_grow(box_of_point(centre), conservative_extent(conservative));
}

INLINE Span span_within(Span span, double a, double b) {
    return (Span){greater(lesser(a, b), span.enter), lesser(greater(a, b), span.leave)};
}

// The span in which the grown body's bounds meet a box. The box may be of any size.
INLINE Span span_in_box(const ConservativeCast *conservative, Box box) {
    Vec extent = conservative_extent(conservative);
    Vec low =
        vec_mul(vec_sub(vec_sub(box.min, conservative->centre), extent), conservative->inverse);
    Vec high =
        vec_mul(vec_add(vec_sub(box.max, conservative->centre), extent), conservative->inverse);
    return span_within(span_within((Span){0, conservative->length}, low.x, high.x), low.y, high.y);
}

// The piece_segment(), relative to the start of the cast.
INLINE Segment piece_seen_from(const ConservativeCast *conservative, const Piece *piece) {
    Segment ends = piece_segment(piece);
    return (Segment){vec_sub(ends.a, conservative->centre), vec_sub(ends.b, conservative->centre)};
}

// Narrows the span_in_box() of a sloped piece. The cast comes from conservative_cast_among().
INLINE Span span_on_slope(const ConservativeCast *conservative, const Piece *piece, Span span) {
    Segment ends = piece_segment(piece);
    Vec edge = vec_sub(ends.b, ends.a), size = {fabs(edge.x), fabs(edge.y)};
    // The last term covers products that underflow.
    double width = ((conservative->half.x + conservative->margin) * size.y) +
                   ((conservative->half.y + conservative->margin) * size.x) + 0x1p-700;
    if (conservative->radius > 0) width += conservative->radius * vec_length(size);
    double height = vec_cross(edge, vec_sub(ends.a, conservative->centre)),
           rate = 1 / vec_cross(edge, conservative->along);
    return span_within(span, (height - width) * rate, (height + width) * rate);
}

// The vector to a core from the nearest corner or end of a piece. Both are relative to the start of
// the cast, and the core has its centre at `place`.
INLINE Vec away_from_tip(Segment ends, bool sloped, Vec place, Vec half) {
    if (!sloped) return vec_sub(place, box_clamp(box_grow((Box){ends.a, ends.b}, half), place));
    return way_from_ends(ends, box_grow(box_of_point(place), half));
}

// Narrows a span for a round body, which its bounds fit loosely, by the separating tangent nearest
// to the body at `distance`. Any tangent would be correct, so the choice need not be exact.
INLINE Span span_by_tangent(const ConservativeCast *conservative, const Piece *piece, Span span,
                            double distance) {
    Segment ends = piece->sloped ? piece_seen_from(conservative, piece)
                                 : (Segment){vec_sub(piece->bounds.min, conservative->centre),
                                             vec_sub(piece->bounds.max, conservative->centre)};
    Vec normal = away_from_tip(ends, piece->sloped, vec_scale(conservative->along, distance),
                               conservative->half);
    Vec a = vec_mul(ends.a, normal), b = vec_mul(ends.b, normal), most = vec_max(a, b);
    double top = piece->sloped ? greater(a.x + a.y, b.x + b.y) : most.x + most.y;
    top += (conservative->half.x * fabs(normal.x)) + (conservative->half.y * fabs(normal.y)) +
           ((conservative->radius + conservative->margin) * vec_length(normal)) + 0x1p-700;
    double rate = vec_dot(conservative->along, normal);
    return span_within(span, top / rate, copysign(INFINITY, -rate));
}

// Narrows the span_in_box() of a piece. The result is tightest at its start, or at its end if
// `leaving`.
INLINE Span span_in_piece(const ConservativeCast *conservative, const Piece *piece, Span span,
                          bool leaving) {
    if (piece->sloped) span = span_on_slope(conservative, piece, span);
    if (conservative->radius > 0)
        span = span_by_tangent(conservative, piece, span, leaving ? span.leave : span.enter);
    return span;
}

// A vertex as a circle's cast sees it: x is its distance along the cast, and y is how far it is to
// the left. Between `span.enter` and `span.leave`, the grown circle covers it.
typedef struct {
    Vec place;
    Span span;
} SeenVertex;

INLINE SeenVertex vertex_seen_by_circle(const ConservativeCast *conservative, Vec vertex) {
    Vec offset = vec_sub(vertex, conservative->centre);
    Vec place = {vec_dot(conservative->along, offset), vec_cross(conservative->along, offset)};
    double radius = conservative->radius + conservative->margin;
    double square = (radius - place.y) * (radius + place.y), root = sqrt(greater(square, 0));
    const double half_chords[] = {-INFINITY, root}; // indexed, since a branch would be mispredicted
    double half_chord = half_chords[square >= 0];
    return (SeenVertex){place, {place.x - half_chord, place.x + half_chord}};
}

// The span in which a circle is in the edge from `a` to `b`. It is tight at its start, or at its
// end if `leaving`. The circle gets there at a vertex, or where its path crosses the grown side.
INLINE Span span_of_circle_in_edge(const ConservativeCast *conservative, const SeenVertex *a,
                                   const SeenVertex *b, bool leaving) {
    double radius = conservative->radius + conservative->margin, way = leaving ? 1 : -1;
    Vec edge = vec_sub(b->place, a->place);
    double scale = copysign(radius, way * edge.y) / sqrt(vec_dot(edge, edge));
    Vec start = vec_add(a->place, vec_scale(vec_right(edge), scale));
    double share = -start.y / edge.y;
    const double at_side[] = {-way * INFINITY, start.x + (share * edge.x)};
    double side = at_side[(share >= 0) & (share <= 1)];
    Span span = {lesser(a->place.x, b->place.x) - radius, greater(a->place.x, b->place.x) + radius};
    if (leaving) {
        span.leave = greater(greater(a->span.leave, b->span.leave), side);
    } else {
        span.enter = lesser(lesser(a->span.enter, b->span.enter), side);
    }
    return (Span){greater(span.enter, 0), lesser(span.leave, conservative->length)};
}
