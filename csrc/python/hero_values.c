// Converting a hero's settings and state, by the tables of hero/tables.h.
#include "python/hero.h"

#include "hero/trajectory.h"
#include "python/pickles.h"

// A type's layout has a letter for each of its members, as in Python's struct module.
#define LAYOUT_bool "?"
#define LAYOUT_uint8_t "B"
#define LAYOUT_int16_t "h"
#define LAYOUT_uint32_t "I"
#define LAYOUT_int64_t "q"
#define LAYOUT_double "d"
#define LAYOUT_Vec "dd"
#define LAYOUT_WallJump "ddi"
#define LAYOUT_Dash "di"
#define LAYOUT_Trajectory "ddddii?"
#define LAYOUT_SpringHeights "dddddddddddddddddddddddddddddddd"

typedef struct {
    const char *name, *layout;
    size_t offset;
    double none;      // for a setting
    const char *role; // for a member of the state
} Member;

#define SETTING_ROW(type, name, none)                                                              \
    {#name, LAYOUT_##type, offsetof(HeroSettings, name), none, NULL},
#define STATE_ROW(type, name, role, condition)                                                     \
    {#name, LAYOUT_##type, offsetof(HeroState, name), 0, #role},

static const Member setting_rows[] = {HERO_SETTINGS(SETTING_ROW)};
static const Member state_rows[] = {HERO_STATE(STATE_ROW)};

// The structs have their widest members first, so there is no padding between any two.
static size_t width_of(char letter) {
    if (letter == 'd' || letter == 'q') return 8;
    if (letter == 'i' || letter == 'I') return 4;
    return letter == 'h' ? 2 : 1;
}

// False if the number does not fit. Only an id may be a negative integer, and then it is -1.
static bool store_number(char letter, double x, void *place) {
    if (letter == 'd') {
        *(double *)place = x;
        return true;
    }
    double most = letter == '?' ? 1 : ldexp(1, (8 * (int)width_of(letter)) - (letter > 'Z')) - 1;
    if (!(x >= (letter == 'q' ? -1 : 0) && x <= lesser(most, 0x1p53) && x == floor(x)))
        return false;
    switch (letter) {
    case '?':
        *(bool *)place = x != 0;
        break;
    case 'B':
        *(uint8_t *)place = (uint8_t)x;
        break;
    case 'h':
        *(int16_t *)place = (int16_t)x;
        break;
    case 'i':
        *(int32_t *)place = (int32_t)x;
        break;
    case 'I':
        *(uint32_t *)place = (uint32_t)x;
        break;
    default:
        *(int64_t *)place = (int64_t)x;
    }
    return true;
}

static PyObject *load_number(char letter, const void *place) {
    switch (letter) {
    case 'd':
        return PyFloat_FromDouble(*(const double *)place);
    case '?':
        return PyBool_FromLong(*(const bool *)place);
    case 'B':
        return PyLong_FromLong(*(const uint8_t *)place);
    case 'h':
        return PyLong_FromLong(*(const int16_t *)place);
    case 'i':
        return PyLong_FromLong(*(const int32_t *)place);
    case 'I':
        return PyLong_FromUnsignedLong(*(const uint32_t *)place);
    default:
        return PyLong_FromLongLong(*(const int64_t *)place);
    }
}

static bool raise_bad_member(const Member *member) {
    PyErr_Format(PyExc_ValueError, "%s is out of range", member->name);
    return false;
}

// `value` is NULL for a setting that is None. No number's magnitude may pass `limit`.
static bool read_member(const Member *member, PyObject *value, double limit, void *owner) {
    Py_ssize_t count = (Py_ssize_t)strlen(member->layout);
    if (value && count > 1 && !(PyTuple_Check(value) && PyTuple_GET_SIZE(value) == count))
        return raise_bad_member(member);
    char *place = (char *)owner + member->offset;
    for (Py_ssize_t i = 0; i < count; place += width_of(member->layout[i++])) {
        char letter = member->layout[i];
        double x = letter == 'd' ? member->none : 0;
        if (value) x = PyFloat_AsDouble(count > 1 ? PyTuple_GET_ITEM(value, i) : value);
        if (x == -1 && PyErr_Occurred()) return false;
        if (!(fabs(x) <= limit) || !store_number(letter, x, place)) return raise_bad_member(member);
    }
    return true;
}

static PyObject *member_value(const Member *member, const void *owner) {
    const char *place = (const char *)owner + member->offset;
    Py_ssize_t count = (Py_ssize_t)strlen(member->layout);
    if (count == 1) return load_number(member->layout[0], place);
    PyObject *tuple = PyTuple_New(count);
    for (Py_ssize_t i = 0; tuple && i < count; place += width_of(member->layout[i++])) {
        PyObject *item = load_number(member->layout[i], place);
        PyTuple_SET_ITEM(tuple, i, item);
        if (!item) Py_CLEAR(tuple);
    }
    return tuple;
}

bool read_hero_settings(PyObject *fields, HeroSettings *settings, bool given[SETTING_COUNT]) {
    Py_ssize_t found = 0;
    for (int i = 0; i < SETTING_COUNT; i++) {
        PyObject *value;
        if (!find_field(fields, setting_rows[i].name, &value)) return false;
        given[i] = value != NULL;
        found += given[i];
        if (!read_member(&setting_rows[i], value == Py_None ? NULL : value, INFINITY, settings))
            return false;
    }
    // A field that Python has and the table lacks would otherwise do nothing.
    return found == PyDict_GET_SIZE(fields) || PyErr_BadArgument();
}

PyObject *hero_state_tuple(const HeroState *state) {
    PyObject *tuple = PyTuple_New(COUNT_OF(state_rows));
    for (int i = 0; tuple && i < COUNT_OF(state_rows); i++) {
        PyObject *item = member_value(&state_rows[i], state);
        PyTuple_SET_ITEM(tuple, i, item);
        if (!item) Py_CLEAR(tuple);
    }
    return tuple;
}

static bool is_possible(const HeroState *state) {
    const Trajectory *trajectory = &state->trajectory;
    return state->mode < MODE_COUNT && (state->walls | state->coyote_walls) < 4 &&
           trajectory->frames <= MOST_TRAJECTORY_FRAMES && trajectory->height >= 0 &&
           (!trajectory->rising ||
            (trajectory->frames >= 1 && trajectory->frames <= trajectory->all_frames));
}

bool read_hero_state(PyObject *tuple, HeroState *state) {
    *state = (HeroState){0};
    if (!PyTuple_Check(tuple) || PyTuple_GET_SIZE(tuple) != COUNT_OF(state_rows))
        return PyErr_BadArgument();
    for (int i = 0; i < COUNT_OF(state_rows); i++)
        if (!read_member(&state_rows[i], PyTuple_GET_ITEM(tuple, i), DBL_MAX, state)) return false;
    if (!is_possible(state)) PyErr_SetString(PyExc_ValueError, "no hero has that state");
    return is_possible(state);
}

PyObject *hero_state_roles(void) {
    PyObject *roles = PyDict_New();
    for (int i = 0; roles && i < COUNT_OF(state_rows); i++)
        roles = with_field(roles, state_rows[i].name, PyUnicode_FromString(state_rows[i].role));
    return roles;
}
