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

bool raise_not_a_body(int64_t id) {
    return raise_at(PyExc_ValueError, (Origin){.name = "ids"},
                    "shape %lld is not a body; translate moves any shape, and bounds_of finds it",
                    (long long)id);
}

// Drops the rows of `values` whose id is -1.
static void drop_skipped_rows(const Table *ids, Table *values) {
    for (int64_t i = 0, kept = 0; i < ids->count; i++) {
        if (ids->values[i] == NO_ID) continue;
        if (kept < i)
            memcpy(table_row(values, kept), table_row(values, i), values->width * sizeof(double));
        kept++;
    }
}

// For a selection that has been found, and whose ids each have a value of their own.
static bool check_no_repeats(const Selection *selection) {
    int64_t named = selection->ids.count;
    for (int64_t i = 0; named > selection->count && i < selection->ids.count; i++)
        named -= selection->ids.values[i] == NO_ID;
    return named == selection->count ||
           raise_at(PyExc_ValueError, (Origin){.name = "ids"},
                    "an id is repeated, and each has a value of its own");
}

bool find_selection(WorldObject *self, Selection *selection, Table *values) {
    const Table *ids = &selection->ids;
    selection->slots =
        ids->count <= INT32_MAX ? memory_new((size_t)ids->count, sizeof(int32_t)) : NULL;
    if (!selection->slots) return PyErr_NoMemory() != NULL;
    int32_t found = 0, slot = -1;
    bool rising = true;
    for (int64_t i = 0; i < ids->count; i++) {
        int32_t next = world_find_near(&self->world, id_from(ids->values[i]), slot + 1);
        if (RARELY(next < 0)) {
            if (ids->values[i] == NO_ID) continue;
            return raise_unknown_id(ids->values[i]);
        }
        rising &= next > slot;
        selection->slots[found++] = slot = next;
    }
    if (values && found < ids->count) drop_skipped_rows(ids, values);
    selection->count = rising ? found : drop_repeated_slots(selection->slots, found);
    if (selection->count < 0) return PyErr_NoMemory() != NULL;
    return !values || check_no_repeats(selection);
}

bool check_translation(const WorldObject *self, const Selection *selection, const Vec *deltas,
                       int stride) {
    for (int32_t i = 0; i < selection->count; i++, deltas += stride) {
        const Shape *shape = world_shape(&self->world, selection->slots[i]);
        if (!vec_is_zero(*deltas) && !check_untracked(&self->world, shape->id)) return false;
        if (!world_can_translate(&self->world, shape, *deltas))
            return raise_at(PyExc_ValueError, (Origin){.name = "delta"},
                            shape_is_body(shape) ? "would move body %lld beyond 1e100, or so far "
                                                   "that its size is lost in rounding"
                                                 : "would move shape %lld beyond 1e100",
                            (long long)shape->id);
    }
    return true;
}

// Some shapes to change, with one value for all or one for each.
typedef struct {
    void *ids, *given_values; // the arguments
    Selection selection;
    Table values;
    int stride;
    Change change;
} Edit;

typedef struct {
    void *ids, *position, *size, *data;
    ShapeOptions options;
    uint32_t mask;
    bool pushable;
} UpdateCall;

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
    PARAMETER(UpdateCall, "ids", VALUE_OBJECT, ids, REQUIRED),
    PARAMETER(UpdateCall, "category", VALUE_CATEGORY, options.category, OR_ELLIPSIS),
    PARAMETER(UpdateCall, "one_way", VALUE_ONE_WAY, options.one_way, OR_ELLIPSIS),
    PARAMETER(UpdateCall, "sensor", VALUE_FLAG, options.sensor, OR_ELLIPSIS),
    PARAMETER(UpdateCall, "position", VALUE_OBJECT, position, OR_ELLIPSIS),
    PARAMETER(UpdateCall, "size", VALUE_OBJECT, size, OR_ELLIPSIS),
    PARAMETER(UpdateCall, "mask", VALUE_MASK, mask, OR_ELLIPSIS),
    PARAMETER(UpdateCall, "pushable", VALUE_FLAG, pushable, OR_ELLIPSIS),
    PARAMETER(UpdateCall, "data", VALUE_OBJECT, data, OR_ELLIPSIS));
// clang-format on

// The row for an id of -1 is never used, so it may be anything, such as the NaN of bounds_of.
bool read_values(State *state, PyObject *object, const char *name, ValueKind kind, const Table *ids,
                 Table *values) {
    if (!pack_table(state, object, name, kind, values)) return false;
    bool one_each = values->count == ids->count;
    if (values->count != 1 && !one_each)
        return raise_at(PyExc_ValueError, (Origin){.name = name},
                        "expected one row, or one for each of the %lld ids, got %lld",
                        (long long)ids->count, (long long)values->count);
    for (int64_t row = 0; (row = next_bad_row(values, kind, row)) < values->count; row++) {
        const double *value = table_row(values, row);
        if (!(one_each && ids->values[row] == NO_ID))
            return raise_fault((Origin){name, &values->extent, row}, kind,
                               value_fault(kind, value, value), value);
    }
    return true;
}

// Begins the change, and finds the shapes.
static bool begin_edit(WorldObject *self, Edit *edit) {
    edit->stride = edit->values.count != 1;
    return begin_change(self, &edit->change) &&
           find_selection(self, &edit->selection, edit->stride ? &edit->values : NULL);
}

// `kind` is that of the values, which are the second argument if the call has any.
INLINE bool read_edit(PyObject *self, const Method *method, Call call, ValueKind kind, Edit *edit) {
    State *state = state_of_instance(self);
    // Only these members are cleared, because zeroing the whole struct would slow a small edit.
    edit->given_values = NULL;
    edit->selection.slots = NULL;
    edit->selection.ids.values = edit->values.values = NULL;
    edit->values.count = 1;
    edit->stride = 0;
    edit->change.guard = NULL;
    bool read = read_call(state, method, call, edit) &&
                read_table(state, edit->ids, "ids", VALUE_ID, &edit->selection.ids) &&
                (!edit->given_values ||
                 read_values(state, edit->given_values, method->parameters->rows[1].name, kind,
                             &edit->selection.ids, &edit->values));
    return read && begin_edit(as_world(self), edit);
}

static PyObject *end_edit(PyObject *self, Edit *edit, bool done) {
    if (done) world_compact(&as_world(self)->world, edit->selection.count);
    end_change(&edit->change);
    selection_free(&edit->selection);
    table_free(&edit->values);
    return done ? Py_NewRef(Py_None) : NULL;
}

METHOD(translate_shapes, "translate", translate_parameters, 0,
       "Move shapes by `delta`, with no collisions. Give one delta for all, or one for each.") {
    Edit edit;
    bool ready = read_edit(self, method, call, VALUE_POINT, &edit);
    const Vec *deltas = (const Vec *)edit.values.values;
    ready = ready && check_translation(as_world(self), &edit.selection, deltas, edit.stride);
    ready = ready && (world_translate(&as_world(self)->world, edit.selection.slots,
                                      edit.selection.count, deltas, edit.stride) ||
                      PyErr_NoMemory());
    return end_edit(self, &edit, ready);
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
        const Shape *shape = world_shape(world, selection->slots[i]);
        if (shape_is_body(shape))
            return raise_at(PyExc_ValueError, (Origin){.name = "ids"},
                            "shape %lld is a body, and bodies stay upright", (long long)shape->id);
        if (turns[(ptrdiff_t)i * stride].degrees != 0 && !check_untracked(world, shape->id))
            return false;
        if (!world_can_rotate(world, shape, turns[(ptrdiff_t)i * stride]))
            return raise_at(PyExc_ValueError, (Origin){.name = "degrees"},
                            "would move shape %lld beyond 1e100", (long long)shape->id);
    }
    return world_rotate(world, selection->slots, selection->count, turns, stride) ||
           PyErr_NoMemory();
}

METHOD(rotate_shapes, "rotate", rotate_parameters, 0,
       "Turn shapes about `pivot`, from +x toward +y, with no collisions.\n\n"
       "Give one angle and pivot for all, or one for each.") {
    State *state = state_of_instance(self);
    RotateCall a;
    if (!read_call(state, method, call, &a)) return NULL;
    Edit edit = {0};
    bool done = read_table(state, a.ids, "ids", VALUE_ID, &edit.selection.ids) &&
                read_turns(state, &a, &edit.selection.ids, &edit.values);
    done = done && begin_edit(as_world(self), &edit) &&
           turn_selection(&as_world(self)->world, &edit.selection, (const Turn *)edit.values.values,
                          edit.stride);
    return end_edit(self, &edit, done);
}

METHOD(update_boxes, "update_boxes", update_boxes_parameters, 0,
       "Give new coordinates to shapes that are boxes.\n\n"
       "A box that was turned is upright again. It keeps its radius.") {
    World *world = &as_world(self)->world;
    Edit edit;
    bool ready = read_edit(self, method, call, VALUE_BOX, &edit);
    for (int32_t i = 0; ready && i < edit.selection.count; i++) {
        const Shape *shape = world_shape(world, edit.selection.slots[i]);
        if (shape_is_body(shape)) {
            Box box = box_from(table_row(&edit.values, (int64_t)i * edit.stride));
            BodyRecord record = body_record_in_box(*world_body(world, shape), box);
            ready = check_body_record(&record, (Origin){.name = "boxes"});
        } else if (!shape_was_added_as_box(shape)) {
            ready = raise_at(PyExc_ValueError, (Origin){.name = "ids"},
                             "shape %lld is not a box; translate moves any shape",
                             (long long)shape->id);
        } else {
            ready = check_untracked(world, shape->id);
        }
    }
    ready = ready && (world_set_boxes(world, edit.selection.slots, edit.selection.count,
                                      (const Box *)edit.values.values, edit.stride) ||
                      PyErr_NoMemory());
    return end_edit(self, &edit, ready);
}

static bool has_player(const World *world, const Selection *selection) {
    for (int32_t i = 0; world->players.records.count > 0 && i < selection->count; i++)
        if (players_find(&world->players, world_shape(world, selection->slots[i])->id)) return true;
    return false;
}

// Leaves tables in `data` and `heroes`, to be released after the change.
static bool remove_selection(WorldObject *self, const Selection *selection, DataTable *data,
                             DataTable *heroes) {
    PyObject *none = Py_None;
    DataEntries entries = {selection->ids.values, 0, selection->ids.count, &none, 0};
    if (self->data.root && !data_table_with(&self->data, &entries, data)) return false;
    bool removes_players = has_player(&self->world, selection);
    if (removes_players && !data_table_with(&self->heroes, &entries, heroes)) return false;
    if (!world_remove(&self->world, selection->slots, selection->count))
        return PyErr_NoMemory() != NULL;
    swap_data(self, data);
    if (removes_players) swap_tables(&self->heroes, heroes);
    return true;
}

METHOD(remove_shapes, "remove", remove_parameters, 0,
       "Remove shapes, and drop their `data`. Their ids are never used again.") {
    Edit edit;
    DataTable data = {0}, heroes = {0};
    bool done = read_edit(self, method, call, VALUE_ID, &edit) &&
                remove_selection(as_world(self), &edit.selection, &data, &heroes);
    PyObject *answer = end_edit(self, &edit, done);
    data_table_release(&heroes);
    data_table_release(&data);
    return answer;
}

static bool check_body_change(const World *world, const Selection *selection,
                              const BodyChange *change) {
    Origin origin = {.name = change->sizes ? "size" : "position"};
    for (int32_t i = 0; i < selection->count; i++) {
        const Shape *shape = world_shape(world, selection->slots[i]);
        if (!shape_is_body(shape)) return raise_not_a_body(shape->id);
        BodyRecord record = body_record_changed(*world_body(world, shape), change, i);
        if ((change->positions || change->sizes) && !check_body_record(&record, origin))
            return false;
    }
    return true;
}

// The argument `data` of an update.
typedef struct {
    PyObject *one;   // for a single id, or None for many; else NULL
    PyObject *each;  // a list with an object for each id, or NULL
    DataTable table; // the new table until the world takes it, and then the old one
} DataUpdate;

static bool read_data_update(PyObject *object, const Table *ids, DataUpdate *data) {
    if (ids->extent.ndim > 0 && object != Py_None)
        return read_data(object, ids->count, "ids", &data->each);
    data->one = object;
    return true;
}

static bool prepare_data_update(const WorldObject *self, const Selection *selection,
                                DataUpdate *data) {
    DataEntries entries = {selection->ids.values, 0, selection->ids.count,
                           data->each ? data_items(data->each) : &data->one, data->each != NULL};
    return (!data->each || check_no_repeats(selection)) &&
           data_table_with(&self->data, &entries, &data->table);
}

// `positions`, `sizes` and `data` have been read, if the call has them.
static bool update_selection(WorldObject *self, Call call, const UpdateCall *a,
                             Selection *selection, Table *positions, Table *sizes,
                             DataUpdate *data) {
    BodyChange change = {(const Vec *)positions->values,
                         (const Vec *)sizes->values,
                         a->position && positions->count != 1,
                         a->size && sizes->count != 1,
                         was_given(call, "mask") ? &a->mask : NULL,
                         was_given(call, "pushable") ? &a->pushable : NULL};
    Table *one_each = change.size_stride ? sizes : NULL;
    if (change.position_stride) {
        if (one_each) drop_skipped_rows(&selection->ids, one_each);
        one_each = positions;
    }
    bool for_bodies = a->position || a->size || change.mask || change.pushable;
    if (!find_selection(self, selection, one_each) ||
        (for_bodies && !check_body_change(&self->world, selection, &change)) ||
        (a->data && !prepare_data_update(self, selection, data)))
        return false;
    OptionChange options = {was_given(call, "category") ? &a->options.category : NULL,
                            was_given(call, "one_way") ? &a->options.one_way : NULL,
                            was_given(call, "sensor") ? &a->options.sensor : NULL};
    if ((options.category || options.one_way || options.sensor) &&
        !world_change_options(&self->world, selection->slots, selection->count, options))
        return PyErr_NoMemory() != NULL;
    if (for_bodies) world_change_bodies(&self->world, selection->slots, selection->count, &change);
    if (a->data) swap_data(self, &data->table);
    world_compact(&self->world, selection->count);
    return true;
}

METHOD(update_shapes, "update", update_parameters, 0,
       "Change the options of shapes. An option that you leave out stays as it is.\n\n"
       "`position`, `size`, `mask` and `pushable` are for bodies. `position` and `size` may\n"
       "have one value for each id, and nothing collides on the way there. `data` is an object\n"
       "for one id, or an iterable of objects for many. `data=None` takes the data away.") {
    State *state = state_of_instance(self);
    UpdateCall a;
    if (!read_call(state, method, call, &a)) return NULL;
    Selection selection = {0};
    Table positions = {0}, sizes = {0};
    const Table *ids = &selection.ids;
    DataUpdate data = {0};
    Change change = {0};
    bool done =
        read_table(state, a.ids, "ids", VALUE_ID, &selection.ids) &&
        (!a.position || read_values(state, a.position, "position", VALUE_POINT, ids, &positions)) &&
        (!a.size || read_values(state, a.size, "size", VALUE_SIZE, ids, &sizes)) &&
        (!a.data || read_data_update(a.data, ids, &data)) &&
        begin_change(as_world(self), &change) &&
        update_selection(as_world(self), call, &a, &selection, &positions, &sizes, &data);
    end_change(&change);
    selection_free(&selection);
    table_free(&positions);
    table_free(&sizes);
    Py_XDECREF(data.each);
    data_table_release(&data.table);
    return done ? Py_NewRef(Py_None) : NULL;
}

MethodList editing_methods = {&translate_shapes, &rotate_shapes, &update_boxes,
                              &update_shapes,    &remove_shapes, NULL};
