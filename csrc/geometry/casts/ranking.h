// A short list of things to try, which gives up the one with the least key first.
#pragma once

#include "base/number.h"

enum { MOST_RANKED = 96 };

typedef struct {
    int count;
    double keys[MOST_RANKED + 1];
    const void *items[MOST_RANKED + 1];
} Ranking;

// It takes no branch, since whether an item is wanted cannot be predicted.
INLINE void rank_if(Ranking *ranking, bool wanted, double key, const void *item) {
    ranking->keys[ranking->count] = key;
    ranking->items[ranking->count] = item;
    ranking->count += wanted;
}

// Of equal keys, the one that was added first. NULL once none is left that is at most `limit`,
// which is finite.
INLINE const void *take_least(Ranking *ranking, double limit) {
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
