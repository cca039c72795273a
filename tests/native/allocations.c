// Fails each allocation of each operation in turn: first that one alone, then all from it on. The
// operation must give its usual answer, or report failure and leave the World as it was.
//
// It prints the return addresses behind the failed allocations, so that prove.py can tell whether
// any place that allocates was left out.
#include "support.h"

#include "explore/dead_ends.h"
#include "explore/hero_controller.h"
#include "explore/traps.h"
#include "hero/player.h"

#include <execinfo.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

enum { ROWS = 2 * BLOCK_ROWS, HEAP = 12, BODIES = 24 };
enum { FIRST_BODY = 4 + (2 * HEAP), SHAPES = FIRST_BODY + BODIES + 2 };

static atomic_long asked, live;
static long first_refused = -1, last_refused = -1;

static void print_callers(void) {
    void *callers[12];
    int count = backtrace(callers, COUNT_OF(callers));
    for (int i = 0; i < count; i++) printf("caller %p\n", (void *)((char *)callers[i] - 1));
}

static void *resize(void *block, size_t bytes) {
    long number = asked++;
    if (number == first_refused) print_callers();
    if (number >= first_refused && number <= last_refused) return NULL;
    if (!block) live++;
    return realloc(block, bytes);
}

static void release(void *block) {
    live--;
    free(block);
}

static const Box AROUND = {{-100, -100}, {100, 100}};
static const Vec BODY = {2, 2}, IN_A_CORNER = {-0.5, -0.5}, ON_THE_FLOOR = {11, 0};

// A parabola, with edges enough to get a tree of its own.
static bool add_bowl(World *world, Digest *answer) {
    Vec points[81];
    for (int i = 0; i < COUNT_OF(points); i++) points[i] = (Vec){20 + i, (i - 40) * (i - 40)};
    return add_polygon(world, points, COUNT_OF(points), SOLID);
}

static bool check_bowl(World *world, Digest *answer) {
    Simplicity simplicity = outline_simplicity(world_shape(world, world_find(world, 3))->outline);
    absorb_word(answer, simplicity);
    return simplicity != SIMPLICITY_OUT_OF_MEMORY;
}

// A corner at the origin with a ramp near it, a bowl, heaps of sensors and of boxes, and a row of
// bodies between a roof and a platform.
static void build(World *world) {
    Box walls[] = {{{-10, -10}, {20, 0}}, {{-10, 0}, {0, 10}}}, heap[HEAP];
    CHECK(add_boxes(world, walls, COUNT_OF(walls), SOLID));
    CHECK(add_shape(world, shape_of_segment((Segment){{3, 0}, {8, 3}}, SOLID)));
    CHECK(add_bowl(world, NULL));
    for (int i = 0; i < HEAP; i++) heap[i] = box_at((Vec){0.5 * i, 0}, BODY);
    CHECK(add_boxes(world, heap, HEAP, SENSOR));
    for (int i = 0; i < HEAP; i++) heap[i] = box_at((Vec){-90 + (3 * i), 0}, BODY);
    CHECK(add_boxes(world, heap, HEAP, SOLID));
    for (int i = 0; i < BODIES; i++)
        CHECK(add_recorded_body(world, (BodyRecord){{3 * i, -90},
                                                    BODY,
                                                    .radius = 0.25 * (i % 2),
                                                    .mask = UINT32_MAX,
                                                    .pushable = true}));
    CHECK(add_boxes(world, &(Box){{50, -87.5}, {70, -80}}, 1, SOLID));
    CHECK(add_grown(world, shape_of_box((Box){{0, -95}, {80, -91.25}}, SOLID), 1));
    CHECK(world_translate(world, &(int32_t){3}, 1, &(Vec){0.1, 0}, 0));
}

static bool add_row(World *world, int count) {
    Box boxes[300];
    for (int i = 0; i < count; i++) boxes[i] = box_at((Vec){0.1 * i, 50}, BODY);
    return add_boxes(world, boxes, count, SOLID);
}

static bool add_round(World *world, Digest *answer) {
    return add_grown(world, shape_of_center((Vec){5, 60}, SOLID), 3);
}

static bool add_few(World *world, Digest *answer) { return add_row(world, 14); }
static bool add_many(World *world, Digest *answer) { return add_row(world, 300); }

// The slots of the ids 0, `step`, 2 * `step` and so on.
static void find_slots(const World *world, int step, int32_t *slots, int count) {
    for (int i = 0; i < count; i++) slots[i] = world_find(world, (int64_t)step * i);
}

static bool translate_all(World *world, Digest *answer) {
    int32_t slots[2 * HEAP];
    find_slots(world, 1, slots, COUNT_OF(slots));
    if (!world_translate(world, slots, COUNT_OF(slots), &(Vec){3, 40}, 0)) return false;
    world_compact(world, COUNT_OF(slots));
    return true;
}

// Too few for a new build, so the tree is edited.
static bool scatter(World *world, Digest *answer) {
    int32_t slots[HEAP / 2];
    Vec deltas[HEAP / 2];
    find_slots(world, 3, slots, COUNT_OF(slots));
    for (int i = 0; i < COUNT_OF(slots); i++) deltas[i] = (Vec){(i * 37) % 50, 40};
    return world_translate(world, slots, COUNT_OF(slots), deltas, 1);
}

static bool change_options(World *world, Digest *answer) {
    int32_t slots[HEAP];
    find_slots(world, 2, slots, HEAP);
    return world_change_options(world, slots, HEAP, (OptionChange){.sensor = &(bool){true}});
}

static bool set_boxes(World *world, Digest *answer) {
    int32_t slots[] = {world_find(world, 5), world_find(world, 0), world_find(world, 5)};
    int32_t count = drop_repeated_slots(slots, COUNT_OF(slots));
    return count >= 0 && world_set_boxes(world, slots, count, &AROUND, 0);
}

// Every shape but the last few, so that both sets are compacted.
static bool remove_most(World *world, Digest *answer) {
    int32_t slots[SHAPES - 3];
    find_slots(world, 1, slots, COUNT_OF(slots));
    if (!world_remove(world, slots, COUNT_OF(slots))) return false;
    world_compact(world, COUNT_OF(slots));
    return true;
}

// Bodies, and posed and still shapes, in one call, as a pickle has them.
static bool add_mixed(World *world, Digest *answer) {
    enum { COUNT = 90 };
    Shape *staged = world_stage(world, COUNT);
    for (int i = 0; staged && i < COUNT; i++) {
        BodyRecord record = {.position = {i, -50}, .size = BODY};
        staged[i] = shape_of_box(box_at(record.position, BODY), SOLID);
        staged[i].id = world->next_id + i;
        if ((i % 3 == 0 && !world_stage_body(world, &staged[i], staged[i].id, &record, SOLID)) ||
            (i % 3 == 1 &&
             !world_pose_staged(world, &staged[i], pose_turned((Pose){0}, (Turn){33, {1, 2}})))) {
            world_unstage(world, i);
            return false;
        }
    }
    return staged && world_commit(world, COUNT, NULL);
}

// A frame that is undone. Once its shapes are reserved, no want of memory can stop it.
static bool undo_frame(World *world, Digest *answer) {
    int32_t platforms[HEAP];
    Pose poses[HEAP];
    Vec positions[BODIES];
    List bodies = {0};
    find_slots(world, 1, platforms, HEAP);
    bool ready =
        world_reserve_moves(world, platforms, HEAP, true) && world_list_bodies(world, &bodies);
    if (ready) {
        const int32_t *slots = bodies.items;
        CHECK(bodies.count == BODIES);
        for (int i = 0; i < HEAP; i++) poses[i] = world_pose(world, platforms[i]);
        CHECK(world_translate(world, platforms, HEAP, &(Vec){0.3, 70}, 0));
        CHECK(world_rotate(world, platforms, HEAP, &(Turn){33, {1, 2}}, 0));
        for (int i = 0; i < BODIES; i++) {
            positions[i] = world_body(world, world_shape(world, slots[i]))->position;
            world_set_positions(world, &slots[i], 1, &(Vec){(i * 37) % 50, 60});
        }
        CHECK(!world_check(world));
        world_set_poses(world, platforms, HEAP, poses);
        world_set_positions(world, slots, BODIES, positions);
    }
    list_free(&bodies);
    return ready;
}

static void absorb_world(Digest *digest, const World *world) {
    CHECK(!world_check(world));
    absorb_word(digest, (uint64_t)world->next_id);
    absorb_word(digest, (uint64_t)world->piece_count);
    absorb_word(digest, (uint64_t)world->sensor_count);
    for (int64_t id = 0; id < world->next_id; id++) {
        if (world_find(world, id) < 0) continue;
        const Shape *shape = world_shape(world, world_find(world, id));
        RayHit hit;
        Segment path = {{0, 200}, shape->piece.bounds.min};
        absorb_word(digest,
                    (uint64_t)world_raycast(world, &path, &(CastOptions){EVERYTHING, true}, &hit));
        absorb(digest, &hit, sizeof hit);
        absorb(digest, &shape->piece.bounds, sizeof(Box));
        absorb_word(digest, (uint64_t)shape->id);
        absorb_word(digest, shape->traits);
    }
}

static bool copy(World *world, Digest *answer) {
    World twin = {0};
    if (!world_copy(&twin, world)) return false;
    absorb_world(answer, &twin);
    world_free(&twin);
    return true;
}

static bool restore(World *world, Digest *answer) {
    World saved = {0}, twin;
    bool done = world_copy(&saved, world) && add_few(&saved, answer) &&
                remove_most(&saved, answer) && world_copy(&twin, &saved);
    if (done) world_replace(world, &twin);
    world_free(&saved);
    return done;
}

// The copy shares the level, so the world may not append to it.
static bool add_beside_copy(World *world, Digest *answer) {
    World saved = {0};
    bool done = world_copy(&saved, world) && add_bowl(world, answer);
    if (done) absorb_world(answer, &saved);
    world_free(&saved);
    return done;
}

static bool absorb_list(Digest *answer, List *list, size_t item_size, bool done) {
    absorb(answer, list->items, list->count * item_size);
    list_free(list);
    return done;
}

static bool raycast_all(World *world, Digest *answer) {
    List hits = {0};
    Segment path = {{-99, 1}, {99, 1}};
    bool done = world_raycast_all(world, &path, &(CastOptions){EVERYTHING, true}, &hits);
    return absorb_list(answer, &hits, sizeof(ShapeRayHit), done);
}

static bool sweep_all(World *world, Digest *answer) {
    List hits = {0};
    Body box = body_of_box(box_at((Vec){-99, 1}, BODY));
    bool done =
        world_sweep_all(world, &box, (Vec){200, 0}, &(CastOptions){EVERYTHING, true}, &hits);
    return absorb_list(answer, &hits, sizeof(ShapeSweepHit), done);
}

static bool overlap(World *world, Digest *answer) {
    List ids = {0};
    Body around = body_of_box(AROUND);
    bool done = world_query(world, &around, EVERYTHING, &ids) && world_ids(world, 1, &ids);
    return absorb_list(answer, &ids, sizeof(int64_t), done);
}

static bool touching(World *world, Digest *answer) {
    List surfaces = {0};
    Body body = body_at((Vec){0, 0}, BODY);
    world_touching(world, EVERYTHING, &body, &surfaces);
    return absorb_list(answer, &surfaces, sizeof(ListEntry), !surfaces.failed);
}

static bool carry(World *world, Digest *answer) {
    int32_t floor = world_find(world, 0);
    CarryRow rider = {{.body = body_at(IN_A_CORNER, BODY)}, EVERYTHING, -1};
    bool done =
        world_carry(world, &(MoveRules){.up = {0, 1}}, &floor, 1, &(Vec){1, 1}, 0, &rider, 1);
    absorb(answer, &rider.rider.body.box, sizeof(Box));
    return done;
}

// Bodies that push each other on a platform, which turns and crushes some of them.
static bool move_together(World *world, Digest *answer) {
    enum { COUNT = 1 + BODIES };
    Request requests[COUNT];
    RowResult results[COUNT];
    List lists[MAX_LISTS] = {{0}};
    requests[0] = request_for(SHAPES - 1, (Vec){0, 0.5});
    requests[0].turn = 1;
    requests[0].pivot = (Vec){0, -90};
    for (int i = 1; i < COUNT; i++)
        requests[i] = request_for(FIRST_BODY + i - 1, (Vec){i % 2 ? 9 : -1, i == 1 ? 95 : -0.5});
    // Long ways outgrow the grid's lists.
    for (int i = 2; i < 9; i++) requests[i].delta = (Vec){-12.0 * i * i, 12.0 * i * i};
    MoveRules rules = {.up = {0, 1}, .limit = slope_limit(45), .stick = true};
    StepStatus status = play_frame(world, &rules, requests, COUNT, results, lists);
    CHECK(status == STEP_DONE || status == STEP_OUT_OF_MEMORY);
    for (int i = 0; i < MAX_LISTS; i++) {
        absorb_word(answer, lists[i].count);
        list_free(&lists[i]);
    }
    return status == STEP_DONE;
}

static bool index_ground(World *world, Digest *answer) {
    Vec points[100];
    for (int i = 0; i < COUNT_OF(points); i++) points[i] = (Vec){i, i % 2};
    Ground ground;
    if (!ground_init(&ground, (const double *)points, COUNT_OF(points) - 1, true, true, NULL))
        return false;
    GroundRules rules = {.ground = &ground, .up = 1, .stick = true, .limit = ANY_SLOPE};
    Step step = slope_move(&rules, points[0], 50, (Vec){0, 0});
    absorb(answer, &step.position, sizeof(Vec));
    ground_free(&ground);
    return true;
}

static bool finish_job(Digest *answer, Job job) {
    job.threads = 2;
    JobStatus status = run_job(&job);
    CHECK(status == JOB_DONE || status == JOB_OUT_OF_MEMORY);
    absorb_job(answer, &job);
    close_job(&job);
    return status == JOB_DONE;
}

// Most rows are far from everything, and from each other.
static void place_rows(Box *boxes, Vec *deltas) {
    for (int i = 0; i < ROWS; i++) {
        boxes[i] = box_at(i % 100 ? (Vec){9 * i, -500} : IN_A_CORNER, BODY);
        deltas[i] = (Vec){5, -1};
    }
}

static bool query_batch(World *world, Digest *answer) {
    Box boxes[ROWS];
    Vec deltas[ROWS];
    place_rows(boxes, deltas);
    WorldCall batch = {.world = world, .options = {EVERYTHING, false}};
    Operand inputs[] = {{VALUE_CORE, boxes}, {0}};
    return finish_job(answer, open_job(query_kernel, &batch, ROWS, inputs, NULL));
}

// Some boxes that are too large for the bins, and rows that each meet several others.
static bool sweep_box_sets(Digest *answer, bool two_sets) {
    Box boxes[ROWS];
    Vec deltas[ROWS];
    for (int i = 0; i < ROWS; i++) {
        boxes[i] = i % 64 == 1 ? AROUND : box_at((Vec){0.5 * i, 0}, BODY);
        deltas[i] = (Vec){1, 0};
    }
    BoxSet set = {boxes, deltas, NULL, ROWS};
    BroadPhase broad_phase;
    if (!broad_phase_init(&broad_phase, &set, two_sets ? &set : NULL, NULL)) return false;
    Operand inputs[] = {{VALUE_CORE, boxes}, {0}};
    bool done = finish_job(answer, open_job(sweep_pairs_kernel, &broad_phase, ROWS, inputs, NULL));
    broad_phase_free(&broad_phase);
    return done;
}

static bool sweep_pairs(World *world, Digest *answer) {
    return sweep_box_sets(answer, false) && sweep_box_sets(answer, true);
}

static bool move_batch(World *world, Digest *answer) {
    Box boxes[ROWS];
    Vec positions[ROWS], sizes[ROWS], deltas[ROWS];
    double ignored[ROWS];
    place_rows(boxes, deltas);
    for (int i = 0; i < ROWS; i++) {
        positions[i] = i % 7 == 1 ? ON_THE_FLOOR : boxes[i].min;
        sizes[i] = BODY;
        ignored[i] = -1;
    }
    WorldCall batch = {.world = world,
                       .options = {EVERYTHING, false},
                       .rules = {.up = {0, 1}, .limit = slope_limit(45), .stick = true}};
    Operand inputs[] = {{VALUE_POINT, positions},
                        {VALUE_SIZE, sizes},
                        {VALUE_POINT, deltas},
                        {VALUE_IGNORED, ignored},
                        {0}};
    return finish_job(answer, open_job(move_kernel, &batch, ROWS, inputs, &move_fields));
}

static const Hero HERO = {.size = {2, 2},
                          .run_speed = 2,
                          .acceleration = INFINITY,
                          .air_acceleration = INFINITY,
                          .gravity = 2,
                          .max_fall = 4,
                          .wall_slide = 3,
                          .mask = UINT32_MAX,
                          .limit = {1, 1}};

// The first body runs into the others.
static bool update_player(World *world, Digest *answer) {
    Player player = player_of(&HERO, world, 1, world_find(world, FIRST_BODY));
    HeroState state = {.position = {0, -90}};
    List contacts = {0}, sensed = {0};
    Move move;
    StepStatus status = player_update(&player, &state, (Buttons){.run = 1},
                                      (MoveLog){&contacts, .sensed = &sensed}, &move);
    list_free(&contacts);
    list_free(&sensed);
    absorb(answer, &state.position, sizeof(Vec));
    return status == STEP_DONE;
}

// A floor between the level's side and a pit, with a link back to the start.
static bool explore_pit(World *unused, Digest *answer) {
    World world = {0}, triggers = {0};
    Box solids[] = {{{0, 2}, {6, 9}}, {{6, 8}, {8, 9}}, {{8, 0}, {9, 9}}, {{-1, 0}, {0, 9}}};
    bool done = add_boxes(&world, solids, COUNT_OF(solids), SOLID) &&
                add_boxes(&triggers, &(Box){{0, 0}, {1, 1}}, 1,
                          (ShapeOptions){.category = TRIGGER_LINK | TRIGGER_GOAL});
    HeroController hero;
    hero_controller_open(&hero, &HERO, &world, -1, 3);
    const Vec start = {2, 0};
    SearchConfig config = {
        &hero.controller, {AROUND, AROUND, AROUND, &triggers, &start}, .max_states = 999};
    Reach reach = {0};
    List traps = {0};
    done = done && explore(&config, start, &reach) == SEARCH_COMPLETE &&
           find_traps(&config, &reach.rest_states, &traps) == SEARCH_COMPLETE;
    CHECK(!done || traps.count == 1);
    // The start, and a state that is about to land in the pit, which has to be rebuilt by replay.
    int64_t numbers[] = {0, 0}, offsets[] = {0, 1, 2};
    if (done)
        numbers[1] = ((const int32_t *)reach.parents.items)[((const Trap *)traps.items)->number];
    SearchTree tree = {start, reach.positions.items, reach.parents.items, reach.inputs.items,
                       reach.rest_states};
    bool is_dead_end[2];
    done = done && find_dead_ends(&config, &tree, &(StateGroups){numbers, offsets, 2},
                                  is_dead_end) == SEARCH_COMPLETE;
    CHECK(!done || (!is_dead_end[0] && is_dead_end[1]));
    absorb_list(answer, &traps, sizeof(Trap), done);
    absorb_word(answer, reach.positions.count);
    reach_free(&reach);
    world_free(&world);
    world_free(&triggers);
    return done;
}

typedef bool (*Operation)(World *world, Digest *answer);

// A digest of the answer and the World. An operation that fails is run again, with memory.
static uint64_t attempt(Operation operation, long first, long last, bool *refused) {
    World world = {0};
    Digest before = {0}, after = {0}, answer = {0};
    build(&world);
    absorb_world(&before, &world);
    asked = 0;
    first_refused = first;
    last_refused = last;
    bool done = operation(&world, &answer);
    *refused = first >= 0 && asked > first;
    first_refused = last_refused = -1;
    if (!done) {
        absorb_world(&after, &world);
        CHECK(*refused && after.sum == before.sum);
        answer = (Digest){0};
        CHECK(operation(&world, &answer));
    }
    absorb_world(&answer, &world);
    world_free(&world);
    CHECK(live == 0);
    return answer.sum;
}

int main(void) {
    static const Operation operations[] = {
        add_bowl,    add_few,       add_many,   translate_all, scatter,         change_options,
        set_boxes,   add_mixed,     undo_frame, restore,       add_beside_copy, remove_most,
        copy,        raycast_all,   sweep_all,  overlap,       carry,           index_ground,
        query_batch, sweep_pairs,   move_batch, check_bowl,    move_together,   add_round,
        touching,    update_player, explore_pit};
    allocator = (Allocator){resize, release};
    long failures = 0;
    for (int i = 0; i < COUNT_OF(operations); i++) {
        bool refused;
        uint64_t usual = attempt(operations[i], -1, -1, &refused);
        for (long first = 0; first == 0 || refused; first++) {
            CHECK(attempt(operations[i], first, first, &refused) == usual);
            CHECK(attempt(operations[i], first, INT32_MAX, &refused) == usual);
            failures += refused;
        }
    }
    printf("%ld allocations failed in %d operations\n", failures, COUNT_OF(operations));
    return 0;
}
