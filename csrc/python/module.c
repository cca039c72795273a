#include "python/module.h"

#include "base/memory.h"
#include "python/records.h"

bool import_numpy(State *state) {
    if (state->held[HELD_BATCHES]) return true;
    PyObject *numpy = PyImport_ImportModule("numpy");
    PyObject *ndarray = numpy ? PyObject_GetAttrString(numpy, "ndarray") : NULL;
    PyObject *batches = ndarray ? PyImport_ImportModule("swept._batches") : NULL;
    // An import lets other threads run, and one of them may have got here first.
    if (batches && !state->held[HELD_BATCHES]) {
        state->held[HELD_NUMPY] = numpy;
        state->held[HELD_NDARRAY] = ndarray;
        state->held[HELD_BATCHES] = batches;
        return true;
    }
    Py_XDECREF(numpy);
    Py_XDECREF(ndarray);
    Py_XDECREF(batches);
    return batches != NULL;
}

bool check_pickle_version(PyTypeObject *type, PyObject *version) {
    int overflow;
    if (PyLong_Check(version) && PyLong_AsLongAndOverflow(version, &overflow) == PICKLE_VERSION)
        return true;
    PyErr_Format(PyExc_ValueError,
                 "this pickle of a %s has format version %R, and this release reads version %d: it "
                 "is damaged, or needs a newer swept",
                 type->tp_name, version, PICKLE_VERSION);
    return false;
}

PyObject *reduce_to_restore(PyObject *self, PyObject *state) {
    PyObject *restore =
        state ? PyObject_GetAttrString((PyObject *)Py_TYPE(self), "_restore") : NULL;
    PyObject *reduced = restore ? Py_BuildValue("O(iO)", restore, PICKLE_VERSION, state) : NULL;
    Py_XDECREF(restore);
    Py_XDECREF(state);
    return reduced;
}

void free_instance(PyObject *self) {
    PyTypeObject *type = Py_TYPE(self);
    PyObject_Free(self);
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

static PyMethodDef isa_functions[] = {
    {"isa", current_isa, METH_NOARGS,
     "isa($module, /)\n--\n\n"
     "The instruction set that batches use: 'scalar', 'sse2', 'avx2', 'avx512' or 'neon'.\n\n"
     "It is the best that the machine has, unless SWEPT_ISA named another at import."},
    {"_isas", list_isas, METH_NOARGS, NULL},
    {"_use_isa", use_isa, METH_O, NULL},
    END_OF_METHODS,
};

static bool add_types(PyObject *module, State *state) {
    PyType_Spec *specs[] = {&ray_hit_spec, &sweep_hit_spec, &step_spec,
                            &move_spec,    &ground_spec,    &world_spec};
    for (int i = 0; i < COUNT_OF(specs); i++) {
        state->held[i] = PyType_FromModuleAndSpec(module, specs[i], NULL);
        if (!state->held[i] || PyModule_AddType(module, held_type(state, (Held)i)) < 0)
            return false;
    }
    return true;
}

static int exec_module(PyObject *module) {
    // So that tracemalloc and the debug allocators see the core's memory.
    allocator = (Allocator){PyMem_RawRealloc, PyMem_RawFree};
    State *state = state_of_module(module);
    const char *names[] = {"left", "top", "right", "bottom", "__array__"};
    for (int i = 0; i < COUNT_OF(names); i++) {
        state->held[HELD_LEFT + i] = PyUnicode_InternFromString(names[i]);
        if (!state->held[HELD_LEFT + i]) return -1;
    }
    PyMethodDef *tables[] = {pair_functions, ground_functions, rect_functions, crowd_functions};
    for (int i = 0; i < COUNT_OF(tables); i++)
        if (PyModule_AddFunctions(module, tables[i]) < 0) return -1;
    const char *forced = getenv("SWEPT_ISA");
    return add_types(module, state) && select_isa(module, forced ? forced : "") ? 0 : -1;
}

static int traverse_module(PyObject *module, visitproc visit, void *arg) {
    for (int i = 0; i < HELD_COUNT; i++) Py_VISIT(state_of_module(module)->held[i]);
    return 0;
}

static int clear_module(PyObject *module) {
    for (int i = 0; i < HELD_COUNT; i++) Py_CLEAR(state_of_module(module)->held[i]);
    return 0;
}

static void free_module(void *module) { clear_module(module); }

static PyModuleDef_Slot module_slots[] = {{Py_mod_exec, (void *)exec_module}, {0, NULL}};

static PyModuleDef module_definition = {
    PyModuleDef_HEAD_INIT,
    .m_name = "swept._core",
    .m_doc = "The compiled core of swept. Import its names from swept.",
    .m_size = sizeof(State),
    .m_methods = isa_functions,
    .m_slots = module_slots,
    .m_traverse = traverse_module,
    .m_clear = clear_module,
    .m_free = free_module,
};

// NOLINTNEXTLINE(misc-use-internal-linkage): Python calls it
PyMODINIT_FUNC PyInit__core(void) { return PyModuleDef_Init(&module_definition); }
