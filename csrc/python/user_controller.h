// A controller that the user wrote in Python. It runs with the GIL, and fails with an exception.
#pragma once

#include "python/module.h"

#include "explore/controller.h"

// The objects are borrowed from the description, apart from `recent`.
typedef struct {
    Controller controller; // first
    State *state;
    PyObject *start, *step, *box, *key, *inputs;
    PyObject *open_doors; // is called with the bits of the open locks, when those change
    Locks open;
    PyObject *cells;  // a dict that numbers the keys
    PyObject *kept;   // a list of the states that the search has kept
    PyObject *recent; // a list of the latest state by each input, and then of the latest start
} UserController;

// `description` is the tuple (start, step, box, key or None, inputs, cells, kept, open_doors).
// Close the controller whatever the outcome, which is safe on all zeros too.
bool user_controller_open(UserController *self, State *state, PyObject *description);
INLINE void user_controller_close(UserController *self) { Py_XDECREF(self->recent); }
