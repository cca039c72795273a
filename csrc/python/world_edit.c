// The methods that take ids: moving, removing and measuring shapes.
#include "python/world.h"

void selection_free(Selection *selection) {
    table_free(&selection->ids);
    memory_free(selection->slots);
    selection->slots = NULL;
}

static bool unknown_id(double id) {
    PyObject *key = PyLong_FromDouble(id);
    if (key) PyErr_SetObject(PyExc_KeyError, key);
    Py_XDECREF(key);
    return false;
}

bool find_selection(const WorldObject *self, Selection *selection) {
    const Table *ids = &selection->ids;
    selection->slots =
        ids->count <= INT32_MAX ? memory_new((size_t)ids->count, sizeof(int32_t)) : NULL;
    if (!selection->slots) return PyErr_NoMemory() != NULL;
    selection->count = (int32_t)ids->count;
    for (int32_t i = 0; i < selection->count; i++) {
        selection->slots[i] = world_find(&self->world, id_from(ids->values[i]));
        if (selection->slots[i] < 0) return unknown_id(ids->values[i]);
    }
    return true;
}

bool make_distinct(WorldObject *self, Selection *selection, bool has_values) {
    int32_t given = selection->count;
    selection->count = world_drop_repeats(&self->world, selection->slots, given);
    return selection->count == given || !has_values ||
           raise_at(PyExc_ValueError, (Origin){.name = "ids"},
                    "an id is repeated, and each has a value of its own");
}

bool check_translation(const WorldObject *self, const Selection *selection, const Vec *deltas,
                       int stride) {
    for (int32_t i = 0; i < selection->count; i++, deltas += stride) {
        const Shape *shape = &world_shapes(&self->world)[selection->slots[i]];
        if (box_magnitude(box_shift(shape->piece.bounds, *deltas)) > MAX_COORDINATE)
            return raise_at(PyExc_ValueError, (Origin){.name = "delta"},
                            "would move shape %lld beyond 1e100", (long long)shape->id);
    }
    return true;
}

// Some shapes to change, with one value for all or one for each.
typedef struct {
    Selection selection;
    Table values;
    int stride;
} Edit;

static bool read_edit(PyObject *self, const char *function, const Parameters *parameters,
                      ValueKind kind, Call call, Edit *edit) {
    State *state = state_of_instance(self);
    const Table *ids = &edit->selection.ids, *values = &edit->values;
    const char *name = parameters->names[1];
    Arguments a;
    if (!bind_call(function, parameters, 0, call, &a) ||
        !read_table(state, a.at[0], "ids", VALUE_ID, &edit->selection.ids) ||
        (name && !read_table(state, a.at[1], name, kind, &edit->values)))
        return false;
    edit->stride = name && values->count != 1;
    if (edit->stride && values->count != ids->count)
        return raise_at(PyExc_ValueError, (Origin){.name = name},
                        "expected one row, or one for each of the %lld ids, got %lld",
                        (long long)ids->count, (long long)values->count);
    return may_change(as_world(self)) && find_selection(as_world(self), &edit->selection) &&
           make_distinct(as_world(self), &edit->selection, edit->stride);
}

static PyObject *end_edit(Edit *edit, bool done) {
    selection_free(&edit->selection);
    table_free(&edit->values);
    return done ? Py_NewRef(Py_None) : NULL;
}

PyObject *translate_shapes(PyObject *self, CALL_PARAMETERS) {
    static const Parameters parameters = {2, 2, {"ids", "delta"}};
    Edit edit = {0};
    bool ready = read_edit(self, "translate", &parameters, VALUE_POINT, THIS_CALL, &edit);
    const Vec *deltas = (const Vec *)edit.values.values;
    ready = ready && check_translation(as_world(self), &edit.selection, deltas, edit.stride);
    if (ready)
        world_translate(&as_world(self)->world, edit.selection.slots, edit.selection.count, deltas,
                        edit.stride);
    return end_edit(&edit, ready);
}

PyObject *update_boxes(PyObject *self, CALL_PARAMETERS) {
    static const Parameters parameters = {2, 2, {"ids", "boxes"}};
    World *world = &as_world(self)->world;
    Edit edit = {0};
    bool ready = read_edit(self, "update_boxes", &parameters, VALUE_BOX, THIS_CALL, &edit);
    for (int32_t i = 0; ready && i < edit.selection.count; i++) {
        const Shape *shape = &world_shapes(world)[edit.selection.slots[i]];
        if (shape->kind != SHAPE_BOX)
            ready = raise_at(PyExc_ValueError, (Origin){.name = "ids"},
                             "shape %lld is not a box; translate moves any shape",
                             (long long)shape->id);
    }
    if (ready)
        world_set_boxes(world, edit.selection.slots, edit.selection.count,
                        (const Box *)edit.values.values, edit.stride);
    return end_edit(&edit, ready);
}

PyObject *remove_shapes(PyObject *self, CALL_PARAMETERS) {
    static const Parameters parameters = {1, 1, {"ids"}};
    Edit edit = {0};
    bool ready = read_edit(self, "remove", &parameters, VALUE_ID, THIS_CALL, &edit);
    if (ready) world_remove(&as_world(self)->world, edit.selection.slots, edit.selection.count);
    return end_edit(&edit, ready);
}

PyObject *bounds_of_shapes(PyObject *self, CALL_PARAMETERS) {
    static const Parameters parameters = {1, 1, {"ids"}};
    State *state = state_of_instance(self);
    Arguments a;
    Selection selection = {0};
    Py_buffer view = {0};
    PyObject *answer = NULL;
    bool ready = bind_call("bounds_of", &parameters, 0, THIS_CALL, &a) &&
                 read_table(state, a.at[0], "ids", VALUE_ID, &selection.ids);
    if (ready && selection.ids.extent.ndim > 0) {
        answer = new_array(state, &selection.ids.extent, 4, "d", &view);
        ready = answer != NULL;
    }
    if (ready && find_selection(as_world(self), &selection)) {
        const Shape *shapes = world_shapes(&as_world(self)->world);
        for (int32_t i = 0; answer && i < selection.count; i++)
            ((Box *)view.buf)[i] = shapes[selection.slots[i]].piece.bounds;
        if (!answer) answer = box_tuple(shapes[selection.slots[0]].piece.bounds);
    } else {
        Py_CLEAR(answer);
    }
    PyBuffer_Release(&view);
    selection_free(&selection);
    return answer;
}
