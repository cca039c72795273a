// The game's own objects, by shape id.
//
// It is a persistent radix tree of tuples. A change builds a new table that shares every node that
// it does not alter. So a copy is one reference, a failed change leaves the old table whole, and
// the caller chooses when replaced objects are released, which can run any Python code.
#pragma once

#include "python/module.h"

// All zeros is an empty table. Whoever holds one owns a reference to its root.
typedef struct {
    PyObject *root; // NULL if no id has an object
    int shift;      // how many low bits of an id the nodes below the root take
} DataTable;

// New objects for `count` ids. None takes an id's object away, and an id of -1 is skipped.
typedef struct {
    const double *ids; // or NULL, for the ids that count up from `first_id`
    int64_t first_id, count;
    PyObject *const *objects;
    int stride; // 1 for an object for each id, and 0 for one in all
} DataEntries;

// These three run no Python code, so they may be used while a World is being read or changed.

INLINE DataTable data_table_share(const DataTable *table) {
    Py_XINCREF(table->root);
    return *table;
}

// A borrowed reference, which is None for an id with no object.
PyObject *data_table_get(const DataTable *table, int64_t id);
// Sets `changed` to `table` with the entries. Without memory, false, and `changed` is empty.
bool data_table_with(const DataTable *table, const DataEntries *entries, DataTable *changed);

// This runs the finalizers of the objects that nothing else holds.
INLINE void data_table_release(DataTable *table) { Py_CLEAR(table->root); }

// A new dict from ids to objects, or NULL on an error.
PyObject *data_table_as_dict(const DataTable *table);
