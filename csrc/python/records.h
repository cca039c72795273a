// The scalar results. They hold C values, and make Python objects of them only when asked.
#pragma once

#include "python/module.h"

#include "geometry/pairs.h"
#include "ground/ground.h"
#include "mover/mover.h"

extern PyType_Spec ray_hit_spec, sweep_hit_spec, step_spec, move_spec;

typedef struct {
    PyObject_HEAD
    RayHit hit;
    int64_t id;
} RayHitObject;

typedef struct {
    PyObject_HEAD
    SweepHit hit;
    int64_t id;
} SweepHitObject;

// An object to fill in. The module holds on to the last two, and one that nobody else holds any
// more serves again: allocating and freeing would take a quarter of a scalar call. Two, because a
// loop's variable keeps the previous result alive.
INLINE void *recycled(State *state, Held type, Held spares) {
    PyObject **spare = &state->held[spares];
    for (int i = 0; i < 2; i++)
        if (spare[i] && Py_REFCNT(spare[i]) == 1) return Py_NewRef(spare[i]);
    PyObject *object = PyObject_New(PyObject, held_type(state, type));
    if (object) {
        Py_XSETREF(spare[1], spare[0]);
        spare[0] = Py_NewRef(object);
    }
    return object;
}

// `id` is -1 outside a World.
INLINE PyObject *new_ray_hit(State *state, const RayHit *hit, int64_t id) {
    RayHitObject *self = recycled(state, HELD_RAY_HIT, HELD_SPARE_RAY_HITS);
    if (self) {
        self->hit = *hit;
        self->id = id;
    }
    return (PyObject *)self;
}

INLINE PyObject *new_sweep_hit(State *state, const SweepHit *hit, int64_t id) {
    SweepHitObject *self = recycled(state, HELD_SWEEP_HIT, HELD_SPARE_SWEEP_HITS);
    if (self) {
        self->hit = *hit;
        self->id = id;
    }
    return (PyObject *)self;
}

PyObject *new_step(const State *state, Step step);
PyObject *new_move(const State *state, const Move *move, MoveLog log);
