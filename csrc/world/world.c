#include "world/world.h"

static Shape new_shape(ShapeKind kind, Piece piece, ShapeOptions options) {
    unsigned traits =
        (options.sensor ? IS_SENSOR : IS_BLOCKER) | one_way_trait(options.one_way) | IS_STILL;
    return (Shape){.piece = piece,
                   .category = options.category,
                   .traits = (uint16_t)traits,
                   .kind = (uint8_t)kind,
                   .one_way = (uint8_t)options.one_way};
}

Shape shape_of_box(Box box, ShapeOptions options) {
    return new_shape(SHAPE_BOX, piece_of_box(box), options);
}

Shape shape_of_segment(Segment segment, ShapeOptions options) {
    return new_shape(SHAPE_SEGMENT, piece_of_segment(segment), options);
}

Shape shape_of_outline(Outline *outline, ShapeOptions options) {
    Shape shape = new_shape(SHAPE_POLYGON, piece_of_box(outline_bounds(outline)), options);
    shape.outline = outline;
    return shape;
}

static bool slot_bounds(const void *shapes, int32_t slot, Box *bounds) {
    const Shape *shape = (const Shape *)shapes + slot;
    *bounds = shape->piece.bounds;
    return !shape_is_removed(shape);
}

static bool rebuild(World *world, int32_t slot_count) {
    return tree_build(&world->tree, slot_count, slot_bounds, world_shapes(world));
}

// Past this share of the world, one build is cheaper than editing the tree.
static bool is_bulk(const World *world, int32_t count) {
    return count > 8 + (world_size(world) / 4);
}

// Without memory the old tree serves on.
static void rebuild_if_worn(World *world) {
    if (tree_is_worn(&world->tree)) rebuild(world, world_slot_count(world));
}

static void tally(World *world, const Shape *shape, int change) {
    world->piece_count += (int64_t)change * (shape->outline ? shape->outline->count : 1);
    if (shape->traits & IS_SENSOR) world->sensor_count += change;
    if (shape->kind != SHAPE_BOX) world->outline_count += change;
}

Shape *world_stage(World *world, int64_t count) {
    if (count > TREE_MAX_ITEMS - world_slot_count(world)) return NULL;
    world->slots.cache_aligned = true;
    if (!list_reserve(&world->slots, count ? (size_t)count : 1, sizeof(Shape))) return NULL;
    return world_shapes(world) + world->slots.count;
}

static bool insert_each(World *world, int32_t first, int32_t end) {
    for (int32_t slot = first; slot < end; slot++) {
        if (tree_insert(&world->tree, slot, world_shapes(world)[slot].piece.bounds)) continue;
        while (slot-- > first) tree_remove(&world->tree, slot);
        return false;
    }
    return true;
}

bool world_commit(World *world, int32_t count) {
    Shape *shapes = world_shapes(world);
    int32_t first = world_slot_count(world), end = first + count;
    if (!(is_bulk(world, count) ? rebuild(world, end) : insert_each(world, first, end))) {
        for (int32_t slot = first; slot < end; slot++) outline_free(shapes[slot].outline);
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
        outline_free(shape->outline);
        shape->outline = NULL;
        shape->category = 0;
        tree_remove(&world->tree, slots[i]);
    }
    if (world_size(world) < world_slot_count(world) / 2) reclaim_slots(world);
    rebuild_if_worn(world);
}

static void update_tree(World *world, const int32_t *slots, int32_t count) {
    if (is_bulk(world, count) && rebuild(world, world_slot_count(world))) return;
    for (int32_t i = 0; i < count; i++)
        tree_move(&world->tree, slots[i], world_shapes(world)[slots[i]].piece.bounds);
    rebuild_if_worn(world);
}

void world_translate(World *world, const int32_t *slots, int32_t count, const Vec *deltas,
                     int stride) {
    for (int32_t i = 0; i < count; i++, deltas += stride) {
        Shape *shape = &world_shapes(world)[slots[i]];
        shape->piece = piece_shift(&shape->piece, *deltas);
        if (shape->outline) outline_shift(shape->outline, *deltas);
    }
    update_tree(world, slots, count);
}

void world_set_boxes(World *world, const int32_t *slots, int32_t count, const Box *boxes,
                     int stride) {
    for (int32_t i = 0; i < count; i++, boxes += stride)
        world_shapes(world)[slots[i]].piece.bounds = *boxes;
    update_tree(world, slots, count);
}

bool world_bounds(const World *world, Box *bounds) {
    *bounds = (Box){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (int32_t slot = 0; slot < world_slot_count(world); slot++) {
        Box box;
        if (slot_bounds(world_shapes(world), slot, &box)) *bounds = box_union(*bounds, box);
    }
    return world_size(world) > 0;
}

bool world_copy(World *copy, const World *world) {
    Shape *staged = world_stage(copy, world_size(world));
    if (!staged) return false;
    int32_t count = 0;
    bool whole = true;
    for (int32_t slot = 0; slot < world_slot_count(world); slot++) {
        Shape shape = world_shapes(world)[slot];
        if (shape_is_removed(&shape)) continue;
        if (shape.outline) {
            shape.outline = outline_copy(shape.outline);
            whole = whole && shape.outline;
        }
        staged[count++] = shape;
    }
    if (!world_commit(copy, count) || !whole) {
        world_free(copy);
        return false;
    }
    copy->next_id = world->next_id;
    return true;
}

void world_free(World *world) {
    for (int32_t slot = 0; slot < world_slot_count(world); slot++)
        outline_free(world_shapes(world)[slot].outline);
    list_free(&world->slots);
    tree_free(&world->tree);
    *world = (World){0};
}

const char *world_check(const World *world) {
    return tree_check(&world->tree, world_slot_count(world), slot_bounds, world_shapes(world));
}
