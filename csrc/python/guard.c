#include "python/guard.h"

#include "base/atomic.h"
#include "base/parallel.h"

#if defined(FREE_THREADED)

// The gate is held by critical sections. As with the GIL, a thread lets go of those while it is
// blocked, so a signal's handler may wait for a thread that needs the gate.

#define CLOSED (INT64_C(1) << 32)

static int64_t this_thread(void) { return (int64_t)PyThreadState_GetID(PyThreadState_Get()); }

// In the child of a fork, the parent's other threads are gone, and do not count.
INLINE void forget_lost_threads(Guard *guard) {
    static PyMutex forgetting;
    int64_t generation = fork_generation();
    if (USUALLY(load_count(&guard->generation) == generation)) return;
    PyMutex_Lock(&forgetting);
    if (guard->generation != generation) {
        guard->long_readers = guard->visits = guard->changer = 0;
        guard->gate = !guard->gate;
        guard->gates[guard->gate] = (PyMutex){0};
        fetch_add(&guard->generation, generation - guard->generation);
    }
    PyMutex_Unlock(&forgetting);
}

// The thread that is waited for may itself be waiting for a collection, which waits for this one.
static void stand_aside(void) {
    PyThreadState *thread = PyEval_SaveThread();
    sleep_briefly();
    PyEval_RestoreThread(thread);
}

// Takes the gate, once no other thread is making a change.
static void enter(Guard *guard, Change *visit) {
    forget_lost_threads(guard);
    PyCriticalSection_BeginMutex(&visit->section, &guard->gates[guard->gate]);
    for (int64_t changer; (changer = load_count(&guard->changer)) && changer != this_thread();)
        stand_aside();
}

static void leave(Change *visit) { PyCriticalSection_End(&visit->section); }

// New readers wait at the gate, so those that are inside cannot keep a change out for long.
static void close_to_readers(Guard *guard) {
    enum { SPINS = 4096 }; // about as long as a few scalar calls take
    fetch_add(&guard->changer, this_thread());
    fetch_add(&guard->visits, CLOSED);
    for (int64_t spins = 0; load_count(&guard->visits) != CLOSED; spins++)
        if (spins >= SPINS) stand_aside();
}

static void open_to_readers(Guard *guard) {
    if (!load_count(&guard->changer)) return; // it was forgotten at a fork
    fetch_add(&guard->visits, -CLOSED);
    fetch_add(&guard->changer, -this_thread());
}

void guard_begin_read(Guard *guard) {
    forget_lost_threads(guard);
    if (USUALLY(fetch_add(&guard->visits, 1) < CLOSED)) return;
    fetch_add(&guard->visits, -1);
    Change visit;
    enter(guard, &visit);
    fetch_add(&guard->visits, 1);
    leave(&visit);
}

void guard_end_read(Guard *guard) { fetch_add(&guard->visits, -1); }

bool guard_begin_change(Guard *guard, Change *change) {
    enter(guard, change);
    bool nested = load_count(&guard->changer); // as by a finalizer that a change has set off
    if (nested) PyErr_SetString(PyExc_RuntimeError, "this World is already being changed");
    change->guard = !nested && guard_allows_change(guard) ? guard : NULL;
    if (change->guard) {
        close_to_readers(guard);
    } else {
        leave(change);
    }
    return change->guard != NULL;
}

void end_change(Change *change) {
    if (!change->guard) return;
    open_to_readers(change->guard);
    change->guard = NULL;
    leave(change);
}

#else

// In the child of a fork, the parent's other threads are gone, and do not count.
static void forget_lost_threads(Guard *guard) {
    int64_t generation = fork_generation();
    if (guard->generation != generation) *guard = (Guard){.generation = generation};
}

static void enter(Guard *guard, Change *visit) { forget_lost_threads(guard); }
static void leave(Change *visit) {}
static void close_to_readers(Guard *guard) {}
static void open_to_readers(Guard *guard) {}

#endif

bool guard_allows_change(Guard *guard) {
    if (load_count(&guard->long_readers) == 0) return true;
    forget_lost_threads(guard);
    if (load_count(&guard->long_readers) == 0) return true;
    PyErr_SetString(PyExc_RuntimeError,
                    "this World cannot change while a batch call is reading it");
    return false;
}

void guard_begin_long_read(Guard *guard) {
    Change visit;
    enter(guard, &visit);
    fetch_add(&guard->long_readers, 1);
    leave(&visit);
}

// A handler may have forked, and the child has then forgotten this reader too.
void guard_end_long_read(Guard *guard) {
    forget_lost_threads(guard);
    if (load_count(&guard->long_readers) > 0) fetch_add(&guard->long_readers, -1);
}

bool guard_is_interrupted(Guard *guard) {
    forget_lost_threads(guard);
    fetch_add(&guard->long_readers, 1);
    open_to_readers(guard);
    bool raised = is_interrupted(&python_signals);
    guard_end_long_read(guard);
    close_to_readers(guard);
    return raised || !guard_allows_change(guard);
}
