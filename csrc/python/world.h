// The World type, whose methods are spread over the world_*.c files.
//
// The GIL guards it. Reading an argument can run any Python code, so a method reads them all before
// it looks at the world, and runs none between may_change() and its change.
#pragma once

#include "python/arguments.h"
#include "python/inputs.h"

#include "world/query.h"

typedef struct {
    PyObject_HEAD
    World world;
    int readers; // batches that are running without the GIL
    int up;
    bool has_up;
} WorldObject;

INLINE WorldObject *as_world(PyObject *self) { return (WorldObject *)self; }

// Functions that return false have set an exception.
bool may_change(const WorldObject *self);

bool read_mask(PyObject *object, uint32_t *mask);
// `ignore` is one id or None.
bool read_filter(PyObject *mask, PyObject *ignore, Filter *filter);

// The slots of some ids, in their order.
typedef struct {
    Table ids;
    int32_t *slots;
    int32_t count;
} Selection;

// All zeros can be freed too.
void selection_free(Selection *selection);
// Finds the ids that are in its table. Runs no Python code.
bool find_selection(const WorldObject *self, Selection *selection);
// Drops repeats, which is an error if each id has a value of its own.
bool make_distinct(WorldObject *self, Selection *selection, bool has_values);
// Whether the shapes would stay within the limit for coordinates.
bool check_translation(const WorldObject *self, const Selection *selection, const Vec *deltas,
                       int stride);

// For the constructor; either may be NULL.
bool add_initial_shapes(PyObject *self, PyObject *boxes, PyObject *segments);

typedef PyObject *WorldMethod(PyObject *self, CALL_PARAMETERS);
WorldMethod add_box, add_boxes, add_segment, add_segments, add_polygon, add_tiles;
WorldMethod translate_shapes, update_boxes, remove_shapes, bounds_of_shapes;
WorldMethod cast_ray, cast_ray_all, cast_ray_batch, cast_box, cast_box_all, cast_box_batch;
WorldMethod query_box, query_box_batch;
WorldMethod move_body, move_body_batch, resize_body, carry_bodies;

// world_pickle.c
PyObject *world_reduce(PyObject *self, PyObject *unused);
PyObject *world_restore(PyObject *class, PyObject *args);
PyObject *world_shape_tables(PyObject *self, PyObject *unused);
