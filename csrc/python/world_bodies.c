// Adding bodies.
#include "python/world.h"

typedef struct {
    BodyRecord record;
    uint32_t category;
    void *positions, *sizes, *radii, *data;
} BodyCall;

// clang-format off
#define BODY_OPTIONS                                                                               \
    PARAMETER(BodyCall, "category", VALUE_CATEGORY, category, 0, {1}),                             \
    PARAMETER(BodyCall, "mask", VALUE_MASK, record.mask, 0, {UINT32_MAX}),                         \
    PARAMETER(BodyCall, "pushable", VALUE_FLAG, record.pushable, 0),                               \
    PARAMETER(BodyCall, "data", VALUE_OBJECT, data, OR_NONE)

PARAMETER_TABLE(body_parameters,
    PARAMETER(BodyCall, "position", VALUE_POINT, record.position, REQUIRED),
    PARAMETER(BodyCall, "size", VALUE_SIZE, record.size, REQUIRED),
    PARAMETER(BodyCall, "radius", VALUE_AMOUNT, record.radius, 0),
    BODY_OPTIONS);

PARAMETER_TABLE(bodies_parameters,
    PARAMETER(BodyCall, "positions", VALUE_OBJECT, positions, REQUIRED),
    PARAMETER(BodyCall, "size", VALUE_OBJECT, sizes, REQUIRED),
    PARAMETER(BodyCall, "radius", VALUE_OBJECT, radii, 0),
    BODY_OPTIONS);
// clang-format on

bool raise_illegal_body(const BodyRecord *record, Origin origin) {
    const double size[] = {record->size.x, record->size.y};
    if (!body_record_has_area(record)) return raise_fault(origin, VALUE_SIZE, FAULT_NO_SIZE, size);
    Body body = body_of_record(record);
    return body_is_movable(&body)
               ? raise_at(PyExc_ValueError, origin, "the body would reach beyond 1e100")
               : raise_fault(origin, VALUE_SIZE, FAULT_SIZE_LOST, size);
}

// The rows of a call. What they leave out comes from the call's record.
typedef struct {
    BodyChange change;
    Radii radii;
    PyObject *const *data; // or NULL
} BodyRows;

static BodyRecord record_in_row(const BodyCall *a, const BodyRows *rows, ptrdiff_t i) {
    BodyRecord record = body_record_changed(a->record, &rows->change, i);
    record.radius = rows->radii.values[i * rows->radii.stride];
    return record;
}

static bool add_records(WorldObject *self, const BodyCall *a, const BodyRows *rows, int64_t count) {
    World *world = &self->world;
    Shape *staged = stage_shapes(self, count);
    for (int32_t i = 0; staged && i < count; i++) {
        BodyRecord record = record_in_row(a, rows, i);
        if (world_stage_body(world, &staged[i], world->next_id + i, &record,
                             (ShapeOptions){.category = a->category}))
            continue;
        world_unstage(world, i);
        return PyErr_NoMemory() != NULL;
    }
    return staged && commit_shapes(self, count, rows->data);
}

METHOD(add_body, "add_body", body_parameters, 0,
       "Add a body, and return its id.\n\n"
       "A body is a box that `move_together` moves and that other bodies collide with.\n"
       "`position` is its corner with the smallest x and y. `radius` grows it, so size (0, 0)\n"
       "gives a circle. `mask` is the categories that stop it. Other bodies can push it if it\n"
       "is `pushable`. `category` and `data` are as in `add_box`.") {
    BodyCall a = {0};
    if (!read_call(state_of_instance(self), method, call, &a) ||
        !check_body_record(&a.record, (Origin){.name = "size"}))
        return NULL;
    PyObject *data = a.data;
    BodyRows row = {.radii = {&a.record.radius, 0}, .data = data ? &data : NULL};
    Change change;
    if (!begin_change(as_world(self), &change)) return NULL;
    PyObject *id = PyLong_FromLongLong(as_world(self)->world.next_id);
    if (id && !add_records(as_world(self), &a, &row, 1)) Py_CLEAR(id);
    end_change(&change);
    return id;
}

static PyObject *add_tables(PyObject *self, const BodyCall *a, Table *positions, const Table *sizes,
                            Radii radii, PyObject *const *data) {
    int64_t count = positions->count;
    if (positions->extent.ndim == 0) positions->extent = (Extent){1, {count}};
    if (sizes->count != 1 && sizes->count != count) {
        raise_at(PyExc_ValueError, (Origin){.name = "size"},
                 "expected one row, or one for each of the %lld positions, got %lld",
                 (long long)count, (long long)sizes->count);
        return NULL;
    }
    BodyRows rows = {{(const Vec *)positions->values, (const Vec *)sizes->values, 1,
                      .size_stride = sizes->count != 1},
                     radii,
                     data};
    for (int64_t i = 0; i < count; i++) {
        BodyRecord record = record_in_row(a, &rows, (ptrdiff_t)i);
        if (!check_body_record(&record, (Origin){"size", &positions->extent, i})) return NULL;
    }
    Py_buffer view;
    PyObject *ids = new_array(state_of_instance(self), &positions->extent, 0, "i8", &view);
    if (!ids) return NULL;
    Change change;
    bool allowed = begin_change(as_world(self), &change);
    for (int64_t i = 0; allowed && i < count; i++)
        ((int64_t *)view.buf)[i] = as_world(self)->world.next_id + i;
    bool added = allowed && add_records(as_world(self), a, &rows, count);
    end_change(&change);
    PyBuffer_Release(&view);
    if (!added) Py_CLEAR(ids);
    return ids;
}

METHOD(add_bodies, "add_bodies", bodies_parameters, 0,
       "Add many bodies, and return their ids as an array.\n\n"
       "Give one size for all, or one for each. The options are those of `add_body`, but\n"
       "`data` has one object for each body.") {
    State *state = state_of_instance(self);
    BodyCall a = {0};
    if (!read_call(state, method, call, &a)) return NULL;
    Table positions = {0}, sizes = {0}, radius_table = {0};
    Radii radii;
    PyObject *data = NULL;
    PyObject *ids = read_table(state, a.positions, "positions", VALUE_POINT, &positions) &&
                            read_table(state, a.sizes, "size", VALUE_SIZE, &sizes) &&
                            read_radii(state, a.radii, positions.count, &radius_table, &radii) &&
                            read_data(a.data, positions.count, "bodies", &data)
                        ? add_tables(self, &a, &positions, &sizes, radii, data_items(data))
                        : NULL;
    table_free(&positions);
    table_free(&sizes);
    table_free(&radius_table);
    Py_XDECREF(data);
    return ids;
}

MethodList body_methods = {&add_body, &add_bodies, NULL};
