#if defined(__linux__) && !defined(_GNU_SOURCE)
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for sched_getaffinity
#endif

#include "base/parallel.h"

#include <time.h>

#if defined(_WIN32)
#define WIN32_LEAN_AND_MEAN
#include <process.h>
#include <windows.h>
#else
#include <pthread.h>
#include <sched.h>
#include <unistd.h>
#endif

#define POLL_SECONDS 0.05

typedef struct {
    const Loop *loop;
    int64_t next, stops; // both atomic
} Progress;

typedef struct {
    Progress *progress;
    int index;
#if defined(_WIN32)
    HANDLE thread;
#else
    pthread_t thread;
#endif
} Worker;

static void work_until_done(const Worker *worker);

#if defined(_WIN32)

static int64_t fetch_add(int64_t *value, int64_t amount) {
    return InterlockedExchangeAdd64(value, amount);
}

static double seconds_now(void) { return (double)GetTickCount64() * 1e-3; }

static unsigned __stdcall thread_main(void *worker) {
    work_until_done(worker);
    return 0;
}

static bool start_thread(Worker *worker) {
    worker->thread = (HANDLE)_beginthreadex(NULL, 0, thread_main, worker, 0, NULL);
    return worker->thread != NULL;
}

static void join_thread(Worker *worker) {
    WaitForSingleObject(worker->thread, INFINITE);
    CloseHandle(worker->thread);
}

int processor_count(void) { return (int)GetActiveProcessorCount(ALL_PROCESSOR_GROUPS); }

#else

// NOLINTNEXTLINE(readability-non-const-parameter): the builtin writes through it
static int64_t fetch_add(int64_t *value, int64_t amount) {
    return __atomic_fetch_add(value, amount, __ATOMIC_RELAXED);
}

static double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + ((double)now.tv_nsec * 1e-9);
}

static void *thread_main(void *worker) {
    work_until_done(worker);
    return NULL;
}

static bool start_thread(Worker *worker) {
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0) return false;
    pthread_attr_setstacksize(&attributes, (size_t)1 << 20); // musl's default is too small
    bool started = pthread_create(&worker->thread, &attributes, thread_main, worker) == 0;
    pthread_attr_destroy(&attributes);
    return started;
}

static void join_thread(Worker *worker) { pthread_join(worker->thread, NULL); }

int processor_count(void) {
#if defined(__linux__)
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (int)online : 1;
}

#endif

static void work_until_done(const Worker *worker) {
    Progress *progress = worker->progress;
    const Loop *loop = progress->loop;
    bool polls = worker->index == 0 && loop->interrupted && loop->items > loop->grain;
    double polled = polls ? seconds_now() : 0;
    while (fetch_add(&progress->stops, 0) == 0) {
        int64_t first = fetch_add(&progress->next, loop->grain);
        if (first >= loop->items) return;
        int64_t count = loop->items - first < loop->grain ? loop->items - first : loop->grain;
        bool going = loop->work(loop->context, worker->index, first, count);
        if (going && polls && seconds_now() - polled > POLL_SECONDS) {
            going = !loop->interrupted(loop->context);
            polled = seconds_now();
        }
        if (!going) fetch_add(&progress->stops, 1);
    }
}

bool parallel_for(const Loop *loop) {
    Progress progress = {loop, 0, 0};
    Worker workers[MAX_THREADS];
    int running = 1;
    for (; running < loop->threads && running < MAX_THREADS; running++) {
        workers[running] = (Worker){.progress = &progress, .index = running};
        if (!start_thread(&workers[running])) break;
    }
    workers[0] = (Worker){.progress = &progress, .index = 0};
    work_until_done(&workers[0]);
    while (running-- > 1) join_thread(&workers[running]);
    return progress.stops == 0;
}
