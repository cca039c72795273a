#include "python/rectangles.h"

#include "python/foreign.h"

// The values are shared with swept/_labels.py.
typedef enum { NO_BOX, LABELLED_ROW, LABELLED_TABLE } LabelledForm;
typedef enum { CORNERS, SIDES, CORNER_AND_SIZE } BoxLayout;

// The type is asked first, so that a property runs only where its error can be passed on.
static bool has_attribute(PyObject *object, PyObject *name) {
    return type_has(object, name) || PyObject_HasAttr(object, name);
}

// A pygame group stands for its sprites, even if it has a rectangle of its own, as a camera does.
static bool is_sprite_group(const State *state, PyObject *object) {
    return is_collection(object) && type_has(object, state->sprites_name);
}

static bool has_side_attributes(const State *state, PyObject *object) {
    for (int i = 0; i < 4; i++)
        if (!has_attribute(object, state->side_names[i])) return false;
    return !is_sprite_group(state, object);
}

// A borrowed reference, or NULL on an error.
static PyObject *imported(PyObject **member, const char *name) {
    return lazy_member(member) || set_lazy_member(member, PyImport_ImportModule(name))
               ? lazy_member(member)
               : NULL;
}

static PyObject *call_labels(State *state, const char *function, PyObject *object,
                             const char *name) {
    PyObject *module = imported(&state->labels, "swept._labels");
    if (!module) return NULL;
    return name ? PyObject_CallMethod(module, function, "Os", object, name)
                : PyObject_CallMethod(module, function, "(O)", object);
}

// Labels that cannot be read count as a row's. Reading that row then raises the error, and the
// numbers are never taken by position.
static LabelledForm labelled_form(State *state, PyObject *object) {
    bool may_have_labels =
        PyTuple_Check(object) ? PyTuple_GET_SIZE(object) >= 4 : type_has(object, state->array_name);
    if (!may_have_labels || is_builtin(state, object)) return NO_BOX;
    PyObject *answer = call_labels(state, "box_form", object, NULL);
    LabelledForm form = answer ? (LabelledForm)PyLong_AsLong(answer) : LABELLED_ROW;
    Py_XDECREF(answer);
    PyErr_Clear();
    return form;
}

static bool is_sprite(State *state, PyObject *object) {
    return !is_array_like(state, object) && !is_row_sequence(object) &&
           has_attribute(object, state->rect_name) && !is_sprite_group(state, object);
}

RectForm rect_form(State *state, PyObject *object) {
    if (is_builtin(state, object)) return NOT_A_RECT;
    if (has_side_attributes(state, object)) return IN_ATTRIBUTES;
    if (labelled_form(state, object) != NO_BOX) return IN_LABELS;
    return is_sprite(state, object) ? IN_RECT : NOT_A_RECT;
}

bool is_rect_collection(State *state, PyObject *object) {
    if (is_collection(object)) return !is_rect(state, object);
    return !PyTuple_Check(object) && labelled_form(state, object) == LABELLED_TABLE;
}

// Either of `top` and `bottom` may be the smaller, since y may point up or down.
static void order_top_and_bottom(double *box) {
    double top = box[1];
    if (top > box[3]) {
        box[1] = box[3];
        box[3] = top;
    }
}

static bool parse_side_attributes(State *state, PyObject *object, Origin origin, double *box) {
    probe_foreign_type(state, object);
    for (int i = 0; i < 4; i++) {
        PyObject *side = PyObject_GetAttr(object, state->side_names[i]);
        bool parsed = side && parse_value(state, side, origin, VALUE_NUMBER, &box[i]);
        Py_XDECREF(side);
        if (!parsed) return false;
    }
    order_top_and_bottom(box);
    return true;
}

static bool parse_labelled_row(State *state, PyObject *row, Origin origin, double *box) {
    PyObject *parts = call_labels(state, "box_parts", row, origin.name);
    bool parsed = parts != NULL;
    for (int i = 0; parsed && i < 4; i++)
        parsed = parse_value(state, PyTuple_GET_ITEM(parts, i), origin, VALUE_NUMBER, &box[i]);
    BoxLayout layout = parsed ? (BoxLayout)PyLong_AsLong(PyTuple_GET_ITEM(parts, 4)) : CORNERS;
    Py_XDECREF(parts);
    if (layout == SIDES) order_top_and_bottom(box);
    return layout == CORNER_AND_SIZE ? xywh_to_box(origin, box) : parsed;
}

static bool parse_sprite(State *state, PyObject *sprite, Origin origin, double *box) {
    PyObject *rect = PyObject_GetAttr(sprite, state->rect_name);
    if (!rect) return false;
    bool parsed = parse_foreign_rect(state, rect, box);
    if (!parsed) {
        RectForm form = rect_form(state, rect);
        parsed = form == IN_ATTRIBUTES || form == IN_LABELS
                     ? parse_rect(state, rect, form, origin, box)
                     : raise_at(PyExc_TypeError, origin,
                                "expected the rect of a %s to be a Rect, got %s",
                                Py_TYPE(sprite)->tp_name, Py_TYPE(rect)->tp_name);
    }
    Py_DECREF(rect);
    return parsed;
}

bool parse_rect(State *state, PyObject *object, RectForm form, Origin origin, double *box) {
    if (form == IN_ATTRIBUTES) return parse_side_attributes(state, object, origin, box);
    return form == IN_LABELS ? parse_labelled_row(state, object, origin, box)
                             : parse_sprite(state, object, origin, box);
}

PyObject *boxes_of_table(State *state, PyObject *table, const char *name) {
    return import_numpy(state) ? call_labels(state, "boxes_of_table", table, name) : NULL;
}

PyObject *hit_polygon(State *state, PyObject *object) {
    if (is_builtin(state, object) || !(has_attribute(object, state->hit_box_names[0]) ||
                                       has_attribute(object, state->hit_box_names[1])))
        Py_RETURN_NONE;
    PyObject *module = imported(&state->hit_boxes, "swept._hit_boxes");
    return module ? PyObject_CallMethod(module, "hit_polygon", "(O)", object) : NULL;
}
