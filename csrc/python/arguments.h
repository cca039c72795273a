// Matching a call to parameter names, and reading the options that calls share.
// Functions that return false have set an exception. An absent option is NULL, and keeps its
// default.
#pragma once

#include "python/values.h"

#include "geometry/steepness.h"

enum { MAX_PARAMETERS = 13 };

typedef struct {
    int required, positional;
    const char *names[MAX_PARAMETERS + 1]; // ends with NULL
} Parameters;

// A batch has `out` and `threads` after the parameters of its scalar twin.
typedef struct {
    PyObject *at[MAX_PARAMETERS];
    PyObject *out, *threads;
} Arguments;

enum { TAKES_THREADS = 1, TAKES_OUT = 2, BATCH = TAKES_THREADS | TAKES_OUT };

bool bind_keywords(const char *function, const Parameters *parameters, int extras, Call call,
                   Arguments *bound);

INLINE bool bind_call(const char *function, const Parameters *parameters, int extras, Call call,
                      Arguments *bound) {
    if (call.keywords || call.positional < parameters->required ||
        call.positional > parameters->positional)
        return bind_keywords(function, parameters, extras, call, bound);
    for (int i = 0; parameters->names[i]; i++)
        bound->at[i] = i < call.positional ? call.values[i] : NULL;
    bound->out = bound->threads = NULL;
    return true;
}

// For the parameters whose default is None.
INLINE PyObject *unless_none(PyObject *object) { return object == Py_None ? NULL : object; }

bool read_flag(PyObject *object, const char *name, bool *flag);
// The index of a string in `choices`, which ends with NULL. `listed` names them for the message.
bool read_choice(PyObject *object, const char *name, const char *const *choices, const char *listed,
                 int *choice);
bool read_integer(PyObject *object, const char *name, int64_t lowest, int64_t highest,
                  int64_t *integer);
bool read_not_negative(const State *state, PyObject *object, const char *name, double *number);
bool read_max_slope(const State *state, PyObject *object, double fallback, SlopeLimit *limit);
// The sign of y in (0, 1), (0, -1) or, with `top_down`, (0, 0).
bool read_up(const State *state, PyObject *object, bool top_down, int *up);

// `start` and `end`, which come first.
INLINE bool read_path(const State *state, const Arguments *bound, Segment *path) {
    *path = (Segment){{0, 0}, {0, 0}};
    return read_point(state, bound->at[0], "start", &path->a) &&
           read_point(state, bound->at[1], "end", &path->b);
}
