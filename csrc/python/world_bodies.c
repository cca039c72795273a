// Adding bodies.
#include "python/world.h"

typedef struct {
    BodyRecord record;
    uint32_t category;
    void *positions, *sizes;
} BodyCall;

// clang-format off
#define BODY_OPTIONS                                                                               \
    PARAMETER(BodyCall, "category", VALUE_CATEGORY, category, 0, {1}),                             \
    PARAMETER(BodyCall, "mask", VALUE_MASK, record.mask, 0, {UINT32_MAX}),                         \
    PARAMETER(BodyCall, "pushable", VALUE_FLAG, record.pushable, 0)

PARAMETER_TABLE(body_parameters,
    PARAMETER(BodyCall, "position", VALUE_POINT, record.position, REQUIRED),
    PARAMETER(BodyCall, "size", VALUE_SIZE, record.size, REQUIRED),
    BODY_OPTIONS);

PARAMETER_TABLE(bodies_parameters,
    PARAMETER(BodyCall, "positions", VALUE_OBJECT, positions, REQUIRED),
    PARAMETER(BodyCall, "size", VALUE_OBJECT, sizes, REQUIRED),
    BODY_OPTIONS);
// clang-format on

bool raise_illegal_body(const BodyRecord *record, Origin origin) {
    const double size[] = {record->size.x, record->size.y};
    Fault fault = value_fault(VALUE_BODY_SIZE, size, (const double *)&record->position);
    return fault ? raise_fault(origin, VALUE_BODY_SIZE, fault, size)
                 : raise_at(PyExc_ValueError, origin, "the body would reach beyond 1e100");
}

// Adds `count` bodies, each of which is the call's record after `change`.
static bool add_records(WorldObject *self, const BodyCall *a, const BodyChange *change,
                        int64_t count) {
    World *world = &self->world;
    Shape *staged = stage_shapes(self, count);
    for (int32_t i = 0; staged && i < count; i++) {
        BodyRecord record = body_record_changed(a->record, change, i);
        if (world_stage_body(world, &staged[i], world->next_id + i, &record,
                             (ShapeOptions){.category = a->category}))
            continue;
        world_unstage(world, i);
        return PyErr_NoMemory() != NULL;
    }
    return staged && commit_shapes(self, count);
}

METHOD(add_body, "add_body", body_parameters, 0,
       "Add a body, which is a shape that keeps its own position, and give its id.\n\n"
       "In move_together, mask chooses the categories that stop it, and other bodies can shove\n"
       "it if it is pushable.") {
    BodyCall a = {0};
    if (!read_call(state_of_instance(self), method, call, &a) ||
        !check_body(&a.record, (Origin){.name = "size"}))
        return NULL;
    PyObject *id = PyLong_FromLongLong(as_world(self)->world.next_id);
    if (id && !add_records(as_world(self), &a, &(BodyChange){0}, 1)) Py_CLEAR(id);
    return id;
}

static PyObject *add_tables(PyObject *self, const BodyCall *a, Table *positions,
                            const Table *sizes) {
    int64_t count = positions->count;
    if (positions->extent.ndim == 0) positions->extent = (Extent){1, {count}};
    if (sizes->count != 1 && sizes->count != count) {
        raise_at(PyExc_ValueError, (Origin){.name = "size"},
                 "expected one row, or one for each of the %lld positions, got %lld",
                 (long long)count, (long long)sizes->count);
        return NULL;
    }
    BodyChange change = {(const Vec *)positions->values, (const Vec *)sizes->values, 1,
                         .size_stride = sizes->count != 1};
    for (int64_t i = 0; i < count; i++) {
        BodyRecord record = body_record_changed(a->record, &change, (ptrdiff_t)i);
        if (!check_body(&record, (Origin){"size", &positions->extent, i})) return NULL;
    }
    Py_buffer view;
    PyObject *ids = new_array(state_of_instance(self), &positions->extent, 0, "i8", &view);
    if (!ids) return NULL;
    for (int64_t i = 0; i < count; i++)
        ((int64_t *)view.buf)[i] = as_world(self)->world.next_id + i;
    bool added = add_records(as_world(self), a, &change, count);
    PyBuffer_Release(&view);
    if (!added) Py_CLEAR(ids);
    return ids;
}

METHOD(add_bodies, "add_bodies", bodies_parameters, 0,
       "Add bodies, of one size or of one each, and give their ids as an array.") {
    State *state = state_of_instance(self);
    BodyCall a = {0};
    if (!read_call(state, method, call, &a)) return NULL;
    Table positions = {0}, sizes = {0};
    PyObject *ids = read_table(state, a.positions, "positions", VALUE_POINT, &positions) &&
                            read_table(state, a.sizes, "size", VALUE_SIZE, &sizes)
                        ? add_tables(self, &a, &positions, &sizes)
                        : NULL;
    table_free(&positions);
    table_free(&sizes);
    return ids;
}

MethodList body_methods = {&add_body, &add_bodies, NULL};
