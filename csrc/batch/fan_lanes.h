// The vector kernel for a fan of rays (cast/fan.h), with a ray in each lane. One file for each
// instruction set includes this, after its lanes.
//
// The fan walks each tree nearest first, and skips what no ray enters before its limit. Each ray
// keeps the solid box that it enters first, and the time at which it enters any second shape. If
// its exact hit on that box comes before that time, the World would describe it by the same code.
// All other rays go to fan_result().
#pragma once

#include "batch/calls.h"
#include "batch/store.h"
#include "batch/store_lanes.h"
#include "cast/fan.h"

enum { FAN_VECTORS = FAN_RAYS / LANES };

// How long after entering a grown box a ray is expected to have hit it. It only affects speed.
#define FAN_SLACK 0x1p-20

// For a vector of rays: the time at which each enters its first solid box, the slot of that, and
// the time at which it enters any other shape. Times are infinite and slots -1 for none.
typedef struct {
    Lane first, slot, second;
} Entries;

typedef struct {
    double inverse[2][FAN_RAYS]; // the reciprocals of each ray's delta
    Entries entries[FAN_VECTORS];
    double margin; // twice that of a conservative cast, as in cast/long_casts.c
    Box region;

    // The tree that is being walked.
    const Tree *tree;
    int32_t first_slot;
    Bounds bounds; // the region
    Box start;     // relative to its origin, and grown by the margin and by the nodes' rounding

    Fan fan;
} FanWalk;

// A box, relative to the start and grown by a margin.
INLINE Box seen_from(Box box, Vec start, double margin) {
    return box_pad((Box){vec_sub(box.min, start), vec_sub(box.max, start)}, margin);
}

// The time at which a ray enters such a box, or infinity if it does not by its limit. As in
// span_in_box(), a NaN comes only from a ray that misses the true box, so either answer is right.
INLINE Lane entry_time(LaneBox box, LaneVec inverse, Lane limit) {
    Lane x0 = lane_mul(box.min.x, inverse.x), x1 = lane_mul(box.max.x, inverse.x);
    Lane y0 = lane_mul(box.min.y, inverse.y), y1 = lane_mul(box.max.y, inverse.y);
    Lane enter = lane_max(lane_max(lane_min(x0, x1), lane_min(y0, y1)), lane_of(0));
    Lane leave = lane_min(lane_min(lane_max(x0, x1), lane_max(y0, y1)), limit);
    return lane_pick(lane_le(enter, leave), enter, lane_of(INFINITY));
}

// For a vector of rays and one box.
INLINE Lane entry_into(const FanWalk *walk, int vector, Box box) {
    ptrdiff_t first = (ptrdiff_t)vector * LANES;
    return entry_time(
        (LaneBox){{lane_of(box.min.x), lane_of(box.min.y)},
                  {lane_of(box.max.x), lane_of(box.max.y)}},
        (LaneVec){lane_load(walk->inverse[0] + first), lane_load(walk->inverse[1] + first)},
        lane_load(walk->fan.limits + first));
}

INLINE RaySet rays_of(Lane entry, int vector) {
    return mask_bits(lane_lt(entry, lane_of(INFINITY))) << (vector * LANES);
}

// A node's children as the fan sees them.
typedef struct {
    double min[2][TREE_WIDTH], max[2][TREE_WIDTH]; // as from seen_from()
    double times[TREE_WIDTH];                      // at which the first ray enters each
} Children;

INLINE Box child_box(const Children *seen, int child) {
    return (Box){{seen->min[0][child], seen->min[1][child]},
                 {seen->max[0][child], seen->max[1][child]}};
}

// One side of some children, from `first` on, relative to `start`. It stores them in `seen` too.
INLINE LaneVec see_side(const float sides[2][TREE_WIDTH], int first, Vec start,
                        double seen[2][TREE_WIDTH]) {
    LaneVec side = {lane_sub(lane_load_floats(sides[0] + first), lane_of(start.x)),
                    lane_sub(lane_load_floats(sides[1] + first), lane_of(start.y))};
    lane_store(seen[0] + first, side.x);
    lane_store(seen[1] + first, side.y);
    return side;
}

// Fills in `seen`, and returns the children that any of some rays enters. Here the lanes hold
// children, so a node costs little once the rays have spread apart.
INLINE unsigned enter_children(const FanWalk *walk, const Node *node, RaySet rays, Children *seen) {
    enum { VECTORS = TREE_WIDTH / LANES };
    LaneBox boxes[VECTORS];
    Lane earliest[VECTORS];
    UNROLLED
    for (int i = 0; i < VECTORS; i++) {
        boxes[i] = (LaneBox){see_side(node->min, i * LANES, walk->start.max, seen->min),
                             see_side(node->max, i * LANES, walk->start.min, seen->max)};
        earliest[i] = lane_of(INFINITY);
    }
    for (; rays; rays &= rays - 1) {
        int ray = lowest_bit(rays);
        LaneVec inverse = {lane_of(walk->inverse[0][ray]), lane_of(walk->inverse[1][ray])};
        UNROLLED
        for (int i = 0; i < VECTORS; i++)
            earliest[i] = lane_min(earliest[i],
                                   entry_time(boxes[i], inverse, lane_of(walk->fan.limits[ray])));
    }
    unsigned children = 0;
    UNROLLED
    for (int i = 0; i < VECTORS; i++) {
        lane_store(seen->times + ((ptrdiff_t)i * LANES), earliest[i]);
        children |= rays_of(earliest[i], i);
    }
    return children;
}

// Takes the earliest of some children out of their set.
INLINE int take_earliest(unsigned *children, const double times[TREE_WIDTH]) {
    int earliest = lowest_bit(*children);
    for (unsigned rest = *children & (*children - 1); rest; rest &= rest - 1)
        earliest = times[lowest_bit(rest)] < times[earliest] ? lowest_bit(rest) : earliest;
    *children &= ~(1U << earliest);
    return earliest;
}

// Returns the rays that enter it.
INLINE RaySet visit_box(const FanWalk *walk, int32_t slot, Box box, Entries entries[FAN_VECTORS]) {
    RaySet rays = 0;
    UNROLLED
    for (int i = 0; i < FAN_VECTORS; i++) {
        Lane entry = entry_into(walk, i, box);
        Entries known = entries[i];
        rays |= rays_of(entry, i);
        entries[i] = (Entries){lane_min(entry, known.first),
                               lane_pick(lane_lt(entry, known.first), lane_of(slot), known.slot),
                               lane_min(known.second, lane_max(entry, known.first))};
    }
    return rays;
}

INLINE void visit_other_shape(FanWalk *walk, int32_t slot) {
    const Shape *shape = world_shape(walk->fan.world, slot);
    Box box = seen_from(shape->piece.bounds, walk->fan.start, walk->margin);
    RaySet rays = 0;
    UNROLLED
    for (int i = 0; i < FAN_VECTORS; i++) {
        Lane entry = entry_into(walk, i, box);
        rays |= rays_of(entry, i);
        walk->entries[i].second = lane_min(walk->entries[i].second, entry);
    }
    if (!rays) return;
    fan_list_shape(&walk->fan, slot, rays);
    fan_meet(&walk->fan, shape, rays);
}

INLINE bool are_few(RaySet rays) {
    for (int i = 0; i < FAN_RAYS / 4; i++) rays &= rays - 1;
    return rays == 0;
}

static void visit_leaf(FanWalk *walk, const Node *node, unsigned children, RaySet rays) {
    // Many rays enter most of a leaf's shapes. A few do not, and those shapes need not be loaded.
    Children seen;
    if (are_few(rays)) children &= enter_children(walk, node, rays, &seen);
    Fan *fan = &walk->fan;
    const World *world = fan->world;
    const unsigned excluded = excluded_traits(&fan->options);
    unsigned others = 0;
    for (unsigned rest = children; rest; rest &= rest - 1)
        prefetch(world_shape(world, walk->first_slot + ~node->child[lowest_bit(rest)]));
    Entries entries[FAN_VECTORS]; // a copy, which can stay in registers
    UNROLLED
    for (int i = 0; i < FAN_VECTORS; i++) entries[i] = walk->entries[i];
    for (; children; children &= children - 1) {
        int child = lowest_bit(children);
        int32_t slot = walk->first_slot + ~node->child[child];
        const Shape *shape = world_shape(world, slot);
        if (!filter_admits(&fan->options.filter, shape) || (shape->traits & excluded) ||
            (world->level.hidden_count > 0 && slot < first_dynamic_slot(world) &&
             static_is_hidden(&world->level, slot)))
            continue;
        if (shape_is_solid_aabb(shape)) {
            Box box = seen_from(shape->piece.bounds, fan->start, walk->margin);
            fan_list_shape(fan, slot, visit_box(walk, slot, box, entries));
        } else {
            others |= 1U << child;
            prefetch_outline(shape);
        }
    }
    UNROLLED
    for (int i = 0; i < FAN_VECTORS; i++) {
        walk->entries[i] = entries[i];
        double *limits = fan->limits + ((ptrdiff_t)i * LANES);
        lane_store(limits,
                   lane_min(lane_load(limits), lane_add(entries[i].first, lane_of(FAN_SLACK))));
    }
    if (others) others &= enter_children(walk, node, rays, &seen);
    while (others)
        visit_other_shape(walk,
                          walk->first_slot + ~node->child[take_earliest(&others, seen.times)]);
}

INLINE RaySet rays_entering(const FanWalk *walk, Box box) {
    RaySet rays = 0;
    UNROLLED
    for (int i = 0; i < FAN_VECTORS; i++) rays |= rays_of(entry_into(walk, i, box), i);
    return rays;
}

// NOLINTNEXTLINE(misc-no-recursion): it goes no deeper than the tree is high
static void visit_node(FanWalk *walk, const Node *node, int height, RaySet rays) {
    const Node *nodes = walk->tree->nodes;
    unsigned children = children_meeting(node, &walk->bounds);
    // Near the root, one child usually holds the whole fan.
    for (; height > 1 && children && !(children & (children - 1)); height--) {
        node = &nodes[node->child[lowest_bit(children)]];
        children = children_meeting(node, &walk->bounds);
    }
    if (!children) return;
    if (height == 1) {
        visit_leaf(walk, node, children, rays);
        return;
    }
    Children seen;
    children &= enter_children(walk, node, rays, &seen);
    for (unsigned rest = children; rest; rest &= rest - 1)
        prefetch_bytes(&nodes[node->child[lowest_bit(rest)]], sizeof(Node));
    while (children) {
        // The limits may have fallen since the children were tested.
        int child = take_earliest(&children, seen.times);
        rays = rays_entering(walk, child_box(&seen, child));
        if (rays) visit_node(walk, &nodes[node->child[child]], height - 1, rays);
    }
}

// Only the faces within the region matter, and float32 moves those by under 2^-23 of `scale`.
static void walk_tree(FanWalk *walk, const Tree *tree, int32_t first_slot, RaySet rays) {
    if (tree->item_count == 0) return;
    double scale = box_norm_inf(box_shift(walk->region, vec_negate(tree->origin)));
    walk->tree = tree;
    walk->first_slot = first_slot;
    walk->bounds = tree_bounds(tree, walk->region);
    walk->start =
        box_pad(box_of_point(vec_sub(walk->fan.start, tree->origin)),
                scale < TREE_RANGE / 2 ? walk->margin + (0x1p-22 * scale) + 1e-30 : INFINITY);
    visit_node(walk, &tree->nodes[tree->root], tree->height, rays);
}

INLINE LaneVec ends_of(const Fan *fan, int vector) {
    LaneVec ends;
    lane_load2((const double *)(fan->ends + ((ptrdiff_t)vector * LANES)), &ends.x, &ends.y);
    return ends;
}

INLINE void start_walk(FanWalk *walk, const Block *block, int row, int count) {
    Fan *fan = &walk->fan;
    Vec start = fan->start = in_vec(block, 0, row);
    Box reach = box_of_point(start);
    for (int i = 0; i < FAN_RAYS; i++) {
        fan->ends[i] = in_vec(block, 1, row + (i < count ? i : 0));
        fan->limits[i] = i < count ? 1 : -1;
        reach = box_union(reach, box_of_point(fan->ends[i]));
    }
    fan->has_hit = 0;
    fan->count = 0;
    walk->margin = 2 * conservative_margin(reach);
    walk->region = box_pad(reach, walk->margin);
    UNROLLED
    for (int i = 0; i < FAN_VECTORS; i++) {
        LaneVec ends = ends_of(fan, i);
        ptrdiff_t first = (ptrdiff_t)i * LANES;
        lane_store(walk->inverse[0] + first,
                   lane_div(lane_of(1), lane_sub(ends.x, lane_of(start.x))));
        lane_store(walk->inverse[1] + first,
                   lane_div(lane_of(1), lane_sub(ends.y, lane_of(start.y))));
        walk->entries[i] = (Entries){lane_of(INFINITY), lane_of(-1), lane_of(INFINITY)};
    }
}

// Stores the hits of a vector's rays on their first boxes, and returns the rays for which those are
// certain. It writes every lane's row.
INLINE RaySet store_box_hits(const FanWalk *walk, int vector, const Block *block, int row) {
    // No ray reaches this one.
    static const Shape nothing = {
        .piece.bounds = {{4 * MAX_COORDINATE, 0}, {4 * MAX_COORDINATE, 0}}, .id = -1};
    const Fan *fan = &walk->fan;
    double slots[LANES];
    Box boxes[LANES];
    lane_store(slots, walk->entries[vector].slot);
    UNROLLED
    for (int i = 0; i < LANES; i++) {
        const Shape *shape = slots[i] < 0 ? &nothing : world_shape(fan->world, (int32_t)slots[i]);
        boxes[i] = shape->piece.bounds;
        ((int64_t *)block->out[OUT_RAY_ID])[row + i] = shape->id;
    }
    Lane sides[4];
    lane_load4((const double *)boxes, sides);
    LaneVec start = {lane_of(fan->start.x), lane_of(fan->start.y)}, ends = ends_of(fan, vector);
    LanePair pair = ray_pair(start, ends, (LaneBox){{sides[0], sides[1]}, {sides[2], sides[3]}});
    LaneRayHit hit = segment_box_lanes(&pair);
    store_lane_ray(block, row, hit);

    Lane second = walk->entries[vector].second,
         limit = lane_load(fan->limits + ((ptrdiff_t)vector * LANES));
    Mask is_first = mask_and(lane_lt(hit.t, second), lane_le(hit.t, limit));
    // A contact that may be only the ray's start has rules of its own, and so has a ray of no
    // length.
    Mask is_point = mask_and(lane_eq(ends.x, start.x), lane_eq(ends.y, start.y));
    is_first = mask_unless(is_first, mask_or(lane_eq(hit.t_exit, lane_of(0)), is_point));
    Mask is_clear = lane_eq(lane_min(walk->entries[vector].first, second), lane_of(INFINITY));
    return mask_bits(mask_or(is_first, is_clear)) << (vector * LANES);
}

static void fan_rows(const Block *block, int row, int count, const CastOptions *options) {
    FanWalk walk;
    const World *world = walk.fan.world = ((const WorldCall *)block->context)->world;
    walk.fan.options = *options;
    start_walk(&walk, block, row, count);
    RaySet uncertain = (1U << count) - 1;
    walk_tree(&walk, &world->level.tree, 0, uncertain);
    walk_tree(&walk, &world->dynamic.tree, first_dynamic_slot(world), uncertain);
    for (int i = 0; i * LANES < count && row + ((i + 1) * LANES) <= block->count; i++)
        uncertain &= ~store_box_hits(&walk, i, block, row + (i * LANES));
    for (; uncertain; uncertain &= uncertain - 1) {
        RayHit hit;
        int64_t id = fan_result(&walk.fan, lowest_bit(uncertain), &hit);
        store_ray_hit(block, row + lowest_bit(uncertain), &hit, id);
    }
}
