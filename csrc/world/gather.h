// Listing the slots near a region, from both of a world's trees. These match tree/gather.h.
#pragma once

#include "tree/gather.h"
#include "world/world.h"

// Whether the level's tree alone gives the right slots.
INLINE bool is_level_alone(const World *world) {
    return (world->level.hidden_count | dynamic_size(&world->dynamic)) == 0;
}

// The longest path that is listed rather than walked. The larger tree decides, since most of the
// work is in it.
INLINE double world_short_path(const World *world) {
    return short_path(dynamic_size(&world->dynamic) > static_size(&world->level)
                          ? &world->dynamic.tree
                          : &world->level.tree);
}

// All of the level's slots that meet a region, and the dynamic ones that also have a wanted tag. It
// gives -1 if they are too many.
int gather_both(const World *world, Box region, Tags wanted, int32_t slots[GATHER_CAPACITY]);

// The list may leave out shapes whose category does not meet `mask`.
INLINE Nearby world_find_nearby(const World *world, const Nearby *hint, uint32_t mask, Box region,
                                Vec delta, int32_t slots[GATHER_CAPACITY]) {
    if (hint_covers(hint, region)) return *hint;
    if (USUALLY(is_level_alone(world)))
        return find_nearby(&world->level.tree, NULL, region, delta, slots);
    region = with_margin(region);
    if (!is_short_path(world_short_path(world), delta)) return (Nearby){region, slots, -1};
    return (Nearby){region, slots, gather_both(world, region, shape_tags(mask, mask, 0), slots)};
}

void world_group_gather_on(Group *group, const Band *bands, const World *world, Isa isa);

INLINE void world_group_gather(Group *group, const World *world, Isa isa) {
    world_group_gather_on(group, NULL, world, isa);
}
