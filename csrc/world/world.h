// A set of shapes with ids, in a tree. Any number of threads may read one; none while it changes.
#pragma once

#include "world/placements.h"
#include "world/shape.h"

// All zeros is an empty world.
typedef struct {
    // Shape, by rising id. A removed one keeps its slot until half are so.
    List slots;
    Tree tree;
    Placements placements;
    int64_t next_id;
    int64_t piece_count;
    int32_t sensor_count;
    int32_t outline_count; // segments and polygons
} World;

INLINE Shape *world_shapes(const World *world) { return world->slots.items; }
INLINE int32_t world_slot_count(const World *world) { return (int32_t)world->slots.count; }
INLINE int32_t world_size(const World *world) { return world->tree.item_count; }

// A slot is a number that finds a shape at once. The order of slots means nothing, and depends on
// the world's history: whatever must be repeatable goes by ids. Slots and pointers to shapes last
// until shapes are added, removed or reserved.
INLINE const Shape *world_shape(const World *world, int32_t slot) {
    return &world_shapes(world)[slot];
}
INLINE int32_t world_slot_of(const World *world, const Shape *shape) {
    return (int32_t)(shape - world_shapes(world));
}

// For a shape that is a body.
INLINE const BodyRecord *world_body(const World *world, const Shape *shape) {
    return &placements_find(&world->placements, shape->id)->body;
}

INLINE bool shape_is_removed(const Shape *shape) { return shape->category == 0; }

// Adding is in two steps, so that many shapes cost one build. world_stage() gives room for `count`
// shapes, or NULL without memory. The caller fills it, with rising ids of at least `next_id`.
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
// was. The interrupt may read the world.
bool world_commit(World *world, int32_t count, const Interrupt *interrupt);

// The slot of an id, or -1.
int32_t world_find(const World *world, int64_t id);

// Appends the ids whose category meets `mask`, sorted, to a list of int64_t. False without memory.
bool world_ids(const World *world, uint32_t mask, List *ids);

// Appends the slots of all bodies, by rising id, to a list of int32_t. False without memory.
bool world_list_bodies(const World *world, List *slots);

// Keeps the first of each slot, and returns how many that leaves. It counts as a change.
int32_t world_drop_repeats(World *world, int32_t *slots, int32_t count);

// In these changes, slots are distinct and in use. A `stride` is 1 for a value per slot, and 0 for
// one in all.

// Gets all the memory that moving these shapes needs, and turning them too if `turning`. After it,
// no call that moves them can fail, or changes a slot or a pointer to a shape. It rewrites `slots`,
// but other shapes keep theirs. Bodies are always ready. False without memory; either way, no query
// sees a difference.
bool world_reserve_moves(World *world, int32_t *slots, int32_t count, bool turning);

// For reserved shapes that are not bodies. Setting an earlier pose again undoes all moves exactly.
Pose world_pose(const World *world, int32_t slot);
void world_set_poses(World *world, const int32_t *slots, int32_t count, const Pose *poses);

// These three are for bodies, and cannot fail. A position is within MAX_COORDINATE.
void world_change_bodies(World *world, const int32_t *slots, int32_t count,
                         const BodyChange *change);
INLINE void world_set_positions(World *world, const int32_t *slots, int32_t count,
                                const Vec *positions) {
    world_change_bodies(world, slots, count,
                        &(BodyChange){.positions = positions, .position_stride = 1});
}
// The quick way to move one body within a frame: queries made after it see the body there. It does
// nothing to keep the index fast, so end the frame with world_set_positions().
void world_place_body(World *world, int32_t slot, Vec position);

// This renumbers the slots.
void world_remove(World *world, const int32_t *slots, int32_t count);
void world_set_options(World *world, int32_t slot, ShapeOptions options);
// The boxes become the shapes' local geometry, and their poses are reset. A body takes its position
// and size from its box.
void world_set_boxes(World *world, const int32_t *slots, int32_t count, const Box *boxes,
                     int stride);
// Adds to the shapes' poses, or to the positions of bodies. It reserves the shapes, if the caller
// has not. Without memory, false and the world is as it was.
bool world_translate(World *world, int32_t *slots, int32_t count, const Vec *deltas, int stride);

// Whether world_translate() would keep a shape within MAX_COORDINATE, and a body legal.
bool world_can_translate(const World *world, const Shape *shape, Vec delta);

// False for an empty world.
bool world_bounds(const World *world, Box *bounds);
// `copy` is empty. Without memory or when interrupted, false and it stays so.
bool world_copy(World *copy, const World *world, const Interrupt *interrupt);
void world_free(World *world);

// NULL if the tree agrees with the shapes, or else what is wrong.
const char *world_check(const World *world);
