// _core._explore() and _core._find_traps(), for swept._explore, which checks all that it passes.
// Their worlds are the search's own, which nothing changes.
#include "python/hero.h"
#include "python/user_controller.h"
#include "python/world.h"

#include "explore/hero_controller.h"
#include "explore/traps.h"

// To take the GIL can mean a wait, so a built-in hero plays this many rounds without it.
enum { ROUNDS_WITHOUT_GIL = 16 };

typedef struct {
    Expedition expedition;
    Interrupt interrupt;
    Hero hero;
    HeroController built_in;
    UserController user;
    PyObject *report;      // is called with the count of states and the width that they cover
    PyThreadState *thread; // while the GIL is released
    int rounds;
} SearchCall;

static bool report_progress(void *host) {
    SearchCall *call = host;
    if (call->thread && ++call->rounds % ROUNDS_WITHOUT_GIL != 0) return false;
    if (call->thread) PyEval_RestoreThread(call->thread);
    const Progress *progress = &call->expedition.progress;
    PyObject *answer = PyErr_CheckSignals() < 0
                           ? NULL
                           : PyObject_CallFunction(call->report, "nd", (Py_ssize_t)progress->states,
                                                   box_size(progress->covered).x);
    Py_XDECREF(answer);
    if (call->thread) call->thread = PyEval_SaveThread();
    return answer == NULL;
}

// `arena` is the tuple (world, first_boundary, bounds, fence, marks, arrivals, max_states).
static bool begin_search(SearchCall *call, State *state, PyObject *player, PyObject *arena) {
    Expedition *expedition = &call->expedition;
    Box *bounds = &expedition->arena.bounds, *fence = &expedition->arena.fence;
    PyObject *world, *marks, *arrivals;
    Py_ssize_t first_boundary, max_states;
    if (!PyArg_ParseTuple(arena, "O!n(dddd)(dddd)O!Sn", state->world_type, &world, &first_boundary,
                          &bounds->min.x, &bounds->min.y, &bounds->max.x, &bounds->max.y,
                          &fence->min.x, &fence->min.y, &fence->max.x, &fence->max.y,
                          state->world_type, &marks, &arrivals, &max_states))
        return false;
    expedition->arena.marks = &as_world(marks)->world;
    expedition->arena.arrivals = (const Vec *)PyBytes_AS_STRING(arrivals);
    expedition->max_states = (size_t)max_states;
    call->interrupt = (Interrupt){report_progress, call};
    expedition->interrupt = &call->interrupt;
    if (!Py_IS_TYPE(player, state->hero_type)) {
        expedition->controller = &call->user.controller;
        return user_controller_open(&call->user, state, player);
    }
    call->hero = as_hero(player)->hero;
    hero_controller_open(&call->built_in, &call->hero, &as_world(world)->world, first_boundary);
    expedition->controller = &call->built_in.controller;
    call->thread = PyEval_SaveThread();
    return true;
}

// False with an exception if the search failed.
static bool end_search(SearchCall *call, SearchStatus status) {
    if (call->thread) PyEval_RestoreThread(call->thread);
    user_controller_close(&call->user);
    return status != SEARCH_FAILED || raise_unless_interrupted();
}

// Frees the list, so that only one of a reach's lists is held twice at a time.
static PyObject *into_bytes(List *list, size_t item_size) {
    PyObject *bytes =
        PyErr_Occurred()
            ? NULL
            : PyBytes_FromStringAndSize(list->items, (Py_ssize_t)(list->count * item_size));
    list_free(list);
    return bytes;
}

// Both give None for a search that has too many states.
static PyObject *run_explore(PyObject *module, PyObject *args) {
    SearchCall call = {0};
    PyObject *player, *arena;
    Vec start;
    if (!PyArg_ParseTuple(args, "OO!O(dd)", &player, &PyTuple_Type, &arena, &call.report, &start.x,
                          &start.y))
        return NULL;
    Reach reach = {0};
    SearchStatus status = begin_search(&call, state_of_module(module), player, arena)
                              ? explore(&call.expedition, start, &reach)
                              : SEARCH_FAILED;
    PyObject *answer = NULL;
    if (end_search(&call, status))
        answer = status == SEARCH_TOO_LARGE
                     ? Py_NewRef(Py_None)
                     : Py_BuildValue(
                           "(NNNNNN)", into_bytes(&reach.positions, sizeof(Vec)),
                           into_bytes(&reach.corners, sizeof(Vec)),
                           into_bytes(&reach.parents, sizeof(int32_t)),
                           into_bytes(&reach.inputs, sizeof(uint16_t)),
                           into_bytes(&reach.leavers, sizeof(int64_t)),
                           into_bytes(&reach.footholds, foothold_size(call.expedition.controller)));
    reach_free(&reach);
    return answer;
}

static PyObject *run_find_traps(PyObject *module, PyObject *args) {
    SearchCall call = {0};
    PyObject *player, *arena, *bytes;
    if (!PyArg_ParseTuple(args, "OO!OS", &player, &PyTuple_Type, &arena, &call.report, &bytes))
        return NULL;
    List traps = {0};
    SearchStatus status = SEARCH_FAILED;
    if (begin_search(&call, state_of_module(module), player, arena)) {
        List footholds = {PyBytes_AS_STRING(bytes),
                          .count = (size_t)PyBytes_GET_SIZE(bytes) /
                                   foothold_size(call.expedition.controller)};
        status = find_traps(&call.expedition, &footholds, &traps);
    }
    PyObject *answer = NULL;
    if (end_search(&call, status))
        answer = status == SEARCH_TOO_LARGE ? Py_NewRef(Py_None) : into_bytes(&traps, sizeof(Trap));
    list_free(&traps);
    return answer;
}

static PyObject *explore_entry(PyObject *module, PyObject *args) {
    RETURN_WITH_SUBNORMALS(run_explore(module, args));
}

static PyObject *find_traps_entry(PyObject *module, PyObject *args) {
    RETURN_WITH_SUBNORMALS(run_find_traps(module, args));
}

bool add_search_functions(PyObject *module) {
    static PyMethodDef functions[] = {{"_explore", explore_entry, METH_VARARGS, NULL},
                                      {"_find_traps", find_traps_entry, METH_VARARGS, NULL},
                                      END_OF_METHODS};
    return PyModule_AddFunctions(module, functions) == 0;
}
