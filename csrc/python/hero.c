#include "python/hero.h"

#include "hero/trajectory.h"
#include "python/method.h"

static void hero_dealloc(PyObject *self) {
    memory_free((void *)hero_of(self)->zones);
    free_instance(self);
}

static bool read_zones(PyObject *pairs, Hero *hero) {
    Py_ssize_t count = PyTuple_GET_SIZE(pairs);
    if (count == 0) return true;
    Zone *zones = memory_new((size_t)count, sizeof *zones);
    if (!zones) return PyErr_NoMemory() != NULL;
    hero->zones = zones;
    for (Py_ssize_t i = 0; i < count; i++) {
        unsigned category;
        PyObject *fields;
        if (!PyArg_ParseTuple(PyTuple_GET_ITEM(pairs, i), "IO!", &category, &PyDict_Type,
                              &fields) ||
            !read_hero_settings(fields, &zones[i].values, zones[i].replaces))
            return false;
        hero->zone_categories |= zones[i].category = category;
        hero->zone_count++;
    }
    return true;
}

// The arguments are a dict of settings, and a tuple of (category, settings) by rising category.
static PyObject *new_hero(PyTypeObject *type, PyObject *args) {
    PyObject *fields, *zones;
    if (!PyArg_ParseTuple(args, "O!O!", &PyDict_Type, &fields, &PyTuple_Type, &zones)) return NULL;
    PyObject *self = type->tp_alloc(type, 0);
    if (!self) return NULL;
    Hero *hero = &((HeroObject *)self)->hero;
    bool given[SETTING_COUNT];
    if (read_hero_settings(fields, &hero->given, given) && read_zones(zones, hero)) {
        hero_settings_in(hero, 0, &hero->resolved);
    } else {
        Py_CLEAR(self);
    }
    return self;
}

static PyObject *hero_new(PyTypeObject *type, PyObject *args, PyObject *keywords) {
    RETURN_WITH_SUBNORMALS(new_hero(type, args));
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

static PyObject *state_roles(PyObject *unused, PyObject *no_arguments) {
    return hero_state_roles();
}

static PyMethodDef methods[] = {
    {"frames_to_rise", frames_to_rise_entry, METH_VARARGS | METH_STATIC, NULL},
    {"height_from_speed", height_from_speed_entry, METH_VARARGS | METH_STATIC, NULL},
    {"state_roles", state_roles, METH_NOARGS | METH_STATIC, NULL},
    END_OF_METHODS};

bool add_hero_type(PyObject *module, State *state) {
    PyType_Slot slots[] = {{Py_tp_new, (void *)hero_new},
                           {Py_tp_dealloc, (void *)hero_dealloc},
                           {Py_tp_methods, methods},
                           {0}};
    PyType_Spec spec = {"swept._core._Hero", sizeof(HeroObject), 0,
                        Py_TPFLAGS_DEFAULT | Py_TPFLAGS_IMMUTABLETYPE, slots};
    return add_type(module, &spec, &state->hero_type);
}
