// The node test, and one level of a group's traversal, on the octets that the including file has.
#pragma once

#include "tree/gather.h"

// A bit for each child that meets `region`.
INLINE unsigned children_meeting(const Node *node, const Bounds *region) {
    return octet_both(octet_meets(node->min[0], node->max[0], &region->min[0], &region->max[0]),
                      octet_meets(node->min[1], node->max[1], &region->min[1], &region->max[1]));
}

// What a group searches for: for each query a region, and maybe a band that narrows it.
typedef struct {
    bool banded;
    Bounds regions[GROUP_SIZE];
    float bands[GROUP_SIZE][4]; // as octet_on_band() takes them
} Targets;

INLINE unsigned children_on_band(const Node *node, const Bounds *region, const float band[4]) {
    OctetMask on_x = octet_meets(node->min[0], node->max[0], &region->min[0], &region->max[0]);
    return octet_both(octet_on_band(on_x, node->min, node->max, band),
                      octet_meets(node->min[1], node->max[1], &region->min[1], &region->max[1]));
}

// The nodes that each query has reached at one depth.
typedef struct {
    int32_t *nodes;
    uint8_t *owner;
} Level;

// Returns how many children meet their queries, or -1 if those are too many.
INLINE int descend(const Node *nodes, const Targets *targets, Level from, int count, Level to) {
    // Two loops, so that no load of a node waits to learn where an earlier store goes.
    uint8_t bits[GROUP_CAPACITY];
    if (targets->banded) {
        for (ptrdiff_t i = 0; i < count; i++)
            bits[i] =
                (uint8_t)children_on_band(&nodes[from.nodes[i]], &targets->regions[from.owner[i]],
                                          targets->bands[from.owner[i]]);
    } else {
        for (ptrdiff_t i = 0; i < count; i++)
            bits[i] =
                (uint8_t)children_meeting(&nodes[from.nodes[i]], &targets->regions[from.owner[i]]);
    }
    ptrdiff_t found = 0;
    for (ptrdiff_t i = 0; i < count; i++) {
        if (RARELY(found > GROUP_CAPACITY - TREE_WIDTH)) return -1;
        const int32_t *children = nodes[from.nodes[i]].child;
        unsigned meeting = bits[i];
        memset(to.owner + found, from.owner[i], TREE_WIDTH);
        found += octet_keep(children, meeting, to.nodes + found);
    }
    return (int)found;
}

int descend_avx2(const Node *nodes, const Targets *targets, Level from, int count, Level to);
