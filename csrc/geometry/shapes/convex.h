// Convex shapes as a core of points, grown by a radius.
#pragma once

#include "geometry/exact/double_double.h"
#include "geometry/vec.h"

// The core is a point, a segment, or a polygon that turns strictly left at every vertex, with y up.
// No point is repeated. The functions below ensure that. Each keeps the points in the `storage`
// that it is given, which must outlive the result.
typedef struct {
    const Vec *points;
    int count;
    double radius;
} Convex;

enum { MOST_CORE_POINTS = 64 };

// A vertex of a core, or the edge from that vertex to the next. A segment has an edge each way.
typedef struct {
    uint8_t index;
    bool is_edge;
} Feature;

// The features at which two shapes meet or are nearest. `own` is on the shape that moves.
typedef struct {
    Feature own, other;
} FeaturePair;

INLINE bool are_vertices(FeaturePair pair) { return !pair.own.is_edge && !pair.other.is_edge; }

INLINE bool is_on_axis(Vec direction) { return direction.x == 0 || direction.y == 0; }

// By x, and then by y.
INLINE int point_order(Vec a, Vec b) {
    int order = compare_doubles(a.x, b.x);
    return order ? order : compare_doubles(a.y, b.y);
}

INLINE int next_vertex(const Convex *shape, int index) {
    ASSERT(index >= 0 && index < shape->count);
    return index + 1 < shape->count ? index + 1 : 0;
}

INLINE Convex convex_of_segment(Segment s, double radius, Vec storage[2]) {
    storage[0] = s.a;
    storage[1] = s.b;
    return (Convex){storage, vec_equal(s.a, s.b) ? 1 : 2, radius};
}

// Corners 0 to 3 go counter-clockwise from the min corner.
INLINE Vec box_corner(Box box, int corner) {
    return (Vec){(corner + 1) & 2 ? box.max.x : box.min.x, corner & 2 ? box.max.y : box.min.y};
}

// A flat box is the segment from its min corner to its max corner.
INLINE Convex convex_of_box(Box box, double radius, Vec storage[4]) {
    ASSERT(box.min.x <= box.max.x && box.min.y <= box.max.y);
    if (box.min.x == box.max.x || box.min.y == box.max.y)
        return convex_of_segment((Segment){box.min, box.max}, radius, storage);
    for (int corner = 0; corner < 4; corner++) storage[corner] = box_corner(box, corner);
    return (Convex){storage, 4, radius};
}

// The convex hull of one or more points, which are rearranged to hold it.
Convex convex_hull(Vec *points, int count, double radius);

// The shape, moved so that `origin` comes to `position`. With an origin of (0, 0) its points are
// offsets, and each becomes position + offset, as rounded. Rounding can dent the outline or merge
// vertices, so the result is the hull of those points, and may have fewer. On an axis that it does
// not move along, the shape keeps its coordinates. `storage` holds as many points as the shape has.
Convex convex_at(const Convex *shape, Vec origin, Vec position, Vec *storage);

// The bounds of the core, without the radius.
INLINE Box core_bounds(const Convex *shape) {
    Box bounds = box_of_point(shape->points[0]);
    for (int i = 1; i < shape->count; i++)
        bounds = box_union(bounds, box_of_point(shape->points[i]));
    return bounds;
}

// The least float that is at least a + b.
INLINE double sum_rounded_up(double a, double b) {
    DoubleDouble sum = dd_difference(a, -b);
    // This is next_float() without its unpredictable branch. A sum of 0 has no tail.
    int64_t bits;
    memcpy(&bits, &sum.head, sizeof bits);
    bits += (int64_t)(sum.tail > 0) * (1 - (2 * (bits < 0)));
    memcpy(&sum.head, &bits, sizeof bits);
    return sum.head;
}

// The least box that holds a core with these bounds once it is grown.
INLINE Box grown_bounds(Box core, double radius) {
    return (Box){{0 - sum_rounded_up(-core.min.x, radius), 0 - sum_rounded_up(-core.min.y, radius)},
                 {sum_rounded_up(core.max.x, radius), sum_rounded_up(core.max.y, radius)}};
}
