// The parts of a level that affect a run without blocking the hero: its bounds and its triggers.
#pragma once

#include "explore/controller.h"
#include "explore/nearby_cache.h"

// The categories of the trigger shapes. A door's trigger only tells the search that the door is in
// the way. A barrier is a shut door that a user's controller must not be inside.
enum {
    TRIGGER_HAZARD = 1,
    TRIGGER_EXIT = 2,
    TRIGGER_GOAL = 4,
    TRIGGER_LINK = 8,
    TRIGGER_KEY = 16,
    TRIGGER_DOOR = 32,
    TRIGGER_BARRIER = 64,
};

// What a trigger has besides its shape and its category.
typedef struct {
    Locks opens; // for a key
    // Those that it is a door of. Once all are open, a hazard or a barrier is gone, and any other
    // trigger begins to work.
    Locks locks;
    // If this is not -1, the trigger's own shape only bounds the way of the tracked shape with this
    // id, and the hero must come within `slack` of that one.
    int64_t shape_id;
    double slack;
} TriggerRole;

typedef struct {
    Box bounds;
    // The bounds, extended upward, because a hero above the top can come down again. A run ends
    // when the hero is wholly outside this box.
    Box playable;
    Box enclosure; // the bounds on the sides that are walls, and infinite on the others
    const World *triggers;
    NearbyCache *cache; // of the triggers, or NULL
    // These two are indexed by the id of a trigger.
    const Vec *link_targets;
    const TriggerRole *roles;
    const World *posed; // the level with every door, at the frame that is being played
} SearchSpace;

typedef struct {
    unsigned on_the_way, at_the_end; // categories; the first includes the second
    Locks open;                      // after the keys that it ends in
} Touches;

// The triggers that a body touches as it goes straight from one place to another in a frame. `from`
// is NULL for a body that was put in its place. `ids` is a list of int64_t, and becomes the links,
// the keys, the doors and the goals that it ends in.
Touches triggers_touched(const SearchSpace *space, const Body *from, const Body *to, Locks open,
                         List *ids);

INLINE unsigned trigger_category(const SearchSpace *space, int64_t id) {
    return world_shape(space->triggers, world_find(space->triggers, id))->category;
}
