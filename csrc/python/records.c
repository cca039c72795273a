#include "python/records.h"

#include "python/arguments.h"

typedef struct {
    PyObject_HEAD
    Step step;
    int64_t index;
    bool hit;
} StepObject;

typedef struct {
    PyObject_HEAD
    Move move;
    PyObject *contacts, *sensed; // tuples
} MoveObject;

typedef enum { FIELD_FLOAT, FIELD_VEC, FIELD_BOX, FIELD_ID, FIELD_FLAG, FIELD_TUPLE } FieldKind;

typedef struct {
    FieldKind kind;
    size_t offset;
} Field;

static PyObject *get_field(PyObject *self, void *closure) {
    const Field *field = closure;
    const void *value = (const char *)self + field->offset;
    switch (field->kind) {
    case FIELD_FLOAT:
        return PyFloat_FromDouble(*(const double *)value);
    case FIELD_VEC:
        return vec_tuple(*(const Vec *)value);
    case FIELD_BOX:
        return box_tuple(*(const Box *)value);
    case FIELD_ID:
        return *(const int64_t *)value < 0 ? Py_NewRef(Py_None)
                                           : PyLong_FromLongLong(*(const int64_t *)value);
    case FIELD_FLAG:
        return PyBool_FromLong(*(const bool *)value);
    default:
        return Py_NewRef(*(PyObject *const *)value);
    }
}

// Results may lie beyond the limit for inputs, so only their form is checked.
static bool set_field(PyObject *self, const PyGetSetDef *definition, PyObject *object) {
    const Field *field = definition->closure;
    void *value = (char *)self + field->offset;
    Origin origin = {.name = definition->name};
    static const ValueKind kinds[] = {VALUE_NUMBER, VALUE_POINT, VALUE_BOX};
    double numbers[4];
    switch (field->kind) {
    case FIELD_ID:
        *(int64_t *)value = -1;
        return read_integer(unless_none(object), origin.name, 0, INT64_MAX, value);
    case FIELD_FLAG:
        return read_flag(object, origin.name, value);
    case FIELD_TUPLE:
        if (!PyTuple_CheckExact(object))
            return raise_at(PyExc_TypeError, origin, "expected a tuple");
        *(PyObject **)value = Py_NewRef(object);
        return true;
    default:
        if (!parse_value(state_of_instance(self), object, origin, kinds[field->kind], numbers))
            return false;
        memcpy(value, numbers, (size_t)value_width(kinds[field->kind]) * sizeof(double));
        return true;
    }
}

static Py_ssize_t field_count(const PyTypeObject *type) {
    Py_ssize_t count = 0;
    while (type->tp_getset[count].name) count++;
    return count;
}

static PyObject *field_values(PyObject *self) {
    PyObject *values = PyTuple_New(field_count(Py_TYPE(self)));
    for (Py_ssize_t i = 0; values && i < PyTuple_GET_SIZE(values); i++) {
        PyObject *value = get_field(self, Py_TYPE(self)->tp_getset[i].closure);
        PyTuple_SET_ITEM(values, i, value);
        if (!value) Py_CLEAR(values);
    }
    return values;
}

static PyObject *record_repr(PyObject *self) {
    PyObject *values = field_values(self);
    PyObject *text = values ? PyType_GetName(Py_TYPE(self)) : NULL;
    for (Py_ssize_t i = 0, count = field_count(Py_TYPE(self)); text && i < count; i++)
        Py_SETREF(text, PyUnicode_FromFormat(
                            "%U%s%s=%R%s", text, i ? ", " : "(", Py_TYPE(self)->tp_getset[i].name,
                            PyTuple_GET_ITEM(values, i), i + 1 < count ? "" : ")"));
    Py_XDECREF(values);
    return text;
}

static PyObject *record_compare(PyObject *self, PyObject *other, int operation) {
    if (!Py_IS_TYPE(other, Py_TYPE(self)) || (operation != Py_EQ && operation != Py_NE))
        return Py_NewRef(Py_NotImplemented);
    PyObject *own = field_values(self), *others = own ? field_values(other) : NULL;
    PyObject *answer = others ? PyObject_RichCompare(own, others, operation) : NULL;
    Py_XDECREF(own);
    Py_XDECREF(others);
    return answer;
}

static Py_hash_t record_hash(PyObject *self) {
    PyObject *values = field_values(self);
    Py_hash_t hash = values ? PyObject_Hash(values) : -1;
    Py_XDECREF(values);
    return hash;
}

static PyObject *record_reduce(PyObject *self, PyObject *unused) {
    return reduce_to_restore(self, field_values(self));
}

static PyObject *record_restore(PyObject *class, PyObject *args) {
    PyTypeObject *type = (PyTypeObject *)class;
    PyObject *version, *values;
    if (!PyArg_ParseTuple(args, "OO", &version, &values) || !check_pickle_version(type, version))
        return NULL;
    if (!PyTuple_Check(values) || PyTuple_GET_SIZE(values) != field_count(type))
        return PyErr_Format(PyExc_ValueError, "this pickle of a %s is damaged", type->tp_name);
    PyObject *self = type->tp_alloc(type, 0);
    for (Py_ssize_t i = 0; self && i < PyTuple_GET_SIZE(values); i++)
        if (!set_field(self, &type->tp_getset[i], PyTuple_GET_ITEM(values, i))) Py_CLEAR(self);
    return self;
}

static PyMethodDef record_methods[] = {
    {"__reduce__", record_reduce, METH_NOARGS, NULL},
    {"_restore", record_restore, METH_VARARGS | METH_CLASS, NULL},
    END_OF_METHODS,
};

// The order of a type's fields is the order in its pickles.
#define FIELD(name, kind, Type, member, doc)                                                       \
    {                                                                                              \
        name, get_field, NULL, doc, &(Field) { kind, offsetof(Type, member) }                      \
    }
#define RECORD_SLOTS(fields, dealloc, doc)                                                         \
    {Py_tp_getset, fields}, {Py_tp_dealloc, (void *)(dealloc)}, {Py_tp_doc, doc},                  \
        {Py_tp_repr, (void *)record_repr}, {Py_tp_richcompare, (void *)record_compare},            \
        {Py_tp_hash, (void *)record_hash}, {                                                       \
        Py_tp_methods, record_methods                                                              \
    }
#define RECORD_FLAGS                                                                               \
    (Py_TPFLAGS_DEFAULT | Py_TPFLAGS_IMMUTABLETYPE | Py_TPFLAGS_DISALLOW_INSTANTIATION)

static PyGetSetDef ray_hit_fields[] = {
    FIELD("t", FIELD_FLOAT, RayHitObject, hit.t,
          "The fraction of the segment at the first contact."),
    FIELD("t_exit", FIELD_FLOAT, RayHitObject, hit.t_exit, "The fraction at the last contact."),
    FIELD("normal", FIELD_VEC, RayHitObject, hit.normal,
          "Toward the side that it came from; (0, 0) if no face was entered."),
    FIELD("point", FIELD_VEC, RayHitObject, hit.point, "The place at t, never past the surface."),
    FIELD("id", FIELD_ID, RayHitObject, id, "The shape that was hit; None outside a World."),
    {0},
};
static PyType_Slot ray_hit_slots[] = {
    RECORD_SLOTS(ray_hit_fields, free_instance, "Where a segment meets a shape."), {0}};
PyType_Spec ray_hit_spec = {"swept.RayHit", sizeof(RayHitObject), 0, RECORD_FLAGS, ray_hit_slots};

static PyGetSetDef sweep_hit_fields[] = {
    FIELD("t", FIELD_FLOAT, SweepHitObject, hit.t, "The fraction of the move at the contact."),
    FIELD("t_exit", FIELD_FLOAT, SweepHitObject, hit.t_exit,
          "The fraction at which the overlap would end."),
    FIELD("normal", FIELD_VEC, SweepHitObject, hit.normal, "From the obstacle toward the mover."),
    FIELD("box", FIELD_BOX, SweepHitObject, hit.box, "The mover at t, flush against the obstacle."),
    FIELD("depth", FIELD_FLOAT, SweepHitObject, hit.depth,
          "The length of the way out, if they began overlapping; else 0."),
    FIELD("id", FIELD_ID, SweepHitObject, id, "The shape that was hit; None outside a World."),
    {0},
};
static PyType_Slot sweep_hit_slots[] = {
    RECORD_SLOTS(sweep_hit_fields, free_instance, "Where a moving box meets a shape."), {0}};
PyType_Spec sweep_hit_spec = {"swept.SweepHit", sizeof(SweepHitObject), 0, RECORD_FLAGS,
                              sweep_hit_slots};

PyObject *new_step(const State *state, Step step) {
    StepObject *self = PyObject_New(StepObject, held_type(state, HELD_STEP));
    if (self) {
        self->step = step;
        self->index = step.index;
        self->hit = step.index >= 0;
    }
    return (PyObject *)self;
}

static int step_truth(PyObject *self) { return ((StepObject *)self)->hit; }

static PyGetSetDef step_fields[] = {
    FIELD("position", FIELD_VEC, StepObject, step.position, "Where the object ends."),
    FIELD("hit", FIELD_FLAG, StepObject, hit, "Whether a line stopped or turned it."),
    FIELD("t", FIELD_FLOAT, StepObject, step.t, "The share of the move that was made."),
    FIELD("normal", FIELD_VEC, StepObject, step.normal,
          "Of the last line touched, toward the anchor; else (0, 0)."),
    FIELD("index", FIELD_ID, StepObject, index, "The last line touched, or None."),
    {0},
};
static PyType_Slot step_slots[] = {
    RECORD_SLOTS(step_fields, free_instance, "A move on ground lines. It is true when it hit."),
    {Py_nb_bool, (void *)step_truth},
    {0}};
PyType_Spec step_spec = {"swept.Step", sizeof(StepObject), 0, RECORD_FLAGS, step_slots};

static PyObject *entry_object(const ListEntry *entry, bool with_normal) {
    PyObject *id = PyLong_FromLongLong(entry->id);
    if (!id || !with_normal) return id;
    PyObject *normal = vec_tuple(entry->normal);
    PyObject *pair = normal ? PyTuple_Pack(2, id, normal) : NULL;
    Py_DECREF(id);
    Py_XDECREF(normal);
    return pair;
}

static PyObject *entry_tuple(const List *entries, bool with_normals) {
    PyObject *tuple = entries->failed ? PyErr_NoMemory() : PyTuple_New((Py_ssize_t)entries->count);
    for (size_t i = 0; tuple && i < entries->count; i++) {
        PyObject *item = entry_object((const ListEntry *)entries->items + i, with_normals);
        PyTuple_SET_ITEM(tuple, (Py_ssize_t)i, item);
        if (!item) Py_CLEAR(tuple);
    }
    return tuple;
}

PyObject *new_move(const State *state, const Move *move, MoveLog log) {
    MoveObject *self = PyObject_New(MoveObject, held_type(state, HELD_MOVE));
    if (!self) return NULL;
    self->move = *move;
    self->contacts = entry_tuple(log.contacts, true);
    self->sensed = self->contacts ? entry_tuple(log.sensed, false) : NULL;
    if (!self->sensed) Py_CLEAR(self);
    return (PyObject *)self;
}

static void free_move(PyObject *self) {
    Py_XDECREF(((MoveObject *)self)->contacts);
    Py_XDECREF(((MoveObject *)self)->sensed);
    free_instance(self);
}

static PyGetSetDef move_fields[] = {
    FIELD("position", FIELD_VEC, MoveObject, move.position,
          "The body's min corner after the move."),
    FIELD("next_delta", FIELD_VEC, MoveObject, move.next_delta,
          "The delta as the contacts left it, for the next frame."),
    FIELD("on_floor", FIELD_FLAG, MoveObject, move.on_floor, "Whether it ends resting on a floor."),
    FIELD("on_wall", FIELD_FLAG, MoveObject, move.on_wall, "Whether a wall blocked this move."),
    FIELD("on_ceiling", FIELD_FLAG, MoveObject, move.on_ceiling,
          "Whether a ceiling blocked this move."),
    FIELD("stuck", FIELD_FLAG, MoveObject, move.stuck,
          "Whether it began in solids and could not be freed."),
    FIELD("floor_normal", FIELD_VEC, MoveObject, move.floor_normal,
          "Of the floor that it rests on; else (0, 0)."),
    FIELD("floor_id", FIELD_ID, MoveObject, move.floor_id, "The shape that it rests on, or None."),
    FIELD("contacts", FIELD_TUPLE, MoveObject, contacts,
          "(id, normal) for each shape that blocked it, in order."),
    FIELD("sensed", FIELD_TUPLE, MoveObject, sensed,
          "The ids of the sensors that it overlapped, in order."),
    {0},
};
static PyType_Slot move_slots[] = {
    RECORD_SLOTS(move_fields, free_move, "What World.move did with a body."), {0}};
PyType_Spec move_spec = {"swept.Move", sizeof(MoveObject), 0, RECORD_FLAGS, move_slots};
