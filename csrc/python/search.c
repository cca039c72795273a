// The searches, for swept._explore, which has checked every argument. The worlds that it passes are
// private copies, so nothing can change them while the GIL is released.
#include "python/hero.h"
#include "python/user_controller.h"
#include "python/world.h"

#include "explore/dead_ends.h"
#include "explore/hero_controller.h"
#include "explore/traps.h"

// Taking the GIL can mean a wait, so a built-in hero's search takes it only once in so many polls.
enum { POLLS_WITHOUT_GIL = 16 };

typedef struct {
    SearchConfig config;
    Interrupt interrupt;
    Controller *built_in;
    UserController user;
    PyObject *report; // is called with the count of states and the width that they cover
    PyObject *too_large;
    PyThreadState *thread; // while the GIL is released
    int polls;
    size_t rest_state_size; // is set once the search has ended
} SearchCall;

static bool report_progress(void *host) {
    SearchCall *call = host;
    if (call->thread && ++call->polls % POLLS_WITHOUT_GIL != 0) return false;
    if (call->thread) PyEval_RestoreThread(call->thread);
    const Progress *progress = &call->config.progress;
    PyObject *answer = PyErr_CheckSignals() < 0
                           ? NULL
                           : PyObject_CallFunction(call->report, "nd", (Py_ssize_t)progress->states,
                                                   box_size(progress->covered).x);
    Py_XDECREF(answer);
    if (call->thread) call->thread = PyEval_SaveThread();
    return answer == NULL;
}

static int convert_box(PyObject *tuple, void *address) {
    Box *box = address;
    return PyArg_ParseTuple(tuple, "dddd", &box->min.x, &box->min.y, &box->max.x, &box->max.y);
}

// `triggers` is the tuple (world, link_targets, roles), of which the last two are bytes.
static int convert_triggers(PyObject *triggers, void *address) {
    SearchSpace *space = address;
    PyObject *world, *link_targets, *roles;
    if (!PyArg_ParseTuple(triggers, "OSS", &world, &link_targets, &roles)) return 0;
    space->triggers = &as_world(world)->world;
    space->link_targets = (const Vec *)PyBytes_AS_STRING(link_targets);
    space->roles = (const TriggerRole *)PyBytes_AS_STRING(roles);
    return 1;
}

// `hero` is a _Hero, or the description of a user's controller. `space` is the tuple (world, up,
// first_boundary, doors, bounds, playable, enclosure, triggers, max_states).
static bool begin_search(SearchCall *call, State *state, PyObject *hero, PyObject *space) {
    SearchConfig *config = &call->config;
    PyObject *world, *doors;
    Py_ssize_t first_boundary, max_states;
    Vec up;
    if (!PyArg_ParseTuple(space, "O!(dd)nSO&O&O&O&n", state->world_type, &world, &up.x, &up.y,
                          &first_boundary, &doors, convert_box, &config->space.bounds, convert_box,
                          &config->space.playable, convert_box, &config->space.enclosure,
                          convert_triggers, &config->space, &max_states))
        return false;
    config->max_states = (size_t)max_states;
    call->interrupt = (Interrupt){report_progress, call};
    config->interrupt = &call->interrupt;
    if (!Py_IS_TYPE(hero, state->hero_type)) {
        config->controller = &call->user.controller;
        return user_controller_open(&call->user, state, hero);
    }
    HeroLevel level = {&as_world(world)->world,
                       config->space.triggers,
                       up,
                       first_boundary,
                       (const Door *)PyBytes_AS_STRING(doors),
                       (size_t)PyBytes_GET_SIZE(doors) / sizeof(Door)};
    call->thread = PyEval_SaveThread();
    config->controller = call->built_in = hero_controller_new(hero_of(hero), &level);
    return call->built_in && search_config_prepare(config, level.world);
}

// For a search with too many states: a dict of how many each track cost, by the id of its first
// shape, and a dict of how many had each lock open.
static PyObject *describe_costs(const SearchConfig *config) {
    PyObject *costs = Py_BuildValue("({}{})");
    size_t clocks = config->clocks.clocks.count;
    for (size_t i = 0; costs && i < clocks + MOST_LOCKS; i++) {
        const Clock *clock = i < clocks ? clock_at(&config->clocks, (int32_t)i) : NULL;
        PyObject *key =
            clock ? PyLong_FromLongLong(clock->shape_id) : PyLong_FromSize_t(i - clocks);
        PyObject *count =
            key ? PyLong_FromSize_t(clock ? clock->states : config->states_by_lock[i - clocks])
                : NULL;
        if (!count || PyDict_SetItem(PyTuple_GET_ITEM(costs, !clock), key, count) < 0)
            Py_CLEAR(costs);
        Py_XDECREF(key);
        Py_XDECREF(count);
    }
    return costs;
}

// False with an exception if the search failed. With too many states, that is the one which the
// call's `too_large` raises, given their costs.
static bool end_search(SearchCall *call, SearchStatus status) {
    if (call->thread) PyEval_RestoreThread(call->thread);
    PyObject *costs = status == SEARCH_TOO_LARGE ? describe_costs(&call->config) : NULL;
    if (costs) Py_XDECREF(PyObject_CallObject(call->too_large, costs));
    Py_XDECREF(costs);
    user_controller_close(&call->user);
    if (call->config.controller) call->rest_state_size = rest_state_size(call->config.controller);
    hero_controller_free(call->built_in);
    search_config_free(&call->config);
    return status == SEARCH_COMPLETE || raise_unless_interrupted();
}

// Frees the list after copying it, so that at most one of a reach's lists is in memory twice.
static PyObject *into_bytes(List *list, size_t item_size) {
    PyObject *bytes =
        PyErr_Occurred()
            ? NULL
            : PyBytes_FromStringAndSize(list->items, (Py_ssize_t)(list->count * item_size));
    list_free(list);
    return bytes;
}

static PyObject *run_explore(PyObject *module, PyObject *args) {
    SearchCall call = {0};
    PyObject *hero, *space;
    Vec start;
    if (!PyArg_ParseTuple(args, "OO!(OO)(dd)", &hero, &PyTuple_Type, &space, &call.report,
                          &call.too_large, &start.x, &start.y))
        return NULL;
    Reach reach = {0};
    SearchStatus status = begin_search(&call, state_of_module(module), hero, space)
                              ? explore(&call.config, start, &reach)
                              : SEARCH_FAILED;
    PyObject *answer = NULL;
    if (end_search(&call, status))
        answer = Py_BuildValue(
            "(NNNNNNNN)", into_bytes(&reach.positions, sizeof(Vec)),
            into_bytes(&reach.corners, sizeof(Vec)), into_bytes(&reach.parents, sizeof(int32_t)),
            into_bytes(&reach.inputs, sizeof(uint16_t)), into_bytes(&reach.layers, sizeof(Layer)),
            into_bytes(&reach.out_of_bounds, sizeof(int64_t)),
            into_bytes(&reach.lost, sizeof(int64_t)),
            into_bytes(&reach.rest_states, call.rest_state_size));
    reach_free(&reach);
    return answer;
}

// Borrows the bytes.
static List rest_states_in(PyObject *bytes, const SearchCall *call) {
    size_t count = (size_t)PyBytes_GET_SIZE(bytes) / rest_state_size(call->config.controller);
    return (List){PyBytes_AS_STRING(bytes), .count = count};
}

static PyObject *run_find_traps(PyObject *module, PyObject *args) {
    SearchCall call = {0};
    PyObject *hero, *space, *bytes;
    if (!PyArg_ParseTuple(args, "OO!(OO)S", &hero, &PyTuple_Type, &space, &call.report,
                          &call.too_large, &bytes))
        return NULL;
    List traps = {0};
    SearchStatus status = SEARCH_FAILED;
    if (begin_search(&call, state_of_module(module), hero, space)) {
        List rest_states = rest_states_in(bytes, &call);
        status = find_traps(&call.config, &rest_states, &traps);
    }
    PyObject *answer = NULL;
    if (end_search(&call, status)) answer = into_bytes(&traps, sizeof(Trap));
    list_free(&traps);
    return answer;
}

// Returns a byte for each group. The last arguments are the members of a SearchTree and of
// StateGroups, with contiguous arrays of their types.
static PyObject *run_find_dead_ends(PyObject *module, PyObject *args) {
    SearchCall call = {0};
    SearchTree tree;
    PyObject *hero, *space, *rest_states;
    enum { POSITIONS, PARENTS, INPUTS, LAYERS, NUMBERS, OFFSETS, ARRAY_COUNT };
    Py_buffer arrays[ARRAY_COUNT];
    if (!PyArg_ParseTuple(args, "OO!(OO)(dd)y*y*y*y*Sy*y*", &hero, &PyTuple_Type, &space,
                          &call.report, &call.too_large, &tree.start.x, &tree.start.y,
                          &arrays[POSITIONS], &arrays[PARENTS], &arrays[INPUTS], &arrays[LAYERS],
                          &rest_states, &arrays[NUMBERS], &arrays[OFFSETS]))
        return NULL;
    tree.positions = arrays[POSITIONS].buf;
    tree.parents = arrays[PARENTS].buf;
    tree.inputs = arrays[INPUTS].buf;
    tree.layers = (List){arrays[LAYERS].buf, .count = (size_t)arrays[LAYERS].len / sizeof(Layer)};
    StateGroups groups = {arrays[NUMBERS].buf, arrays[OFFSETS].buf,
                          ((size_t)arrays[OFFSETS].len / sizeof(int64_t)) - 1};
    List flags = {0};
    SearchStatus status = SEARCH_FAILED;
    if (begin_search(&call, state_of_module(module), hero, space) &&
        list_reserve(&flags, groups.count, sizeof(bool))) {
        tree.rest_states = rest_states_in(rest_states, &call);
        flags.count = groups.count;
        status = find_dead_ends(&call.config, &tree, &groups, flags.items);
    }
    PyObject *answer = NULL;
    if (end_search(&call, status)) answer = into_bytes(&flags, sizeof(bool));
    list_free(&flags);
    for (int i = 0; i < ARRAY_COUNT; i++) PyBuffer_Release(&arrays[i]);
    return answer;
}

static PyObject *explore_entry(PyObject *module, PyObject *args) {
    RETURN_WITH_SUBNORMALS(run_explore(module, args));
}

static PyObject *find_traps_entry(PyObject *module, PyObject *args) {
    RETURN_WITH_SUBNORMALS(run_find_traps(module, args));
}

static PyObject *find_dead_ends_entry(PyObject *module, PyObject *args) {
    RETURN_WITH_SUBNORMALS(run_find_dead_ends(module, args));
}

// The cell and the rank that the search gives a built-in hero's state in a world, for the tests.
static PyObject *key_of_state(PyObject *module, PyObject *args) {
    const State *types = state_of_module(module);
    PyObject *hero, *world, *tuple;
    SearchState search = {0};
    if (!PyArg_ParseTuple(args, "O!O!O", types->hero_type, &hero, types->world_type, &world,
                          &tuple) ||
        !read_hero_state(tuple, &search.hero))
        return NULL;
    StateInfo info;
    static const World no_triggers;
    HeroLevel level = {
        begin_read(as_world(world)), &no_triggers, {0, 1}, .first_boundary = INT64_MAX};
    Controller *controller = hero_controller_new(hero_of(hero), &level);
    bool is_open = controller != NULL;
    if (is_open) hero_controller_describe(controller, &search, &info);
    hero_controller_free(controller);
    end_read(as_world(world));
    return is_open ? Py_BuildValue("(Ki)", (unsigned long long)info.cell, (int)info.rank)
                   : PyErr_NoMemory();
}

// The box around all that a world's shape covers on its track, or None if it has no track.
static PyObject *reach_of_tracked(PyObject *module, PyObject *args) {
    PyObject *object;
    long long id;
    if (!PyArg_ParseTuple(args, "O!L", state_of_module(module)->world_type, &object, &id))
        return NULL;
    const World *world = begin_read(as_world(object));
    const TrackedShape *tracked = find_tracked(world, id);
    Box reach = tracked ? tracked_reach(world, tracked) : EMPTY_BOX;
    end_read(as_world(object));
    return tracked ? box_tuple(reach) : Py_NewRef(Py_None);
}

// What one frame of a run touches, for a game that follows the search's rules. The arguments are
// the triggers, the level at the end of the frame, the hero's core before or else None, its core
// after, its radius and the open locks. Returns the members of Touches, and the bytes of the ids.
static PyObject *run_touch_triggers(PyObject *module, PyObject *args) {
    SearchSpace space = {0};
    PyObject *world, *before;
    Box from, to;
    double radius;
    unsigned long long open;
    if (!PyArg_ParseTuple(args, "O&O!OO&dK", convert_triggers, &space,
                          state_of_module(module)->world_type, &world, &before, convert_box, &to,
                          &radius, &open) ||
        (before != Py_None && !convert_box(before, &from)))
        return NULL;
    space.posed = &as_world(world)->world;
    Body end = body_shaped(body_of_box(to), radius, NULL);
    Body start = before == Py_None ? end : body_shaped(body_of_box(from), radius, NULL);
    List ids = {0};
    Touches touches = triggers_touched(&space, before == Py_None ? NULL : &start, &end, open, &ids);
    if (ids.failed) PyErr_NoMemory();
    return Py_BuildValue("(IIKN)", touches.on_the_way, touches.at_the_end,
                         (unsigned long long)touches.open, into_bytes(&ids, sizeof(int64_t)));
}

static PyObject *touch_triggers_entry(PyObject *module, PyObject *args) {
    RETURN_WITH_SUBNORMALS(run_touch_triggers(module, args));
}

bool add_search_functions(PyObject *module) {
    static PyMethodDef functions[] = {{"_explore", explore_entry, METH_VARARGS, NULL},
                                      {"_touch_triggers", touch_triggers_entry, METH_VARARGS, NULL},
                                      {"_tracked_reach", reach_of_tracked, METH_VARARGS, NULL},
                                      {"_key_of_state", key_of_state, METH_VARARGS, NULL},
                                      {"_find_traps", find_traps_entry, METH_VARARGS, NULL},
                                      {"_find_dead_ends", find_dead_ends_entry, METH_VARARGS, NULL},
                                      END_OF_METHODS};
    return PyModule_AddFunctions(module, functions) == 0;
}
