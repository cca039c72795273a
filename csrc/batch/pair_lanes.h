// The vector kernels of the pair batches. One file for each instruction set includes this, after
// its lanes.
#pragma once

#include "batch/pair_rows.h"
#include "batch/store_lanes.h"
#include "geometry/kernels/box_box.h"
#include "geometry/kernels/line_filter.h"
#include "geometry/kernels/segment_box.h"
#include "geometry/kernels/segment_plane.h"

INLINE LaneVec load_vec(const Block *block, int input, int row) {
    LaneVec v;
    lane_load2(in_row(block, input, 2, row), &v.x, &v.y);
    return v;
}

INLINE LaneBox load_box(const Block *block, int input, int row) {
    Lane c[4];
    lane_load4(in_row(block, input, 4, row), c);
    return (LaneBox){{c[0], c[1]}, {c[2], c[3]}};
}

// The range checks below are quick and conservative: a sum bounds its terms, and a NaN fails. A row
// that fails goes to the full check.
INLINE Lane norm_bound(LaneVec v) { return lane_add(lane_abs(v.x), lane_abs(v.y)); }
INLINE Lane norm_bound2(LaneVec a, LaneVec b) { return lane_add(norm_bound(a), norm_bound(b)); }
INLINE Mask is_in_range(Lane total) { return lane_le(total, lane_of(MAX_COORDINATE)); }
INLINE Mask is_upright(LaneBox b) {
    return mask_and(lane_le(b.min.x, b.max.x), lane_le(b.min.y, b.max.y));
}
INLINE bool all_lanes(Mask mask) { return mask_bits(mask) == (1U << LANES) - 1; }

// An upper bound on every magnitude in two upright boxes.
INLINE Lane box_norm_bound(LaneBox a, LaneBox b) {
    Lane high = lane_max(lane_max(a.max.x, a.max.y), lane_max(b.max.x, b.max.y));
    Lane low = lane_min(lane_min(a.min.x, a.min.y), lane_min(b.min.x, b.min.y));
    return lane_max(high, lane_sub(lane_of(0), low));
}

// The rows that the filter has not ruled out. There is room to fill up their last vector.
typedef struct {
    int count;
    int rows[BLOCK_ROWS + LANES];
} Candidates;

// It takes no branch, since none could be predicted.
INLINE void add_candidates(Candidates *candidates, int row, Mask misses) {
    unsigned bits = ~mask_bits(misses);
    UNROLLED
    for (int i = 0; i < LANES; i++) {
        candidates->rows[candidates->count] = row + i;
        candidates->count += (int)(bits >> i & 1);
    }
}

// Most rows miss, so the others are packed together first, and their vectors are full.
static void finish_plane_rows(const Block *block, Candidates *candidates) {
    enum { INPUTS = 4 };
    Vec packed[INPUTS][BLOCK_ROWS + LANES];
    int count = candidates->count, *rows = candidates->rows;
    for (; count % LANES; count++) rows[count] = rows[0];
    for (int i = 0; i < count; i++) {
        UNROLLED
        for (int input = 0; input < INPUTS; input++)
            memcpy(&packed[input][i], in_row(block, input, 2, rows[i]), sizeof(Vec));
    }
    for (int first = 0; first < count; first += LANES) {
        LaneVec in[INPUTS];
        UNROLLED
        for (int input = 0; input < INPUTS; input++)
            lane_load2((const double *)&packed[input][first], &in[input].x, &in[input].y);
        LaneCrossing hit = cross_plane_lanes((LaneSegment){in[0], in[1]}, in[2], in[3]);
        double times[LANES], normals[LANES][2], points[LANES][2];
        lane_store(times, hit.t);
        lane_store2(normals[0], hit.normal.x, hit.normal.y);
        lane_store2(points[0], hit.point.x, hit.point.y);
        UNROLLED
        for (int i = 0; i < LANES; i++) {
            int row = rows[first + i];
            ((uint8_t *)block->out[OUT_HIT])[row] = 1;
            *out_row(block, OUT_T, 1, row) = *out_row(block, OUT_T_EXIT, 1, row) = times[i];
            memcpy(out_row(block, OUT_NORMAL, 2, row), normals[i], sizeof(Vec));
            memcpy(out_row(block, OUT_PLACE, 2, row), points[i], sizeof(Vec));
        }
        for (unsigned rest = mask_bits(hit.uncertain); rest; rest &= rest - 1)
            segment_plane_row(block, rows[first + lowest_bit(rest)]);
    }
}

static int segment_plane_block(const Block *shared) {
    const Block block = *shared; // a copy, which the stores cannot alias
    Candidates candidates;
    candidates.count = 0;
    int row = 0;
    for (; row + LANES <= block.count; row += LANES) {
        LaneVec start = load_vec(&block, 0, row), end = load_vec(&block, 1, row);
        LaneVec origin = load_vec(&block, 2, row), normal = load_vec(&block, 3, row);
        Mask in_range = is_in_range(lane_add(norm_bound2(start, end), norm_bound2(origin, normal)));
        if (!all_lanes(mask_and(in_range, lane_lt(lane_of(0), norm_bound(normal))))) break;
        store_lane_ray(&block, row, ray_miss_lanes(end));
        add_candidates(&candidates, row, misses_plane(start, end, origin, normal));
    }
    finish_plane_rows(shared, &candidates);
    return row;
}

static int segment_segment_block(const Block *block) {
    int row = 0;
    for (; row + LANES <= block->count; row += LANES) {
        LaneVec start = load_vec(block, 0, row), end = load_vec(block, 1, row);
        LaneBox ends = load_box(block, 2, row);
        if (!all_lanes(
                is_in_range(lane_add(norm_bound2(start, end), norm_bound2(ends.min, ends.max)))))
            break;
        store_lane_ray(block, row, ray_miss_lanes(end));
        unsigned misses = mask_bits(misses_segment(start, end, ends.min, ends.max));
        for (unsigned rest = misses ^ ((1U << LANES) - 1); rest; rest &= rest - 1)
            segment_segment_row(block, row + lowest_bit(rest));
    }
    return row;
}

// A bit for each of the last four vectors that had a hit. While there are any, the quick test is
// skipped: it would seldom save work, and its branch could not be predicted.
INLINE unsigned note_hits(unsigned recent, Mask hit) {
    return (recent << 1 | (mask_bits(hit) != 0)) & 15;
}

static int segment_box_block(const Block *shared) {
    const Block block = *shared; // a copy, which the stores cannot alias
    int row = 0;
    for (unsigned recent = 0; row + LANES <= block.count; row += LANES) {
        LanePair p =
            ray_pair(load_vec(&block, 0, row), load_vec(&block, 1, row), load_box(&block, 2, row));
        Mask in_range =
            is_in_range(lane_add(norm_bound2(p.from, p.to), box_norm_bound(p.other, p.other)));
        if (!all_lanes(mask_and(in_range, is_upright(p.other)))) break;
        if (!recent && !any_may_meet(&p)) {
            store_lane_ray(&block, row, ray_miss_lanes(p.to));
            continue;
        }
        LaneRayHit r = segment_box_lanes(&p);
        store_lane_ray(&block, row, r);
        recent = note_hits(recent, r.hit);
    }
    return row;
}

INLINE void store_lane_sweep(const Block *block, int row, LaneSweepHit r) {
    store_lane_times(block, row, r.hit, r.t, r.t_exit, r.normal);
    lane_store4(out_row(block, OUT_PLACE, 4, row),
                (Lane[]){r.box.min.x, r.box.min.y, r.box.max.x, r.box.max.y});
    lane_store(out_row(block, OUT_DEPTH, 1, row), r.depth);
}

INLINE int sweep_block(const Block *shared, bool both_move) {
    const Block block = *shared;
    int row = 0;
    for (unsigned recent = 0; row + LANES <= block.count; row += LANES) {
        LanePair p = {load_box(&block, 0, row), load_box(&block, 2, row), load_vec(&block, 1, row),
                      both_move ? load_vec(&block, 3, row) : (LaneVec){lane_of(0), lane_of(0)}};
        Mask in_range =
            is_in_range(lane_add(both_move ? norm_bound2(p.to, p.from) : norm_bound(p.to),
                                 box_norm_bound(p.box, p.other)));
        if (!all_lanes(mask_and(in_range, mask_and(is_upright(p.box), is_upright(p.other))))) break;
        if (!recent && !any_may_meet(&p)) {
            store_lane_sweep(&block, row, sweep_miss_lanes(&p));
            continue;
        }
        LaneSweepHit r = box_box_lanes(&p);
        store_lane_sweep(&block, row, r);
        recent = note_hits(recent, r.hit);
    }
    return row;
}

static int box_box_block(const Block *block) {
    return block->in[3] ? sweep_block(block, true) : sweep_block(block, false);
}

#define LANE_KERNELS                                                                               \
    {                                                                                              \
        {                                                                                          \
            segment_plane_block, segment_segment_block, segment_box_block, box_box_block           \
        }                                                                                          \
    }
