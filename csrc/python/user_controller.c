#include "python/user_controller.h"

#include "python/values.h"

// A held input that takes the box nowhere new for this many frames is taken to be doing nothing.
// Some limit is needed, because a state with a counter changes for ever.
enum { MOST_FRAMES_WITHOUT_PROGRESS = 60 };

// What the search holds in place of the user's object.
typedef struct {
    int64_t index; // the object's index in `kept`, or the complement of its index in `recent`
    uint64_t cell;
    Box covered; // around the boxes of this state and of its latest ancestors in the same cell
} UserState;

// A borrowed reference.
static PyObject *object_of(const UserController *self, const UserState *state) {
    return state->index < 0 ? PyList_GetItem(self->recent, (Py_ssize_t)~state->index)
                            : PyList_GetItem(self->kept, (Py_ssize_t)state->index);
}

static bool find_cell(const UserController *self, PyObject *object, uint64_t *cell) {
    PyObject *key =
        self->key == Py_None ? Py_NewRef(object) : PyObject_CallOneArg(self->key, object);
    PyObject *next = key ? PyLong_FromSsize_t(PyDict_GET_SIZE(self->cells)) : NULL;
    PyObject *number = next ? PyDict_SetDefault(self->cells, key, next) : NULL;
    if (number) *cell = cell_with(1, (uint64_t)PyLong_AsSsize_t(number));
    Py_XDECREF(next);
    Py_XDECREF(key);
    return number != NULL;
}

static bool describe(const UserController *self, PyObject *object, StateInfo *info) {
    *info = (StateInfo){.is_grounded = true, .is_at_rest = true};
    PyObject *box = PyObject_CallOneArg(self->box, object);
    bool described = box &&
                     read_value(self->state, box, "the controller's box(state)", VALUE_BOX, NULL,
                                (double *)&info->box) &&
                     find_cell(self, object, &info->cell);
    Py_XDECREF(box);
    return described;
}

// Stores the result of the user's start() or step() in `recent`. Steals the reference to `object`,
// which is NULL if the call raised.
static StepOutcome store_state(UserController *self, PyObject *object, int index, UserState *state,
                               StateInfo *info) {
    if (!object || PyList_SetItem(self->recent, index, object) < 0) return STEP_FAILED;
    if (object == Py_None) return STEP_KILLS;
    if (!describe(self, object, info)) return STEP_FAILED;
    *state = (UserState){~(int64_t)index, info->cell, info->box};
    return STEP_MADE;
}

static bool enter(Controller *controller, Locks open, int32_t frame) {
    UserController *self = (UserController *)controller;
    if (open == self->open) return true;
    self->open = open;
    PyObject *answer = PyObject_CallFunction(self->open_doors, "K", (unsigned long long)open);
    Py_XDECREF(answer);
    return answer != NULL;
}

static StepOutcome start(Controller *controller, Vec position, void *state, StateInfo *info) {
    UserController *self = (UserController *)controller;
    PyObject *object = PyObject_CallFunction(self->start, "((dd))", position.x, position.y);
    return store_state(self, object, controller->input_count, state, info);
}

static int choose(Controller *controller, const void *state, Arrival arrival, uint16_t *inputs) {
    int count = arrival.repeats ? 1 : controller->input_count;
    for (int i = 0; i < count; i++) inputs[i] = (uint16_t)(arrival.repeats ? arrival.input : i);
    return count;
}

// A new reference, or NULL with an exception.
static PyObject *call_step(const UserController *self, PyObject *object, int input) {
    PyObject *arguments[] = {object, PyTuple_GET_ITEM(self->inputs, input)};
    return object ? PyObject_Vectorcall(self->step, arguments, 2, NULL) : NULL;
}

// 1 if two states are equal, 0 if not, or -1 with an exception. Only a key has to be hashable. An
// unhashable state, such as an array, may have an == that gives no truth value, so it is not asked.
static int are_equal(PyObject *a, PyObject *b) {
    if (a == b) return 1;
    if (PyObject_Hash(a) != -1) return PyObject_RichCompareBool(a, b, Py_EQ);
    if (!PyErr_ExceptionMatches(PyExc_TypeError)) return -1;
    PyErr_Clear();
    return 0;
}

// For a step that stayed in its parent's cell: 1 if holding its input changes the key or takes the
// box somewhere new, 0 if not, or -1 with an exception. It looks ahead, because a game that keeps
// whole pixels, or has a wind-up, leaves its box still for some frames. Those frames become states
// of the search only if they lead somewhere.
static int makes_progress(UserController *self, const UserState *parent, PyObject *parent_object,
                          const UserState *child, int input) {
    if (!box_contains(parent->covered, child->covered)) return 1;
    PyObject *before = Py_NewRef(parent_object), *now = Py_NewRef(object_of(self, child));
    int progress = 0;
    for (int frame = 1; progress == 0 && frame < MOST_FRAMES_WITHOUT_PROGRESS; frame++) {
        int is_still = are_equal(before, now);
        if (is_still != 0) {
            progress = is_still < 0 ? -1 : 0;
            break;
        }
        Py_DECREF(before);
        before = now;
        now = call_step(self, before, input);
        if (now == Py_None) break;
        StateInfo info;
        progress = now && describe(self, now, &info)
                       ? info.cell != parent->cell || !box_contains(parent->covered, info.box)
                       : -1;
    }
    Py_DECREF(before);
    Py_XDECREF(now);
    return progress;
}

static StepOutcome step(Controller *controller, const void *state, int input, void *next,
                        StateInfo *info) {
    UserController *self = (UserController *)controller;
    UserState parent = *(const UserState *)state, *child = next;
    // Storing the child may release a parent that was never kept.
    PyObject *object = Py_XNewRef(object_of(self, &parent));
    StepOutcome outcome = store_state(self, call_step(self, object, input), input, child, info);
    if (outcome == STEP_MADE && child->cell == parent.cell) {
        int progress = makes_progress(self, &parent, object, child, input);
        if (progress < 0) outcome = STEP_FAILED;
        info->in_transit = progress > 0;
        child->covered = box_union(parent.covered, info->box);
    }
    Py_XDECREF(object);
    return outcome;
}

static bool keep(Controller *controller, void *state) {
    UserController *self = (UserController *)controller;
    UserState *kept = state;
    if (kept->index >= 0) return true;
    if (PyList_Append(self->kept, object_of(self, kept)) < 0) return false;
    kept->index = PyList_GET_SIZE(self->kept) - 1;
    return true;
}

bool user_controller_open(UserController *self, State *state, PyObject *description) {
    self->state = state;
    if (!PyArg_ParseTuple(description, "OOOOO!O!O!O", &self->start, &self->step, &self->box,
                          &self->key, &PyTuple_Type, &self->inputs, &PyDict_Type, &self->cells,
                          &PyList_Type, &self->kept, &self->open_doors))
        return false;
    Py_ssize_t count = PyTuple_GET_SIZE(self->inputs);
    if (count > MOST_INPUTS) {
        PyErr_Format(PyExc_ValueError, "the controller has %zd inputs, and %d is the most", count,
                     MOST_INPUTS);
        return false;
    }
    self->controller = (Controller){.state_size = sizeof(UserState),
                                    .input_count = (int)count,
                                    .resizes = true,
                                    .enter = enter,
                                    .start = start,
                                    .choose = choose,
                                    .step = step,
                                    .keep = keep};
    self->recent = PyList_New(count + 1);
    for (Py_ssize_t i = 0; self->recent && i <= count; i++)
        PyList_SET_ITEM(self->recent, i, Py_NewRef(Py_None));
    return self->recent != NULL;
}
