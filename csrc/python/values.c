#include "python/values.h"

#include "python/foreign.h"
#include "python/rectangles.h"

PyObject *float_tuple(const double *values, int count) {
    PyObject *tuple = PyTuple_New(count);
    for (int i = 0; tuple && i < count; i++) {
        PyObject *item = PyFloat_FromDouble(values[i]);
        PyTuple_SET_ITEM(tuple, i, item);
        if (!item) Py_CLEAR(tuple);
    }
    return tuple;
}

PyObject *int_tuple(const int64_t *values, int count) {
    PyObject *tuple = PyTuple_New(count);
    for (int i = 0; tuple && i < count; i++) {
        PyObject *item = PyLong_FromLongLong(values[i]);
        PyTuple_SET_ITEM(tuple, i, item);
        if (!item) Py_CLEAR(tuple);
    }
    return tuple;
}

static PyObject *describe_origin(Origin origin) {
    const Extent *extent = origin.extent;
    if (!extent || extent->ndim == 0) return PyUnicode_FromString(origin.name);
    if (extent->ndim == 1)
        return PyUnicode_FromFormat("%s, row %lld", origin.name, (long long)origin.row);
    int64_t index[MAX_DIMS], rest = origin.row;
    for (int axis = extent->ndim; axis-- > 0;) {
        int64_t size = extent->size[axis] > 0 ? extent->size[axis] : 1;
        index[axis] = rest % size;
        rest /= size;
    }
    PyObject *tuple = int_tuple(index, extent->ndim);
    PyObject *text = tuple ? PyUnicode_FromFormat("%s, row %R", origin.name, tuple) : NULL;
    Py_XDECREF(tuple);
    return text;
}

bool raise_at(PyObject *exception, Origin origin, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    PyObject *message = PyUnicode_FromFormatV(format, arguments);
    va_end(arguments);
    PyObject *where = message ? describe_origin(origin) : NULL;
    if (where) PyErr_Format(exception, "%U: %U", where, message);
    Py_XDECREF(where);
    Py_XDECREF(message);
    return false;
}

bool raise_fault(Origin origin, ValueKind kind, Fault fault, const double *value) {
    static const char *const messages[] = {
        [FAULT_NONE] = "changed while it was being read",
        [FAULT_RANGE] = "must be finite, and at most 1e100 in magnitude",
        [FAULT_ZERO] = "must not be zero",
        [FAULT_NEGATIVE] = "must not be negative",
        [FAULT_WIDE_MASK] = "must be from -4294967296 to 4294967295",
        [FAULT_SLOPE] = "must be from 0 to 90 degrees",
        [FAULT_AXIS] = "must be from -1 to 1",
        [FAULT_BUTTON] = "must be true or false",
        [FAULT_NEGATIVE_SIZE] = "must not have a negative size",
        [FAULT_NO_SIZE] = "must have a positive width and height, or else a radius or a hull",
        [FAULT_BARE_POINT] = ("must have a positive width and height, or else a radius or a hull; "
                              "raycast casts a bare point"),
        [FAULT_SIZE_AND_HULL] = "must have no size beside a hull, which is the whole shape",
        [FAULT_FLAT_HULL] = "has a hull with no area, which needs a radius",
        [FAULT_NO_CIRCLE] = "is not that of a circle, so up must be an axis direction or (0, 0)",
        [FAULT_SIZE_LOST] = "is too small: a body must span 16 float64 values at its position",
        [FAULT_FAR_ANCHOR] = "makes anchor * size more than 1e100 in magnitude",
        [FAULT_INVERTED] =
            ("is inverted: a box is (xmin, ymin, xmax, ymax), and from_xywh converts (x, y, w, h)"),
    };
    int width = value_width(kind);
    PyObject *shown = width == 1 ? PyFloat_FromDouble(value[0]) : float_tuple(value, width);
    if (shown) raise_at(PyExc_ValueError, origin, "%R %s", shown, messages[fault]);
    Py_XDECREF(shown);
    return false;
}

static bool wrong_type(Origin origin, ValueKind kind, PyObject *object) {
    return raise_at(PyExc_TypeError, origin, "expected %s, got %s", kind_form(kind),
                    Py_TYPE(object)->tp_name);
}

bool parse_choice(PyObject *object, Origin origin, const char *const *choices, double *index) {
    bool is_text = PyUnicode_Check(object);
    for (int i = 0; is_text && choices[i]; i++) {
        if (PyUnicode_CompareWithASCIIString(object, choices[i]) != 0) continue;
        *index = i;
        return true;
    }
    PyObject *listed = PyUnicode_FromFormat("'%s'", choices[0]);
    for (int i = 1; listed && choices[i]; i++)
        Py_SETREF(listed, PyUnicode_FromFormat("%U%s'%s'", listed, choices[i + 1] ? ", " : " or ",
                                               choices[i]));
    if (listed)
        raise_at(is_text ? PyExc_ValueError : PyExc_TypeError, origin, "expected %U, got %R",
                 listed, object);
    Py_XDECREF(listed);
    return false;
}

bool is_array_like(State *state, PyObject *object) {
    if (is_builtin(state, object)) return is_ndarray(state, object);
    return PyMemoryView_Check(object) || type_has(object, state->array_name);
}

PyObject *as_array(State *state, PyObject *object, const char *name) {
    if (!import_numpy(state)) return NULL;
    if (is_ndarray(state, object)) return Py_NewRef(object);
    return PyObject_CallMethod(state->batches, "as_array", "Os", object, name);
}

// An array has a buffer, and so is in no need of converting.
PyObject *by_position(State *state, PyObject *object, const char *name) {
    bool labelled = !PyTuple_Check(object) && !PyList_Check(object) &&
                    !PyObject_CheckBuffer(object) && type_has(object, state->array_name);
    return labelled ? as_array(state, object, name) : Py_NewRef(object);
}

bool is_row_sequence(PyObject *object) {
    if (PyTuple_Check(object) || PyList_Check(object)) return true;
    if (!PySequence_Check(object) || PyUnicode_Check(object) || PyBytes_Check(object) ||
        PyByteArray_Check(object))
        return false;
    if (PySequence_Size(object) >= 0) return true;
    PyErr_Clear(); // such as an array with no axes, which is a number
    return false;
}

INLINE bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

// numpy's complex numbers and dates convert to float too, but with loss, so they are refused.
static bool is_real(PyObject *object) {
    if (PyComplex_Check(object) || PyUnicode_Check(object) || PyBytes_Check(object)) return false;
    const PyNumberMethods *methods = Py_TYPE(object)->tp_as_number;
    if (!methods || (!methods->nb_float && !methods->nb_index)) return false;
    const char *name = Py_TYPE(object)->tp_name;
    if (!starts_with(name, "numpy.") || starts_with(name, "numpy.float") ||
        starts_with(name, "numpy.int") || starts_with(name, "numpy.uint"))
        return true;
    PyObject *dtype = PyObject_GetAttrString(object, "dtype");
    PyObject *kind = dtype ? PyObject_GetAttrString(dtype, "kind") : NULL;
    const char *code = kind ? PyUnicode_AsUTF8(kind) : NULL;
    bool real = code && strchr("biufO", code[0]);
    Py_XDECREF(kind);
    Py_XDECREF(dtype);
    PyErr_Clear();
    return real;
}

static bool parse_number(PyObject *object, Origin origin, ValueKind kind, double *number) {
    if (PyFloat_Check(object) && !value_forms[kind].integer) {
        *number = PyFloat_AS_DOUBLE(object);
        return true;
    }
    if (!PyLong_CheckExact(object)) {
        if (is_row_sequence(object))
            return raise_at(PyExc_ValueError, origin,
                            "expected %s, got a sequence in place of a number", kind_form(kind));
        if (value_forms[kind].integer && (!PyIndex_Check(object) || PyBool_Check(object)))
            return wrong_type(origin, kind, object);
        if (!is_real(object))
            return wrong_type(
                origin, kind == VALUE_FLAG || kind == VALUE_BUTTON ? kind : VALUE_NUMBER, object);
    }
    *number = PyFloat_AsDouble(object);
    if (*number != -1 || !PyErr_Occurred()) return true;
    if (!PyErr_ExceptionMatches(PyExc_OverflowError)) return false;
    PyErr_Clear();
    *number = INFINITY;
    return true;
}

static bool parse_sequence(State *state, PyObject *object, Origin origin, ValueKind kind,
                           double *value) {
    Py_ssize_t length = PySequence_Size(object);
    int width = value_width(kind);
    bool two_points = kind == VALUE_SEGMENT && length == 2;
    if (length < 0) return false;
    bool one_point = kind == VALUE_CORE && length == 2;
    if (length != width && !two_points && !one_point)
        return raise_at(PyExc_ValueError, origin, "expected %s, got a sequence of length %zd",
                        kind_form(kind), length);
    // Own all the items first: converting one runs Python code, which may change the sequence.
    PyObject *items[4] = {NULL};
    bool parsed = true;
    for (int i = 0; parsed && i < length; i++) {
        items[i] = PySequence_GetItem(object, i);
        parsed = items[i] != NULL;
    }
    if (parsed && two_points && is_real(items[0]) && !is_row_sequence(items[0]))
        parsed =
            raise_at(PyExc_ValueError, origin, "expected %s, got two numbers", kind_form(kind));
    for (int i = 0; parsed && i < length; i++)
        parsed = two_points
                     ? parse_value(state, items[i], origin, VALUE_POINT, value + ((ptrdiff_t)2 * i))
                     : parse_number(items[i], origin, kind, value + i);
    for (int i = 0; i < 4; i++) Py_XDECREF(items[i]);
    if (parsed && one_point) memcpy(value + 2, value, sizeof(Vec));
    return parsed;
}

bool xywh_to_box(Origin origin, double *value) {
    Fault fault = value_fault(VALUE_XYWH, value, NULL);
    if (fault) return raise_fault(origin, VALUE_XYWH, fault, value);
    value[2] += value[0];
    value[3] += value[1];
    return true;
}

static bool end_row(Origin origin, ValueKind kind, double *value) {
    return kind != VALUE_XYWH || xywh_to_box(origin, value);
}

static OUT_OF_LINE bool parse_any(State *state, PyObject *object, Origin origin, ValueKind kind,
                                  double *value) {
    int width = value_width(kind);
    RectForm form = width == 4 ? rect_form(state, object) : NOT_A_RECT;
    if (form != NOT_A_RECT)
        return value_forms[kind].rectangle ? parse_rect(state, object, form, origin, value)
                                           : wrong_type(origin, kind, object);
    if (!is_row_sequence(object)) return wrong_type(origin, kind, object);
    if (width == 2 && PySequence_Size(object) != 2 && is_rect(state, object))
        return wrong_type(origin, kind, object);
    probe_foreign_type(state, object);
    PyObject *row = by_position(state, object, origin.name);
    bool parsed = row && parse_sequence(state, row, origin, kind, value);
    Py_XDECREF(row);
    return parsed && end_row(origin, kind, value);
}

bool parse_foreign(const State *state, PyObject *object, ValueKind kind, double *value) {
    int width = value_width(kind);
    if (value_forms[kind].rectangle && parse_foreign_rect(state, object, value)) return true;
    int count = parse_foreign_row(state, object, width, value);
    if (count == width) return kind != VALUE_XYWH;
    if (kind != VALUE_CORE || !(count == 2 || parse_plain(object, 2, value))) return false;
    memcpy(value + 2, value, sizeof(Vec));
    return true;
}

bool parse_value(State *state, PyObject *object, Origin origin, ValueKind kind, double *value) {
    int width = value_width(kind);
    if (width == 1) return parse_number(object, origin, kind, value);
    if (parse_plain(object, width, value)) return end_row(origin, kind, value);
    return parse_foreign(state, object, kind, value) ||
           parse_any(state, object, origin, kind, value);
}
