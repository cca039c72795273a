// Storing a vector of hits into a block's outputs. A file includes this after its lanes.
#pragma once

#include "batch/block.h"
#include "geometry/kernels/segment_box.h"

INLINE void store_lane_times(const Block *block, int row, Mask hit, Lane t, Lane t_exit,
                             LaneVec normal) {
    uint8_t *flags = (uint8_t *)block->out[OUT_HIT] + row;
    unsigned bits = mask_bits(hit);
    for (int i = 0; i < LANES; i += 4) {
        uint32_t bytes = ((bits >> i & 15) * 0x00204081U) & 0x01010101U; // a byte for each bit
        for (int k = 0; k < 4 && k < LANES; k++) flags[i + k] = (uint8_t)(bytes >> (8 * k));
    }
    lane_store(out_row(block, OUT_T, 1, row), t);
    lane_store(out_row(block, OUT_T_EXIT, 1, row), t_exit);
    lane_store2(out_row(block, OUT_NORMAL, 2, row), normal.x, normal.y);
}

INLINE void store_lane_ray(const Block *block, int row, LaneRayHit r) {
    store_lane_times(block, row, r.hit, r.t, r.t_exit, r.normal);
    lane_store2(out_row(block, OUT_PLACE, 2, row), r.point.x, r.point.y);
}
