// The kernel of each batch. Its inputs are numbered as its call's parameters are.
#pragma once

#include "batch/calls.h"
#include "batch/job.h"
#include "cast/broad_phase.h"

typedef enum {
    PAIR_SEGMENT_PLANE,   // start, end, origin, normal
    PAIR_SEGMENT_SEGMENT, // start, end, segment, maybe radius
    PAIR_SEGMENT_BOX,     // start, end, box, maybe radius
    PAIR_BOX_BOX,         // box, delta, other, maybe other_delta, radius and other_radius
    PAIR_COUNT,
} Pair;

// `isa` is available. The `lanes` of the result must not be used with a radius.
Kernel pair_kernel(Pair pair, Isa isa);

// Their context is a GroundCall.
extern const Kernel ground_step_kernel, slope_move_kernel;

extern const Kernel from_xywh_kernel, to_xywh_kernel, copy_box_kernel;

// Their context is a WorldCall.
extern const Kernel raycast_kernel, sweep_kernel;
extern const Kernel query_kernel;   // lists the ids
extern const Kernel move_kernel;    // lists contacts and sensors
extern const Kernel request_kernel; // only fills in the requests of a frame
extern const Kernel rider_kernel;   // only fills in the riders of a carry

// Its inputs only count the rows. Its context is a BroadPhase, and it lists each row's partners.
extern const Kernel sweep_pairs_kernel;
// Writes the hits of listed partners, as the outputs of `block`.
void store_sweep_pairs_hits(const BroadPhase *broad_phase, const ListEntry *pairs, size_t count,
                            const Block *block);
