#include "python/driver.h"

// Whether it is plainly a single value. When unsure it gives false, which is safe, because
// broadcasting one value gives the same result.
static bool is_one_value(State *state, PyObject *object, ValueKind kind) {
    if (PyUnicode_Check(object) || PyLong_Check(object) || PyFloat_Check(object)) return true;
    if (!is_row_sequence(object))
        return !PyIter_Check(object) && (PyNumber_Check(object) || !is_array_like(state, object));
    if (value_width(kind) == 1) return false;
    PyObject *first = PySequence_GetItem(object, 0);
    bool is_number = first && PyNumber_Check(first) && !is_row_sequence(first);
    Py_XDECREF(first);
    PyErr_Clear(); // it is empty, or its items have labels
    return is_number;
}

// Whether an argument is broadcast. Any other is read once, as a scalar call reads it.
static bool is_operand(State *state, const Parameter *parameter, PyObject *object) {
    if (!(parameter->traits & PER_ROW) || means_default(parameter, object)) return false;
    if ((parameter->traits & SHARED_OR_PER_ROW) == SHARED_OR_PER_ROW)
        return !is_one_value(state, object, parameter->kind);
    double radius = 0;
    return parameter->kind != VALUE_RADIUS || !parse_items(&object, 1, &radius) || radius != 0;
}

bool read_batch(State *state, const Method *method, Call call, Batch *batch) {
    const Parameters *parameters = method->parameters;
    Bound bound;
    if (!bind_call(method, call, &bound)) return false;
    batch->out = bound.out;
    batch->threads = bound.threads;
    for (int i = 0; i < parameters->count; i++) {
        const Parameter *parameter = &parameters->rows[i];
        PyObject *object = bound.at[i];
        if (is_operand(state, parameter, object)) {
            batch->operands[batch->operand_count++] = (Operand){parameter, i, object};
            if (parameter->traits & REQUIRED) continue;
            object = NULL;
        }
        if (!read_argument(state, parameters, i, object, batch->context)) return false;
    }
    return true;
}

bool has_radii(const Batch *batch) {
    for (int i = 0; i < batch->operand_count; i++)
        if (batch->operands[i].parameter->kind == VALUE_RADIUS) return true;
    return false;
}

typedef struct {
    int count;
    Input inputs[MAX_INPUTS];
    Extent extent;
} Operands;

static bool shapes_disagree(const Batch *batch, const Operands *operands, int first, int second) {
    const Extent *a = &operands->inputs[first].extent, *b = &operands->inputs[second].extent;
    PyObject *a_shape = int_tuple(a->size, a->ndim),
             *b_shape = a_shape ? int_tuple(b->size, b->ndim) : NULL;
    if (b_shape)
        PyErr_Format(PyExc_ValueError,
                     "%s and %s do not broadcast: their rows have shapes %R and %R",
                     batch->operands[first].parameter->name,
                     batch->operands[second].parameter->name, a_shape, b_shape);
    Py_XDECREF(a_shape);
    Py_XDECREF(b_shape);
    return false;
}

static bool broadcast_to_count(const Batch *batch, Operands *operands, int64_t count) {
    operands->extent.ndim = 1;
    operands->extent.size[0] = count;
    for (int i = 0; i < operands->count; i++) {
        const Extent *own = &operands->inputs[i].extent;
        if (own->ndim == 0 || (own->ndim == 1 && (own->size[0] == 1 || own->size[0] == count)))
            continue;
        PyObject *shape = int_tuple(own->size, own->ndim);
        if (shape)
            raise_at(PyExc_ValueError, (Origin){.name = batch->operands[i].parameter->name},
                     "expected one value, or one for each of the %lld rows, got shape %R",
                     (long long)count, shape);
        Py_XDECREF(shape);
        return false;
    }
    return true;
}

static bool broadcast(const Batch *batch, Operands *operands) {
    if (batch->row_count) return broadcast_to_count(batch, operands, *batch->row_count);
    Extent *all = &operands->extent;
    all->ndim = 0;
    for (int i = 0; i < operands->count; i++)
        if (operands->inputs[i].extent.ndim > all->ndim)
            all->ndim = operands->inputs[i].extent.ndim;
    for (int axis = 0; axis < all->ndim; axis++) {
        int owner = 0;
        all->size[axis] = 1;
        for (int i = 0; i < operands->count; i++) {
            const Extent *own = &operands->inputs[i].extent;
            int own_axis = axis - (all->ndim - own->ndim);
            if (own_axis < 0 || own->size[own_axis] == 1) continue;
            if (all->size[axis] != 1 && all->size[axis] != own->size[own_axis])
                return shapes_disagree(batch, operands, owner, i);
            all->size[axis] = own->size[own_axis];
            owner = i;
        }
    }
    if (extent_rows(all) >= 0) return true;
    PyErr_SetString(PyExc_MemoryError,
                    "the arguments broadcast to more rows than any memory holds");
    return false;
}

static bool open_operands(State *state, const Batch *batch, Operands *operands) {
    bool one_row = true;
    for (int i = 0; i < batch->operand_count; i++) {
        const Parameter *parameter = batch->operands[i].parameter;
        PyObject *object = batch->operands[i].object;
        if (batch->may_be_scalar && one_row && parameter->kind == VALUE_IGNORED &&
            i + 1 == batch->operand_count)
            return read_option(state, parameter, object, place_of(parameter, batch->context)) &&
                   broadcast(batch, operands);
        Input *input = &operands->inputs[operands->count++];
        bool opened =
            parameter->kind == VALUE_CHOICE
                ? input_open_choices(state, object, parameter->name, parameter->choices, input)
                : input_open(state, object, parameter->name, parameter->kind, input);
        if (!opened) return false;
        one_row = one_row && input->extent.ndim == 0;
    }
    return broadcast(batch, operands);
}

static void plan_job(const Batch *batch, const Operands *operands, const Result *result, Job *job) {
    job->kernel = batch->kernel;
    job->context = batch->context;
    job->extent = operands->extent;
    job->rows = extent_rows(&operands->extent);
    job->input_count = operands->count;
    for (int i = 0; i < operands->count; i++) {
        const Input *input = &operands->inputs[i];
        job->inputs[i] = input->source;
        job->parameter_of[i] = batch->operands[i].index;
        for (int axis = 0; axis < job->extent.ndim; axis++) {
            int own = axis - (job->extent.ndim - input->extent.ndim);
            job->inputs[i].stride[axis] =
                own < 0 || input->extent.size[own] == 1 ? 0 : input->source.stride[own];
        }
    }
    job->output_count = result->count;
    for (int i = 0; i < result->count; i++) {
        job->outputs[i] = result->views[i].buf;
        job->output_row_bytes[i] = (int)field_bytes(batch->layout->fields->rows[i].kind);
    }
}

bool check_signals(void *host) {
    PyThreadState **thread = (PyThreadState **)host;
    PyEval_RestoreThread(*thread);
    bool raised = PyErr_CheckSignals() < 0;
    *thread = PyEval_SaveThread();
    return raised;
}

static bool has_rows_of_radii(const Batch *batch, const Operands *operands) {
    for (int i = 0; i < operands->count; i++)
        if (batch->operands[i].parameter->kind == VALUE_RADIUS)
            return operands->inputs[i].extent.ndim > 0;
    return false;
}

static bool compute(const Batch *batch, const Operands *operands, const Result *result, Job *job) {
    plan_job(batch, operands, result, job);
    if (batch->guard) guard_begin_long_read(batch->guard);
    PyThreadState *thread = PyEval_SaveThread();
    job->interrupted = check_signals;
    job->host = (void *)&thread;
    JobStatus status = run_job(job);
    PyEval_RestoreThread(thread);
    job->host = NULL;
    if (batch->guard) guard_end_long_read(batch->guard);

    if (status == JOB_OUT_OF_MEMORY) PyErr_NoMemory();
    if (status == JOB_BAD_ROW) {
        int input = job->first_bad.input;
        // The message names no row for a value that all rows share, unless the fault depends on
        // another argument in that row.
        bool in_rows =
            operands->inputs[input].extent.ndim > 0 || job->first_bad.fault == FAULT_SIZE_LOST ||
            (job->first_bad.fault >= FAULT_NO_SIZE && has_rows_of_radii(batch, operands)) ||
            job->first_bad.fault == FAULT_FAR_ANCHOR;
        Origin origin = {batch->operands[input].parameter->name, in_rows ? &operands->extent : NULL,
                         job->first_bad.row};
        raise_fault(origin, job->inputs[input].kind, job->first_bad.fault, job->first_bad.value);
    }
    return status == JOB_DONE;
}

// Where the result shares memory with an input, nothing is written to it until all is done.
static bool compute_safely(State *state, const Batch *batch, const Operands *operands,
                           const Result *result, Job *job) {
    bool shared = false;
    for (int i = 0; i < operands->count; i++)
        shared = shared || result_overlaps(result, &operands->inputs[i]);
    if (!shared) return compute(batch, operands, result, job);
    Result scratch;
    bool done = result_open(state, batch->layout, &operands->extent, NULL, &scratch) &&
                compute(batch, operands, &scratch, job);
    for (int i = 0; done && i < result->count; i++)
        if (result->views[i].buf)
            memcpy(result->views[i].buf, scratch.views[i].buf, (size_t)result->views[i].len);
    result_close(&scratch, false);
    return done;
}

PyObject *run_batch(State *state, Batch *batch) {
    Operands operands;
    operands.count = 0;
    Result result;
    result.object = NULL;
    result.count = 0;
    Job job;
    job_init(&job, state->isa);
    int64_t threads = 0;
    bool done = read_integer(unless_none(batch->threads), "threads", 1, INT32_MAX, &threads) &&
                open_operands(state, batch, &operands) &&
                (!batch->prepare || batch->prepare(batch, operands.inputs, &operands.extent)) &&
                (!batch->layout || result_open(state, batch->layout, &operands.extent,
                                               unless_none(batch->out), &result));
    job.threads = (int)threads;
    done = done && compute_safely(state, batch, &operands, &result, &job);
    for (int i = 0; i < operands.count; i++) input_close(&operands.inputs[i]);

    done = done &&
           (!batch->layout || result_set_lists(state, batch->layout, result.object, job.lists));
    PyObject *answer = result_close(&result, done);
    if (done && !answer) answer = Py_NewRef(Py_None);
    if (done && batch->finish) Py_SETREF(answer, batch->finish(state, batch, answer, job.lists));
    for (int i = 0; i < MAX_LISTS; i++) list_free(&job.lists[i]);
    return answer;
}
