// How far apart two convex shapes are, or how deep they overlap.
#pragma once

#include "geometry/exact/round_exact.h"
#include "geometry/shapes/minkowski.h"

typedef struct {
    // The signed distance. For shapes that overlap, it is minus the length of the minimum
    // translation. The sign is exact, and the value within 2^-46, relatively.
    double gap;
    // The direction in which the own shape leaves the other fastest. Of edges that tie, it is the
    // normal nearest to the y axis, then the one toward +y, then the one toward +x.
    Vec normal;
    // These are two vertices only if the normal is that of no edge.
    FeaturePair features;
} Separation;

// A `margin` for placing: the gap has its exact sign, and is off by no more than a few ulps of the
// distance between the cores' vertices, nor by more than a sixteenth. Near a contact this is far
// quicker than FOR_VALUE.
#define FOR_PLACING 16.0

Separation separation_with_margin(const Convex *own, const Convex *other, double margin);

INLINE Separation convex_separation(const Convex *own, const Convex *other) {
    return separation_with_margin(own, other, FOR_VALUE);
}

// The separation from the line of one edge, whether that is nearest or not.
Separation edge_separation(const MinkowskiEdge *edge, Radius radius, double margin);

// The sign of the gap alone, which is quicker.
int convex_gap_sign(const Convex *own, const Convex *other);

// Open: touching does not count.
INLINE bool convex_overlaps(const Convex *own, const Convex *other) {
    return convex_gap_sign(own, other) < 0;
}

// The fast path of convex_overlaps() for upright boxes, flat boxes and points, whose radii are not
// both 0.
INLINE bool rounded_boxes_overlap(Box own, Box other, Radius radius) {
    ASSERT(radius_rounded(radius) > 0);
    Vec nearest = box_clamp(own, other.min);
    ExactVec offset = {box_clamp(other, nearest), nearest};
    return vec_equal(offset.to, offset.from) || disc_power(&offset, radius, FOR_SIGN).mantissa < 0;
}
