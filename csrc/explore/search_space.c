#include "explore/search_space.h"

#include "contact/leg.h"

typedef enum { UNTOUCHED, ON_THE_WAY, AT_THE_END } Touch;

// A straight way. A body that changes its size is swept at the smaller size, so the sweep touches
// nothing extra.
typedef struct {
    const Body *to;
    Body start, end;
} Way;

static Way way_between(const Body *from, const Body *to) {
    Vec shrink = vec_scale(vec_sub(box_size(from->box), box_size(to->box)), 0.5);
    return (Way){to,
                 body_with_box(from, box_grow(from->box, vec_negate(vec_max(shrink, (Vec){0, 0})))),
                 body_with_box(to, box_grow(to->box, vec_min(shrink, (Vec){0, 0})))};
}

static Touch touch_of(const Shape *shape, const Way *way) {
    if (body_overlaps(way->to, shape)) return AT_THE_END;
    Cast cast = body_cast_to(&way->start, &way->end);
    return time_in_shape(shape, &cast, &way->end) < INFINITY ? ON_THE_WAY : UNTOUCHED;
}

// The way is taken relative to the shape, so that a fast one cannot pass through the hero.
static Touch touch_of_tracked(const World *world, const TriggerRole *role, const Body *from,
                              const Body *to) {
    const Shape *shape = world_shape(world, world_find(world, role->shape_id));
    Body end = body_with_box(to, box_pad(to->box, role->slack)), start = end;
    if (from) {
        const TrackedShape *tracked =
            find_tracked(world, shape->id); // Part of a target may be still.
        Vec delta = tracked ? vec_sub(track_point(tracked->track, world->frame),
                                      track_point(tracked->track, world->frame - 1))
                            : (Vec){0, 0};
        start = body_with_box(from, box_shift(box_pad(from->box, role->slack), delta));
    }
    if (!boxes_meet(box_union(body_bounds(&start), body_bounds(&end)), shape->piece.bounds))
        return UNTOUCHED;
    Way way = way_between(&start, &end);
    return touch_of(shape, &way);
}

enum { GONE_WHEN_OPEN = TRIGGER_HAZARD | TRIGGER_BARRIER };

// A door that the frame's keys open works in that frame, but its shapes go only after it.
INLINE bool is_active(const Shape *trigger, const TriggerRole *role, Locks before, Locks after) {
    if (!role->locks || trigger->category == TRIGGER_DOOR) return true;
    return trigger->category & GONE_WHEN_OPEN ? !locks_include(before, role->locks)
                                              : locks_include(after, role->locks);
}

static Touches find_touches(const SearchSpace *space, const Body *from, const Body *to,
                            Locks before, Locks after, List *ids) {
    Touches touches = {0, 0, after};
    ids->count = 0;
    Box region = from ? box_union(body_bounds(from), body_bounds(to)) : body_bounds(to);
    int32_t slots[GATHER_CAPACITY];
    Nearby nearby =
        space->cache ? nearby_cache_find(space->cache, region, slots) : (Nearby){.count = -1};
    if (nearby.count == 0) return touches;
    Query query;
    query_init(&query, space->triggers, (Filter){UINT32_MAX, -1, .nearby = &nearby}, 0, region,
               (Vec){0, 0});
    Search search;
    search_region(&search, &query, region);
    for (const Shape *trigger; (trigger = next_shape(&search));) {
        const TriggerRole *role = &space->roles[trigger->id];
        if (!is_active(trigger, role, before, after)) continue;
        Way way = way_between(from ? from : to, to);
        Touch touch = role->shape_id < 0 ? touch_of(trigger, &way)
                                         : touch_of_tracked(space->posed, role, from, to);
        if (touch != UNTOUCHED) touches.on_the_way |= trigger->category;
        if (touch != AT_THE_END) continue;
        touches.at_the_end |= trigger->category;
        touches.open |= role->opens;
        int64_t *id = trigger->category & (TRIGGER_LINK | TRIGGER_KEY | TRIGGER_DOOR | TRIGGER_GOAL)
                          ? list_push(ids, sizeof *id)
                          : NULL;
        if (id) *id = trigger->id;
    }
    return touches;
}

Touches triggers_touched(const SearchSpace *space, const Body *from, const Body *to, Locks open,
                         List *ids) {
    for (Locks after = open;;) {
        Touches touches = find_touches(space, from, to, open, after, ids);
        if (touches.open == after) return touches;
        after = touches.open;
    }
}
