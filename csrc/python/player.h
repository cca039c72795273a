// What the functions behind swept.Player share.
//
// A world's `heroes` has, for each player, the pair (compiled hero, hero). Python names a player by
// a handle, which is the tuple (world, id, serial).
#pragma once

#include "hero/player.h"
#include "python/hero.h"
#include "python/world.h"

typedef struct {
    WorldObject *world;
    int64_t id, serial;
} PlayerHandle;

// The functions that return false or NULL have set an exception.

bool read_handle(const State *state, PyObject *object, PlayerHandle *handle);
bool check_hero_pair(const State *state, PyObject *pair);

// The rest are for use in a read or a change of the world.

PlayerRecord *find_player(const PlayerHandle *handle);

INLINE const Hero *hero_of_pair(PyObject *pair) { return hero_of(PyTuple_GET_ITEM(pair, 0)); }
INLINE double up_of(const WorldObject *world) { return world->up.y > 0 ? 1 : -1; }

// Sets `heroes` to the world's table with a new pair for one id.
bool heroes_with(const WorldObject *world, int64_t id, PyObject *pair, DataTable *heroes);

// player_records.c
bool add_player_record_functions(PyObject *module);
