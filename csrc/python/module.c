#include "python/module.h"

#include "base/memory.h"
#include "geometry/angles/rotation.h"
#include "python/method.h"
#include "python/records.h"
#include "python/results.h"
#include "python/values.h"

bool set_lazy_member(PyObject **member, PyObject *value) {
    if (!value) return false;
#if defined(FREE_THREADED)
    static PyMutex setting;
    PyMutex_Lock(&setting);
    bool first = !lazy_member(member);
    if (first) _Py_atomic_store_ptr_release((void *)member, value);
    PyMutex_Unlock(&setting);
#else
    bool first = !*member;
    if (first) *member = value;
#endif
    if (!first) Py_DECREF(value);
    return true;
}

bool import_numpy(State *state) {
    return lazy_member(&state->batches) ||
           (set_lazy_member(&state->numpy, PyImport_ImportModule("numpy")) &&
            set_lazy_member(&state->ndarray_type,
                            PyObject_GetAttrString(state->numpy, "ndarray")) &&
            set_lazy_member(&state->new_empty, PyObject_GetAttrString(state->numpy, "empty")) &&
            set_lazy_member(&state->batches, PyImport_ImportModule("swept._batches")));
}

static bool signal_raised(void *unused) { return PyErr_CheckSignals() < 0; }
const Interrupt python_signals = {signal_raised, NULL};

bool raise_unless_interrupted(void) {
    if (!PyErr_Occurred()) PyErr_NoMemory();
    return false;
}

void free_instance(PyObject *self) {
    PyTypeObject *type = Py_TYPE(self);
    type->tp_free(self);
    Py_DECREF(type);
}

static PyObject *list_isas(PyObject *module, PyObject *unused) {
    PyObject *names = PyList_New(0);
    for (int isa = 0; names && isa < ISA_COUNT; isa++) {
        if (!isa_available((Isa)isa)) continue;
        PyObject *name = PyUnicode_FromString(isa_name((Isa)isa));
        if (!name || PyList_Append(names, name) < 0) Py_CLEAR(names);
        Py_XDECREF(name);
    }
    return names;
}

static bool select_isa(PyObject *module, const char *name) {
    for (int isa = ISA_COUNT; isa-- > 0;) {
        if (!isa_available((Isa)isa) || (name[0] && strcmp(name, isa_name((Isa)isa)) != 0))
            continue;
        state_of_module(module)->isa = (Isa)isa;
        return true;
    }
    PyObject *names = list_isas(module, NULL);
    if (names)
        PyErr_Format(PyExc_ValueError, "SWEPT_ISA is '%s', but this machine can run only %R", name,
                     names);
    Py_XDECREF(names);
    return false;
}

static PyObject *use_isa(PyObject *module, PyObject *name) {
    const char *text = PyUnicode_AsUTF8(name);
    return text && select_isa(module, text) ? Py_NewRef(Py_None) : NULL;
}

static PyObject *current_isa(PyObject *module, PyObject *unused) {
    return PyUnicode_FromString(isa_name(state_of_module(module)->isa));
}

static PyObject *list_trusted_types(PyObject *module, PyObject *unused) {
    PyObject *types = PyList_New(0);
    for (int i = 0; types && i < FOREIGN_TYPES; i++) {
        PyObject *type = lazy_member(&state_of_module(module)->trusted_types[i]);
        if (type && PyList_Append(types, type) < 0) Py_CLEAR(types);
    }
    return types;
}

static PyObject *cos_sin_of(PyObject *module, PyObject *angle) {
    double degrees = 0;
    if (!read_number(state_of_module(module), angle, "degrees", &degrees)) return NULL;
    Rotation rotation = rotation_by(dd_of(fmod(degrees, 360)));
    return vec_tuple(vec_clear_negative_zero((Vec){rotation.cosine.head, rotation.sine.head}));
}

// For the level readers, whose geometry must have the same bits on every platform.
static PyObject *cos_sin(PyObject *module, PyObject *angle) {
    RETURN_WITH_SUBNORMALS(cos_sin_of(module, angle));
}

static PyMethodDef plain_functions[] = {
    {"isa", current_isa, METH_NOARGS,
     "isa($module, /)\n--\n\n"
     "Return the name of the processor's instruction set that batches use.\n\n"
     "It is 'scalar', 'sse2', 'avx2', 'avx512' or 'neon': the best that the machine has,\n"
     "unless the environment variable SWEPT_ISA named another at import."},
    {"_cos_sin", cos_sin, METH_O, NULL},
    {"_isas", list_isas, METH_NOARGS, NULL},
    {"_use_isa", use_isa, METH_O, NULL},
    {"_trusted_types", list_trusted_types, METH_NOARGS, NULL},
    {"_columns", list_columns, METH_NOARGS, NULL},
    END_OF_METHODS,
};

bool add_type(PyObject *module, PyType_Spec *spec, PyTypeObject **type) {
    *type = (PyTypeObject *)PyType_FromModuleAndSpec(module, spec, NULL);
    return *type && PyModule_AddType(module, *type) == 0;
}

static bool add_types(PyObject *module, State *state) {
    return add_record_types(module, state) && add_ground_type(module, state) &&
           add_world_type(module, state) && add_hero_type(module, state) &&
           add_player_functions(module) && add_search_functions(module);
}

static bool add_functions(PyObject *module) {
    static const Method *const *const lists[] = {pair_functions,       ground_functions,
                                                 rect_functions,       sweep_pairs_functions,
                                                 hero_batch_functions, NULL};
    static PyMethodDef *table;
    if (!table) table = method_table(lists, plain_functions, "$module");
    return table && PyModule_AddFunctions(module, table) == 0;
}

static bool intern(const char *text, PyObject **name) {
    *name = PyUnicode_InternFromString(text);
    return *name != NULL;
}

static bool intern_names(State *state) {
    static const char *const sides[] = {"left", "top", "right", "bottom"};
    for (int i = 0; i < COUNT_OF(sides); i++)
        if (!intern(sides[i], &state->side_names[i])) return false;
    return intern("rect", &state->rect_name) && intern("__array__", &state->array_name) &&
           intern("sprites", &state->sprites_name) && intern("hit_box", &state->hit_box_names[0]) &&
           intern("get_adjusted_hit_box", &state->hit_box_names[1]);
}

static int exec_module(PyObject *module) {
    // So that tracemalloc and the debug allocators see the core's memory.
    allocator = (Allocator){PyMem_RawRealloc, PyMem_RawFree};
    State *state = state_of_module(module);
    if (!intern_names(state) || !add_functions(module)) return -1;
    const char *forced = getenv("SWEPT_ISA");
    return add_types(module, state) && select_isa(module, forced ? forced : "") ? 0 : -1;
}

enum { STATE_OBJECTS = offsetof(State, isa) / sizeof(PyObject *) };

static int traverse_module(PyObject *module, visitproc visit, void *arg) {
    PyObject **objects = (PyObject **)state_of_module(module);
    for (int i = 0; i < STATE_OBJECTS; i++) Py_VISIT(objects[i]);
    return 0;
}

static int clear_module(PyObject *module) {
    PyObject **objects = (PyObject **)state_of_module(module);
    for (int i = 0; i < STATE_OBJECTS; i++) Py_CLEAR(objects[i]);
    return 0;
}

static void free_module(void *module) { clear_module(module); }

static PyModuleDef_Slot module_slots[] = {
    {Py_mod_exec, (void *)exec_module},
#if defined(FREE_THREADED)
    {Py_mod_gil, Py_MOD_GIL_NOT_USED},
#endif
    {0, NULL},
};

static PyModuleDef module_definition = {
    PyModuleDef_HEAD_INIT,
    .m_name = "swept._core",
    .m_doc = "The compiled core of swept. Import its names from swept.",
    .m_size = sizeof(State),
    .m_slots = module_slots,
    .m_traverse = traverse_module,
    .m_clear = clear_module,
    .m_free = free_module,
};

// NOLINTNEXTLINE(misc-use-internal-linkage): Python calls it
PyMODINIT_FUNC PyInit__core(void) { return PyModuleDef_Init(&module_definition); }
