// Reading shapes back: their ids, bounds, positions and descriptions.
#include "python/records.h"
#include "python/world.h"

// Of a list of int64_t.
static PyObject *id_array(State *state, const List *ids) {
    Py_buffer view;
    PyObject *array = new_array(state, &(Extent){1, {(int64_t)ids->count}}, 0, "i8", &view);
    if (!array) return NULL;
    if (ids->count > 0) memcpy(view.buf, ids->items, (size_t)view.len);
    PyBuffer_Release(&view);
    return array;
}

typedef struct {
    uint32_t mask;
    double id;
    void *ids;
} ReadCall;

PARAMETER_TABLE(mask_parameters, PARAMETER(ReadCall, "mask", VALUE_MASK, mask, 0, {UINT32_MAX}));
PARAMETER_TABLE(id_parameters, PARAMETER(ReadCall, "id", VALUE_ID, id, REQUIRED));
PARAMETER_TABLE(ids_parameters, PARAMETER(ReadCall, "ids", VALUE_OBJECT, ids, REQUIRED));

METHOD(list_ids, "ids", mask_parameters, 0,
       "Return the sorted ids of the shapes whose category is in `mask`, as an array.") {
    ReadCall a;
    if (!read_call(state_of_instance(self), method, call, &a)) return NULL;
    // They are listed first, because making an array can run code that changes the world.
    List ids = {0};
    bool listed = world_ids(begin_read(as_world(self)), a.mask, &ids);
    end_read(as_world(self));
    PyObject *array = listed ? id_array(state_of_instance(self), &ids) : PyErr_NoMemory();
    list_free(&ids);
    return array;
}

static PyObject *point_tuple(const Vec *points, int32_t count) {
    PyObject *tuple = PyTuple_New(count);
    for (int32_t i = 0; tuple && i < count; i++) {
        PyObject *point = vec_tuple(points[i]);
        PyTuple_SET_ITEM(tuple, i, point);
        if (!point) Py_CLEAR(tuple);
    }
    return tuple;
}

// The fields of a Shape that become Python objects, as C values. They are copied during the read,
// and the objects are made after it.
typedef struct {
    const char *kind;
    List vertices;
    OneWay one_way;
    BodyRecord body; // if it is one
} Description;

static bool describe(const World *world, const Shape *shape, ShapeRow *row, Description *rest) {
    int32_t count = shape_vertex_count(shape);
    if (!list_reserve(&rest->vertices, (size_t)count, sizeof(Vec))) return PyErr_NoMemory() != NULL;
    for (int32_t i = 0; i < count; i++) ((Vec *)rest->vertices.items)[i] = shape_vertex(shape, i);
    rest->vertices.count = (size_t)count;
    ShapeOptions options = shape_options(shape);
    row->id = shape->id;
    row->radius = shape_radius(shape);
    row->category = options.category;
    row->sensor = options.sensor;
    row->is_body = shape_is_body(shape);
    rest->kind = shape_kind_name(shape);
    rest->one_way = options.one_way;
    if (row->is_body) rest->body = *world_body(world, shape);
    return true;
}

static bool make_objects(const Description *rest, ShapeRow *row) {
    row->kind = PyUnicode_InternFromString(rest->kind);
    if (row->kind) row->points = point_tuple(rest->vertices.items, (int32_t)rest->vertices.count);
    if (row->points)
        row->one_way = rest->one_way == TWO_WAY ? Py_NewRef(Py_None)
                                                : vec_tuple(one_way_direction(rest->one_way));
    if (row->one_way)
        row->mask = row->is_body ? PyLong_FromUnsignedLong(rest->body.mask) : Py_NewRef(Py_None);
    row->pushable = row->is_body ? PyBool_FromLong(rest->body.pushable) : Py_NewRef(Py_None);
    return row->mask != NULL;
}

METHOD(describe_shape, "shape", id_parameters, 0,
       "Return a `Shape` that describes the shape with this id, as it is now.") {
    State *state = state_of_instance(self);
    ReadCall a;
    if (!read_call(state, method, call, &a)) return NULL;
    PyObject *record = state->shape_type->tp_alloc(state->shape_type, 0);
    if (!record) return NULL;
    Vec first_few[16];
    Description rest = {.vertices = LIST_ON(first_few)};
    const World *world = begin_read(as_world(self));
    int32_t slot = world_find(world, id_from(a.id));
    bool found = slot < 0 ? raise_unknown_id(a.id)
                          : describe(world, world_shape(world, slot), row_of(record), &rest);
    end_read(as_world(self));
    if (!found || !make_objects(&rest, row_of(record))) Py_CLEAR(record);
    list_free(&rest.vertices);
    return record;
}

// A shape's bounds are four numbers, and a body's position is two.
enum { POSITION_WIDTH = 2, BOUNDS_WIDTH = 4 };

// Fills a row for each id, with NaN for an id of -1.
static bool find_coordinates(const World *world, const Table *ids, int width, double *row) {
    int32_t slot = -1;
    for (int64_t i = 0; i < ids->count; i++, row += width) {
        slot = world_find_near(world, id_from(ids->values[i]), slot + 1);
        if (slot < 0) {
            if (ids->values[i] != NO_ID) return raise_unknown_id(ids->values[i]);
            for (int k = 0; k < width; k++) row[k] = NAN;
            continue;
        }
        const Shape *shape = world_shape(world, slot);
        if (width == BOUNDS_WIDTH) {
            memcpy(row, &shape->piece.bounds, sizeof(Box));
        } else if (shape_is_body(shape)) {
            memcpy(row, &world_body(world, shape)->position, sizeof(Vec));
        } else {
            return raise_not_a_body(shape->id);
        }
    }
    return true;
}

static bool read_coordinates(PyObject *self, const Table *ids, int width, double *rows) {
    bool found = find_coordinates(begin_read(as_world(self)), ids, width, rows);
    end_read(as_world(self));
    return found;
}

static PyObject *coordinates_of_table(PyObject *self, const Table *ids, int width) {
    double one[BOUNDS_WIDTH] = {0};
    if (ids->extent.ndim == 0)
        return read_coordinates(self, ids, width, one) ? float_tuple(one, width) : NULL;
    Py_buffer view;
    PyObject *array = new_array(state_of_instance(self), &ids->extent, width, "d", &view);
    if (!array) return NULL;
    bool found = read_coordinates(self, ids, width, view.buf);
    PyBuffer_Release(&view);
    if (!found) Py_CLEAR(array);
    return array;
}

INLINE PyObject *coordinates_of(PyObject *self, const Method *method, Call call, int width) {
    ReadCall a;
    if (!read_call(state_of_instance(self), method, call, &a)) return NULL;
    Table ids;
    PyObject *answer = read_table(state_of_instance(self), a.ids, "ids", VALUE_ID, &ids)
                           ? coordinates_of_table(self, &ids, width)
                           : NULL;
    table_free(&ids);
    return answer;
}

METHOD(bounds_of_shapes, "bounds_of", ids_parameters, 0,
       "Return the box round a shape as a tuple, or an array of boxes for many ids.") {
    return coordinates_of(self, method, call, BOUNDS_WIDTH);
}

METHOD(position_of_bodies, "position_of", ids_parameters, 0,
       "Return the position of a body as a tuple, or an array of positions for many ids.") {
    return coordinates_of(self, method, call, POSITION_WIDTH);
}

MethodList reading_methods = {&list_ids, &describe_shape, &bounds_of_shapes, &position_of_bodies,
                              NULL};
