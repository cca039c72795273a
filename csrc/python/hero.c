// A hero's state is updated only between begin_change() and end_change() of its world, so the
// world's guard protects both against other threads.
#include "python/hero.h"

#include "hero/player.h"
#include "hero/trajectory.h"
#include "python/records.h"
#include "python/world.h"

#include <structmember.h>

#define MEMBER(name, type, path) {name, type, offsetof(HeroObject, path), 0, NULL}
#define SETTING(name, type) MEMBER(#name, type, hero.name)
#define STATE(name, type) MEMBER(#name, type, state.name)
#define TRAJECTORY(name, type) MEMBER(#name, type, state.trajectory.name)
// NOLINTBEGIN(bugprone-macro-parentheses): the path to a member cannot have brackets
#define PAIR(name, owner)                                                                          \
    MEMBER(#name "_x", T_DOUBLE, owner.name.x), MEMBER(#name "_y", T_DOUBLE, owner.name.y)
// NOLINTEND(bugprone-macro-parentheses)

// Pickles of a Player store the names of the state's members.
static PyMemberDef members[] = {
    SETTING(top_down, T_BOOL),
    PAIR(size, hero),
    SETTING(radius, T_DOUBLE),
    SETTING(run_speed, T_DOUBLE),
    SETTING(acceleration, T_DOUBLE),
    SETTING(air_acceleration, T_DOUBLE),
    SETTING(jump_height, T_DOUBLE),
    SETTING(min_jump_height, T_DOUBLE),
    SETTING(gravity, T_DOUBLE),
    SETTING(max_fall, T_DOUBLE),
    SETTING(coyote_frames, T_INT),
    SETTING(buffer_frames, T_INT),
    SETTING(air_jumps, T_INT),
    SETTING(wall_slide, T_DOUBLE),
    SETTING(wall_jumps, T_BOOL),
    SETTING(wall_jump_speed, T_DOUBLE),
    SETTING(wall_jump_height, T_DOUBLE),
    SETTING(wall_jump_frames, T_INT),
    SETTING(crouches, T_BOOL),
    SETTING(drops_through, T_BOOL),
    PAIR(crouch_size, hero),
    SETTING(mask, T_UINT),
    SETTING(ladders, T_UINT),
    SETTING(climb_speed, T_DOUBLE),
    SETTING(step_height, T_DOUBLE),
    PAIR(nudge, hero),

    PAIR(position, state),
    PAIR(velocity, state),
    STATE(run, T_DOUBLE),
    STATE(drift, T_DOUBLE),
    TRAJECTORY(height, T_DOUBLE),
    TRAJECTORY(risen, T_DOUBLE),
    MEMBER("sure_height", T_DOUBLE, state.trajectory.min_height),
    TRAJECTORY(first_fall, T_DOUBLE),
    TRAJECTORY(frames, T_INT),
    TRAJECTORY(all_frames, T_INT),
    TRAJECTORY(rising, T_BOOL),
    STATE(floor_id, T_LONGLONG),
    STATE(coyote_left, T_INT),
    STATE(buffer_left, T_INT),
    STATE(lock_left, T_INT),
    STATE(air_jumps_made, T_INT),
    STATE(walls, T_UBYTE),
    STATE(on_floor, T_BOOL),
    STATE(by_ladder, T_BOOL),
    STATE(holds_jump, T_BOOL),
    STATE(crouching, T_BOOL),
    STATE(climbing, T_BOOL),
    {0},
};

static PyObject *hero_new(PyTypeObject *type, PyObject *args, PyObject *keywords) {
    double max_slope;
    PyObject *springs;
    if (!PyArg_ParseTuple(args, "dO!", &max_slope, &PyTuple_Type, &springs)) return NULL;
    Hero hero = {.limit = slope_limit(max_slope)};
    for (int bit = 0; bit < CATEGORY_BITS && bit < PyTuple_GET_SIZE(springs); bit++) {
        hero.spring_heights[bit] = PyFloat_AsDouble(PyTuple_GET_ITEM(springs, bit));
        if (PyErr_Occurred()) return NULL;
        if (hero.spring_heights[bit] > 0) hero.springs |= UINT32_C(1) << bit;
    }
    PyObject *self = type->tp_alloc(type, 0);
    if (self) as_hero(self)->hero = hero;
    return self;
}

// What one call does to a player.
typedef struct {
    WorldObject *world;
    int64_t id;
    enum { UPDATE, PLACE, SET_VELOCITY } kind;
    Vec value;
    Buttons buttons;
    MoveLog log;
    Move move;
} Action;

static StepStatus act_in_change(HeroObject *self, Action *action) {
    World *world = &action->world->world;
    int32_t slot = world_find(world, action->id);
    if (slot < 0 || !shape_is_body(world_shape(world, slot))) {
        PyErr_Format(PyExc_ValueError, "the player's body, id %lld, is no longer in its world",
                     (long long)action->id);
        return STEP_REFUSED;
    }
    Player player = player_of(&self->hero, world, action->world->up.y > 0 ? 1 : -1, slot);
    if (action->kind == UPDATE)
        return player_update(&player, &self->state, action->buttons, action->log, &action->move);
    if (action->kind == PLACE) return player_place(&player, &self->state, action->value);
    hero_set_velocity(&player.scene, &self->state, action->value);
    return STEP_DONE;
}

// Applies an action. `args` begins with the world and the id of the player's body.
static bool act(PyObject *self, PyObject *const *args, Action *action) {
    if (!Py_IS_TYPE(args[0], state_of_instance(self)->world_type)) return PyErr_BadArgument();
    action->world = as_world(args[0]);
    Change change;
    if (!read_integer(args[1], "id", 0, INT64_MAX, &action->id) ||
        !begin_change(action->world, &change))
        return false;
    StepStatus status = act_in_change(as_hero(self), action);
    end_change(&change);
    if (status == STEP_OUT_OF_MEMORY) PyErr_NoMemory();
    if (status == STEP_OUT_OF_RANGE)
        PyErr_SetString(PyExc_ValueError,
                        "the player's position would be so far out that its size is lost in "
                        "rounding");
    return status == STEP_DONE;
}

// Reads an axis, which is -1, 0 or 1. With a `lowest` of 0 it reads a button, which is 0 or 1.
static bool read_button(PyObject *object, const char *name, int lowest, int *button) {
    double value = PyBool_Check(object) ? object == Py_True : 0;
    bool is_number = PyBool_Check(object) || parse_small_int(object, &value);
    if (!is_number) {
        value = PyFloat_AsDouble(object);
        is_number = !PyErr_Occurred();
        if (!is_number && !PyErr_ExceptionMatches(PyExc_TypeError)) return false;
        PyErr_Clear();
    }
    bool is_legal = is_number && (value == lowest || value == 0 || value == 1);
    if (is_legal) *button = (int)value;
    if (!is_legal)
        PyErr_Format(is_number ? PyExc_ValueError : PyExc_TypeError, "%s must be %s, got %R", name,
                     lowest < 0 ? "-1, 0 or 1" : "true or false", object);
    return is_legal;
}

static PyObject *play(PyObject *self, PyObject *const *args) {
    bool top_down = as_hero(self)->hero.top_down;
    int run, jump, vertical;
    if (!read_button(args[2], top_down ? "x" : "run", -1, &run) ||
        !read_button(args[3], "jump", 0, &jump) ||
        !read_button(args[4], top_down ? "y" : "vertical", -1, &vertical))
        return NULL;
    ListEntry first_contacts[8], first_sensed[8];
    List lists[MAX_LISTS] = {[CONTACT_LIST] = LIST_ON(first_contacts),
                             [SENSED_LIST] = LIST_ON(first_sensed)};
    Action action = {.kind = UPDATE,
                     .buttons = {run, vertical, jump != 0},
                     .log = {&lists[CONTACT_LIST], .sensed = &lists[SENSED_LIST]}};
    PyObject *move =
        act(self, args, &action) ? new_move(state_of_instance(self), &action.move, lists) : NULL;
    for (int i = 0; i < MAX_LISTS; i++) list_free(&lists[i]);
    return move;
}

static PyObject *set_point(PyObject *self, PyObject *const *args, bool is_position) {
    Action action = {.kind = is_position ? PLACE : SET_VELOCITY};
    const char *name = is_position ? "position" : "velocity";
    return read_point(state_of_instance(self), args[2], name, &action.value) &&
                   act(self, args, &action)
               ? Py_NewRef(Py_None)
               : NULL;
}

static bool has_arguments(Py_ssize_t count, Py_ssize_t wanted) {
    return count == wanted || PyErr_BadArgument();
}

static PyObject *update(PyObject *self, PyObject *const *args, Py_ssize_t count) {
    RETURN_WITH_SUBNORMALS(has_arguments(count, 5) ? play(self, args) : NULL);
}

static PyObject *place(PyObject *self, PyObject *const *args, Py_ssize_t count) {
    RETURN_WITH_SUBNORMALS(has_arguments(count, 3) ? set_point(self, args, true) : NULL);
}

static PyObject *set_velocity(PyObject *self, PyObject *const *args, Py_ssize_t count) {
    RETURN_WITH_SUBNORMALS(has_arguments(count, 3) ? set_point(self, args, false) : NULL);
}

// Calls a formula of hero/trajectory.h, so that Python needs no copy of it.
static PyObject *call_formula(double (*formula)(double, double), PyObject *args) {
    double value, gravity;
    return PyArg_ParseTuple(args, "dd", &value, &gravity)
               ? PyFloat_FromDouble(formula(value, gravity))
               : NULL;
}

static PyObject *frames_to_rise_entry(PyObject *unused, PyObject *args) {
    return call_formula(frames_to_rise, args);
}

static PyObject *height_from_speed_entry(PyObject *unused, PyObject *args) {
    return call_formula(height_from_speed, args);
}

#define FAST_METHOD(name) {#name, (PyCFunction)(void (*)(void))(name), METH_FASTCALL, NULL}

static PyMethodDef methods[] = {
    FAST_METHOD(update),
    FAST_METHOD(place),
    FAST_METHOD(set_velocity),
    {"frames_to_rise", frames_to_rise_entry, METH_VARARGS | METH_STATIC, NULL},
    {"height_from_speed", height_from_speed_entry, METH_VARARGS | METH_STATIC, NULL},
    END_OF_METHODS};

bool add_hero_type(PyObject *module, State *state) {
    PyType_Slot slots[] = {{Py_tp_new, (void *)hero_new},
                           {Py_tp_dealloc, (void *)free_instance},
                           {Py_tp_members, members},
                           {Py_tp_methods, methods},
                           {0}};
    PyType_Spec spec = {"swept._core._Hero", sizeof(HeroObject), 0,
                        Py_TPFLAGS_DEFAULT | Py_TPFLAGS_IMMUTABLETYPE, slots};
    return add_type(module, &spec, &state->hero_type);
}
