// Pickling the module's types. swept/_pickles.py has their versions and upgrades, so the C writes
// and reads only the present version: a dict of fields.
#pragma once

#include "python/module.h"

// Calls a function of swept._pickles with the type's name, and up to two more arguments.
PyObject *call_pickles(const char *function, PyTypeObject *type, PyObject *first, PyObject *second);

// The value of __reduce__, which calls type._restore(version, fields). Steals `fields`, which may
// be NULL after an error.
PyObject *reduce_to_fields(PyObject *self, PyObject *fields);

// The fields in the arguments of _restore, upgraded, or NULL on an error. `known` lists the names
// that the type can take; it is stolen, and may be NULL after an error.
PyObject *unpickled_fields(PyTypeObject *type, PyObject *arguments, PyObject *known);

// Raises the error for a pickle that makes no sense, and returns false.
bool raise_damaged(PyTypeObject *type);

// Both steal their first argument, and give it back, or NULL on an error.
PyObject *with_name(PyObject *list, const char *name);
// This one steals `value` too.
PyObject *with_field(PyObject *fields, const char *name, PyObject *value);

// Sets `value` to a borrowed reference, or to NULL if the field is absent. False on an error.
bool find_field(PyObject *fields, const char *name, PyObject **value);
