#include "batch/job.h"

#include "mover/mover.h"

typedef struct {
    List lists[MAX_LISTS];
    int64_t bad_block; // its first row, or -1
    char apart[64];    // from the next worker's cache line
} Worker;

typedef struct {
    Job *job;
    bool packed[MAX_INPUTS], constant[MAX_INPUTS];
    int partner[MAX_INPUTS]; // the input that each is validated with, or -1
    bool was_interrupted;
    Worker workers[MAX_THREADS];
} JobState;

// Merges axes across which every input steps evenly, so that runs are fewer and longer.
static void merge_axes(Job *job) {
    Extent *extent = &job->extent;
    int kept = 0;
    for (int axis = 0; axis < extent->ndim; axis++) {
        int64_t size = extent->size[axis];
        if (size == 1) continue;
        bool merges = kept > 0;
        for (int i = 0; merges && i < job->input_count; i++)
            merges = job->inputs[i].stride[kept - 1] == job->inputs[i].stride[axis] * size;
        if (!merges) extent->size[kept++] = 1;
        extent->size[kept - 1] *= size;
        for (int i = 0; i < job->input_count; i++)
            job->inputs[i].stride[kept - 1] = job->inputs[i].stride[axis];
    }
    extent->ndim = kept;
}

static int find_partner(const Job *job, int input) {
    for (int i = 0; i < job->input_count; i++)
        if (is_partner(job->inputs[input].kind, job->inputs[i].kind)) return i;
    return -1;
}

// One input's rows in a block, and those of its partner.
typedef struct {
    const double *values, *partners;
    ptrdiff_t partner_width;
} CheckedInput;

static CheckedInput checked_input(const JobState *state, const Block *block, int input) {
    // Zeros stand for a partner that was left out. Every value is legal with them, as it is with
    // the partner's default.
    static const double nothing[2] = {0, 0};
    const int *parameter_of = state->job->parameter_of;
    int partner = state->partner[input];
    const double *values = block->in[parameter_of[input]];
    return partner < 0 ? (CheckedInput){values, nothing, 0}
                       : (CheckedInput){values, block->in[parameter_of[partner]], 2};
}

INLINE Fault row_fault(CheckedInput input, ValueKind kind, ptrdiff_t row) {
    return value_fault(kind, input.values + (row * value_width(kind)),
                       input.partners + (row * input.partner_width));
}

INLINE int first_illegal_of_kind(CheckedInput input, ValueKind kind, int from, int end) {
    while (from < end && !row_fault(input, kind, from)) from++;
    return from;
}

// The first row before `end` at which an input is not legal, or `end`.
static int first_illegal(CheckedInput input, ValueKind kind, int from, int end) {
    if (kind == VALUE_POINT) return first_illegal_of_kind(input, VALUE_POINT, from, end);
    if (kind == VALUE_AXIS) return first_illegal_of_kind(input, VALUE_AXIS, from, end);
    if (kind == VALUE_BUTTON) return first_illegal_of_kind(input, VALUE_BUTTON, from, end);
    if (kind == VALUE_CORE) return first_illegal_of_kind(input, VALUE_CORE, from, end);
    return first_illegal_of_kind(input, kind, from, end);
}

static bool is_legal(const JobState *state, const Block *block, int from) {
    for (int i = 0; i < state->job->input_count; i++) {
        int partner = state->partner[i];
        int end = state->constant[i] && (partner < 0 || state->constant[partner]) ? from + 1
                                                                                  : block->count;
        if (first_illegal(checked_input(state, block, i), state->job->inputs[i].kind, from, end) <
            end)
            return false;
    }
    RowCheck check = state->job->kernel.check;
    Fault fault;
    return !check || check(block, from, block->count, &fault) == block->count;
}

typedef double Buffers[MAX_ROW_WIDTH * BLOCK_ROWS];

// `again` says that the buffers hold an earlier block, no smaller than this one.
static void load_block(const JobState *state, Block *block, int64_t first, int64_t end,
                       Buffers buffers, bool again) {
    const Job *job = state->job;
    block->first = first;
    block->count = end - first < BLOCK_ROWS ? (int)(end - first) : BLOCK_ROWS;
    double *buffer = buffers;
    for (int i = 0; i < job->input_count; i++) {
        const Source *source = &job->inputs[i];
        block->in[job->parameter_of[i]] = buffer;
        if (state->packed[i]) {
            block->in[job->parameter_of[i]] =
                (const double *)source->data + (first * value_width(source->kind));
        } else if (!again || !state->constant[i]) {
            source_read(source, &job->extent, first, block->count, buffer);
        }
        buffer += (ptrdiff_t)value_width(source->kind) * BLOCK_ROWS;
    }
    for (int i = 0; i < job->output_count; i++)
        block->out[i] =
            job->outputs[i] ? job->outputs[i] + (first * job->output_row_bytes[i]) : NULL;
}

static bool work(void *context, LoopWorker *thread, int64_t first, int64_t count) {
    JobState *state = context;
    const Kernel *kernel = &state->job->kernel;
    Worker *worker = &state->workers[worker_index(thread)];
    Buffers buffers;
    Block block = {.isa = state->job->isa,
                   .context = state->job->context,
                   .lists = worker->lists,
                   .worker = thread};
    for (int64_t row = first; row < first + count; row += BLOCK_ROWS) {
        load_block(state, &block, row, first + count, buffers, row > first);
        int done = kernel->lanes ? kernel->lanes(&block) : 0;
        if (done == block.count) continue;
        if (!is_legal(state, &block, done)) {
            worker->bad_block = row;
            return false;
        }
        kernel->rows(&block, done);
    }
    for (int which = 0; which < MAX_LISTS; which++)
        if (worker->lists[which].failed) return false;
    return true;
}

static bool poll_host(void *context) {
    JobState *state = context;
    state->was_interrupted = state->job->interrupted(state->job->host);
    return state->was_interrupted;
}

static void blame(Job *job, const Block *block, int row, int input, Fault fault) {
    int width = value_width(job->inputs[input].kind);
    job->first_bad.row = block->first + row;
    job->first_bad.input = input;
    job->first_bad.fault = fault;
    memcpy(job->first_bad.value, in_row(block, job->parameter_of[input], width, row),
           (size_t)width * sizeof(double));
}

static void describe_bad_row(const JobState *state, int64_t first) {
    Job *job = state->job;
    Buffers buffers;
    Block block = {.context = job->context};
    load_block(state, &block, first, job->rows, buffers, false);
    // This fault is reported if another thread has corrected the input in the meantime.
    job->first_bad.row = first;
    job->first_bad.fault = FAULT_RANGE;
    int end = block.count;
    for (int i = 0; i < job->input_count; i++) {
        ValueKind kind = job->inputs[i].kind;
        CheckedInput input = checked_input(state, &block, i);
        // If a value and its partner are illegal in the same row, the partner is reported.
        int limit = end + (end < block.count && state->partner[job->first_bad.input] == i);
        int row = first_illegal(input, kind, 0, limit);
        if (row == limit) continue;
        end = row;
        blame(job, &block, row, i, row_fault(input, kind, row));
    }
    Fault fault = FAULT_NONE;
    int row = job->kernel.check ? job->kernel.check(&block, 0, end, &fault) : end;
    if (row < end) blame(job, &block, row, job->kernel.blamed, fault);
}

// Each worker's list is in order of row, and no row is in two.
static bool merge_lists(JobState *state, int threads, int which) {
    List *merged = &state->job->lists[which];
    if (threads == 1) {
        *merged = state->workers[0].lists[which];
        state->workers[0].lists[which] = (List){0};
        return true;
    }
    size_t total = 0, taken[MAX_THREADS] = {0};
    for (int i = 0; i < threads; i++) total += state->workers[i].lists[which].count;
    if (!list_reserve(merged, total, sizeof(ListEntry))) return false;
    for (int i = 0, grain = state->job->kernel.grain; merged->count < total;) {
        const ListEntry *next = NULL;
        for (int k = 0; k < threads; k++) {
            const List *list = &state->workers[k].lists[which];
            if (taken[k] == list->count) continue;
            const ListEntry *head = (const ListEntry *)list->items + taken[k];
            if (next && next->row < head->row) continue;
            next = head;
            i = k;
        }
        if (!next) break;
        int64_t end = ((next->row / grain) + 1) * grain;
        for (; taken[i] < state->workers[i].lists[which].count && next->row < end; taken[i]++)
            ((ListEntry *)merged->items)[merged->count++] = *next++;
    }
    return true;
}

static int choose_threads(const Job *job) {
    // A thread costs about as much to start as one grain takes.
    int64_t grains = ((job->rows - 1) / job->kernel.grain) + 1;
    int64_t most = job->threads ? grains : grains / 4;
    if (most <= 1) return 1;
    int64_t wanted = job->threads ? job->threads : processor_count();
    if (wanted > MAX_THREADS) wanted = MAX_THREADS;
    return (int)(wanted < most ? wanted : most);
}

static JobStatus conclude(JobState *state, int threads, bool finished) {
    if (state->was_interrupted) return JOB_INTERRUPTED;
    // Ranges are handed out in order and each is finished, so the lowest bad row is the first.
    int64_t bad = INT64_MAX;
    for (int i = 0; i < threads; i++)
        if (state->workers[i].bad_block >= 0 && state->workers[i].bad_block < bad)
            bad = state->workers[i].bad_block;
    if (bad < INT64_MAX) {
        describe_bad_row(state, bad);
        return JOB_BAD_ROW;
    }
    for (int which = 0; finished && which < MAX_LISTS; which++)
        finished = merge_lists(state, threads, which);
    return finished ? JOB_DONE : JOB_OUT_OF_MEMORY;
}

JobStatus run_job(Job *job) {
    if (job->rows == 0) return JOB_DONE;
    merge_axes(job);
    JobState state;
    state.job = job;
    state.was_interrupted = false;
    for (int i = 0; i < job->input_count; i++) {
        state.partner[i] = find_partner(job, i);
        state.packed[i] = source_is_packed(&job->inputs[i], &job->extent);
        state.constant[i] = source_is_constant(&job->inputs[i], &job->extent);
    }
    int threads = choose_threads(job);
    for (int i = 0; i < threads; i++) state.workers[i] = (Worker){.bad_block = -1};
    Loop loop = {work,   job->interrupted ? poll_host : NULL, &state, job->rows, job->kernel.grain,
                 threads};
    JobStatus status = conclude(&state, threads, parallel_for(&loop));
    for (int i = 0; i < threads; i++)
        for (int which = 0; which < MAX_LISTS; which++) list_free(&state.workers[i].lists[which]);
    return status;
}
