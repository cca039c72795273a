// The arrays of a batch's result, as fields of one of the classes in swept._batches.
// Functions that return false or NULL have set an exception.
#pragma once

#include "python/inputs.h"

#include "batch/job.h"

typedef struct {
    const char *class_name; // NULL for the bare array of its one field
    const Fields *fields;
    bool of_pairs; // see FieldScope
    int index;     // among the state's result_classes
} Layout;

extern const Layout ray_layout, sweep_layout, world_ray_layout, world_sweep_layout, step_layout,
    move_layout, box_layout;

// All zeros is a closed result.
typedef struct {
    PyObject *object;
    int count;
    Py_buffer views[MAX_FIELDS]; // by field; `buf` and `obj` are NULL for one with no column
} Result;

// A new result, or `out` if that is not NULL and fits. Close it whatever the outcome.
bool result_open(State *state, const Layout *layout, const Extent *extent, PyObject *out,
                 Result *result);
// Gives the object if `keep`, and otherwise NULL.
PyObject *result_close(Result *result, bool keep);

// Sets the fields of a result that come from a job's lists.
bool result_set_lists(State *state, const Layout *layout, PyObject *result, const List *lists);

bool result_overlaps(const Result *result, const Input *input);

// From a list of ListEntry: a (K, 2) array of row and id or of the normals, or the ids alone.
PyObject *entry_array(State *state, const List *entries, FieldKind kind);

// _core._columns(), from which swept._batches makes its classes: for each class, a list of
// (name, dtype, width or 0, whether it has a value for each row).
PyObject *list_columns(PyObject *module, PyObject *unused);
