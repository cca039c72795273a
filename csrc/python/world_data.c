// The game's own objects on a World's shapes: the argument `data`, and `data_of`.
#include "python/world.h"

// Stops one item past `count`, since an iterator may never end.
static PyObject *first_items(PyObject *iterable, int64_t count) {
    PyObject *iterator = PyObject_GetIter(iterable);
    PyObject *items = iterator ? PyList_New(0) : NULL;
    while (items && PyList_GET_SIZE(items) <= count) {
        PyObject *item = PyIter_Next(iterator);
        if (item ? PyList_Append(items, item) < 0 : PyErr_Occurred() != NULL) Py_CLEAR(items);
        if (!item) break;
        Py_DECREF(item);
    }
    Py_XDECREF(iterator);
    return items;
}

bool read_data(PyObject *object, int64_t count, const char *noun, PyObject **list) {
    const Origin origin = {.name = "data"};
    *list = NULL;
    if (!unless_none(object)) return true;
    if (!Py_TYPE(object)->tp_iter && !PySequence_Check(object))
        return raise_at(PyExc_TypeError, origin,
                        "expected an iterable with one object for each of the %lld %s, got %s; "
                        "[data] * %lld gives them all the same",
                        (long long)count, noun, Py_TYPE(object)->tp_name, (long long)count);
    *list = first_items(object, count);
    if (!*list) return false;
    Py_ssize_t found = PyList_GET_SIZE(*list);
    return found == count ||
           raise_at(PyExc_ValueError, origin,
                    "expected one object for each of the %lld %s, got %s%zd", (long long)count,
                    noun, found > count ? "more than " : "", found - (found > count));
}

// Checks the ids and takes the table in one read, so that both are of the same moment.
static bool share_data_of(WorldObject *self, const Table *ids, DataTable *data) {
    const World *world = begin_read(self);
    int64_t i = 0;
    while (i < ids->count &&
           (ids->values[i] == NO_ID || world_find(world, id_from(ids->values[i])) >= 0))
        i++;
    *data = data_table_share(&self->data);
    end_read(self);
    return i == ids->count || raise_unknown_id(ids->values[i]);
}

static PyObject *objects_of(const DataTable *data, const Table *ids) {
    if (ids->extent.ndim == 0) return Py_NewRef(data_table_get(data, id_from(ids->values[0])));
    PyObject *list = PyList_New((Py_ssize_t)ids->count);
    for (Py_ssize_t i = 0; list && i < ids->count; i++)
        PyList_SET_ITEM(list, i, Py_NewRef(data_table_get(data, id_from(ids->values[i]))));
    return list;
}

typedef struct {
    void *ids;
} DataCall;

PARAMETER_TABLE(data_of_parameters, PARAMETER(DataCall, "ids", VALUE_OBJECT, ids, REQUIRED));

METHOD(data_of_shapes, "data_of", data_of_parameters, 0,
       "Return the object that a shape was given as `data`, or a list of them for many ids.\n\n"
       "A shape with no data gives None, and so does an id of -1.") {
    State *state = state_of_instance(self);
    DataCall a;
    if (!read_call(state, method, call, &a)) return NULL;
    Table ids;
    DataTable data = {0};
    PyObject *answer = read_table(state, a.ids, "ids", VALUE_ID, &ids) &&
                               share_data_of(as_world(self), &ids, &data)
                           ? objects_of(&data, &ids)
                           : NULL;
    data_table_release(&data);
    table_free(&ids);
    return answer;
}

MethodList data_methods = {&data_of_shapes, NULL};
