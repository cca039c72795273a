#include "python/pickles.h"

PyObject *call_pickles(const char *function, PyTypeObject *type, PyObject *first,
                       PyObject *second) {
    PyObject *module = PyImport_ImportModule("swept._pickles");
    PyObject *callable = module ? PyObject_GetAttrString(module, function) : NULL;
    PyObject *name = callable ? PyType_GetName(type) : NULL;
    PyObject *answer =
        name ? PyObject_CallFunctionObjArgs(callable, name, first, second, NULL) : NULL;
    Py_XDECREF(name);
    Py_XDECREF(callable);
    Py_XDECREF(module);
    return answer;
}

PyObject *reduce_to_fields(PyObject *self, PyObject *fields) {
    PyObject *state = fields ? call_pickles("pack", Py_TYPE(self), fields, NULL) : NULL;
    PyObject *restore =
        state ? PyObject_GetAttrString((PyObject *)Py_TYPE(self), "_restore") : NULL;
    PyObject *reduced = restore ? PyTuple_Pack(2, restore, state) : NULL;
    Py_XDECREF(restore);
    Py_XDECREF(state);
    Py_XDECREF(fields);
    return reduced;
}

PyObject *unpickled_fields(PyTypeObject *type, PyObject *arguments, PyObject *known) {
    PyObject *fields = known ? call_pickles("unpack", type, arguments, known) : NULL;
    Py_XDECREF(known);
    return fields;
}

bool raise_damaged(PyTypeObject *type) {
    PyObject *error = call_pickles("damaged", type, NULL, NULL);
    if (error) PyErr_SetObject(PyExc_ValueError, error);
    Py_XDECREF(error);
    return false;
}

PyObject *with_name(PyObject *list, const char *name) {
    PyObject *text = list ? PyUnicode_FromString(name) : NULL;
    if (!text || PyList_Append(list, text) < 0) Py_CLEAR(list);
    Py_XDECREF(text);
    return list;
}

PyObject *with_field(PyObject *fields, const char *name, PyObject *value) {
    if (fields && (!value || PyDict_SetItemString(fields, name, value) < 0)) Py_CLEAR(fields);
    Py_XDECREF(value);
    return fields;
}

bool find_field(PyObject *fields, const char *name, PyObject **value) {
    PyObject *key = PyUnicode_FromString(name);
    *value = key ? PyDict_GetItemWithError(fields, key) : NULL;
    Py_XDECREF(key);
    return *value || !PyErr_Occurred();
}
