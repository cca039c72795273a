// Lists of a world's shapes by place, kept so that the many states in one place share a look-up.
#pragma once

#include "world/gather.h"

enum { CACHED_SQUARES = 1024 };

typedef struct {
    uint64_t square; // a hash of its column and its row, and of the cache's `generation`
    Nearby nearby;
    int32_t slots[GATHER_CAPACITY];
} CachedSquare;

// It is large, and points into itself. All zeros has to be reset before use.
typedef struct {
    const World *world;
    double density; // squares to a pixel
    uint64_t generation;
    CachedSquare squares[CACHED_SQUARES];
} NearbyCache;

// Forgets every list. `side` is that of a square. Until the next reset, the world may change only
// its frame.
INLINE void nearby_cache_reset(NearbyCache *cache, const World *world, double side) {
    cache->world = world;
    cache->density = 1 / side;
    cache->generation++;
}

// Lists the shapes that meet a region, into `slots`. The count is -1 if they are too many.
Nearby nearby_cache_find(NearbyCache *cache, Box region, int32_t slots[GATHER_CAPACITY]);

// Those of a wider list that meet a region. If that has too many, they are looked up afresh.
INLINE Nearby narrowed(const World *world, const Nearby *wider, Box region,
                       int32_t slots[GATHER_CAPACITY]) {
    if (RARELY(wider->count < 0))
        return world_find_nearby(world, NULL, UINT32_MAX, region, (Vec){0, 0}, slots);
    int count = 0;
    for (int i = 0; i < wider->count; i++) {
        slots[count] = wider->items[i];
        count += boxes_meet(world_shape(world, wider->items[i])->piece.bounds, region);
    }
    return (Nearby){region, slots, count};
}
