// Listing the items near a small region, or near each of a group of regions. Both go breadth first,
// so that the loads of one level's nodes overlap.
#pragma once

#include "base/cpu.h"
#include "geometry/tolerances.h"
#include "tree/tree.h"

enum { GATHER_CAPACITY = 96 };

// All the items that meet `region`, or -1 if they might be too many.
int tree_gather(const Tree *tree, Box region, int32_t items[GATHER_CAPACITY]);

// The longest path for which listing all the items near it is quicker than walking along it.
INLINE double short_path(const Tree *tree) {
    return tree->item_count <= 2 * TREE_WIDTH ? INFINITY : tree->leaf_size;
}

INLINE bool is_short_path(double longest, Vec delta) {
    return fabs(delta.x) + fabs(delta.y) <= longest;
}

// A query's region, grown so that it also covers later searches with a rounding margin.
INLINE Box with_margin(Box region) { return box_pad(region, lookup_margin(box_norm_inf(region))); }

// The items that meet a region.
typedef struct {
    Box region;
    const int32_t *items;
    int count; // at most GATHER_CAPACITY; -1 when they are not listed
} Nearby;

INLINE bool hint_covers(const Nearby *hint, Box region) {
    return hint && hint->count >= 0 && box_contains(hint->region, region);
}

// Returns `hint` if it covers the region. Otherwise it lists the items into `items`, unless the
// path is long or they are too many.
INLINE Nearby find_nearby(const Tree *tree, const Nearby *hint, Box region, Vec delta,
                          int32_t items[GATHER_CAPACITY]) {
    if (hint_covers(hint, region)) return *hint;
    region = with_margin(region);
    return (Nearby){region, items,
                    is_short_path(short_path(tree), delta) ? tree_gather(tree, region, items) : -1};
}

enum { GROUP_SIZE = 32, GROUP_CAPACITY = 1024 };

// Queries that traverse the tree together. One query's traversal is a chain of dependent loads and
// unpredictable branches, and a group's has neither.
typedef struct {
    int size;
    Nearby queries[GROUP_SIZE];
    int total;
    int32_t items[GROUP_CAPACITY]; // of each query in turn
    uint8_t owner[GROUP_CAPACITY]; // the query of each item
} Group;

// Adds a query that moves by `delta` within `region`. If that is longer than `longest`, which
// comes from short_path(), it will not be listed.
INLINE void group_add(Group *group, double longest, Box region, Vec delta) {
    ASSERT(group->size < GROUP_SIZE);
    group->queries[group->size++] =
        (Nearby){with_margin(region), NULL, is_short_path(longest, delta) ? 0 : -1};
}

// The points within `width` of an infinite line.
typedef struct {
    Vec point, across; // `across` is a unit vector
    double width;
} Band;

// The band that a box sweeps along a unit vector. The box reaches `extent` from its centre.
INLINE Band band_of(Vec centre, Vec extent, Vec along) {
    return (Band){centre, vec_right(along),
                  (extent.x * fabs(along.y)) + (extent.y * fabs(along.x))};
}

// With a band for each query, a list may leave out the items that are off the band. The query's
// region holds a box that the band was made from. `bands` may be NULL.
void group_gather_on(Group *group, const Band *bands, const Tree *tree, Isa isa);

INLINE void group_gather(Group *group, const Tree *tree, Isa isa) {
    group_gather_on(group, NULL, tree, isa);
}
