// A fan: rays from one start, which walk the trees together and so look their shapes up once.
//
// The walk is a conservative cast of every ray at once (batch/fan_lanes.h). This file has the parts
// that are for one ray at a time, and that give the results of world_raycast().
#pragma once

#include "cast/hits.h"

enum { FAN_RAYS = 16, MOST_FAN_SHAPES = 256 };

// A set of rays: bit i is ray i.
typedef unsigned RaySet;

typedef struct {
    const World *world;
    CastOptions options;
    Vec start;
    Vec ends[FAN_RAYS];
    // The time up to which each ray's shapes are sought. It only falls: to the ray's first hit on a
    // shape other than a solid box, and to just after its entry into such a box, which it nearly
    // always hits. It is negative for a ray that only fills up a vector.
    double limits[FAN_RAYS];

    RaySet has_hit;            // on a shape other than a solid box
    ShapeHit firsts[FAN_RAYS]; // of those rays

    // The shapes whose grown bounds a ray enters before its limit, with those rays. A count of
    // MOST_FAN_SHAPES means that some are missing.
    int count;
    int32_t slots[MOST_FAN_SHAPES + 1];
    uint16_t rays[MOST_FAN_SHAPES + 1];
} Fan;

// It takes no branch, since none could be predicted.
INLINE void fan_list_shape(Fan *fan, int32_t slot, RaySet rays) {
    fan->slots[fan->count] = slot;
    fan->rays[fan->count] = (uint16_t)rays;
    fan->count += (rays != 0) & (fan->count < MOST_FAN_SHAPES);
}

// Casts some rays exactly against a shape that is not a solid box.
void fan_meet(Fan *fan, const Shape *shape, RaySet rays);

// The result of a ray, once the walk is over.
int64_t fan_result(Fan *fan, int ray, RayHit *hit);
