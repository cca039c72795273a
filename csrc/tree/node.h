// Reading and writing the slots of a node. Private to the tree.
#pragma once

#include "lanes/quad.h"
#include "tree/tree.h"

#define NO_BOUNDS ((Bounds){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}})

INLINE Bounds bounds_union(Bounds a, Bounds b) {
    for (int axis = 0; axis < 2; axis++) {
        a.min[axis] = a.min[axis] < b.min[axis] ? a.min[axis] : b.min[axis];
        a.max[axis] = a.max[axis] > b.max[axis] ? a.max[axis] : b.max[axis];
    }
    return a;
}

INLINE bool bounds_contain(Bounds outer, Bounds inner) {
    return outer.min[0] <= inner.min[0] && outer.min[1] <= inner.min[1] &&
           inner.max[0] <= outer.max[0] && inner.max[1] <= outer.max[1];
}

// Half the perimeter, which is proportional to the chance that a cast meets the bounds.
INLINE float bounds_cost(Bounds b) { return (b.max[0] - b.min[0]) + (b.max[1] - b.min[1]); }

INLINE Bounds slot_bounds(const Node *node, int slot) {
    return (Bounds){{node->min[0][slot], node->min[1][slot]},
                    {node->max[0][slot], node->max[1][slot]}};
}

INLINE void set_slot_bounds(Node *node, int slot, Bounds bounds) {
    for (int axis = 0; axis < 2; axis++) {
        node->min[axis][slot] = bounds.min[axis];
        node->max[axis][slot] = bounds.max[axis];
    }
}

INLINE float least_of(const float x[TREE_WIDTH]) {
    float half[4];
    quad_store(half, quad_min(quad_load(x), quad_load(x + 4)));
    float a = half[0] < half[1] ? half[0] : half[1], b = half[2] < half[3] ? half[2] : half[3];
    return a < b ? a : b;
}

INLINE float greatest_of(const float x[TREE_WIDTH]) {
    float half[4];
    quad_store(half, quad_max(quad_load(x), quad_load(x + 4)));
    float a = half[0] > half[1] ? half[0] : half[1], b = half[2] > half[3] ? half[2] : half[3];
    return a > b ? a : b;
}

INLINE Bounds node_bounds(const Node *node) {
    return (Bounds){{least_of(node->min[0]), least_of(node->min[1])},
                    {greatest_of(node->max[0]), greatest_of(node->max[1])}};
}

INLINE Tags tags_union(Tags a, Tags b) {
    return (Tags){{a.words[0] | b.words[0], a.words[1] | b.words[1], a.words[2] | b.words[2]}};
}

INLINE bool tags_equal(Tags a, Tags b) { return memcmp(&a, &b, sizeof a) == 0; }

INLINE Tags tags_of_children(const Tree *tree, int32_t index) {
    Tags tags = {{0}};
    for (int slot = 0; slot < tree->links[index].count; slot++)
        tags = tags_union(tags, tags_of_child(tree, tree->nodes[index].child[slot]));
    return tags;
}

// Brings the tags of a node, and of those above it, up to date. `index` may be NO_NODE.
void refresh_tags(Tree *tree, int32_t index);

INLINE int32_t *leaf_of(const Tree *tree, int32_t item) {
    return (int32_t *)tree->leaf_of.items + item;
}

INLINE bool has_item(const Tree *tree, int32_t item) {
    return item >= 0 && (size_t)item < tree->leaf_of.count && *leaf_of(tree, item) != NO_NODE;
}

INLINE void clear_node(Tree *tree, int32_t index) {
    for (int slot = 0; slot < TREE_WIDTH; slot++) {
        set_slot_bounds(&tree->nodes[index], slot, NO_BOUNDS);
        tree->nodes[index].child[slot] = 0;
    }
    tree->links[index].count = 0;
    tree->links[index].tags = (Tags){{0}};
}

// Appends a child to a node, which has a free slot.
INLINE void add_child(Tree *tree, int32_t parent, int32_t child, Bounds bounds) {
    ASSERT(tree->links[parent].count < TREE_WIDTH);
    int slot = tree->links[parent].count++;
    set_slot_bounds(&tree->nodes[parent], slot, bounds);
    tree->nodes[parent].child[slot] = child;
    *(child < 0 ? leaf_of(tree, ~child) : &tree->links[child].parent) = parent;
    if (tree_is_tagged(tree))
        tree->links[parent].tags = tags_union(tree->links[parent].tags, tags_of_child(tree, child));
}

// Makes sure that the next `extra` calls of new_node() have room.
bool reserve_nodes(Tree *tree, int32_t extra);
int32_t new_node(Tree *tree);
