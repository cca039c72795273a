// Reading the outlines of polygons: from points, and from the hit boxes of arcade's sprites.
// Functions that return false or NULL have set an exception.
#pragma once

#include "python/inputs.h"

#include "world/polygon.h"

// Refuses a polygon that crosses or touches itself.
Outline *read_outline(State *state, PyObject *points, const char *name);

// Sets `outline` to NULL unless the object is a sprite whose hit box is no upright rectangle.
bool read_hit_box(State *state, PyObject *object, Origin origin, Outline **outline);

// The outline that replaces one row of a table of boxes.
typedef struct {
    int64_t row;
    Outline *outline;
} HitBox;

// read_table() for the argument `boxes`, which also appends to a list of HitBox. Free both whatever
// the outcome.
bool read_boxes_and_hit_boxes(State *state, PyObject *object, Table *table, List *hit_boxes);
void free_hit_boxes(List *hit_boxes);
