// Reading a player's record, and writing one back from a pickle.
//
// A read copies what it needs out of the world first, since no tuple may be made during one.
#include "python/player.h"

// Those members of Player that are read from the world. swept._hero._player has the same numbers.
typedef enum { READ_HERO, READ_POSITION, READ_MOTION, READ_TOUCHES, READ_RECORD } Reading;

typedef struct {
    PlayerRecord *record; // in `players`; or NULL unless the lists were asked for
    Players players;
    HeroState state;
    Vec position;
    double up;
    int64_t epoch;
    bool was_crushed;
    PyObject *pair;
} Snapshot;

// Release its `pair` and free its `players` whatever the outcome.
static bool take_snapshot(const PlayerHandle *handle, bool with_lists, Snapshot *snapshot) {
    const World *world = begin_read(handle->world);
    PlayerRecord *record = find_player(handle);
    bool done = record != NULL;
    if (record) {
        snapshot->state = *state_of_player(record);
        snapshot->position =
            world_body(world, world_shape(world, world_find(world, record->id)))->position;
        snapshot->up = up_of(handle->world);
        snapshot->epoch = world->players.epoch;
        snapshot->was_crushed = record->was_crushed;
        snapshot->pair = Py_NewRef(data_table_get(&handle->world->heroes, record->id));
    }
    if (record && with_lists) {
        const Players alone = {.records = {(void *)&record, .count = 1}};
        done = players_copy(&snapshot->players, &alone) || PyErr_NoMemory();
        if (done) snapshot->record = player_at(&snapshot->players, 0);
    }
    end_read(handle->world);
    return done;
}

static const char *state_name(const HeroSettings *hero, const HeroState *state, double up) {
    if (state->mode == DASHING) return "dash";
    if (hero->top_down) return vec_is_zero(state->velocity) ? "idle" : "run";
    if (hero_holds_on(state)) return state->mode == CLIMBING ? "climb" : "hang";
    if (state->crouching) return "crouch";
    if (state->mode == GROUNDED) return state->velocity.x != 0 ? "run" : "idle";
    if (state->trajectory.rising || state->velocity.y * up > 0) return "jump";
    return state->walls ? "wall" : "fall";
}

static PyObject *bad_argument(void) {
    PyErr_BadArgument();
    return NULL;
}

static PyObject *id_tuple(const List *ids) { return int_tuple(ids->items, (int)ids->count); }

static PyObject *reading_of(const Snapshot *snapshot, Reading reading) {
    const HeroState *state = &snapshot->state;
    const HeroSettings *hero = &hero_of_pair(snapshot->pair)->resolved;
    const PlayerRecord *record = snapshot->record;
    if (reading == READ_HERO) return Py_NewRef(PyTuple_GET_ITEM(snapshot->pair, 1));
    if (reading == READ_POSITION) return vec_tuple(snapshot->position);
    if (reading == READ_MOTION)
        return Py_BuildValue("(NNNsN)", vec_tuple(vec_clear_negative_zero(hero_velocity(state))),
                             hero->top_down ? vec_tuple(state->heading)
                                            : PyLong_FromLong(state->faces_left ? -1 : 1),
                             PyBool_FromLong(state->on_floor),
                             state_name(hero, state, snapshot->up),
                             PyBool_FromLong(snapshot->was_crushed));
    if (reading == READ_TOUCHES)
        return Py_BuildValue("(NN)", id_tuple(&record->touching), id_tuple(&record->touched));
    return Py_BuildValue("(NLNNNNNN)", hero_state_tuple(state),
                         (long long)(snapshot->epoch - record->first_epoch),
                         vec_tuple(record->carried), id_tuple(&record->struck),
                         PyBool_FromLong(record->is_crushed), id_tuple(&record->touching),
                         id_tuple(&record->touched), PyBool_FromLong(record->was_crushed));
}

static PyObject *read_player(PyObject *module, PyObject *const *args, Py_ssize_t count) {
    PlayerHandle handle;
    if (count != 2) return bad_argument();
    long long reading = PyLong_AsLongLong(args[1]);
    if (reading < READ_HERO || reading > READ_RECORD) return bad_argument();
    if (!read_handle(state_of_module(module), args[0], &handle)) return NULL;
    Snapshot snapshot = {0};
    PyObject *answer = take_snapshot(&handle, reading >= READ_TOUCHES, &snapshot)
                           ? reading_of(&snapshot, (Reading)reading)
                           : NULL;
    Py_XDECREF(snapshot.pair);
    players_free(&snapshot.players);
    return answer;
}

// A converter for PyArg_ParseTuple, into an empty list.
static int convert_ids(PyObject *tuple, void *ids) {
    if (!PyTuple_Check(tuple)) return PyErr_BadArgument();
    for (Py_ssize_t i = 0; i < PyTuple_GET_SIZE(tuple); i++) {
        long long id = PyLong_AsLongLong(PyTuple_GET_ITEM(tuple, i));
        if (id == -1 && PyErr_Occurred()) return false;
        insert_id(ids, id);
    }
    return !((List *)ids)->failed || PyErr_NoMemory();
}

static void swap_lists(List *a, List *b) {
    List kept = *a;
    *a = *b;
    *b = kept;
}

static bool is_count(long long number) { return 0 <= number && number < (1LL << 53); }

// The arguments are a handle, the serial that the player is to have, and what READ_RECORD gives.
static PyObject *write_player(PyObject *module, PyObject *args) {
    PyObject *object, *tuple;
    long long serial, age;
    int is_crushed, was_crushed;
    Vec carried;
    List struck = {0}, touching = {0}, touched = {0};
    PlayerHandle handle;
    HeroState state;
    Change change;
    PlayerRecord *record = NULL;
    if (PyArg_ParseTuple(args, "OL(OL(dd)O&pO&O&p)", &object, &serial, &tuple, &age, &carried.x,
                         &carried.y, convert_ids, &struck, &is_crushed, convert_ids, &touching,
                         convert_ids, &touched, &was_crushed) &&
        ((is_count(serial) && is_count(age) &&
          fabs(carried.x) + fabs(carried.y) <= 4 * MAX_COORDINATE) ||
         PyErr_BadArgument()) &&
        read_handle(state_of_module(module), object, &handle) && read_hero_state(tuple, &state) &&
        begin_change(handle.world, &change)) {
        Players *players = &handle.world->world.players;
        record = find_player(&handle);
        if (record) {
            *state_of_player(record) = state;
            record->serial = serial;
            if (players->next_serial <= serial) players->next_serial = serial + 1;
            record->first_epoch = players->epoch - age;
            record->carried = carried;
            record->is_crushed = is_crushed;
            record->was_crushed = was_crushed;
            swap_lists(&record->struck, &struck);
            swap_lists(&record->touching, &touching);
            swap_lists(&record->touched, &touched);
        }
        end_change(&change);
    }
    list_free(&struck);
    list_free(&touching);
    list_free(&touched);
    return record ? Py_NewRef(Py_None) : NULL;
}

static WorldObject *checked_world(PyObject *module, PyObject *object) {
    if (Py_IS_TYPE(object, state_of_module(module)->world_type)) return as_world(object);
    PyErr_BadArgument();
    return NULL;
}

// Frees the list, and returns its bytes.
static PyObject *bytes_of(List *list, size_t item_size) {
    PyObject *bytes =
        list->failed
            ? PyErr_NoMemory()
            : PyBytes_FromStringAndSize(list->items, (Py_ssize_t)(list->count * item_size));
    list_free(list);
    return bytes;
}

// The id and the serial of each player, as native int64.
static PyObject *list_players(PyObject *module, PyObject *object) {
    WorldObject *self = checked_world(module, object);
    if (!self) return NULL;
    List pairs = {0};
    const Players *players = &begin_read(self)->players;
    for (size_t i = 0; i < players->records.count; i++) {
        int64_t *pair = list_push(&pairs, 2 * sizeof *pair);
        if (!pair) break;
        pair[0] = player_at(players, i)->id;
        pair[1] = player_at(players, i)->serial;
    }
    end_read(self);
    return bytes_of(&pairs, 2 * sizeof(int64_t));
}

// A motion as numbers: the id, how many epochs ago, the delta, whether it turns, the pivot, the
// spin.
enum { MOTION_NUMBERS = 9 };

// The recorded motion of each shape, as native float64.
static PyObject *list_motions(PyObject *module, PyObject *object) {
    WorldObject *self = checked_world(module, object);
    if (!self) return NULL;
    List rows = {0};
    const World *world = begin_read(self);
    for (size_t i = 0; i < world->players.motions.count; i++) {
        const ShapeMotion *last = (const ShapeMotion *)world->players.motions.items + i;
        const RigidMotion *m = &last->motion;
        double numbers[MOTION_NUMBERS] = {
            (double)last->id, (double)(world->players.epoch - last->epoch),
            m->delta.x,       m->delta.y,
            m->turns,         m->pivot.x,
            m->pivot.y,       m->spin.x,
            m->spin.y};
        void *row = world_find(world, last->id) >= 0 ? list_push(&rows, sizeof numbers) : NULL;
        if (row) memcpy(row, numbers, sizeof numbers);
    }
    end_read(self);
    return bytes_of(&rows, MOTION_NUMBERS * sizeof(double));
}

// The arguments are a world, and one row of list_motions().
static PyObject *write_motion(PyObject *module, PyObject *args) {
    PyObject *object;
    long long id, age;
    int turns;
    RigidMotion m;
    Change change;
    if (!PyArg_ParseTuple(args, "O!LLddpdddd", state_of_module(module)->world_type, &object, &id,
                          &age, &m.delta.x, &m.delta.y, &turns, &m.pivot.x, &m.pivot.y, &m.spin.x,
                          &m.spin.y))
        return NULL;
    m.turns = turns;
    double sum = fabs(m.delta.x) + fabs(m.delta.y) + fabs(m.pivot.x) + fabs(m.pivot.y);
    if (!(is_count(id) && is_count(age) && sum <= 64 * MAX_COORDINATE &&
          vec_dot(m.spin, m.spin) <= 2))
        return bad_argument();
    if (!begin_change(as_world(object), &change)) return NULL;
    World *world = &as_world(object)->world;
    int32_t slot = world_find(world, id);
    bool done = slot < 0 ? PyErr_BadArgument()
                         : (world_reserve_moves(world, &slot, 1, false) &&
                            world_reserve_motions(world, 1)) ||
                               PyErr_NoMemory();
    if (done) world_record_motion(world, slot, m, world->players.epoch - age);
    end_change(&change);
    return done ? Py_NewRef(Py_None) : NULL;
}

bool add_player_record_functions(PyObject *module) {
    static PyMethodDef functions[] = {
        {"_read_player", (PyCFunction)(void (*)(void))read_player, METH_FASTCALL, NULL},
        {"_write_player", write_player, METH_VARARGS, NULL},
        {"_list_players", list_players, METH_O, NULL},
        {"_list_motions", list_motions, METH_O, NULL},
        {"_write_motion", write_motion, METH_VARARGS, NULL},
        END_OF_METHODS};
    return PyModule_AddFunctions(module, functions) == 0;
}
