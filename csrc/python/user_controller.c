// To the search, a state is an int64_t: its place in `kept`, or the complement of that in `recent`.
#include "python/user_controller.h"

#include "python/values.h"

// Borrowed.
static PyObject *object_of(const UserController *self, const void *state) {
    int64_t place = *(const int64_t *)state;
    return place < 0 ? PyList_GetItem(self->recent, (Py_ssize_t)~place)
                     : PyList_GetItem(self->kept, (Py_ssize_t)place);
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

// Takes over `object`, which is what the user's code gave, or NULL if that raised.
static StepOutcome take_state(UserController *self, PyObject *object, int place, void *state,
                              Sight *sight) {
    if (!object || PyList_SetItem(self->recent, place, object) < 0) return STEP_FAILED;
    if (object == Py_None) return STEP_KILLS;
    *(int64_t *)state = ~(int64_t)place;
    *sight = (Sight){.is_foothold = true};
    PyObject *box = PyObject_CallOneArg(self->box, object);
    bool known = box &&
                 read_value(self->state, box, "the controller's box(state)", VALUE_BOX, NULL,
                            (double *)&sight->box) &&
                 find_cell(self, object, &sight->cell);
    Py_XDECREF(box);
    return known ? STEP_MADE : STEP_FAILED;
}

static StepOutcome start(Controller *controller, Vec position, void *state, Sight *sight) {
    UserController *self = (UserController *)controller;
    PyObject *object = PyObject_CallFunction(self->start, "((dd))", position.x, position.y);
    return take_state(self, object, controller->input_count, state, sight);
}

static int choose(Controller *controller, const void *state, int only, uint16_t *inputs) {
    for (int i = 0; i < controller->input_count; i++) inputs[i] = (uint16_t)i;
    return controller->input_count;
}

static StepOutcome step(Controller *controller, const void *state, int input, void *next,
                        Sight *sight) {
    UserController *self = (UserController *)controller;
    PyObject *arguments[] = {object_of(self, state), PyTuple_GET_ITEM(self->inputs, input)};
    PyObject *object = arguments[0] ? PyObject_Vectorcall(self->step, arguments, 2, NULL) : NULL;
    return take_state(self, object, input, next, sight);
}

static bool keep(Controller *controller, void *state) {
    UserController *self = (UserController *)controller;
    if (*(int64_t *)state >= 0) return true;
    if (PyList_Append(self->kept, object_of(self, state)) < 0) return false;
    *(int64_t *)state = PyList_GET_SIZE(self->kept) - 1;
    return true;
}

bool user_controller_open(UserController *self, State *state, PyObject *description) {
    double sky;
    self->state = state;
    if (!PyArg_ParseTuple(description, "OOOOO!O!O!d", &self->start, &self->step, &self->box,
                          &self->key, &PyTuple_Type, &self->inputs, &PyDict_Type, &self->cells,
                          &PyList_Type, &self->kept, &sky))
        return false;
    Py_ssize_t count = PyTuple_GET_SIZE(self->inputs);
    if (count > MOST_INPUTS) {
        PyErr_Format(PyExc_ValueError, "the controller has %zd inputs, and %d is the most", count,
                     MOST_INPUTS);
        return false;
    }
    self->controller = (Controller){.state_size = sizeof(int64_t),
                                    .input_count = (int)count,
                                    .resizes = true,
                                    .sky = sky,
                                    .start = start,
                                    .choose = choose,
                                    .step = step,
                                    .keep = keep};
    self->recent = PyList_New(count + 1);
    for (Py_ssize_t i = 0; self->recent && i <= count; i++)
        PyList_SET_ITEM(self->recent, i, Py_NewRef(Py_None));
    return self->recent != NULL;
}
