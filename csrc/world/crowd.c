#include "world/crowd.h"

#include "base/sort.h"
#include "geometry/passage.h"
#include "tree/walk.h"

static bool swept_bounds(const void *context, int32_t item, Box *bounds) {
    const Crowd *crowd = context;
    *bounds = cast_of_box(crowd->boxes[item], crowd->deltas[item]).reach;
    return true;
}

bool crowd_init(Crowd *crowd, const Box *boxes, const Vec *deltas, int32_t count) {
    *crowd = (Crowd){.boxes = boxes, .deltas = deltas};
    return tree_build(&crowd->tree, count, swept_bounds, crowd);
}

void crowd_free(Crowd *crowd) { tree_free(&crowd->tree); }

bool crowd_partners(const Crowd *crowd, int32_t i, List *partners) {
    size_t first = partners->count;
    Cast cast = cast_of_box(crowd->boxes[i], crowd->deltas[i]);
    // Two boxes that collide share a point, which is on the path of each.
    Walk walk;
    walk_path(&walk, &crowd->tree, cast.reach, cast.box,
              is_short_path(&crowd->tree, cast.delta) ? (Vec){0, 0} : cast.delta);
    for (int32_t j; (j = walk_next(&walk)) >= 0;) {
        SweepHit hit;
        if (j <= i || !crowd_sweep(crowd, i, j, &hit)) continue;
        int64_t *partner = list_push(partners, sizeof *partner);
        if (!partner) return false;
        *partner = j;
    }
    if (partners->count > first)
        sort_int64((int64_t *)partners->items + first, partners->count - first);
    return true;
}
