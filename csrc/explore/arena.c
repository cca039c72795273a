#include "explore/arena.h"

#include "contact/leg.h"

Touches arena_touches(const Arena *arena, const Body *from, const Body *to, List *links) {
    Touches touches = {0, 0};
    if (world_size(arena->marks) == 0) return touches;
    // A body that changes its size goes from where its middle was, and is not grown on the way.
    Vec shrink = vec_scale(vec_sub(box_size(from->box), box_size(to->box)), 0.5);
    Body start = body_with_box(from, box_grow(from->box, vec_negate(vec_max(shrink, (Vec){0, 0}))));
    Body end = body_with_box(to, box_grow(to->box, vec_min(shrink, (Vec){0, 0})));
    Cast cast = body_cast_to(&start, &end);
    Box region = box_union(cast.reach, body_bounds(to));
    Query query;
    query_init(&query, arena->marks, (Filter){UINT32_MAX, .ignore = -1}, 0, region, (Vec){0, 0});
    Search search;
    search_region(&search, &query, region);
    for (const Shape *mark; (mark = next_shape(&search));) {
        bool at_the_end = body_overlaps(to, mark);
        if (at_the_end) touches.at_the_end |= mark->category;
        if (at_the_end || time_in_shape(mark, &cast, &end) < INFINITY)
            touches.on_the_way |= mark->category;
        int64_t *link =
            at_the_end && (mark->category & MARK_LINK) ? list_push(links, sizeof *link) : NULL;
        if (link) *link = mark->id;
    }
    return touches;
}
