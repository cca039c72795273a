// Defining a function of the module, or a method of World.
#pragma once

#include "python/module.h"

#include "base/subnormals.h"
#include "batch/parameters.h"

// The arguments of a function that is called as METH_FASTCALL | METH_KEYWORDS.
typedef struct {
    PyObject *const *values;
    Py_ssize_t positional;
    PyObject *keywords;
} Call;

#define CALL_PARAMETERS PyObject *const *args, Py_ssize_t nargs, PyObject *kwnames
#define THIS_CALL ((Call){args, nargs, kwnames})

// A batch has `out` and `threads` after the parameters of the scalar call.
enum { TAKES_THREADS = 1, TAKES_OUT = 2, BATCH = TAKES_THREADS | TAKES_OUT };

typedef struct {
    const char *name;
    const Parameters *parameters;
    int extras;
    const char *doc; // without the signature
    PyObject *(*function)(PyObject *self, CALL_PARAMETERS);
} Method;

// Raises the error for a processor that cannot be stopped from flushing subnormals, and gives NULL.
PyObject *raise_flushing(void);

// Every entry to the geometry goes through this. It turns off the flushing of subnormals, which
// would make the predicates inexact, and then restores the caller's float mode.
#define RETURN_WITH_SUBNORMALS(expression)                                                         \
    do {                                                                                           \
        FloatMode mode_;                                                                           \
        if (!keep_subnormals(&mode_)) return raise_flushing();                                     \
        PyObject *answer_ = (expression);                                                          \
        restore_float_mode(&mode_);                                                                \
        return answer_;                                                                            \
    } while (0)

PyObject *call_with_subnormals(PyObject *self, CALL_PARAMETERS, const Method *method);

// Defines the Method `id`, and starts its body, which has `self`, `method` and `call`. The body is
// inlined where `method` is a constant, so that the compiler resolves the parameter table.
#define METHOD(id, name, parameters, extras, doc)                                                  \
    INLINE PyObject *id##_body(PyObject *self, const Method *method, Call call);                   \
    static PyObject *id##_entry(PyObject *self, CALL_PARAMETERS);                                  \
    static const Method id = {name, &(parameters), extras, doc, id##_entry};                       \
    static PyObject *id##_entry(PyObject *self, CALL_PARAMETERS) {                                 \
        if (RARELY(flushes_subnormals()))                                                          \
            return call_with_subnormals(self, args, nargs, kwnames, &(id));                        \
        return id##_body(self, &(id), THIS_CALL);                                                  \
    }                                                                                              \
    INLINE PyObject *id##_body(PyObject *self, const Method *method, Call call)

// A file's methods, ending with NULL.
typedef const Method *const MethodList[];

// Python's table for some lists, which end with NULL, and for `others`. Each docstring starts with
// the signature, whose first parameter is `receiver`. Python keeps pointers into the table for
// ever, so make it once. NULL on an error.
PyMethodDef *method_table(const Method *const *const *lists, const PyMethodDef *others,
                          const char *receiver);

extern MethodList pair_functions, ground_functions, rect_functions, sweep_pairs_functions;
extern MethodList hero_batch_functions;
