// Running a kernel over broadcast inputs, block by block and on several threads.
#pragma once

#include "base/parallel.h"
#include "batch/block.h"
#include "batch/source.h"

typedef struct {
    RowKernel rows;
    LaneKernel lanes; // may be NULL
    int grain;        // rows that take some tens of microseconds; a multiple of BLOCK_ROWS
    RowCheck check;   // may be NULL
    int blamed;       // the input that a failed check is reported for
} Kernel;

typedef struct {
    Kernel kernel;
    Isa isa;
    void *context;
    Extent extent;
    int64_t rows;
    int input_count, output_count;
    Source inputs[MAX_INPUTS];
    int parameter_of[MAX_INPUTS]; // where each input goes in a block
    char *outputs[MAX_FIELDS];    // packed, or NULL
    int output_row_bytes[MAX_FIELDS];
    int threads; // 0 to choose
    bool (*interrupted)(void *host);
    void *host;

    // Results.
    List lists[MAX_LISTS]; // of ListEntry, by row; the caller frees them
    struct {
        int64_t row;
        int input;
        Fault fault;
        double value[4];
    } first_bad;
} Job;

// Prepares a job for its kernel, extent, inputs and outputs. It sets single fields, because the
// struct is too large to fill with zeros.
INLINE void job_init(Job *job, Isa isa) {
    job->isa = isa;
    job->threads = 0;
    job->interrupted = NULL;
    memset(job->lists, 0, sizeof job->lists);
    memset(&job->first_bad, 0, sizeof job->first_bad);
}

typedef enum { JOB_DONE, JOB_BAD_ROW, JOB_INTERRUPTED, JOB_OUT_OF_MEMORY } JobStatus;

// May merge the job's axes.
JobStatus run_job(Job *job);
