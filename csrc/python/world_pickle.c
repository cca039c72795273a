// A World as plain data. Version 1 of its pickle is (up, next_id, shapes, points), where the last
// two are bytes of little-endian float64: a row of COLUMNS for each shape, by rising id, and then x
// and y for the vertices of all polygons, in order and with the inside to their left.
#include "python/world.h"

enum { ID, KIND, CATEGORY, ONE_WAY, SENSOR, POINT_COUNT, COORDINATES, COLUMNS = COORDINATES + 4 };
enum { NUMBER_BYTES = 8, ROW_BYTES = COLUMNS * NUMBER_BYTES, POINT_BYTES = 2 * NUMBER_BYTES };

static char *pack(char *bytes, const double *numbers, int count) {
    for (int i = 0; i < count; i++, bytes += NUMBER_BYTES) PyFloat_Pack8(numbers[i], bytes, 1);
    return bytes;
}

static void unpack(const char *bytes, double *numbers, int64_t count) {
    for (int64_t i = 0; i < count; i++) numbers[i] = PyFloat_Unpack8(bytes + (i * NUMBER_BYTES), 1);
}

static void pack_shapes(const World *world, char *rows, char *points) {
    for (int32_t slot = 0; slot < world_slot_count(world); slot++) {
        const Shape *shape = &world_shapes(world)[slot];
        if (shape_is_removed(shape)) continue;
        int32_t count = shape->outline ? shape->outline->count : 0;
        Segment s = piece_segment(&shape->piece); // for the others, min and max
        double row[COLUMNS] = {(double)shape->id,
                               shape->kind,
                               shape->category,
                               shape->one_way,
                               (shape->traits & IS_SENSOR) != 0,
                               count,
                               s.a.x,
                               s.a.y,
                               s.b.x,
                               s.b.y};
        rows = pack(rows, row, COLUMNS);
        for (int32_t i = 0; i < count; i++) {
            Vec point = outline_point(shape->outline, i);
            points = pack(points, (double[]){point.x, point.y}, 2);
        }
    }
}

static PyObject *world_state(PyObject *self) {
    const World *world = &as_world(self)->world;
    Py_ssize_t point_count = 0;
    for (int32_t slot = 0; slot < world_slot_count(world); slot++)
        if (world_shapes(world)[slot].outline)
            point_count += world_shapes(world)[slot].outline->count;
    // Making bytes cannot start a garbage collection, so the world stays as it was counted.
    PyObject *rows = PyBytes_FromStringAndSize(NULL, (Py_ssize_t)world_size(world) * ROW_BYTES);
    PyObject *points = rows ? PyBytes_FromStringAndSize(NULL, point_count * POINT_BYTES) : NULL;
    long long next_id = world->next_id;
    if (points) pack_shapes(world, PyBytes_AS_STRING(rows), PyBytes_AS_STRING(points));
    PyObject *up = points ? PyObject_GetAttrString(self, "up") : NULL;
    PyObject *state = up ? Py_BuildValue("OLOO", up, next_id, rows, points) : NULL;
    Py_XDECREF(up);
    Py_XDECREF(points);
    Py_XDECREF(rows);
    return state;
}

PyObject *world_reduce(PyObject *self, PyObject *unused) {
    return reduce_to_restore(self, world_state(self));
}

PyObject *world_shape_tables(PyObject *self, PyObject *unused) {
    State *state = state_of_instance(self);
    PyObject *data = import_numpy(state) ? world_state(self) : NULL;
    if (data)
        Py_SETREF(data, PyObject_CallMethod(state->held[HELD_BATCHES], "shape_tables", "OO",
                                            PyTuple_GET_ITEM(data, 2), PyTuple_GET_ITEM(data, 3)));
    return data;
}

static bool damaged(void) {
    PyErr_SetString(PyExc_ValueError, "this pickle of a swept.World is damaged");
    return false;
}

static bool is_whole(double x, double lowest, double highest) {
    return x >= lowest && x <= highest && x == floor(x);
}

typedef struct {
    const char *next, *end;
} Bytes;

static Outline *restore_outline(Bytes *points, int32_t count) {
    double *coordinates = memory_new((size_t)count, POINT_BYTES);
    if (!coordinates) return (Outline *)PyErr_NoMemory();
    unpack(points->next, coordinates, (int64_t)2 * count);
    points->next += (ptrdiff_t)count * POINT_BYTES;
    bool legal = true;
    for (int64_t i = 0; i < (int64_t)2 * count; i++)
        legal = legal && !value_fault(VALUE_NUMBER, coordinates + i, NULL);
    Outline *outline = legal ? outline_restore(coordinates, count) : NULL;
    memory_free(coordinates);
    if (!outline && (legal || damaged())) PyErr_NoMemory();
    return outline;
}

static bool restore_shape(const char *bytes, Bytes *points, double lowest_id, double next_id,
                          Shape *shape) {
    double row[COLUMNS];
    unpack(bytes, row, COLUMNS);
    bool polygon = row[KIND] == SHAPE_POLYGON;
    ptrdiff_t points_left = (points->end - points->next) / POINT_BYTES;
    if (!is_whole(row[ID], lowest_id, next_id - 1) || !is_whole(row[KIND], 0, SHAPE_POLYGON) ||
        !is_whole(row[CATEGORY], 1, UINT32_MAX) || !is_whole(row[ONE_WAY], 0, ONE_WAY_Y_LOW) ||
        !is_whole(row[SENSOR], 0, 1) ||
        !is_whole(row[POINT_COUNT], polygon ? 3 : 0,
                  polygon ? lesser((double)points_left, TREE_MAX_ITEMS) : 0) ||
        value_fault(row[KIND] == SHAPE_SEGMENT ? VALUE_SEGMENT : VALUE_BOX, row + COORDINATES,
                    NULL))
        return damaged();
    ShapeOptions options = {(uint32_t)row[CATEGORY], (OneWay)(int)row[ONE_WAY], row[SENSOR] != 0};
    if (polygon) {
        Outline *outline = restore_outline(points, (int32_t)row[POINT_COUNT]);
        if (!outline) return false;
        *shape = shape_of_outline(outline, options);
    } else {
        *shape = row[KIND] == SHAPE_BOX
                     ? shape_of_box(box_from(row + COORDINATES), options)
                     : shape_of_segment(segment_from(row + COORDINATES), options);
    }
    shape->id = (int64_t)row[ID];
    return true;
}

static Bytes bytes_of(PyObject *bytes) {
    return (Bytes){PyBytes_AS_STRING(bytes), PyBytes_AS_STRING(bytes) + PyBytes_GET_SIZE(bytes)};
}

// On failure the world is left fit only for freeing.
static bool restore_shapes(World *world, Bytes rows, Bytes points, int64_t next_id) {
    if ((rows.end - rows.next) % ROW_BYTES != 0 || next_id < 0 || (double)next_id >= MAX_ID)
        return damaged();
    Shape *staged = world_stage(world, (rows.end - rows.next) / ROW_BYTES);
    if (!staged) return PyErr_NoMemory() != NULL;
    int32_t count = 0;
    for (; rows.next < rows.end; rows.next += ROW_BYTES, count++)
        if (!restore_shape(rows.next, &points, count ? (double)staged[count - 1].id + 1 : 0,
                           (double)next_id, &staged[count]))
            break;
    if (!world_commit(world, count)) return PyErr_NoMemory() != NULL;
    world->next_id = next_id;
    return rows.next == rows.end && (points.next == points.end || damaged());
}

PyObject *world_restore(PyObject *class, PyObject *args) {
    PyObject *version, *state, *up, *rows, *points;
    long long next_id;
    if (!PyArg_ParseTuple(args, "OO", &version, &state) ||
        !check_pickle_version((PyTypeObject *)class, version))
        return NULL;
    if (!PyTuple_Check(state) || !PyArg_ParseTuple(state, "OLSS", &up, &next_id, &rows, &points)) {
        damaged();
        return NULL;
    }
    PyObject *self = ((PyTypeObject *)class)->tp_alloc((PyTypeObject *)class, 0);
    if (!self) return NULL;
    as_world(self)->has_up = up != Py_None;
    if (!read_up(state_of_instance(self), unless_none(up), true, &as_world(self)->up) ||
        !restore_shapes(&as_world(self)->world, bytes_of(rows), bytes_of(points), next_id))
        Py_CLEAR(self);
    return self;
}
