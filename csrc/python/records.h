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

// `id` is -1 outside a World.
INLINE PyObject *new_ray_hit(const State *state, const RayHit *hit, int64_t id) {
    RayHitObject *self = PyObject_New(RayHitObject, held_type(state, HELD_RAY_HIT));
    if (self) {
        self->hit = *hit;
        self->id = id;
    }
    return (PyObject *)self;
}

INLINE PyObject *new_sweep_hit(const State *state, const SweepHit *hit, int64_t id) {
    SweepHitObject *self = PyObject_New(SweepHitObject, held_type(state, HELD_SWEEP_HIT));
    if (self) {
        self->hit = *hit;
        self->id = id;
    }
    return (PyObject *)self;
}

PyObject *new_step(const State *state, Step step);
PyObject *new_move(const State *state, const Move *move, MoveLog log);
