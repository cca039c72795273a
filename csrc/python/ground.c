// The Ground type.
#include "python/ground.h"

#include "python/inputs.h"
#include "python/method.h"
#include "python/pickles.h"

typedef struct {
    PyObject_HEAD
    Ground ground;
    bool polyline;
} GroundObject;

static bool parse_ground(State *state, PyObject *object, bool indexed, Ground *ground,
                         bool *polyline) {
    enum { MOST_LINES_WITHOUT_INDEX = 8 };
    Table table;
    bool parsed =
        read_lines(state, object, "ground", &table, polyline) &&
        (ground_init(ground, table.values, (int32_t)table.count, *polyline,
                     indexed && table.count > MOST_LINES_WITHOUT_INDEX, &python_signals) ||
         raise_unless_interrupted());
    table_free(&table);
    return parsed;
}

const Ground *read_ground(State *state, PyObject *object, bool indexed, Ground *scratch) {
    if (Py_IS_TYPE(object, state->ground_type)) return &((GroundObject *)object)->ground;
    bool polyline;
    return parse_ground(state, object, indexed, scratch, &polyline) ? scratch : NULL;
}

static PyObject *new_ground(PyTypeObject *type, PyObject *lines) {
    GroundObject *self = (GroundObject *)type->tp_alloc(type, 0);
    if (self &&
        !parse_ground(PyType_GetModuleState(type), lines, true, &self->ground, &self->polyline))
        Py_CLEAR(self);
    return (PyObject *)self;
}

static PyObject *ground_of(PyTypeObject *type, PyObject *lines) {
    RETURN_WITH_SUBNORMALS(Py_IS_TYPE(lines, type) ? Py_NewRef(lines) : new_ground(type, lines));
}

static PyObject *ground_new(PyTypeObject *type, PyObject *args, PyObject *keywords) {
    static char *names[] = {"ground", NULL};
    PyObject *lines;
    return PyArg_ParseTupleAndKeywords(args, keywords, "O:Ground", names, &lines)
               ? ground_of(type, lines)
               : NULL;
}

static void ground_dealloc(PyObject *self) {
    ground_free(&((GroundObject *)self)->ground);
    free_instance(self);
}

static Py_ssize_t ground_length(PyObject *self) { return ((GroundObject *)self)->ground.count; }

static PyObject *ground_repr(PyObject *self) {
    Py_ssize_t count = ground_length(self);
    return PyUnicode_FromFormat("<Ground: %s%zd line%s>",
                                ((GroundObject *)self)->polyline ? "a polyline of " : "", count,
                                count == 1 ? "" : "s");
}

// The points of a polyline, or the segments, as they were given.
static PyObject *ground_rows(PyObject *object, PyObject *unused) {
    const GroundObject *self = (GroundObject *)object;
    int32_t count = self->ground.count;
    PyObject *rows = PyList_New(count + (self->polyline && count > 0));
    for (int32_t i = 0; rows && i < PyList_GET_SIZE(rows); i++) {
        Segment s = piece_segment(&self->ground.lines[i < count ? i : count - 1].piece);
        PyObject *row =
            self->polyline ? vec_tuple(i < count ? s.a : s.b) : box_tuple((Box){s.a, s.b});
        PyList_SET_ITEM(rows, i, row);
        if (!row) Py_CLEAR(rows);
    }
    return rows;
}

static PyObject *ground_reduce(PyObject *self, PyObject *unused) {
    PyObject *fields = PyDict_New();
    return reduce_to_fields(self,
                            fields ? with_field(fields, "lines", ground_rows(self, NULL)) : NULL);
}

static PyObject *ground_restore(PyObject *class, PyObject *arguments) {
    PyTypeObject *type = (PyTypeObject *)class;
    PyObject *fields = unpickled_fields(type, arguments, Py_BuildValue("[s]", "lines")), *lines;
    PyObject *self = fields && find_field(fields, "lines", &lines) ? ground_of(type, lines) : NULL;
    Py_XDECREF(fields);
    return self;
}

static PyMethodDef ground_methods[] = {
    {"_rows", ground_rows, METH_NOARGS, NULL},
    {"__reduce__", ground_reduce, METH_NOARGS, NULL},
    {"_restore", ground_restore, METH_VARARGS | METH_CLASS, NULL},
    END_OF_METHODS,
};

static PyType_Slot ground_slots[] = {
    {Py_tp_doc,
     "Ground(ground)\n--\n\n"
     "Lines for `ground_step` and `slope_move`, prepared once so that each call is fast.\n\n"
     "`ground` is one segment, a polyline (K, 2) or segments (K, 4). It is copied, and\n"
     "cannot change. `len()` gives the number of lines."},
    {Py_tp_new, (void *)ground_new},
    {Py_tp_dealloc, (void *)ground_dealloc},
    {Py_tp_repr, (void *)ground_repr},
    {Py_mp_length, (void *)ground_length},
    {Py_tp_methods, ground_methods},
    {0},
};

bool add_ground_type(PyObject *module, State *state) {
    PyType_Spec spec = {"swept.Ground", sizeof(GroundObject), 0,
                        Py_TPFLAGS_DEFAULT | Py_TPFLAGS_IMMUTABLETYPE, ground_slots};
    return add_type(module, &spec, &state->ground_type);
}
