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

// A record to fill in. The module holds on to the last two, and one that nobody else holds any more
// serves again: allocating and freeing would take a quarter of a scalar call. Two, because a loop's
// variable keeps the previous result alive. Without the GIL, threads would fight over them.
INLINE PyObject *recycled(PyTypeObject *type, PyObject *spares[2]) {
#if defined(FREE_THREADED)
    return PyObject_New(PyObject, type);
#else
    for (int i = 0; i < 2; i++)
        if (spares[i] && Py_REFCNT(spares[i]) == 1) return Py_NewRef(spares[i]);
    PyObject *object = PyObject_New(PyObject, type);
    if (object) {
        Py_XSETREF(spares[1], spares[0]);
        spares[0] = Py_NewRef(object);
    }
    return object;
#endif
}

// `id` is -1 outside a World.
INLINE PyObject *new_ray_hit(State *state, const RayHit *hit, int64_t id) {
    PyObject *self = recycled(state->ray_hit_type, state->spare_ray_hits);
    if (self) {
        RayRow *row = row_of(self);
        row->hit = *hit;
        row->id = id;
    }
    return self;
}

INLINE PyObject *new_sweep_hit(State *state, const SweepHit *hit, int64_t id) {
    PyObject *self = recycled(state->sweep_hit_type, state->spare_sweep_hits);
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
