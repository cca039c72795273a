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
// Finds the ids that are in its table, without -1 and without repeats. If `values` has a row for
// each id, the rows of -1 are dropped from it, and a repeat is an error. Runs no Python code, and
// counts as a change to the world.
bool find_selection(WorldObject *self, Selection *selection, Table *values);
bool raise_unknown_id(double id);
// Whether the shapes would stay within the limit for coordinates.
bool check_translation(const WorldObject *self, const Selection *selection, const Vec *deltas,
                       int stride);

// `category`, `one_way` and `sensor`, over what `options` has already.
bool read_shape_options(const State *state, PyObject *const *given, ShapeOptions *options);
// Adds the first `count` staged shapes, which have their ids.
bool commit_shapes(WorldObject *self, int64_t count);

// For a new world. `up` may be NULL or None.
bool set_up(PyObject *self, PyObject *up);
// For the constructor; either may be NULL.
bool add_initial_shapes(PyObject *self, PyObject *boxes, PyObject *segments);

typedef PyObject *WorldMethod(PyObject *self, CALL_PARAMETERS);
WorldMethod add_box, add_boxes, add_segment, add_segments, add_polygon, add_polygons, add_tiles;
WorldMethod translate_shapes, update_boxes, update_shapes, remove_shapes;
WorldMethod list_ids, describe_shape, bounds_of_shapes;
WorldMethod cast_ray, cast_ray_all, cast_ray_batch, cast_box, cast_box_all, cast_box_batch;
WorldMethod query_box, query_box_batch;
WorldMethod move_body, move_body_batch, resize_body, carry_bodies;

// world_pickle.c
PyObject *world_reduce(PyObject *self, PyObject *unused);
PyObject *world_restore(PyObject *class, PyObject *arguments);
