// The tests of pairs.h for shapes that are grown by a radius. With no radius they are those tests.
// A result describes the core that was grown, and is exactly clear of the other shape, unless it is
// a ray that starts inside.
#pragma once

#include "geometry/pairs.h"

bool segment_round_segment(const Segment *path, const Segment *segment, double radius, RayHit *hit);
bool segment_round_box(const Segment *path, const Box *box, double radius, RayHit *hit);
// `motion` goes from the other box's delta to this one's. The result is clear of the other box as
// moved by `t` times its delta, with each step rounded.
bool round_box_sweep(const Box *box, double radius, const Motion *motion, const Box *other,
                     double other_radius, SweepHit *hit);
