// The one way that a batch call runs: read, broadcast, compute without the GIL, and report.
#pragma once

#include "python/results.h"

typedef struct {
    const char *name;
    ValueKind kind;
    PyObject *object; // NULL for the fallback
    double fallback[2];
} Operand;

typedef struct Batch Batch;
struct Batch {
    Kernel kernel;
    void *context;
    const Layout *layout;         // NULL when there are only lists
    Operand operands[MAX_INPUTS]; // up to the first with no name
    PyObject *out, *threads;      // as passed, or NULL
    int *readers;                 // raised while the kernel runs; may be NULL
    // Called once the inputs are open and their shapes agree; may change the kernel and context.
    bool (*prepare)(Batch *batch, const Input *inputs, const Extent *extent);
    // Gives what the call returns, from the result (or None) and the job's lists. Default: the
    // result.
    PyObject *(*finish)(State *state, const Batch *batch, PyObject *result, const List *lists);
};

PyObject *run_batch(State *state, Batch *batch);

#define BATCH_DOC(twin, result)                                                                    \
    twin " for arrays, giving " result ".\n\n"                                                     \
         "The last axis holds the coordinates, and the others broadcast as in numpy. out\n"        \
         "refills an earlier result. threads limits the threads; None chooses by size."
