// The World type itself: making, copying and freeing one, its attributes and its table of methods.
#include "python/world.h"

PyObject *run_on_world(PyObject *self, const Method *method, Call call, Batch *batch) {
    State *state = state_of_instance(self);
    WorldCall a = {.world = &as_world(self)->world};
    batch->context = &a;
    batch->guard = &as_world(self)->guard;
    PyObject *answer = read_batch(state, method, call, batch) ? run_batch(state, batch) : NULL;
    batch->context = NULL;
    return answer;
}

bool check_up(Vec up) {
    if (suits_every_body(up)) return true;
    PyObject *shown = vec_tuple(up);
    if (shown)
        raise_at(PyExc_ValueError, (Origin){.name = "up"},
                 "must be (0, 1), (0, -1), (1, 0), (-1, 0), or (0, 0) for a top-down world, got "
                 "%R; only a call that moves a circle takes any other",
                 shown);
    Py_XDECREF(shown);
    return false;
}

bool raise_missing_up(const char *call) {
    PyErr_Format(PyExc_ValueError,
                 "%s needs to know which way is up: make the World with up=(0, 1), up=(0, -1) "
                 "where y points down, or up=(0, 0) for a top-down game",
                 call);
    return false;
}

bool set_up(PyObject *self, PyObject *up) {
    Vec direction = {0, 0};
    if (unless_none(up) && !read_point(state_of_instance(self), up, "up", &direction)) return false;
    as_world(self)->has_up = unless_none(up) != NULL;
    as_world(self)->up = vec_clear_negative_zero(direction);
    return check_up(direction);
}

static PyObject *new_world(PyTypeObject *type, PyObject *boxes, PyObject *segments, PyObject *up) {
    PyObject *self = type->tp_alloc(type, 0);
    if (self && !(set_up(self, up) && add_initial_shapes(self, boxes, segments))) Py_CLEAR(self);
    return self;
}

static PyObject *world_new(PyTypeObject *type, PyObject *args, PyObject *keywords) {
    static char *names[] = {"boxes", "segments", "up", NULL};
    PyObject *boxes = NULL, *segments = NULL, *up = NULL;
    if (!PyArg_ParseTupleAndKeywords(args, keywords, "|OO$O:World", names, &boxes, &segments, &up))
        return NULL;
    RETURN_WITH_SUBNORMALS(new_world(type, unless_none(boxes), unless_none(segments), up));
}

static int world_traverse(PyObject *self, visitproc visit, void *arg) {
    Py_VISIT(Py_TYPE(self));
    Py_VISIT(as_world(self)->data.root);
    Py_VISIT(as_world(self)->heroes.root);
    return 0;
}

static int world_clear(PyObject *self) {
    players_free(&as_world(self)->world.players); // A player cannot outlast its hero.
    data_table_release(&as_world(self)->heroes);
    data_table_release(&as_world(self)->data);
    return 0;
}

static void world_dealloc(PyObject *self) {
    PyObject_GC_UnTrack(self);
    world_clear(self);
    world_free(&as_world(self)->world);
    free_instance(self);
}

// Fills in all of `copy` but its head and its guard. After a failure it holds nothing.
static bool copy_contents(WorldObject *copy, WorldObject *self) {
    bool copied = world_copy(&copy->world, begin_read(self));
    copy->data = copied ? data_table_share(&self->data) : (DataTable){0};
    copy->heroes = copied ? data_table_share(&self->heroes) : (DataTable){0};
    copy->up = self->up;
    copy->has_up = self->has_up;
    end_read(self);
    return copied || PyErr_NoMemory();
}

static PyObject *new_copy(PyObject *self) {
    PyObject *copy = Py_TYPE(self)->tp_alloc(Py_TYPE(self), 0);
    if (copy && !copy_contents(as_world(copy), as_world(self))) Py_CLEAR(copy);
    return copy;
}

static PyObject *copy_world(PyObject *self, PyObject *unused) {
    RETURN_WITH_SUBNORMALS(new_copy(self));
}

// `memo` gets the copy first, since the objects may refer back to the world.
static bool deep_copy_data(PyObject *self, PyObject *copy, PyObject *memo) {
    PyObject *data = data_table_as_dict(&as_world(copy)->data);
    PyObject *key = data ? PyLong_FromVoidPtr(self) : NULL;
    PyObject *module =
        key && PyObject_SetItem(memo, key, copy) == 0 ? PyImport_ImportModule("copy") : NULL;
    PyObject *copied = module ? PyObject_CallMethod(module, "deepcopy", "OO", data, memo) : NULL;
    PyObject *answer = copied ? world_set_state(copy, copied) : NULL;
    bool done = answer != NULL;
    Py_XDECREF(answer);
    Py_XDECREF(copied);
    Py_XDECREF(module);
    Py_XDECREF(key);
    Py_XDECREF(data);
    return done;
}

static PyObject *deep_copy_world(PyObject *self, PyObject *memo) {
    PyObject *copy = copy_world(self, NULL);
    if (copy && as_world(copy)->data.root && !deep_copy_data(self, copy, memo)) Py_CLEAR(copy);
    return copy;
}

static PyObject *assign(WorldObject *self, PyObject *saved) {
    if (!Py_IS_TYPE(saved, Py_TYPE(self))) {
        raise_at(PyExc_TypeError, (Origin){.name = "saved"},
                 "expected a World, such as copy() gives, got %s", Py_TYPE(saved)->tp_name);
        return NULL;
    }
    // One world at a time, since another thread may be restoring `saved` from this one.
    WorldObject copy;
    if (!copy_contents(&copy, as_world(saved))) return NULL;
    Change change;
    if (!begin_change(self, &change)) {
        world_free(&copy.world);
        data_table_release(&copy.data);
        data_table_release(&copy.heroes);
        return NULL;
    }
    world_replace(&self->world, &copy.world);
    self->up = copy.up;
    self->has_up = copy.has_up;
    swap_data(self, &copy.data);
    swap_tables(&self->heroes, &copy.heroes);
    end_change(&change);
    data_table_release(&copy.data);
    data_table_release(&copy.heroes);
    Py_RETURN_NONE;
}

typedef struct {
    void *saved;
} RestoreCall;

PARAMETER_TABLE(restore_parameters, PARAMETER(RestoreCall, "saved", VALUE_OBJECT, saved, REQUIRED));

METHOD(restore_copy, "restore", restore_parameters, 0,
       "Make this world equal to `saved` again, which is an earlier `copy()`.\n\n"
       "Removed shapes come back, and so does the next id. `saved` is not changed, so it can\n"
       "be restored any number of times.\n\n"
       "Examples:\n"
       "    >>> world = swept.World([(0, 100, 400, 116)])\n"
       "    >>> saved = world.copy()\n"
       "    >>> world.remove(0)\n"
       "    >>> world.restore(saved)\n"
       "    >>> 0 in world\n"
       "    True") {
    RestoreCall a;
    if (!read_call(state_of_instance(self), method, call, &a)) return NULL;
    return assign(as_world(self), a.saved);
}

static MethodList rollback_methods = {&restore_copy, NULL};

static Py_ssize_t world_length(PyObject *self) {
    Py_ssize_t length = world_size(begin_read(as_world(self)));
    end_read(as_world(self));
    return length;
}

static int world_has(PyObject *self, PyObject *object) {
    if (!PyIndex_Check(object) || is_row_sequence(object)) return 0;
    int overflow;
    long long id = PyLong_AsLongLongAndOverflow(object, &overflow);
    if (id == -1 && PyErr_Occurred()) return -1;
    bool found = world_find(begin_read(as_world(self)), id) >= 0;
    end_read(as_world(self));
    return found;
}

static PyObject *find_bounds(WorldObject *self) {
    Box bounds;
    bool found = world_bounds(begin_read(self), &bounds);
    end_read(self);
    return found ? box_tuple(bounds) : Py_NewRef(Py_None);
}

static PyObject *get_bounds(PyObject *self, void *unused) {
    RETURN_WITH_SUBNORMALS(find_bounds(as_world(self)));
}

static PyObject *get_up(PyObject *self, void *unused) {
    begin_read(as_world(self));
    Vec up = as_world(self)->up;
    bool has_up = as_world(self)->has_up;
    end_read(as_world(self));
    return has_up ? vec_tuple(up) : Py_NewRef(Py_None);
}

static PyObject *get_frame(PyObject *self, void *unused) {
    int64_t frame = begin_read(as_world(self))->frame;
    end_read(as_world(self));
    return PyLong_FromLongLong(frame);
}

static PyObject *world_repr(PyObject *self) {
    Py_ssize_t count = world_size(begin_read(as_world(self)));
    Vec up = as_world(self)->up;
    bool has_up = as_world(self)->has_up;
    end_read(as_world(self));
    return PyUnicode_FromFormat(has_up ? "<World: %zd shape%s, up=(%d, %d)>"
                                       : "<World: %zd shape%s>",
                                count, count == 1 ? "" : "s", (int)up.x, (int)up.y);
}

static PyObject *world_png(PyObject *self, PyObject *unused) {
    PyObject *plot = PyImport_ImportModule("swept._plot");
    PyObject *png = plot ? PyObject_CallMethod(plot, "png_of", "O", self) : NULL;
    Py_XDECREF(plot);
    return png;
}

static PyObject *validate(PyObject *self, PyObject *unused) {
    const World *world = begin_read(as_world(self));
    const char *fault = world_check(world);
    int level = world->level.tree.height, dynamic = world->dynamic.tree.height;
    end_read(as_world(self));
    return fault ? PyErr_Format(PyExc_AssertionError, "%s", fault)
                 : PyLong_FromLong(level > dynamic ? level : dynamic);
}

static PyMethodDef plain_methods[] = {
    {"copy", copy_world, METH_NOARGS,
     "copy($self, /)\n--\n\n"
     "Return an independent World with the same shapes and ids.\n\n"
     "The time depends on what has moved or changed, and not on the size of the level. The\n"
     "objects that shapes have as `data` are shared."},
    {"__copy__", copy_world, METH_NOARGS, NULL},
    {"__deepcopy__", deep_copy_world, METH_O, NULL},
    {"__reduce__", world_reduce, METH_NOARGS, NULL},
    {"__setstate__", world_set_state, METH_O, NULL},
    {"_restore", world_restore, METH_VARARGS | METH_CLASS, NULL},
    {"_validate", validate, METH_NOARGS, NULL},
    {"_repr_png_", world_png, METH_NOARGS, NULL},
    END_OF_METHODS,
};

static PyGetSetDef world_attributes[] = {
    {"bounds", get_bounds, NULL, "The box around all shapes, or None if there are none.", NULL},
    {"frame", get_frame, NULL,
     "How often `advance` has been called. It decides where the tracks are.", NULL},
    {"up", get_up, NULL, "The up direction that it was made with, or None.", NULL},
    {0},
};

bool add_world_type(PyObject *module, State *state) {
    static const Method *const *const lists[] = {adding_methods,
                                                 editing_methods,
                                                 reading_methods,
                                                 casting_methods,
                                                 moving_methods,
                                                 together_methods,
                                                 body_methods,
                                                 rollback_methods,
                                                 data_methods,
                                                 track_methods,
                                                 NULL};
    static PyMethodDef *methods;
    if (!methods) methods = method_table(lists, plain_methods, "$self");
    PyType_Slot slots[] = {
        {Py_tp_doc,
         "World(boxes=None, segments=None, *, up=None)\n--\n\n"
         "The shapes of a level, to cast rays against and to move boxes through.\n\n"
         "`boxes` and `segments` are its first shapes. Their ids count up from 0, boxes first.\n"
         "To move things, say which way is `up`: (0, -1) if y points down as in pygame, (0, 1)\n"
         "if it points up, or (0, 0) for a top-down game.\n\n"
         "Examples:\n"
         "    >>> world = swept.World([(0, 100, 400, 116)], up=(0, -1))\n"
         "    >>> wall = world.add_box((200, 0, 216, 100))\n"
         "    >>> world.move((10, 84), (12, 16), (500, 0)).position\n"
         "    (188.0, 84.0)"},
        {Py_tp_new, (void *)world_new},
        {Py_tp_dealloc, (void *)world_dealloc},
        {Py_tp_traverse, (void *)world_traverse},
        {Py_tp_clear, (void *)world_clear},
        {Py_tp_repr, (void *)world_repr},
        {Py_sq_length, (void *)world_length},
        {Py_sq_contains, (void *)world_has},
        {Py_tp_methods, methods},
        {Py_tp_getset, world_attributes},
        {0},
    };
    PyType_Spec spec = {"swept.World", sizeof(WorldObject), 0,
                        Py_TPFLAGS_DEFAULT | Py_TPFLAGS_IMMUTABLETYPE | Py_TPFLAGS_HAVE_GC, slots};
    return methods && add_type(module, &spec, &state->world_type);
}
