// A World as plain data. The fields of its pickle are `up`, `next_id`, `points` and the columns
// below. All but the first two are bytes of little-endian float64. A column has a number for each
// shape, by rising id. `points` has x and y for the defining points of each shape in turn, in local
// coordinates. A body's two points are its position and its size.
//
// The game's objects are not among the fields, since they may refer back to the world. They are a
// dict by id, which pickle passes to __setstate__ once the world exists. The field `has_data` marks
// such a pickle, so that a release that would lose the objects refuses it.
//
// A world with players has the field `players`, which swept._hero._storage writes and reads. One
// that has tracks, or has advanced, has the field `tracks`: its frame, and what _tracks() gives.
#include "python/pickles.h"
#include "python/world.h"

// One shape's numbers.
typedef struct {
    double id, kind, category, one_way, sensor, point_count, radius;
    double is_body, mask, pushable;
    Pose pose;
} StoredShape;

typedef struct {
    const char *name;
    size_t offset;
    double fallback; // for every shape, where a pickle has no such column
    double lowest, highest;
    bool whole;
} StoredColumn;

// A column that has only its fallback is left out of the pickle, except for the first.
static const StoredColumn columns[] = {
    {"id", offsetof(StoredShape, id), 0, 0, MAX_ID, true},
    {"kind", offsetof(StoredShape, kind), SHAPE_BOX, 0, UINT8_MAX, true},
    {"category", offsetof(StoredShape, category), 1, 1, UINT32_MAX, true},
    {"one_way", offsetof(StoredShape, one_way), TWO_WAY, 0, ONE_WAY_Y_LOW, true},
    {"sensor", offsetof(StoredShape, sensor), 0, 0, 1, true},
    {"point_count", offsetof(StoredShape, point_count), 2, 1, TREE_MAX_ITEMS, true},
    {"radius", offsetof(StoredShape, radius), 0, 0, MAX_COORDINATE, false},
    {"is_body", offsetof(StoredShape, is_body), 0, 0, 1, true},
    {"mask", offsetof(StoredShape, mask), UINT32_MAX, 0, UINT32_MAX, true},
    {"pushable", offsetof(StoredShape, pushable), 0, 0, 1, true},
    {"offset_x", offsetof(StoredShape, pose.offset.x), 0, -MAX_OFFSET, MAX_OFFSET, false},
    {"offset_y", offsetof(StoredShape, pose.offset.y), 0, -MAX_OFFSET, MAX_OFFSET, false},
    {"remainder_x", offsetof(StoredShape, pose.remainder.x), 0, -MAX_OFFSET, MAX_OFFSET, false},
    {"remainder_y", offsetof(StoredShape, pose.remainder.y), 0, -MAX_OFFSET, MAX_OFFSET, false},
    {"pivot_x", offsetof(StoredShape, pose.pivot.x), 0, -MAX_OFFSET, MAX_OFFSET, false},
    {"pivot_y", offsetof(StoredShape, pose.pivot.y), 0, -MAX_OFFSET, MAX_OFFSET, false},
    {"angle", offsetof(StoredShape, pose.angle.head), 0, -181, 181, false},
    {"angle_remainder", offsetof(StoredShape, pose.angle.tail), 0, -1, 1, false},
    {"angle_doubt", offsetof(StoredShape, pose.angle_error), 0, 0, 90, false},
};

enum { COLUMN_COUNT = COUNT_OF(columns), NUMBER_BYTES = 8, POINT_BYTES = 2 * NUMBER_BYTES };

static double *stored_number(StoredShape *stored, int column) {
    return (double *)((char *)stored + columns[column].offset);
}

static void put_number(PyObject *bytes, Py_ssize_t index, double number) {
    PyFloat_Pack8(number, PyBytes_AS_STRING(bytes) + (index * NUMBER_BYTES), 1);
}

static double get_number(PyObject *bytes, Py_ssize_t index) {
    return PyFloat_Unpack8(PyBytes_AS_STRING(bytes) + (index * NUMBER_BYTES), 1);
}

// A pickle's bytes, and how far they have been written or read.
typedef struct {
    PyObject *columns[COLUMN_COUNT]; // NULL where left out
    PyObject *points;
    Py_ssize_t shape_count, row, point;
} Stored;

// Makes a column when it is first needed, with its fallback in the rows so far.
static bool start_column(Stored *stored, int column) {
    PyObject *bytes = PyBytes_FromStringAndSize(NULL, stored->shape_count * NUMBER_BYTES);
    for (Py_ssize_t row = 0; bytes && row < stored->row; row++)
        put_number(bytes, row, columns[column].fallback);
    stored->columns[column] = bytes;
    return bytes != NULL;
}

static int32_t stored_point_count(const Shape *shape) {
    return shape_is_body(shape) ? 2 : shape_point_count(shape);
}

static bool store_shape(const World *world, const Shape *shape, Stored *stored) {
    const Placement *placement = world_placement(world, shape);
    ShapeOptions options = shape_options(shape);
    int32_t count = stored_point_count(shape);
    StoredShape numbers = {(double)shape->id,
                           shape->kind,
                           options.category,
                           options.one_way,
                           options.sensor,
                           count,
                           .radius = shape_radius(shape)};
    if (placement) numbers.pose = placement->pose;
    const BodyRecord *body = shape_is_body(shape) ? world_body(world, shape) : NULL;
    numbers.is_body = body != NULL;
    numbers.mask = body ? body->mask : UINT32_MAX;
    numbers.pushable = body && body->pushable;
    for (int i = 0; i < COLUMN_COUNT; i++) {
        double number = *stored_number(&numbers, i);
        if (!stored->columns[i] && number == columns[i].fallback) continue;
        if (!stored->columns[i] && !start_column(stored, i)) return false;
        put_number(stored->columns[i], stored->row, number);
    }
    Vec of_body[2];
    const Vec *points = placement ? placement->local : NULL;
    if (body) {
        of_body[0] = body->position;
        of_body[1] = body->size;
        points = of_body;
    }
    for (int32_t i = 0; i < count; i++, stored->point++) {
        Vec point = points ? points[i] : shape_point(shape, i);
        put_number(stored->points, 2 * stored->point, point.x);
        put_number(stored->points, (2 * stored->point) + 1, point.y);
    }
    stored->row++;
    return true;
}

// Making bytes cannot start a garbage collection, so the world stays as it was counted.
static bool store_shapes(const World *world, Stored *stored) {
    List ids = {0};
    if (!world_ids(world, UINT32_MAX, &ids)) return PyErr_NoMemory() != NULL;
    Py_ssize_t point_count = 0;
    for (int32_t slot = -1; (slot = world_next_slot(world, slot)) >= 0;)
        point_count += stored_point_count(world_shape(world, slot));
    stored->shape_count = world_size(world);
    stored->points = PyBytes_FromStringAndSize(NULL, point_count * POINT_BYTES);
    bool done = stored->points && start_column(stored, 0);
    for (size_t i = 0; done && i < ids.count; i++) {
        int32_t slot = world_find(world, ((const int64_t *)ids.items)[i]);
        done = store_shape(world, world_shape(world, slot), stored);
    }
    list_free(&ids);
    return done;
}

// Release `data` whatever the outcome.
static PyObject *world_fields(WorldObject *self, DataTable *data) {
    const World *world = begin_read(self);
    *data = data_table_share(&self->data);
    int64_t next_id = world->next_id;
    Vec up = self->up;
    bool has_up = self->has_up;
    Stored stored = {0};
    bool done = store_shapes(world, &stored);
    end_read(self);
    PyObject *fields = done ? PyDict_New() : NULL;
    if (fields) fields = with_field(fields, "up", has_up ? vec_tuple(up) : Py_NewRef(Py_None));
    if (fields) fields = with_field(fields, "next_id", PyLong_FromLongLong(next_id));
    if (data->root) fields = with_field(fields, "has_data", Py_NewRef(Py_True));
    fields = with_field(fields, "points", stored.points);
    for (int i = 0; i < COLUMN_COUNT; i++)
        if (stored.columns[i]) fields = with_field(fields, columns[i].name, stored.columns[i]);
    return fields;
}

static bool has_players(const World *world) { return world->players.records.count > 0; }
static bool has_tracks(const World *world) { return tracked_count(world) > 0 || world->frame > 0; }

// Players and tracks are read apart from the shapes, so all come from a copy that no other thread
// can change.
static PyObject *all_fields(PyObject *self, DataTable *data) {
    const World *world = begin_read(as_world(self));
    bool has_more = has_players(world) || has_tracks(world);
    end_read(as_world(self));
    if (!has_more) return world_fields(as_world(self), data);
    PyObject *copy = PyObject_CallMethod(self, "copy", NULL);
    PyObject *fields = copy ? world_fields(as_world(copy), data) : NULL;
    if (fields && has_tracks(&as_world(copy)->world))
        fields =
            with_field(fields, "tracks", call_pickles("store_tracks", Py_TYPE(self), copy, NULL));
    if (fields && has_players(&as_world(copy)->world))
        fields =
            with_field(fields, "players", call_pickles("store_players", Py_TYPE(self), copy, NULL));
    Py_XDECREF(copy);
    return fields;
}

static PyObject *reduce_with_data(PyObject *self) {
    DataTable data = {0};
    PyObject *reduced = reduce_to_fields(self, all_fields(self, &data));
    if (reduced && data.root) {
        PyObject *objects = data_table_as_dict(&data);
        Py_SETREF(reduced, objects ? PyTuple_Pack(3, PyTuple_GET_ITEM(reduced, 0),
                                                  PyTuple_GET_ITEM(reduced, 1), objects)
                                   : NULL);
        Py_XDECREF(objects);
    }
    data_table_release(&data);
    return reduced;
}

PyObject *world_reduce(PyObject *self, PyObject *unused) {
    RETURN_WITH_SUBNORMALS(reduce_with_data(self));
}

PyObject *world_set_state(PyObject *self, PyObject *data) {
    return call_pickles("restore_data", Py_TYPE(self), self, data);
}

typedef enum { RESTORED, DAMAGED, FAILED } Outcome; // FAILED has set an exception

static Outcome out_of_memory(void) {
    PyErr_NoMemory();
    return FAILED;
}

// The bytes are borrowed from `fields`.
static Outcome open_stored(PyObject *fields, Stored *stored) {
    if (!find_field(fields, "points", &stored->points)) return FAILED;
    if (!PyBytes_Check(stored->points)) return DAMAGED;
    for (int i = 0; i < COLUMN_COUNT; i++) {
        PyObject **bytes = &stored->columns[i];
        if (!find_field(fields, columns[i].name, bytes)) return FAILED;
        if (!*bytes) continue;
        if (!PyBytes_Check(*bytes)) return DAMAGED;
        if (i == 0) stored->shape_count = PyBytes_GET_SIZE(*bytes) / NUMBER_BYTES;
        if (PyBytes_GET_SIZE(*bytes) != stored->shape_count * NUMBER_BYTES) return DAMAGED;
    }
    return RESTORED;
}

// False if one is out of its range.
static bool read_numbers(const Stored *stored, StoredShape *numbers) {
    for (int i = 0; i < COLUMN_COUNT; i++) {
        const StoredColumn *column = &columns[i];
        double x =
            stored->columns[i] ? get_number(stored->columns[i], stored->row) : column->fallback;
        if (!(x >= column->lowest && x <= column->highest) || (column->whole && x != floor(x)))
            return false;
        *stored_number(numbers, i) = x;
    }
    return pose_restore(&numbers->pose);
}

// Into a list of Vec. They must be legal both as they are and in their pose.
static Outcome read_points(Stored *stored, const StoredShape *numbers, List *points) {
    Py_ssize_t count = (Py_ssize_t)numbers->point_count;
    if (count > (PyBytes_GET_SIZE(stored->points) / POINT_BYTES) - stored->point) return DAMAGED;
    points->count = 0;
    for (; count > 0; count--, stored->point++) {
        double xy[] = {get_number(stored->points, 2 * stored->point),
                       get_number(stored->points, (2 * stored->point) + 1)};
        if (value_fault(VALUE_POINT, xy, NULL) ||
            vec_norm_inf(pose_apply(&numbers->pose, vec_from(xy))) > MAX_COORDINATE)
            return DAMAGED;
        Vec *point = list_push(points, sizeof *point);
        if (!point) return out_of_memory();
        *point = vec_from(xy);
    }
    return RESTORED;
}

static Outcome restore_body(World *world, const StoredShape *numbers, const List *points,
                            ShapeOptions options, Shape *shape) {
    if (points->count != 2 || !pose_is_zero(&numbers->pose)) return DAMAGED;
    const Vec *given = points->items;
    BodyRecord record = {given[0], given[1], numbers->radius, (uint32_t)numbers->mask,
                         numbers->pushable != 0};
    if (size_fault(record.size) || !body_record_has_area(&record) ||
        numbers->kind != body_record_kind(&record))
        return DAMAGED;
    return world_stage_body(world, shape, (int64_t)numbers->id, &record, options) ? RESTORED
                                                                                  : out_of_memory();
}

static Outcome restore_shape(World *world, Stored *stored, int64_t lowest_id, int64_t next_id,
                             List *points, Shape *shape) {
    StoredShape numbers;
    if (!read_numbers(stored, &numbers) || numbers.id < (double)lowest_id ||
        numbers.id >= (double)next_id)
        return DAMAGED;
    Outcome outcome = read_points(stored, &numbers, points);
    if (outcome != RESTORED) return outcome;
    int kind = (int)numbers.kind;
    int32_t count = (int32_t)points->count;
    ShapeOptions options = {(uint32_t)numbers.category, (OneWay)(int)numbers.one_way,
                            numbers.sensor != 0};
    if (numbers.is_body != 0) return restore_body(world, &numbers, points, options, shape);
    if (!points_define_shape(kind, points->items, count)) return DAMAGED;
    if (!shape_of_points((ShapeKind)kind, points->items, count, numbers.radius, options, shape))
        return out_of_memory();
    shape->id = (int64_t)numbers.id;
    if (pose_is_zero(&numbers.pose) || world_pose_staged(world, shape, numbers.pose))
        return RESTORED;
    shape_free(shape);
    return out_of_memory();
}

// On failure the world is left fit only for freeing.
static Outcome restore_shapes(WorldObject *self, Stored *stored, int64_t next_id) {
    World *world = &self->world;
    Shape *staged = world_stage(world, stored->shape_count);
    if (!staged) return out_of_memory();
    List points = {0};
    Outcome outcome = RESTORED;
    while (outcome == RESTORED && stored->row < stored->shape_count) {
        Shape *shape = &staged[stored->row];
        int64_t lowest_id = stored->row ? shape[-1].id + 1 : 0;
        outcome = restore_shape(world, stored, lowest_id, next_id, &points, shape);
        stored->row += outcome == RESTORED;
        if (outcome == RESTORED && stored->row % ROWS_BETWEEN_SIGNALS == 0 &&
            guard_is_interrupted(&self->guard))
            outcome = FAILED;
    }
    list_free(&points);
    if (outcome == RESTORED && stored->point * POINT_BYTES != PyBytes_GET_SIZE(stored->points))
        outcome = DAMAGED;
    if (outcome != RESTORED) {
        world_unstage(world, (int32_t)stored->row);
        return outcome;
    }
    if (!commit_shapes(self, stored->row, NULL)) return FAILED;
    world->next_id = next_id;
    return RESTORED;
}

// Passes a field, if the pickle has it, to a function of swept._pickles.
static Outcome restore_field(PyObject *self, PyObject *fields, const char *name,
                             const char *function) {
    PyObject *value;
    if (!find_field(fields, name, &value)) return FAILED;
    if (!value) return RESTORED;
    PyObject *answer = call_pickles(function, Py_TYPE(self), self, value);
    Outcome outcome = answer ? RESTORED : FAILED;
    Py_XDECREF(answer);
    return outcome;
}

static Outcome restore_world(PyObject *self, PyObject *fields) {
    PyObject *up, *next_id;
    if (!find_field(fields, "up", &up) || !find_field(fields, "next_id", &next_id) ||
        !set_up(self, up))
        return FAILED;
    int overflow;
    long long next = PyLong_Check(next_id) ? PyLong_AsLongLongAndOverflow(next_id, &overflow) : -1;
    if (next < 0 || (double)next >= MAX_ID) return DAMAGED;
    Stored stored = {0};
    Outcome outcome = open_stored(fields, &stored);
    if (outcome != RESTORED) return outcome;
    Change change;
    if (!begin_change(as_world(self), &change)) return FAILED;
    outcome = restore_shapes(as_world(self), &stored, next);
    end_change(&change);
    if (outcome == RESTORED) outcome = restore_field(self, fields, "tracks", "restore_tracks");
    return outcome == RESTORED ? restore_field(self, fields, "players", "restore_players")
                               : outcome;
}

static PyObject *new_restored(PyTypeObject *type, PyObject *arguments) {
    PyObject *known =
        Py_BuildValue("[ssssss]", "up", "next_id", "points", "has_data", "players", "tracks");
    for (int i = 0; i < COLUMN_COUNT; i++) known = with_name(known, columns[i].name);
    PyObject *fields = unpickled_fields(type, arguments, known);
    PyObject *self = fields ? type->tp_alloc(type, 0) : NULL;
    Outcome outcome = self ? restore_world(self, fields) : FAILED;
    Py_XDECREF(fields);
    if (outcome != RESTORED) Py_CLEAR(self);
    if (outcome == DAMAGED) raise_damaged(type);
    return self;
}

PyObject *world_restore(PyObject *class, PyObject *arguments) {
    RETURN_WITH_SUBNORMALS(new_restored((PyTypeObject *)class, arguments));
}
