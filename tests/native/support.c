#include "support.h"

#include <stdio.h>
#include <stdlib.h>

#include "step/advance.h"

void fail(const char *file, int line, const char *what) {
    (void)fflush(stdout);
    (void)fprintf(stderr, "%s:%d: not true: %s\n", file, line, what);
    abort();
}

// The splitmix64 generator's output for a word and a position.
static uint64_t scramble(uint64_t word, uint64_t position) {
    uint64_t z = word + (position * UINT64_C(0x9E3779B97F4A7C15));
    z = (z ^ (z >> 30)) * UINT64_C(0xBF58476D1CE4E5B9);
    z = (z ^ (z >> 27)) * UINT64_C(0x94D049BB133111EB);
    return z ^ (z >> 31);
}

double draw(Random *random, Grid grid) {
    return grid.offset + ((double)(scramble(0, ++*random) % grid.steps) * grid.unit);
}

void draw_points(Random *random, Grid grid, Vec *points, int count) {
    for (int i = 0; i < count; i++) {
        points[i].x = draw(random, grid);
        points[i].y = draw(random, grid);
    }
}

void draw_boxes(Random *random, Grid places, Grid sizes, Box *boxes, int count) {
    for (int i = 0; i < count; i++) draw_points(random, places, &boxes[i].min, 1);
    for (int i = 0; i < count; i++) {
        Vec size;
        draw_points(random, sizes, &size, 1);
        boxes[i] = box_at(boxes[i].min, size);
    }
}

void absorb_word(Digest *digest, uint64_t word) { digest->sum += scramble(word, ++digest->count); }

void absorb(Digest *digest, const void *words, size_t bytes) {
    for (size_t i = 0; i < bytes; i += sizeof(uint64_t)) {
        uint64_t word;
        memcpy(&word, (const char *)words + i, sizeof word);
        absorb_word(digest, word);
    }
}

// The next parameter, from `first` on, that a kernel's call has for each row and of this kind.
static int next_parameter(Kernel kernel, int first, ValueKind kind) {
    static const struct {
        const Kernel *kernel;
        const Parameters *parameters;
    } calls[] = {{&ground_step_kernel, &ground_step_parameters},
                 {&slope_move_kernel, &slope_move_parameters},
                 {&raycast_kernel, &raycast_parameters},
                 {&sweep_kernel, &sweep_parameters},
                 {&query_kernel, &query_parameters},
                 {&hero_kernel, &platformer_parameters},
                 {&move_kernel, &move_parameters}};
    for (int i = 0; i < COUNT_OF(calls); i++) {
        if (calls[i].kernel->rows != kernel.rows) continue;
        const Parameter *rows = calls[i].parameters->rows;
        while (rows[first].kind != kind || !(rows[first].traits & PER_ROW))
            CHECK(++first < calls[i].parameters->count);
    }
    return first;
}

Job open_job(Kernel kernel, void *context, int rows, const Operand *inputs, const Fields *outputs) {
    Job job = {.kernel = kernel, .context = context, .extent = {1, {rows}}, .rows = rows};
    for (int parameter = 0; inputs->rows; inputs++, parameter++) {
        parameter = job.parameter_of[job.input_count] =
            next_parameter(kernel, parameter, inputs->kind);
        job.inputs[job.input_count++] =
            (Source){.data = inputs->rows,
                     .kind = inputs->kind,
                     .type = CELL_FLOAT,
                     .cell_size = 8,
                     .column = {0, 8, 16, 24},
                     .stride = {(ptrdiff_t)8 * value_width(inputs->kind)}};
    }
    for (; outputs && job.output_count < outputs->count; job.output_count++) {
        const Field *field = &outputs->rows[job.output_count];
        size_t bytes = field_bytes(field->kind);
        if (bytes == 0 || (field->scope == NOT_IN_PAIR_BATCHES && !context)) continue;
        job.outputs[job.output_count] = calloc((size_t)rows, bytes);
        CHECK(job.outputs[job.output_count]);
        job.output_row_bytes[job.output_count] = (int)bytes;
    }
    return job;
}

void close_job(Job *job) {
    for (int i = 0; i < job->output_count; i++) free(job->outputs[i]);
    for (int i = 0; i < MAX_LISTS; i++) list_free(&job->lists[i]);
}

void absorb_job(Digest *digest, const Job *job) {
    for (int i = 0; i < job->output_count; i++) {
        const char *output = job->outputs[i];
        if (!output) continue;
        if (job->output_row_bytes[i] > 1) {
            absorb(digest, output, (size_t)(job->rows * job->output_row_bytes[i]));
        } else {
            for (int64_t row = 0; row < job->rows; row++) absorb_word(digest, (uint8_t)output[row]);
        }
    }
    for (int i = 0; i < MAX_LISTS; i++) {
        const ListEntry *entries = job->lists[i].items;
        for (size_t k = 0; k < job->lists[i].count; k++) {
            absorb_word(digest, (uint64_t)entries[k].row);
            absorb_word(digest, (uint64_t)entries[k].id);
        }
    }
}

bool add_shape(World *world, Shape shape) {
    Shape *staged = world_stage(world, 1);
    if (!staged) {
        outline_free(shape.outline);
        return false;
    }
    *staged = shape;
    staged->id = world->next_id;
    return world_commit(world, 1, NULL);
}

bool add_boxes(World *world, const Box *boxes, int count, ShapeOptions options) {
    Shape *staged = world_stage(world, count);
    for (int i = 0; staged && i < count; i++) {
        staged[i] = shape_of_box(boxes[i], options);
        staged[i].id = world->next_id + i;
    }
    return staged && world_commit(world, count, NULL);
}

bool add_grown(World *world, Shape shape, double radius) {
    return shape_grow(&shape, radius) && add_shape(world, shape);
}

bool add_body(World *world, Vec position, Vec size) {
    return add_recorded_body(world, (BodyRecord){position, size, .mask = UINT32_MAX});
}

bool add_recorded_body(World *world, BodyRecord record) {
    Shape *staged = world_stage(world, 1);
    return staged && world_stage_body(world, staged, world->next_id, &record, SOLID) &&
           world_commit(world, 1, NULL);
}

bool add_polygon(World *world, const Vec *points, int count, ShapeOptions options) {
    Outline *outline = outline_new((const double *)points, count);
    return outline && add_shape(world, shape_of_outline(outline, options));
}

static void keep_result(void *results, int32_t row, const RowResult *result) {
    ((RowResult *)results)[row] = *result;
}

static bool accept_frame(void *results) { return true; }

Request request_for(int64_t id, Vec delta) {
    return (Request){
        .id = (double)id, .mask = UINT32_MAX, .ignore = -1, .cling = -1, .delta = delta};
}

StepStatus play_frame(World *world, const MoveRules *rules, Request *requests, int count,
                      RowResult *results, List *lists) {
    for (int i = 0; i < count; i++) {
        requests[i].slot = world_find(world, (int64_t)requests[i].id);
        requests[i].rules = rules;
    }
    StepOutput output = {&lists[CONTACT_LIST], &lists[SENSED_LIST], &lists[CRUSHED_LIST],
                         keep_result,          accept_frame,        .context = results};
    return world_step(world, requests, count, &output);
}

bool put_on_track(World *world, int64_t id, const Vec *points, int count, TrackTiming timing) {
    timing.start = world->frame;
    Track *track = track_new(points, count, timing);
    if (!track) return false;
    const Shape *shape = world_shape(world, world_find(world, id));
    Vec centre = vec_scale(vec_add(shape->piece.bounds.min, shape->piece.bounds.max), 0.5);
    TrackedShape tracked = shape_on_track(world, shape, track, centre);
    bool added = world_add_tracks(world, &tracked, 1);
    track_release(track);
    return added;
}

static void drop_result(void *unused, int32_t row, const RowResult *result) {}

StepStatus advance(World *world) {
    List lists[MAX_LISTS] = {{0}};
    StepOutput output = {&lists[CONTACT_LIST], &lists[SENSED_LIST], &lists[CRUSHED_LIST],
                         drop_result, .accept = accept_frame};
    StepStatus status = world_advance(world, (Vec){0, 1}, &output);
    for (int i = 0; i < MAX_LISTS; i++) list_free(&lists[i]);
    return status;
}

const Hero *plain_hero(void) {
    static Hero hero = {.given = {.size = {1.4, 2.1},
                                  .run_speed = 0.7,
                                  .acceleration = INFINITY,
                                  .jump_height = 7,
                                  .min_jump_height = 7,
                                  .gravity = 0.35,
                                  .max_fall = 4.2,
                                  .repeat_jump = true,
                                  .wall_slide = INFINITY,
                                  .wall_jump = {.speed = -1},
                                  .crouch_size = {-1, -1},
                                  .mask = UINT32_MAX,
                                  .max_slope = 45}};
    hero_settings_in(&hero, 0, &hero.resolved);
    return &hero;
}

HeroRow spawn_row(const World *world, Vec position) {
    Scene scene;
    scene_open(&scene, plain_hero(), world, 1);
    HeroRow row = {.frame = world->frame};
    CHECK(lone_hero_spawn(&scene, &row.state, position) == STEP_DONE);
    return row;
}

const Grid scene_places = {256, 0.7, 0};

void build_scene(Random *random, World *world) {
    const ShapeOptions kinds[] = {SOLID, {1, ONE_WAY_Y_HIGH, false}, SENSOR};
    for (int i = 0; i < COUNT_OF(kinds); i++) {
        Box boxes[150];
        draw_boxes(random, scene_places, (Grid){8, 0.7, 0.7}, boxes, COUNT_OF(boxes));
        CHECK(add_boxes(world, boxes, COUNT_OF(boxes), kinds[i]));
    }
    for (int i = 0; i < 200; i++) {
        Vec start, run;
        draw_points(random, scene_places, &start, 1);
        draw_points(random, (Grid){9, 2.8, -11.2}, &run, 1);
        CHECK(add_shape(world, shape_of_segment((Segment){start, vec_add(start, run)}, SOLID)));
    }
    for (int i = 0; i < 40; i++) {
        Vec corner, points[] = {{0, 0}, {12, 0}, {9, 7}, {6, 3}, {3, 3}};
        draw_points(random, scene_places, &corner, 1);
        for (int k = 0; k < COUNT_OF(points); k++) points[k] = vec_add(points[k], corner);
        CHECK(add_polygon(world, points, COUNT_OF(points), SOLID));
    }
}

void add_round_shapes(Random *random, World *world) {
    for (int i = 0; i < 90; i++) {
        Box box;
        draw_boxes(random, scene_places, (Grid){8, 0.7, 0.7}, &box, 1);
        const Shape kinds[] = {shape_of_center(box.min, SOLID), shape_of_box(box, SOLID),
                               shape_of_segment((Segment){box.min, box.max}, SOLID)};
        CHECK(add_grown(world, kinds[i % 3], 0.35 * (1 + (i % 5))));
    }
    for (int64_t id = 0; id < world->next_id; id += 7) {
        int32_t slot = world_find(world, id);
        CHECK(world_rotate(world, &slot, 1, &(Turn){(double)id, {90, 90}}, 0));
    }
}
