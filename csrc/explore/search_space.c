#include "explore/search_space.h"

#include "contact/leg.h"

Touches triggers_touched(const SearchSpace *space, const Body *from, const Body *to, List *links) {
    Touches touches = {0, 0};
    if (world_size(space->triggers) == 0) return touches;
    // A body that changes its size is swept at the smaller size, so the sweep touches nothing
    // extra.
    Vec shrink = vec_scale(vec_sub(box_size(from->box), box_size(to->box)), 0.5);
    Body start = body_with_box(from, box_grow(from->box, vec_negate(vec_max(shrink, (Vec){0, 0}))));
    Body end = body_with_box(to, box_grow(to->box, vec_min(shrink, (Vec){0, 0})));
    Cast cast = body_cast_to(&start, &end);
    Box region = box_union(cast.reach, body_bounds(to));
    Query query;
    query_init(&query, space->triggers, (Filter){UINT32_MAX, .ignore = -1}, 0, region, (Vec){0, 0});
    Search search;
    search_region(&search, &query, region);
    for (const Shape *trigger; (trigger = next_shape(&search));) {
        bool at_the_end = body_overlaps(to, trigger);
        if (at_the_end) touches.at_the_end |= trigger->category;
        if (at_the_end || time_in_shape(trigger, &cast, &end) < INFINITY)
            touches.on_the_way |= trigger->category;
        int64_t *link = at_the_end && (trigger->category & TRIGGER_LINK)
                            ? list_push(links, sizeof *link)
                            : NULL;
        if (link) *link = trigger->id;
    }
    return touches;
}
