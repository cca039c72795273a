// Reading many values: an array in place, or nested sequences into memory of our own.
// Functions that return false have set an exception.
#pragma once

#include "python/values.h"

// Is called for each Python object that has been read as a row. An array of numbers has none.
typedef struct {
    bool (*visit)(void *context, PyObject *item, Origin origin);
    void *context;
} RowVisitor;

// It points into itself, so it must not be copied.
typedef struct {
    Extent extent; // the axes before the coordinates
    Source source;
    Py_buffer view;      // `obj` is NULL unless it is an array
    uintptr_t low, high; // the bytes of an array lie from the one up to the other
    double *owned;
    double single[4];
    const char *const *choices; // set only for a VALUE_CHOICE
    const RowVisitor *visitor;  // or NULL
} Input;

// Checks types and shapes, but not the numbers. Close it whatever the outcome.
bool input_open(State *state, PyObject *object, const char *name, ValueKind kind, Input *input);
// The same for a VALUE_CHOICE. Each string is checked, and stored as its index in `choices`.
bool input_open_choices(State *state, PyObject *object, const char *name,
                        const char *const *choices, Input *input);
void input_close(Input *input);

// The product of the sizes, or -1 if no memory could hold so many rows.
int64_t extent_rows(const Extent *extent);

// Legal rows, packed in memory of our own. All zeros is an empty table.
typedef struct {
    Extent extent;
    int64_t count;
    int width;
    double *values;
} Table;

INLINE double *table_row(const Table *table, int64_t row) {
    return table->values + (row * table->width);
}

// Free it whatever the outcome.
bool read_table(State *state, PyObject *object, const char *name, ValueKind kind, Table *table);
// The same, and calls `visitor` for the rows.
bool visit_table(State *state, PyObject *object, const char *name, ValueKind kind,
                 const RowVisitor *visitor, Table *table);
// As read_table(), without checking the numbers.
bool pack_table(State *state, PyObject *object, const char *name, ValueKind kind, Table *table);
// The first row from `row` on that is not legal, or else the count of rows.
int64_t next_bad_row(const Table *table, ValueKind kind, int64_t row);
void table_free(Table *table);

// One segment, a polyline, or segments. `count` is then the number of lines.
bool read_lines(State *state, PyObject *object, const char *name, Table *table, bool *polyline);

// A C-ordered numpy.empty of the extent and then `width`, unless that is 0. The view is set on
// success.
PyObject *new_array(State *state, const Extent *extent, int width, const char *dtype,
                    Py_buffer *view);
