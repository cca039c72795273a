// Many long casts at once, with the results of world_raycast() and world_sweep().
#pragma once

#include "cast/casts.h"

// Casts that are numbered from 0. Each is read once and written once, in no set order.
typedef struct {
    int count;
    void *context;
    void (*read)(void *context, int index, Cast *cast, CastOptions *options);
    // Rays have the first of these, and sweeps the second. The other is NULL.
    void (*write_ray)(void *context, int index, const RayHit *hit, int64_t id);
    void (*write_sweep)(void *context, int index, const SweepHit *hit, int64_t id);
} LongCasts;

void world_long_casts(const World *world, const LongCasts *casts, Isa isa);
