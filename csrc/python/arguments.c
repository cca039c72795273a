#include "python/arguments.h"

#include "base/sort.h"
#include "python/inputs.h"

// Where a keyword's value goes, or NULL.
static PyObject **place_of_keyword(const Method *method, PyObject *keyword, Bound *bound) {
    Py_ssize_t length;
    const char *name = PyUnicode_AsUTF8AndSize(keyword, &length);
    if (!name || strlen(name) != (size_t)length) return NULL;
    // From the end, where the options are.
    const Parameter *rows = method->parameters->rows;
    for (int i = method->parameters->count; i-- > 0;)
        if (rows[i].name[0] == name[0] && strcmp(rows[i].name, name) == 0) return &bound->at[i];
    if (method->extras & TAKES_OUT && strcmp(name, "out") == 0) return &bound->out;
    return method->extras & TAKES_THREADS && strcmp(name, "threads") == 0 ? &bound->threads : NULL;
}

static bool takes_positional(const Parameters *parameters, Py_ssize_t count) {
    return count == 0 || (count <= parameters->count &&
                          parameters->rows[count - 1].traits & (REQUIRED | POSITIONAL));
}

bool bind_call(const Method *method, Call call, Bound *bound) {
    const Parameters *parameters = method->parameters;
    if (!takes_positional(parameters, call.positional)) {
        PyErr_Format(PyExc_TypeError, "%s() takes at most %d positional arguments (%zd given)",
                     method->name, count_with_traits(parameters, REQUIRED | POSITIONAL),
                     call.positional);
        return false;
    }
    memset((void *)bound->at, 0, (size_t)parameters->count * sizeof(PyObject *));
    bound->out = bound->threads = NULL;
    for (Py_ssize_t i = 0; i < call.positional; i++) bound->at[i] = call.values[i];
    for (Py_ssize_t i = 0; call.keywords && i < PyTuple_GET_SIZE(call.keywords); i++) {
        PyObject *keyword = PyTuple_GET_ITEM(call.keywords, i);
        PyObject **place = place_of_keyword(method, keyword, bound);
        if (!place || *place) {
            PyErr_Clear();
            PyErr_Format(PyExc_TypeError, "%s() got %s argument %R", method->name,
                         place ? "multiple values for" : "an unexpected keyword", keyword);
            return false;
        }
        *place = call.values[call.positional + i];
    }
    for (Py_ssize_t i = call.positional;
         i < parameters->count && parameters->rows[i].traits & REQUIRED; i++) {
        if (bound->at[i]) continue;
        PyErr_Format(PyExc_TypeError, "%s() is missing the argument '%s'", method->name,
                     parameters->rows[i].name);
        return false;
    }
    return true;
}

bool was_given(Call call, const char *name) {
    for (Py_ssize_t i = 0; call.keywords && i < PyTuple_GET_SIZE(call.keywords); i++)
        if (PyUnicode_CompareWithASCIIString(PyTuple_GET_ITEM(call.keywords, i), name) == 0)
            return call.values[call.positional + i] != Py_Ellipsis;
    return false;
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

static bool read_choice(PyObject *object, const Parameter *parameter, void *place) {
    double index = 0;
    if (!parse_choice(object, (Origin){.name = parameter->name}, parameter->choices, &index))
        return false;
    put_value(VALUE_CHOICE, &index, place);
    return true;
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

static bool read_bits(PyObject *object, const char *name, int64_t lowest, uint32_t *bits) {
    int64_t integer = 0;
    if (!read_integer(object, name, lowest, UINT32_MAX, &integer)) return false;
    *bits = (uint32_t)integer;
    return true;
}

static bool read_ignored(State *state, PyObject *object, const char *name, Filter *filter) {
    filter_ignore_one(filter, NO_ID);
    if (PyLong_Check(object) || (PyIndex_Check(object) && !is_row_sequence(object)))
        return read_integer(object, name, INT64_MIN, INT64_MAX, &filter->ignore);
    Table ids;
    bool read = read_table(state, object, name, VALUE_ID, &ids);
    IdSet *set = read ? memory_new(sizeof(IdSet) + ((size_t)ids.count * sizeof(int64_t)), 1) : NULL;
    if (set) {
        set->count = (size_t)ids.count;
        for (size_t i = 0; i < set->count; i++) set->ids[i] = id_from(ids.values[i]);
        sort_int64(set->ids, set->count);
        filter->also_ignored = set;
    }
    table_free(&ids);
    return read && (set || PyErr_NoMemory());
}

static bool read_one_way(State *state, PyObject *object, const char *name, OneWay *one_way) {
    Vec side = {0, 0};
    *one_way = TWO_WAY;
    if (object == Py_None) return true;
    if (!read_point(state, object, name, &side)) return false;
    for (int i = ONE_WAY_X_HIGH; i <= ONE_WAY_Y_LOW; i++)
        if (vec_equal(side, one_way_direction((OneWay)i))) *one_way = (OneWay)i;
    return *one_way != TWO_WAY ||
           raise_at(PyExc_ValueError, (Origin){.name = name},
                    "must be (0, 1), (0, -1), (1, 0) or (-1, 0), got %R", object);
}

static bool read_slope(State *state, PyObject *object, const char *name, SlopeLimit *limit) {
    double degrees = 0;
    if (!read_value(state, object, name, VALUE_SLOPE, NULL, &degrees)) return false;
    *limit = slope_limit(degrees);
    return true;
}

// Of ground lines: the sign of y.
static bool read_up(State *state, PyObject *object, int *up) {
    Vec direction = {0, 0};
    if (!read_point(state, object, "up", &direction)) return false;
    *up = sign_of(direction.y);
    if (direction.x == 0 && fabs(direction.y) == 1) return true;
    return raise_at(PyExc_ValueError, (Origin){.name = "up"}, "must be (0, 1) or (0, -1), got %R",
                    object);
}

static bool read_hull(State *state, PyObject *object, const char *name, Hull *hull) {
    const Origin origin = {.name = name};
    Table points;
    bool read = read_table(state, object, name, VALUE_POINT, &points);
    if (read && (points.extent.ndim != 1 || points.count < 1 || points.count > MOST_CORE_POINTS))
        read = raise_at(PyExc_ValueError, origin,
                        "expected from 1 to %d offsets, of shape (K, 2), which all rows share",
                        MOST_CORE_POINTS);
    if (read && !hull_init(hull, (const Vec *)points.values, (int)points.count))
        read = raise_at(
            PyExc_ValueError, origin,
            "is not convex: its points must go round once, in order, and turn only one way");
    table_free(&points);
    return read;
}

bool read_option(State *state, const Parameter *parameter, PyObject *object, void *place) {
    const char *name = parameter->name;
    switch (parameter->kind) {
    case VALUE_FLAG:
        return read_flag(object, name, place);
    case VALUE_MASK:
        return read_bits(object, name, LEAST_MASK, place);
    case VALUE_CATEGORY:
        return read_bits(object, name, 1, place);
    case VALUE_IGNORED:
        return read_ignored(state, object, name, place);
    case VALUE_ONE_WAY:
        return read_one_way(state, object, name, place);
    case VALUE_CHOICE:
        return read_choice(object, parameter, place);
    case VALUE_SLOPE:
        return read_slope(state, object, name, place);
    case VALUE_HULL:
        return read_hull(state, object, name, place);
    case VALUE_UP:
        return read_up(state, object, place);
    default:
        Py_UNREACHABLE();
    }
}
