// Depth-first traversal of the items near a box, or near the path of a moving box. A walk may give
// extra items, but never omits one that touches.
#pragma once

#include "lanes/octet.h"
#include "tree/descend.h"

enum { WALK_DEPTH = (TREE_MAX_HEIGHT * (TREE_WIDTH - 1)) + 2 };

// The strip that a moving box sweeps, and how far along it is still of interest.
typedef struct {
    float along[2], across[2]; // unit vectors
    float low, high;           // the strip, measured on `across`
    float front, length;       // the box's front and its move, measured on `along`
    float limit;
} Strip;

typedef struct {
    const Node *nodes;
    Bounds region;
    int pending;
    bool directed;
    double wanted; // the fraction of the path that walk_shorten() was last given
    Strip strip;
    int32_t stack[WALK_DEPTH];
    float distance[WALK_DEPTH]; // only when directed
} Walk;

INLINE void walk_region(Walk *walk, const Tree *tree, Box region) {
    ASSERT(tree->height <= TREE_MAX_HEIGHT);
    walk->nodes = tree->nodes;
    walk->region = tree_bounds(tree, region);
    walk->stack[0] = tree->root;
    walk->pending = tree->item_count > 0;
    walk->directed = false;
}

// Starts a walk that gives items roughly nearest first. `region` holds the whole sweep, and `delta`
// may be rounded.
void walk_path(Walk *walk, const Tree *tree, Box region, Box box, Vec delta);

// Skips the items that lie wholly beyond the fraction `t` of the path.
INLINE void walk_shorten(Walk *walk, double t) {
    ASSERT(t >= 0);
    walk->wanted = t;
    if (walk->directed) walk->strip.limit = walk->strip.front + (float)(t * walk->strip.length);
}

int32_t walk_next_on_path(Walk *walk);

// The next item, or -1.
INLINE int32_t walk_next(Walk *walk) {
    if (walk->directed) return walk_next_on_path(walk);
    const Bounds region = walk->region;
    for (int pending = walk->pending; pending > 0;) {
        int32_t top = walk->stack[--pending];
        if (top < 0) {
            walk->pending = pending;
            return ~top;
        }
        const Node *node = &walk->nodes[top];
        for (unsigned bits = children_meeting(node, &region); bits; bits &= bits - 1)
            walk->stack[pending++] = node->child[lowest_bit(bits)];
    }
    walk->pending = 0;
    return -1;
}
