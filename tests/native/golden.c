// A long mixed simulation. For each instruction set and thread count it prints a line: those two, a
// stage and a digest of every bit of that stage's results. test_golden.py runs the same simulation.
//
// An argument names the one instruction set to run, even if the processor lacks it.
#include "support.h"

#include <inttypes.h>
#include <stdio.h>

enum { PAIR_ROWS = 17001, BODIES = 1000, FRAMES = 48, GROUND_POINTS = 400 };

typedef struct {
    Isa isa;
    int threads;
    Random random;
    Digest digest;
} Run;

// The first output goes to `positions`, unless that is NULL.
static void digest_job(Run *run, Job job, Vec *positions) {
    job.threads = run->threads;
    job.isa = run->isa;
    CHECK(run_job(&job) == JOB_DONE);
    absorb_job(&run->digest, &job);
    if (positions) memcpy(positions, job.outputs[0], (size_t)job.rows * sizeof(Vec));
    close_job(&job);
}

static void digest_pairs(Run *run, Pair pair, const Operand *inputs) {
    const Fields *outputs = pair == PAIR_BOX_BOX ? &sweep_fields : &ray_fields;
    digest_job(run, open_job(pair_kernel(pair, run->isa), NULL, PAIR_ROWS, inputs, outputs), NULL);
}

static void pairs_on(Run *run, Grid grid) {
    static Vec a[PAIR_ROWS], b[PAIR_ROWS], c[PAIR_ROWS], d[PAIR_ROWS], segments[2 * PAIR_ROWS];
    static Box boxes[PAIR_ROWS], others[PAIR_ROWS];
    Random *random = &run->random;
    Grid sizes = {grid.steps / 2, grid.unit, 0};
    Grid deltas = {grid.steps, grid.unit, -(double)sizes.steps * grid.unit};
    draw_points(random, grid, a, PAIR_ROWS);
    draw_points(random, grid, b, PAIR_ROWS);
    draw_points(random, grid, c, PAIR_ROWS);
    draw_points(random, (Grid){grid.steps, grid.unit, grid.unit}, d, PAIR_ROWS);
    draw_points(random, grid, segments, 2 * PAIR_ROWS);
    draw_boxes(random, grid, sizes, boxes, PAIR_ROWS);
    draw_boxes(random, grid, sizes, others, PAIR_ROWS);
    Operand start = {VALUE_POINT, a}, end = {VALUE_POINT, b};
    digest_pairs(run, PAIR_SEGMENT_PLANE,
                 (Operand[]){start, end, {VALUE_POINT, c}, {VALUE_NORMAL, d}, {0}});
    digest_pairs(run, PAIR_SEGMENT_SEGMENT,
                 (Operand[]){start, end, {VALUE_SEGMENT, segments}, {0}});
    digest_pairs(run, PAIR_SEGMENT_BOX, (Operand[]){start, end, {VALUE_BOX, boxes}, {0}});
    draw_points(random, deltas, a, PAIR_ROWS);
    draw_points(random, deltas, b, PAIR_ROWS);
    digest_pairs(
        run, PAIR_BOX_BOX,
        (Operand[]){
            {VALUE_BOX, boxes}, {VALUE_POINT, a}, {VALUE_BOX, others}, {VALUE_POINT, b}, {0}});
}

static void pairs(Run *run) {
    static const Grid grids[] = {{UINT64_C(1) << 50, 1e-13, 0},
                                 {8, 1, 0},
                                 {24, 0.1, 0},
                                 {24, 1.0 / 30, 1e6},
                                 {24, 1e90, 0},
                                 {1000, 1e-160, 0},
                                 {8, 5e-324, 0}};
    for (int i = 0; i < COUNT_OF(grids); i++) pairs_on(run, grids[i]);
}

static void ground(Run *run) {
    Random *random = &run->random;
    Vec points[GROUND_POINTS], sum = {0, 0};
    for (int i = 0; i < GROUND_POINTS; i++) {
        draw_points(random, (Grid){5, 1, 0}, &points[i], 1);
        sum = vec_add(sum, vec_sub(points[i], (Vec){0, 2}));
        points[i] = vec_scale(sum, 0.7);
    }
    Ground lines;
    CHECK(ground_init(&lines, (const double *)points, GROUND_POINTS - 1, true, true, NULL));
    Vec positions[BODIES], sizes[BODIES], anchors[BODIES], deltas[BODIES];
    double dx[BODIES];
    for (int i = 0; i < BODIES; i++) positions[i] = points[i % GROUND_POINTS];
    draw_points(random, (Grid){3, 0.3, 0}, sizes, BODIES);
    draw_points(random, (Grid){3, 0.5, 0}, anchors, BODIES);
    Operand position = {VALUE_POINT, positions}, size = {VALUE_SIZE, sizes},
            anchor = {VALUE_ANCHOR, anchors};
    for (int frame = 0; frame < FRAMES; frame++) {
        draw_points(random, (Grid){12, 0.35, -2.8}, deltas, BODIES);
        for (int i = 0; i < BODIES; i++) dx[i] = draw(random, (Grid){41, 0.35, -7});
        GroundRules rules = {.ground = &lines,
                             .up = 1,
                             .reset = frame % 5 == 4,
                             .stick = frame % 2 == 1,
                             .limit = slope_limit(45 + (15 * (frame % 4)))};
        GroundCall call = {.rules = rules, .new_size = {LEFT_OUT, 0}};
        Operand fall[] = {position, {VALUE_POINT, deltas}, size, anchor, {0}};
        Operand walk[] = {position, {VALUE_NUMBER, dx}, size, anchor, {0}};
        digest_job(run, open_job(ground_step_kernel, &call, BODIES, fall, &step_fields), positions);
        digest_job(run, open_job(slope_move_kernel, &call, BODIES, walk, &step_fields), positions);
    }
    ground_free(&lines);
}

static void casts(Run *run) {
    Random *random = &run->random;
    World world = {0};
    build_scene(random, &world);
    WorldCall batch = {.world = &world, .options = {EVERYTHING, false}};
    Vec starts[BODIES], ends[BODIES], deltas[BODIES];
    Box boxes[BODIES];
    double ignored[BODIES];
    for (int i = 0; i < BODIES; i++) ignored[i] = i;
    Operand box = {VALUE_CORE, boxes}, delta = {VALUE_POINT, deltas},
            ignore = {VALUE_IGNORED, ignored};
    for (int frame = 0; frame < FRAMES / 4; frame++) {
        draw_points(random, scene_places, starts, BODIES);
        draw_points(random, scene_places, ends, BODIES);
        draw_boxes(random, scene_places, (Grid){4, 0.7, 0.7}, boxes, BODIES);
        draw_points(random, (Grid){21, 1.4, -14}, deltas, BODIES);
        for (int i = 0; i < BODIES; i += 2) ends[i] = vec_add(starts[i], vec_scale(deltas[i], 0.5));
        Operand rays[] = {{VALUE_POINT, starts}, {VALUE_POINT, ends}, ignore, {0}};
        Operand sweeps[] = {box, delta, ignore, {0}}, queries[] = {box, {0}};
        digest_job(run, open_job(raycast_kernel, &batch, BODIES, rays, &ray_fields), NULL);
        digest_job(run, open_job(sweep_kernel, &batch, BODIES, sweeps, &sweep_fields), NULL);
        digest_job(run, open_job(query_kernel, &batch, BODIES, queries, NULL), NULL);
        BroadPhase broad_phase;
        CHECK(broad_phase_init(&broad_phase, &(BoxSet){boxes, deltas, NULL, BODIES}, NULL, NULL));
        digest_job(run, open_job(sweep_pairs_kernel, &broad_phase, BODIES, queries, NULL), NULL);
        broad_phase_free(&broad_phase);
        int32_t slot = world_find(&world, (int64_t)frame * 57);
        world_remove(&world, &slot, 1);
    }
    world_free(&world);
}

static void carry_all(Run *run, World *world, Vec *positions, const Vec *sizes) {
    static CarryRow riders[BODIES];
    int32_t slots[69];
    Vec delta;
    for (int i = 0; i < COUNT_OF(slots); i++) slots[i] = world_find(world, (int64_t)10 * i);
    draw_points(&run->random, (Grid){9, 0.35, -1.4}, &delta, 1);
    for (int i = 0; i < BODIES; i++)
        riders[i] = (CarryRow){{.body = body_at(positions[i], sizes[i])}, EVERYTHING, -1};
    CHECK(world_carry(world, &(MoveRules){.up = {0, 1}}, slots, COUNT_OF(slots), &delta, 0, riders,
                      BODIES));
    for (int i = 0; i < BODIES; i++) {
        positions[i] = body_position(&riders[i].rider.body);
        absorb_word(&run->digest, riders[i].rider.crushed);
    }
}

static void resize_some(Run *run, const World *world, Vec *positions, Vec *sizes, Grid grid) {
    for (int i = 0; i < BODIES; i += 10) {
        Vec size;
        draw_points(&run->random, grid, &size, 1);
        Body body = body_at(positions[i], sizes[i]);
        world_resize(world, (Vec){0, 1}, EVERYTHING, &body, size, (Vec){0.5, 0});
        positions[i] = body_position(&body);
        sizes[i] = body.size;
    }
}

static void mover(Run *run) {
    Random *random = &run->random;
    World world = {0};
    build_scene(random, &world);
    Grid body_sizes = {6, 0.35, 0.7};
    Vec positions[BODIES], sizes[BODIES], deltas[BODIES];
    double ignored[BODIES];
    for (int i = 0; i < BODIES; i++) ignored[i] = -1;
    draw_points(random, scene_places, positions, BODIES);
    draw_points(random, body_sizes, sizes, BODIES);
    Operand inputs[] = {{VALUE_POINT, positions},
                        {VALUE_SIZE, sizes},
                        {VALUE_POINT, deltas},
                        {VALUE_IGNORED, ignored},
                        {0}};
    for (int frame = 0; frame < FRAMES; frame++) {
        draw_points(random, (Grid){28, 0.35, -5.6}, deltas, BODIES);
        WorldCall batch = {.world = &world,
                           .options = {EVERYTHING, false},
                           .rules = {.up = {0, 1},
                                     .response = frame % 8 < 3 ? frame % 8 : RESPONSE_SLIDE,
                                     .limit = slope_limit(30 + (15 * (frame % 3))),
                                     .step_height = 0.7 * (frame % 2),
                                     .restitution = 0.9,
                                     .stick = frame % 5 != 0,
                                     .drop_through = frame % 7 == 0}};
        digest_job(run, open_job(move_kernel, &batch, BODIES, inputs, &move_fields), positions);
        carry_all(run, &world, positions, sizes);
        resize_some(run, &world, positions, sizes, body_sizes);
    }
    world_free(&world);
}

static void round_shapes(Run *run) {
    enum { ROWS = 600 };
    Random *random = &run->random;
    World world = {0};
    build_scene(random, &world);
    add_round_shapes(random, &world);
    Vec positions[ROWS], sizes[ROWS], deltas[ROWS], ends[ROWS];
    Box cores[ROWS];
    double radii[ROWS];
    draw_points(random, scene_places, positions, ROWS);
    draw_points(random, (Grid){2, 1.4, 0}, sizes, ROWS);
    for (int i = 0; i < ROWS; i++) radii[i] = draw(random, (Grid){3, 0.35, 0.35});
    Operand position = {VALUE_POINT, positions}, delta = {VALUE_POINT, deltas},
            radius = {VALUE_RADIUS, radii};
    for (int frame = 0; frame < FRAMES / 4; frame++) {
        draw_points(random, (Grid){28, 0.35, -5.6}, deltas, ROWS);
        WorldCall batch = {.world = &world,
                           .options = {EVERYTHING, false},
                           .rules = {.up = {0, 1},
                                     .response = frame % 4 < 3 ? frame % 4 : RESPONSE_SLIDE,
                                     .limit = slope_limit(45),
                                     .step_height = 0.7 * (frame % 2),
                                     .restitution = 1,
                                     .stick = true}};
        bool hull = frame % 3 == 2;
        if (hull) CHECK(hull_init(&batch.hull, (Vec[]){{0, 0}, {1.4, 0.7}, {0, 2.1}}, 3));
        Vec shapes[ROWS];
        for (int i = 0; i < ROWS; i++) {
            shapes[i] = hull ? (Vec){0, 0} : sizes[i];
            cores[i] = box_at(positions[i], shapes[i]);
            ends[i] = vec_add(positions[i], deltas[i]);
        }
        Operand rays[] = {position, {VALUE_POINT, ends}, {0}};
        Operand sweeps[] = {{VALUE_CORE, cores}, delta, radius, {0}};
        Operand moves[] = {position, {VALUE_SIZE, shapes}, delta, radius, {0}};
        digest_job(run, open_job(raycast_kernel, &batch, ROWS, rays, &ray_fields), NULL);
        digest_job(run, open_job(sweep_kernel, &batch, ROWS, sweeps, &sweep_fields), NULL);
        digest_job(run, open_job(move_kernel, &batch, ROWS, moves, &move_fields), positions);
    }
    world_free(&world);
}

static void together(Run *run) {
    enum { PLATFORMS = 12, COUNT = PLATFORMS + 150 };
    Random *random = &run->random;
    World world = {0};
    build_scene(random, &world);
    Request requests[COUNT];
    for (int i = 0; i < COUNT; i++) {
        requests[i] = request_for(i < PLATFORMS ? i : world.next_id, (Vec){0, 0});
        requests[i].turn = i < PLATFORMS ? 2 * (i % 3) : 0;
        requests[i].pivot = (Vec){20, 20};
        if (i < PLATFORMS) continue;
        BodyRecord body = {.size = {1.4, 2.1}, .mask = UINT32_MAX, .pushable = i % 2};
        draw_points(random, (Grid){64, 0.7, 0}, &body.position, 1);
        body.radius = 0.35 * (i % 3);
        CHECK(add_recorded_body(&world, body));
    }
    for (int frame = 0; frame < FRAMES / 2; frame++) {
        // The second half is top-down, and most of the bodies are a crowd.
        bool top_down = frame >= FRAMES / 4;
        for (int i = 0; i < COUNT; i++) {
            draw_points(random, (Grid){9, 0.35, -1.75}, &requests[i].delta, 1);
            requests[i].crowd = top_down && i >= PLATFORMS && i % 10 != 0;
        }
        MoveRules rules = {.up = {0, top_down ? 0 : 1},
                           .response = !top_down && frame % 4 < 3 ? frame % 4 : RESPONSE_SLIDE,
                           .limit = slope_limit(45),
                           .restitution = 1,
                           .stick = true};
        RowResult results[COUNT];
        List lists[MAX_LISTS] = {{0}};
        CHECK(play_frame(&world, &rules, requests, COUNT, results, lists) == STEP_DONE);
        for (int i = 0; i < COUNT; i++) {
            absorb(&run->digest, &results[i].move.position, sizeof(Vec));
            absorb(&run->digest, &results[i].move.next_delta, sizeof(Vec));
            absorb(&run->digest, &results[i].carried, sizeof(Vec));
        }
        for (int i = 0; i < MAX_LISTS; i++) list_free(&lists[i]);
    }
    world_free(&world);
}

// Heroes fall into a scene with tracks, and cast fans of rays.
static void heroes(Run *run) {
    enum { COUNT = 300, RAYS = 11, TRACK_POINTS = 3 };
    Random *random = &run->random;
    World world = {0};
    build_scene(random, &world);
    for (int i = 0; i < 40; i++) {
        Vec points[TRACK_POINTS];
        draw_points(random, scene_places, points, TRACK_POINTS);
        TrackTiming timing = {0.7 * (1 + (i % 3)), i % 4, i, .loop = (TrackLoop)(i % 2)};
        CHECK(put_on_track(&world, 17 * (int64_t)i, points, TRACK_POINTS, timing));
    }
    static HeroRow rows[2][COUNT];
    static Vec starts[COUNT * RAYS], ends[COUNT * RAYS];
    for (int i = 0; i < COUNT; i++)
        rows[0][i] = spawn_row(&world, (Vec){draw(random, scene_places), 200});
    for (int frame = 0; frame < FRAMES; frame++) {
        CHECK(advance(&world) == STEP_DONE);
        double runs[COUNT], jumps[COUNT];
        Vec positions[COUNT];
        for (int i = 0; i < COUNT; i++) runs[i] = draw(random, (Grid){5, 0.5, -1});
        for (int i = 0; i < COUNT; i++) jumps[i] = draw(random, (Grid){2, 1, 0});
        HeroCall call = {.hero = plain_hero(),
                         .rows = rows[frame % 2],
                         .next = rows[1 - (frame % 2)],
                         .count = COUNT};
        CHECK(hero_call_open(&call, &world, (Vec){0, 1}) &&
              hero_call_catch_up(&call, NULL) == STEP_DONE);
        Operand inputs[] = {{VALUE_AXIS, runs}, {VALUE_BUTTON, jumps}, {0}};
        digest_job(run, open_job(hero_kernel, &call, COUNT, inputs, &move_fields), positions);
        hero_call_close(&call);
        if (frame % 8 != 7) continue;
        draw_points(random, (Grid){41, 1.4, -28}, ends, COUNT * RAYS);
        for (int i = 0; i < COUNT * RAYS; i++) {
            starts[i] = positions[i / RAYS];
            ends[i] = vec_add(starts[i], ends[i]);
        }
        WorldCall batch = {&world, .options.filter = EVERYTHING};
        Operand rays[] = {{VALUE_POINT, starts}, {VALUE_POINT, ends}, {0}};
        digest_job(run, open_job(raycast_kernel, &batch, COUNT * RAYS, rays, &ray_fields), NULL);
    }
    world_free(&world);
}

static void report(const char *name, void (*stage)(Run *), Isa isa, int threads) {
    Run run = {.isa = isa, .threads = threads};
    stage(&run);
    printf("%s %d %s %016" PRIx64 "\n", isa_name(isa), threads, name, run.digest.sum);
}

int main(int count, char **arguments) {
    for (int i = 0; i < ISA_COUNT; i++) {
        Isa isa = (Isa)i;
        if (count > 1 ? strcmp(arguments[1], isa_name(isa)) != 0 : !isa_available(isa)) continue;
        for (int threads = 1; threads <= 3; threads += 2) {
            report("pairs", pairs, isa, threads);
            report("ground", ground, isa, threads);
            report("casts", casts, isa, threads);
            report("mover", mover, isa, threads);
            report("round", round_shapes, isa, threads);
            report("together", together, isa, threads);
            report("heroes", heroes, isa, threads);
        }
    }
    return 0;
}
