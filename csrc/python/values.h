// Reading one number, point, box or segment from Python, and saying what is wrong with it.
// Functions that return false have set an exception.
#pragma once

#include "python/module.h"

#include "batch/source.h"

// Where a value came from, for error messages: an argument, and for a batch the row in it.
typedef struct {
    const char *name;
    const Extent *extent; // NULL for a scalar
    int64_t row;
} Origin;

// Both return false. The message starts with the origin, and goes on as PyUnicode_FromFormat.
bool raise_at(PyObject *exception, Origin origin, const char *format, ...);
bool raise_fault(Origin origin, ValueKind kind, Fault fault, const double *value);

// What a value of the kind looks like, for messages.
INLINE const char *kind_form(ValueKind kind) { return value_forms[kind].text; }

// Whether it is one of the usual arguments, which have no attributes to look for.
INLINE bool is_builtin(const State *state, PyObject *object) {
    return PyTuple_CheckExact(object) || PyList_CheckExact(object) || PyFloat_Check(object) ||
           PyLong_Check(object) || is_ndarray(state, object);
}

// Unlike PyObject_HasAttr(), this makes no exception for a name that is absent.
INLINE bool type_has(PyObject *object, PyObject *name) {
    return _PyType_Lookup(Py_TYPE(object), name) != NULL;
}

// Whether it is an iterable whose items have no index, such as a set or a pygame group.
INLINE bool is_collection(PyObject *object) {
    return Py_TYPE(object)->tp_iter && !PySequence_Check(object);
}

// Whether numpy reads it as an array.
bool is_array_like(State *state, PyObject *object);
// numpy.asarray, which refuses to drop a mask.
PyObject *as_array(State *state, PyObject *object, const char *name);
// A new reference to something whose items are found by position. Indexing a pandas row looks for
// a label, so that gives an array; most things give themselves.
PyObject *by_position(State *state, PyObject *object, const char *name);
// Whether it is a sequence that could hold numbers.
bool is_row_sequence(PyObject *object);

// Checks the type and the length, but not the numbers. VALUE_XYWH is checked, and read as a box.
bool parse_value(State *state, PyObject *object, Origin origin, ValueKind kind, double *value);

// Finds a string among `choices`, which ends with NULL.
bool parse_choice(PyObject *object, Origin origin, const char *const *choices, double *index);

// Checks (x, y, w, h), and turns it into a box in place.
bool xywh_to_box(Origin origin, double *value);

// The second fast path for a point or a box, which runs no Python code: a rectangle, a vector or a
// row of a trusted type (foreign.h), or a point for a VALUE_CORE. False sets no exception.
bool parse_foreign(const State *state, PyObject *object, ValueKind kind, double *value);

// An int that fits in one of Python's digits, without a call. False for any other object.
INLINE bool parse_small_int(PyObject *object, double *value) {
    if (!PyLong_CheckExact(object)) return false;
    const PyLongObject *number = (const PyLongObject *)object;
#if PY_VERSION_HEX >= 0x030C0000
    if (!PyUnstable_Long_IsCompact(number)) return false;
    *value = (double)PyUnstable_Long_CompactValue(number);
#else
    Py_ssize_t sign = Py_SIZE(object); // the count of digits, negated if the number is
    if (sign < -1 || sign > 1) return false;
    *value = sign ? (double)(sign * (Py_ssize_t)number->ob_digit[0]) : 0;
#endif
    return true;
}

INLINE bool parse_items(PyObject *const *items, int width, double *value) {
    for (int i = 0; i < width; i++) {
        if (USUALLY(PyFloat_CheckExact(items[i]))) {
            value[i] = PyFloat_AS_DOUBLE(items[i]);
        } else if (!parse_small_int(items[i], &value[i])) {
            return false;
        }
    }
    return true;
}

INLINE bool parse_list(PyObject *list, int width, double *value) {
    bool parsed;
#if defined(FREE_THREADED)
    Py_BEGIN_CRITICAL_SECTION(list); // another thread could free the items
#endif
    parsed = Py_SIZE(list) == width && parse_items(((PyListObject *)list)->ob_item, width, value);
#if defined(FREE_THREADED)
    Py_END_CRITICAL_SECTION();
#endif
    return parsed;
}

// The first fast path, which runs no Python code: a tuple or list of floats and ints.
INLINE bool parse_plain(PyObject *object, int width, double *value) {
    if (USUALLY(PyTuple_CheckExact(object)))
        return USUALLY(Py_SIZE(object) == width) &&
               parse_items(((PyTupleObject *)object)->ob_item, width, value);
    return PyList_CheckExact(object) && parse_list(object, width, value);
}

// As parse_value(), with the fast paths alone, and not for VALUE_XYWH. False sets no exception.
INLINE bool parse_quickly(const State *state, PyObject *object, ValueKind kind, double *value) {
    int width = value_width(kind);
    if (width > 1)
        return USUALLY(parse_plain(object, width, value)) ||
               parse_foreign(state, object, kind, value);
    return value_forms[kind].integer ? parse_small_int(object, value)
                                     : parse_items(&object, 1, value);
}

// A legal value. `partner` is as for value_fault().
INLINE bool read_value(State *state, PyObject *object, const char *name, ValueKind kind,
                       const double *partner, double *value) {
    if (RARELY(!parse_quickly(state, object, kind, value)) &&
        !parse_value(state, object, (Origin){name, NULL, 0}, kind, value))
        return false;
    Fault fault = value_fault(kind, value, partner);
    return !RARELY(fault) || raise_fault((Origin){name, NULL, 0}, kind, fault, value);
}

// A NULL object leaves the result as it is: that is the default.
INLINE bool read_number(State *state, PyObject *object, const char *name, double *number) {
    return !object || read_value(state, object, name, VALUE_NUMBER, NULL, number);
}

INLINE bool read_point(State *state, PyObject *object, const char *name, Vec *point) {
    return !object || read_value(state, object, name, VALUE_POINT, NULL, (double *)point);
}

PyObject *float_tuple(const double *values, int count);
INLINE PyObject *vec_tuple(Vec v) { return float_tuple((double[]){v.x, v.y}, 2); }
INLINE PyObject *box_tuple(Box b) {
    return float_tuple((double[]){b.min.x, b.min.y, b.max.x, b.max.y}, 4);
}
PyObject *int_tuple(const int64_t *values, int count);
