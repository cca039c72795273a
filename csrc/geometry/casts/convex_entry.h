// The steps that convex_cast() and its fast path share, so that they give the same bits.
//
// A cast is a point that moves from (0, 0) against the Minkowski difference, grown by the radii.
// The edges that face the point run from the left of its line to the right, with arcs between them.
// So the line enters by the first edge or arc that ends on it or to its right. It leaves where the
// reversed motion would enter.
#pragma once

#include "geometry/casts/convex_cast.h"
#include "geometry/shapes/minkowski.h"

INLINE Rank edge_rank(const MinkowskiEdge *edge) {
    Vec along = exact_vec_rounded(edge->along);
    if (along.y == 0) return RANK_Y_FACE;
    return along.x == 0 ? RANK_X_FACE : RANK_SLOPE;
}

INLINE void enter_by_edge(const ExactVec *motion, const MinkowskiEdge *edge, Radius radius,
                          ConvexHit *hit) {
    hit->enter = edge_time(motion, edge->along, nearer_end(edge, *motion), radius);
    hit->rank = edge_rank(edge);
    hit->features = edge_features(edge);
}

// False if the line misses the arc, and so misses the whole shape.
INLINE bool enter_by_arc(const ExactVec *motion, const MinkowskiVertex *vertex, Radius radius,
                         bool closed, ConvexHit *hit) {
    hit->rank = RANK_CORNER;
    hit->features = vertex_features(vertex);
    return disc_time(motion, &vertex->offset, radius, closed, &hit->enter);
}

// Whether the line enters by the end of the move. Sets `arrives`, and clamps the time to 1.
INLINE bool enters_in_time(const ExactVec *motion, ConvexHit *hit) {
    int order = hit->enter.t < 1 - 0x1p-45 ? -1 : time_order_with_end(motion, &hit->enter);
    hit->arrives = order == 0;
    hit->enter.t = hit->arrives ? 1 : lesser(hit->enter.t, 1);
    return order <= 0;
}

INLINE ConvexHit hit_from_inside(double t_exit) {
    return (ConvexHit){.t_exit = t_exit, .rank = RANK_INSIDE};
}

// Clips the line's interval to the move. False if it ends before the move begins.
INLINE bool leaves_at(double t_exit, bool closed, ConvexHit *hit) {
    if (closed ? t_exit < 0 : t_exit <= 0) return false;
    hit->t_exit = clamp(t_exit + 0.0, hit->enter.t, 1);
    if (hit->enter.t < 0) *hit = hit_from_inside(hit->t_exit);
    return true;
}
