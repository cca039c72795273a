// The tests of pairs.h for shapes that are grown by a radius. With no radius they are those tests.
// A result describes the core that was grown, and is exactly clear of the other shape, unless it is
// a ray that starts inside.
#pragma once

#include "geometry/pairs/pairs.h"

// These three need a radius above 0. The inline functions below dispatch to them, so that sharp
// shapes pay for no extra call.
bool ray_at_capsule(const Segment *path, const Segment *segment, double radius, RayHit *hit);
bool ray_at_rounded_box(const Segment *path, const Box *box, double radius, RayHit *hit);
bool sweep_rounded_boxes(const Box *box, double radius, const ExactVec *motion, const Box *other,
                         double other_radius, SweepHit *hit);

INLINE bool segment_round_segment(const Segment *path, const Segment *segment, double radius,
                                  RayHit *hit) {
    return radius == 0 ? segment_segment(path, segment, hit)
                       : ray_at_capsule(path, segment, radius, hit);
}

INLINE bool segment_round_box(const Segment *path, const Box *box, double radius, RayHit *hit) {
    return radius == 0 ? segment_box(path, box, hit) : ray_at_rounded_box(path, box, radius, hit);
}

// `motion` goes from the other box's delta to this one's. The result is clear of the other box as
// moved by `t` times its delta, with each step rounded.
INLINE bool round_box_sweep(const Box *box, double radius, const ExactVec *motion, const Box *other,
                            double other_radius, SweepHit *hit) {
    return radius + other_radius == 0
               ? box_box_sweep(box, motion, other, hit)
               : sweep_rounded_boxes(box, radius, motion, other, other_radius, hit);
}
