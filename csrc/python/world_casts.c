// Rays, sweeps and overlap queries.
#include "python/records.h"
#include "python/world.h"

// Reads a sweep or a query. Release the arguments only if it succeeds.
INLINE bool read_body_call(PyObject *self, const Method *method, Call call, WorldCall *a,
                           Body *body) {
    if (!read_call(state_of_instance(self), method, call, a)) return false;
    *body = swept_body(a, a->box);
    Fault fault =
        method->parameters == &query_parameters ? queried_body_fault(body) : swept_body_fault(body);
    if (USUALLY(!fault)) return true;
    release_arguments(method, a);
    return raise_fault((Origin){.name = "box"}, VALUE_CORE, fault, (const double *)&a->box);
}

METHOD(cast_ray, "raycast", raycast_parameters, 0,
       "The first shape on the way from start to end: a RayHit, or None.\n\n"
       "A contact that is only the start is ignored, so a ray can go on from hit.point.") {
    State *state = state_of_instance(self);
    WorldCall a;
    RayHit hit;
    if (!read_call(state, method, call, &a)) return NULL;
    int64_t id = world_raycast(begin_read(as_world(self)), &a.path, &a.options, &hit);
    end_read(as_world(self));
    release_arguments(method, &a);
    return id < 0 ? Py_NewRef(Py_None) : new_ray_hit(state, &hit, id);
}

METHOD(cast_box, "sweep", sweep_parameters, 0,
       "The first shape that a moving box meets: a SweepHit, or None.\n\n"
       "radius grows the box, which may be a point (x, y). hull is a convex outline, as offsets\n"
       "from such a point. The hit's box is that of the core, without the radius or the hull.") {
    State *state = state_of_instance(self);
    WorldCall a;
    Body body;
    SweepHit hit;
    if (!read_body_call(self, method, call, &a, &body)) return NULL;
    int64_t id = world_sweep(begin_read(as_world(self)), &body, a.delta, &a.options, &hit);
    end_read(as_world(self));
    release_arguments(method, &a);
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

METHOD(cast_ray_all, "raycast_all", raycast_parameters, 0, "A list of every RayHit, in order.") {
    State *state = state_of_instance(self);
    WorldCall a;
    if (!read_call(state, method, call, &a)) return NULL;
    List hits = {0};
    bool complete = world_raycast_all(begin_read(as_world(self)), &a.path, &a.options, &hits);
    end_read(as_world(self));
    release_arguments(method, &a);
    return python_list(state, complete, &hits, ray_item);
}

METHOD(cast_box_all, "sweep_all", sweep_parameters, 0, "A list of every SweepHit, in order.") {
    State *state = state_of_instance(self);
    WorldCall a;
    Body body;
    if (!read_body_call(self, method, call, &a, &body)) return NULL;
    List hits = {0};
    bool complete = world_sweep_all(begin_read(as_world(self)), &body, a.delta, &a.options, &hits);
    end_read(as_world(self));
    release_arguments(method, &a);
    return python_list(state, complete, &hits, sweep_item);
}

METHOD(query_box, "query", query_parameters, 0,
       "The sorted ids of the shapes that overlap a box, sensors included.\n\n"
       "Touching does not count. radius and hull are as in sweep.") {
    State *state = state_of_instance(self);
    WorldCall a;
    Body body;
    if (!read_body_call(self, method, call, &a, &body)) return NULL;
    int64_t first_few[32];
    List ids = LIST_ON(first_few);
    bool complete = world_query(begin_read(as_world(self)), &body, a.options.filter, &ids);
    end_read(as_world(self));
    release_arguments(method, &a);
    return python_list(state, complete, &ids, id_item);
}

METHOD(cast_ray_batch, "raycast_batch", raycast_parameters, BATCH,
       BATCH_DOC("raycast", "WorldRayHits")) {
    return run_on_world(self, method, call,
                        &(Batch){.kernel = raycast_kernel, .layout = &world_ray_layout});
}

METHOD(cast_box_batch, "sweep_batch", sweep_parameters, BATCH,
       BATCH_DOC("sweep", "WorldSweepHits")) {
    return run_on_world(self, method, call,
                        &(Batch){.kernel = sweep_kernel, .layout = &world_sweep_layout});
}

static PyObject *listed_ids(State *state, const Batch *batch, PyObject *result, const List *lists) {
    return entry_array(state, &lists[0], FIELD_IDS);
}

METHOD(query_box_batch, "query_batch", query_parameters, TAKES_THREADS,
       "query for an array of boxes, giving a sorted (K, 2) array of row and id.") {
    return run_on_world(self, method, call, &(Batch){.kernel = query_kernel, .finish = listed_ids});
}

MethodList casting_methods = {&cast_ray,  &cast_ray_all,    &cast_ray_batch,
                              &cast_box,  &cast_box_all,    &cast_box_batch,
                              &query_box, &query_box_batch, NULL};
