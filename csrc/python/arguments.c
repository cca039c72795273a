#include "python/arguments.h"

// Where a keyword's value goes, or NULL.
static PyObject **place_of(const Parameters *parameters, int extras, PyObject *keyword,
                           Arguments *bound) {
    Py_ssize_t length;
    const char *name = PyUnicode_AsUTF8AndSize(keyword, &length);
    if (!name || strlen(name) != (size_t)length) return NULL;
    for (int i = 0; parameters->names[i]; i++)
        if (parameters->names[i][0] == name[0] && strcmp(parameters->names[i], name) == 0)
            return &bound->at[i];
    if (extras & TAKES_OUT && strcmp(name, "out") == 0) return &bound->out;
    return extras & TAKES_THREADS && strcmp(name, "threads") == 0 ? &bound->threads : NULL;
}

bool bind_keywords(const char *function, const Parameters *parameters, int extras, Call call,
                   Arguments *bound) {
    *bound = (Arguments){0};
    if (call.positional > parameters->positional) {
        PyErr_Format(PyExc_TypeError, "%s() takes at most %d positional arguments (%zd given)",
                     function, parameters->positional, call.positional);
        return false;
    }
    for (Py_ssize_t i = 0; i < call.positional; i++) bound->at[i] = call.values[i];
    for (Py_ssize_t i = 0; call.keywords && i < PyTuple_GET_SIZE(call.keywords); i++) {
        PyObject *keyword = PyTuple_GET_ITEM(call.keywords, i);
        PyObject **place = place_of(parameters, extras, keyword, bound);
        if (!place || *place) {
            PyErr_Clear();
            PyErr_Format(PyExc_TypeError, "%s() got %s argument %R", function,
                         place ? "multiple values for" : "an unexpected keyword", keyword);
            return false;
        }
        *place = call.values[call.positional + i];
    }
    for (int i = 0; i < parameters->required; i++) {
        if (bound->at[i]) continue;
        PyErr_Format(PyExc_TypeError, "%s() is missing the argument '%s'", function,
                     parameters->names[i]);
        return false;
    }
    return true;
}

bool read_flag(PyObject *object, const char *name, bool *flag) {
    if (!object) return true;
    if (!PyBool_Check(object) && (PyUnicode_Check(object) || is_row_sequence(object)))
        return raise_at(PyExc_TypeError, (Origin){.name = name}, "expected True or False, got %s",
                        Py_TYPE(object)->tp_name);
    int truth = PyObject_IsTrue(object);
    *flag = truth > 0;
    return truth >= 0;
}

bool read_choice(PyObject *object, const char *name, const char *const *choices, const char *listed,
                 int *choice) {
    if (!object) return true;
    bool is_text = PyUnicode_Check(object);
    for (*choice = 0; is_text && choices[*choice]; ++*choice)
        if (PyUnicode_CompareWithASCIIString(object, choices[*choice]) == 0) return true;
    return raise_at(is_text ? PyExc_ValueError : PyExc_TypeError, (Origin){.name = name},
                    "expected %s, got %R", listed, object);
}

bool read_integer(PyObject *object, const char *name, int64_t lowest, int64_t highest,
                  int64_t *integer) {
    if (!object) return true;
    if (!PyLong_CheckExact(object) &&
        (!PyIndex_Check(object) || PyBool_Check(object) || is_row_sequence(object)))
        return raise_at(PyExc_TypeError, (Origin){.name = name}, "expected one integer, got %s",
                        Py_TYPE(object)->tp_name);
    int overflow;
    *integer = PyLong_AsLongLongAndOverflow(object, &overflow);
    if (*integer == -1 && PyErr_Occurred()) return false;
    if (!overflow && *integer >= lowest && *integer <= highest) return true;
    return raise_at(PyExc_ValueError, (Origin){.name = name}, "must be from %lld to %lld, got %R",
                    (long long)lowest, (long long)highest, object);
}

bool read_not_negative(const State *state, PyObject *object, const char *name, double *number) {
    if (!read_number(state, object, name, number)) return false;
    return *number >= 0 || raise_at(PyExc_ValueError, (Origin){.name = name},
                                    "must not be negative, got %R", object);
}

bool read_max_slope(const State *state, PyObject *object, double fallback, SlopeLimit *limit) {
    double degrees = fallback;
    if (!read_number(state, object, "max_slope", &degrees)) return false;
    if (degrees < 0 || degrees > 90)
        return raise_at(PyExc_ValueError, (Origin){.name = "max_slope"},
                        "must be from 0 to 90 degrees, got %R", object);
    *limit = slope_limit(degrees);
    return true;
}

bool read_up(const State *state, PyObject *object, bool top_down, int *up) {
    Vec direction = {0, *up};
    if (!object) return true;
    if (!read_point(state, object, "up", &direction)) return false;
    *up = sign_of(direction.y);
    if (direction.x == 0 && direction.y == *up && (*up || top_down)) return true;
    return raise_at(PyExc_ValueError, (Origin){.name = "up"}, "must be (0, 1) or (0, -1)%s, got %R",
                    top_down ? ", or (0, 0) for a top-down world" : "", object);
}
