// sweep_pairs.
#include "python/driver.h"

#include "batch/kernels.h"

typedef struct {
    Crowd crowd; // first, for the kernel
    Box *boxes;
    Vec *deltas;
    double *radii;    // or NULL
    double no_radius; // where the default goes
} Gathered;

// clang-format off
PARAMETER_TABLE(pairs_parameters,
    PARAMETER(Gathered, "boxes", VALUE_CORE, boxes, REQUIRED | PER_ROW),
    PARAMETER(Gathered, "deltas", VALUE_POINT, deltas, REQUIRED | PER_ROW),
    PARAMETER(Gathered, "radius", VALUE_AMOUNT, no_radius, PER_ROW));
// clang-format on

// Every row needs every other, so here the inputs are copied and checked whole.
static bool gather(Batch *batch, const Input *inputs, const Extent *extent) {
    Gathered *gathered = batch->context;
    if (inputs[0].extent.ndim != 1 || extent->ndim != 1 ||
        extent->size[0] != inputs[0].extent.size[0])
        return raise_at(PyExc_ValueError, (Origin){.name = "boxes"},
                        "expected shape (N, 4), with deltas of shape (N, 2) or (2,)");
    int64_t count = extent->size[0];
    gathered->boxes = count <= TREE_MAX_ITEMS ? memory_new((size_t)count, sizeof(Box)) : NULL;
    gathered->deltas = gathered->boxes ? memory_new((size_t)count, sizeof(Vec)) : NULL;
    if (!gathered->deltas) return PyErr_NoMemory() != NULL;
    if (has_radii(batch)) gathered->radii = memory_new((size_t)count, sizeof(double));
    if (has_radii(batch) && !gathered->radii) return PyErr_NoMemory() != NULL;
    double *copies[] = {(double *)gathered->boxes, (double *)gathered->deltas, gathered->radii};
    for (int i = 0; i < COUNT_OF(copies) && copies[i]; i++) {
        Source source = inputs[i].source;
        if (extent_rows(&inputs[i].extent) == 1) source.stride[0] = 0;
        source_read(&source, extent, 0, count, copies[i]);
    }
    for (int64_t row = 0; row < count; row++) {
        for (int i = 0; i < COUNT_OF(copies) && copies[i]; i++) {
            ValueKind kind = batch->operands[i].parameter->kind;
            const double *value = copies[i] + (row * value_width(kind));
            Fault fault = value_fault(kind, value, value);
            if (fault)
                return raise_fault((Origin){batch->operands[i].parameter->name, extent, row}, kind,
                                   fault, value);
        }
    }
    PyThreadState *thread = PyEval_SaveThread();
    bool built = crowd_init(&gathered->crowd, gathered->boxes, gathered->deltas, gathered->radii,
                            (int32_t)count, &(Interrupt){check_signals, (void *)&thread});
    PyEval_RestoreThread(thread);
    return built || raise_unless_interrupted();
}

static PyObject *pairs_and_hits(State *state, const Batch *batch, PyObject *unused,
                                const List *lists) {
    Result result;
    bool opened =
        result_open(state, &sweep_layout, &(Extent){1, {(int64_t)lists[0].count}}, NULL, &result);
    if (opened) {
        Block block = {0};
        for (int i = 0; i < result.count; i++) block.out[i] = result.views[i].buf;
        store_crowd_hits(batch->context, lists[0].items, lists[0].count, &block);
    }
    PyObject *hits = result_close(&result, opened);
    PyObject *pairs = hits ? entry_array(state, &lists[0], FIELD_IDS) : NULL;
    PyObject *answer = pairs ? PyTuple_Pack(2, pairs, hits) : NULL;
    Py_XDECREF(pairs);
    Py_XDECREF(hits);
    return answer;
}

METHOD(call_sweep_pairs, "sweep_pairs", pairs_parameters, TAKES_THREADS,
       "Every i < j for which box_box_sweep finds a hit: (pairs, hits).\n\n"
       "pairs is a sorted (K, 2) array, and hits the SweepHits of box i against box j.\n"
       "radius grows the boxes, which may be points (N, 2). Give one, or one for each.") {
    State *state = state_of_module(self);
    Gathered gathered = {0};
    Batch batch = {
        .kernel = crowd_kernel, .context = &gathered, .prepare = gather, .finish = pairs_and_hits};
    PyObject *answer = read_batch(state, method, call, &batch) ? run_batch(state, &batch) : NULL;
    crowd_free(&gathered.crowd);
    memory_free(gathered.boxes);
    memory_free(gathered.deltas);
    memory_free(gathered.radii);
    return answer;
}

MethodList crowd_functions = {&call_sweep_pairs, NULL};
