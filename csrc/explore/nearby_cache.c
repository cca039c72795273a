#include "explore/nearby_cache.h"

#include "explore/controller.h"

// Lists the shapes that may meet a region in any frame, or gives a count of -1.
static void fill(const World *world, CachedSquare *square, Box region) {
    int32_t *slots = square->slots;
    square->nearby = world_find_nearby(world, NULL, UINT32_MAX, region, (Vec){0, 0}, slots);
    if (square->nearby.count < 0 || tracked_count(world) == 0) return;
    int count = 0;
    for (int i = 0; i < square->nearby.count; i++)
        if (!find_tracked(world, world_shape(world, slots[i])->id)) slots[count++] = slots[i];
    for (int32_t i = 0; count >= 0 && i < tracked_count(world); i++) {
        const TrackedShape *tracked = tracked_at(world, i);
        if (!boxes_meet(with_margin(tracked_reach(world, tracked)), square->nearby.region))
            continue;
        if (count < GATHER_CAPACITY) slots[count] = world_find(world, tracked->id);
        count = count < GATHER_CAPACITY ? count + 1 : -1;
    }
    square->nearby.count = count;
}

// A region belongs to the square of its min corner. That square's list grows until it covers all
// the regions that are asked for.
Nearby nearby_cache_find(NearbyCache *cache, Box region, int32_t slots[GATHER_CAPACITY]) {
    const World *world = cache->world;
    region = with_margin(region);
    uint64_t column = count_cells(region.min.x, cache->density);
    uint64_t key = cell_with((cache->generation << 48) + (column << 24),
                             count_cells(region.min.y, cache->density));
    CachedSquare *square = &cache->squares[key % CACHED_SQUARES];
    if (RARELY(square->square != key || !box_contains(square->nearby.region, region))) {
        Box wider = box_pad(region, 0.5 / cache->density);
        fill(world, square,
             square->square == key ? box_union(square->nearby.region, wider) : wider);
        square->square = key;
    }
    return narrowed(world, &square->nearby, region, slots);
}
