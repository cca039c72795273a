// Rectangles from other libraries: objects with sides, sprites, and labelled rows and tables.
#pragma once

#include "python/values.h"

// Where an object keeps its rectangle.
typedef enum {
    NOT_A_RECT,
    IN_ATTRIBUTES, // `left`, `right`, `top` and `bottom`
    IN_LABELS,     // one of the sets that swept/_labels.py knows
    IN_RECT,       // an attribute `rect` that is in one of those forms, as a pygame sprite has
} RectForm;

RectForm rect_form(State *state, PyObject *object);
INLINE bool is_rect(State *state, PyObject *object) {
    return rect_form(state, object) != NOT_A_RECT;
}
// Whether it is many rectangles, though not a sequence of them: a table with labelled columns, or
// a collection such as a pygame group.
bool is_rect_collection(State *state, PyObject *object);

// These two give false, or NULL, with an exception.

// `form` is the object's, and is not NOT_A_RECT. The numbers are not checked.
bool parse_rect(State *state, PyObject *object, RectForm form, Origin origin, double *box);
// For a table with labelled columns: an array of its boxes.
PyObject *boxes_of_table(State *state, PyObject *table, const char *name);

// The points of an arcade sprite's hit box, or None for any other object and for a hit box that is
// an upright rectangle. NULL on an error.
PyObject *hit_polygon(State *state, PyObject *object);
