// from_xywh and to_xywh.
#include "python/driver.h"

#include "batch/kernels.h"
#include "python/rectangles.h"

// Sequences are turned into boxes as they are read, since a Rect among them is one already.
static bool choose_kernel(Batch *batch, const Input *inputs, const Extent *extent) {
    if (inputs[0].source.kind == VALUE_BOX) batch->kernel = copy_box_kernel;
    return true;
}

// One rectangle, without numpy.
static PyObject *convert_one(State *state, PyObject *object, const char *name, ValueKind kind) {
    double v[4];
    Origin origin = {.name = name};
    if (!parse_value(state, object, origin, kind, v)) return NULL;
    Fault fault = value_fault(VALUE_BOX, v, NULL);
    if (fault && !raise_fault(origin, VALUE_BOX, fault, v)) return NULL;
    Box box = box_from(v);
    return box_tuple(kind == VALUE_XYWH ? box : (Box){box.min, box_size(box)});
}

// -1 on an error.
static int holds_many(State *state, PyObject *object, const char *name) {
    double numbers[4];
    if (parse_plain(object, 4, numbers)) return 0;
    if (is_rect_collection(state, object)) return 1;
    if (is_rect(state, object) || !is_row_sequence(object)) return 0;
    if (PySequence_Size(object) == 0 || PyMemoryView_Check(object)) return 1;
    PyObject *first = by_position(state, object, name);
    if (first) Py_SETREF(first, PySequence_GetItem(first, 0));
    if (!first) return -1;
    int many = is_row_sequence(first) || is_rect(state, first);
    Py_DECREF(first);
    return many;
}

static PyObject *convert_many(State *state, const Operand *operand) {
    bool from_xywh = operand->parameter->kind == VALUE_XYWH;
    Batch batch = {.kernel = from_xywh ? from_xywh_kernel : to_xywh_kernel,
                   .layout = &box_layout,
                   .prepare = from_xywh ? choose_kernel : NULL,
                   .operands = {*operand},
                   .operand_count = 1};
    return run_batch(state, &batch);
}

static PyObject *convert(PyObject *module, const Method *method, Call call) {
    State *state = state_of_module(module);
    const Parameter *parameter = method->parameters->rows;
    Bound bound;
    if (!bind_call(method, call, &bound)) return NULL;
    int many = holds_many(state, bound.at[0], parameter->name);
    if (many < 0) return NULL;
    return many ? convert_many(state, &(Operand){parameter, 0, bound.at[0]})
                : convert_one(state, bound.at[0], parameter->name, parameter->kind);
}

PARAMETER_TABLE(xywh_parameters, PARAMETER(Box, "rect", VALUE_XYWH, min, REQUIRED | PER_ROW));
PARAMETER_TABLE(box_parameters, PARAMETER(Box, "box", VALUE_BOX, min, REQUIRED | PER_ROW));

METHOD(call_from_xywh, "from_xywh", xywh_parameters, 0,
       "Convert (x, y, w, h) or a Rect to a box, which is (xmin, ymin, xmax, ymax).\n\n"
       "One rectangle gives a tuple, and many give an array.\n\n"
       "Examples:\n"
       "    >>> swept.from_xywh((10, 20, 30, 40))\n"
       "    (10.0, 20.0, 40.0, 60.0)") {
    return convert(self, method, call);
}

METHOD(call_to_xywh, "to_xywh", box_parameters, 0,
       "Convert a box (xmin, ymin, xmax, ymax) or a Rect to (x, y, w, h).\n\n"
       "One box gives a tuple, and many give an array.") {
    return convert(self, method, call);
}

MethodList rect_functions = {&call_from_xywh, &call_to_xywh, NULL};
