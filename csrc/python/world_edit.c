// Changing shapes by their ids.
#include "python/world.h"

void selection_free(Selection *selection) {
    table_free(&selection->ids);
    memory_free(selection->slots);
    selection->slots = NULL;
}

bool raise_unknown_id(double id) {
    PyObject *key = PyLong_FromDouble(id);
    if (key) PyErr_SetObject(PyExc_KeyError, key);
    Py_XDECREF(key);
    return false;
}

bool find_selection(WorldObject *self, Selection *selection, Table *values) {
    const Table *ids = &selection->ids;
    selection->slots =
        ids->count <= INT32_MAX ? memory_new((size_t)ids->count, sizeof(int32_t)) : NULL;
    if (!selection->slots) return PyErr_NoMemory() != NULL;
    int32_t found = 0;
    for (int64_t i = 0; i < ids->count; i++) {
        if (ids->values[i] == NO_ID) continue;
        if (values && found < i)
            memcpy(table_row(values, found), table_row(values, i), values->width * sizeof(double));
        selection->slots[found] = world_find(&self->world, id_from(ids->values[i]));
        if (selection->slots[found++] < 0) return raise_unknown_id(ids->values[i]);
    }
    selection->count = world_drop_repeats(&self->world, selection->slots, found);
    return selection->count == found || !values ||
           raise_at(PyExc_ValueError, (Origin){.name = "ids"},
                    "an id is repeated, and each has a value of its own");
}

bool check_translation(const WorldObject *self, const Selection *selection, const Vec *deltas,
                       int stride) {
    for (int32_t i = 0; i < selection->count; i++, deltas += stride) {
        const Shape *shape = &world_shapes(&self->world)[selection->slots[i]];
        if (!world_can_translate(&self->world, shape, *deltas))
            return raise_at(PyExc_ValueError, (Origin){.name = "delta"},
                            "would move shape %lld beyond 1e100", (long long)shape->id);
    }
    return true;
}

// Some shapes to change, with one value for all or one for each.
typedef struct {
    void *ids, *given_values; // the arguments
    ShapeOptions options;
    Selection selection;
    Table values;
    int stride;
} Edit;

// clang-format off
PARAMETER_TABLE(translate_parameters,
    PARAMETER(Edit, "ids", VALUE_OBJECT, ids, REQUIRED),
    PARAMETER(Edit, "delta", VALUE_OBJECT, given_values, REQUIRED));

PARAMETER_TABLE(update_boxes_parameters,
    PARAMETER(Edit, "ids", VALUE_OBJECT, ids, REQUIRED),
    PARAMETER(Edit, "boxes", VALUE_OBJECT, given_values, REQUIRED));

PARAMETER_TABLE(remove_parameters,
    PARAMETER(Edit, "ids", VALUE_OBJECT, ids, REQUIRED));

PARAMETER_TABLE(update_parameters,
    PARAMETER(Edit, "ids", VALUE_OBJECT, ids, REQUIRED),
    PARAMETER(Edit, "category", VALUE_CATEGORY, options.category, OR_ELLIPSIS),
    PARAMETER(Edit, "one_way", VALUE_ONE_WAY, options.one_way, OR_ELLIPSIS),
    PARAMETER(Edit, "sensor", VALUE_FLAG, options.sensor, OR_ELLIPSIS));
// clang-format on

// The row for an id of -1 is never used, so it may be anything, such as the NaN of bounds_of.
static bool read_values(State *state, PyObject *object, const char *name, ValueKind kind,
                        const Table *ids, Table *values) {
    if (!pack_table(state, object, name, kind, values)) return false;
    bool one_each = values->count == ids->count;
    if (values->count != 1 && !one_each)
        return raise_at(PyExc_ValueError, (Origin){.name = name},
                        "expected one row, or one for each of the %lld ids, got %lld",
                        (long long)ids->count, (long long)values->count);
    for (int64_t row = 0; row < values->count; row++) {
        const double *value = table_row(values, row);
        Fault fault = value_fault(kind, value, value);
        if (fault && !(one_each && ids->values[row] == NO_ID))
            return raise_fault((Origin){name, &values->extent, row}, kind, fault, value);
    }
    return true;
}

// `kind` is that of the values, which are the second argument if the call has any.
INLINE bool read_edit(PyObject *self, const Method *method, Call call, ValueKind kind, Edit *edit) {
    State *state = state_of_instance(self);
    // It is too large to fill with zeros.
    edit->given_values = NULL;
    edit->selection.slots = NULL;
    edit->selection.ids.values = edit->values.values = NULL;
    edit->values.count = 1;
    bool read = read_call(state, method, call, edit) &&
                read_table(state, edit->ids, "ids", VALUE_ID, &edit->selection.ids) &&
                (!edit->given_values ||
                 read_values(state, edit->given_values, method->parameters->rows[1].name, kind,
                             &edit->selection.ids, &edit->values));
    edit->stride = edit->values.count != 1;
    return read && may_change(as_world(self)) &&
           find_selection(as_world(self), &edit->selection, edit->stride ? &edit->values : NULL);
}

static PyObject *end_edit(Edit *edit, bool done) {
    selection_free(&edit->selection);
    table_free(&edit->values);
    return done ? Py_NewRef(Py_None) : NULL;
}

METHOD(translate_shapes, "translate", translate_parameters, 0,
       "Move shapes, by one delta or by one each.") {
    Edit edit;
    bool ready = read_edit(self, method, call, VALUE_POINT, &edit);
    const Vec *deltas = (const Vec *)edit.values.values;
    ready = ready && check_translation(as_world(self), &edit.selection, deltas, edit.stride);
    ready = ready && (world_translate(&as_world(self)->world, edit.selection.slots,
                                      edit.selection.count, deltas, edit.stride) ||
                      PyErr_NoMemory());
    return end_edit(&edit, ready);
}

typedef struct {
    void *ids, *degrees, *pivot;
} RotateCall;

// clang-format off
PARAMETER_TABLE(rotate_parameters,
    PARAMETER(RotateCall, "ids", VALUE_OBJECT, ids, REQUIRED),
    PARAMETER(RotateCall, "degrees", VALUE_OBJECT, degrees, REQUIRED),
    PARAMETER(RotateCall, "pivot", VALUE_OBJECT, pivot, REQUIRED));
// clang-format on

// Into a table of Turn, with one row or one for each id.
static bool read_turns(State *state, const RotateCall *a, const Table *ids, Table *turns) {
    Table angles = {0}, pivots = {0};
    bool read = read_values(state, a->degrees, "degrees", VALUE_NUMBER, ids, &angles) &&
                read_values(state, a->pivot, "pivot", VALUE_POINT, ids, &pivots);
    turns->count = angles.count == 1 ? pivots.count : angles.count;
    turns->width = sizeof(Turn) / sizeof(double);
    turns->values = read ? memory_new((size_t)turns->count, sizeof(Turn)) : NULL;
    for (int64_t i = 0; turns->values && i < turns->count; i++)
        ((Turn *)turns->values)[i] =
            (Turn){*table_row(&angles, angles.count == 1 ? 0 : i),
                   vec_from(table_row(&pivots, pivots.count == 1 ? 0 : i))};
    table_free(&angles);
    table_free(&pivots);
    return read && (turns->values || PyErr_NoMemory());
}

static bool turn_selection(World *world, Selection *selection, const Turn *turns, int stride) {
    for (int32_t i = 0; i < selection->count; i++) {
        const Shape *shape = &world_shapes(world)[selection->slots[i]];
        if (!world_can_rotate(world, shape, turns[(ptrdiff_t)i * stride]))
            return raise_at(PyExc_ValueError, (Origin){.name = "degrees"},
                            "would move shape %lld beyond 1e100", (long long)shape->id);
    }
    return world_rotate(world, selection->slots, selection->count, turns, stride) ||
           PyErr_NoMemory();
}

METHOD(rotate_shapes, "rotate", rotate_parameters, 0,
       "Turn shapes about a pivot, from +x toward +y. Give one angle and pivot, or one each.") {
    State *state = state_of_instance(self);
    RotateCall a;
    if (!read_call(state, method, call, &a)) return NULL;
    Edit edit = {0};
    bool done = read_table(state, a.ids, "ids", VALUE_ID, &edit.selection.ids) &&
                read_turns(state, &a, &edit.selection.ids, &edit.values);
    edit.stride = edit.values.count != 1;
    done = done && may_change(as_world(self)) &&
           find_selection(as_world(self), &edit.selection, edit.stride ? &edit.values : NULL) &&
           turn_selection(&as_world(self)->world, &edit.selection, (const Turn *)edit.values.values,
                          edit.stride);
    return end_edit(&edit, done);
}

METHOD(update_boxes, "update_boxes", update_boxes_parameters, 0,
       "Give box shapes new coordinates. They are upright again, and keep their radius.") {
    World *world = &as_world(self)->world;
    Edit edit;
    bool ready = read_edit(self, method, call, VALUE_BOX, &edit);
    for (int32_t i = 0; ready && i < edit.selection.count; i++) {
        const Shape *shape = &world_shapes(world)[edit.selection.slots[i]];
        if (!shape_was_added_as_box(shape))
            ready = raise_at(PyExc_ValueError, (Origin){.name = "ids"},
                             "shape %lld is not a box; translate moves any shape",
                             (long long)shape->id);
    }
    if (ready)
        world_set_boxes(world, edit.selection.slots, edit.selection.count,
                        (const Box *)edit.values.values, edit.stride);
    return end_edit(&edit, ready);
}

METHOD(remove_shapes, "remove", remove_parameters, 0,
       "Remove shapes. Their ids are never used again.") {
    Edit edit;
    bool ready = read_edit(self, method, call, VALUE_ID, &edit);
    if (ready) world_remove(&as_world(self)->world, edit.selection.slots, edit.selection.count);
    return end_edit(&edit, ready);
}

METHOD(update_shapes, "update", update_parameters, 0,
       "Change the options of shapes. What is left out stays as it is.") {
    World *world = &as_world(self)->world;
    Edit edit;
    bool ready = read_edit(self, method, call, VALUE_ID, &edit);
    bool category = was_given(call, "category"), one_way = was_given(call, "one_way"),
         sensor = was_given(call, "sensor");
    for (int32_t i = 0; ready && i < edit.selection.count; i++) {
        ShapeOptions options = shape_options(&world_shapes(world)[edit.selection.slots[i]]);
        if (category) options.category = edit.options.category;
        if (one_way) options.one_way = edit.options.one_way;
        if (sensor) options.sensor = edit.options.sensor;
        world_set_options(world, edit.selection.slots[i], options);
    }
    return end_edit(&edit, ready);
}

MethodList editing_methods = {&translate_shapes, &rotate_shapes, &update_boxes,
                              &update_shapes,    &remove_shapes, NULL};
