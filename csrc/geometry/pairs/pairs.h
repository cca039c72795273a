// The four tests of one shape against another. A miss fills in the result too: infinite times, no
// normal, and the end of the whole move.
#pragma once

#include "geometry/shapes/piece.h"

typedef struct {
    double t, t_exit;
    Vec normal, point;
} RayHit;

typedef struct {
    double t, t_exit;
    Vec normal;
    Box box;
    double depth;
} SweepHit;

INLINE RayHit ray_miss(Vec end) { return (RayHit){INFINITY, INFINITY, {0, 0}, end}; }
INLINE SweepHit sweep_miss(Box end) { return (SweepHit){INFINITY, INFINITY, {0, 0}, end, 0}; }

bool segment_plane(const Segment *path, Vec origin, Vec normal, RayHit *hit);
bool segment_segment(const Segment *path, const Segment *segment, RayHit *hit);
bool segment_box(const Segment *path, const Box *box, RayHit *hit);
// `motion` goes from the other box's delta to this one's.
bool box_box_sweep(const Box *box, const ExactVec *motion, const Box *other, SweepHit *hit);

// The exact result for a row that the float filter of slabs.h could not decide.
typedef struct {
    bool hit;
    Face face; // the one entered; for an open box that starts inside, that of the minimum
               // translation
} Verdict;

Verdict slab_verdict(Box box, ExactVec motion, Box other, bool closed);
