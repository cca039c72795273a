// The active bodies: activating them, finding them, seeing them in a query, and placing them.
#pragma once

#include "step/context.h"

// The index's entry for a body that is not listed.
INLINE IndexEntry entry_of_idle_body(const Step *step, int32_t slot) {
    const World *world = step->world;
    const Shape *shape = world_shape(world, slot);
    return (IndexEntry){shape->piece.bounds,
                        shape->category,
                        world_body(world, shape)->mask,
                        slot,
                        .row = -1,
                        .path = step->up.y != 0 && !shape->outline ? PATH_FALLS : PATH_STRAIGHT,
                        .is_special = (shape->traits & (IS_SENSOR | IS_ONE_WAY)) != 0};
}

// Where a body is now. For one that is listed and inactive, that is the end of its plain move.
INLINE Body body_of_item(const Step *step, int32_t item) {
    const IndexEntry *entry = index_entry(&step->index, item);
    if (entry->body) return entry->body->body;
    Body body = body_of_record(world_body(step->world, world_shape(step->world, entry->slot)));
    return entry->row < 0 ? body : body_moved_to(&body, step->plain_moves[item].position);
}

// Makes a query of the scenery alone, for a listed body. `in_level` is a hint, or NULL.
INLINE void query_scenery(const Step *step, const IndexEntry *entry, Box region,
                          const Nearby *in_level, Query *query) {
    static const Proxies no_bodies = {NULL, 0};
    Filter filter = {entry->mask, step->requests[entry->row].ignore, .nearby = in_level};
    query_init_with_proxies(query, step->world, filter, IS_SENSOR, region, &no_bodies);
}

// Gives the StepBody of an entry, which it makes if need be. `rules` serve for a body that is not
// listed. NULL without memory.
StepBody *activate(Step *step, int32_t item, const MoveRules *rules);

// The same for an inactive entry in no island, whose body need not be in the world.
StepBody *activate_as(Step *step, int32_t item, const Shape *shape, const BodyRecord *record,
                      const MoveRules *rules);

// Adds to the index the world's bodies that meet a region and have a wanted tag, if it lacks any.
void index_bodies_in(Step *step, Box region, Tags wanted);

// The bodies that may be in a region at any time in the step, and that have a wanted tag.
Neighbours find_bodies(Step *step, Box region, Tags wanted, const MoveRules *rules);

// The same, for the others that a body sees or is seen by.
Neighbours find_neighbours(Step *step, const StepBody *body, Box region);

// NULL if none has that id.
StepBody *neighbour_with_id(Neighbours neighbours, int64_t id);

// A list of its own, from which bodies can be removed.
Neighbours copy_neighbours(Step *step, Neighbours neighbours);
// False if it was not there.
bool remove_neighbour(Neighbours *neighbours, const StepBody *body);

#define NO_NEIGHBOURS ((Neighbours){NULL, 0})

// Makes a query of the scenery and of some bodies, as `body` sees them. Bodies that it is inside
// are left out, so that it can leave them. The query lasts until the scratch arena is rewound.
void query_around(Step *step, const StepBody *body, Box region, Neighbours obstacles, Query *query);

// Tells the index that a body may come into a box.
void extend_reach(Step *step, const StepBody *body, Box box);

// Moves a body by its own motion.
void place_body(Step *step, StepBody *body, const Body *place);
// Moves it by any other cause, which counts toward `carried`.
void displace_body(Step *step, StepBody *body, const Body *place);

// Invalidates a body's predicted impacts, because its place or velocity has changed.
void invalidate_impacts(Step *step, StepBody *body);

#ifndef NDEBUG
// Whether a body would overlap, at `place`, a solid body that it is clear of now.
bool makes_new_overlap(Step *step, const StepBody *body, const Body *place);
#endif
