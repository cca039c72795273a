#include "python/inputs.h"

#include "base/memory.h"
#include "python/foreign.h"
#include "python/rectangles.h"
#include "tree/tree.h"

int64_t extent_rows(const Extent *extent) {
    int64_t rows = 1;
    for (int axis = 0; axis < extent->ndim; axis++)
        if (extent->size[axis] == 0) return 0;
    for (int axis = 0; axis < extent->ndim; axis++) {
        if (rows > PTRDIFF_MAX / 256 / extent->size[axis]) return -1;
        rows *= extent->size[axis];
    }
    return rows;
}

// A new reference to what numpy reads as the dtype. The usual ones are parsed only once.
static PyObject *dtype_named(State *state, const char *name) {
    static const char *const usual[RESULT_DTYPES] = {"d", "?", "i8"};
    for (int i = 0; i < RESULT_DTYPES; i++) {
        PyObject **dtype = &state->result_dtypes[i];
        if (name[0] != usual[i][0] || strcmp(name, usual[i]) != 0) continue;
        return lazy_member(dtype) ||
                       set_lazy_member(dtype, PyObject_CallMethod(state->numpy, "dtype", "s", name))
                   ? Py_NewRef(*dtype)
                   : NULL;
    }
    return PyUnicode_FromString(name);
}

PyObject *new_array(State *state, const Extent *extent, int width, const char *dtype,
                    Py_buffer *view) {
    if (!import_numpy(state)) return NULL;
    int64_t sizes[MAX_DIMS + 1];
    for (int axis = 0; axis < extent->ndim; axis++) sizes[axis] = extent->size[axis];
    sizes[extent->ndim] = width;
    int ndim = extent->ndim + (width > 0);
    PyObject *shape = ndim == 1 ? PyLong_FromLongLong(sizes[0]) : int_tuple(sizes, ndim);
    PyObject *arguments[] = {shape, shape ? dtype_named(state, dtype) : NULL};
    PyObject *array =
        arguments[1] ? PyObject_Vectorcall(state->new_empty, arguments, 2, NULL) : NULL;
    Py_XDECREF(arguments[0]);
    Py_XDECREF(arguments[1]);
    if (array && !view_array(state, array, view)) Py_CLEAR(array);
    return array;
}

static void describe_packed(Input *input, ValueKind kind, const double *rows) {
    Source *source = &input->source;
    source->data = (const char *)rows;
    source->kind = kind;
    source->type = CELL_FLOAT;
    source->cell_size = sizeof(double);
    source->swapped = false;
    for (int i = 0; i < 4; i++) source->column[i] = i * (ptrdiff_t)sizeof(double);
    size_t stride = (size_t)value_width(kind) * sizeof(double);
    for (int axis = input->extent.ndim; axis-- > 0; stride *= (size_t)input->extent.size[axis])
        source->stride[axis] = (ptrdiff_t)stride;
}

void input_close(Input *input) {
    if (input->view.obj) PyBuffer_Release(&input->view);
    memory_free(input->owned);
    input->owned = NULL;
}

static bool wrong_shape(const char *name, const char *expected, const Extent *extent) {
    PyObject *shape = int_tuple(extent->size, extent->ndim);
    if (shape)
        raise_at(PyExc_ValueError, (Origin){.name = name}, "expected %s, got shape %R", expected,
                 shape);
    Py_XDECREF(shape);
    return false;
}

// Takes the coordinates' axes off the end of a whole shape. Returns how many those were, or -1.
static int strip_coordinates(Extent *extent, const char *name, ValueKind kind) {
    int ndim = extent->ndim, width = value_width(kind), stripped = -1;
    const int64_t *end = extent->size + ndim;
    if (width == 1 || (ndim == 1 && end[-1] == 0)) return 0;
    if (ndim >= 1 && (end[-1] == width || (kind == VALUE_CORE && end[-1] == 2))) stripped = 1;
    if (ndim >= 2 && kind == VALUE_SEGMENT && end[-1] == 2 && end[-2] == 2) stripped = 2;
    if (stripped < 0) {
        char expected[96];
        PyOS_snprintf(expected, sizeof expected, "%s on the last axis", kind_form(kind));
        wrong_shape(name, expected, extent);
    } else {
        extent->ndim -= stripped;
    }
    return stripped;
}

// The shape of nested sequences, from the first item at each depth. fill_rows() checks the rest.
static bool infer_extent(State *state, PyObject *object, const char *name, ValueKind kind,
                         Extent *extent) {
    PyObject *item = Py_NewRef(object);
    bool rect = false;
    for (extent->ndim = 0; item && extent->ndim < MAX_DIMS;) {
        rect = is_rect(state, item);
        if (rect || !is_row_sequence(item)) break;
        Py_SETREF(item, by_position(state, item, name));
        if (!item) break;
        Py_ssize_t length = extent->size[extent->ndim++] = PySequence_Size(item);
        Py_SETREF(item, length > 0 ? PySequence_GetItem(item, 0) : NULL);
    }
    bool inferred = !PyErr_Occurred();
    if (item && (rect ? !value_forms[kind].rectangle : extent->ndim == 0 && value_width(kind) > 1))
        inferred = raise_at(PyExc_TypeError, (Origin){.name = name},
                            "expected %s, or an array of them, got %s", kind_form(kind),
                            Py_TYPE(item)->tp_name);
    Py_XDECREF(item);
    return inferred && (rect || strip_coordinates(extent, name, kind) >= 0);
}

static bool fill_rows(State *state, PyObject *object, int axis, ValueKind kind, Origin *origin,
                      const Input *input, double *rows) {
    const Extent *extent = origin->extent;
    if (axis == extent->ndim) {
        double *row = rows + (origin->row * value_width(kind));
        bool parsed = kind == VALUE_CHOICE ? parse_choice(object, *origin, input->choices, row)
                                           : parse_value(state, object, *origin, kind, row);
        parsed = parsed && (!input->visitor ||
                            input->visitor->visit(input->visitor->context, object, *origin));
        return parsed && (++origin->row % ROWS_BETWEEN_SIGNALS != 0 || PyErr_CheckSignals() == 0);
    }
    if (!is_row_sequence(object) || is_rect(state, object) ||
        PySequence_Size(object) != extent->size[axis])
        return raise_at(PyExc_ValueError, *origin, "is ragged: expected a sequence of length %lld",
                        (long long)extent->size[axis]);
    // A copy, since converting an item may change the original.
    PyObject *items = by_position(state, object, origin->name);
    if (items) Py_SETREF(items, PySequence_Tuple(items));
    bool filled = items != NULL;
    if (filled && PyTuple_GET_SIZE(items) != extent->size[axis])
        filled =
            raise_at(PyExc_ValueError, *origin, "has a length that is not the number of its items");
    bool are_choices = kind == VALUE_CHOICE && axis + 1 == extent->ndim;
    for (Py_ssize_t i = 0; filled && i < PyTuple_GET_SIZE(items); i++) {
        PyObject *item = PyTuple_GET_ITEM(items, i);
        // Most rows repeat the string before them, and looking it up costs as much as a move.
        if (are_choices && i > 0 && item == PyTuple_GET_ITEM(items, i - 1)) {
            rows[origin->row] = rows[origin->row - 1];
            origin->row++;
        } else {
            filled = fill_rows(state, item, axis + 1, kind, origin, input, rows);
        }
    }
    Py_XDECREF(items);
    return filled;
}

static bool open_sequences(State *state, PyObject *object, const char *name, ValueKind kind,
                           Input *input) {
    if (!infer_extent(state, object, name, kind, &input->extent)) return false;
    double *rows = input->single;
    if (input->extent.ndim > 0) {
        int64_t count = extent_rows(&input->extent);
        rows = input->owned =
            count < 0 ? NULL : memory_new((size_t)count, (size_t)value_width(kind) * sizeof *rows);
        if (!rows) return PyErr_NoMemory() != NULL;
    }
    describe_packed(input, kind == VALUE_XYWH ? VALUE_BOX : kind, rows);
    return fill_rows(state, object, 0, kind, &(Origin){name, &input->extent, 0}, input, rows);
}

// From a struct-module format of one number.
static bool describe_cells(const Py_buffer *view, Source *source) {
    const char *format = view->format;
    source->swapped = *format == (PY_LITTLE_ENDIAN ? '>' : '<');
    if (format[0] && format[1] && strchr("@=<>^", *format)) format++;
    if (!format[0] || format[1]) return false;
    if (strchr("defg", *format)) {
        source->type = CELL_FLOAT;
    } else if (strchr("bhilq", *format)) {
        source->type = CELL_SIGNED;
    } else if (strchr("BHILQ?", *format)) {
        source->type = *format == '?' ? CELL_BOOL : CELL_UNSIGNED;
    } else {
        return false;
    }
    source->cell_size = (int)view->itemsize;
    return true;
}

static bool describe_array(const char *name, ValueKind kind, Input *input) {
    const Py_buffer *view = &input->view;
    Source *source = &input->source;
    source->data = view->buf;
    source->kind = kind;
    input->extent.ndim = view->ndim;
    input->low = (uintptr_t)view->buf;
    input->high = input->low + (uintptr_t)view->itemsize;
    for (int axis = 0; axis < view->ndim; axis++) {
        input->extent.size[axis] = view->shape[axis];
        source->stride[axis] = view->strides[axis];
        Py_ssize_t span = (view->shape[axis] - 1) * view->strides[axis];
        *(span < 0 ? &input->low : &input->high) += (uintptr_t)span;
    }
    int stripped = strip_coordinates(&input->extent, name, kind);
    for (int i = 0; i < 4; i++) {
        // A point that stands for a box gives both of its corners.
        source->column[i] =
            stripped == 1 ? (i % view->shape[view->ndim - 1]) * view->strides[view->ndim - 1] : 0;
        if (stripped == 2)
            source->column[i] = ((i / 2) * view->strides[view->ndim - 2]) +
                                ((i % 2) * view->strides[view->ndim - 1]);
    }
    return stripped >= 0;
}

static bool open_array(State *state, PyObject *array, const char *name, ValueKind kind,
                       Input *input) {
    if (!view_array(state, array, &input->view)) {
        if (!PyErr_ExceptionMatches(PyExc_ValueError)) return false;
        PyErr_Clear(); // a dtype that has no buffer format
    } else if (describe_cells(&input->view, &input->source)) {
        CellType type = input->source.type;
        if (!value_forms[kind].integer || type == CELL_SIGNED || type == CELL_UNSIGNED ||
            input->view.len == 0)
            return describe_array(name, kind, input);
    }
    input_close(input);
    PyObject *items = PyObject_CallMethod(state->batches, "as_lists", "OsO", array, name,
                                          value_forms[kind].integer ? Py_True : Py_False);
    bool opened = items && open_sequences(state, items, name, kind, input);
    Py_XDECREF(items);
    return opened;
}

// Steals `converted`, which may be NULL after an error.
static bool open_converted(State *state, PyObject *converted, const char *name, ValueKind kind,
                           Input *input) {
    bool opened =
        converted && (PyTuple_Check(converted) ? open_sequences(state, converted, name, kind, input)
                                               : open_array(state, converted, name, kind, input));
    Py_XDECREF(converted);
    return opened;
}

static bool open_rect_collection(State *state, PyObject *object, const char *name, ValueKind kind,
                                 Input *input) {
    if (!is_collection(object))
        return open_converted(state, boxes_of_table(state, object, name), name,
                              kind == VALUE_XYWH ? VALUE_BOX : kind, input);
    // Its items must be rectangles, or a set of four numbers would be a box.
    PyObject *items = PySequence_Tuple(object);
    if (items && PyTuple_GET_SIZE(items) > 0 && !is_rect(state, PyTuple_GET_ITEM(items, 0))) {
        Py_DECREF(items);
        return open_sequences(state, object, name, kind, input);
    }
    return open_converted(state, items, name, kind, input);
}

static bool open_input(State *state, PyObject *object, const char *name, ValueKind kind,
                       const RowVisitor *visitor, Input *input) {
    input->visitor = visitor;
    input->view.obj = NULL;
    input->owned = NULL;
    if (is_ndarray(state, object))
        return import_numpy(state) && open_array(state, object, name, kind, input);
    if (kind != VALUE_XYWH && parse_quickly(state, object, kind, input->single)) {
        input->extent.ndim = 0;
        describe_packed(input, kind, input->single);
        return true;
    }
    // Ids often come in a set, or as the keys of a dict.
    bool listed = PyIter_Check(object) ||
                  (is_collection(object) && (kind == VALUE_ID || kind == VALUE_IGNORED));
    if (!listed && value_forms[kind].rectangle && is_rect_collection(state, object))
        return open_rect_collection(state, object, name, kind, input);
    if (is_array_like(state, object) && !(value_width(kind) == 4 && is_rect(state, object)))
        return open_converted(state, as_array(state, object, name), name, kind, input);
    return listed ? open_converted(state, PySequence_Tuple(object), name, kind, input)
                  : open_sequences(state, object, name, kind, input);
}

bool input_open(State *state, PyObject *object, const char *name, ValueKind kind, Input *input) {
    return open_input(state, object, name, kind, NULL, input);
}

bool input_open_choices(State *state, PyObject *object, const char *name,
                        const char *const *choices, Input *input) {
    input->view.obj = NULL;
    input->owned = NULL;
    input->visitor = NULL;
    input->choices = choices;
    PyObject *items = NULL;
    if (is_array_like(state, object)) {
        items = as_array(state, object, name);
        if (items) Py_SETREF(items, PyObject_CallMethod(items, "tolist", NULL));
    } else {
        items = PyIter_Check(object) ? PySequence_Tuple(object) : Py_NewRef(object);
    }
    bool opened = items && open_sequences(state, items, name, VALUE_CHOICE, input);
    Py_XDECREF(items);
    return opened;
}

static bool copy_rows(const Input *input, const Table *table) {
    for (int64_t first = 0; first < table->count; first += ROWS_BETWEEN_SIGNALS) {
        if (first > 0 && PyErr_CheckSignals() < 0) return false;
        int64_t rest = table->count - first;
        source_read(&input->source, &input->extent, first,
                    rest < ROWS_BETWEEN_SIGNALS ? rest : ROWS_BETWEEN_SIGNALS,
                    table_row(table, first));
    }
    return true;
}

static bool pack_rows(State *state, PyObject *object, const char *name, ValueKind kind,
                      const RowVisitor *visitor, Table *table) {
    Input input;
    table->values = NULL;
    bool packed = open_input(state, object, name, kind, visitor, &input);
    if (packed) {
        table->extent.ndim = input.extent.ndim;
        for (int axis = 0; axis < input.extent.ndim; axis++)
            table->extent.size[axis] = input.extent.size[axis];
        table->width = value_width(kind);
        table->count = extent_rows(&input.extent);
        table->values = input.owned;
        input.owned = NULL;
    }
    if (packed && !table->values) {
        if (table->count >= 0)
            table->values =
                memory_new((size_t)table->count, (size_t)value_width(kind) * sizeof(double));
        packed = table->values || PyErr_NoMemory();
        packed = packed && copy_rows(&input, table);
    }
    input_close(&input);
    return packed;
}

bool pack_table(State *state, PyObject *object, const char *name, ValueKind kind, Table *table) {
    return pack_rows(state, object, name, kind, NULL, table);
}

static const double NO_PARTNER[2] = {0, 0};

// One comparison checks eight numbers: no magnitude exceeds the rounded sum of them all, and a NaN
// makes the sum NaN.
INLINE bool are_eight_in_range(const double *v) {
    double low = (fabs(v[0]) + fabs(v[2])) + (fabs(v[4]) + fabs(v[6]));
    double high = (fabs(v[1]) + fabs(v[3])) + (fabs(v[5]) + fabs(v[7]));
    return low + high <= MAX_COORDINATE;
}

INLINE int64_t scan_rows(const Table *table, ValueKind kind, int64_t row) {
    if (kind == VALUE_ID || kind == VALUE_POINT) { // for which the range is all there is to check
        int width = value_width(kind), rows = 8 / width;
        while (row + rows <= table->count && are_eight_in_range(table->values + (row * width)))
            row += rows;
    }
    while (row < table->count &&
           !value_fault(kind, table->values + (row * value_width(kind)), NO_PARTNER))
        row++;
    return row;
}

// The kinds that a game passes in every frame each get a loop of their own.
int64_t next_bad_row(const Table *table, ValueKind kind, int64_t row) {
    switch (kind) {
    case VALUE_ID:
        return scan_rows(table, VALUE_ID, row);
    case VALUE_POINT:
        return scan_rows(table, VALUE_POINT, row);
    case VALUE_BOX:
        return scan_rows(table, VALUE_BOX, row);
    default:
        return scan_rows(table, kind, row);
    }
}

static bool check_table(const Table *table, const char *name, ValueKind kind) {
    int64_t row = next_bad_row(table, kind, 0);
    if (row == table->count) return true;
    const double *value = table->values + (row * value_width(kind));
    return raise_fault((Origin){name, &table->extent, row}, kind,
                       value_fault(kind, value, NO_PARTNER), value);
}

bool read_table(State *state, PyObject *object, const char *name, ValueKind kind, Table *table) {
    return visit_table(state, object, name, kind, NULL, table);
}

bool visit_table(State *state, PyObject *object, const char *name, ValueKind kind,
                 const RowVisitor *visitor, Table *table) {
    return pack_rows(state, object, name, kind, visitor, table) && check_table(table, name, kind);
}

void table_free(Table *table) {
    memory_free(table->values);
    table->values = NULL;
}

bool read_lines(State *state, PyObject *object, const char *name, Table *table, bool *polyline) {
    table->values = NULL;
    if ((!is_row_sequence(object) && !is_array_like(state, object) && !PyIter_Check(object)) ||
        is_rect(state, object))
        return raise_at(PyExc_TypeError, (Origin){.name = name},
                        "expected lines (a segment, a polyline or segments), got %s",
                        Py_TYPE(object)->tp_name);
    if (!pack_table(state, object, name, VALUE_NUMBER, table)) return false;
    Extent *extent = &table->extent;
    const int64_t *size = extent->size;
    int ndim = extent->ndim;
    bool segments = (ndim == 1 && (size[0] == 4 || size[0] == 0)) || (ndim == 2 && size[1] == 4) ||
                    (ndim == 3 && size[1] == 2 && size[2] == 2);
    *polyline = ndim == 2 && size[1] == 2 && size[0] != 1;
    if (ndim == 0)
        return raise_at(PyExc_TypeError, (Origin){.name = name}, "expected lines, got one number");
    if (!segments && !*polyline)
        return wrong_shape(
            name, "one segment, a polyline (K, 2) of at least two points, or segments (K, 4)",
            extent);
    table->count /= *polyline ? 2 : 4;
    extent->ndim = ndim > 1;
    if (table->count > TREE_MAX_ITEMS) return PyErr_NoMemory() != NULL;
    if (!check_table(table, name, *polyline ? VALUE_POINT : VALUE_SEGMENT)) return false;
    if (*polyline && table->count > 0) table->count--;
    return true;
}
