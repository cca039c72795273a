// What the files of the extension module share.
#pragma once

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include "base/cpu.h"

typedef enum {
    HELD_RAY_HIT, // types
    HELD_SWEEP_HIT,
    HELD_STEP,
    HELD_MOVE,
    HELD_GROUND,
    HELD_WORLD,
    HELD_SPARE_RAY_HITS, // two of each; see recycled()
    HELD_SPARE_SWEEP_HITS = HELD_SPARE_RAY_HITS + 2,
    HELD_LEFT = HELD_SPARE_SWEEP_HITS + 2, // attribute names, in the order of a box
    HELD_TOP,
    HELD_RIGHT,
    HELD_BOTTOM,
    HELD_ARRAY_METHOD,
    HELD_NUMPY, // imported on first use
    HELD_NDARRAY,
    HELD_BATCHES,
    HELD_COUNT,
} Held;

typedef struct {
    PyObject *held[HELD_COUNT];
    Isa isa;
} State;

INLINE State *state_of_module(PyObject *module) { return PyModule_GetState(module); }
// The module's types cannot be subclassed.
INLINE State *state_of_instance(PyObject *self) { return PyType_GetModuleState(Py_TYPE(self)); }
INLINE PyTypeObject *held_type(const State *state, Held which) {
    return (PyTypeObject *)state->held[which];
}

// Fills in HELD_NUMPY and what follows it.
bool import_numpy(State *state);

// The parameters of a function that is called as METH_FASTCALL | METH_KEYWORDS.
typedef struct {
    PyObject *const *values;
    Py_ssize_t positional;
    PyObject *keywords;
} Call;

#define CALL_PARAMETERS PyObject *const *args, Py_ssize_t nargs, PyObject *kwnames
#define THIS_CALL ((Call){args, nargs, kwnames})
#define FAST_METHOD(name, function, doc)                                                           \
    {name, (PyCFunction)(void (*)(void))(function), METH_FASTCALL | METH_KEYWORDS, doc}
#define END_OF_METHODS {NULL, NULL, 0, NULL}

// The version of every pickle's layout, and the error for any other.
enum { PICKLE_VERSION = 1 };
bool check_pickle_version(PyTypeObject *type, PyObject *version);
// The value of __reduce__ that calls type._restore(PICKLE_VERSION, state). Steals `state`, which
// may be NULL after an error.
PyObject *reduce_to_restore(PyObject *self, PyObject *state);

// Frees an instance of one of the module's types.
void free_instance(PyObject *self);

extern PyMethodDef pair_functions[], ground_functions[], rect_functions[], crowd_functions[];
extern PyType_Spec ground_spec, world_spec;
