// move, resize and carry.
#include "python/driver.h"
#include "python/records.h"
#include "python/world.h"

#include "batch/kernels.h"

static bool has_up(PyObject *self, const char *function) {
    if (!as_world(self)->has_up)
        PyErr_Format(PyExc_ValueError,
                     "%s needs to know which way is up: make the World with up=(0, 1), up=(0, -1) "
                     "where y points down, or up=(0, 0) for a top-down game",
                     function);
    return as_world(self)->has_up;
}

enum {
    POSITION,
    SIZE,
    DELTA,
    RESPONSE,
    MAX_SLOPE,
    STEP_HEIGHT,
    STICK,
    DROP_THROUGH,
    RESTITUTION,
    MASK,
    IGNORE_ID
};
static const Parameters move_parameters = {3,
                                           3,
                                           {"position", "size", "delta", "response", "max_slope",
                                            "step_height", "stick", "drop_through", "restitution",
                                            "mask", "ignore"}};

static bool read_move_rules(PyObject *self, const char *function, const Arguments *a,
                            MoveRules *rules) {
    static const char *const responses[] = {"slide", "stop", "bounce", NULL};
    const State *state = state_of_instance(self);
    int response = RESPONSE_SLIDE;
    *rules = (MoveRules){.up = as_world(self)->up, .restitution = 1, .stick = true};
    if (!has_up(self, function) || !read_choice(a->at[RESPONSE], "response", responses,
                                                "'slide', 'stop' or 'bounce'", &response))
        return false;
    rules->response = (Response)response;
    return read_max_slope(state, a->at[MAX_SLOPE], 45, &rules->limit) &&
           read_not_negative(state, a->at[STEP_HEIGHT], "step_height", &rules->step_height) &&
           read_not_negative(state, a->at[RESTITUTION], "restitution", &rules->restitution) &&
           read_flag(a->at[STICK], "stick", &rules->stick) &&
           read_flag(a->at[DROP_THROUGH], "drop_through", &rules->drop_through);
}

PyObject *move_body(PyObject *self, CALL_PARAMETERS) {
    const State *state = state_of_instance(self);
    Arguments a;
    MoveRules rules;
    Filter filter;
    Vec position = {0, 0}, size = {0, 0}, delta = {0, 0};
    if (!bind_call("move", &move_parameters, 0, THIS_CALL, &a) ||
        !read_move_rules(self, "move", &a, &rules) ||
        !read_point(state, a.at[POSITION], "position", &position) ||
        !read_body_size(state, a.at[SIZE], "size", position, &size) ||
        !read_point(state, a.at[DELTA], "delta", &delta) ||
        !read_filter(a.at[MASK], a.at[IGNORE_ID], &filter))
        return NULL;
    ListEntry first_contacts[8], first_sensed[8];
    List lists[MAX_LISTS] = {[CONTACT_LIST] = LIST_ON(first_contacts),
                             [SENSED_LIST] = LIST_ON(first_sensed)};
    MoveLog log = {&lists[CONTACT_LIST], &lists[SENSED_LIST], 0};
    Move move;
    world_move(&as_world(self)->world, &rules, filter, position, size, delta, log, &move);
    PyObject *result = new_move(state, &move, lists);
    for (int i = 0; i < MAX_LISTS; i++) list_free(&lists[i]);
    return result;
}

PyObject *move_body_batch(PyObject *self, CALL_PARAMETERS) {
    Arguments a;
    WorldBatch context = {.world = &as_world(self)->world};
    if (!bind_call("move_batch", &move_parameters, BATCH, THIS_CALL, &a) ||
        !read_move_rules(self, "move_batch", &a, &context.rules) ||
        !read_mask(a.at[MASK], &context.options.filter.mask))
        return NULL;
    Batch batch = {.kernel = move_kernel,
                   .context = &context,
                   .layout = &move_layout,
                   .operands = {{"position", VALUE_POINT, a.at[POSITION], {0, 0}},
                                {"size", VALUE_BODY_SIZE, a.at[SIZE], {0, 0}},
                                {"delta", VALUE_POINT, a.at[DELTA], {0, 0}},
                                {"ignore", VALUE_ID, unless_none(a.at[IGNORE_ID]), {-1, 0}}},
                   .out = a.out,
                   .threads = a.threads,
                   .readers = &as_world(self)->readers};
    return run_batch(state_of_instance(self), &batch);
}

PyObject *resize_body(PyObject *self, CALL_PARAMETERS) {
    static const Parameters parameters = {
        3, 3, {"position", "size", "new_size", "anchor", "mask", "ignore"}};
    const State *state = state_of_instance(self);
    int up = as_world(self)->up;
    Arguments a;
    Filter filter;
    Vec position = {0, 0}, size = {0, 0}, new_size = {0, 0}, anchor = {0.5, 0.5 - (0.5 * up)};
    if (!bind_call("resize", &parameters, 0, THIS_CALL, &a) || !has_up(self, "resize") ||
        !read_point(state, a.at[0], "position", &position) ||
        !read_body_size(state, a.at[1], "size", position, &size) ||
        !read_body_size(state, a.at[2], "new_size", position, &new_size) ||
        !read_point(state, unless_none(a.at[3]), "anchor", &anchor) ||
        !read_filter(a.at[4], a.at[5], &filter))
        return NULL;
    bool fits = world_resize(&as_world(self)->world, up, filter, &position, size, new_size, anchor);
    return fits ? vec_tuple(position) : Py_NewRef(Py_None);
}

// A carry changes the world, so it cannot run as a batch. It uses one only to read its bodies.
typedef struct {
    Riders list; // first, for the kernel
    Extent extent;
    int64_t count;
} Bodies;

static bool make_room_for_bodies(Batch *batch, const Input *inputs, const Extent *extent) {
    Bodies *bodies = batch->context;
    bodies->extent = *extent;
    bodies->count = extent_rows(extent);
    bodies->list.riders = memory_new((size_t)bodies->count, sizeof(Rider));
    return bodies->list.riders || PyErr_NoMemory();
}

static bool carry(WorldObject *self, Selection *selection, Vec delta, const Bodies *bodies) {
    return may_change(self) && find_selection(self, selection, NULL) &&
           check_translation(self, selection, &delta, 0) &&
           (world_carry(&self->world, self->up, selection->slots, selection->count, delta,
                        bodies->list.riders, bodies->count) ||
            PyErr_NoMemory());
}

// The answers are made before the carry and filled in after it, when nothing may fail any more.
static PyObject *carry_one(WorldObject *self, Selection *selection, Vec delta,
                           const Bodies *bodies) {
    PyObject *position = vec_tuple((Vec){0, 0});
    PyObject *answer = position ? PyTuple_Pack(2, position, Py_False) : NULL;
    Py_XDECREF(position);
    if (answer && !carry(self, selection, delta, bodies)) Py_CLEAR(answer);
    if (!answer) return NULL;
    const Rider *body = bodies->list.riders;
    ((PyFloatObject *)PyTuple_GET_ITEM(position, 0))->ob_fval = body->position.x;
    ((PyFloatObject *)PyTuple_GET_ITEM(position, 1))->ob_fval = body->position.y;
    PyTuple_SetItem(answer, 1, PyBool_FromLong(body->crushed));
    return answer;
}

static PyObject *carry_many(State *state, WorldObject *self, Selection *selection, Vec delta,
                            const Bodies *bodies) {
    Py_buffer places = {0}, flags = {0};
    PyObject *position = new_array(state, &bodies->extent, 2, "d", &places);
    PyObject *crushed = position ? new_array(state, &bodies->extent, 0, "?", &flags) : NULL;
    PyObject *answer = crushed ? PyTuple_Pack(2, position, crushed) : NULL;
    if (answer && !carry(self, selection, delta, bodies)) Py_CLEAR(answer);
    for (int64_t i = 0; answer && i < bodies->count; i++) {
        ((Vec *)places.buf)[i] = bodies->list.riders[i].position;
        ((uint8_t *)flags.buf)[i] = bodies->list.riders[i].crushed;
    }
    PyBuffer_Release(&places);
    PyBuffer_Release(&flags);
    Py_XDECREF(position);
    Py_XDECREF(crushed);
    return answer;
}

PyObject *carry_bodies(PyObject *self, CALL_PARAMETERS) {
    static const Parameters parameters = {
        4, 4, {"ids", "delta", "position", "size", "mask", "ignore"}};
    State *state = state_of_instance(self);
    Arguments a;
    Vec delta = {0, 0};
    Bodies bodies = {0};
    if (!bind_call("carry", &parameters, 0, THIS_CALL, &a) || !has_up(self, "carry") ||
        !read_point(state, a.at[1], "delta", &delta) || !read_mask(a.at[4], &bodies.list.mask))
        return NULL;
    Batch batch = {.kernel = rider_kernel,
                   .context = &bodies,
                   .operands = {{"position", VALUE_POINT, a.at[2], {0, 0}},
                                {"size", VALUE_BODY_SIZE, a.at[3], {0, 0}},
                                {"ignore", VALUE_ID, unless_none(a.at[5]), {-1, 0}}},
                   .prepare = make_room_for_bodies};
    Selection selection = {0};
    PyObject *answer = read_table(state, a.at[0], "ids", VALUE_ID, &selection.ids)
                           ? run_batch(state, &batch)
                           : NULL;
    if (answer)
        Py_SETREF(answer, bodies.extent.ndim == 0
                              ? carry_one(as_world(self), &selection, delta, &bodies)
                              : carry_many(state, as_world(self), &selection, delta, &bodies));
    selection_free(&selection);
    memory_free(bodies.list.riders);
    return answer;
}
