// Collisions among many moving boxes, sharp or round.
#pragma once

#include "geometry/interval.h"
#include "geometry/round_pairs.h"
#include "tree/gather.h"

// The arrays are the caller's, and outlive it.
typedef struct {
    const Box *boxes;
    const Vec *deltas;
    const double *radii; // or NULL
    Tree tree;
} Crowd;

// Without memory or when interrupted, false and nothing to free.
bool crowd_init(Crowd *crowd, const Box *boxes, const Vec *deltas, const double *radii,
                int32_t count, const Interrupt *interrupt);
void crowd_free(Crowd *crowd);

INLINE double crowd_radius(const Crowd *crowd, int64_t i) {
    return crowd->radii ? crowd->radii[i] : 0;
}

INLINE Box crowd_bounds(const Crowd *crowd, int32_t i) {
    return crowd->radii ? grown_bounds(crowd->boxes[i], crowd->radii[i]) : crowd->boxes[i];
}

// Rounding may cut a reach short, and two moving boxes can meet in the part that was cut.
INLINE Box crowd_reach(const Crowd *crowd, int32_t i) {
    Box reach = cast_of_box(crowd_bounds(crowd, i), crowd->deltas[i]).reach;
    return box_pad(reach, ulp(box_magnitude(reach)));
}

INLINE bool crowd_sweep(const Crowd *crowd, int64_t i, int64_t j, SweepHit *hit) {
    Motion motion = {crowd->deltas[i], crowd->deltas[j]};
    return round_box_sweep(&crowd->boxes[i], crowd_radius(crowd, i), &motion, &crowd->boxes[j],
                           crowd_radius(crowd, j), hit);
}

// Appends each j > i that box i collides with, sorted, to a list of int64_t. False without memory.
// `nearby` is of its crowd_reach().
bool crowd_partners(const Crowd *crowd, int32_t i, const Nearby *nearby, List *partners);
