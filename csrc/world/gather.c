#include "world/gather.h"

int gather_both(const World *world, Box region, Tags wanted, int32_t slots[GATHER_CAPACITY]) {
    int in_level = tree_gather(&world->level.tree, region, slots);
    if (in_level < 0) return -1;
    int count = 0;
    for (int i = 0; i < in_level; i++) {
        slots[count] = slots[i];
        count += !static_is_hidden(&world->level, slots[i]);
    }
    TagWalk walk;
    tag_walk_start(&walk, &world->dynamic.tree, region, wanted);
    for (int32_t index; (index = tag_walk_next(&walk)) >= 0;) {
        if (count == GATHER_CAPACITY) return -1;
        slots[count++] = first_dynamic_slot(world) + index;
    }
    return count;
}

// Makes `part` the same queries as `group`, gathered from one tree.
static void gather_part(Group *part, const Group *group, const Band *bands, const Tree *tree,
                        Isa isa) {
    part->size = group->size;
    memcpy(part->queries, group->queries, (size_t)group->size * sizeof(Nearby));
    group_gather_on(part, bands, tree, isa);
}

void world_group_gather_on(Group *group, const Band *bands, const World *world, Isa isa) {
    if (is_level_alone(world)) {
        group_gather_on(group, bands, &world->level.tree, isa);
        return;
    }
    Group level, dynamic;
    gather_part(&level, group, bands, &world->level.tree, isa);
    gather_part(&dynamic, group, bands, &world->dynamic.tree, isa);
    int total = 0, first = first_dynamic_slot(world);
    for (int i = 0; i < group->size; i++) {
        const Nearby *still = &level.queries[i], *moving = &dynamic.queries[i];
        Nearby *both = &group->queries[i];
        int start = total, most = still->count + moving->count;
        both->items = group->items + start;
        both->count = -1;
        if (still->count < 0 || moving->count < 0 || most > GATHER_CAPACITY ||
            start + most > GROUP_CAPACITY)
            continue;
        for (int k = 0; k < still->count; k++) {
            group->items[total] = still->items[k];
            group->owner[total] = (uint8_t)i;
            total += !static_is_hidden(&world->level, still->items[k]);
        }
        for (int k = 0; k < moving->count; k++, total++) {
            group->items[total] = first + moving->items[k];
            group->owner[total] = (uint8_t)i;
        }
        both->count = total - start;
    }
    group->total = total;
}
