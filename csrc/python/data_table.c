#include "python/data_table.h"

// A node is None if there is no object under it, and otherwise a tuple of FANOUT items. At a shift
// of 0 the items are the objects, and above that they are nodes.
enum { BITS_PER_NODE = 4, FANOUT = 1 << BITS_PER_NODE };

static int child_index(int64_t id, int shift) { return (int)((id >> shift) & (FANOUT - 1)); }

static bool is_beyond(int64_t id, int shift) { return id >= (int64_t)FANOUT << shift; }

PyObject *data_table_get(const DataTable *table, int64_t id) {
    if (!table->root || id < 0 || is_beyond(id, table->shift)) return Py_None;
    PyObject *item = table->root;
    for (int shift = table->shift; shift >= 0 && item != Py_None; shift -= BITS_PER_NODE)
        item = PyTuple_GET_ITEM(item, child_index(id, shift));
    return item;
}

static void release_children(PyObject **children) {
    for (int i = 0; i < FANOUT; i++) Py_XDECREF(children[i]);
}

// Steals the children. NULL without memory.
static PyObject *new_node(PyObject **children) {
    bool is_empty = true;
    for (int i = 0; i < FANOUT; i++) is_empty &= children[i] == Py_None;
    PyObject *node = is_empty ? Py_NewRef(Py_None) : PyTuple_New(FANOUT);
    if (is_empty || !node) {
        release_children(children);
    } else {
        for (int i = 0; i < FANOUT; i++) PyTuple_SET_ITEM(node, i, children[i]);
    }
    return node;
}

static int64_t entry_id(const DataEntries *entries, int64_t i) {
    return entries->ids ? (int64_t)entries->ids[i] : entries->first_id + i;
}

// A new reference to `node` with the entries from `first` up to `end`, or NULL without memory.
// Neighbouring entries that fall under one child go down together, so rising ids make each node
// once.
static PyObject *node_with(PyObject *node, int shift, const DataEntries *entries, int64_t first,
                           int64_t end) {
    PyObject *children[FANOUT];
    for (int i = 0; i < FANOUT; i++)
        children[i] = Py_NewRef(node == Py_None ? Py_None : PyTuple_GET_ITEM(node, i));
    for (int64_t next = first + 1; first < end; first = next++) {
        int64_t id = entry_id(entries, first);
        if (id < 0) continue;
        while (shift > 0 && next < end &&
               (entry_id(entries, next) < 0 || entry_id(entries, next) >> shift == id >> shift))
            next++;
        PyObject **child = &children[child_index(id, shift)];
        Py_SETREF(*child, shift > 0 ? node_with(*child, shift - BITS_PER_NODE, entries, first, next)
                                    : Py_NewRef(entries->objects[first * entries->stride]));
        if (!*child) {
            release_children(children);
            return NULL;
        }
    }
    return new_node(children);
}

// Steals `node`, and makes it the first child of a new one.
static PyObject *parent_of(PyObject *node) {
    PyObject *children[FANOUT] = {node};
    for (int i = 1; i < FANOUT; i++) children[i] = Py_NewRef(Py_None);
    return new_node(children);
}

static bool build_table(const DataTable *table, const DataEntries *entries, DataTable *changed) {
    PyObject *root = Py_NewRef(table->root ? table->root : Py_None);
    int shift = table->shift;
    for (int64_t i = 0; i < entries->count; i++)
        for (; root && is_beyond(entry_id(entries, i), shift); shift += BITS_PER_NODE)
            root = parent_of(root);
    if (root) Py_SETREF(root, node_with(root, shift, entries, 0, entries->count));
    bool built = root != NULL;
    if (root == Py_None) Py_CLEAR(root);
    *changed = (DataTable){root, root ? shift : 0};
    return built;
}

bool data_table_with(const DataTable *table, const DataEntries *entries, DataTable *changed) {
#if PY_VERSION_HEX < 0x030C0000
    // In Python 3.11, making a tuple can start a garbage collection, which runs finalizers.
    int was_enabled = PyGC_Disable();
    bool built = build_table(table, entries, changed);
    if (was_enabled) PyGC_Enable();
    return built;
#else
    return build_table(table, entries, changed);
#endif
}

// `first_id` is the lowest id that falls under `node`.
static bool add_to_dict(PyObject *node, int shift, int64_t first_id, PyObject *dict) {
    bool added = true;
    for (int i = 0; added && i < FANOUT; i++) {
        PyObject *item = PyTuple_GET_ITEM(node, i);
        int64_t id = first_id + ((int64_t)i << shift);
        if (item == Py_None) continue;
        if (shift > 0) {
            added = add_to_dict(item, shift - BITS_PER_NODE, id, dict);
        } else {
            PyObject *key = PyLong_FromLongLong(id);
            added = key && PyDict_SetItem(dict, key, item) == 0;
            Py_XDECREF(key);
        }
    }
    return added;
}

PyObject *data_table_as_dict(const DataTable *table) {
    PyObject *dict = PyDict_New();
    if (dict && table->root && !add_to_dict(table->root, table->shift, 0, dict)) Py_CLEAR(dict);
    return dict;
}
