#include "python/guard.h"

#include "base/atomic.h"
#include "base/parallel.h"

#if defined(FREE_THREADED)

// The lock is held through critical sections. As with the GIL, a thread releases those while it is
// blocked, so a signal handler can wait for a thread that needs the lock without a deadlock.

#define WRITER_FLAG (INT64_C(1) << 32)

static int64_t this_thread(void) { return (int64_t)PyThreadState_GetID(PyThreadState_Get()); }

// In the child of a fork, the parent's other threads are gone, and do not count.
INLINE void reset_after_fork(Guard *guard) {
    static PyMutex resetting;
    int64_t generation = fork_generation();
    if (USUALLY(load_count(&guard->generation) == generation)) return;
    PyMutex_Lock(&resetting);
    if (guard->generation != generation) {
        guard->long_readers = guard->short_readers = guard->writer = 0;
        guard->lock_index = !guard->lock_index;
        guard->locks[guard->lock_index] = (PyMutex){0};
        fetch_add(&guard->generation, generation - guard->generation);
    }
    PyMutex_Unlock(&resetting);
}

// Detaches from the interpreter while it sleeps. Otherwise it could deadlock: the awaited thread
// may be waiting for a garbage collection, which waits for this thread.
static void yield_thread(void) {
    PyThreadState *thread = PyEval_SaveThread();
    sleep_briefly();
    PyEval_RestoreThread(thread);
}

// Takes the lock, once no other thread is making a change.
static void acquire_lock(Guard *guard, Change *holder) {
    reset_after_fork(guard);
    PyCriticalSection_BeginMutex(&holder->section, &guard->locks[guard->lock_index]);
    for (int64_t writer; (writer = load_count(&guard->writer)) && writer != this_thread();)
        yield_thread();
}

static void release_lock(Change *holder) { PyCriticalSection_End(&holder->section); }

// Waits for the present readers. New ones wait for the lock, so they cannot starve the writer.
static void exclude_readers(Guard *guard) {
    enum { SPINS = 4096 }; // about as long as a few scalar calls take
    fetch_add(&guard->writer, this_thread());
    fetch_add(&guard->short_readers, WRITER_FLAG);
    for (int64_t spins = 0; load_count(&guard->short_readers) != WRITER_FLAG; spins++)
        if (spins >= SPINS) yield_thread();
}

static void admit_readers(Guard *guard) {
    if (!load_count(&guard->writer)) return; // a fork has reset the guard
    fetch_add(&guard->short_readers, -WRITER_FLAG);
    fetch_add(&guard->writer, -this_thread());
}

void guard_begin_read(Guard *guard) {
    reset_after_fork(guard);
    if (USUALLY(fetch_add(&guard->short_readers, 1) < WRITER_FLAG)) return;
    fetch_add(&guard->short_readers, -1);
    Change holder;
    acquire_lock(guard, &holder);
    fetch_add(&guard->short_readers, 1);
    release_lock(&holder);
}

void guard_end_read(Guard *guard) { fetch_add(&guard->short_readers, -1); }

bool guard_begin_change(Guard *guard, Change *change) {
    acquire_lock(guard, change);
    bool nested = load_count(&guard->writer); // as from a finalizer that runs during a change
    if (nested) PyErr_SetString(PyExc_RuntimeError, "this World is already being changed");
    change->guard = !nested && guard_allows_change(guard) ? guard : NULL;
    if (change->guard) {
        exclude_readers(guard);
    } else {
        release_lock(change);
    }
    return change->guard != NULL;
}

void end_change(Change *change) {
    if (!change->guard) return;
    admit_readers(change->guard);
    change->guard = NULL;
    release_lock(change);
}

#else

// In the child of a fork, the parent's other threads are gone, and do not count.
static void reset_after_fork(Guard *guard) {
    int64_t generation = fork_generation();
    if (guard->generation != generation) *guard = (Guard){.generation = generation};
}

static void acquire_lock(Guard *guard, Change *holder) { reset_after_fork(guard); }
static void release_lock(Change *holder) {}
static void exclude_readers(Guard *guard) {}
static void admit_readers(Guard *guard) {}

#endif

bool guard_allows_change(Guard *guard) {
    if (load_count(&guard->long_readers) == 0) return true;
    reset_after_fork(guard);
    if (load_count(&guard->long_readers) == 0) return true;
    PyErr_SetString(PyExc_RuntimeError,
                    "this World cannot change while a batch call is reading it");
    return false;
}

void guard_begin_long_read(Guard *guard) {
    Change holder;
    acquire_lock(guard, &holder);
    fetch_add(&guard->long_readers, 1);
    release_lock(&holder);
}

// A handler may have forked, and the child's count has then been reset without this reader.
void guard_end_long_read(Guard *guard) {
    reset_after_fork(guard);
    if (load_count(&guard->long_readers) > 0) fetch_add(&guard->long_readers, -1);
}

bool guard_is_interrupted(Guard *guard) {
    reset_after_fork(guard);
    fetch_add(&guard->long_readers, 1);
    admit_readers(guard);
    bool raised = is_interrupted(&python_signals);
    guard_end_long_read(guard);
    exclude_readers(guard);
    return raised || !guard_allows_change(guard);
}
