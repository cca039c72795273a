// Collisions among many moving boxes, sharp or round.
#pragma once

#include "geometry/interval.h"
#include "geometry/round_pairs.h"
#include "tree/gather.h"

// The arrays are the caller's.
typedef struct {
    const Box *boxes;
    const Vec *deltas;
    const double *radii; // or NULL
    int32_t count;
} BoxSet;

// Each of `own` is swept against each of `others`, which are in the tree.
typedef struct {
    BoxSet own, others;
    bool one_set; // the two are the same, and a pair counts once
    Tree tree;
} Crowd;

// `others` is NULL for the pairs within `own`. The arrays outlive the crowd. Without memory or when
// interrupted, false and nothing to free.
bool crowd_init(Crowd *crowd, const BoxSet *own, const BoxSet *others, const Interrupt *interrupt);
void crowd_free(Crowd *crowd);

INLINE double member_radius(const BoxSet *set, int64_t i) { return set->radii ? set->radii[i] : 0; }

INLINE Box member_bounds(const BoxSet *set, int32_t i) {
    return set->radii ? grown_bounds(set->boxes[i], set->radii[i]) : set->boxes[i];
}

// Rounding may cut a reach short, and two moving boxes can meet in the part that was cut.
INLINE Box member_reach(const BoxSet *set, int32_t i) {
    Box reach = cast_of_box(member_bounds(set, i), set->deltas[i]).reach;
    return box_pad(reach, ulp(box_magnitude(reach)));
}

INLINE bool crowd_sweep(const Crowd *crowd, int64_t i, int64_t j, SweepHit *hit) {
    const BoxSet *own = &crowd->own, *others = &crowd->others;
    Motion motion = {own->deltas[i], others->deltas[j]};
    return round_box_sweep(&own->boxes[i], member_radius(own, i), &motion, &others->boxes[j],
                           member_radius(others, j), hit);
}

// Appends each j that box i collides with, sorted, to a list of int64_t. Within one set, j > i.
// False without memory. `nearby` is of the box's member_reach().
bool crowd_partners(const Crowd *crowd, int32_t i, const Nearby *nearby, List *partners);
