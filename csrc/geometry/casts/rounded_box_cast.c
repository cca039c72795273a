// The fast path of convex_cast() for two upright boxes. Their Minkowski difference is a box too, so
// the signs of the motion tell which edges face it, and most misses show on one axis.
#include "geometry/casts/convex_entry.h"

// Whether the boxes stay a radius apart on one axis, with the own box on the high side. `high` and
// `low` are their facing sides, and `closing` is how much nearer the move brings them.
INLINE bool stays_apart(double high, double low, double closing, Radius radius, bool closed) {
    double distance = high - low, reach = radius_rounded(radius) + greater(closing, 0);
    // The distance has one rounding, and the reach three.
    if (distance > (1 + 0x1p-50) * reach) return true;
    if (closing > 0 || distance < (1 - 0x1p-50) * reach) return false;
    // Only a body that rests on a face, and slides along it or leaves it, needs the exact gap.
    double gap = axis_gap(high, low, radius);
    return closed ? gap > 0 : gap >= 0;
}

// The index that convex_of_box() gives a corner.
INLINE int corner_index(const Box *box, int corner) {
    bool wide = box->min.x != box->max.x, tall = box->min.y != box->max.y;
    if (wide && tall) return corner;
    return wide ? ((corner + 1) >> 1) & 1 : tall & (corner >> 1);
}

INLINE MinkowskiVertex difference_corner(const Box *own, const Box *other, int corner) {
    int opposite = corner ^ 2;
    return (MinkowskiVertex){{box_corner(*other, corner), box_corner(*own, opposite)},
                             corner_index(own, opposite),
                             corner_index(other, corner)};
}

typedef enum { EDGE_PASSED, EDGE_ENTERED, ARC_BEFORE_EDGE } EdgeVerdict;

// Tries the edge that starts at `corner`, which is a constant wherever this is inlined.
INLINE EdgeVerdict try_edge(const Box *own, const ExactVec *motion, const Box *other, Radius radius,
                            int corner, ConvexHit *hit) {
    const Vec directions[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    MinkowskiEdge edge = {difference_corner(own, other, corner),
                          difference_corner(own, other, (corner + 1) & 3),
                          exact_vec(directions[corner])};
    if (edge.start.own == edge.end.own && edge.start.other == edge.end.other) return EDGE_PASSED;
    if (junction_side(motion, &edge.end.offset, &edge.along, radius) > 0) return EDGE_PASSED;
    if (junction_side(motion, &edge.start.offset, &edge.along, radius) < 0) return ARC_BEFORE_EDGE;
    enter_by_edge(motion, &edge, radius, hit);
    return EDGE_ENTERED;
}

// The edge from corner `first` faces the motion, and so does the next if the motion is `slanted`.
INLINE bool enter_from(const Box *own, const ExactVec *motion, const Box *other, Radius radius,
                       bool closed, int first, bool slanted, ConvexHit *hit) {
    int corner = first;
    EdgeVerdict verdict = try_edge(own, motion, other, radius, first, hit);
    if (verdict == EDGE_PASSED && slanted) {
        corner = (first + 1) & 3;
        verdict = try_edge(own, motion, other, radius, (first + 1) & 3, hit);
    }
    if (verdict == EDGE_ENTERED) return true;
    MinkowskiVertex vertex = difference_corner(own, other, (corner + (verdict == EDGE_PASSED)) & 3);
    return enter_by_arc(motion, &vertex, radius, closed, hit);
}

static bool find_entry(const Box *own, const ExactVec *motion, const Box *other, Radius radius,
                       bool closed, ConvexHit *hit) {
    Vec d = exact_vec_rounded(*motion);
    bool slanted = d.x != 0 && d.y != 0;
    if (d.y > 0 && d.x <= 0) return enter_from(own, motion, other, radius, closed, 0, slanted, hit);
    if (d.x < 0) return enter_from(own, motion, other, radius, closed, 1, slanted, hit);
    if (d.y < 0) return enter_from(own, motion, other, radius, closed, 2, slanted, hit);
    return enter_from(own, motion, other, radius, closed, 3, slanted, hit);
}

// Whether the move surely ends so deep inside the grown box that its exit time would be clamped to
// 1.
INLINE bool ends_deep_inside(const Box *own, Vec d, const Box *other, Radius radius) {
    Box difference = {vec_sub(other->min, own->max), vec_sub(other->max, own->min)};
    Vec beyond = vec_sub(d, box_clamp(difference, d));
    double size = vec_norm_inf(d) + radius_rounded(radius);
    // The sum is no less than the distance. The margin covers going 2^-44 further, and rounding.
    return fabs(beyond.x) + fabs(beyond.y) + (0x1p-42 * size) + CROSS_FLOOR <
           radius_rounded(radius);
}

static OUT_OF_LINE bool cast_standing_still(const Box *own, const ExactVec *motion,
                                            const Box *other, Radius radius, bool closed,
                                            ConvexHit *hit) {
    Vec own_storage[4], other_storage[4];
    Convex a = convex_of_box(*own, radius.own, own_storage);
    Convex b = convex_of_box(*other, radius.other, other_storage);
    return convex_cast(&a, motion, &b, closed, hit);
}

INLINE bool cast(const Box *own, const ExactVec *motion, const Box *other, Radius radius,
                 bool closed, bool with_exit, ConvexHit *hit) {
    ASSERT(radius_rounded(radius) > 0);
    Vec d = exact_vec_rounded(*motion);
    if (stays_apart(own->min.y, other->max.y, -d.y, radius, closed) ||
        stays_apart(other->min.y, own->max.y, d.y, radius, closed) ||
        stays_apart(own->min.x, other->max.x, -d.x, radius, closed) ||
        stays_apart(other->min.x, own->max.x, d.x, radius, closed))
        return false;
    if (RARELY(vec_is_zero(d))) return cast_standing_still(own, motion, other, radius, closed, hit);
    if (!find_entry(own, motion, other, radius, closed, hit) || !enters_in_time(motion, hit))
        return false;
    if (!with_exit && hit->enter.t >= 0) return true;
    if (ends_deep_inside(own, d, other, radius)) return leaves_at(1, closed, hit);
    ExactVec back = exact_vec_reversed(*motion);
    ConvexHit exit;
    return find_entry(own, &back, other, radius, closed, &exit) &&
           leaves_at(-exit.enter.t, closed, hit);
}

bool rounded_box_cast(const Box *own, const ExactVec *motion, const Box *other, Radius radius,
                      bool closed, ConvexHit *hit) {
    return cast(own, motion, other, radius, closed, true, hit);
}

bool rounded_box_cast_in(const Box *own, const ExactVec *motion, const Box *other, Radius radius,
                         ConvexHit *hit) {
    return cast(own, motion, other, radius, false, false, hit);
}

double rounded_box_time_out(const Box *own, const ExactVec *motion, const Box *other,
                            Radius radius) {
    ExactVec back = exact_vec_reversed(*motion);
    ConvexHit exit;
    return find_entry(own, &back, other, radius, false, &exit) ? -exit.enter.t : -1;
}
