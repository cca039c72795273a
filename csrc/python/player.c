// The functions that spawn and change a player, for swept._hero._player.
#include "python/player.h"

#include "python/records.h"

bool read_handle(const State *state, PyObject *object, PlayerHandle *handle) {
    if (!PyTuple_CheckExact(object) || PyTuple_GET_SIZE(object) != 3 ||
        !Py_IS_TYPE(PyTuple_GET_ITEM(object, 0), state->world_type)) {
        PyErr_BadArgument();
        return false;
    }
    *handle = (PlayerHandle){as_world(PyTuple_GET_ITEM(object, 0)),
                             PyLong_AsLongLong(PyTuple_GET_ITEM(object, 1)),
                             PyLong_AsLongLong(PyTuple_GET_ITEM(object, 2))};
    return (handle->id != -1 && handle->serial != -1) || !PyErr_Occurred();
}

bool check_hero_pair(const State *state, PyObject *pair) {
    return (PyTuple_CheckExact(pair) && PyTuple_GET_SIZE(pair) == 2 &&
            Py_IS_TYPE(PyTuple_GET_ITEM(pair, 0), state->hero_type)) ||
           PyErr_BadArgument();
}

PlayerRecord *find_player(const PlayerHandle *handle) {
    PlayerRecord *record = players_find(&handle->world->world.players, handle->id);
    if (record && record->serial == handle->serial) return record;
    PyErr_Format(PyExc_ValueError, "the player's body, id %lld, is no longer in its world",
                 (long long)handle->id);
    return NULL;
}

bool heroes_with(const WorldObject *world, int64_t id, PyObject *pair, DataTable *heroes) {
    return data_table_with(&world->heroes, &(DataEntries){NULL, id, 1, &pair, 0}, heroes);
}

// Begins a change of the player's world, which close_player() ends.
INLINE bool open_player(const State *state, PyObject *object, Change *change, Player *player) {
    PlayerHandle handle;
    if (!read_handle(state, object, &handle) || !begin_change(handle.world, change)) return false;
    PlayerRecord *record = find_player(&handle);
    if (!record) {
        end_change(change);
        return false;
    }
    player_open(player, hero_of_pair(data_table_get(&handle.world->heroes, handle.id)),
                &handle.world->world, up_of(handle.world), record);
    return true;
}

INLINE bool close_player(Change *change, StepStatus status) {
    end_change(change);
    if (status == STEP_OUT_OF_MEMORY) PyErr_NoMemory();
    if (status == STEP_OUT_OF_RANGE)
        PyErr_SetString(PyExc_ValueError,
                        "the player's position would be so far out that its size is lost in "
                        "rounding");
    if (status == STEP_REFUSED)
        PyErr_SetString(PyExc_ValueError, "hero: its form has no room where the player is");
    return status == STEP_DONE;
}

// Reads an axis, which is from -1 to 1, or else a button, which is 0 or 1.
static bool read_any_input(PyObject *object, const char *name, bool is_axis, double *value) {
    *value = PyFloat_AsDouble(object) + 0.0;
    bool is_number = !PyErr_Occurred();
    if (!is_number && !PyErr_ExceptionMatches(PyExc_TypeError)) return false;
    PyErr_Clear();
    if (is_number && (is_axis ? fabs(*value) <= 1 : *value == 0 || *value == 1)) return true;
    PyErr_Format(is_number ? PyExc_ValueError : PyExc_TypeError, "%s must be %s, got %R", name,
                 is_axis ? "a number from -1 to 1" : "true or false", object);
    return false;
}

INLINE bool read_input(PyObject *object, const char *name, bool is_axis, double *value) {
    *value = object == Py_True;
    return PyBool_Check(object) ||
           (parse_small_int(object, value) && *value <= 1 && *value >= (is_axis ? -1 : 0)) ||
           read_any_input(object, name, is_axis, value);
}

// The arguments are a handle, and those of Player.update: four, or three for a top-down hero.
static PyObject *update(State *state, PyObject *const *args, Py_ssize_t count) {
    bool top_down = count == 4;
    Buttons buttons;
    double jump = 0, dash;
    if ((!top_down && count != 5 && !PyErr_BadArgument()) ||
        !read_input(args[1], top_down ? "x" : "run", true, &buttons.run) ||
        (!top_down && !read_input(args[2], "jump", false, &jump)) ||
        !read_input(args[count - 2], top_down ? "y" : "vertical", true, &buttons.vertical) ||
        !read_input(args[count - 1], "dash", false, &dash))
        return NULL;
    buttons.jump = jump != 0;
    buttons.dash = dash != 0;
    Change change;
    Player player;
    if (!open_player(state, args[0], &change, &player)) return NULL;
    ListEntry first_contacts[8], first_sensed[8];
    List lists[MAX_LISTS] = {[CONTACT_LIST] = LIST_ON(first_contacts),
                             [SENSED_LIST] = LIST_ON(first_sensed)};
    Move move;
    StepStatus status = player_update(
        &player, &buttons, &(MoveLog){&lists[CONTACT_LIST], .sensed = &lists[SENSED_LIST]}, &move);
    PyObject *answer = close_player(&change, status) ? new_move(state, &move, lists) : NULL;
    for (int i = 0; i < MAX_LISTS; i++) list_free(&lists[i]);
    return answer;
}

static PyObject *place(State *state, PyObject *args) {
    PyObject *handle, *object;
    Vec position;
    Change change;
    Player player;
    return PyArg_ParseTuple(args, "OO", &handle, &object) &&
                   read_point(state, object, "position", &position) &&
                   open_player(state, handle, &change, &player) &&
                   close_player(&change, player_place(&player, position))
               ? Py_NewRef(Py_None)
               : NULL;
}

// The last two arguments say whether each component is to be set.
static PyObject *set_velocity(State *state, PyObject *args) {
    PyObject *handle, *object;
    int sets_x, sets_y;
    Vec velocity;
    Change change;
    Player player;
    if (!PyArg_ParseTuple(args, "OOpp", &handle, &object, &sets_x, &sets_y) ||
        !read_point(state, object, "velocity", &velocity) ||
        !open_player(state, handle, &change, &player))
        return NULL;
    hero_set_velocity(&player.scene, state_of_player(player.record),
                      (Vec){sets_x ? velocity.x : NAN, sets_y ? velocity.y : NAN});
    close_player(&change, STEP_DONE);
    Py_RETURN_NONE;
}

static PyObject *set_hero(State *state, PyObject *args) {
    PyObject *handle, *pair;
    Change change;
    Player player;
    if (!PyArg_ParseTuple(args, "OO", &handle, &pair) || !check_hero_pair(state, pair) ||
        !open_player(state, handle, &change, &player))
        return NULL;
    WorldObject *world = as_world(PyTuple_GET_ITEM(handle, 0));
    DataTable heroes = {0};
    StepStatus status = heroes_with(world, player.record->id, pair, &heroes)
                            ? player_change_hero(&player, hero_of_pair(pair))
                            : STEP_OUT_OF_MEMORY;
    if (status == STEP_DONE) swap_tables(&world->heroes, &heroes);
    bool done = close_player(&change, status);
    data_table_release(&heroes);
    return done ? Py_NewRef(Py_None) : NULL;
}

// Makes a player of a body, and returns its serial.
static PyObject *spawn(State *state, PyObject *args) {
    PyObject *object, *pair;
    long long id;
    Change change;
    if (!PyArg_ParseTuple(args, "O!LO", state->world_type, &object, &id, &pair) ||
        !check_hero_pair(state, pair) || !begin_change(as_world(object), &change))
        return NULL;
    WorldObject *self = as_world(object);
    World *world = &self->world;
    int32_t slot = id < 0 ? -1 : world_find(world, id);
    if (slot < 0 || !shape_is_body(world_shape(world, slot)) || players_find(&world->players, id)) {
        end_change(&change);
        return PyErr_Format(PyExc_ValueError, "id %lld is no body that is free to be a player", id);
    }
    DataTable heroes = {0};
    int64_t serial = world->players.next_serial;
    StepStatus status = heroes_with(self, id, pair, &heroes)
                            ? player_spawn(hero_of_pair(pair), world, up_of(self), id)
                            : STEP_OUT_OF_MEMORY;
    if (status == STEP_DONE) swap_tables(&self->heroes, &heroes);
    bool done = close_player(&change, status);
    data_table_release(&heroes);
    return done ? PyLong_FromLongLong(serial) : NULL;
}

static PyObject *update_entry(PyObject *module, PyObject *const *args, Py_ssize_t count) {
    RETURN_WITH_SUBNORMALS(update(state_of_module(module), args, count));
}

#define ENTRY(function)                                                                            \
    static PyObject *function##_entry(PyObject *module, PyObject *args) {                          \
        RETURN_WITH_SUBNORMALS(function(state_of_module(module), args));                           \
    }

ENTRY(spawn)
ENTRY(place)
ENTRY(set_velocity)
ENTRY(set_hero)

bool add_player_functions(PyObject *module) {
    static PyMethodDef functions[] = {
        {"_update_player", (PyCFunction)(void (*)(void))update_entry, METH_FASTCALL, NULL},
        {"_spawn_player", spawn_entry, METH_VARARGS, NULL},
        {"_place_player", place_entry, METH_VARARGS, NULL},
        {"_set_player_velocity", set_velocity_entry, METH_VARARGS, NULL},
        {"_set_player_hero", set_hero_entry, METH_VARARGS, NULL},
        END_OF_METHODS};
    return PyModule_AddFunctions(module, functions) == 0 && add_player_record_functions(module);
}
