// The functions behind swept.Players.
//
// Its rows are a bytes object of HeroRow. Each function that changes them returns new bytes, so an
// error changes no row, copies share them, and no thread can see them half written.
#include "batch/hero_rows.h"
#include "python/player.h"

static bool read_rows(PyObject *bytes, const HeroRow **rows, int64_t *count) {
    if (!PyBytes_CheckExact(bytes) || (size_t)PyBytes_GET_SIZE(bytes) % sizeof(HeroRow) != 0)
        return PyErr_BadArgument();
    *rows = (const HeroRow *)PyBytes_AS_STRING(bytes);
    *count = (int64_t)((size_t)PyBytes_GET_SIZE(bytes) / sizeof(HeroRow));
    return true;
}

// The caller fills in the rows.
static PyObject *new_rows(int64_t count, HeroRow **rows) {
    if (count > PY_SSIZE_T_MAX / (int64_t)sizeof(HeroRow)) return PyErr_NoMemory();
    PyObject *bytes =
        PyBytes_FromStringAndSize(NULL, (Py_ssize_t)count * (Py_ssize_t)sizeof(HeroRow));
    if (bytes) *rows = (HeroRow *)PyBytes_AS_STRING(bytes);
    return bytes;
}

static bool check_types(const State *state, PyObject *hero, PyObject *world) {
    return (Py_IS_TYPE(hero, state->hero_type) && Py_IS_TYPE(world, state->world_type)) ||
           PyErr_BadArgument();
}

static bool check_status(StepStatus status) {
    if (status == STEP_OUT_OF_MEMORY) PyErr_NoMemory();
    if (status == STEP_OUT_OF_RANGE)
        PyErr_SetString(PyExc_ValueError,
                        "a hero's position would be so far out that its size is lost in rounding");
    return status == STEP_DONE;
}

static bool open_call(Batch *batch, const Input *inputs, const Extent *extent) {
    HeroCall *call = batch->context;
    WorldObject *self = call->world_object;
    const World *world = begin_read(self);
    bool opened = hero_call_open(call, world, self->up);
    end_read(self);
    return check_status(opened ? hero_call_catch_up(call, &python_signals) : STEP_OUT_OF_MEMORY);
}

// Returns the moves and the new rows.
static PyObject *update_rows(State *state, const Method *method, Call call) {
    HeroCall a = {0};
    Batch batch = {
        .kernel = hero_kernel, .context = &a, .layout = &move_layout, .prepare = open_call};
    if (!read_batch(state, method, call, &batch) ||
        !check_types(state, a.hero_object, a.world_object) ||
        !read_rows(a.rows_object, &a.rows, &a.count))
        return NULL;
    a.hero = hero_of(a.hero_object);
    batch.guard = &as_world(a.world_object)->guard;
    batch.row_count = &a.count;
    PyObject *next = new_rows(a.count, &a.next);
    PyObject *moves = next ? run_batch(state, &batch) : NULL;
    hero_call_close(&a);
    PyObject *answer = moves && check_status(a.out_of_range ? STEP_OUT_OF_RANGE : STEP_DONE)
                           ? PyTuple_Pack(2, moves, next)
                           : NULL;
    Py_XDECREF(moves);
    Py_XDECREF(next);
    return answer;
}

METHOD(update_platformers, "_update_platformers", platformer_parameters, BATCH,
       "Players.update for a Hero.") {
    return update_rows(state_of_module(self), method, call);
}

METHOD(update_top_down, "_update_top_down", top_down_parameters, BATCH,
       "Players.update for a TopDownHero.") {
    return update_rows(state_of_module(self), method, call);
}

static bool raise_no_room(const Table *positions, int64_t i, StepStatus status) {
    if (status == STEP_OUT_OF_MEMORY) return check_status(status);
    PyObject *shown = vec_tuple(vec_from(table_row(positions, i)));
    if (shown)
        raise_at(PyExc_ValueError, (Origin){"positions", &positions->extent, i},
                 status == STEP_REFUSED ? "a hero at %R is inside solid ground, with no room nearby"
                                        : "%R is so far out that a hero's size is lost in rounding",
                 shown);
    Py_XDECREF(shown);
    return false;
}

// Fills in a row for each position. `world` is a copy, which no signal handler can change.
static bool spawn_in(const Hero *hero, const World *world, double up, const Table *positions,
                     HeroRow *rows) {
    Scene scene;
    scene_open(&scene, hero, world, up);
    for (int64_t i = 0; i < positions->count; i++) {
        memset(&rows[i], 0, sizeof *rows);
        rows[i].frame = world->frame;
        StepStatus status =
            lone_hero_spawn(&scene, &rows[i].state, vec_from(table_row(positions, i)));
        if (status != STEP_DONE) return raise_no_room(positions, i, status);
        if ((i + 1) % ROWS_BETWEEN_SIGNALS == 0 && PyErr_CheckSignals() < 0) return false;
    }
    return true;
}

static PyObject *spawn_rows(const Hero *hero, WorldObject *self, const Table *positions) {
    HeroRow *rows = NULL;
    PyObject *bytes = new_rows(positions->count, &rows);
    if (!bytes) return NULL;
    World world = {0};
    bool copied = world_copy_without_players(&world, begin_read(self));
    double up = up_of(self);
    end_read(self);
    if (!(copied ? spawn_in(hero, &world, up, positions, rows) : PyErr_NoMemory() != NULL))
        Py_CLEAR(bytes);
    world_free(&world);
    return bytes;
}

typedef struct {
    void *hero, *world, *positions, *rows, *numbers, *fresh, *states;
} RowsCall;

// clang-format off
PARAMETER_TABLE(spawn_parameters,
    PARAMETER(RowsCall, "hero", VALUE_OBJECT, hero, REQUIRED),
    PARAMETER(RowsCall, "world", VALUE_OBJECT, world, REQUIRED),
    PARAMETER(RowsCall, "positions", VALUE_OBJECT, positions, REQUIRED));

PARAMETER_TABLE(replace_parameters,
    PARAMETER(RowsCall, "rows", VALUE_OBJECT, rows, REQUIRED),
    PARAMETER(RowsCall, "numbers", VALUE_OBJECT, numbers, REQUIRED),
    PARAMETER(RowsCall, "fresh", VALUE_OBJECT, fresh, REQUIRED));

PARAMETER_TABLE(states_parameters, PARAMETER(RowsCall, "states", VALUE_OBJECT, states, REQUIRED));
PARAMETER_TABLE(rows_parameters, PARAMETER(RowsCall, "rows", VALUE_OBJECT, rows, REQUIRED));
// clang-format on

METHOD(spawn, "_spawn_rows", spawn_parameters, 0, "Return a new row for each position.") {
    State *state = state_of_module(self);
    RowsCall a;
    Table positions = {0};
    bool read = read_call(state, method, call, &a) && check_types(state, a.hero, a.world) &&
                read_table(state, a.positions, "positions", VALUE_POINT, &positions);
    if (read && positions.extent.ndim > 1)
        read = raise_at(PyExc_ValueError, (Origin){.name = "positions"},
                        "expected (x, y), or an array of shape (N, 2), got %d axes",
                        positions.extent.ndim + 1);
    PyObject *rows = read ? spawn_rows(hero_of(a.hero), a.world, &positions) : NULL;
    table_free(&positions);
    return rows;
}

METHOD(replace, "_replace_rows", replace_parameters, 0,
       "Return the rows with those of some numbers replaced, by one fresh row or one each.") {
    State *state = state_of_module(self);
    RowsCall a;
    Table numbers = {0};
    const HeroRow *rows = NULL, *fresh = NULL;
    int64_t count = 0, fresh_count = 0;
    bool read = read_call(state, method, call, &a) && read_rows(a.rows, &rows, &count) &&
                read_rows(a.fresh, &fresh, &fresh_count) &&
                read_table(state, a.numbers, "rows", VALUE_ID, &numbers);
    if (read && fresh_count != 1 && fresh_count != numbers.count)
        read = raise_at(PyExc_ValueError, (Origin){.name = "positions"},
                        "expected one, or one for each of the %lld rows to reset, got %lld",
                        (long long)numbers.count, (long long)fresh_count);
    for (int64_t i = 0; read && i < numbers.count; i++)
        read = (numbers.values[i] >= 0 && numbers.values[i] < (double)count) || PyErr_BadArgument();
    HeroRow *next = NULL;
    PyObject *bytes = read ? new_rows(count, &next) : NULL;
    if (bytes) memcpy(next, rows, (size_t)count * sizeof *rows);
    for (int64_t i = 0; bytes && i < numbers.count; i++)
        next[(int64_t)numbers.values[i]] = fresh[fresh_count == 1 ? 0 : i];
    table_free(&numbers);
    return bytes;
}

typedef struct {
    void *rows;
    int column;
} ColumnCall;

enum { POSITION_COLUMN, VELOCITY_COLUMN, ON_FLOOR_COLUMN };
static const char *const column_names[] = {[POSITION_COLUMN] = "position",
                                           [VELOCITY_COLUMN] = "velocity",
                                           [ON_FLOOR_COLUMN] = "on_floor",
                                           NULL};

// clang-format off
PARAMETER_TABLE(column_parameters,
    PARAMETER(ColumnCall, "rows", VALUE_OBJECT, rows, REQUIRED),
    PARAMETER(ColumnCall, "name", VALUE_CHOICE, column, REQUIRED, .choices = column_names));
// clang-format on

METHOD(read_column, "_column_of_rows", column_parameters, 0,
       "Return a new array of the rows' position, velocity or on_floor.") {
    State *state = state_of_module(self);
    ColumnCall a;
    const HeroRow *rows = NULL;
    int64_t count = 0;
    if (!read_call(state, method, call, &a) || !read_rows(a.rows, &rows, &count)) return NULL;
    bool flags = a.column == ON_FLOOR_COLUMN;
    Py_buffer view;
    PyObject *array =
        new_array(state, &(Extent){1, {count}}, flags ? 0 : 2, flags ? "?" : "d", &view);
    for (int64_t i = 0; array && i < count; i++) {
        const HeroState *hero = &rows[i].state;
        if (flags) {
            ((bool *)view.buf)[i] = hero->on_floor;
        } else {
            ((Vec *)view.buf)[i] = a.column == POSITION_COLUMN
                                       ? hero->position
                                       : vec_clear_negative_zero(hero_velocity(hero));
        }
    }
    if (array) PyBuffer_Release(&view);
    return array;
}

METHOD(count_rows, "_count_rows", rows_parameters, 0, "Return the number of rows.") {
    RowsCall a;
    const HeroRow *rows = NULL;
    int64_t count = 0;
    return read_call(state_of_module(self), method, call, &a) && read_rows(a.rows, &rows, &count)
               ? PyLong_FromLongLong(count)
               : NULL;
}

METHOD(unpack_rows, "_unpack_rows", rows_parameters, 0,
       "Return a list with each row's frame, and its state as a tuple.") {
    RowsCall a;
    const HeroRow *rows = NULL;
    int64_t count = 0;
    if (!read_call(state_of_module(self), method, call, &a) || !read_rows(a.rows, &rows, &count))
        return NULL;
    PyObject *list = PyList_New((Py_ssize_t)count);
    for (Py_ssize_t i = 0; list && i < count; i++) {
        PyObject *pair =
            Py_BuildValue("(LN)", (long long)rows[i].frame, hero_state_tuple(&rows[i].state));
        PyList_SET_ITEM(list, i, pair);
        if (!pair) Py_CLEAR(list);
    }
    return list;
}

METHOD(pack_rows, "_pack_rows", states_parameters, 0,
       "Return the rows for a tuple of such pairs as `_unpack_rows` gives.") {
    RowsCall a;
    if (!read_call(state_of_module(self), method, call, &a) ||
        !(PyTuple_Check(a.states) || PyErr_BadArgument()))
        return NULL;
    HeroRow *rows = NULL;
    PyObject *bytes = new_rows(PyTuple_GET_SIZE(a.states), &rows);
    for (Py_ssize_t i = 0; bytes && i < PyTuple_GET_SIZE(a.states); i++) {
        PyObject *frame, *hero;
        if (!PyArg_Parse(PyTuple_GET_ITEM(a.states, i), "(OO)", &frame, &hero) ||
            !read_integer(frame, "frame", 0, MAX_FRAME, &rows[i].frame) ||
            !read_hero_state(hero, &rows[i].state))
            Py_CLEAR(bytes);
    }
    return bytes;
}

MethodList hero_batch_functions = {
    &update_platformers, &update_top_down, &spawn,     &replace, &read_column,
    &count_rows,         &unpack_rows,     &pack_rows, NULL};
