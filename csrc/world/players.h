// A world's players, and what its steps have done since each was last updated.
//
// A player's frame runs from the end of one update to the end of the next, and any number of steps
// may fall within it. The world records their effects only while it has a player.
#pragma once

#include "world/rigid_motion.h"

typedef struct World World;

// The lists hold sorted ids, as int64_t.
typedef struct {
    int64_t id;     // of its body
    int64_t serial; // tells it from an earlier player with that id, which a restore has removed
    bool rides;     // whether the floor under it carries it

    // Its frame so far.
    int64_t first_epoch;
    Vec carried; // how far steps have moved its body
    List struck; // the shapes that were in contact with it in a step
    bool is_crushed;

    // Its last frame, and for `touched`, the one before that.
    List touching, touched;
    bool was_crushed;

    size_t reserved; // scratch space, for counting the room that `struck` needs
    size_t state_size;
    double state[]; // the hero's own state, which the world only copies
} PlayerRecord;

// How a shape has moved in the last epoch in which it did.
typedef struct {
    int64_t id, epoch;
    RigidMotion motion;
} ShapeMotion;

// No point of any shape has moved further than `length` on an axis since the previous bound's
// epoch.
typedef struct {
    int64_t epoch;
    double length;
} MotionBound;

enum { MOTION_BOUNDS = 8 };

// All zeros is a world with no players.
typedef struct {
    List records; // PlayerRecord *, by rising id
    int64_t next_serial;
    int64_t epoch;                     // counts the updates of all players
    List motions;                      // ShapeMotion
    MotionBound bounds[MOTION_BOUNDS]; // by rising epoch and falling length
    int bound_count;
} Players;

INLINE PlayerRecord *player_at(const Players *players, size_t i) {
    return ((PlayerRecord *const *)players->records.items)[i];
}

// The index of the first player whose id is at least `id`.
INLINE size_t players_rank(const Players *players, int64_t id) {
    size_t low = 0, high = players->records.count;
    while (low < high) {
        size_t middle = low + ((high - low) / 2);
        if (player_at(players, middle)->id < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

// NULL if the shape with that id is no player.
INLINE PlayerRecord *players_find(const Players *players, int64_t id) {
    size_t i = players_rank(players, id);
    return i < players->records.count && player_at(players, i)->id == id ? player_at(players, i)
                                                                         : NULL;
}

// Makes a body a player, whose state is all zeros. NULL without memory.
PlayerRecord *players_add(Players *players, int64_t id, size_t state_size);
// It does nothing for a shape that is no player.
void players_remove(Players *players, int64_t id);
// `copy` is empty. Without memory it returns false, and `copy` must still be freed.
bool players_copy(Players *copy, const Players *players);
void players_free(Players *players);

// Forgets what steps have done to a player, and to the other shapes as far as it can see.
INLINE void players_begin_frame(Players *players, PlayerRecord *record) {
    record->first_epoch = ++players->epoch;
    record->carried = (Vec){0, 0};
    record->struck.count = 0;
    record->is_crushed = false;
}

// Adds an id to a sorted list, unless it is there. Without memory it sets the list's `failed`.
void insert_id(List *ids, int64_t id);

// motions.c

// Makes room to record the motions of `count` shapes. False without memory.
bool world_reserve_motions(World *world, size_t count);
// Records a motion that a dynamic shape has just made. Those of one epoch add up.
void world_record_motion(World *world, int32_t slot, RigidMotion motion, int64_t epoch);

// The motions that a player's frame has seen so far.
typedef struct {
    MotionTable table; // first
    const World *world;
    int64_t first_epoch;
} RecentMotions;

// Returns `&recent->table`, or NULL if no shape has moved from that epoch on.
const MotionTable *world_recent_motions(const World *world, int64_t first_epoch,
                                        RecentMotions *recent);
