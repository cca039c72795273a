// The scalar results. Each holds one row of C values, and makes Python objects of them only when
// asked. A table of fields describes the row, and all their behaviour comes from that table.
#pragma once

#include "python/module.h"

#include "batch/fields.h"

// What World.shape gives.
typedef struct {
    int64_t id, category;
    double radius;
    bool sensor, is_body;
    void *kind, *points, *one_way, *mask, *pushable;
} ShapeRow;

// A record is allocated with room for its own kind of row alone.
typedef struct {
    PyObject_HEAD
    double row[];
} Record;

INLINE void *row_of(PyObject *record) { return ((Record *)record)->row; }

bool add_record_types(PyObject *module, State *state);

// A record to fill in, from a pool of the last two. One that only the pool refers to is reused,
// since allocating and freeing would take a quarter of a scalar call. The pool has two, because a
// loop's variable keeps the previous result alive. Without the GIL it would be a data race, so it
// is not used.
INLINE PyObject *pooled_record(PyTypeObject *type, PyObject *pool[2]) {
#if defined(FREE_THREADED)
    return PyObject_New(PyObject, type);
#else
    for (int i = 0; i < 2; i++)
        if (pool[i] && Py_REFCNT(pool[i]) == 1) return Py_NewRef(pool[i]);
    PyObject *object = PyObject_New(PyObject, type);
    if (object) {
        Py_XSETREF(pool[1], pool[0]);
        pool[0] = Py_NewRef(object);
    }
    return object;
#endif
}

// `id` is -1 outside a World.
INLINE PyObject *new_ray_hit(State *state, const RayHit *hit, int64_t id) {
    PyObject *self = pooled_record(state->ray_hit_type, state->ray_hit_pool);
    if (self) {
        RayRow *row = row_of(self);
        row->hit = *hit;
        row->id = id;
    }
    return self;
}

INLINE PyObject *new_sweep_hit(State *state, const SweepHit *hit, int64_t id) {
    PyObject *self = pooled_record(state->sweep_hit_type, state->sweep_hit_pool);
    if (self) {
        SweepRow *row = row_of(self);
        row->hit = *hit;
        row->id = id;
    }
    return self;
}

PyObject *new_step(const State *state, Step step);
// `lists` are the MAX_LISTS lists that the move filled.
PyObject *new_move(const State *state, const Move *move, const List *lists);
// From a list of ListEntry: a tuple of its ids, or of (id, normal).
PyObject *entry_tuple(const List *entries, bool with_normals);
