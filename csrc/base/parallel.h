// A loop shared among threads. They live for one call: a pool would not survive fork().
#pragma once

#include "base/platform.h"

enum { MAX_THREADS = 64 };

// One of the threads in a loop.
typedef struct LoopWorker LoopWorker;

typedef struct {
    // Does items [first, first + count). Each worker gets its ranges in rising
    // order. False stops the loop.
    bool (*work)(void *context, LoopWorker *worker, int64_t first, int64_t count);
    // Called now and then, on the calling thread only. True stops the loop. May be NULL.
    bool (*interrupted)(void *context);
    void *context;
    int64_t items, grain;
    int threads;
} Loop;

// Whether every item was done. A thread that cannot be started leaves its share to the others.
bool parallel_for(const Loop *loop);

// How many processors this process may use.
int processor_count(void);

// Gives up the processor for a moment, in a loop that waits for another thread.
void sleep_briefly(void);

// From 0 up to the loop's `threads`.
int worker_index(const LoopWorker *worker);
// For work that may take long over one range. If this is true, the range may be left unfinished.
bool worker_is_interrupted(LoopWorker *worker);

// A number that differs in the child of a fork(), where the parent's other threads no longer exist.
int64_t fork_generation(void);
