// sweep_pairs.
#include "python/arguments.h"
#include "python/driver.h"

#include "batch/kernels.h"

typedef struct {
    Crowd crowd; // first, for the kernel
    Box *boxes;
    Vec *deltas;
} Gathered;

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
    double *copies[] = {(double *)gathered->boxes, (double *)gathered->deltas};
    for (int i = 0; i < 2; i++) {
        Source source = inputs[i].source;
        if (extent_rows(&inputs[i].extent) == 1) source.stride[0] = 0;
        source_read(&source, extent, 0, count, copies[i]);
    }
    for (int64_t row = 0; row < count; row++) {
        for (int i = 0; i < 2; i++) {
            ValueKind kind = batch->operands[i].kind;
            const double *value = copies[i] + (row * value_width(kind));
            Fault fault = value_fault(kind, value, value);
            if (fault)
                return raise_fault((Origin){batch->operands[i].name, extent, row}, kind, fault,
                                   value);
        }
    }
    PyThreadState *thread = PyEval_SaveThread();
    bool built = crowd_init(&gathered->crowd, gathered->boxes, gathered->deltas, (int32_t)count);
    PyEval_RestoreThread(thread);
    return built || PyErr_NoMemory();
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
    PyObject *pairs = hits ? entry_array(state, &lists[0], false) : NULL;
    PyObject *answer = pairs ? PyTuple_Pack(2, pairs, hits) : NULL;
    Py_XDECREF(pairs);
    Py_XDECREF(hits);
    return answer;
}

static PyObject *call_sweep_pairs(PyObject *module, CALL_PARAMETERS) {
    static const Parameters parameters = {2, 2, {"boxes", "deltas"}};
    Arguments a;
    if (!bind_call("sweep_pairs", &parameters, TAKES_THREADS, THIS_CALL, &a)) return NULL;
    Gathered gathered = {0};
    Batch batch = {.kernel = crowd_kernel,
                   .context = &gathered,
                   .operands = {{"boxes", VALUE_BOX, a.at[0], {0, 0}},
                                {"deltas", VALUE_POINT, a.at[1], {0, 0}}},
                   .threads = a.threads,
                   .prepare = gather,
                   .finish = pairs_and_hits};
    PyObject *answer = run_batch(state_of_module(module), &batch);
    crowd_free(&gathered.crowd);
    memory_free(gathered.boxes);
    memory_free(gathered.deltas);
    return answer;
}

PyMethodDef crowd_functions[] = {
    FAST_METHOD("sweep_pairs", call_sweep_pairs,
                "sweep_pairs($module, boxes, deltas, *, threads=None)\n--\n\n"
                "Every i < j for which box_box_sweep finds a hit: (pairs, hits).\n\n"
                "pairs is a sorted (K, 2) array, and hits the SweepHits of box i against box j."),
    END_OF_METHODS,
};
