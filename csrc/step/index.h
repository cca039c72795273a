// The broad phase of one step: for each body, a box around all that it has covered or is expected
// to cover. Boxes only grow.
//
// Most boxes are in bins, which are built in a few passes. A tree takes those that do not suit the
// bins: large or fast bodies, dense clusters, late additions, and boxes that have grown much.
#pragma once

#include "cast/bins.h"
#include "world/dynamic_set.h"

typedef struct StepBody StepBody;

// What is known of a body's plain move. One that is not listed stands still, which is either.
typedef enum {
    PATH_STRAIGHT,
    PATH_FALLS, // it is a sharp box that goes straight down, or stays, in a world with `up` along y
    PATH_RESTS, // it is a bouncing circle that is no faster than its `rest_speed`, and not still
    PATH_UNKNOWN,
} PathKind;

typedef struct {
    Box box;
    uint32_t category, mask;
    int32_t slot;    // in the world
    int32_t row;     // or -1 if it is not listed
    bool in_crowd;   // the crowd solver moves it, since it has that response and a neighbour
    bool is_special; // it is a sensor, or is one-way
    uint8_t path;    // PathKind
    int32_t
        next_in_island; // one too high, in a ring, if the island was solved while inactive; or 0
    float span;         // of a body in a crowd: its longer side
    double growth;      // since it was put in the bins; infinite if it is in the tree
    StepBody *body;     // NULL until it is activated
} IndexEntry;

// All zeros is an empty index.
typedef struct {
    List entries;
    Bins bins;
    double growth, most_growth; // the most that any binned box has grown, and may
    Tree tree;
} BodyIndex;

INLINE int32_t index_count(const BodyIndex *index) { return (int32_t)index->entries.count; }
INLINE IndexEntry *index_entry(const BodyIndex *index, int32_t item) {
    return (IndexEntry *)index->entries.items + item;
}
INLINE bool entry_is_binned(const IndexEntry *entry) { return entry->growth < INFINITY; }

INLINE Tags entry_tags(const IndexEntry *entry) {
    return shape_tags(0, entry->category, entry->mask);
}

// These three give false without memory.

// Indexes the entries that the caller has listed. `pairs` starts empty, and gets a Match for every
// two binned entries whose boxes meet, and for a few that nearly do.
bool index_build(BodyIndex *index, List *pairs);
bool index_add(BodyIndex *index, IndexEntry entry);
bool index_grow(BodyIndex *index, int32_t item, Box box);

void index_free(BodyIndex *index);

// The entries whose boxes meet a region and whose tags are wanted, in no fixed order.
typedef struct {
    const BodyIndex *index;
    Box region;
    Tags wanted;
    BinWalk bins;
    TagWalk tree;
} IndexSearch;

INLINE void index_search(IndexSearch *search, const BodyIndex *index, Box region, Tags wanted) {
    search->index = index;
    search->region = region;
    search->wanted = wanted;
    bin_walk_start(&search->bins, &index->bins, box_pad(region, 2 * index->growth));
    tag_walk_start(&search->tree, &index->tree, region, wanted);
}

// The next item, or -1.
INLINE int32_t index_next(IndexSearch *search) {
    for (int32_t item; (item = bin_walk_next(&search->bins)) >= 0;) {
        const IndexEntry *entry = index_entry(search->index, item);
        if (boxes_meet(entry->box, search->region) & entry_is_binned(entry) &
            tags_meet(entry_tags(entry), search->wanted))
            return item;
    }
    for (int32_t item; (item = tag_walk_next(&search->tree)) >= 0;)
        if (boxes_meet(index_entry(search->index, item)->box, search->region)) return item;
    return -1;
}
