// Rays, sweeps and overlap queries.
#include "python/driver.h"
#include "python/records.h"
#include "python/world.h"

#include "batch/kernels.h"

enum { MASK = 2, IGNORE_ID, SENSORS };
static const Parameters ray_parameters = {2, 2, {"start", "end", "mask", "ignore", "sensors"}};
static const Parameters sweep_parameters = {2, 2, {"box", "delta", "mask", "ignore", "sensors"}};
static const Parameters query_parameters = {1, 1, {"box", "mask"}};

INLINE bool read_cast_options(const Arguments *a, PyObject *ignore, CastOptions *options) {
    *options = (CastOptions){{UINT32_MAX, -1, NULL}, false};
    if (!a->at[MASK] && !ignore && !a->at[SENSORS]) return true;
    return read_filter(a->at[MASK], ignore, &options->filter) &&
           read_flag(a->at[SENSORS], "sensors", &options->sensors);
}

INLINE bool read_ray(State *state, const char *function, Call call, Segment *path,
                     CastOptions *options) {
    Arguments a;
    return bind_call(function, &ray_parameters, 0, call, &a) && read_path(state, &a, path) &&
           read_cast_options(&a, a.at[IGNORE_ID], options);
}

INLINE bool read_sweep(State *state, const char *function, Call call, Box *box, Vec *delta,
                       CastOptions *options) {
    Arguments a;
    *delta = (Vec){0, 0};
    return bind_call(function, &sweep_parameters, 0, call, &a) &&
           read_box(state, a.at[0], "box", VALUE_FULL_BOX, box) &&
           read_point(state, a.at[1], "delta", delta) &&
           read_cast_options(&a, a.at[IGNORE_ID], options);
}

PyObject *cast_ray(PyObject *self, CALL_PARAMETERS) {
    State *state = state_of_instance(self);
    Segment path;
    CastOptions options;
    RayHit hit;
    if (!read_ray(state, "raycast", THIS_CALL, &path, &options)) return NULL;
    int64_t id = world_raycast(&as_world(self)->world, &path, &options, &hit);
    return id < 0 ? Py_NewRef(Py_None) : new_ray_hit(state, &hit, id);
}

PyObject *cast_box(PyObject *self, CALL_PARAMETERS) {
    State *state = state_of_instance(self);
    Box box;
    Vec delta;
    CastOptions options;
    SweepHit hit;
    if (!read_sweep(state, "sweep", THIS_CALL, &box, &delta, &options)) return NULL;
    int64_t id = world_sweep(&as_world(self)->world, &box, delta, &options, &hit);
    return id < 0 ? Py_NewRef(Py_None) : new_sweep_hit(state, &hit, id);
}

typedef PyObject *(*ItemMaker)(State *state, const void *items, size_t index);

// Frees `items`.
static PyObject *python_list(State *state, bool complete, List *items, ItemMaker make) {
    PyObject *list = complete ? PyList_New((Py_ssize_t)items->count) : PyErr_NoMemory();
    for (size_t i = 0; list && i < items->count; i++) {
        PyObject *item = make(state, items->items, i);
        PyList_SET_ITEM(list, (Py_ssize_t)i, item);
        if (!item) Py_CLEAR(list);
    }
    list_free(items);
    return list;
}

static PyObject *ray_item(State *state, const void *items, size_t index) {
    const ShapeRayHit *item = (const ShapeRayHit *)items + index;
    return new_ray_hit(state, &item->hit, item->id);
}

static PyObject *sweep_item(State *state, const void *items, size_t index) {
    const ShapeSweepHit *item = (const ShapeSweepHit *)items + index;
    return new_sweep_hit(state, &item->hit, item->id);
}

static PyObject *id_item(State *state, const void *items, size_t index) {
    return PyLong_FromLongLong(((const int64_t *)items)[index]);
}

PyObject *cast_ray_all(PyObject *self, CALL_PARAMETERS) {
    State *state = state_of_instance(self);
    Segment path;
    CastOptions options;
    List hits = {0};
    if (!read_ray(state, "raycast_all", THIS_CALL, &path, &options)) return NULL;
    return python_list(state, world_raycast_all(&as_world(self)->world, &path, &options, &hits),
                       &hits, ray_item);
}

PyObject *cast_box_all(PyObject *self, CALL_PARAMETERS) {
    State *state = state_of_instance(self);
    Box box;
    Vec delta;
    CastOptions options;
    List hits = {0};
    if (!read_sweep(state, "sweep_all", THIS_CALL, &box, &delta, &options)) return NULL;
    return python_list(state, world_sweep_all(&as_world(self)->world, &box, delta, &options, &hits),
                       &hits, sweep_item);
}

static PyObject *cast_batch(PyObject *self, const char *function, bool ray, Call call) {
    const Parameters *parameters = ray ? &ray_parameters : &sweep_parameters;
    Arguments a;
    WorldBatch context = {.world = &as_world(self)->world};
    if (!bind_call(function, parameters, BATCH, call, &a) ||
        !read_cast_options(&a, NULL, &context.options))
        return NULL;
    Batch batch = {
        .kernel = ray ? raycast_kernel : sweep_kernel,
        .context = &context,
        .layout = ray ? &world_ray_layout : &world_sweep_layout,
        .operands = {{parameters->names[0], ray ? VALUE_POINT : VALUE_FULL_BOX, a.at[0], {0, 0}},
                     {parameters->names[1], VALUE_POINT, a.at[1], {0, 0}},
                     {"ignore", VALUE_ID, unless_none(a.at[IGNORE_ID]), {-1, 0}}},
        .out = a.out,
        .threads = a.threads,
        .readers = &as_world(self)->readers};
    return run_batch(state_of_instance(self), &batch);
}

PyObject *cast_ray_batch(PyObject *self, CALL_PARAMETERS) {
    return cast_batch(self, "raycast_batch", true, THIS_CALL);
}

PyObject *cast_box_batch(PyObject *self, CALL_PARAMETERS) {
    return cast_batch(self, "sweep_batch", false, THIS_CALL);
}

PyObject *query_box(PyObject *self, CALL_PARAMETERS) {
    State *state = state_of_instance(self);
    Arguments a;
    Box box;
    uint32_t mask;
    if (!bind_call("query", &query_parameters, 0, THIS_CALL, &a) ||
        !read_box(state, a.at[0], "box", VALUE_BOX, &box) || !read_mask(a.at[1], &mask))
        return NULL;
    int64_t first_few[32];
    List ids = LIST_ON(first_few);
    return python_list(state,
                       world_query(&as_world(self)->world, box, (Filter){mask, -1, NULL}, &ids),
                       &ids, id_item);
}

static PyObject *listed_ids(State *state, const Batch *batch, PyObject *result, const List *lists) {
    return entry_array(state, &lists[0], false);
}

PyObject *query_box_batch(PyObject *self, CALL_PARAMETERS) {
    Arguments a;
    WorldBatch context = {.world = &as_world(self)->world};
    if (!bind_call("query_batch", &query_parameters, TAKES_THREADS, THIS_CALL, &a) ||
        !read_mask(a.at[1], &context.options.filter.mask))
        return NULL;
    Batch batch = {.kernel = query_kernel,
                   .context = &context,
                   .operands = {{"box", VALUE_BOX, a.at[0], {0, 0}}},
                   .threads = a.threads,
                   .readers = &as_world(self)->readers,
                   .finish = listed_ids};
    return run_batch(state_of_instance(self), &batch);
}
