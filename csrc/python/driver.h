// The one way that a batch call runs: read, broadcast, compute without the GIL, and report.
#pragma once

#include "python/arguments.h"
#include "python/guard.h"
#include "python/results.h"

// An argument that is broadcast.
typedef struct {
    const Parameter *parameter;
    int index; // of the parameter
    PyObject *object;
} Operand;

typedef struct Batch Batch;
struct Batch {
    Kernel kernel;
    void *context;        // starts with the struct of the call's arguments
    const Layout *layout; // NULL when there are only lists
    Guard *guard;         // of what the kernel reads; may be NULL
    // NULL, or the length of the one axis that the rows have, whatever the inputs are.
    const int64_t *row_count;
    // The call is a scalar one if it has only one row, and `ignore` may then be several ids.
    bool may_be_scalar;
    // Called once the inputs are open and their shapes agree; may change the kernel and context.
    bool (*prepare)(Batch *batch, const Input *inputs, const Extent *extent);
    // Gives what the call returns, from the result (or None) and the job's lists. Default: the
    // result.
    PyObject *(*finish)(State *state, const Batch *batch, PyObject *result, const List *lists);

    // These come from read_batch().
    Operand operands[MAX_INPUTS];
    int operand_count;
    PyObject *out, *threads; // as passed, or NULL
};

// Reads the arguments that all rows share into the context, with defaults for the others, and
// notes those others as operands.
bool read_batch(State *state, const Method *method, Call call, Batch *batch);
// Whether a batch that has been read was given any radius but a plain 0.
bool has_radii(const Batch *batch);
PyObject *run_batch(State *state, Batch *batch);

// Runs the handlers of signals for a thread that has released the GIL. `host` points to its
// PyThreadState pointer. True if one raised.
bool check_signals(void *host);

#define BATCH_DOC(twin, result)                                                                    \
    "Like `" twin "`, but for arrays. Returns `" result "`.\n\n"                                   \
    "The last axis holds the coordinates, and the other axes broadcast as in numpy. Pass\n"        \
    "an earlier result as `out` to fill it again. `threads` is the most threads to use,\n"         \
    "and None chooses by the size of the batch."
