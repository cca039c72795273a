#include "python/results.h"

#include "mover/mover.h"

#define TIME_COLUMNS {"hit", "?", 0}, {"t", "d", 0}, {"t_exit", "d", 0}, {"normal", "d", 2}
#define RAY_COLUMNS TIME_COLUMNS, {"point", "d", 2}
#define SWEEP_COLUMNS TIME_COLUMNS, {"box", "d", 4}, {"depth", "d", 0}

const Layout ray_layout = {"RayHits", 5, {RAY_COLUMNS}};
const Layout sweep_layout = {"SweepHits", 6, {SWEEP_COLUMNS}};
const Layout world_ray_layout = {"WorldRayHits", 6, {RAY_COLUMNS, {"id", "i8", 0}}};
const Layout world_sweep_layout = {"WorldSweepHits", 7, {SWEEP_COLUMNS, {"id", "i8", 0}}};
const Layout step_layout = {
    "Steps",
    5,
    {{"position", "d", 2}, {"hit", "?", 0}, {"t", "d", 0}, {"normal", "d", 2}, {"index", "i8", 0}}};
const Layout move_layout = {"Moves",
                            8,
                            {{"position", "d", 2},
                             {"next_delta", "d", 2},
                             {"on_floor", "?", 0},
                             {"on_wall", "?", 0},
                             {"on_ceiling", "?", 0},
                             {"stuck", "?", 0},
                             {"floor_normal", "d", 2},
                             {"floor_id", "i8", 0}}};
const Layout box_layout = {NULL, 1, {{NULL, "d", 4}}};

static bool allocate(State *state, const Layout *layout, const Extent *extent, Result *result) {
    for (int i = 0; i < layout->count; i++) {
        const Column *column = &layout->columns[i];
        PyObject *array = new_array(state, extent, column->width, column->dtype, &result->views[i]);
        if (!array) return false;
        result->count++;
        if (!column->name) {
            result->object = array;
            return true;
        }
        int status = PyObject_SetAttrString(result->object, column->name, array);
        Py_DECREF(array);
        if (status < 0) return false;
    }
    return true;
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

static bool reuse(const State *state, const Layout *layout, const Extent *extent, Result *result) {
    const Origin out = {.name = "out"};
    for (int i = 0; i < layout->count; i++) {
        const Column *column = &layout->columns[i];
        Py_buffer *view = &result->views[i];
        PyObject *array = PyObject_GetAttrString(result->object, column->name);
        if (!array) return false;
        bool is_array = PyObject_TypeCheck(array, held_type(state, HELD_NDARRAY));
        int status = is_array ? PyObject_GetBuffer(array, view, PyBUF_RECORDS_RO) : 0;
        Py_DECREF(array);
        if (!is_array)
            return raise_at(PyExc_TypeError, out, "its %s is not an array", column->name);
        if (status < 0) return false;
        result->count++;
        if (view->readonly)
            return raise_at(PyExc_ValueError, out, "its %s is read-only", column->name);
        if (!has_dtype(view, column) || !PyBuffer_IsContiguous(view, 'C') ||
            (uintptr_t)view->buf % (size_t)view->itemsize)
            return raise_at(PyExc_ValueError, out,
                            "its %s no longer has the dtype and layout that it was made with",
                            column->name);
        if (has_shape(view, extent, column->width)) continue;
        PyObject *shape = int_tuple(extent->size, extent->ndim);
        if (shape)
            raise_at(PyExc_ValueError, out,
                     "the shape of its %s does not fit this call, whose rows have shape %R",
                     column->name, shape);
        Py_XDECREF(shape);
        return false;
    }
    return true;
}

bool result_open(State *state, const Layout *layout, const Extent *extent, PyObject *out,
                 Result *result) {
    result->object = NULL;
    result->count = 0;
    if (!import_numpy(state)) return false;
    if (!layout->class_name) return allocate(state, layout, extent, result);
    PyObject *type = PyObject_GetAttrString(state->held[HELD_BATCHES], layout->class_name);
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
    Py_DECREF(type);
    return result->object &&
           (out ? reuse(state, layout, extent, result) : allocate(state, layout, extent, result));
}

PyObject *result_close(Result *result, bool keep) {
    while (result->count > 0) PyBuffer_Release(&result->views[--result->count]);
    if (!keep) Py_CLEAR(result->object);
    PyObject *object = result->object;
    result->object = NULL;
    return object;
}

bool result_overlaps(const Result *result, const Input *input) {
    const Py_buffer *view = &input->view;
    if (!view->obj || view->len == 0) return false;
    uintptr_t low = (uintptr_t)view->buf, high = low + (uintptr_t)view->itemsize;
    for (int axis = 0; axis < view->ndim; axis++) {
        Py_ssize_t span = (view->shape[axis] - 1) * view->strides[axis];
        *(span < 0 ? &low : &high) += (uintptr_t)span;
    }
    for (int i = 0; i < result->count; i++) {
        uintptr_t start = (uintptr_t)result->views[i].buf;
        if (start < high && low < start + (uintptr_t)result->views[i].len) return true;
    }
    return false;
}

PyObject *entry_array(State *state, const List *entries, bool normals) {
    Extent extent = {1, {(int64_t)entries->count}};
    Py_buffer view;
    PyObject *array = new_array(state, &extent, 2, normals ? "d" : "i8", &view);
    if (!array) return NULL;
    size_t offset = normals ? offsetof(ListEntry, normal) : offsetof(ListEntry, row);
    for (size_t i = 0; i < entries->count; i++)
        memcpy((char *)view.buf + (16 * i),
               (const char *)((const ListEntry *)entries->items + i) + offset, 16);
    PyBuffer_Release(&view);
    return array;
}
