// Listing, copying and checking a world.
#include "world/world.h"

#include "base/sort.h"

int32_t world_next_slot(const World *world, int32_t slot) {
    int32_t first = first_dynamic_slot(world);
    while (++slot < first + dynamic_count(&world->dynamic))
        if (slot < first ? !static_is_hidden(&world->level, slot)
                         : !shape_is_removed(world_shape(world, slot)))
            return slot;
    return -1;
}

bool world_ids(const World *world, uint32_t mask, List *ids) {
    if (world_size(world) == 0) return true;
    if (!list_reserve(ids, (size_t)world_size(world), sizeof(int64_t))) return false;
    // The dynamic ids are sorted at the far end of the reserved storage, and merged with the
    // level's from there.
    int64_t *next = (int64_t *)ids->items + ids->count, *end = next + world_size(world);
    int64_t *dynamic = end;
    for (int32_t i = dynamic_count(&world->dynamic); i-- > 0;) {
        const Shape *shape = dynamic_shape(&world->dynamic, i);
        if (shape->category & mask) *--dynamic = shape->id;
    }
    sort_int64(dynamic, (size_t)(end - dynamic));
    for (int32_t i = 0; i < static_count(&world->level); i++) {
        const Shape *shape = static_shape(&world->level, i);
        if (!(shape->category & mask) || static_is_hidden(&world->level, i)) continue;
        while (dynamic < end && *dynamic < shape->id) *next++ = *dynamic++;
        *next++ = shape->id;
    }
    while (dynamic < end) *next++ = *dynamic++;
    ids->count = (size_t)(next - (int64_t *)ids->items);
    return true;
}

// A body is dynamic from the start, so the bodies came in the order of their ids.
bool world_list_bodies(const World *world, List *slots) {
    for (int32_t i = 0; i < dynamic_count(&world->dynamic); i++) {
        const Shape *shape = dynamic_shape(&world->dynamic, i);
        if (shape_is_removed(shape) || !shape_is_body(shape)) continue;
        int32_t *slot = list_push(slots, sizeof *slot);
        if (!slot) return false;
        *slot = first_dynamic_slot(world) + i;
    }
    return true;
}

bool world_bounds(const World *world, Box *bounds) {
    *bounds = EMPTY_BOX;
    for (int32_t slot = -1; (slot = world_next_slot(world, slot)) >= 0;)
        *bounds = box_union(*bounds, world_shape(world, slot)->piece.bounds);
    // Which of 0 and -0 a union keeps depends on the order of the slots.
    *bounds = (Box){vec_clear_negative_zero(bounds->min), vec_clear_negative_zero(bounds->max)};
    return world_size(world) > 0;
}

bool world_copy(World *copy, const World *world) {
    *copy = (World){.next_id = world->next_id,
                    .piece_count = world->piece_count,
                    .sensor_count = world->sensor_count,
                    .outline_count = world->outline_count,
                    .frame = world->frame};
    if (static_share(&copy->level, &world->level) &&
        dynamic_copy(&copy->dynamic, &world->dynamic) &&
        players_copy(&copy->players, &world->players) && tracks_copy(&copy->tracks, &world->tracks))
        return true;
    world_free(copy);
    return false;
}

bool world_copy_without_players(World *copy, const World *world) {
    if (!world_copy(copy, world)) return false;
    // Removing a body needs no memory, since it is not in the level.
    for (size_t i = world->players.records.count; i-- > 0;)
        world_remove(copy, &(int32_t){world_find(copy, player_at(&world->players, i)->id)}, 1);
    return true;
}

void world_replace(World *world, const World *copy) {
    // Serials are not rolled back, or a player that the copy lacks could be mistaken for a new one.
    int64_t next_serial = world->players.next_serial;
    world_free(world);
    *world = *copy;
    if (world->players.next_serial < next_serial) world->players.next_serial = next_serial;
}

void world_free(World *world) {
    static_release(&world->level);
    dynamic_free(&world->dynamic);
    players_free(&world->players);
    tracks_free(&world->tracks);
    list_free(&world->staged);
    list_free(&world->staged_movers);
    *world = (World){0};
}

const char *world_check(const World *world) {
    const char *fault = static_check(&world->level);
    if (!fault) fault = dynamic_check(&world->dynamic);
    if (!fault) fault = tracks_check(world);
    if (fault) return fault;
    for (size_t i = 0; i < world->players.records.count; i++) {
        int32_t slot = world_find(world, player_at(&world->players, i)->id);
        if (slot < 0 || !shape_is_body(world_shape(world, slot))) return "a player has no body";
    }
    World counts = {0};
    for (int32_t slot = -1; (slot = world_next_slot(world, slot)) >= 0;) {
        const Shape *shape = world_shape(world, slot);
        if (world_find(world, shape->id) != slot) return "two shapes have one id";
        world_count_shape(&counts, shape, 1);
    }
    return counts.piece_count == world->piece_count && counts.sensor_count == world->sensor_count &&
                   counts.outline_count == world->outline_count
               ? NULL
               : "the shapes are miscounted";
}
