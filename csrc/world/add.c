// Adding shapes, and rebuilding the level, which is the static set.
//
// A new shape that does not move is appended to the level while that is open. Otherwise it waits in
// the dynamic set, until enough are waiting to pay for a rebuild.
#include "world/world.h"

#include "base/sort.h"

// A staged shape that is a body, or has a pose.
typedef struct {
    int32_t index;
    Kinematics kinematics;
} StagedMover;

// Storage for this many staged shapes is kept between calls. A level of this many is quick to
// rebuild.
enum { FEW_SHAPES = 256 };

static Shape *staged_shapes(const World *world) { return world->staged.items; }

Shape *world_stage(World *world, int64_t count) {
    ASSERT(count >= 0 && world->staged.count == 0);
    if (count > TREE_MAX_ITEMS - static_count(&world->level) - dynamic_count(&world->dynamic))
        return NULL;
    world->staged.cache_aligned = true;
    if (!list_reserve(&world->staged, count ? (size_t)count : 1, sizeof(Shape))) return NULL;
    return staged_shapes(world);
}

static bool stage_mover(World *world, const Shape *staged, Kinematics kinematics) {
    StagedMover *mover = list_push(&world->staged_movers, sizeof *mover);
    if (mover) *mover = (StagedMover){(int32_t)(staged - staged_shapes(world)), kinematics};
    return mover != NULL;
}

bool world_pose_staged(World *world, Shape *staged, Pose pose) {
    Placement *placement = shape_new_placement(staged);
    if (!placement || (pose_is_turned(&pose) && !shape_reserve_turn(staged, placement)) ||
        !stage_mover(world, staged, (Kinematics){.placement = placement, .moves = true})) {
        placement_free(placement);
        return false;
    }
    placement->pose = pose;
    shape_set_pose(staged, placement);
    return true;
}

bool shape_of_body(const BodyRecord *record, int64_t id, ShapeOptions options, Shape *shape) {
    *shape = shape_of_box(body_of_record(record).box, options);
    shape->id = id;
    shape->traits ^= IS_BODY | IS_SCENERY;
    shape->kind = (uint8_t)body_record_kind(record);
    return shape_grow(shape, record->radius);
}

bool world_stage_body(World *world, Shape *staged, int64_t id, const BodyRecord *record,
                      ShapeOptions options) {
    if (!shape_of_body(record, id, options, staged)) return false;
    if (stage_mover(world, staged, (Kinematics){.body = *record, .moves = true})) return true;
    shape_free(staged);
    return false;
}

static void end_staging(World *world) {
    world->staged.count = 0;
    if (world->staged.capacity > FEW_SHAPES) list_free(&world->staged);
    list_free(&world->staged_movers);
}

void world_unstage(World *world, int32_t count) {
    StagedMover *movers = world->staged_movers.items;
    for (size_t i = 0; i < world->staged_movers.count; i++)
        dynamic_discard(&staged_shapes(world)[movers[i].index], &movers[i].kinematics);
    for (int32_t i = 0; i < count; i++) shape_free(&staged_shapes(world)[i]);
    end_staging(world);
}

// Moves staged shapes into the storage that the dynamic set has reserved: all of them, or only
// those that move. The rest stay in `staged`, which counts them.
static void move_to_dynamic(World *world, int32_t count, bool all) {
    const StagedMover *movers = world->staged_movers.items;
    size_t mover = 0;
    int32_t next = dynamic_count(&world->dynamic);
    if (!all && world->staged_movers.count == 0) {
        world->staged.count = (size_t)count;
        return;
    }
    for (int32_t i = 0; i < count; i++) {
        bool moves = mover < world->staged_movers.count && movers[mover].index == i;
        if (moves || all) {
            *dynamic_shape(&world->dynamic, next) = staged_shapes(world)[i];
            *dynamic_kinematics(&world->dynamic, next++) =
                moves ? movers[mover++].kinematics : (Kinematics){0};
        } else {
            staged_shapes(world)[world->staged.count++] = staged_shapes(world)[i];
        }
    }
    world->staged_movers.count = 0;
}

static bool is_waiting(const DynamicSet *set, int32_t index) {
    return !shape_is_removed(dynamic_shape(set, index)) && !dynamic_kinematics(set, index)->moves;
}

// Copies the shapes that have never moved to `shapes`, by rising id. Without memory false, though
// all of `shapes` can be freed.
static bool copy_still_shapes(const World *world, Shape *shapes) {
    const StaticSet *level = &world->level;
    const DynamicSet *dynamic = &world->dynamic;
    memset(shapes, 0, (size_t)(static_size(level) + dynamic->still_count) * sizeof *shapes);
    int64_t *waiting = memory_new((size_t)dynamic->still_count, sizeof *waiting);
    if (!waiting) return false;
    size_t count = 0, next = 0;
    for (int32_t i = 0; i < dynamic_count(dynamic); i++)
        if (is_waiting(dynamic, i)) waiting[count++] = dynamic_shape(dynamic, i)->id;
    sort_int64(waiting, count);
    bool whole = true;
    for (int32_t i = 0; whole && (i < static_count(level) || next < count);) {
        if (next < count &&
            (i == static_count(level) || waiting[next] < static_shape(level, i)->id)) {
            whole = shape_copy(shapes++,
                               dynamic_shape(dynamic, dynamic_find(dynamic, waiting[next++])));
        } else if (!static_is_hidden(level, i++)) {
            whole = shape_copy(shapes++, static_shape(level, i - 1));
        }
    }
    memory_free(waiting);
    return whole;
}

// Builds a level of the world's still shapes, followed by those that `staged` counts. The world
// stays as it is, because the interrupt may read it. On failure `staged` counts what there is to
// free.
static bool build_level(World *world, StaticSet *level, const Interrupt *interrupt) {
    List *shapes = &world->staged;
    size_t old = (size_t)static_size(&world->level) + (size_t)world->dynamic.still_count;
    shapes->cache_aligned = true;
    if (old > 0) {
        if (!list_reserve(shapes, old, sizeof(Shape))) return false;
        memmove(staged_shapes(world) + old, shapes->items, shapes->count * sizeof(Shape));
        shapes->count += old;
        if (!copy_still_shapes(world, shapes->items)) return false;
    }
    return static_build(level, shapes, interrupt);
}

static void replace_level(World *world, const StaticSet *level) {
    static_release(&world->level);
    world->level = *level;
    for (int32_t i = 0; i < dynamic_count(&world->dynamic); i++)
        if (is_waiting(&world->dynamic, i)) dynamic_remove(&world->dynamic, i);
    dynamic_compact(&world->dynamic);
}

// On failure, `staged` counts the shapes that are still to be freed. The cost of a rebuild is
// measured in pieces, since a polygon's edges are copied too.
static bool add_staged(World *world, int32_t count, int64_t pieces, const Interrupt *interrupt) {
    DynamicSet *dynamic = &world->dynamic;
    int32_t movers = (int32_t)world->staged_movers.count;
    bool appends = movers == 0 && static_is_open(&world->level);
    int64_t waiting = pieces - movers + (appends ? 0 : dynamic->still_count);
    bool builds =
        movers < count && is_bulk(waiting, world->level.piece_count + dynamic_size(dynamic));
    world->staged.count = (size_t)count;
    if (appends && !builds) return static_append(&world->level, staged_shapes(world), count);

    int32_t added = builds ? movers : count;
    if (!dynamic_reserve(dynamic, added)) return false;
    world->staged.count = 0;
    move_to_dynamic(world, count, !builds);
    StaticSet level = {0};
    if ((!builds || build_level(world, &level, interrupt)) &&
        dynamic_commit(dynamic, added, interrupt)) {
        if (builds) replace_level(world, &level);
        return true;
    }
    static_release(&level);
    for (int32_t i = dynamic_count(dynamic); i < dynamic_count(dynamic) + added; i++)
        dynamic_discard(dynamic_shape(dynamic, i), dynamic_kinematics(dynamic, i));
    return false;
}

bool world_commit(World *world, int32_t count, const Interrupt *interrupt) {
    if (count == 0) return true;
    ASSERT(staged_shapes(world)[0].id >= world->next_id);
    World added = {0};
    for (int32_t i = 0; i < count; i++) world_count_shape(&added, &staged_shapes(world)[i], 1);
    int64_t next_id = staged_shapes(world)[count - 1].id + 1;
    if (!add_staged(world, count, added.piece_count, interrupt)) {
        world_unstage(world, (int32_t)world->staged.count);
        return false;
    }
    end_staging(world);
    world->piece_count += added.piece_count;
    world->sensor_count += added.sensor_count;
    world->outline_count += added.outline_count;
    world->next_id = next_id;
    return true;
}

// A level that is mostly hidden is no slower than it was whole. So it is rebuilt only when that
// costs about as much as the change itself.
void world_compact(World *world, int32_t count) {
    int64_t still = world->level.piece_count + world->dynamic.still_count;
    if (world->level.hidden_count > static_size(&world->level) &&
        still <= FEW_SHAPES + (2 * (int64_t)count)) {
        StaticSet level = {0};
        if (build_level(world, &level, NULL)) replace_level(world, &level);
        world_unstage(world, (int32_t)world->staged.count);
    }
    dynamic_compact(&world->dynamic);
}
