// Reading pygame's Rect, FRect and Vector2, and numpy's arrays, straight from their structs.
//
// Those layouts are not public, so a type is trusted only after samples of it have given the same
// values through the struct and through Python. Subclasses never are, since they may override what
// is read. Nothing here sets an exception or runs Python code, unless it says so: false only means
// that the caller must use the Python interface.
#pragma once

#include "python/module.h"

// Verifies the layout of the object's type, if it is one of these and has not been probed yet.
void probe_foreign_type(State *state, PyObject *object);

// As a box, by its sides.
bool parse_foreign_rect(const State *state, PyObject *object, double *box);
// A vector, or an array with one axis. Gives the count of its numbers, or 0 unless that is 2 or
// `width`.
int parse_foreign_row(const State *state, PyObject *object, int width, double *numbers);

// PyObject_GetBuffer() with PyBUF_RECORDS_RO, with its exceptions. The view's shape and strides
// last only until Python code runs.
bool view_array(State *state, PyObject *array, Py_buffer *view);
