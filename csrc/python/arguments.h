// Reading a call's arguments as its table of parameters says.
// Functions that return false have set an exception.
#pragma once

#include "python/method.h"
#include "python/values.h"

// What was passed, by parameter; NULL for what was not.
typedef struct {
    PyObject *at[MAX_PARAMETERS];
    PyObject *out, *threads;
} Bound;

bool bind_call(const Method *method, Call call, Bound *bound);

// For the parameters whose default is None.
INLINE PyObject *unless_none(PyObject *object) { return object == Py_None ? NULL : object; }

// Whether an argument, which may be NULL, asks for the parameter's default.
INLINE bool means_default(const Parameter *parameter, const PyObject *object) {
    return !object || (parameter->traits & OR_NONE && object == Py_None) ||
           (parameter->traits & OR_ELLIPSIS && object == Py_Ellipsis);
}

// For the kinds that are more than numbers.
bool read_option(State *state, const Parameter *parameter, PyObject *object, void *place);

// The usual ways to give a flag, a mask or one id, read without a call. False for any other.
INLINE bool read_simple_option(ValueKind kind, PyObject *object, void *place) {
    if (value_width(kind) != 1) return false;
    double number = object == Py_True;
    bool simple = kind == VALUE_FLAG ? PyBool_Check(object)
                                     : (kind == VALUE_MASK || kind == VALUE_IGNORED) &&
                                           parse_small_int(object, &number);
    if (simple) put_value(kind, &number, place);
    return simple;
}

// `object` is NULL if it was left out.
INLINE bool read_argument(State *state, const Parameters *parameters, int index, PyObject *object,
                          void *arguments) {
    static const double nothing[2] = {0, 0};
    const Parameter *parameter = &parameters->rows[index];
    ValueKind kind = parameter->kind;
    void *place = place_of(parameter, arguments);
    if (!(parameter->traits & REQUIRED) && means_default(parameter, object)) {
        put_value(kind, parameter->fallback, place);
        return true;
    }
    if (kind == VALUE_OBJECT) {
        *(void **)place = object;
        return true;
    }
    if (!value_forms[kind].plain)
        return read_simple_option(kind, object, place) ||
               read_option(state, parameter, object, place);
    return read_value(state, object, parameter->name, kind, nothing, place);
}

// Frees what the first `count` arguments own: several ids to ignore are the only thing.
INLINE void release_first(const Parameters *parameters, int count, void *arguments) {
    UNROLLED
    for (int i = 0; i < parameters->count; i++)
        if (parameters->rows[i].kind == VALUE_IGNORED && i < count)
            filter_free(place_of(&parameters->rows[i], arguments));
}

// Needed after read_call() or read_batch() has succeeded, if the call takes `ignore`.
INLINE void release_arguments(const Method *method, void *arguments) {
    release_first(method->parameters, method->parameters->count, arguments);
}

INLINE int count_with_traits(const Parameters *parameters, unsigned traits) {
    int count = 0;
    UNROLLED
    for (int i = 0; i < parameters->count; i++) count += (parameters->rows[i].traits & traits) != 0;
    return count;
}

// Fills in every member of `arguments` that the method's table names.
INLINE bool read_call(State *state, const Method *method, Call call, void *arguments) {
    const Parameters *parameters = method->parameters;
    int required = count_with_traits(parameters, REQUIRED);
    Bound bound;
    if (call.keywords || call.positional < required ||
        call.positional > count_with_traits(parameters, REQUIRED | POSITIONAL)) {
        if (!bind_call(method, call, &bound)) return false;
        call = (Call){bound.at, parameters->count, NULL};
    }
    int read = 0;
    UNROLLED
    for (; read < parameters->count; read++) {
        PyObject *object = read < required || read < call.positional ? call.values[read] : NULL;
        if (RARELY(!read_argument(state, parameters, read, object, arguments))) break;
    }
    if (USUALLY(read == parameters->count)) return true;
    release_first(parameters, read, arguments);
    return false;
}

// Whether a call that has been read gave this keyword a value other than `...`.
bool was_given(Call call, const char *name);

// For these three, a NULL object leaves the result as it is.
bool read_flag(PyObject *object, const char *name, bool *flag);
bool read_integer(PyObject *object, const char *name, int64_t lowest, int64_t highest,
                  int64_t *integer);
