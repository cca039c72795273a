// The time at which a moving point reaches a grown edge or a disc, and the exact order of such
// times.
//
// The point starts at (0, 0) and moves by `d`. Both kinds of time have the form (p - sqrt(q)) / s:
//
//            p        q                       s
//   edge     e x w    R^2 e.e                 e x d
//   disc     w.d      R^2 d.d - (d x w)^2     d.d
#pragma once

#include "geometry/casts/interval.h"
#include "geometry/exact/round_exact.h"

// A time of impact. It holds no pointers, so it outlives the shapes that it came from, but it means
// nothing without its motion. `t` has the exact sign and a relative error of at most 2^-46. The
// exact time can be recomputed from the other fields.
typedef struct {
    double t;
    ExactVec offset; // to the disc's centre or a point of the edge, from the mover's vertex
    ExactVec along;  // the edge's direction, with the outside to its right; zero for a disc
    Radius radius;
} ImpactTime;

INLINE bool is_on_disc(const ImpactTime *time) {
    return vec_equal(time->along.to, time->along.from);
}

// The edge faces the motion. On an axis, its direction has length 1.
INLINE ImpactTime edge_time(const ExactVec *motion, ExactVec along, ExactVec offset,
                            Radius radius) {
    ImpactTime time = {0, offset, along, radius};
    Vec e = exact_vec_rounded(along), d = exact_vec_rounded(*motion);
    if (is_on_axis(e)) {
        time.t = scaled_ratio(scaled_of(axis_clearance(e, &offset, radius)),
                              scaled_of(fabs(e.x == 0 ? d.x : d.y)));
    } else {
        Clearance clearance = slope_clearance(&along, &offset, radius, FOR_VALUE);
        Scaled speed = cross_value((Cross){along, *motion});
        time.t = scaled_ratio(clearance.top, scaled_product(clearance.bottom, speed));
    }
    return time;
}

// False if the motion's line misses the disc. A tangent misses unless `closed`.
bool disc_time(const ExactVec *motion, const ExactVec *offset, Radius radius, bool closed,
               ImpactTime *time);

// Converts an impact of a box or a ray on a sharp piece.
ImpactTime time_of_impact(const Cast *cast, Impact impact);

// The unit normal of the surface there, with exact signs. A disc of no radius has none.
Vec time_normal(const ExactVec *motion, const ImpactTime *time);

int time_order_exactly(const ExactVec *motion, const ImpactTime *a, const ImpactTime *b);

// Whether two rounded times are in the order of the exact ones.
INLINE bool times_tell_order(double a, double b) {
    return fabs(a - b) > (0x1p-45 * (fabs(a) + fabs(b))) + CROSS_FLOOR || a == 0 || b == 0;
}

// The exact order of two times, as -1, 0 or 1.
INLINE int time_order(const ExactVec *motion, const ImpactTime *a, const ImpactTime *b) {
    return times_tell_order(a->t, b->t) ? compare_doubles(a->t, b->t)
                                        : time_order_exactly(motion, a, b);
}

// The exact order of a time and 1.
int time_order_with_end(const ExactVec *motion, const ImpactTime *time);
