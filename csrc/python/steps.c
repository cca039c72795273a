// ground_step and slope_move.
#include "python/arguments.h"
#include "python/driver.h"
#include "python/ground.h"
#include "python/records.h"

#include "batch/kernels.h"

// Both have their parameters in these places.
enum { POSITION, MOVE, GROUND, SIZE, ANCHOR, UP, RESPONSE, NEW_SIZE, MAX_SLOPE = NEW_SIZE, STICK };
static const Parameters step_parameters = {
    3, 3, {"position", "delta", "ground", "size", "anchor", "up", "response", "new_size"}};
static const Parameters slope_parameters = {
    3, 3, {"position", "dx", "ground", "size", "anchor", "up", "response", "max_slope", "stick"}};

static bool read_step_rules(const State *state, const Arguments *a, GroundRules *rules) {
    static const char *const responses[] = {"stop", "reset", NULL};
    int reset = 0;
    *rules = (GroundRules){.up = 1};
    if (!read_up(state, a->at[UP], false, &rules->up) ||
        !read_choice(a->at[RESPONSE], "response", responses, "'stop' or 'reset'", &reset))
        return false;
    rules->reset = reset;
    return true;
}

static bool read_slope_rules(const State *state, const Arguments *a, GroundRules *rules) {
    static const char *const responses[] = {"slide", "reset", NULL};
    int reset = 0;
    *rules = (GroundRules){.up = 1};
    if (!read_up(state, a->at[UP], false, &rules->up) ||
        !read_choice(a->at[RESPONSE], "response", responses, "'slide' or 'reset'", &reset))
        return false;
    rules->reset = reset;
    return read_max_slope(state, a->at[MAX_SLOPE], 90, &rules->limit) &&
           read_flag(a->at[STICK], "stick", &rules->stick);
}

typedef struct {
    Vec position, size, anchor;
} Object;

static bool read_object(const State *state, const Arguments *a, Object *object) {
    *object = (Object){.anchor = {0.5, 0.5}};
    return read_point(state, a->at[POSITION], "position", &object->position) &&
           read_pair(state, a->at[SIZE], "size", VALUE_SIZE, NULL, &object->size) &&
           read_point(state, a->at[ANCHOR], "anchor", &object->anchor);
}

// The anchor's offset is a coordinate too, and has the same limit.
static bool read_offset(Vec anchor, Vec size, Vec *offset) {
    *offset = vec_mul(anchor, size);
    return !offset_fault(anchor, size) ||
           raise_fault((Origin){.name = "anchor"}, VALUE_ANCHOR, FAULT_FAR_ANCHOR,
                       (double[]){anchor.x, anchor.y});
}

static PyObject *call_ground_step(PyObject *module, CALL_PARAMETERS) {
    State *state = state_of_module(module);
    Arguments a;
    GroundRules rules;
    Object object;
    Vec delta = {0, 0}, offset, new_offset;
    if (!bind_call("ground_step", &step_parameters, 0, THIS_CALL, &a) ||
        !read_object(state, &a, &object) || !read_point(state, a.at[MOVE], "delta", &delta) ||
        !read_step_rules(state, &a, &rules))
        return NULL;
    Vec new_size = object.size;
    if (!read_pair(state, unless_none(a.at[NEW_SIZE]), "new_size", VALUE_SIZE, NULL, &new_size) ||
        !read_offset(object.anchor, object.size, &offset) ||
        !read_offset(object.anchor, new_size, &new_offset))
        return NULL;
    Ground scratch = {0};
    rules.ground = read_ground(state, a.at[GROUND], false, &scratch);
    PyObject *step =
        rules.ground
            ? new_step(state, ground_step(&rules, object.position, delta, offset, new_offset))
            : NULL;
    ground_free(&scratch);
    return step;
}

static PyObject *call_slope_move(PyObject *module, CALL_PARAMETERS) {
    State *state = state_of_module(module);
    Arguments a;
    GroundRules rules;
    Object object;
    Vec offset;
    double dx = 0;
    if (!bind_call("slope_move", &slope_parameters, 0, THIS_CALL, &a) ||
        !read_object(state, &a, &object) || !read_number(state, a.at[MOVE], "dx", &dx) ||
        !read_slope_rules(state, &a, &rules) || !read_offset(object.anchor, object.size, &offset))
        return NULL;
    Ground scratch = {0};
    rules.ground = read_ground(state, a.at[GROUND], false, &scratch);
    PyObject *step =
        rules.ground ? new_step(state, slope_move(&rules, object.position, dx, offset)) : NULL;
    ground_free(&scratch);
    return step;
}

static PyObject *run_on_ground(State *state, const Arguments *a, GroundRules *rules, Batch *batch) {
    Ground scratch = {0};
    rules->ground = read_ground(state, a->at[GROUND], true, &scratch);
    batch->context = rules;
    batch->layout = &step_layout;
    batch->out = a->out;
    batch->threads = a->threads;
    batch->operands[0] = (Operand){"position", VALUE_POINT, a->at[POSITION], {0, 0}};
    batch->operands[2] = (Operand){"size", VALUE_SIZE, a->at[SIZE], {0, 0}};
    batch->operands[3] = (Operand){"anchor", VALUE_ANCHOR, a->at[ANCHOR], {0.5, 0.5}};
    PyObject *steps = rules->ground ? run_batch(state, batch) : NULL;
    ground_free(&scratch);
    return steps;
}

static PyObject *call_ground_step_batch(PyObject *module, CALL_PARAMETERS) {
    State *state = state_of_module(module);
    Arguments a;
    GroundRules rules;
    if (!bind_call("ground_step_batch", &step_parameters, BATCH, THIS_CALL, &a) ||
        !read_step_rules(state, &a, &rules))
        return NULL;
    Batch batch = {.kernel = ground_step_kernel};
    batch.operands[1] = (Operand){"delta", VALUE_POINT, a.at[MOVE], {0, 0}};
    if (unless_none(a.at[NEW_SIZE]))
        batch.operands[4] = (Operand){"new_size", VALUE_NEW_SIZE, a.at[NEW_SIZE], {0, 0}};
    return run_on_ground(state, &a, &rules, &batch);
}

static PyObject *call_slope_move_batch(PyObject *module, CALL_PARAMETERS) {
    State *state = state_of_module(module);
    Arguments a;
    GroundRules rules;
    if (!bind_call("slope_move_batch", &slope_parameters, BATCH, THIS_CALL, &a) ||
        !read_slope_rules(state, &a, &rules))
        return NULL;
    Batch batch = {.kernel = slope_move_kernel};
    batch.operands[1] = (Operand){"dx", VALUE_NUMBER, a.at[MOVE], {0, 0}};
    return run_on_ground(state, &a, &rules, &batch);
}

#define STEP_SIGNATURE                                                                             \
    "($module, position, delta, ground, *, size=(0, 0), new_size=None, anchor=(0.5, 0.5), up=(0, " \
    "1), response='stop'"
#define SLOPE_SIGNATURE                                                                            \
    "($module, position, dx, ground, *, size=(0, 0), anchor=(0.5, 0.5), up=(0, 1), max_slope=90, " \
    "stick=False, response='slide'"

PyMethodDef ground_functions[] = {
    FAST_METHOD("ground_step", call_ground_step,
                "ground_step" STEP_SIGNATURE ")\n--\n\n"
                "Move an object by delta, and stop its anchor at the first ground line: a Step.\n\n"
                "The anchor is position + anchor * size, and ends at position + delta + anchor *\n"
                "new_size. ground is a segment, a polyline, segments or a Ground. With\n"
                "response='reset', a hit puts the anchor back where it began."),
    FAST_METHOD(
        "slope_move", call_slope_move,
        "slope_move" SLOPE_SIGNATURE ")\n--\n\n"
        "Move an object's anchor dx along x, turning along the lines that it meets: a Step.\n\n"
        "The path's length is abs(dx). A line steeper than max_slope degrees stops it. With\n"
        "stick it follows descents too. response='reset' makes the whole move or none."),
    FAST_METHOD("ground_step_batch", call_ground_step_batch,
                "ground_step_batch" STEP_SIGNATURE
                ", out=None, threads=None)\n--\n\n" BATCH_DOC("ground_step", "Steps")),
    FAST_METHOD("slope_move_batch", call_slope_move_batch,
                "slope_move_batch" SLOPE_SIGNATURE
                ", out=None, threads=None)\n--\n\n" BATCH_DOC("slope_move", "Steps")),
    END_OF_METHODS,
};
