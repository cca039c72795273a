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
    HeroController built_in;
    UserController user;
    PyObject *report;      // is called with the count of states and the width that they cover
    PyThreadState *thread; // while the GIL is released
    int polls;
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

// `hero` is a _Hero, or the description of a user's controller. `space` is the tuple (world, up,
// first_boundary, bounds, playable, enclosure, triggers, link_targets, max_states).
static bool begin_search(SearchCall *call, State *state, PyObject *hero, PyObject *space) {
    SearchConfig *config = &call->config;
    PyObject *world, *triggers, *link_targets;
    Py_ssize_t first_boundary, max_states;
    double up;
    if (!PyArg_ParseTuple(space, "O!dnO&O&O&O!Sn", state->world_type, &world, &up, &first_boundary,
                          convert_box, &config->space.bounds, convert_box, &config->space.playable,
                          convert_box, &config->space.enclosure, state->world_type, &triggers,
                          &link_targets, &max_states))
        return false;
    config->space.triggers = &as_world(triggers)->world;
    config->space.link_targets = (const Vec *)PyBytes_AS_STRING(link_targets);
    config->max_states = (size_t)max_states;
    call->interrupt = (Interrupt){report_progress, call};
    config->interrupt = &call->interrupt;
    if (!Py_IS_TYPE(hero, state->hero_type)) {
        config->controller = &call->user.controller;
        return user_controller_open(&call->user, state, hero);
    }
    hero_controller_open(&call->built_in, hero_of(hero), &as_world(world)->world, up,
                         first_boundary);
    config->controller = &call->built_in.controller;
    call->thread = PyEval_SaveThread();
    return true;
}

// False with an exception if the search failed.
static bool end_search(SearchCall *call, SearchStatus status) {
    if (call->thread) PyEval_RestoreThread(call->thread);
    user_controller_close(&call->user);
    return status != SEARCH_FAILED || raise_unless_interrupted();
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

// Each search returns None if it has too many states.
static PyObject *run_explore(PyObject *module, PyObject *args) {
    SearchCall call = {0};
    PyObject *hero, *space;
    Vec start;
    if (!PyArg_ParseTuple(args, "OO!O(dd)", &hero, &PyTuple_Type, &space, &call.report, &start.x,
                          &start.y))
        return NULL;
    Reach reach = {0};
    SearchStatus status = begin_search(&call, state_of_module(module), hero, space)
                              ? explore(&call.config, start, &reach)
                              : SEARCH_FAILED;
    PyObject *answer = NULL;
    if (end_search(&call, status))
        answer = status == SEARCH_TOO_LARGE
                     ? Py_NewRef(Py_None)
                     : Py_BuildValue(
                           "(NNNNNNN)", into_bytes(&reach.positions, sizeof(Vec)),
                           into_bytes(&reach.corners, sizeof(Vec)),
                           into_bytes(&reach.parents, sizeof(int32_t)),
                           into_bytes(&reach.inputs, sizeof(uint16_t)),
                           into_bytes(&reach.out_of_bounds, sizeof(int64_t)),
                           into_bytes(&reach.lost, sizeof(int64_t)),
                           into_bytes(&reach.rest_states, rest_state_size(call.config.controller)));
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
    if (!PyArg_ParseTuple(args, "OO!OS", &hero, &PyTuple_Type, &space, &call.report, &bytes))
        return NULL;
    List traps = {0};
    SearchStatus status = SEARCH_FAILED;
    if (begin_search(&call, state_of_module(module), hero, space)) {
        List rest_states = rest_states_in(bytes, &call);
        status = find_traps(&call.config, &rest_states, &traps);
    }
    PyObject *answer = NULL;
    if (end_search(&call, status))
        answer = status == SEARCH_TOO_LARGE ? Py_NewRef(Py_None) : into_bytes(&traps, sizeof(Trap));
    list_free(&traps);
    return answer;
}

// Returns a byte for each group. The last arguments are the members of a SearchTree and of
// StateGroups, with contiguous arrays of their types.
static PyObject *run_find_dead_ends(PyObject *module, PyObject *args) {
    SearchCall call = {0};
    SearchTree tree;
    PyObject *hero, *space, *rest_states;
    enum { POSITIONS, PARENTS, INPUTS, NUMBERS, OFFSETS, ARRAY_COUNT };
    Py_buffer arrays[ARRAY_COUNT];
    if (!PyArg_ParseTuple(args, "OO!O(dd)y*y*y*Sy*y*", &hero, &PyTuple_Type, &space, &call.report,
                          &tree.start.x, &tree.start.y, &arrays[POSITIONS], &arrays[PARENTS],
                          &arrays[INPUTS], &rest_states, &arrays[NUMBERS], &arrays[OFFSETS]))
        return NULL;
    tree.positions = arrays[POSITIONS].buf;
    tree.parents = arrays[PARENTS].buf;
    tree.inputs = arrays[INPUTS].buf;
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
    if (end_search(&call, status))
        answer = status == SEARCH_TOO_LARGE ? Py_NewRef(Py_None) : into_bytes(&flags, sizeof(bool));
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
    HeroController controller;
    StateInfo info;
    hero_controller_open(&controller, hero_of(hero), begin_read(as_world(world)), 1, INT64_MAX);
    hero_controller_describe(&controller, &search, &info);
    end_read(as_world(world));
    return Py_BuildValue("(Ki)", (unsigned long long)info.cell, (int)info.rank);
}

bool add_search_functions(PyObject *module) {
    static PyMethodDef functions[] = {{"_explore", explore_entry, METH_VARARGS, NULL},
                                      {"_key_of_state", key_of_state, METH_VARARGS, NULL},
                                      {"_find_traps", find_traps_entry, METH_VARARGS, NULL},
                                      {"_find_dead_ends", find_dead_ends_entry, METH_VARARGS, NULL},
                                      END_OF_METHODS};
    return PyModule_AddFunctions(module, functions) == 0;
}
