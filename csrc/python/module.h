// What the files of the extension module share.
#pragma once

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include "base/cpu.h"
#include "base/interrupt.h"
#include "batch/fields.h"

// Guards need critical sections on a mutex of their own, which came in 3.14. An earlier build
// without a GIL turns it on when it imports the module.
#if defined(Py_GIL_DISABLED) && PY_VERSION_HEX >= 0x030E0000
#define FREE_THREADED 1
#endif

// See foreign.h.
typedef enum {
    PYGAME_RECT,
    PYGAME_FRECT,
    PYGAME_ROUNDING_FRECT,
    PYGAME_VECTOR,
    PYGAME_INDIRECT_VECTOR,
    NUMPY_ARRAY,
    FOREIGN_TYPES
} ForeignType;

// How many dtypes and classes the results of batches have.
enum { RESULT_DTYPES = 3, RESULT_CLASSES = 6 };

// It owns every object in it.
typedef struct {
    PyTypeObject *ray_hit_type, *sweep_hit_type, *step_type, *move_type, *shape_type;
    PyTypeObject *ground_type, *world_type, *hero_type;
    PyObject *ray_hit_pool[2], *sweep_hit_pool[2]; // see pooled_record()
    PyObject *side_names[4];          // "left", "top", "right" and "bottom", in the order of a box
    PyObject *rect_name, *array_name; // "rect" and "__array__"
    PyObject *sprites_name;           // "sprites"
    PyObject *hit_box_names[2];       // "hit_box" in arcade 3, and "get_adjusted_hit_box" in 2.6
    // The rest of the objects are set lazily. import_numpy() sets these four.
    PyObject *numpy, *ndarray_type, *new_empty, *batches;
    PyObject *labels, *hit_boxes; // swept._labels and swept._hit_boxes
    PyObject *result_dtypes[RESULT_DTYPES];
    PyObject *result_classes[RESULT_CLASSES], *column_names[RESULT_CLASSES][MAX_FIELDS];
    PyObject *probed_types[FOREIGN_TYPES], *trusted_types[FOREIGN_TYPES];
    Isa isa; // last, since traverse_module() visits everything before it as an object
} State;

INLINE State *state_of_module(PyObject *module) { return PyModule_GetState(module); }
// The module's types cannot be subclassed.
INLINE State *state_of_instance(PyObject *self) { return PyType_GetModuleState(Py_TYPE(self)); }

// A lazy member of the state is NULL until it is set, and never changes after. Any thread
// may be setting it, so read it through this, unless the call that sets it has succeeded.
INLINE PyObject *lazy_member(PyObject *const *member) {
#if defined(FREE_THREADED)
    return _Py_atomic_load_ptr_acquire((const void *)member);
#else
    return *member;
#endif
}

// Sets such a member, unless another thread was first. Steals `value`, and is false if that is
// NULL.
bool set_lazy_member(PyObject **member, PyObject *value);

INLINE bool is_ndarray(const State *state, PyObject *object) {
    return (PyObject *)Py_TYPE(object) == lazy_member(&state->ndarray_type);
}

// Imports numpy and swept._batches, if that has not been done.
bool import_numpy(State *state);

#define END_OF_METHODS {NULL, NULL, 0, NULL}

// Makes a type, adds it to the module and keeps it in `type`.
bool add_type(PyObject *module, PyType_Spec *spec, PyTypeObject **type);

// Frees an instance of one of the module's types.
void free_instance(PyObject *self);

bool add_ground_type(PyObject *module, State *state);
bool add_world_type(PyObject *module, State *state);
bool add_hero_type(PyObject *module, State *state);
bool add_player_functions(PyObject *module);
bool add_search_functions(PyObject *module);

// Interrupts the core's work when a signal handler raises, as Ctrl-C's does. Not for use after
// PyEval_SaveThread().
extern const Interrupt python_signals;
// A loop with little work for each row checks for signals after this many rows.
enum { ROWS_BETWEEN_SIGNALS = 1 << 16 };
// For work that has failed: raises MemoryError unless it was interrupted, and returns false.
bool raise_unless_interrupted(void);
