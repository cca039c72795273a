#include "python/results.h"

#include "python/foreign.h"
#include "python/pickles.h"

static const Field box_field_rows[] = {{.kind = FIELD_BOX}};
FIELD_TABLE(box_fields, box_field_rows);

const Layout ray_layout = {"RayHits", &ray_fields, true, 0};
const Layout sweep_layout = {"SweepHits", &sweep_fields, true, 1};
const Layout world_ray_layout = {"WorldRayHits", &ray_fields, false, 2};
const Layout world_sweep_layout = {"WorldSweepHits", &sweep_fields, false, 3};
const Layout step_layout = {"Steps", &step_fields, false, 4};
const Layout move_layout = {"Moves", &move_fields, false, 5};
const Layout box_layout = {.fields = &box_fields};

static const Layout *const classes[RESULT_CLASSES] = {
    &ray_layout, &sweep_layout, &world_ray_layout, &world_sweep_layout, &step_layout, &move_layout};

// A field as an array.
typedef struct {
    const char *name, *dtype;
    int width; // 0 for no axis of its own
} Column;

static Column column_of(const Field *field) {
    static const Column columns[] = {
        [FIELD_NUMBER] = {NULL, "d", 0},    [FIELD_VEC] = {NULL, "d", 2},
        [FIELD_BOX] = {NULL, "d", 4},       [FIELD_ID] = {NULL, "i8", 0},
        [FIELD_FLAG] = {NULL, "?", 0},      [FIELD_OBJECT] = {NULL, "O", 0},
        [FIELD_CONTACTS] = {NULL, "i8", 2}, [FIELD_IDS] = {NULL, "i8", 2},
        [FIELD_NORMALS] = {NULL, "d", 2},   [FIELD_ID_LIST] = {NULL, "i8", 0},
    };
    return (Column){field->name, columns[field->kind].dtype, columns[field->kind].width};
}

static bool has_field(const Layout *layout, const Field *field) {
    return !(layout->of_pairs && field->scope == NOT_IN_PAIR_BATCHES);
}

PyObject *list_columns(PyObject *module, PyObject *unused) {
    PyObject *all = PyDict_New();
    for (int i = 0; all && i < COUNT_OF(classes); i++) {
        PyObject *list = PyList_New(0);
        for (int k = 0; list && k < classes[i]->fields->count; k++) {
            const Field *field = &classes[i]->fields->rows[k];
            if (!has_field(classes[i], field)) continue;
            Column column = column_of(field);
            PyObject *item = Py_BuildValue("ssiO", column.name, column.dtype, column.width,
                                           field_bytes(field->kind) ? Py_True : Py_False);
            if (!item || PyList_Append(list, item) < 0) Py_CLEAR(list);
            Py_XDECREF(item);
        }
        all = with_field(all, classes[i]->class_name, list);
    }
    return all;
}

// Looks the class and the names of its fields up, if that has not been done.
static PyObject *find_class(State *state, const Layout *layout) {
    PyObject **type = &state->result_classes[layout->index];
    if (USUALLY(lazy_member(type))) return *type;
    for (int i = 0; i < layout->fields->count; i++)
        if (!set_lazy_member(&state->column_names[layout->index][i],
                             PyUnicode_InternFromString(layout->fields->rows[i].name)))
            return NULL;
    return set_lazy_member(type, PyObject_GetAttrString(state->batches, layout->class_name)) ? *type
                                                                                             : NULL;
}

static bool allocate_column(State *state, const Column *column, PyObject *name,
                            const Extent *extent, Result *result, Py_buffer *view) {
    PyObject *array = new_array(state, extent, column->width, column->dtype, view);
    if (!array) return false;
    if (!column->name) {
        result->object = array;
        return true;
    }
    int status = PyObject_SetAttr(result->object, name, array);
    Py_DECREF(array);
    return status == 0;
}

static bool has_dtype(const Py_buffer *view, const Column *column) {
    if (column->dtype[0] != 'i') return strcmp(view->format, column->dtype) == 0;
    return view->itemsize == 8 &&
           (strcmp(view->format, "l") == 0 || strcmp(view->format, "q") == 0);
}

static bool has_shape(const Py_buffer *view, const Extent *extent, int width) {
    if (view->ndim != extent->ndim + (width > 0)) return false;
    for (int axis = 0; axis < view->ndim; axis++)
        if (view->shape[axis] != (axis < extent->ndim ? extent->size[axis] : width)) return false;
    return true;
}

static bool reuse_column(State *state, const Column *column, PyObject *name, const Extent *extent,
                         const Result *result, Py_buffer *view) {
    const Origin out = {.name = "out"};
    PyObject *array = PyObject_GetAttr(result->object, name);
    if (!array) return false;
    bool is_array = PyObject_TypeCheck(array, (PyTypeObject *)state->ndarray_type);
    bool viewed = is_array && view_array(state, array, view);
    Py_DECREF(array);
    if (!is_array) return raise_at(PyExc_TypeError, out, "its %s is not an array", column->name);
    if (!viewed) return false;
    if (view->readonly) return raise_at(PyExc_ValueError, out, "its %s is read-only", column->name);
    if (!has_dtype(view, column) || !PyBuffer_IsContiguous(view, 'C') ||
        (uintptr_t)view->buf % (size_t)view->itemsize)
        return raise_at(PyExc_ValueError, out,
                        "its %s no longer has the dtype and layout that it was made with",
                        column->name);
    if (has_shape(view, extent, column->width)) return true;
    PyObject *shape = int_tuple(extent->size, extent->ndim);
    if (shape)
        raise_at(PyExc_ValueError, out,
                 "the shape of its %s does not fit this call, whose rows have shape %R",
                 column->name, shape);
    Py_XDECREF(shape);
    return false;
}

static bool open_columns(State *state, const Layout *layout, const Extent *extent, bool reuse,
                         Result *result) {
    for (int i = 0; i < layout->fields->count; i++) {
        const Field *field = &layout->fields->rows[i];
        Py_buffer *view = &result->views[result->count++];
        *view = (Py_buffer){0};
        if (!has_field(layout, field) || field_bytes(field->kind) == 0) continue;
        Column column = column_of(field);
        PyObject *name = column.name ? state->column_names[layout->index][i] : NULL;
        if (!(reuse ? reuse_column(state, &column, name, extent, result, view)
                    : allocate_column(state, &column, name, extent, result, view)))
            return false;
    }
    return true;
}

bool result_set_lists(State *state, const Layout *layout, PyObject *result, const List *lists) {
    for (int i = 0; i < layout->fields->count; i++) {
        const Field *field = &layout->fields->rows[i];
        if (field_bytes(field->kind) > 0) continue;
        PyObject *array = entry_array(state, &lists[field->list], field->kind);
        int status =
            array ? PyObject_SetAttr(result, state->column_names[layout->index][i], array) : -1;
        Py_XDECREF(array);
        if (status < 0) return false;
    }
    return true;
}

bool result_open(State *state, const Layout *layout, const Extent *extent, PyObject *out,
                 Result *result) {
    result->object = NULL;
    result->count = 0;
    if (!import_numpy(state)) return false;
    if (!layout->class_name) return open_columns(state, layout, extent, false, result);
    PyObject *type = find_class(state, layout);
    if (!type) return false;
    if (!out) {
        result->object = PyObject_CallNoArgs(type);
    } else if ((PyObject *)Py_TYPE(out) == type) {
        result->object = Py_NewRef(out);
    } else {
        raise_at(PyExc_TypeError, (Origin){.name = "out"},
                 "expected an earlier result of this call (%s), got %s", layout->class_name,
                 Py_TYPE(out)->tp_name);
    }
    return result->object && open_columns(state, layout, extent, out != NULL, result);
}

PyObject *result_close(Result *result, bool keep) {
    while (result->count > 0) PyBuffer_Release(&result->views[--result->count]);
    if (!keep) Py_CLEAR(result->object);
    PyObject *object = result->object;
    result->object = NULL;
    return object;
}

bool result_overlaps(const Result *result, const Input *input) {
    if (!input->view.obj || input->view.len == 0) return false;
    for (int i = 0; i < result->count; i++) {
        uintptr_t start = (uintptr_t)result->views[i].buf;
        if (start < input->high && input->low < start + (uintptr_t)result->views[i].len)
            return true;
    }
    return false;
}

PyObject *entry_array(State *state, const List *entries, FieldKind kind) {
    Extent extent = {1, {(int64_t)entries->count}};
    Column column = column_of(&(Field){.kind = kind});
    Py_buffer view;
    PyObject *array = new_array(state, &extent, column.width, column.dtype, &view);
    if (!array) return NULL;
    const ListEntry *from = entries->items;
    for (size_t i = 0; i < entries->count; i++) {
        if (kind == FIELD_NORMALS) {
            ((Vec *)view.buf)[i] = from[i].normal;
        } else if (kind == FIELD_ID_LIST) {
            ((int64_t *)view.buf)[i] = from[i].id;
        } else {
            ((int64_t *)view.buf)[2 * i] = from[i].row;
            ((int64_t *)view.buf)[(2 * i) + 1] = from[i].id;
        }
    }
    PyBuffer_Release(&view);
    return array;
}
