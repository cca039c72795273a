// Searching a tree by tags as well as by place, as Box2D does with its category bits.
//
// Each node holds the union of the tags below it, so a search skips any subtree that has none of
// the wanted bits. A thousand unwanted items on one spot then cost it nothing.
#pragma once

#include "tree/walk.h"

// Makes room for the tags of the items below `count`. From then on the tree is tagged, and each
// item needs its tags before it is inserted or built in. False without memory.
bool tree_reserve_tags(Tree *tree, int32_t count);

// The item may be in the tree already, or not yet.
void tree_set_tags(Tree *tree, int32_t item, Tags tags);

// The items whose bounds meet a region, and whose tags meet the wanted ones.
typedef struct {
    const Tree *tree;
    Bounds region;
    Tags wanted;
    int pending;
    int32_t stack[WALK_DEPTH];
} TagWalk;

INLINE void tag_walk_start(TagWalk *walk, const Tree *tree, Box region, Tags wanted) {
    walk->tree = tree;
    walk->pending = tree->item_count > 0 && tags_meet(tree->links[tree->root].tags, wanted);
    walk->region = walk->pending ? tree_bounds(tree, region) : (Bounds){{0, 0}, {0, 0}};
    walk->wanted = wanted;
    walk->stack[0] = tree->root;
}

// The next item, or -1.
INLINE int32_t tag_walk_next(TagWalk *walk) {
    while (walk->pending > 0) {
        int32_t top = walk->stack[--walk->pending];
        if (top < 0) return ~top;
        const Node *node = &walk->tree->nodes[top];
        for (unsigned bits = children_meeting(node, &walk->region); bits; bits &= bits - 1) {
            int32_t child = node->child[lowest_bit(bits)];
            walk->stack[walk->pending] = child;
            walk->pending += tags_meet(tags_of_child(walk->tree, child), walk->wanted);
        }
    }
    return -1;
}
