// The shapes that one world has to itself: bodies, whatever has moved or changed, and what was
// added while the level was closed. Their tree is refitted as they move.
#pragma once

#include "base/int_map.h"
#include "tree/tags.h"
#include "world/body_record.h"

// What a dynamic shape has besides what queries read. All zeros suits one that has never moved.
typedef struct {
    union {
        BodyRecord body;      // if the shape is a body
        Placement *placement; // if not; NULL while the shape is at its local coordinates
    };
    bool moves;           // it is a body or has moved, so it never joins the level
    int32_t motion_index; // in the world's recorded motions, if it has one there
} Kinematics;

// The tags of a shape in the tree: its category, as scenery or as a body, and a body's mask. A
// search wants the shapes that have a bit in common with it in any of the three.
INLINE Tags shape_tags(uint32_t scenery_category, uint32_t body_category, uint32_t body_mask) {
    return (Tags){{scenery_category, body_category, body_mask}};
}

// The tags that find the bodies which a body sees, and those that see it.
INLINE Tags tags_to_interact(uint32_t category, uint32_t mask) {
    return (Tags){{0, mask, category}};
}

// All zeros is an empty set.
typedef struct {
    // In the order in which they came. A removed shape keeps its index until the set is compacted.
    List shapes, kinematics;
    Tree tree;
    IntMap index_of;     // by id, and one too high
    int32_t still_count; // of the shapes that have never moved
} DynamicSet;

INLINE bool shape_is_removed(const Shape *shape) { return shape->category == 0; }

// These three count the removed shapes too.
INLINE int32_t dynamic_count(const DynamicSet *set) { return (int32_t)set->shapes.count; }
INLINE Shape *dynamic_shape(const DynamicSet *set, int32_t index) {
    return (Shape *)set->shapes.items + index;
}
INLINE Kinematics *dynamic_kinematics(const DynamicSet *set, int32_t index) {
    return (Kinematics *)set->kinematics.items + index;
}

INLINE int32_t dynamic_size(const DynamicSet *set) { return set->tree.item_count; }

// The index of an id, or -1.
INLINE int32_t dynamic_find(const DynamicSet *set, int64_t id) {
    return (int32_t)int_map_get(&set->index_of, id) - 1;
}

// Frees what a shape and its kinematics own.
void dynamic_discard(Shape *shape, Kinematics *kinematics);

// Adding is in three steps. dynamic_reserve() makes room after the last index, the caller fills it,
// and dynamic_commit() takes the shapes over. Without memory or when interrupted they give false,
// and nothing changes.
bool dynamic_reserve(DynamicSet *set, int32_t count);
bool dynamic_commit(DynamicSet *set, int32_t count, const Interrupt *interrupt);

// Call this when a shape's category or a body's mask has changed.
void dynamic_retag(DynamicSet *set, int32_t index);

void dynamic_remove(DynamicSet *set, int32_t index);
// Reclaims the storage of removed shapes once they are the majority, which changes the indices.
void dynamic_compact(DynamicSet *set);

// Brings the tree up to date with shapes that have moved. Each index is `base` less than its slot.
void dynamic_refit(DynamicSet *set, const int32_t *slots, int32_t count, int32_t base);

// `copy` is empty. Without memory, false and it stays so.
bool dynamic_copy(DynamicSet *copy, const DynamicSet *set);
void dynamic_free(DynamicSet *set);

// NULL if the set is consistent, or else what is wrong.
const char *dynamic_check(const DynamicSet *set);
