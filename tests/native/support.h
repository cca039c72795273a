// What the native proofs share: checks, seeded numbers, digests and batches.
#pragma once

#include "batch/hero_rows.h"
#include "batch/kernels.h"
#include "world/simplicity.h"

#define CHECK(condition) ((condition) ? (void)0 : fail(__FILE__, __LINE__, #condition))
_Noreturn void fail(const char *file, int line, const char *what);

// The numbers offset + k * unit, for a whole k from 0 up to `steps`. A coarse grid gives ties.
typedef struct {
    uint64_t steps;
    double unit, offset;
} Grid;

// A stream of numbers, which is its position. test_golden.py has the same one.
typedef uint64_t Random;

double draw(Random *random, Grid grid);
void draw_points(Random *random, Grid grid, Vec *points, int count);
// Draws all the min corners, and then all the sizes.
void draw_boxes(Random *random, Grid places, Grid sizes, Box *boxes, int count);

// A sum of scrambled 64-bit words, each with its position.
typedef struct {
    uint64_t sum, count;
} Digest;

void absorb_word(Digest *digest, uint64_t word);
// Of doubles or int64_t.
void absorb(Digest *digest, const void *words, size_t bytes);

// A batch's inputs end with a NULL `rows`.
typedef struct {
    ValueKind kind;
    const void *rows;
} Operand;

// Makes room for the outputs, if any; close_job() frees them, and the lists.
Job open_job(Kernel kernel, void *context, int rows, const Operand *inputs, const Fields *outputs);
void close_job(Job *job);
// Each output in turn, then each list's rows and ids.
void absorb_job(Digest *digest, const Job *job);

// Adding shapes as the binding does. False without memory.
bool add_shape(World *world, Shape shape);
bool add_boxes(World *world, const Box *boxes, int count, ShapeOptions options);
bool add_body(World *world, Vec position, Vec size);
bool add_recorded_body(World *world, BodyRecord record);
bool add_grown(World *world, Shape shape, double radius);
bool add_polygon(World *world, const Vec *points, int count, ShapeOptions options);

// A frame of move_together. `results` has room for each request, and `lists` are a Job's.
StepStatus play_frame(World *world, const MoveRules *rules, Request *requests, int count,
                      RowResult *results, List *lists);
Request request_for(int64_t id, Vec delta);

// Puts a shape on a track that starts at the world's frame. False without memory.
bool put_on_track(World *world, int64_t id, const Vec *points, int count, TrackTiming timing);
// World.advance, without its results.
StepStatus advance(World *world);
// Hero(size=(1.4, 2.1), run_speed=0.7, jump_height=7, min_jump_height=7, gravity=0.35,
// max_fall=4.2).
const Hero *plain_hero(void);
// For a world with y up, which has room at the position.
HeroRow spawn_row(const World *world, Vec position);

#define SOLID ((ShapeOptions){1, TWO_WAY, false})
#define SENSOR ((ShapeOptions){1, TWO_WAY, true})
#define EVERYTHING ((Filter){.mask = UINT32_MAX, .ignore = -1})

// Boxes, segments, concave polygons, one-way boxes and sensors, all over `scene_places`.
extern const Grid scene_places;
void build_scene(Random *random, World *world);
// Adds circles, rounded boxes and capsules to such a scene, and turns some of its shapes.
void add_round_shapes(Random *random, World *world);
