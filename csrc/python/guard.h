// A readers-writer lock: it keeps the threads that read an object from the one that changes it.
//
// With the GIL, only the long readers have to be counted. Without it, any number of short reads go
// on at once, and a change and the short reads wait for each other.
#pragma once

#include "python/module.h"

// All zeros is unused. Its 64-bit members are atomic.
typedef struct {
    int64_t generation; // the fork_generation() in which the counts below were made
    int64_t long_readers;
#if defined(FREE_THREADED)
    int64_t short_readers; // their count, plus WRITER_FLAG during a change
    int64_t writer;        // the thread that is making a change, or 0
    // The lock is held to begin a long read, and throughout a change. The child of a fork switches
    // to the other of the two, since a thread of its parent may have left one locked.
    PyMutex locks[2];
    int lock_index;
#endif
} Guard;

// A change that may be under way. All zeros is none.
typedef struct {
    Guard *guard;
#if defined(FREE_THREADED)
    PyCriticalSection section;
#endif
} Change;

// Raises RuntimeError and gives false if there is a long reader.
bool guard_allows_change(Guard *guard);

#if defined(FREE_THREADED)
void guard_begin_read(Guard *guard);
void guard_end_read(Guard *guard);
bool guard_begin_change(Guard *guard, Change *change);
void end_change(Change *change);
#else
INLINE void guard_begin_read(Guard *guard) {}
INLINE void guard_end_read(Guard *guard) {}
INLINE bool guard_begin_change(Guard *guard, Change *change) { return guard_allows_change(guard); }
INLINE void end_change(Change *change) {}
#endif

void guard_begin_long_read(Guard *guard);
void guard_end_long_read(Guard *guard);

// Runs the handlers of signals in the course of a change, at a point where the object can be read.
// They can run any code and let other threads run, so meanwhile the change counts as a long read.
// True, with an exception, if one raised or if another long read has begun.
bool guard_is_interrupted(Guard *guard);
