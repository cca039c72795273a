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
    int32_t outline_count; // shapes that are not sharp, upright boxes
} World;

INLINE Shape *world_shapes(const World *world) { return world->slots.items; }
INLINE int32_t world_slot_count(const World *world) { return (int32_t)world->slots.count; }
INLINE int32_t world_size(const World *world) { return world->tree.item_count; }
INLINE bool shape_is_removed(const Shape *shape) { return shape->category == 0; }

// Adding is in two steps, so that many shapes cost one build. world_stage() gives room for `count`
// shapes, or NULL without memory. The caller fills it, with rising ids of at least `next_id`.
Shape *world_stage(World *world, int64_t count);
// Moves a staged shape, which has its id, from its local coordinates into a pose. False without
// memory.
bool world_pose_staged(World *world, Shape *staged, Pose pose);
// Frees the first `count` staged shapes, in place of adding them.
void world_unstage(World *world, int32_t count);
// Without memory or when interrupted, false: the staged shapes are freed and the world is as it
// was. The interrupt may read the world.
bool world_commit(World *world, int32_t count, const Interrupt *interrupt);

// The slot of an id, or -1.
int32_t world_find(const World *world, int64_t id);

// Appends the ids whose category meets `mask`, sorted, to a list of int64_t. False without memory.
bool world_ids(const World *world, uint32_t mask, List *ids);

// Keeps the first of each slot, and returns how many that leaves. It counts as a change.
int32_t world_drop_repeats(World *world, int32_t *slots, int32_t count);

// In these changes, slots are distinct and in use. A `stride` is 1 for a value per slot, and 0 for
// one in all.

// This renumbers the slots.
void world_remove(World *world, const int32_t *slots, int32_t count);
void world_set_options(World *world, int32_t slot, ShapeOptions options);
// The boxes become the shapes' local geometry, and their poses are reset.
void world_set_boxes(World *world, const int32_t *slots, int32_t count, const Box *boxes,
                     int stride);
// Adds to the shapes' poses. Without memory, false and the world is as it was.
bool world_translate(World *world, const int32_t *slots, int32_t count, const Vec *deltas,
                     int stride);

// Whether world_translate() would keep a shape within MAX_COORDINATE.
bool world_can_translate(const World *world, const Shape *shape, Vec delta);

// The same two for turns.
bool world_rotate(World *world, int32_t *slots, int32_t count, const Turn *turns, int stride);
bool world_can_rotate(const World *world, const Shape *shape, Turn turn);

// False for an empty world.
bool world_bounds(const World *world, Box *bounds);
// `copy` is empty. Without memory or when interrupted, false and it stays so.
bool world_copy(World *copy, const World *world, const Interrupt *interrupt);
void world_free(World *world);

// NULL if the tree agrees with the shapes, or else what is wrong.
const char *world_check(const World *world);
