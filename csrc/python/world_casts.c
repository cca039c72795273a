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
       "Find the first shape on the straight line from `start` to `end`.\n\n"
       "Returns a `RayHit`, or None for a miss. Only shapes whose category is in `mask` count.\n"
       "`ignore` is an id or several ids to skip. Sensors are skipped unless `sensors` is\n"
       "True. A shape that the ray touches only at its start is not hit, so the next ray can\n"
       "start from `hit.point`.\n\n"
       "Examples:\n"
       "    >>> world = swept.World([(0, 100, 400, 116)])\n"
       "    >>> hit = world.raycast((50, 0), (50, 200))\n"
       "    >>> hit.id, hit.point, hit.normal\n"
       "    (0, (50.0, 100.0), (0.0, -1.0))") {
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
       "Find the first shape that `box` meets as it moves by `delta`.\n\n"
       "Returns a `SweepHit`, or None for a miss. Sliding along a shape is a miss. `mask`,\n"
       "`ignore` and `sensors` are as in `raycast`.\n\n"
       "To sweep a circle, give a point (x, y) for `box`, and a `radius`. To sweep a convex\n"
       "polygon, give a point and a `hull` of up to 64 offsets from it. The hit's `box`\n"
       "includes neither the radius nor the hull.\n\n"
       "Examples:\n"
       "    >>> world = swept.World([(0, 100, 400, 116)])\n"
       "    >>> world.sweep((0, 0, 12, 16), (0, 200)).box\n"
       "    (0.0, 84.0, 12.0, 100.0)") {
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

METHOD(cast_ray_all, "raycast_all", raycast_parameters, 0,
       "Like `raycast`, but return a list with a hit for every shape, nearest first.") {
    State *state = state_of_instance(self);
    WorldCall a;
    if (!read_call(state, method, call, &a)) return NULL;
    List hits = {0};
    bool complete = world_raycast_all(begin_read(as_world(self)), &a.path, &a.options, &hits);
    end_read(as_world(self));
    release_arguments(method, &a);
    return python_list(state, complete, &hits, ray_item);
}

METHOD(cast_box_all, "sweep_all", sweep_parameters, 0,
       "Like `sweep`, but return a list with a hit for every shape, nearest first.") {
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
       "Return the sorted ids of the shapes that overlap `box`, sensors included.\n\n"
       "Touching does not count. The options are as in `sweep`.\n\n"
       "Examples:\n"
       "    >>> world = swept.World([(0, 0, 16, 16), (16, 0, 32, 16)])\n"
       "    >>> world.query((8, 8, 16, 12)), world.query((8, 8, 20, 12))\n"
       "    ([0], [0, 1])") {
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
       BATCH_DOC("raycast", "WorldRayHits") "\n\nExamples:\n"
                                            "    >>> world = swept.World([(0, 10, 40, 16)])\n"
                                            "    >>> ends = [(5, 20), (5, -20)]\n"
                                            "    >>> hits = world.raycast_batch((5, 0), ends)\n"
                                            "    >>> hits.id.tolist()\n"
                                            "    [0, -1]") {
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
       "Like `query`, but for an array of boxes.\n\n"
       "Returns a sorted (K, 2) array, with the row of the box and the id of the shape for\n"
       "each overlap.") {
    return run_on_world(self, method, call, &(Batch){.kernel = query_kernel, .finish = listed_ids});
}

MethodList casting_methods = {&cast_ray,  &cast_ray_all,    &cast_ray_batch,
                              &cast_box,  &cast_box_all,    &cast_box_batch,
                              &query_box, &query_box_batch, NULL};
