// A small priority queue of candidates, from which the least key is taken first.
#pragma once

#include "base/number.h"

enum { MOST_RANKED = 96 };

typedef struct {
    int count;
    double keys[MOST_RANKED + 1];
    const void *items[MOST_RANKED + 1];
} Ranking;

// Adds an item if it is wanted. It is branch-free, because `wanted` is unpredictable.
INLINE void rank_if(Ranking *ranking, bool wanted, double key, const void *item) {
    ASSERT(ranking->count <= MOST_RANKED);
    ranking->keys[ranking->count] = key;
    ranking->items[ranking->count] = item;
    ranking->count += wanted;
}

// Removes and returns the item with the least key; of equal keys, the one that was added first.
// NULL once no key is at most `limit`, which is finite.
INLINE const void *take_least(Ranking *ranking, double limit) {
    ASSERT(limit < INFINITY);
    int best = 0;
    double least = INFINITY;
    for (int i = 0; i < ranking->count; i++) {
        best ^= (best ^ i) & -(int)(ranking->keys[i] < least);
        least = lesser(ranking->keys[i], least);
    }
    if (least > limit) return NULL;
    ranking->keys[best] = INFINITY;
    return ranking->items[best];
}
