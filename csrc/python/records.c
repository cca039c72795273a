#include "python/records.h"

#include "python/arguments.h"
#include "python/pickles.h"

static void *field_place(PyObject *self, const Field *field) {
    return (char *)row_of(self) + field->offset;
}

// A type's attributes are the fields that its scalars have, each with its Field as its closure.
static const PyGetSetDef *attributes_of(PyObject *self) { return Py_TYPE(self)->tp_getset; }

static PyObject *get_field(PyObject *self, void *closure) {
    const Field *field = closure;
    const void *value = field_place(self, field);
    switch (field->kind) {
    case FIELD_NUMBER:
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
        return Py_NewRef(*(void *const *)value);
    }
}

// Results may lie beyond the limit for inputs, so only their form is checked.
static bool set_numbers(PyObject *self, const Field *field, ValueKind kind, PyObject *object) {
    return !object || parse_value(state_of_instance(self), object, (Origin){.name = field->name},
                                  kind, field_place(self, field));
}

// For a record of all zeros. A NULL object gives the default: zero, False, None or ().
static bool set_field(PyObject *self, const Field *field, PyObject *object) {
    void *value = field_place(self, field);
    switch (field->kind) {
    case FIELD_NUMBER:
        return set_numbers(self, field, VALUE_NUMBER, object);
    case FIELD_VEC:
        return set_numbers(self, field, VALUE_POINT, object);
    case FIELD_BOX:
        return set_numbers(self, field, VALUE_BOX, object);
    case FIELD_ID:
        *(int64_t *)value = -1;
        return read_integer(unless_none(object), field->name, 0, INT64_MAX, value);
    case FIELD_FLAG:
        return read_flag(object, field->name, value);
    case FIELD_OBJECT:
        if (unless_none(object) && !PyTuple_CheckExact(object) && !PyUnicode_CheckExact(object) &&
            !PyLong_CheckExact(object) && !PyBool_Check(object))
            return raise_damaged(Py_TYPE(self));
        *(void **)value = Py_NewRef(object ? object : Py_None);
        return true;
    default:
        if (object && !PyTuple_CheckExact(object)) return raise_damaged(Py_TYPE(self));
        *(void **)value = object ? Py_NewRef(object) : PyTuple_New(0);
        return true;
    }
}

static PyObject *field_values(PyObject *self) {
    Py_ssize_t count = 0;
    while (attributes_of(self)[count].name) count++;
    PyObject *values = PyTuple_New(count);
    for (Py_ssize_t i = 0; values && i < count; i++) {
        PyObject *value = get_field(self, attributes_of(self)[i].closure);
        PyTuple_SET_ITEM(values, i, value);
        if (!value) Py_CLEAR(values);
    }
    return values;
}

static PyObject *repr_without_last(PyObject *self, Py_ssize_t left_out) {
    PyObject *values = field_values(self);
    PyObject *text = values ? PyType_GetName(Py_TYPE(self)) : NULL;
    Py_ssize_t count = text ? PyTuple_GET_SIZE(values) - left_out : 0;
    for (Py_ssize_t i = 0; text && i < count; i++)
        Py_SETREF(text, PyUnicode_FromFormat(
                            "%U%s%s=%R%s", text, i ? ", " : "(", attributes_of(self)[i].name,
                            PyTuple_GET_ITEM(values, i), i + 1 < count ? "" : ")"));
    Py_XDECREF(values);
    return text;
}

static PyObject *record_repr(PyObject *self) { return repr_without_last(self, 0); }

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
    PyObject *fields = PyDict_New();
    for (const PyGetSetDef *attribute = attributes_of(self); fields && attribute->name; attribute++)
        fields = with_field(fields, attribute->name, get_field(self, attribute->closure));
    return reduce_to_fields(self, fields);
}

static PyObject *record_restore(PyObject *class, PyObject *arguments) {
    PyTypeObject *type = (PyTypeObject *)class;
    PyObject *known = PyList_New(0);
    for (const PyGetSetDef *attribute = type->tp_getset; attribute->name; attribute++)
        known = with_name(known, attribute->name);
    PyObject *fields = unpickled_fields(type, arguments, known);
    PyObject *self = fields ? type->tp_alloc(type, 0) : NULL;
    for (const PyGetSetDef *attribute = type->tp_getset; self && attribute->name; attribute++) {
        PyObject *value;
        if (!find_field(fields, attribute->name, &value) ||
            !set_field(self, attribute->closure, value))
            Py_CLEAR(self);
    }
    Py_XDECREF(fields);
    return self;
}

static PyMethodDef record_methods[] = {
    {"__reduce__", record_reduce, METH_NOARGS, NULL},
    {"_restore", record_restore, METH_VARARGS | METH_CLASS, NULL},
    END_OF_METHODS,
};

INLINE bool holds_object(const Field *field) {
    return field_bytes(field->kind) == 0 && field->scope != BATCHES_ONLY;
}

INLINE void free_record(PyObject *self, const Fields *fields) {
    UNROLLED
    for (int i = 0; i < fields->count; i++)
        if (holds_object(&fields->rows[i]))
            Py_XDECREF(*(void **)field_place(self, &fields->rows[i]));
    free_instance(self);
}

PyObject *new_step(const State *state, Step step) {
    PyObject *self = PyObject_New(PyObject, state->step_type);
    if (self) *(StepRow *)row_of(self) = step_row(step);
    return self;
}

static int step_truth(PyObject *self) { return ((StepRow *)row_of(self))->hit; }

static PyObject *entry_object(const ListEntry *entry, bool with_normal) {
    PyObject *id = PyLong_FromLongLong(entry->id);
    if (!id || !with_normal) return id;
    PyObject *normal = vec_tuple(entry->normal);
    PyObject *pair = normal ? PyTuple_Pack(2, id, normal) : NULL;
    Py_DECREF(id);
    Py_XDECREF(normal);
    return pair;
}

PyObject *entry_tuple(const List *entries, bool with_normals) {
    PyObject *tuple = entries->failed ? PyErr_NoMemory() : PyTuple_New((Py_ssize_t)entries->count);
    for (size_t i = 0; tuple && i < entries->count; i++) {
        PyObject *item = entry_object((const ListEntry *)entries->items + i, with_normals);
        PyTuple_SET_ITEM(tuple, (Py_ssize_t)i, item);
        if (!item) Py_CLEAR(tuple);
    }
    return tuple;
}

PyObject *new_move(const State *state, const Move *move, const List *lists) {
    PyObject *self = PyObject_New(PyObject, state->move_type);
    if (!self) return NULL;
    ((MoveRow *)row_of(self))->move = *move;
    bool made = true;
    UNROLLED
    for (int i = 0; i < move_fields.count; i++) {
        const Field *field = &move_fields.rows[i];
        if (!holds_object(field)) continue;
        PyObject *tuple =
            made ? entry_tuple(&lists[field->list], field->kind == FIELD_CONTACTS) : NULL;
        *(void **)field_place(self, field) = tuple;
        made = tuple != NULL;
    }
    if (!made) Py_CLEAR(self);
    return self;
}

static void free_move(PyObject *self) { free_record(self, &move_fields); }

static const Field shape_field_rows[] = {
    FIELD(ShapeRow, "id", FIELD_ID, id, "The shape's id in its `World`."),
    FIELD(ShapeRow, "kind", FIELD_OBJECT, kind,
          "'box', 'segment', 'polygon' or 'circle'. A box that is turned is still a box."),
    FIELD(ShapeRow, "points", FIELD_OBJECT, points,
          "The points that define the shape, as a tuple of (x, y).\n\n"
          "A box has its four corners, a segment its two ends, a polygon its vertices and a\n"
          "circle its centre. A box or polygon runs counter-clockwise when y points up."),
    FIELD(ShapeRow, "radius", FIELD_NUMBER, radius, "How far the shape reaches beyond its points."),
    FIELD(ShapeRow, "category", FIELD_ID, category,
          "Its category bits. A call sees the shape if `category & mask` is not 0."),
    FIELD(ShapeRow, "one_way", FIELD_OBJECT, one_way,
          "The direction that its one blocking side faces, or None if all sides block."),
    FIELD(ShapeRow, "sensor", FIELD_FLAG, sensor,
          "Whether it is a sensor, which is reported and never blocks."),
    FIELD(ShapeRow, "is_body", FIELD_FLAG, is_body,
          "Whether it is a body, such as `add_body` makes."),
    FIELD(ShapeRow, "mask", FIELD_OBJECT, mask,
          "The categories that stop a body, or None for any other shape."),
    FIELD(ShapeRow, "pushable", FIELD_OBJECT, pushable,
          "Whether other bodies can push a body, or None for any other shape."),
};
FIELD_TABLE(shape_fields, shape_field_rows);

// The last fields mean nothing for a shape that is no body.
static PyObject *shape_repr(PyObject *self) {
    enum { BODY_FIELDS = 2 };
    return repr_without_last(self, ((ShapeRow *)row_of(self))->is_body ? 0 : BODY_FIELDS);
}

static void free_shape(PyObject *self) { free_record(self, &shape_fields); }

typedef struct {
    const char *name, *doc;
    const Fields *fields;
    size_t row_size;
    destructor free;
    inquiry truth;                          // NULL if it is always true
    reprfunc repr;                          // NULL to show every field
    PyGetSetDef attributes[MAX_FIELDS + 1]; // made from the fields; Python keeps pointers to them
} RecordType;

static bool add_record_type(PyObject *module, RecordType *record, PyTypeObject **type) {
    PyGetSetDef *attribute = record->attributes;
    for (int i = 0; i < record->fields->count; i++) {
        const Field *field = &record->fields->rows[i];
        if (field->scope != BATCHES_ONLY)
            *attribute++ = (PyGetSetDef){field->name, get_field, NULL, field->doc, (void *)field};
    }
    PyType_Slot slots[] = {
        {Py_tp_getset, record->attributes},
        {Py_tp_dealloc, (void *)record->free},
        {Py_tp_doc, (void *)record->doc},
        {Py_tp_repr, (void *)(record->repr ? record->repr : record_repr)},
        {Py_tp_richcompare, (void *)record_compare},
        {Py_tp_hash, (void *)record_hash},
        {Py_tp_methods, record_methods},
        {record->truth ? Py_nb_bool : 0, (void *)record->truth},
        {0},
    };
    PyType_Spec spec = {
        record->name, (int)(sizeof(Record) + record->row_size), 0,
        Py_TPFLAGS_DEFAULT | Py_TPFLAGS_IMMUTABLETYPE | Py_TPFLAGS_DISALLOW_INSTANTIATION, slots};
    return add_type(module, &spec, type);
}

bool add_record_types(PyObject *module, State *state) {
    static RecordType ray_hit = {"swept.RayHit", "Where a ray or a segment meets a shape.",
                                 &ray_fields, sizeof(RayRow), .free = free_instance};
    static RecordType sweep_hit = {"swept.SweepHit", "Where a moving box meets a shape.",
                                   &sweep_fields, sizeof(SweepRow), .free = free_instance};
    static RecordType step = {
        "swept.Step",          "The result of `ground_step` or `slope_move`. It is true if it hit.",
        &step_fields,          sizeof(StepRow),
        .free = free_instance, .truth = step_truth};
    static RecordType move = {"swept.Move", "The result of `World.move` or `Player.update`.",
                              &move_fields, sizeof(MoveRow), .free = free_move};
    static RecordType shape = {
        "swept.Shape",      "One shape of a World, as it was when it was read.",
        &shape_fields,      sizeof(ShapeRow),
        .free = free_shape, .repr = shape_repr};
    return add_record_type(module, &ray_hit, &state->ray_hit_type) &&
           add_record_type(module, &sweep_hit, &state->sweep_hit_type) &&
           add_record_type(module, &step, &state->step_type) &&
           add_record_type(module, &move, &state->move_type) &&
           add_record_type(module, &shape, &state->shape_type);
}
