// The World type, whose methods are spread over the world_*.c files.
//
// Reading an argument can run any Python code, so a function reads them all first. Then it touches
// the world, and its `up`, only in one of three ways:
//
// - A short read is between begin_read() and end_read(). It waits for another thread's change.
// - A change is between begin_change() and end_change(). It waits for short reads and for another
//   thread's change, and is refused during a long read.
// - A long read is between guard_begin_long_read() and guard_end_long_read(). It may release the
//   GIL, check signals and run any code.
//
// The first two run no Python code, keep the GIL if there is one, and have none of the three inside
// them. They may raise, and make numbers, bytes and records. A tuple or a list is better made
// outside, since in Python 3.11 that can start a collection. A DataTable that may hold the last
// reference to an object is released outside too, since that runs the object's finalizer.
#pragma once

#include "python/driver.h"

#include "batch/kernels.h"
#include "python/data_table.h"

typedef struct {
    PyObject_HEAD
    World world;
    Guard guard;
    DataTable data;
    DataTable heroes; // of its players; see python/player.h
    Vec up;
    bool has_up;
} WorldObject;

INLINE WorldObject *as_world(PyObject *self) { return (WorldObject *)self; }

INLINE const World *begin_read(WorldObject *self) {
    guard_begin_read(&self->guard);
    return &self->world;
}
INLINE void end_read(WorldObject *self) { guard_end_read(&self->guard); }

// Functions that return false have set an exception.

// end_change() does nothing if this failed, or if `change` is all zeros.
INLINE bool begin_change(WorldObject *self, Change *change) {
    return guard_begin_change(&self->guard, change);
}

// Reads a batch whose kernel takes a WorldCall, and runs it on this world.
PyObject *run_on_world(PyObject *self, const Method *method, Call call, Batch *batch);

// The slots of some ids, in their order.
typedef struct {
    Table ids;
    int32_t *slots;
    int32_t count;
} Selection;

// All zeros can be freed too.
void selection_free(Selection *selection);
// Finds the ids that are in its table, without -1 and without repeats. If `values` has a row for
// each id, the rows of -1 are dropped from it, and a repeat is an error. Runs no Python code.
bool find_selection(WorldObject *self, Selection *selection, Table *values);
// Reads one value for all the ids, or one for each. Free the table whatever the outcome.
bool read_values(State *state, PyObject *object, const char *name, ValueKind kind, const Table *ids,
                 Table *values);
bool raise_unknown_id(double id);
// Whether the shapes would stay within the limit for coordinates.
bool check_translation(const WorldObject *self, const Selection *selection, const Vec *deltas,
                       int stride);

bool raise_not_a_body(int64_t id);
bool raise_illegal_body(const BodyRecord *record, Origin origin);
INLINE bool check_body_record(const BodyRecord *record, Origin origin) {
    return USUALLY(body_record_is_legal(record)) || raise_illegal_body(record, origin);
}

// The radii of new shapes. `stride` is 1 for one each, and 0 for one in all.
typedef struct {
    const double *values;
    int stride;
} Radii;

// `object` may be NULL. Free the table whatever the outcome.
bool read_radii(State *state, PyObject *object, int64_t count, Table *table, Radii *radii);

// Reads the argument `data`, which may be NULL or None, into a list of `count` objects. `noun` says
// what is counted. Release the list, unless it is NULL, whatever the outcome.
bool read_data(PyObject *object, int64_t count, const char *noun, PyObject **list);
INLINE PyObject *const *data_items(PyObject *list) {
    return list ? PySequence_Fast_ITEMS(list) : NULL;
}
// In a change: gives the world `table`, and leaves its old one there to be released.
INLINE void swap_tables(DataTable *own, DataTable *table) {
    DataTable old = *own;
    *own = *table;
    *table = old;
}
INLINE void swap_data(WorldObject *self, DataTable *table) { swap_tables(&self->data, table); }

// These two are for use in a change. The first is world_stage(), within the limit for ids.
Shape *stage_shapes(WorldObject *self, int64_t count);
// Adds the first `count` staged shapes, which have their ids. `data` is NULL, or has an object for
// each, and their ids then count up from the world's next one. The caller holds those objects.
bool commit_shapes(WorldObject *self, int64_t count, PyObject *const *data);

// For a new world. `up` may be NULL or None.
bool set_up(PyObject *self, PyObject *up);
// Whether it is an axis direction, or zero.
INLINE bool suits_every_body(Vec up) {
    return vec_is_zero(up) || (is_along_axis(up) && vec_norm_inf(up) == 1);
}
bool check_up(Vec up);
bool raise_missing_up(const char *call);
// Checks the call's own `up`, or puts the world's in its place. It makes a short read of its own.
bool choose_up(PyObject *self, const Method *method, bool may_be_circles, WorldCall *call);
// For the constructor; either may be NULL.
bool add_initial_shapes(PyObject *self, PyObject *boxes, PyObject *segments);

extern MethodList adding_methods, editing_methods, reading_methods, casting_methods, moving_methods;
extern MethodList together_methods, body_methods, data_methods, track_methods;

// world_tracks.c
// For an edit that moves a shape, which one with a track must refuse.
bool check_untracked(const World *world, int64_t id);

// world_pickle.c
PyObject *world_reduce(PyObject *self, PyObject *unused);
PyObject *world_restore(PyObject *class, PyObject *arguments);
PyObject *world_set_state(PyObject *self, PyObject *data);
