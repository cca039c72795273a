// The exact cast of one convex shape against another, round or sharp.
#pragma once

#include "geometry/exact/impact_time.h"
#include "geometry/shapes/convex.h"

// The result of a convex cast, like a box's HitInterval. It holds no pointers.
typedef struct {
    ImpactTime enter; // t is 0 and the rest means nothing, for RANK_INSIDE
    double t_exit;    // at most 1; 0 only when exactly so
    // The end of a grown edge counts as that edge, and an arc is RANK_CORNER. Two sharp vertices
    // that meet are RANK_CORNER too, unless the normal is that of the other shape's slope.
    Rank rank;
    bool arrives;         // it enters at exactly 1
    FeaturePair features; // they mean nothing for RANK_INSIDE
} ConvexHit;

// An open cast is for a body: the interiors must overlap after 0, and begin to by 1. So a tangent
// is no hit, nor is leaving or sliding from a touch. A closed cast is for a ray: touching counts,
// and a start on the surface is RANK_INSIDE unless the motion's line first meets the shape there.
bool convex_cast(const Convex *own, const ExactVec *motion, const Convex *other, bool closed,
                 ConvexHit *hit);

// The entry half of an open cast, which is all that most callers need. It may leave `t_exit` unset.
bool convex_cast_in(const Convex *own, const ExactVec *motion, const Convex *other, ConvexHit *hit);
// The exit half: the time at which the motion's infinite line leaves, or -1 if it never enters. The
// motion is not zero.
double convex_time_out(const Convex *own, const ExactVec *motion, const Convex *other);

// Finds where the shapes first touch on the motion's infinite line, which may be before 0 or after
// 1. The motion is not zero, and `t_exit` and `arrives` are not set.
bool convex_line_entry(const Convex *own, const ExactVec *motion, const Convex *other,
                       ConvexHit *hit);

// The fast path for upright boxes, flat boxes and points, whose radii are not both 0. It gives the
// bits that convex_cast() gives for the convex_of_box() of each.
bool rounded_box_cast(const Box *own, const ExactVec *motion, const Box *other, Radius radius,
                      bool closed, ConvexHit *hit);

bool rounded_box_cast_in(const Box *own, const ExactVec *motion, const Box *other, Radius radius,
                         ConvexHit *hit);
double rounded_box_time_out(const Box *own, const ExactVec *motion, const Box *other,
                            Radius radius);

// Zero for a start inside, and for a ray that meets a sharp segment end on.
INLINE Vec convex_hit_normal(const ExactVec *motion, const ConvexHit *hit) {
    return hit->rank == RANK_INSIDE ? (Vec){0, 0} : time_normal(motion, &hit->enter);
}

// Negative when `a` is first, by time and then by rank; 0 for a tie.
INLINE int convex_hit_order(const ExactVec *motion, const ConvexHit *a, const ConvexHit *b) {
    int order = time_order(motion, &a->enter, &b->enter);
    return order ? order : (int)a->rank - (int)b->rank;
}
