// Collisions among many moving boxes.
#pragma once

#include "geometry/interval.h"
#include "geometry/pairs.h"
#include "tree/gather.h"

// The arrays are the caller's, and outlive it.
typedef struct {
    const Box *boxes;
    const Vec *deltas;
    Tree tree;
} Crowd;

// Without memory or when interrupted, false and nothing to free.
bool crowd_init(Crowd *crowd, const Box *boxes, const Vec *deltas, int32_t count,
                const Interrupt *interrupt);
void crowd_free(Crowd *crowd);

// Rounding may cut a reach short, and two moving boxes can meet in the part that was cut.
INLINE Box crowd_reach(const Crowd *crowd, int32_t i) {
    Box reach = cast_of_box(crowd->boxes[i], crowd->deltas[i]).reach;
    return box_pad(reach, ulp(box_magnitude(reach)));
}

INLINE bool crowd_sweep(const Crowd *crowd, int64_t i, int64_t j, SweepHit *hit) {
    Motion motion = {crowd->deltas[i], crowd->deltas[j]};
    return box_box_sweep(&crowd->boxes[i], &motion, &crowd->boxes[j], hit);
}

// Appends each j > i that box i collides with, sorted, to a list of int64_t. False without memory.
// `nearby` is of its crowd_reach().
bool crowd_partners(const Crowd *crowd, int32_t i, const Nearby *nearby, List *partners);
