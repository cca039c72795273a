// The arrays of a batch's result, as fields of one of the classes in swept._batches.
// Functions that return false or NULL have set an exception.
#pragma once

#include "python/inputs.h"

#include "batch/job.h"

typedef struct {
    const char *name, *dtype;
    int width; // 0 for no axis of its own
} Column;

// Columns are in the order of batch/block.h.
typedef struct {
    const char *class_name; // NULL for a bare array
    int count;
    Column columns[MAX_OUTPUTS];
} Layout;

extern const Layout ray_layout, sweep_layout, world_ray_layout, world_sweep_layout, step_layout,
    move_layout, box_layout;

// All zeros is a closed result.
typedef struct {
    PyObject *object;
    int count;
    Py_buffer views[MAX_OUTPUTS];
} Result;

// A new result, or `out` if that is not NULL and fits. Close it whatever the outcome.
bool result_open(State *state, const Layout *layout, const Extent *extent, PyObject *out,
                 Result *result);
// Gives the object if `keep`, and otherwise NULL.
PyObject *result_close(Result *result, bool keep);

bool result_overlaps(const Result *result, const Input *input);

// From a list of ListEntry: a (K, 2) array of row and id, or of the normals.
PyObject *entry_array(State *state, const List *entries, bool normals);
