// sweep_pairs.
#include "python/driver.h"

#include "batch/kernels.h"

// One set's arguments, in the order of the columns of a BoxSet.
enum { BOXES, DELTAS, RADII, COLUMN_COUNT };

// The arrays of a BoxSet, in memory of our own. NULL for radii that were not given.
typedef struct {
    double *columns[COLUMN_COUNT];
    int32_t count;
} Copies;

typedef struct {
    BroadPhase broad_phase; // first, for the kernel
    Copies own, others;
    void *other_boxes;
    double unused[4]; // where the defaults go
} PairsCall;

// clang-format off
PARAMETER_TABLE(pairs_parameters,
    PARAMETER(PairsCall, "boxes", VALUE_CORE, unused, REQUIRED | PER_ROW),
    PARAMETER(PairsCall, "deltas", VALUE_POINT, unused, REQUIRED | PER_ROW),
    PARAMETER(PairsCall, "others", VALUE_OBJECT, other_boxes, POSITIONAL | OR_NONE),
    PARAMETER(PairsCall, "other_deltas", VALUE_POINT, unused, POSITIONAL | PER_ROW),
    PARAMETER(PairsCall, "radius", VALUE_RADIUS, unused, PER_ROW),
    PARAMETER(PairsCall, "other_radius", VALUE_RADIUS, unused, PER_ROW));
// clang-format on

static const ValueKind column_kinds[] = {VALUE_CORE, VALUE_POINT, VALUE_RADIUS};
static const char *const own_names[] = {"boxes", "deltas", "radius"};
static const char *const other_names[] = {"others", "other_deltas", "other_radius"};

static BoxSet box_set(const Copies *copies) {
    return (BoxSet){(const Box *)copies->columns[BOXES], (const Vec *)copies->columns[DELTAS],
                    copies->columns[RADII], copies->count};
}

static void free_copies(Copies *copies) {
    for (int i = 0; i < COLUMN_COUNT; i++) memory_free(copies->columns[i]);
}

// Each row is tested against the others, so an input is copied and checked whole. It has one row,
// or one for each box. Without an input the column is zeros.
static bool copy_column(const Input *input, const char *name, int column, Copies *copies) {
    ValueKind kind = column_kinds[column];
    Table table = {{1, {copies->count}}, copies->count, value_width(kind), NULL};
    size_t row_bytes = (size_t)table.width * sizeof(double);
    table.values = copies->columns[column] = memory_new((size_t)table.count, row_bytes);
    if (!table.values) return PyErr_NoMemory() != NULL;
    if (!input) {
        memset(table.values, 0, (size_t)table.count * row_bytes);
        return true;
    }
    Source source = input->source;
    if (extent_rows(&input->extent) == 1) source.stride[0] = 0;
    source_read(&source, &table.extent, 0, table.count, table.values);
    int64_t row = next_bad_row(&table, kind, 0);
    const double *value = table_row(&table, row);
    return row == table.count || raise_fault((Origin){name, &table.extent, row}, kind,
                                             value_fault(kind, value, value), value);
}

// `inputs` has NULL for what was not given.
static bool copy_set(const Input *const *inputs, const char *const *names, Copies *copies) {
    const Extent *rows = &inputs[BOXES]->extent;
    bool fit = rows->ndim == 1;
    for (int i = DELTAS; fit && i < COLUMN_COUNT; i++) {
        const Extent *own = inputs[i] ? &inputs[i]->extent : rows;
        fit = own->ndim == 0 ||
              (own->ndim == 1 && (own->size[0] == 1 || own->size[0] == rows->size[0]));
    }
    if (!fit)
        return raise_at(PyExc_ValueError, (Origin){.name = names[BOXES]},
                        "expected shape (N, 4), with %s of shape (N, 2) or (2,), and %s of shape "
                        "(N,) or ()",
                        names[DELTAS], names[RADII]);
    if (rows->size[0] > TREE_MAX_ITEMS) return PyErr_NoMemory() != NULL;
    copies->count = (int32_t)rows->size[0];
    for (int i = 0; i < COLUMN_COUNT; i++)
        if ((inputs[i] || i == DELTAS) && !copy_column(inputs[i], names[i], i, copies))
            return false;
    return true;
}

// Takes an argument out of those that are broadcast with `boxes`. NULL if it is not among them.
static PyObject *take_operand(Batch *batch, const char *name) {
    PyObject *object = NULL;
    int kept = 0;
    for (int i = 0; i < batch->operand_count; i++) {
        if (strcmp(batch->operands[i].parameter->name, name) == 0) {
            object = batch->operands[i].object;
        } else {
            batch->operands[kept++] = batch->operands[i];
        }
    }
    batch->operand_count = kept;
    return object;
}

// Whether it is a single zero, which is the same as leaving the argument out.
static bool is_one_zero(const Input *input) {
    double value[2] = {0, 0};
    if (input->extent.ndim > 0) return false;
    source_read(&input->source, &input->extent, 0, 1, value);
    return value[0] == 0 && value[1] == 0;
}

static bool read_others(State *state, Batch *batch, PairsCall *pairs_call) {
    PyObject *objects[] = {pairs_call->other_boxes, take_operand(batch, other_names[DELTAS]),
                           take_operand(batch, other_names[RADII])};
    Input inputs[COLUMN_COUNT];
    const Input *opened[COLUMN_COUNT] = {NULL};
    bool read = true;
    for (int i = 0; read && i < COLUMN_COUNT; i++) {
        if (!objects[i]) continue;
        opened[i] = &inputs[i];
        read = input_open(state, objects[i], other_names[i], column_kinds[i], &inputs[i]);
    }
    for (int i = DELTAS; read && !objects[BOXES] && i < COLUMN_COUNT; i++)
        if (opened[i] && !is_one_zero(opened[i]))
            read = raise_at(PyExc_ValueError, (Origin){.name = other_names[i]}, "needs others");
    read = read && (!objects[BOXES] || copy_set(opened, other_names, &pairs_call->others));
    for (int i = 0; i < COLUMN_COUNT; i++)
        if (opened[i]) input_close(&inputs[i]);
    return read;
}

static bool build_broad_phase(Batch *batch, const Input *inputs, const Extent *extent) {
    PairsCall *pairs_call = batch->context;
    const Input *given[] = {&inputs[BOXES], &inputs[DELTAS],
                            has_radii(batch) ? &inputs[RADII] : NULL};
    if (!copy_set(given, own_names, &pairs_call->own)) return false;
    BoxSet own = box_set(&pairs_call->own), others = box_set(&pairs_call->others);
    PyThreadState *thread = PyEval_SaveThread();
    bool built =
        broad_phase_init(&pairs_call->broad_phase, &own, pairs_call->other_boxes ? &others : NULL,
                         &(Interrupt){check_signals, (void *)&thread});
    PyEval_RestoreThread(thread);
    return built || raise_unless_interrupted();
}

static PyObject *pairs_and_hits(State *state, const Batch *batch, PyObject *unused,
                                const List *lists) {
    Result result;
    bool opened =
        result_open(state, &sweep_layout, &(Extent){1, {(int64_t)lists[0].count}}, NULL, &result);
    if (opened) {
        Block block = {.isa = state->isa};
        for (int i = 0; i < result.count; i++) block.out[i] = result.views[i].buf;
        store_sweep_pairs_hits(batch->context, lists[0].items, lists[0].count, &block);
    }
    PyObject *hits = result_close(&result, opened);
    PyObject *pairs = hits ? entry_array(state, &lists[0], FIELD_IDS) : NULL;
    PyObject *answer = pairs ? PyTuple_Pack(2, pairs, hits) : NULL;
    Py_XDECREF(pairs);
    Py_XDECREF(hits);
    return answer;
}

METHOD(call_sweep_pairs, "sweep_pairs", pairs_parameters, TAKES_THREADS,
       "Find every pair of moving boxes that meet, as `box_box_sweep` would.\n\n"
       "Returns (pairs, hits). `pairs` is a sorted (K, 2) array of row numbers i < j, and\n"
       "`hits` is the `SweepHits` of box i against box j. `radius` grows the boxes, which may\n"
       "be points (N, 2). Give one delta and radius for all, or one for each box.\n\n"
       "With `others`, each box i is tested against each other j, and not against its own set.\n\n"
       "Examples:\n"
       "    >>> boxes = [(0, 0, 2, 2), (0, 9, 2, 11), (10, 0, 12, 2)]\n"
       "    >>> pairs, hits = swept.sweep_pairs(boxes, [(8, 0), (8, 0), (-8, 0)])\n"
       "    >>> pairs.tolist(), hits.t.tolist()\n"
       "    ([[0, 2]], [0.5])") {
    State *state = state_of_module(self);
    PairsCall pairs_call = {0};
    Batch batch = {.kernel = sweep_pairs_kernel,
                   .context = &pairs_call,
                   .prepare = build_broad_phase,
                   .finish = pairs_and_hits};
    PyObject *answer =
        read_batch(state, method, call, &batch) && read_others(state, &batch, &pairs_call)
            ? run_batch(state, &batch)
            : NULL;
    broad_phase_free(&pairs_call.broad_phase);
    free_copies(&pairs_call.own);
    free_copies(&pairs_call.others);
    return answer;
}

MethodList sweep_pairs_functions = {&call_sweep_pairs, NULL};
