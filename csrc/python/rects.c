// from_xywh and to_xywh.
#include "python/arguments.h"
#include "python/driver.h"

#include "batch/kernels.h"

// Sequences are turned into boxes as they are read, since a Rect among them is one already.
static bool choose_kernel(Batch *batch, const Input *inputs, const Extent *extent) {
    if (inputs[0].source.kind == VALUE_BOX) batch->kernel = copy_box_kernel;
    return true;
}

// One rectangle, without numpy.
static PyObject *convert_one(const State *state, PyObject *object, const char *name,
                             ValueKind kind) {
    double v[4];
    Origin origin = {.name = name};
    if (!parse_value(state, object, origin, kind, v)) return NULL;
    Fault fault = value_fault(VALUE_BOX, v, NULL);
    if (fault && !raise_fault(origin, VALUE_BOX, fault, v)) return NULL;
    Box box = box_from(v);
    return box_tuple(kind == VALUE_XYWH ? box : (Box){box.min, box_size(box)});
}

// -1 on an error.
static int holds_many(const State *state, PyObject *object) {
    if (is_rect(state, object)) return 0;
    if (!is_row_sequence(object)) return PyIter_Check(object);
    if (PySequence_Size(object) == 0 || PyMemoryView_Check(object)) return 1;
    PyObject *first = PySequence_GetItem(object, 0);
    if (!first) {
        if (!PyErr_ExceptionMatches(PyExc_LookupError)) return -1;
        PyErr_Clear(); // a table, indexed by column
        return 1;
    }
    int many = is_row_sequence(first) || is_rect(state, first);
    Py_DECREF(first);
    return many;
}

static PyObject *convert(PyObject *module, const char *function, const Parameters *parameters,
                         ValueKind kind, Call call) {
    State *state = state_of_module(module);
    Arguments a;
    if (!bind_call(function, parameters, 0, call, &a)) return NULL;
    int many = holds_many(state, a.at[0]);
    if (many <= 0) return many < 0 ? NULL : convert_one(state, a.at[0], parameters->names[0], kind);
    Batch batch = {.kernel = kind == VALUE_XYWH ? from_xywh_kernel : to_xywh_kernel,
                   .layout = &box_layout,
                   .operands = {{parameters->names[0], kind, a.at[0], {0, 0}}},
                   .prepare = kind == VALUE_XYWH ? choose_kernel : NULL};
    return run_batch(state, &batch);
}

static PyObject *call_from_xywh(PyObject *module, CALL_PARAMETERS) {
    static const Parameters parameters = {1, 1, {"rect"}};
    return convert(module, "from_xywh", &parameters, VALUE_XYWH, THIS_CALL);
}

static PyObject *call_to_xywh(PyObject *module, CALL_PARAMETERS) {
    static const Parameters parameters = {1, 1, {"box"}};
    return convert(module, "to_xywh", &parameters, VALUE_BOX, THIS_CALL);
}

PyMethodDef rect_functions[] = {
    FAST_METHOD(
        "from_xywh", call_from_xywh,
        "from_xywh($module, rect)\n--\n\n"
        "(x, y, w, h) or a Rect as (xmin, ymin, xmax, ymax): a tuple, or an array for many."),
    FAST_METHOD(
        "to_xywh", call_to_xywh,
        "to_xywh($module, box)\n--\n\n"
        "(xmin, ymin, xmax, ymax) or a Rect as (x, y, w, h): a tuple, or an array for many."),
    END_OF_METHODS,
};
