// The World type, whose methods are spread over the world_*.c files.
//
// The GIL guards it. Reading an argument can run any Python code, so a method reads them all before
// it looks at the world, and runs none between may_change() and its change.
#pragma once

#include "python/driver.h"

#include "batch/kernels.h"

typedef struct {
    PyObject_HEAD
    World world;
    Readers readers;
    Vec up;
    bool has_up;
} WorldObject;

INLINE WorldObject *as_world(PyObject *self) { return (WorldObject *)self; }

// Functions that return false have set an exception.
bool may_change(WorldObject *self);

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

// world_stage(), if the world may change.
Shape *stage_shapes(WorldObject *self, int64_t count);
// Adds the first `count` staged shapes, which have their ids.
bool commit_shapes(WorldObject *self, int64_t count);

// For a new world. `up` may be NULL or None.
bool set_up(PyObject *self, PyObject *up);
// Whether it is an axis direction, or zero.
INLINE bool suits_every_body(Vec up) {
    return vec_is_zero(up) || (is_along_axis(up) && vec_magnitude(up) == 1);
}
bool check_up(Vec up);
// Checks the call's own `up`, or puts the world's in its place.
bool choose_up(PyObject *self, const Method *method, bool may_be_circles, WorldCall *call);
// For the constructor; either may be NULL.
bool add_initial_shapes(PyObject *self, PyObject *boxes, PyObject *segments);

extern MethodList adding_methods, editing_methods, reading_methods, casting_methods, moving_methods;
extern MethodList together_methods, body_methods;

// world_pickle.c
PyObject *world_reduce(PyObject *self, PyObject *unused);
PyObject *world_restore(PyObject *class, PyObject *arguments);
