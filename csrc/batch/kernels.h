// The kernel of each batch. A comment gives its inputs in order, and its context.
#pragma once

#include "base/cpu.h"
#include "batch/job.h"
#include "cast/casts.h"
#include "cast/crowd.h"
#include "ground/ground.h"
#include "mover/mover.h"

typedef enum {
    PAIR_SEGMENT_PLANE,   // start, end, origin, normal
    PAIR_SEGMENT_SEGMENT, // start, end, segment
    PAIR_SEGMENT_BOX,     // start, end, box
    PAIR_BOX_BOX,         // box, delta, other, maybe other_delta
    PAIR_COUNT,
} Pair;

// `isa` is available.
Kernel pair_kernel(Pair pair, Isa isa);

// Their context is a GroundRules.
extern const Kernel ground_step_kernel; // position, delta, size, anchor, maybe new_size
extern const Kernel slope_move_kernel;  // position, dx, size, anchor

extern const Kernel from_xywh_kernel, to_xywh_kernel, copy_box_kernel;

typedef struct {
    const World *world;
    CastOptions options; // `ignore` comes from the rows
    MoveRules rules;
} WorldBatch;

INLINE Filter row_filter(const Block *block, int ignore_input, int row, const Nearby *nearby) {
    const WorldBatch *batch = block->context;
    return (Filter){batch->options.filter.mask, id_from(block->in[ignore_input][row]), nearby};
}

// Their context is a WorldBatch.
extern const Kernel raycast_kernel; // start, end, ignore
extern const Kernel sweep_kernel;   // box, delta, ignore
extern const Kernel query_kernel;   // box; lists the ids
extern const Kernel move_kernel;    // position, size, delta, ignore; lists contacts and sensors

typedef struct {
    Rider *riders; // one for each row
    uint32_t mask;
} Riders;

// position, size, ignore; it only fills in its context, a Riders.
extern const Kernel rider_kernel;

// Its inputs only count the rows. Its context is a Crowd, and it lists each row's partners.
extern const Kernel crowd_kernel;
// Writes the hits of listed partners, as the outputs of `block`.
void store_crowd_hits(const Crowd *crowd, const ListEntry *pairs, size_t count, const Block *block);
