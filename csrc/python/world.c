// The World type itself: its life, its attributes and its table of methods.
#include "python/world.h"

#include "python/driver.h"

bool may_change(const WorldObject *self) {
    if (self->readers == 0) return true;
    PyErr_SetString(PyExc_RuntimeError,
                    "this World cannot change while a batch call is reading it");
    return false;
}

bool read_mask(PyObject *object, uint32_t *mask) {
    // A negative one is a complement, such as ~ENEMIES.
    int64_t bits = UINT32_MAX;
    if (!read_integer(object, "mask", -(int64_t)UINT32_MAX - 1, UINT32_MAX, &bits)) return false;
    *mask = (uint32_t)bits;
    return true;
}

bool read_filter(PyObject *mask, PyObject *ignore, Filter *filter) {
    *filter = (Filter){.ignore = -1};
    return read_mask(mask, &filter->mask) &&
           read_integer(unless_none(ignore), "ignore", INT64_MIN, INT64_MAX, &filter->ignore);
}

bool set_up(PyObject *self, PyObject *up) {
    as_world(self)->has_up = unless_none(up) != NULL;
    return read_up(state_of_instance(self), unless_none(up), true, &as_world(self)->up);
}

static PyObject *world_new(PyTypeObject *type, PyObject *args, PyObject *keywords) {
    static char *names[] = {"boxes", "segments", "up", NULL};
    PyObject *boxes = NULL, *segments = NULL, *up = NULL;
    if (!PyArg_ParseTupleAndKeywords(args, keywords, "|OO$O:World", names, &boxes, &segments, &up))
        return NULL;
    PyObject *self = type->tp_alloc(type, 0);
    if (!self) return NULL;
    if (!set_up(self, up) || !add_initial_shapes(self, unless_none(boxes), unless_none(segments)))
        Py_CLEAR(self);
    return self;
}

static void world_dealloc(PyObject *self) {
    world_free(&as_world(self)->world);
    free_instance(self);
}

static PyObject *copy_world(PyObject *self, PyObject *unused) {
    PyObject *copy = Py_TYPE(self)->tp_alloc(Py_TYPE(self), 0);
    if (!copy) return NULL;
    as_world(copy)->up = as_world(self)->up;
    as_world(copy)->has_up = as_world(self)->has_up;
    if (world_copy(&as_world(copy)->world, &as_world(self)->world)) return copy;
    Py_DECREF(copy);
    return PyErr_NoMemory();
}

static Py_ssize_t world_length(PyObject *self) { return world_size(&as_world(self)->world); }

static int world_has(PyObject *self, PyObject *object) {
    if (!PyIndex_Check(object) || is_row_sequence(object)) return 0;
    int overflow;
    long long id = PyLong_AsLongLongAndOverflow(object, &overflow);
    if (id == -1 && PyErr_Occurred()) return -1;
    return world_find(&as_world(self)->world, id) >= 0;
}

static PyObject *get_bounds(PyObject *self, void *unused) {
    Box bounds;
    return world_bounds(&as_world(self)->world, &bounds) ? box_tuple(bounds) : Py_NewRef(Py_None);
}

static PyObject *get_up(PyObject *self, void *unused) {
    return as_world(self)->has_up ? vec_tuple((Vec){0, as_world(self)->up}) : Py_NewRef(Py_None);
}

static PyObject *world_repr(PyObject *self) {
    static const char *const ups[] = {", up=(0, -1)", ", up=(0, 0)", ", up=(0, 1)"};
    Py_ssize_t count = world_length(self);
    return PyUnicode_FromFormat("<World: %zd shape%s%s>", count, count == 1 ? "" : "s",
                                as_world(self)->has_up ? ups[as_world(self)->up + 1] : "");
}

static PyObject *world_png(PyObject *self, PyObject *unused) {
    PyObject *plot = PyImport_ImportModule("swept._plot");
    PyObject *png = plot ? PyObject_CallMethod(plot, "png_of", "O", self) : NULL;
    Py_XDECREF(plot);
    return png;
}

static PyObject *validate(PyObject *self, PyObject *unused) {
    const World *world = &as_world(self)->world;
    const char *fault = world_check(world);
    return fault ? PyErr_Format(PyExc_AssertionError, "%s", fault)
                 : PyLong_FromLong(world->tree.height);
}

#define SHAPE_OPTIONS "*, category=1, one_way=None, sensor=False)\n--\n\n"
#define FILTER_OPTIONS "mask=0xFFFFFFFF, ignore=None"
#define CAST_OPTIONS "*, " FILTER_OPTIONS ", sensors=False"
#define MOVE_SIGNATURE                                                                             \
    "($self, position, size, delta, *, response='slide', max_slope=45, step_height=0, "            \
    "stick=True, drop_through=False, restitution=1.0, " FILTER_OPTIONS
#define BATCH_OPTIONS ", out=None, threads=None)\n--\n\n"

static PyMethodDef world_methods[] = {
    FAST_METHOD("add_box", add_box,
                "add_box($self, box, " SHAPE_OPTIONS "Add a box, and give its id.\n\n"
                "A shape takes part in a query when category & mask is not 0. one_way is the axis\n"
                "direction that its blocking side faces. A sensor never blocks."),
    FAST_METHOD("add_boxes", add_boxes,
                "add_boxes($self, boxes, " SHAPE_OPTIONS
                "Add boxes, and give their ids as an array."),
    FAST_METHOD("add_segment", add_segment,
                "add_segment($self, segment, " SHAPE_OPTIONS
                "Add (x0, y0, x1, y1) or two points, and give its id."),
    FAST_METHOD("add_segments", add_segments,
                "add_segments($self, segments, " SHAPE_OPTIONS
                "Add segments (K, 4) or a polyline (K, 2), and give their ids as an array."),
    FAST_METHOD("add_polygon", add_polygon,
                "add_polygon($self, points, " SHAPE_OPTIONS
                "Add a filled polygon, and give its id.\n\n"
                "It may be concave and wind either way, but must not cross or touch itself."),
    FAST_METHOD(
        "add_polygons", add_polygons,
        "add_polygons($self, polygons, " SHAPE_OPTIONS
        "Add polygons (N, K, 2), or a list of any lengths, and give their ids as an array."),
    FAST_METHOD("update", update_shapes,
                "update($self, ids, *, category=..., one_way=..., sensor=...)\n--\n\n"
                "Change the options of shapes. What is left out stays as it is."),
    FAST_METHOD("ids", list_ids,
                "ids($self, *, mask=0xFFFFFFFF)\n--\n\nThe sorted ids of the shapes, as an array."),
    FAST_METHOD("shape", describe_shape,
                "shape($self, id)\n--\n\nWhat a shape is now, as a Shape."),
    FAST_METHOD(
        "add_tiles", add_tiles,
        "add_tiles($self, grid, tile_size, origin=(0, 0), " SHAPE_OPTIONS
        "Add a box for each True in a grid, and give ids shaped like it, -1 where False.\n\n"
        "grid[row, col] has its min corner at origin + (col, row) * tile_size."),
    FAST_METHOD("translate", translate_shapes,
                "translate($self, ids, delta)\n--\n\nMove shapes, by one delta or by one each."),
    FAST_METHOD("update_boxes", update_boxes,
                "update_boxes($self, ids, boxes)\n--\n\nGive box shapes new coordinates."),
    FAST_METHOD("remove", remove_shapes,
                "remove($self, ids)\n--\n\nRemove shapes. Their ids are never used again."),
    FAST_METHOD("bounds_of", bounds_of_shapes,
                "bounds_of($self, ids)\n--\n\nThe box around a shape as a tuple, or around each of "
                "many as an array."),
    FAST_METHOD("raycast", cast_ray,
                "raycast($self, start, end, " CAST_OPTIONS ")\n--\n\n"
                "The first shape on the way from start to end: a RayHit, or None.\n\n"
                "A contact that is only the start is ignored, so a ray can go on from hit.point."),
    FAST_METHOD("raycast_all", cast_ray_all,
                "raycast_all($self, start, end, " CAST_OPTIONS
                ")\n--\n\nA list of every RayHit, in order."),
    FAST_METHOD("raycast_batch", cast_ray_batch,
                "raycast_batch($self, start, end, " CAST_OPTIONS BATCH_OPTIONS BATCH_DOC(
                    "raycast", "WorldRayHits")),
    FAST_METHOD("sweep", cast_box,
                "sweep($self, box, delta, " CAST_OPTIONS
                ")\n--\n\nThe first shape that a moving box meets: a SweepHit, or None."),
    FAST_METHOD("sweep_all", cast_box_all,
                "sweep_all($self, box, delta, " CAST_OPTIONS
                ")\n--\n\nA list of every SweepHit, in order."),
    FAST_METHOD("sweep_batch", cast_box_batch,
                "sweep_batch($self, box, delta, " CAST_OPTIONS BATCH_OPTIONS BATCH_DOC(
                    "sweep", "WorldSweepHits")),
    FAST_METHOD("query", query_box,
                "query($self, box, *, mask=0xFFFFFFFF)\n--\n\nThe sorted ids of the shapes that "
                "overlap a box, sensors included.\n\nTouching does not count."),
    FAST_METHOD("query_batch", query_box_batch,
                "query_batch($self, box, *, mask=0xFFFFFFFF, threads=None)\n--\n\nquery for an "
                "array of boxes, giving a sorted (K, 2) array of row and id."),
    FAST_METHOD(
        "move", move_body,
        "move" MOVE_SIGNATURE ")\n--\n\n"
        "Move a body by delta, around what is in its way: a Move. The world is unchanged.\n\n"
        "position is the body's min corner. response is 'slide', 'stop' or 'bounce'. A floor\n"
        "is within max_slope degrees of level; stick follows it downhill. Steps up to\n"
        "step_height are climbed. drop_through ignores one-way floors."),
    FAST_METHOD("move_batch", move_body_batch,
                "move_batch" MOVE_SIGNATURE BATCH_OPTIONS BATCH_DOC("move", "Moves")),
    FAST_METHOD(
        "resize", resize_body,
        "resize($self, position, size, new_size, *, anchor=None, " FILTER_OPTIONS ")\n--\n\n"
        "The position of a body at a new size, or None if there is no room.\n\n"
        "It keeps the anchor (the feet; top-down, the centre), or shifts as little as it must."),
    FAST_METHOD("carry", carry_bodies,
                "carry($self, ids, delta, position, size, *, " FILTER_OPTIONS ")\n--\n\n"
                "Move shapes, with the bodies on them or in their way: (position, crushed).\n\n"
                "Each call moves the shapes, so pass every body in one call, as arrays."),
    {"copy", copy_world, METH_NOARGS,
     "copy($self, /)\n--\n\nAn independent World with the same shapes and ids."},
    {"__copy__", copy_world, METH_NOARGS, NULL},
    {"__deepcopy__", copy_world, METH_O, NULL},
    {"__reduce__", world_reduce, METH_NOARGS, NULL},
    {"_restore", world_restore, METH_VARARGS | METH_CLASS, NULL},
    {"_validate", validate, METH_NOARGS, NULL},
    {"_repr_png_", world_png, METH_NOARGS, NULL},
    END_OF_METHODS,
};

static PyGetSetDef world_attributes[] = {
    {"bounds", get_bounds, NULL, "The box around all shapes, or None if there are none.", NULL},
    {"up", get_up, NULL, "The up direction that it was made with, or None.", NULL},
    {0},
};

static PyType_Slot world_slots[] = {
    {Py_tp_doc,
     "World(boxes=None, segments=None, *, up=None)\n--\n\n"
     "Shapes to cast rays and boxes against, and to move bodies through.\n\n"
     "Ids count up from 0, boxes first. move, resize and carry need up: (0, 1), (0, -1)\n"
     "where y points down, or (0, 0) for a top-down game."},
    {Py_tp_new, (void *)world_new},
    {Py_tp_dealloc, (void *)world_dealloc},
    {Py_tp_repr, (void *)world_repr},
    {Py_sq_length, (void *)world_length},
    {Py_sq_contains, (void *)world_has},
    {Py_tp_methods, world_methods},
    {Py_tp_getset, world_attributes},
    {0},
};

PyType_Spec world_spec = {"swept.World", sizeof(WorldObject), 0,
                          Py_TPFLAGS_DEFAULT | Py_TPFLAGS_IMMUTABLETYPE, world_slots};
