// move_together and advance. A frame changes the world, so no Python code runs until it is over or
// undone. move_together uses a batch only to read its rows.
#include "python/world.h"

#include "batch/store.h"
#include "step/advance.h"

// A turn is made in small steps, so this bounds their number.
#define MAX_TURN 360000

typedef struct FrameCall FrameCall;
struct FrameCall {
    WorldCall call; // first, for the kernel
    // Checks the rows against the world, and makes the step.
    StepStatus (*step)(WorldObject *self, FrameCall *frame, const StepOutput *output);
    State *state;
    Extent extent;
    int32_t count;
    Result result;
    Block block; // of the result's columns
    List lists[MAX_LISTS];
};

static bool has_row_rules(const Batch *batch) {
    for (int i = 0; i < batch->operand_count; i++)
        if (is_move_rule(batch->operands[i].parameter)) return true;
    return false;
}

static bool make_room_for_requests(Batch *batch, const Input *inputs, const Extent *extent) {
    FrameCall *frame = batch->context;
    int64_t count = extent_rows(extent);
    frame->extent = *extent;
    frame->count = (int32_t)count;
    frame->call.requests = count <= INT32_MAX ? memory_new((size_t)count, sizeof(Request)) : NULL;
    if (!frame->call.requests) return PyErr_NoMemory() != NULL;
    if (!has_row_rules(batch)) return true;
    frame->call.row_rules = memory_new((size_t)count, sizeof(MoveRules));
    return frame->call.row_rules || PyErr_NoMemory();
}

// Unlike the middle of its bounds, this stays the same point of a shape as it turns.
static Vec mean_vertex(const Shape *shape) {
    Vec sum = {0, 0};
    int32_t count = shape_vertex_count(shape);
    for (int32_t i = 0; i < count; i++) sum = vec_add(sum, shape_vertex(shape, i));
    return (Vec){sum.x / count, sum.y / count};
}

static bool check_platform(const World *world, const Shape *shape, Request *request) {
    if ((!vec_is_zero(request->delta) || request->turn != 0) && !check_untracked(world, shape->id))
        return false;
    if (fabs(request->turn) > MAX_TURN)
        return raise_at(PyExc_ValueError, (Origin){.name = "turn"},
                        "shape %lld would turn more than 1,000 times in one frame",
                        (long long)shape->id);
    if (request->pivot.x == LEFT_OUT)
        request->pivot = request->turn != 0 ? mean_vertex(shape) : (Vec){0, 0};
    double arm = box_norm_inf(box_shift(shape->piece.bounds, vec_negate(request->pivot)));
    bool in_range = request->turn == 0
                        ? world_can_translate(world, shape, request->delta)
                        : vec_norm_inf(request->pivot) + (2 * arm) + vec_norm_inf(request->delta) <=
                              MAX_COORDINATE;
    return in_range || raise_at(PyExc_ValueError, (Origin){.name = "deltas"},
                                "would move shape %lld beyond 1e100", (long long)shape->id);
}

// `slots` is room for each row's.
static bool find_shapes(const World *world, FrameCall *frame, int32_t *slots) {
    int32_t found = 0;
    double last = NO_ID;
    bool rising = true;
    for (int32_t row = 0; row < frame->count; row++) {
        Request *request = &frame->call.requests[row];
        request->slot = -1;
        if (request->id == NO_ID) continue;
        request->slot =
            world_find_near(world, id_from(request->id), found ? slots[found - 1] + 1 : -1);
        slots[found++] = request->slot;
        if (request->slot < 0) return raise_unknown_id(request->id);
        const Shape *shape = world_shape(world, request->slot);
        if (!shape_is_body(shape) && !check_platform(world, shape, request)) return false;
        if (request->crowd && !vec_is_zero(request->rules->up))
            return raise_at(PyExc_ValueError, (Origin){.name = "response"},
                            "'crowd' is for a top-down world, with up=(0, 0)");
        rising &= request->id > last;
        last = request->id;
    }
    int32_t distinct = rising ? found : drop_repeated_slots(slots, found);
    if (distinct < 0) return PyErr_NoMemory() != NULL;
    return distinct == found || raise_at(PyExc_ValueError, (Origin){.name = "ids"},
                                         "an id is repeated, and each has a value of its own");
}

static void store_result(void *context, int32_t row, const RowResult *result) {
    const FrameCall *frame = context;
    store_row(&frame->block, row, &move_fields,
              &(MoveRow){result->move, .carried = result->carried});
}

// The collector could run any code, so it waits. From Python 3.12 on it does so by itself.
static bool store_lists(void *context) {
    FrameCall *frame = context;
    bool collecting = PY_VERSION_HEX < 0x030C0000 && PyGC_Disable();
    bool stored = result_set_lists(frame->state, &move_layout, frame->result.object, frame->lists);
    if (collecting) PyGC_Enable();
    return stored;
}

static bool is_ctrl_c_pending(void *host) { return PyOS_InterruptOccurred(); }

static StepStatus step_requests(WorldObject *self, FrameCall *frame, const StepOutput *output) {
    int32_t *slots = memory_new((size_t)frame->count, sizeof *slots);
    if (!slots) return STEP_OUT_OF_MEMORY;
    bool found = find_shapes(&self->world, frame, slots);
    memory_free(slots);
    return found ? world_step(&self->world, frame->call.requests, frame->count, output)
                 : STEP_REFUSED;
}

static StepStatus make_frame(WorldObject *self, FrameCall *frame, const Interrupt *interrupt) {
    List *lists = frame->lists;
    StepOutput output = {&lists[CONTACT_LIST],
                         &lists[SENSED_LIST],
                         &lists[CRUSHED_LIST],
                         store_result,
                         store_lists,
                         frame,
                         interrupt,
                         frame->state->isa};
    StepStatus status = frame->step(self, frame, &output);
    for (int i = 0; i < MAX_LISTS; i++) list_free(&lists[i]);
    return status;
}

static StepStatus run_frame(WorldObject *self, FrameCall *frame, const Interrupt *interrupt) {
    Change change;
    if (!begin_change(self, &change)) return STEP_REFUSED;
    StepStatus status = make_frame(self, frame, interrupt);
    end_change(&change);
    return status;
}

// `cause` names what moves the shapes, for an error.
static bool play_frame(WorldObject *self, FrameCall *frame, const char *cause) {
    for (int i = 0; i < frame->result.count; i++) frame->block.out[i] = frame->result.views[i].buf;
    StepStatus status = run_frame(self, frame, &(Interrupt){is_ctrl_c_pending, NULL});
    // The handler runs once the frame is undone. If it does not raise, the frame starts again.
    if (status == STEP_INTERRUPTED) {
        PyErr_SetInterrupt();
        if (PyErr_CheckSignals() < 0) return false;
        status = run_frame(self, frame, NULL);
    }
    if (status == STEP_OUT_OF_MEMORY) PyErr_NoMemory();
    if (status == STEP_OUT_OF_RANGE)
        raise_at(PyExc_ValueError, (Origin){.name = cause},
                 "would move a body so far that its size is lost in rounding");
    return status == STEP_DONE;
}

METHOD(move_together, "move_together", together_parameters, BATCH,
       "Move bodies and platforms for one frame, and keep their new places in the world.\n\n"
       "Returns `Moves`, with a row for each id. A body, from `add_body`, goes as far as it\n"
       "can. Any other shape is a platform: nothing stops it, and it also turns by `turn`\n"
       "degrees about `pivot`. A body rides its floor, or the shape that `cling` names.\n\n"
       "The other options are those of `move_batch`. In a top-down world `response` may also\n"
       "be 'crowd'. Such bodies give way to each other, so they flow through doors.\n\n"
       "Examples:\n"
       "    >>> world = swept.World(up=(0, 0))\n"
       "    >>> ids = world.add_bodies([(0, 0), (30, 0)], (10, 10))\n"
       "    >>> world.move_together(ids, [(30, 0), (-10, 0)]).position.tolist()\n"
       "    [[15.0, 0.0], [25.0, 0.0]]") {
    FrameCall frame = {.step = step_requests, .state = state_of_instance(self)};
    Batch batch = {.kernel = request_kernel, .context = &frame, .prepare = make_room_for_requests};
    if (!read_batch(frame.state, method, call, &batch) ||
        !choose_up(self, method, false, &frame.call))
        return NULL;
    frame.call.all_crowd = (int)frame.call.rules.response == CROWD_CHOICE;
    if (frame.call.all_crowd) frame.call.rules.response = RESPONSE_SLIDE;
    PyObject *read = run_batch(frame.state, &batch);
    bool done = read &&
                result_open(frame.state, &move_layout, &frame.extent, unless_none(batch.out),
                            &frame.result) &&
                play_frame(as_world(self), &frame, "deltas");
    Py_XDECREF(read);
    memory_free(frame.call.requests);
    memory_free(frame.call.row_rules);
    return result_close(&frame.result, done);
}

// A top-down player is the only body that needs no `up` to say what it rides.
static bool has_rider(const World *world) {
    for (int32_t i = 0; i < dynamic_count(&world->dynamic); i++) {
        const Shape *shape = dynamic_shape(&world->dynamic, i);
        if (!shape_is_removed(shape) && shape_is_body(shape) &&
            !players_find(&world->players, shape->id))
            return true;
    }
    return false;
}

static StepStatus step_tracks(WorldObject *self, FrameCall *frame, const StepOutput *output) {
    if (tracked_count(&self->world) != frame->count) {
        PyErr_SetString(PyExc_RuntimeError, "the world's tracks were changed during advance");
        return STEP_REFUSED;
    }
    if (!self->has_up && frame->count > 0 && has_rider(&self->world)) {
        raise_missing_up("advance");
        return STEP_REFUSED;
    }
    return world_advance(&self->world, self->up, output);
}

static const Parameters no_parameters = {NULL, 0};

METHOD(advance, "advance", no_parameters, 0,
       "Add one to `frame`, and move the shapes that have tracks, as `move_together` would.\n\n"
       "They carry, push and crush bodies. It returns `Moves`, with a row for each such\n"
       "shape, by rising id. Its `crushed` has the ids of the bodies that were left no room.") {
    FrameCall frame = {.step = step_tracks, .state = state_of_instance(self)};
    Bound bound;
    if (!bind_call(method, call, &bound)) return NULL;
    frame.count = tracked_count(begin_read(as_world(self)));
    end_read(as_world(self));
    frame.extent = (Extent){1, {frame.count}};
    bool done = result_open(frame.state, &move_layout, &frame.extent, NULL, &frame.result) &&
                play_frame(as_world(self), &frame, "advance");
    return result_close(&frame.result, done);
}

MethodList together_methods = {&move_together, &advance, NULL};
