// An eight-wide bounding-volume tree over numbered items. It knows their bounds, and tags if it
// is given any (tree/tags.h).
//
// Bounds are float32, relative to an origin near the items. That conversion is monotonic, so boxes
// that meet as float64 still meet as float32: a node test never loses an item.
#pragma once

#include "base/interrupt.h"
#include "base/memory.h"
#include "geometry/vec.h"

enum {
    TREE_WIDTH = 8,
    TREE_MAX_HEIGHT = 24,
    TREE_MAX_ITEMS = INT32_MAX / 2,
    NO_NODE = -1,
};

typedef struct {
    float min[2], max[2];
} Bounds;

// Children are packed at the front; an unused slot has bounds that meet nothing. A child is a node,
// or the complement of an item. All items are at the same depth.
typedef struct {
    float min[2][TREE_WIDTH], max[2][TREE_WIDTH];
    int32_t child[TREE_WIDTH];
} Node;

// Bits that the tree's owner gives a meaning to.
typedef struct {
    uint32_t words[3];
} Tags;

INLINE bool tags_meet(Tags a, Tags b) {
    return (a.words[0] & b.words[0]) | (a.words[1] & b.words[1]) | (a.words[2] & b.words[2]);
}

// What only edits and searches by tags need, kept apart so that walks read less memory.
typedef struct {
    int32_t parent; // of a free node: the next free one
    int32_t count;
    Tags tags; // the union of its children's
} NodeLinks;

// All zeros is an empty tree.
typedef struct {
    Node *nodes;
    NodeLinks *links;
    List leaf_of;   // int32_t: each item's node, or NO_NODE
    List item_tags; // Tags; empty unless the tree is tagged
    int32_t root, height, item_count;
    int32_t node_count, node_capacity, free_node, free_count;
    int64_t edits; // since it was built
    Vec origin;
    float leaf_size; // width plus height of a typical leaf, when it was built
    double spread;   // width plus height of all nodes below the root, when it was built
} Tree;

INLINE bool tree_is_tagged(const Tree *tree) { return tree->item_tags.count > 0; }

// For a tagged tree.
INLINE Tags tags_of_child(const Tree *tree, int32_t child) {
    return child < 0 ? ((const Tags *)tree->item_tags.items)[~child] : tree->links[child].tags;
}

// Gives an item's bounds, or false to leave it out.
typedef bool (*BoundsOf)(const void *context, int32_t item, Box *bounds);

// Replaces the contents with items 0 up to `count`. Without memory or when interrupted, false and
// nothing changes. `interrupt` may be NULL.
bool tree_build(Tree *tree, int32_t count, BoundsOf bounds_of, const void *context,
                const Interrupt *interrupt);
void tree_free(Tree *tree);

// `copy` is empty. Without memory, false, and it can be freed.
bool tree_copy(Tree *copy, const Tree *tree);

// Whether `count` edits would cost more than one pass over a whole tree of `size` items.
INLINE bool is_bulk(int64_t count, int64_t size) { return count > 8 + (size / 4); }

// Inserts the items from `first` up to `end`. Without memory, false and none is inserted.
bool tree_insert_range(Tree *tree, int32_t first, int32_t end, BoundsOf bounds_of,
                       const void *context);
// These cannot fail.
void tree_remove(Tree *tree, int32_t item);
void tree_move(Tree *tree, int32_t item, Box bounds);
// As tree_move(), but the item stays in its node. That is quicker, and suits a short move.
void tree_set_bounds(Tree *tree, int32_t item, Box bounds);
// Reads all bounds again, and keeps the items in their nodes. The tree is then correct, but if this
// gives false they have moved apart, and a new build would make it faster. The items' boxes
// start at `first`, and are `stride` bytes apart.
bool tree_refit(Tree *tree, const Box *first, size_t stride);

// Whether enough has changed to pay for a new build, which also restores the tree's quality.
INLINE bool tree_needs_rebuild(const Tree *tree) {
    return tree->edits > 16 + (tree->item_count / 2);
}

// NULL if the tree is consistent with the items, or else what is wrong.
const char *tree_check(const Tree *tree, int32_t count, BoundsOf bounds_of, const void *context);

// Coordinates are clamped to this. The product of two is then finite, so sizes and costs can be
// compared.
#define TREE_RANGE 1e18

INLINE float tree_coordinate(double x, double origin) {
    return (float)clamp(x - origin, -TREE_RANGE, TREE_RANGE);
}

INLINE Bounds tree_bounds(const Tree *tree, Box box) {
    Vec origin = tree->origin;
    return (Bounds){{tree_coordinate(box.min.x, origin.x), tree_coordinate(box.min.y, origin.y)},
                    {tree_coordinate(box.max.x, origin.x), tree_coordinate(box.max.y, origin.y)}};
}
