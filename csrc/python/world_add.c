// Adding shapes. Whatever a call returns is made before the change, so that a failure leaves none.
#include "python/outlines.h"
#include "python/world.h"

static const ShapeOptions PLAIN = {1, TWO_WAY, false};

typedef struct {
    ShapeOptions options;
    Segment segment;
    Vec origin, center;
    double radius;
    void *geometry, *tile_size, *radii, *data;
} AddCall;

// clang-format off
#define SHAPE_OPTIONS                                                                              \
    PARAMETER(AddCall, "category", VALUE_CATEGORY, options.category, 0, {1}),                      \
    PARAMETER(AddCall, "one_way", VALUE_ONE_WAY, options.one_way, OR_NONE, {TWO_WAY}),             \
    PARAMETER(AddCall, "sensor", VALUE_FLAG, options.sensor, 0),                                   \
    PARAMETER(AddCall, "data", VALUE_OBJECT, data, OR_NONE)

#define ONE_RADIUS PARAMETER(AddCall, "radius", VALUE_AMOUNT, radius, 0)
#define RADII PARAMETER(AddCall, "radius", VALUE_OBJECT, radii, 0)

PARAMETER_TABLE(circle_parameters,
    PARAMETER(AddCall, "center", VALUE_POINT, center, REQUIRED),
    PARAMETER(AddCall, "radius", VALUE_AMOUNT, radius, REQUIRED),
    SHAPE_OPTIONS);

PARAMETER_TABLE(circles_parameters,
    PARAMETER(AddCall, "centers", VALUE_OBJECT, geometry, REQUIRED),
    PARAMETER(AddCall, "radius", VALUE_OBJECT, radii, REQUIRED),
    SHAPE_OPTIONS);

PARAMETER_TABLE(box_parameters,
    PARAMETER(AddCall, "box", VALUE_OBJECT, geometry, REQUIRED),
    ONE_RADIUS,
    SHAPE_OPTIONS);

PARAMETER_TABLE(segment_parameters,
    PARAMETER(AddCall, "segment", VALUE_SEGMENT, segment, REQUIRED),
    ONE_RADIUS,
    SHAPE_OPTIONS);

PARAMETER_TABLE(points_parameters,
    PARAMETER(AddCall, "points", VALUE_OBJECT, geometry, REQUIRED),
    ONE_RADIUS,
    SHAPE_OPTIONS);

PARAMETER_TABLE(boxes_parameters,
    PARAMETER(AddCall, "boxes", VALUE_OBJECT, geometry, REQUIRED),
    RADII,
    SHAPE_OPTIONS);

PARAMETER_TABLE(segments_parameters,
    PARAMETER(AddCall, "segments", VALUE_OBJECT, geometry, REQUIRED),
    RADII,
    SHAPE_OPTIONS);

PARAMETER_TABLE(polygons_parameters,
    PARAMETER(AddCall, "polygons", VALUE_OBJECT, geometry, REQUIRED),
    RADII,
    SHAPE_OPTIONS);

PARAMETER_TABLE(tiles_parameters,
    PARAMETER(AddCall, "grid", VALUE_OBJECT, geometry, REQUIRED),
    PARAMETER(AddCall, "tile_size", VALUE_OBJECT, tile_size, REQUIRED),
    PARAMETER(AddCall, "origin", VALUE_POINT, origin, POSITIONAL),
    ONE_RADIUS,
    SHAPE_OPTIONS);
// clang-format on

Shape *stage_shapes(WorldObject *self, int64_t count) {
    Shape *staged = (double)self->world.next_id + (double)count < MAX_ID
                        ? world_stage(&self->world, count)
                        : NULL;
    if (!staged) PyErr_NoMemory();
    return staged;
}

static bool build_is_interrupted(void *host) {
    return guard_is_interrupted(&as_world(host)->guard);
}

// For a loop that stages shapes that need no freeing, after it has staged `count`.
static bool staging_is_interrupted(WorldObject *self, int64_t count) {
    return count % ROWS_BETWEEN_SIGNALS == 0 && build_is_interrupted(self);
}

bool commit_shapes(WorldObject *self, int64_t count, PyObject *const *data) {
    DataTable table = {0};
    if (data &&
        !data_table_with(&self->data, &(DataEntries){NULL, self->world.next_id, count, data, 1},
                         &table)) {
        world_unstage(&self->world, (int32_t)count);
        return false;
    }
    bool added =
        world_commit(&self->world, (int32_t)count, &(Interrupt){build_is_interrupted, self});
    if (added && data) swap_data(self, &table);
    data_table_release(&table); // No finalizer runs: the world or the caller holds each object.
    return added || raise_unless_interrupted();
}

bool read_radii(State *state, PyObject *object, int64_t count, Table *table, Radii *radii) {
    static const double sharp = 0;
    table->values = NULL;
    *radii = (Radii){&sharp, 0};
    if (!object) return true;
    if (!read_table(state, object, "radius", VALUE_AMOUNT, table)) return false;
    *radii = (Radii){table->values, table->count != 1};
    return table->count == 1 || table->count == count ||
           raise_at(PyExc_ValueError, (Origin){.name = "radius"},
                    "expected one number, or one for each of the %lld shapes, got %lld",
                    (long long)count, (long long)table->count);
}

static bool commit(WorldObject *self, Shape *staged, int64_t count, Radii radii,
                   PyObject *const *data) {
    for (int64_t i = 0; i < count; i++) staged[i].id = self->world.next_id + i;
    for (int64_t i = 0; (radii.stride || *radii.values > 0) && i < count; i++) {
        if (shape_grow(&staged[i], radii.values[i * radii.stride])) continue;
        world_unstage(&self->world, (int32_t)count);
        return PyErr_NoMemory() != NULL;
    }
    return commit_shapes(self, count, data);
}

// Takes over the shape's outline. `data` may be NULL.
static PyObject *add_one(WorldObject *self, Shape shape, double radius, PyObject *data) {
    Change change;
    PyObject *id = begin_change(self, &change) ? PyLong_FromLongLong(self->world.next_id) : NULL;
    Shape *staged = id ? stage_shapes(self, 1) : NULL;
    if (staged) {
        *staged = shape;
    } else {
        shape_free(&shape);
    }
    if (!staged || !commit(self, staged, 1, (Radii){&radius, 0}, data ? &data : NULL)) Py_CLEAR(id);
    end_change(&change);
    return id;
}

METHOD(add_box, "add_box", box_parameters, 0,
       "Add a box, and return its id.\n\n"
       "`box` is (xmin, ymin, xmax, ymax), a Rect or a sprite. An arcade sprite is added as\n"
       "its hit box. The other shapes take these options too:\n\n"
       "- `radius` grows the shape on every side, and rounds its corners.\n"
       "- `category` is a set of bits. A call sees the shape if `category & mask` is not 0.\n"
       "- `one_way` makes it block on one side only. It is the direction that this side faces,\n"
       "  such as (0, -1) for a platform in pygame.\n"
       "- `sensor` makes it a coin or a trigger, which is reported and never blocks.\n"
       "- `data` is any object of yours, which `data_of` gives back.\n\n"
       "Examples:\n"
       "    >>> world = swept.World()\n"
       "    >>> coin = world.add_box((40, 80, 48, 88), sensor=True, data='gold')\n"
       "    >>> world.data_of(coin)\n"
       "    'gold'") {
    State *state = state_of_instance(self);
    AddCall a;
    double box[4];
    Outline *hit_box;
    if (!read_call(state, method, call, &a) ||
        !read_value(state, a.geometry, "box", VALUE_BOX, NULL, box) ||
        !read_hit_box(state, a.geometry, (Origin){.name = "box"}, &hit_box))
        return NULL;
    Shape shape =
        hit_box ? shape_of_outline(hit_box, a.options) : shape_of_box(box_from(box), a.options);
    return add_one(as_world(self), shape, a.radius, a.data);
}

METHOD(add_segment, "add_segment", segment_parameters, 0,
       "Add a line segment, and return its id.\n\n"
       "`segment` is (x0, y0, x1, y1) or two points. The options are those of `add_box`.") {
    AddCall a;
    if (!read_call(state_of_instance(self), method, call, &a)) return NULL;
    return add_one(as_world(self), shape_of_segment(a.segment, a.options), a.radius, a.data);
}

METHOD(add_circle, "add_circle", circle_parameters, 0,
       "Add a circle, and return its id.\n\n"
       "The options are those of `add_box`.") {
    AddCall a;
    if (!read_call(state_of_instance(self), method, call, &a)) return NULL;
    return add_one(as_world(self), shape_of_center(a.center, a.options), a.radius, a.data);
}

METHOD(add_polygon, "add_polygon", points_parameters, 0,
       "Add a filled polygon, and return its id.\n\n"
       "It may be concave, and its points may run either way round. It must not cross or touch\n"
       "itself. The options are those of `add_box`.") {
    AddCall a;
    if (!read_call(state_of_instance(self), method, call, &a)) return NULL;
    Outline *outline = read_outline(state_of_instance(self), a.geometry, "points");
    return outline ? add_one(as_world(self), shape_of_outline(outline, a.options), a.radius, a.data)
                   : NULL;
}

// Appends them to a list of Shape, whose owner frees them whatever the outcome.
static bool read_polygons(State *state, PyObject *object, ShapeOptions options, List *shapes) {
    if (PyUnicode_Check(object) || (!Py_TYPE(object)->tp_iter && !PySequence_Check(object)))
        return raise_at(PyExc_TypeError, (Origin){.name = "polygons"},
                        "expected a list or an array of polygons, got %s",
                        Py_TYPE(object)->tp_name);
    PyObject *items = PySequence_Tuple(object);
    bool read = items && (list_reserve(shapes, (size_t)PyTuple_GET_SIZE(items), sizeof(Shape)) ||
                          PyErr_NoMemory());
    for (Py_ssize_t i = 0; read && i < PyTuple_GET_SIZE(items); i++) {
        char name[48];
        PyOS_snprintf(name, sizeof name, "polygons[%zd]", i);
        Outline *outline = read_outline(state, PyTuple_GET_ITEM(items, i), name);
        if (outline) ((Shape *)shapes->items)[shapes->count++] = shape_of_outline(outline, options);
        read = outline && PyErr_CheckSignals() == 0;
    }
    Py_XDECREF(items);
    return read;
}

// Gives their ids. Once the world has taken the shapes over, the list is left empty.
static PyObject *add_listed(PyObject *self, List *shapes, Radii radii, PyObject *const *data) {
    int64_t count = (int64_t)shapes->count;
    Py_buffer view;
    PyObject *ids = new_array(state_of_instance(self), &(Extent){1, {count}}, 0, "i8", &view);
    if (!ids) return NULL;
    Change change;
    Shape *staged =
        begin_change(as_world(self), &change) ? stage_shapes(as_world(self), count) : NULL;
    for (int64_t i = 0; staged && i < count; i++) {
        staged[i] = ((const Shape *)shapes->items)[i];
        ((int64_t *)view.buf)[i] = as_world(self)->world.next_id + i;
    }
    if (staged) shapes->count = 0;
    bool added = staged && commit(as_world(self), staged, count, radii, data);
    end_change(&change);
    PyBuffer_Release(&view);
    if (!added) Py_CLEAR(ids);
    return ids;
}

METHOD(add_polygons, "add_polygons", polygons_parameters, 0,
       "Add many polygons, and return their ids as an array.\n\n"
       "`polygons` is an array (N, K, 2), or a list of polygons of any lengths. The options\n"
       "are those of `add_box`, but `data` has one object for each shape.") {
    AddCall a;
    if (!read_call(state_of_instance(self), method, call, &a)) return NULL;
    List shapes = {0};
    State *state = state_of_instance(self);
    Table table = {0};
    Radii radii;
    PyObject *data = NULL;
    PyObject *ids = read_polygons(state, a.geometry, a.options, &shapes) &&
                            read_radii(state, a.radii, (int64_t)shapes.count, &table, &radii) &&
                            read_data(a.data, (int64_t)shapes.count, "shapes", &data)
                        ? add_listed(self, &shapes, radii, data_items(data))
                        : NULL;
    table_free(&table);
    for (size_t i = 0; i < shapes.count; i++) shape_free((Shape *)shapes.items + i);
    list_free(&shapes);
    Py_XDECREF(data);
    return ids;
}

// `row` has the numbers of one box, segment or centre.
INLINE Shape shape_of_row(ShapeKind kind, const double *row, ShapeOptions options) {
    if (kind == SHAPE_BOX) return shape_of_box(box_from(row), options);
    return kind == SHAPE_SEGMENT ? shape_of_segment(segment_from(row), options)
                                 : shape_of_center(vec_from(row), options);
}

static bool read_rows(State *state, PyObject *object, ShapeKind kind, Table *table, bool *pairs,
                      List *hit_boxes) {
    *pairs = kind == SHAPE_CIRCLE;
    if (kind == SHAPE_BOX) return read_boxes_and_hit_boxes(state, object, table, hit_boxes);
    return kind == SHAPE_SEGMENT ? read_lines(state, object, "segments", table, pairs)
                                 : read_table(state, object, "centers", VALUE_POINT, table);
}

// The staged shapes take over the outlines, so the list is left empty.
static void stage_hit_boxes(List *hit_boxes, ShapeOptions options, Shape *staged) {
    const HitBox *found = hit_boxes->items;
    for (size_t i = 0; i < hit_boxes->count; i++)
        staged[found[i].row] = shape_of_outline(found[i].outline, options);
    hit_boxes->count = 0;
}

// Boxes, segments or circles. With `ids`, that gets the array of their ids.
static bool add_many(PyObject *self, const AddCall *a, ShapeKind kind, PyObject **ids) {
    State *state = state_of_instance(self);
    Table table, radius_table = {0};
    Radii radii;
    bool pairs; // the rows are two numbers apart, not four
    List hit_boxes = {0};
    PyObject *data = NULL;
    bool ready = read_rows(state, a->geometry, kind, &table, &pairs, &hit_boxes) &&
                 read_radii(state, a->radii, table.count, &radius_table, &radii) &&
                 read_data(a->data, table.count, "shapes", &data);
    Py_buffer view = {0};
    if (ready && ids) {
        if (table.extent.ndim <= 1) table.extent = (Extent){1, {table.count}};
        *ids = new_array(state, &table.extent, 0, "i8", &view);
        ready = *ids != NULL;
    }
    Change change = {0};
    ready = ready && begin_change(as_world(self), &change);
    Shape *staged = ready ? stage_shapes(as_world(self), table.count) : NULL;
    for (int64_t i = 0; staged && i < table.count; i++) {
        staged[i] = shape_of_row(kind, table.values + (i * (pairs ? 2 : 4)), a->options);
        if (ids) ((int64_t *)view.buf)[i] = as_world(self)->world.next_id + i;
        if (staging_is_interrupted(as_world(self), i + 1)) staged = NULL;
    }
    table_free(&table);
    if (staged) stage_hit_boxes(&hit_boxes, a->options, staged);
    bool added = staged && commit(as_world(self), staged, table.count, radii, data_items(data));
    end_change(&change);
    table_free(&radius_table);
    free_hit_boxes(&hit_boxes);
    Py_XDECREF(data);
    PyBuffer_Release(&view);
    if (!added && ids) Py_CLEAR(*ids);
    return added;
}

bool add_initial_shapes(PyObject *self, PyObject *boxes, PyObject *segments) {
    return (!boxes || add_many(self, &(AddCall){PLAIN, .geometry = boxes}, SHAPE_BOX, NULL)) &&
           (!segments ||
            add_many(self, &(AddCall){PLAIN, .geometry = segments}, SHAPE_SEGMENT, NULL));
}

METHOD(add_boxes, "add_boxes", boxes_parameters, 0,
       "Add many boxes, and return their ids as an array.\n\n"
       "`boxes` is an array (N, 4), a list of boxes or Rects, or a sprite group. The options\n"
       "are those of `add_box`, but `data` has one object for each shape.") {
    AddCall a;
    if (!read_call(state_of_instance(self), method, call, &a)) return NULL;
    PyObject *ids = NULL;
    return add_many(self, &a, SHAPE_BOX, &ids) ? ids : NULL;
}

METHOD(add_segments, "add_segments", segments_parameters, 0,
       "Add many line segments, and return their ids as an array.\n\n"
       "`segments` is an array (K, 4), or the points (K, 2) of a polyline. The options are\n"
       "those of `add_box`, but `data` has one object for each shape.") {
    AddCall a;
    if (!read_call(state_of_instance(self), method, call, &a)) return NULL;
    PyObject *ids = NULL;
    return add_many(self, &a, SHAPE_SEGMENT, &ids) ? ids : NULL;
}

METHOD(add_circles, "add_circles", circles_parameters, 0,
       "Add many circles, and return their ids as an array.\n\n"
       "Give one radius for all, or one for each. The options are those of `add_box`, but\n"
       "`data` has one object for each shape.") {
    AddCall a;
    if (!read_call(state_of_instance(self), method, call, &a)) return NULL;
    PyObject *ids = NULL;
    return add_many(self, &a, SHAPE_CIRCLE, &ids) ? ids : NULL;
}

typedef struct {
    Vec origin, size;
    Extent extent;
} Tiling;

// Neighbours get their shared edge from the same sum.
static Vec tile_corner(const Tiling *tiling, int64_t row, int64_t column) {
    return vec_add(tiling->origin, vec_mul((Vec){(double)column, (double)row}, tiling->size));
}

static bool read_tiling(State *state, const AddCall *a, Tiling *tiling) {
    const Origin origin = {.name = "tile_size"};
    if (is_row_sequence(a->tile_size)) {
        if (!read_point(state, a->tile_size, origin.name, &tiling->size)) return false;
    } else {
        if (!read_number(state, a->tile_size, origin.name, &tiling->size.x)) return false;
        tiling->size.y = tiling->size.x;
    }
    if (tiling->size.x <= 0 || tiling->size.y <= 0)
        return raise_at(PyExc_ValueError, origin, "must be positive, got %R",
                        (PyObject *)a->tile_size);
    tiling->origin = a->origin;
    return vec_norm_inf(tile_corner(tiling, tiling->extent.size[0], tiling->extent.size[1])) <=
               MAX_COORDINATE ||
           raise_at(PyExc_ValueError, origin, "puts the grid's far corner beyond 1e100");
}

// Gives each true cell its number in reading order, and the others -1, and returns how many are
// true. The grid is read only here, so that another thread's writes to it cannot change the count.
static int64_t number_tiles(const uint8_t *grid, int64_t cells, int64_t *numbers) {
    int64_t count = 0;
    for (int64_t i = 0; i < cells; i++) numbers[i] = grid[i] ? count++ : -1;
    return count;
}

// Turns the numbers of the `count` tiles into their ids.
static bool add_grid(WorldObject *self, const AddCall *a, const Tiling *tiling, int64_t count,
                     int64_t *ids, PyObject *const *data) {
    int64_t cells = extent_rows(&tiling->extent), columns = tiling->extent.size[1];
    Shape *staged = stage_shapes(self, count), *next = staged;
    for (int64_t row = 0; staged && row * columns < cells; row++)
        for (int64_t column = 0; column < columns; column++, ids++) {
            if (*ids < 0) continue;
            *ids += self->world.next_id;
            *next++ = shape_of_box(
                (Box){tile_corner(tiling, row, column), tile_corner(tiling, row + 1, column + 1)},
                a->options);
            if (staging_is_interrupted(self, next - staged)) return false;
        }
    return staged && commit(self, staged, count, (Radii){&a->radius, 0}, data);
}

METHOD(add_tiles, "add_tiles", tiles_parameters, 0,
       "Add a box for each True in a grid, and return their ids in the shape of the grid.\n\n"
       "The id is -1 where the grid is False. `grid[row, col]` has its smallest x and y at\n"
       "`origin + (col, row) * tile_size`. The options are those of `add_box`, but `data` has\n"
       "one object for each True, row by row.\n\n"
       "Examples:\n"
       "    >>> swept.World().add_tiles([[True, False], [True, True]], 16).tolist()\n"
       "    [[0, -1], [1, 2]]") {
    State *state = state_of_instance(self);
    AddCall a;
    if (!read_call(state, method, call, &a) || !import_numpy(state)) return NULL;
    PyObject *grid = PyObject_CallMethod(state->batches, "as_grid", "(O)", a.geometry), *ids = NULL;
    Py_buffer cells = {0}, view = {0};
    if (grid && PyObject_GetBuffer(grid, &cells, PyBUF_CONTIG_RO) == 0) {
        Tiling tiling = {.extent = {2, {cells.shape[0], cells.shape[1]}}};
        if (read_tiling(state, &a, &tiling)) ids = new_array(state, &tiling.extent, 0, "i8", &view);
        int64_t count = ids ? number_tiles(cells.buf, cells.len, view.buf) : 0;
        PyObject *data = NULL;
        Change change = {0};
        bool added = ids && read_data(a.data, count, "true cells", &data) &&
                     begin_change(as_world(self), &change) &&
                     add_grid(as_world(self), &a, &tiling, count, view.buf, data_items(data));
        end_change(&change);
        Py_XDECREF(data);
        if (!added) Py_CLEAR(ids);
    }
    PyBuffer_Release(&view);
    PyBuffer_Release(&cells);
    Py_XDECREF(grid);
    return ids;
}

MethodList adding_methods = {&add_box,      &add_boxes,  &add_segment, &add_segments, &add_polygon,
                             &add_polygons, &add_circle, &add_circles, &add_tiles,    NULL};
