#include "cast/crowd.h"

#include "base/sort.h"
#include "tree/walk.h"

static bool swept_bounds(const void *set, int32_t item, Box *bounds) {
    *bounds = member_reach(set, item);
    return true;
}

bool crowd_init(Crowd *crowd, const BoxSet *own, const BoxSet *others, const Interrupt *interrupt) {
    *crowd = (Crowd){*own, others ? *others : *own, .one_set = !others};
    return tree_build(&crowd->tree, crowd->others.count, swept_bounds, &crowd->others, interrupt);
}

void crowd_free(Crowd *crowd) { tree_free(&crowd->tree); }

static void try_pair(const Crowd *crowd, int32_t i, int32_t j, List *partners) {
    SweepHit hit;
    int64_t *partner = (j > i || !crowd->one_set) && crowd_sweep(crowd, i, j, &hit)
                           ? list_push(partners, sizeof *partner)
                           : NULL;
    if (partner) *partner = j;
}

bool crowd_partners(const Crowd *crowd, int32_t i, const Nearby *nearby, List *partners) {
    size_t first = partners->count;
    for (int k = 0; k < nearby->count; k++) try_pair(crowd, i, nearby->items[k], partners);
    if (nearby->count < 0) {
        // Two boxes that collide share a point, which is on the path of each.
        Walk walk;
        walk_path(&walk, &crowd->tree, member_reach(&crowd->own, i), member_bounds(&crowd->own, i),
                  crowd->own.deltas[i]);
        for (int32_t j; (j = walk_next(&walk)) >= 0;) try_pair(crowd, i, j, partners);
    }
    if (partners->count > first + 1)
        sort_int64((int64_t *)partners->items + first, partners->count - first);
    return !partners->failed;
}
