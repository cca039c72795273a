// The broad phase of sweep_pairs: which of many moving boxes, sharp or round, may collide.
#pragma once

#include "cast/bins.h"
#include "geometry/casts/interval.h"
#include "tree/gather.h"

// The arrays are the caller's.
typedef struct {
    const Box *boxes;
    const Vec *deltas;
    const double *radii; // or NULL
    int32_t count;
} BoxSet;

// Each of `own` is swept against each of `others`. The bins list the pairs whose swept bounds meet,
// at the start, unless that would be slow. Those of `others` that the bins do not take go in a
// tree.
typedef struct {
    BoxSet own, others;
    bool one_set;     // the two are the same, and a pair counts once
    Match *matches;   // in order of `own`
    uint32_t *starts; // of each one's matches, and their end; NULL if the bins gave up
    bool *binned;     // for each of `others`; NULL for none
    Tree tree;
} BroadPhase;

// `others` is NULL for the pairs within `own`. The arrays outlive the broad phase. Without memory
// or when interrupted, false and nothing to free.
bool broad_phase_init(BroadPhase *broad_phase, const BoxSet *own, const BoxSet *others,
                      const Interrupt *interrupt);
void broad_phase_free(BroadPhase *broad_phase);

INLINE Box member_bounds(const BoxSet *set, int32_t i) {
    return set->radii ? grown_bounds(set->boxes[i], set->radii[i]) : set->boxes[i];
}

// The swept bounds, as rounded. Rounding is monotonic, so those of two boxes that collide meet.
INLINE Box rounded_reach(const BoxSet *set, int32_t i) {
    return cast_of_box(member_bounds(set, i), set->deltas[i]).reach;
}

// The swept bounds, grown by an ulp. Rounding may cut them short, and the tree tests them against
// another box's exact path, which can meet the part that was cut.
INLINE Box member_reach(const BoxSet *set, int32_t i) {
    Box reach = rounded_reach(set, i);
    return box_pad(reach, ulp(box_norm_inf(reach)));
}

// Whether box i has pairs that the bins have not listed.
INLINE bool needs_tree(const BroadPhase *broad_phase, int32_t i) {
    return !(broad_phase->one_set && broad_phase->binned && broad_phase->binned[i]);
}

// Appends a Match for each of those that may collide. Within one set, the other's number is above
// i. `nearby` is of the box's member_reach().
void broad_phase_search_tree(const BroadPhase *broad_phase, int32_t i, const Nearby *nearby,
                             List *matches);
