#include "world/world.h"

static bool slot_bounds(const void *shapes, int32_t slot, Box *bounds) {
    const Shape *shape = (const Shape *)shapes + slot;
    *bounds = shape->piece.bounds;
    return !shape_is_removed(shape);
}

static bool rebuild(World *world, int32_t slot_count, const Interrupt *interrupt) {
    return tree_build(&world->tree, slot_count, slot_bounds, world_shapes(world), interrupt);
}

// Past this share of the world, one pass over the whole tree is cheaper than editing it.
static bool is_bulk(const World *world, int32_t count) {
    return count > 8 + (world_size(world) / 4);
}

// Without memory the old tree serves on.
static void rebuild_if_worn(World *world) {
    if (tree_is_worn(&world->tree)) rebuild(world, world_slot_count(world), NULL);
}

static void tally(World *world, const Shape *shape, int change) {
    world->piece_count += (int64_t)change * (shape->outline ? shape->outline->count : 1);
    if (shape->traits & IS_SENSOR) world->sensor_count += change;
    if (!shape_is_box(shape)) world->outline_count += change;
}

Shape *world_stage(World *world, int64_t count) {
    if (count > TREE_MAX_ITEMS - world_slot_count(world)) return NULL;
    world->slots.cache_aligned = true;
    if (!list_reserve(&world->slots, count ? (size_t)count : 1, sizeof(Shape))) return NULL;
    return world_shapes(world) + world->slots.count;
}

static void discard(World *world, Shape *shape) {
    placements_remove(&world->placements, shape->id);
    shape_free(shape);
}

void world_unstage(World *world, int32_t count) {
    for (int32_t i = 0; i < count; i++)
        discard(world, &world_shapes(world)[world_slot_count(world) + i]);
}

// A shape with no placement is at its local coordinates, and gets one that says so. NULL without
// memory.
INLINE Placement *placement_for(World *world, const Shape *shape) {
    Placement *placement = placements_find(&world->placements, shape->id);
    if (placement) return placement;
    int32_t count = shape_point_count(shape);
    placement = placements_add(&world->placements, shape->id, count);
    for (int32_t i = 0; placement && i < count; i++) placement->local[i] = shape_point(shape, i);
    return placement;
}

static void set_pose(Shape *shape, Placement *placement, Pose pose) {
    placement->pose = pose;
    shape_set_pose(shape, placement->local, &pose);
}

bool world_pose_staged(World *world, Shape *staged, Pose pose) {
    Placement *placement = placement_for(world, staged);
    if (placement) set_pose(staged, placement, pose);
    return placement != NULL;
}

static void set_body(Shape *shape, Placement *placement, BodyRecord record) {
    placement->body = record;
    shape->piece.bounds = body_of_record(&record).box;
}

bool world_stage_body(World *world, Shape *staged, int64_t id, const BodyRecord *record,
                      ShapeOptions options) {
    *staged = shape_of_box(body_of_record(record).box, options);
    staged->id = id;
    staged->traits ^= IS_BODY | IS_SCENERY;
    Placement *placement = placement_for(world, staged);
    if (placement) placement->body = *record;
    return placement != NULL;
}

static bool insert_each(World *world, int32_t first, int32_t end) {
    for (int32_t slot = first; slot < end; slot++) {
        if (tree_insert(&world->tree, slot, world_shapes(world)[slot].piece.bounds)) continue;
        while (slot-- > first) tree_remove(&world->tree, slot);
        return false;
    }
    return true;
}

bool world_commit(World *world, int32_t count, const Interrupt *interrupt) {
    Shape *shapes = world_shapes(world);
    int32_t first = world_slot_count(world), end = first + count;
    if (!(is_bulk(world, count) ? rebuild(world, end, interrupt)
                                : insert_each(world, first, end))) {
        world_unstage(world, count);
        return false;
    }
    for (int32_t slot = first; slot < end; slot++) tally(world, &shapes[slot], 1);
    if (count > 0) world->next_id = shapes[end - 1].id + 1;
    world->slots.count = (size_t)end;
    rebuild_if_worn(world);
    return true;
}

int32_t world_find(const World *world, int64_t id) {
    const Shape *shapes = world_shapes(world);
    if (id < 0 || world->slots.count == 0) return -1;
    // Until slots are reclaimed, a shape's slot is its id; after that it is lower.
    int32_t low = 0,
            high = id < world_slot_count(world) ? (int32_t)id : world_slot_count(world) - 1;
    if (shapes[high].id == id) low = high;
    while (low < high) {
        int32_t middle = low + ((high - low) / 2);
        if (shapes[middle].id < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return shapes[low].id == id && !shape_is_removed(&shapes[low]) ? low : -1;
}

bool world_ids(const World *world, uint32_t mask, List *ids) {
    if (!list_reserve(ids, (size_t)world_size(world), sizeof(int64_t))) return false;
    for (int32_t slot = 0; slot < world_slot_count(world); slot++) {
        const Shape *shape = &world_shapes(world)[slot];
        if (shape->category & mask) ((int64_t *)ids->items)[ids->count++] = shape->id;
    }
    return true;
}

bool world_list_bodies(const World *world, List *slots) {
    for (int32_t slot = 0; slot < world_slot_count(world); slot++) {
        const Shape *shape = world_shape(world, slot);
        if (shape_is_removed(shape) || !shape_is_body(shape)) continue;
        int32_t *place = list_push(slots, sizeof *place);
        if (!place) return false;
        *place = slot;
    }
    return true;
}

int32_t world_drop_repeats(World *world, int32_t *slots, int32_t count) {
    Shape *shapes = world_shapes(world);
    int32_t kept = 0;
    for (int32_t i = 0; i < count; i++) {
        if (!(shapes[slots[i]].traits & IS_SEEN)) slots[kept++] = slots[i];
        shapes[slots[i]].traits |= IS_SEEN;
    }
    for (int32_t i = 0; i < kept; i++) shapes[slots[i]].traits ^= IS_SEEN;
    return kept;
}

static void reclaim_slots(World *world) {
    Shape *shapes = world_shapes(world);
    int32_t kept = 0;
    for (int32_t slot = 0; slot < world_slot_count(world); slot++) {
        if (shape_is_removed(&shapes[slot])) continue;
        if (slot != kept) tree_renumber(&world->tree, slot, kept);
        shapes[kept++] = shapes[slot];
    }
    world->slots.count = (size_t)kept;
}

void world_remove(World *world, const int32_t *slots, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        Shape *shape = &world_shapes(world)[slots[i]];
        tally(world, shape, -1);
        discard(world, shape);
        shape->category = 0;
        tree_remove(&world->tree, slots[i]);
    }
    if (world_size(world) < world_slot_count(world) / 2) reclaim_slots(world);
    rebuild_if_worn(world);
}

static void update_tree(World *world, const int32_t *slots, int32_t count) {
    if (is_bulk(world, count)) {
        int32_t slot_count = world_slot_count(world);
        // Without memory, the refitted tree serves on.
        if (!tree_refit(&world->tree, slot_count, slot_bounds, world_shapes(world)))
            rebuild(world, slot_count, NULL);
        return;
    }
    for (int32_t i = 0; i < count; i++)
        tree_move(&world->tree, slots[i], world_shapes(world)[slots[i]].piece.bounds);
    rebuild_if_worn(world);
}

void world_set_options(World *world, int32_t slot, ShapeOptions options) {
    Shape *shape = &world_shapes(world)[slot];
    tally(world, shape, -1);
    shape_set_options(shape, options);
    tally(world, shape, 1);
}

void world_set_boxes(World *world, const int32_t *slots, int32_t count, const Box *boxes,
                     int stride) {
    for (int32_t i = 0; i < count; i++, boxes += stride) {
        Shape *shape = &world_shapes(world)[slots[i]];
        if (shape_is_body(shape)) {
            Placement *placement = placements_find(&world->placements, shape->id);
            set_body(shape, placement, body_record_in_box(placement->body, *boxes));
            continue;
        }
        placements_remove(&world->placements, shape->id);
        shape->piece.bounds = *boxes;
    }
    update_tree(world, slots, count);
}

bool world_reserve_moves(World *world, int32_t *slots, int32_t count, bool turning) {
    // A new placement moves nothing, so those made before a failure can stay.
    for (int32_t i = 0; i < count; i++)
        if (!placement_for(world, world_shape(world, slots[i]))) return false;
    return true;
}

Pose world_pose(const World *world, int32_t slot) {
    return placements_find(&world->placements, world_shape(world, slot)->id)->pose;
}

void world_set_poses(World *world, const int32_t *slots, int32_t count, const Pose *poses) {
    for (int32_t i = 0; i < count; i++) {
        Shape *shape = &world_shapes(world)[slots[i]];
        set_pose(shape, placements_find(&world->placements, shape->id), poses[i]);
    }
    update_tree(world, slots, count);
}

void world_change_bodies(World *world, const int32_t *slots, int32_t count,
                         const BodyChange *change) {
    for (int32_t i = 0; i < count; i++) {
        Shape *shape = &world_shapes(world)[slots[i]];
        Placement *placement = placements_find(&world->placements, shape->id);
        set_body(shape, placement, body_record_changed(placement->body, change, i));
    }
    update_tree(world, slots, count);
}

void world_place_body(World *world, int32_t slot, Vec position) {
    world_set_positions(world, &slot, 1, &position);
}

bool world_translate(World *world, int32_t *slots, int32_t count, const Vec *deltas, int stride) {
    if (!world_reserve_moves(world, slots, count, false)) return false;
    for (int32_t i = 0; i < count; i++, deltas += stride) {
        Shape *shape = &world_shapes(world)[slots[i]];
        Placement *placement = placements_find(&world->placements, shape->id);
        if (shape_is_body(shape)) {
            placement->body.position = vec_add(placement->body.position, *deltas);
            set_body(shape, placement, placement->body);
        } else {
            set_pose(shape, placement, pose_translated(placement->pose, *deltas));
        }
    }
    update_tree(world, slots, count);
    return true;
}

bool world_can_translate(const World *world, const Shape *shape, Vec delta) {
    if (shape_is_body(shape)) {
        BodyRecord record = *world_body(world, shape);
        record.position = vec_add(record.position, delta);
        return body_record_is_legal(&record);
    }
    double reach = box_magnitude(box_shift(shape->piece.bounds, delta));
    if (reach <= MAX_COORDINATE / 2) return true; // too far inside for rounding to matter
    const Placement *placement = placements_find(&world->placements, shape->id);
    if (!placement) return reach <= MAX_COORDINATE;
    Pose pose = pose_translated(placement->pose, delta);
    for (int32_t i = 0; i < shape_point_count(shape); i++)
        if (vec_magnitude(pose_apply(&pose, placement->local[i])) > MAX_COORDINATE) return false;
    return true;
}

bool world_bounds(const World *world, Box *bounds) {
    *bounds = (Box){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (int32_t slot = 0; slot < world_slot_count(world); slot++) {
        Box box;
        if (slot_bounds(world_shapes(world), slot, &box)) *bounds = box_union(*bounds, box);
    }
    return world_size(world) > 0;
}

static bool copy_placement(World *copy, const World *world, const Shape *shape) {
    const Placement *original = placements_find(&world->placements, shape->id);
    if (!original) return true;
    int32_t count = shape_point_count(shape);
    Placement *placement = placements_add(&copy->placements, shape->id, count);
    if (!placement) return false;
    placement->pose = original->pose;
    placement->body = original->body;
    memcpy(placement->local, original->local, (size_t)count * sizeof(Vec));
    return true;
}

bool world_copy(World *copy, const World *world, const Interrupt *interrupt) {
    Shape *staged = world_stage(copy, world_size(world));
    if (!staged) return false;
    int64_t next_id = world->next_id;
    int32_t count = 0;
    bool whole = true;
    for (int32_t slot = 0; whole && slot < world_slot_count(world); slot++) {
        const Shape *shape = &world_shapes(world)[slot];
        if (!shape_is_removed(shape))
            whole = shape_copy(&staged[count++], shape) && copy_placement(copy, world, shape);
    }
    if (!whole) world_unstage(copy, count);
    if (!whole || !world_commit(copy, count, interrupt)) {
        world_free(copy);
        return false;
    }
    copy->next_id = next_id;
    return true;
}

void world_free(World *world) {
    for (int32_t slot = 0; slot < world_slot_count(world); slot++)
        shape_free(&world_shapes(world)[slot]);
    list_free(&world->slots);
    tree_free(&world->tree);
    placements_free(&world->placements);
    *world = (World){0};
}

const char *world_check(const World *world) {
    return tree_check(&world->tree, world_slot_count(world), slot_bounds, world_shapes(world));
}
