// A set of shapes with ids. Any number of threads may read or copy one; none while it changes.
//
// It has two parts, each with a tree. The static set is the level, which copies share. The dynamic
// set has whatever moves or has changed, so that a frame and a copy cost only that much.
#pragma once

#include "world/dynamic_set.h"
#include "world/players.h"
#include "world/static_set.h"
#include "world/tracks.h"

// All zeros is an empty world.
struct World {
    StaticSet level;
    DynamicSet dynamic;
    List staged;        // Shape; these two are used only while shapes are being added
    List staged_movers; // StagedMover
    int64_t next_id;
    int64_t piece_count;
    int32_t sensor_count;
    int32_t outline_count; // shapes that are not sharp, upright boxes
    Players players;
    Tracks tracks;
    int64_t frame;
};

// The shapes that follow tracks, by rising id.
INLINE int32_t tracked_count(const World *world) { return (int32_t)world->tracks.shapes.count; }
INLINE const TrackedShape *tracked_at(const World *world, int32_t i) {
    return (const TrackedShape *)world->tracks.shapes.items + i;
}

INLINE int32_t world_size(const World *world) {
    return static_size(&world->level) + dynamic_size(&world->dynamic);
}

// A slot is an index that finds a shape in constant time. The level's slots come first, and then
// the dynamic ones. Their order depends on the world's history, so whatever must be repeatable goes
// by ids. Slots and pointers to shapes last until shapes are added, removed, reserved or compacted.
INLINE int32_t first_dynamic_slot(const World *world) { return static_count(&world->level); }

INLINE const Shape *world_shape(const World *world, int32_t slot) {
    int32_t first = first_dynamic_slot(world);
    ASSERT(slot >= 0 && slot < first + dynamic_count(&world->dynamic));
    return USUALLY(slot < first) ? static_shape(&world->level, slot)
                                 : dynamic_shape(&world->dynamic, slot - first);
}

INLINE int32_t world_slot_of(const World *world, const Shape *shape) {
    uintptr_t index = ((uintptr_t)shape - (uintptr_t)world->level.shapes.items) / sizeof(Shape);
    if (index < world->level.shapes.count) return (int32_t)index;
    return first_dynamic_slot(world) + (int32_t)(shape - dynamic_shape(&world->dynamic, 0));
}

// The first slot in use after `slot`, or -1. Start at -1 to visit every shape.
int32_t world_next_slot(const World *world, int32_t slot);

// The slot of an id, or -1.
INLINE int32_t world_find(const World *world, int64_t id) {
    int32_t index = dynamic_find(&world->dynamic, id);
    return index < 0 ? static_find(&world->level, id) : first_dynamic_slot(world) + index;
}

// The same, but quicker when the answer is `likely`, which may be any number. Shapes that move
// together are mostly named in the order of their slots.
INLINE int32_t world_find_near(const World *world, int64_t id, int32_t likely) {
    uint32_t index = (uint32_t)likely - (uint32_t)first_dynamic_slot(world);
    if (index < world->dynamic.shapes.count) {
        const Shape *shape = dynamic_shape(&world->dynamic, (int32_t)index);
        if (shape->id == id && !shape_is_removed(shape)) return likely;
    }
    return world_find(world, id);
}

// For a shape that is a body.
INLINE const BodyRecord *world_body(const World *world, const Shape *shape) {
    ASSERT(shape_is_body(shape));
    int32_t index = (int32_t)(shape - dynamic_shape(&world->dynamic, 0));
    return &dynamic_kinematics(&world->dynamic, index)->body;
}

// NULL for a body, and for a shape that is at its local coordinates.
INLINE const Placement *world_placement(const World *world, const Shape *shape) {
    int32_t index = world_slot_of(world, shape) - first_dynamic_slot(world);
    return index < 0 || shape_is_body(shape)
               ? NULL
               : dynamic_kinematics(&world->dynamic, index)->placement;
}

// Appends the ids whose category meets `mask`, sorted, to a list of int64_t. False without memory.
bool world_ids(const World *world, uint32_t mask, List *ids);
// Appends the slots of all bodies, by rising id, to a list of int32_t. False without memory.
bool world_list_bodies(const World *world, List *slots);
// False for an empty world.
bool world_bounds(const World *world, Box *bounds);

// `copy` is empty. Without memory, false and it stays so.
bool world_copy(World *copy, const World *world);
// The same, for heroes that are to move as if they were alone.
bool world_copy_without_players(World *copy, const World *world);
// Frees what `world` holds, and gives it what `copy` held.
void world_replace(World *world, const World *copy);
void world_free(World *world);

// NULL if the world is consistent, or else what is wrong.
const char *world_check(const World *world);

// Adding shapes (add.c).

// Adding is in two steps, so that many shapes cost one build. world_stage() gives room for `count`
// shapes, or NULL without memory. The caller fills it in order, with rising ids of at least
// `next_id`.
Shape *world_stage(World *world, int64_t count);
// Moves a staged shape, which has its id, from its local coordinates into a pose. False without
// memory.
bool world_pose_staged(World *world, Shape *staged, Pose pose);
// Fills a staged shape with a body. Without memory, false and nothing to free.
bool world_stage_body(World *world, Shape *staged, int64_t id, const BodyRecord *record,
                      ShapeOptions options);
// Frees the first `count` staged shapes, in place of adding them.
void world_unstage(World *world, int32_t count);
// Without memory or when interrupted, false: the staged shapes are freed and the world is as it
// was. The interrupt may read or copy the world.
bool world_commit(World *world, int32_t count, const Interrupt *interrupt);

// Reclaims memory after a change to `count` shapes, at a cost in proportion to the changes made. It
// is never needed for right answers, and cannot fail.
void world_compact(World *world, int32_t count);

// Updates the world's totals for a shape that is added, with a `change` of 1, or removed, with -1.
INLINE void world_count_shape(World *world, const Shape *shape, int change) {
    world->piece_count += (int64_t)change * shape_piece_count(shape);
    if (shape->traits & IS_SENSOR) world->sensor_count += change;
    if (!shape_is_aabb(shape)) world->outline_count += change;
}

// Changing shapes (edit.c).

// Keeps the first of each slot, and returns how many that leaves, or -1 without memory.
int32_t drop_repeated_slots(int32_t *slots, int32_t count);

// In these changes, slots are distinct and in use. A `stride` is 1 for a value per slot, and 0 for
// one in all. Those that give a bool give false without memory, and the world is then as it was. If
// their `slots` is not const they rewrite it, because a shape that leaves the level gets a new
// slot.

// Allocates all the memory that moving these shapes needs, and turning them too if `turning`. After
// it, no call that moves them can fail, or changes a slot or a pointer to a shape. Other shapes
// keep their slots. Bodies are always ready.
bool world_reserve_moves(World *world, int32_t *slots, int32_t count, bool turning);

// For reserved shapes that are not bodies. Setting an earlier pose again undoes all moves exactly.
Pose world_pose(const World *world, int32_t slot);
void world_set_poses(World *world, const int32_t *slots, int32_t count, const Pose *poses);
// The caller then refits the dynamic set.
void world_set_translation(World *world, int32_t slot, Translation translation);

// These three are for bodies. A position is within MAX_COORDINATE.
void world_change_bodies(World *world, const int32_t *slots, int32_t count,
                         const BodyChange *change);
INLINE void world_set_positions(World *world, const int32_t *slots, int32_t count,
                                const Vec *positions) {
    world_change_bodies(world, slots, count,
                        &(BodyChange){.positions = positions, .position_stride = 1});
}

// Gives a body a new record, whose radius may differ too. False without memory.
bool world_replace_body(World *world, int32_t slot, const BodyRecord *record);

// New options for some shapes. What is NULL stays as it is.
typedef struct {
    const uint32_t *category;
    const OneWay *one_way;
    const bool *sensor;
} OptionChange;

// It cannot fail if all the shapes are bodies.
bool world_change_options(World *world, int32_t *slots, int32_t count, OptionChange change);
bool world_remove(World *world, const int32_t *slots, int32_t count);
// The boxes become the shapes' local geometry, and their poses are reset. A body takes its position
// and size from its box.
bool world_set_boxes(World *world, int32_t *slots, int32_t count, const Box *boxes, int stride);
// Adds to the shapes' poses, or to the positions of bodies.
bool world_translate(World *world, int32_t *slots, int32_t count, const Vec *deltas, int stride);

// Whether world_translate() would keep a shape within MAX_COORDINATE, and a body legal.
bool world_fits_translated(const World *world, const Shape *shape, Vec delta);
// The same, but quick for a shape that stays too far inside the limit for rounding to matter.
INLINE bool world_can_translate(const World *world, const Shape *shape, Vec delta) {
    return (!shape_is_body(shape) &&
            box_norm_inf(shape->piece.bounds) + vec_norm_inf(delta) <= MAX_COORDINATE / 2) ||
           world_fits_translated(world, shape, delta);
}

// The same two for turns, of shapes that are not bodies.
bool world_rotate(World *world, int32_t *slots, int32_t count, const Turn *turns, int stride);
bool world_can_rotate(const World *world, const Shape *shape, Turn turn);
