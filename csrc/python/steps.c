// ground_step and slope_move.
#include "python/driver.h"
#include "python/ground.h"
#include "python/records.h"

#include "batch/kernels.h"

// The anchor's offset is a coordinate too, and has the same limit.
INLINE bool check_offset(const GroundCall *a, Vec offset) {
    return vec_norm_inf(offset) <= MAX_COORDINATE ||
           raise_fault((Origin){.name = "anchor"}, VALUE_ANCHOR, FAULT_FAR_ANCHOR,
                       (double[]){a->anchor.x, a->anchor.y});
}

// Completes the rules. `scratch` is as for read_ground().
INLINE bool read_lines_of(State *state, GroundCall *a, bool indexed, Ground *scratch) {
    a->rules.reset = a->response != 0;
    a->rules.ground = read_ground(state, a->lines, indexed, scratch);
    return a->rules.ground != NULL;
}

METHOD(call_ground_step, "ground_step", ground_step_parameters, 0,
       "Move an object by `delta`, and stop it where its anchor point meets the ground.\n\n"
       "Returns a `Step`. Only the anchor collides. It starts at `position + anchor * size`,\n"
       "and heads for `position + delta + anchor * new_size`. `ground` is a segment, a\n"
       "polyline, an array of segments or a `Ground`. With `response='reset'`, a hit puts the\n"
       "anchor back where it began.\n\n"
       "Examples:\n"
       "    >>> hill = [(-10, 0), (0, 0), (8, 6)]\n"
       "    >>> swept.ground_step((4, 50), (0, -100), hill).position\n"
       "    (4.0, 3.0)") {
    State *state = state_of_module(self);
    GroundCall a;
    a.rules = (GroundRules){0};
    if (!read_call(state, method, call, &a)) return NULL;
    Vec offset = anchor_offset(&a), new_offset = new_anchor_offset(&a);
    if (!check_offset(&a, offset) || !check_offset(&a, new_offset)) return NULL;
    Ground scratch = {0};
    PyObject *step =
        read_lines_of(state, &a, false, &scratch)
            ? new_step(state, ground_step(&a.rules, a.position, a.delta, offset, new_offset))
            : NULL;
    ground_free(&scratch);
    return step;
}

METHOD(call_slope_move, "slope_move", slope_move_parameters, 0,
       "Walk an object's anchor point `dx` along x, following the slopes that it meets.\n\n"
       "Returns a `Step`. The length of the path is `abs(dx)`. A line that is steeper than\n"
       "`max_slope` degrees stops it. With `stick` it also follows the ground downhill. With\n"
       "`response='reset'` it makes the whole move or none of it. `ground`, `size` and\n"
       "`anchor` are as in `ground_step`.\n\n"
       "Examples:\n"
       "    >>> hill = [(-10, 0), (0, 0), (8, 6)]\n"
       "    >>> swept.slope_move((-5, 0), 10, hill).position\n"
       "    (4.0, 3.0)") {
    State *state = state_of_module(self);
    GroundCall a;
    a.rules = (GroundRules){0};
    if (!read_call(state, method, call, &a) || !check_offset(&a, anchor_offset(&a))) return NULL;
    Ground scratch = {0};
    PyObject *step =
        read_lines_of(state, &a, false, &scratch)
            ? new_step(state, slope_move(&a.rules, a.position, a.dx, anchor_offset(&a)))
            : NULL;
    ground_free(&scratch);
    return step;
}

static PyObject *ground_batch(PyObject *module, const Method *method, Call call, Kernel kernel) {
    State *state = state_of_module(module);
    GroundCall a = {0};
    Batch batch = {.kernel = kernel, .context = &a, .layout = &step_layout};
    if (!read_batch(state, method, call, &batch)) return NULL;
    Ground scratch = {0};
    PyObject *steps = read_lines_of(state, &a, true, &scratch) ? run_batch(state, &batch) : NULL;
    ground_free(&scratch);
    return steps;
}

METHOD(call_ground_step_batch, "ground_step_batch", ground_step_parameters, BATCH,
       BATCH_DOC("ground_step", "Steps")) {
    return ground_batch(self, method, call, ground_step_kernel);
}

METHOD(call_slope_move_batch, "slope_move_batch", slope_move_parameters, BATCH,
       BATCH_DOC("slope_move", "Steps")) {
    return ground_batch(self, method, call, slope_move_kernel);
}

MethodList ground_functions = {&call_ground_step, &call_slope_move, &call_ground_step_batch,
                               &call_slope_move_batch, NULL};
