// For ThreadSanitizer: several callers at once run threaded batches on one World and one Ground,
// and some of the batches end early. Meanwhile they change and free copies that share its level.
#include "support.h"

#include <stdio.h>

enum { ROWS = 20000, WORLD_ROWS = 2000, CALLERS = 3, THREADS = 4 };

typedef struct {
    World world, copies[CALLERS];
    Ground ground;
    BroadPhase broad_phase;
    Vec starts[ROWS], deltas[ROWS], sizes[ROWS], bad[ROWS];
    Box boxes[ROWS];
    double numbers[ROWS];
    uint64_t digests[CALLERS];
} Shared;

static void digest_job(Digest *digest, int threads, Job job) {
    job.threads = threads;
    job.isa = isa_available(ISA_AVX2) ? ISA_AVX2 : ISA_SCALAR;
    CHECK(run_job(&job) == JOB_DONE);
    absorb_job(digest, &job);
    close_job(&job);
}

static uint64_t run_every_kernel(Shared *shared, int threads) {
    Operand start = {VALUE_POINT, shared->starts}, delta = {VALUE_POINT, shared->deltas},
            box = {VALUE_CORE, shared->boxes}, id = {VALUE_IGNORED, shared->numbers},
            dx = {VALUE_NUMBER, shared->numbers}, size = {VALUE_SIZE, shared->sizes},
            body = {VALUE_SIZE, shared->sizes}, anchor = {VALUE_ANCHOR, shared->sizes};
    WorldCall world = {
        .world = &shared->world,
        .options = {EVERYTHING, false},
        .rules = {.up = {0, 1}, .limit = slope_limit(45), .step_height = 1, .stick = true}};
    GroundCall ground = {
        .rules = {.ground = &shared->ground, .up = 1, .stick = true, .limit = ANY_SLOPE},
        .new_size = {LEFT_OUT, 0}};
    const struct {
        Kernel kernel;
        void *context;
        Operand inputs[5];
        const Fields *outputs;
    } batches[] = {
        {ground_step_kernel, &ground, {start, delta, size, anchor}, &step_fields},
        {slope_move_kernel, &ground, {start, dx, size, anchor}, &step_fields},
        {raycast_kernel, &world, {start, delta, id}, &ray_fields},
        {sweep_kernel, &world, {box, delta, id}, &sweep_fields},
        {query_kernel, &world, {box}, NULL},
        {sweep_pairs_kernel, &shared->broad_phase, {box}, NULL},
        {move_kernel, &world, {start, body, delta, id}, &move_fields},
    };
    Digest digest = {0};
    for (int i = 0; i < COUNT_OF(batches); i++)
        digest_job(&digest, threads,
                   open_job(batches[i].kernel, batches[i].context, WORLD_ROWS, batches[i].inputs,
                            batches[i].outputs));
    for (int isa = 0; isa < ISA_COUNT; isa++)
        if (isa_available((Isa)isa))
            digest_job(&digest, threads,
                       open_job(pair_kernel(PAIR_SEGMENT_BOX, (Isa)isa), NULL, ROWS,
                                (Operand[]){start, delta, box, {0}}, &ray_fields));
    return digest.sum;
}

static void play(World *world, int64_t id) {
    int32_t moved = world_find(world, id);
    CHECK(world_translate(world, &moved, 1, &(Vec){3, 1}, 0));
    CHECK(world_remove(world, &(int32_t){world_find(world, id + 1)}, 1));
    CHECK(add_body(world, (Vec){(double)id, 9}, (Vec){2, 2}));
    CHECK(add_shape(world, shape_of_box((Box){{0, 0}, {5, 5}}, SOLID)));
    CHECK(!world_check(world));
}

// The callers' copies are the only holders of their level, so one of the callers frees it.
static void roll_back(const World *world, World *copy) {
    play(copy, 0);
    World saved;
    CHECK(world_copy(&saved, world));
    world_replace(copy, &saved);
    play(copy, 680);
    world_free(copy);
}

static bool call(void *context, LoopWorker *worker, int64_t caller, int64_t count) {
    Shared *shared = context;
    roll_back(&shared->world, &shared->copies[caller]);
    shared->digests[caller] = run_every_kernel(shared, THREADS);
    return true;
}

static void a_bad_row_stops_every_thread(Shared *shared) {
    memcpy(shared->bad, shared->starts, sizeof shared->bad);
    shared->bad[700].x = shared->bad[1100].y = NAN;
    WorldCall world = {.world = &shared->world, .options = {EVERYTHING, false}};
    Operand inputs[] = {{VALUE_POINT, shared->bad},
                        {VALUE_POINT, shared->deltas},
                        {VALUE_IGNORED, shared->numbers},
                        {0}};
    Job job = open_job(raycast_kernel, &world, ROWS, inputs, &ray_fields);
    job.threads = THREADS;
    CHECK(run_job(&job) == JOB_BAD_ROW && job.first_bad.row == 700);
    close_job(&job);
}

static bool idle(void *context, LoopWorker *worker, int64_t first, int64_t count) { return true; }
static bool at_once(void *context) { return true; }

static void an_interruption_stops_every_thread(void) {
    Loop endless = {.work = idle,
                    .interrupted = at_once,
                    .items = INT64_MAX / 2,
                    .grain = 1,
                    .threads = THREADS};
    CHECK(!parallel_for(&endless));
}

int main(void) {
    static Shared shared;
    Random random = 0;
    build_scene(&random, &shared.world);
    play(&shared.world, 20);
    build_scene(&random, &shared.copies[0]);
    for (int i = 1; i < CALLERS; i++) CHECK(world_copy(&shared.copies[i], &shared.copies[0]));
    draw_points(&random, scene_places, shared.starts, ROWS);
    draw_points(&random, (Grid){21, 1.4, -14}, shared.deltas, ROWS);
    draw_points(&random, (Grid){4, 0.7, 0.7}, shared.sizes, ROWS);
    draw_boxes(&random, scene_places, (Grid){4, 0.7, 0.7}, shared.boxes, ROWS);
    for (int i = 0; i < ROWS; i++) shared.numbers[i] = i % 10;
    CHECK(ground_init(&shared.ground, (const double *)shared.boxes, 500, false, true, NULL));
    CHECK(broad_phase_init(&shared.broad_phase,
                           &(BoxSet){shared.boxes, shared.deltas, NULL, WORLD_ROWS}, NULL, NULL));

    Loop callers = {
        .work = call, .context = &shared, .items = CALLERS, .grain = 1, .threads = CALLERS};
    CHECK(parallel_for(&callers));
    uint64_t alone = run_every_kernel(&shared, 1);
    for (int i = 0; i < CALLERS; i++) CHECK(shared.digests[i] == alone);
    a_bad_row_stops_every_thread(&shared);
    an_interruption_stops_every_thread();

    broad_phase_free(&shared.broad_phase);
    ground_free(&shared.ground);
    world_free(&shared.world);
    printf("%d callers of %d threads each agree with one thread\n", CALLERS, THREADS);
    return 0;
}
