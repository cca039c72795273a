#if defined(__linux__) && !defined(_GNU_SOURCE)
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for sched_getaffinity
#endif

#include "base/parallel.h"

#include "base/atomic.h"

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
    int64_t next, stops, interruptions; // all atomic
} Progress;

struct LoopWorker {
    Progress *progress;
    int index;
    double polled; // when the calling thread last asked about an interruption, or 0
#if defined(_WIN32)
    HANDLE thread;
#else
    pthread_t thread;
    pthread_mutex_t lock; // guards `ended`
    pthread_cond_t ending;
    bool ended;
#endif
};

static void work_until_done(LoopWorker *worker);

#if defined(_WIN32)

static double seconds_now(void) { return (double)GetTickCount64() * 1e-3; }

static unsigned __stdcall thread_main(void *worker) {
    work_until_done(worker);
    return 0;
}

static bool start_thread(LoopWorker *worker) {
    worker->thread = (HANDLE)_beginthreadex(NULL, 0, thread_main, worker, 0, NULL);
    return worker->thread != NULL;
}

// Waits for up to POLL_SECONDS.
static bool ends_soon(LoopWorker *worker) {
    return WaitForSingleObject(worker->thread, (DWORD)(POLL_SECONDS * 1e3)) != WAIT_TIMEOUT;
}

static void join_thread(LoopWorker *worker) {
    WaitForSingleObject(worker->thread, INFINITE);
    CloseHandle(worker->thread);
}

int processor_count(void) { return (int)GetActiveProcessorCount(ALL_PROCESSOR_GROUPS); }

// Sleep(1) would take a whole tick of up to 16 ms.
void sleep_briefly(void) { SwitchToThread(); }

int64_t fork_generation(void) { return 0; }

#else

static double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + ((double)now.tv_nsec * 1e-9);
}

static void *thread_main(void *argument) {
    LoopWorker *worker = argument;
    work_until_done(worker);
    pthread_mutex_lock(&worker->lock);
    worker->ended = true;
    pthread_mutex_unlock(&worker->lock);
    pthread_cond_signal(&worker->ending);
    return NULL;
}

static bool create_thread(LoopWorker *worker) {
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0) return false;
    pthread_attr_setstacksize(&attributes, (size_t)1 << 20); // musl's default is too small
    bool started = pthread_create(&worker->thread, &attributes, thread_main, worker) == 0;
    pthread_attr_destroy(&attributes);
    return started;
}

static bool start_thread(LoopWorker *worker) {
    if (pthread_mutex_init(&worker->lock, NULL) != 0) return false;
    if (pthread_cond_init(&worker->ending, NULL) == 0) {
        if (create_thread(worker)) return true;
        pthread_cond_destroy(&worker->ending);
    }
    pthread_mutex_destroy(&worker->lock);
    return false;
}

// Waits for up to POLL_SECONDS.
static bool ends_soon(LoopWorker *worker) {
    const long second = 1000000000;
    struct timespec limit;
    clock_gettime(CLOCK_REALTIME, &limit);
    limit.tv_nsec += (long)(POLL_SECONDS * 1e9);
    limit.tv_sec += limit.tv_nsec / second;
    limit.tv_nsec %= second;
    pthread_mutex_lock(&worker->lock);
    for (int error = 0; !worker->ended && !error;)
        error = pthread_cond_timedwait(&worker->ending, &worker->lock, &limit);
    bool ended = worker->ended;
    pthread_mutex_unlock(&worker->lock);
    return ended;
}

static void join_thread(LoopWorker *worker) {
    pthread_join(worker->thread, NULL);
    pthread_cond_destroy(&worker->ending);
    pthread_mutex_destroy(&worker->lock);
}

void sleep_briefly(void) { nanosleep(&(struct timespec){.tv_nsec = 10000}, NULL); }

static int64_t forks; // written only in a new child, which has one thread

static void count_fork(void) { forks++; }
static void watch_forks(void) { pthread_atfork(NULL, NULL, count_fork); }

int64_t fork_generation(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, watch_forks);
    return forks;
}

int processor_count(void) {
#if defined(__linux__)
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (int)online : 1;
}

#endif

int worker_index(const LoopWorker *worker) { return worker->index; }

bool worker_is_interrupted(LoopWorker *worker) {
    Progress *progress = worker->progress;
    const Loop *loop = progress->loop;
    if (fetch_add(&progress->interruptions, 0) > 0) return true;
    if (worker->index > 0 || !loop->interrupted) return false;
    if (worker->polled == 0) worker->polled = seconds_now();
    if (seconds_now() - worker->polled < POLL_SECONDS) return false;
    bool interrupted = loop->interrupted(loop->context);
    worker->polled = seconds_now();
    if (interrupted) {
        fetch_add(&progress->interruptions, 1);
        fetch_add(&progress->stops, 1);
    }
    return interrupted;
}

static void work_until_done(LoopWorker *worker) {
    Progress *progress = worker->progress;
    const Loop *loop = progress->loop;
    bool polls = worker->index == 0 && loop->items > loop->grain;
    while (fetch_add(&progress->stops, 0) == 0 && !(polls && worker_is_interrupted(worker))) {
        int64_t first = fetch_add(&progress->next, loop->grain);
        if (first >= loop->items) return;
        int64_t count = loop->items - first < loop->grain ? loop->items - first : loop->grain;
        if (!loop->work(loop->context, worker, first, count)) fetch_add(&progress->stops, 1);
    }
}

bool parallel_for(const Loop *loop) {
    Progress progress = {.loop = loop};
    LoopWorker workers[MAX_THREADS];
    int running = 1;
    for (; running < loop->threads && running < MAX_THREADS; running++) {
        workers[running] = (LoopWorker){.progress = &progress, .index = running};
        if (!start_thread(&workers[running])) break;
    }
    workers[0] = (LoopWorker){.progress = &progress, .index = 0};
    work_until_done(&workers[0]);
    while (running-- > 1) {
        // Only the calling thread can detect an interruption, so it polls while the others finish.
        while (!ends_soon(&workers[running])) worker_is_interrupted(&workers[0]);
        join_thread(&workers[running]);
    }
    return progress.stops == 0;
}
