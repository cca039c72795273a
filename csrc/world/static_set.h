// The level: the shapes of a world that have never moved, in a tree of their own.
//
// The copies of a world share the shapes and the tree by reference counting, so those never change
// while they are shared. A world that removes or changes one of them only hides it from itself.
#pragma once

#include "base/int_map.h"
#include "world/shape_kind.h"

// All zeros is an empty set.
typedef struct {
    // These are shared.
    List shapes; // Shape, by rising id
    Tree tree;
    int64_t *ref_count;  // atomic
    int32_t built_count; // the shapes from this index on were appended
    bool has_outlines;

    // These are each world's own.
    IntMap hidden; // a word of bits for each run of HIDDEN_PER_WORD shapes
    int32_t hidden_count;
    int32_t hidden_appended_count;
    int64_t piece_count; // of the shapes that are not hidden
} StaticSet;

enum { HIDDEN_PER_WORD = 32 };

// These two count the hidden shapes too.
INLINE int32_t static_count(const StaticSet *set) { return (int32_t)set->shapes.count; }
INLINE const Shape *static_shape(const StaticSet *set, int32_t index) {
    return (const Shape *)set->shapes.items + index;
}

INLINE int32_t static_size(const StaticSet *set) { return static_count(set) - set->hidden_count; }

INLINE bool static_is_hidden(const StaticSet *set, int32_t index) {
    uint32_t bit = (uint32_t)index;
    return (int_map_get(&set->hidden, bit / HIDDEN_PER_WORD) >> (bit % HIDDEN_PER_WORD)) & 1;
}

// The index of a shape that is not hidden, or -1.
int32_t static_find(const StaticSet *set, int64_t id);

// Fills an empty set, which takes over the list of shapes. Without memory or when interrupted,
// false, and the list is still the caller's.
bool static_build(StaticSet *set, List *shapes, const Interrupt *interrupt);

// Whether shapes may be appended: no other world shares the set, and few appended shapes have been
// removed again.
bool static_is_open(const StaticSet *set);
// Takes over shapes whose ids are above all in the set. Without memory, false and nothing changes.
bool static_append(StaticSet *set, const Shape *shapes, int32_t count);

// Hiding is in two steps, so that many shapes can be hidden or none. The first gives false without
// memory, and changes nothing that can be seen.
bool static_prepare_to_hide(StaticSet *set, int32_t index);
void static_hide(StaticSet *set, int32_t index);

// `copy` is empty. Without memory, false and it stays so.
bool static_share(StaticSet *copy, const StaticSet *set);
void static_release(StaticSet *set);

// NULL if the set is consistent, or else what is wrong.
const char *static_check(const StaticSet *set);
