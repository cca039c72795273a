// Cases for allocations.c that are one step each. Together they reach every phase of csrc/step.
#include "allocations.h"

enum { MOST_ROWS = 48 };

static const MoveRules WALKING = {.up = {0, 1}, .limit = {1, 1}, .stick = true};
static const MoveRules SLIDING = {.limit = {1, 1}};
static const MoveRules BOUNCING = {
    .up = {0, 1}, .response = RESPONSE_BOUNCE, .limit = {1, 1}, .restitution = 1};

static bool play(World *world, const MoveRules *rules, Request *requests, int count,
                 Digest *answer) {
    RowResult results[MOST_ROWS];
    List lists[MAX_LISTS] = {{0}};
    CHECK(count <= MOST_ROWS);
    StepStatus status = play_frame(world, rules, requests, count, results, lists);
    CHECK(status == STEP_DONE || status == STEP_OUT_OF_MEMORY);
    for (int i = 0; status == STEP_DONE && i < count; i++) {
        absorb(answer, &results[i].move.next_delta, sizeof(Vec));
        absorb(answer, &results[i].carried, sizeof(Vec));
        absorb_word(answer, (uint64_t)results[i].move.floor_id);
    }
    for (int i = 0; i < MAX_LISTS; i++) {
        absorb(answer, lists[i].items, lists[i].count * sizeof(ListEntry));
        list_free(&lists[i]);
    }
    return status == STEP_DONE;
}

// Lists the shapes whose ids are below `count`, all with one delta.
static void list_first(Request *requests, int count, Vec delta) {
    for (int i = 0; i < count; i++) requests[i] = request_for(i, delta);
}

static void add_wall(World *world, Box box) { CHECK(add_boxes(world, &box, 1, SOLID)); }

static void add_crate(World *world, Vec position) {
    CHECK(add_recorded_body(world,
                            (BodyRecord){position, BODY, .mask = UINT32_MAX, .pushable = true}));
}

static void add_ball(World *world, Vec centre) {
    CHECK(add_recorded_body(
        world, (BodyRecord){centre, .radius = 1, .mask = UINT32_MAX, .pushable = true}));
}

// Bodies that push each other on a platform, which turns and crushes some of them.
static bool turn_platform(World *world, Digest *answer) {
    Request requests[1 + BODIES];
    requests[0] = request_for(SHAPES - 1, (Vec){0, 0.5});
    requests[0].turn = 1;
    requests[0].pivot = (Vec){0, -90};
    for (int i = 1; i <= BODIES; i++)
        requests[i] = request_for(FIRST_BODY + i - 1, (Vec){i % 2 ? 9 : -1, i == 1 ? 95 : -0.5});
    // Long ways do not fit the bins.
    for (int i = 2; i < 9; i++) requests[i].delta = (Vec){-12.0 * i * i, 12.0 * i * i};
    return play(world, &WALKING, requests, COUNT_OF(requests), answer);
}

// A walker with a rider, a long row of crates, and a floor.
static void build_row(World *world) {
    CHECK(add_body(world, (Vec){-3, 0}, BODY));
    add_crate(world, (Vec){-3, 2});
    for (int i = 0; i < MOST_ROWS; i++) add_crate(world, (Vec){2.125 * i, 0});
    add_wall(world, (Box){{-50, -5}, {200, 0}});
}

// With one row, the idle bodies join the index as they are met.
static bool push_idle_row(World *world, Digest *answer) {
    Request request = request_for(0, (Vec){4, -0.5});
    return play(world, &WALKING, &request, 1, answer);
}

// With more, they all join at once. The boxes of those that are pushed far leave the bins.
static bool push_binned_row(World *world, Digest *answer) {
    Request requests[14];
    list_first(requests, COUNT_OF(requests), (Vec){0, -0.5});
    requests[0].delta.x = 4;
    return play(world, &WALKING, requests, COUNT_OF(requests), answer);
}

// A press that drives a ball between two others, and squeezes a row of crates against a wall.
static void build_press(World *world) {
    add_wall(world, (Box){{-5, -10}, {0, 30}});
    add_ball(world, (Vec){1, 0});
    add_ball(world, (Vec){2.75, 1.125});
    add_ball(world, (Vec){2.75, -1.125});
    for (int i = 0; i < 2; i++) add_crate(world, (Vec){2 * i, 20});
    add_wall(world, (Box){{4, -10}, {9, 30}});
    CHECK(add_boxes(world, &(Box){{2, 2.25}, {4, 5}}, 1, SENSOR));
}

static bool close_press(World *world, Digest *answer) {
    Request requests[4];
    list_first(requests, COUNT_OF(requests), (Vec){0, 0});
    requests[0].delta.x = 0.5;
    return play(world, &SLIDING, requests, COUNT_OF(requests), answer);
}

enum { CLUSTER = 20 };

// Enough bodies on one point to be expanded as a whole, a pair that overlaps, and a sensor.
static void build_cluster(World *world) {
    for (int i = 0; i < CLUSTER; i++) add_crate(world, (Vec){0, 0});
    for (int i = 0; i < 2; i++) add_ball(world, (Vec){50 + i, 0});
    CHECK(add_boxes(world, &(Box){{-5, -5}, {60, 5}}, 1, SENSOR));
}

static bool separate_cluster(World *world, Digest *answer) {
    Request requests[CLUSTER + 2];
    list_first(requests, COUNT_OF(requests), (Vec){0.25, 0});
    return play(world, &SLIDING, requests, COUNT_OF(requests), answer);
}

// A bat, a ball that it strikes into another, a ball that it pins to a wall, and an idle ball.
static void build_bat(World *world) {
    add_wall(world, (Box){{-2, -10}, {0, 20}});
    add_ball(world, (Vec){2, 0});
    add_ball(world, (Vec){5, 0.5});
    add_ball(world, (Vec){1.5, 15});
    add_ball(world, (Vec){8, 1});
    add_wall(world, (Box){{2.5, 12}, {9, 18}});
}

static bool swing_bat(World *world, Digest *answer) {
    Request requests[4];
    list_first(requests, COUNT_OF(requests), (Vec){-1, 0});
    requests[0].delta.x = 3;
    requests[3].delta.x = 0;
    return play(world, &BOUNCING, requests, COUNT_OF(requests), answer);
}

// A sensor and a sensor body, which both pass over a body and end clear of it.
static void build_sensors(World *world) {
    CHECK(add_body(world, (Vec){10, 0}, BODY));
    CHECK(add_boxes(world, &(Box){{0, 0}, {1, 1}}, 1, SENSOR));
    Shape *staged = world_stage(world, 1);
    BodyRecord record = {{20, 0}, BODY, .mask = 0};
    CHECK(staged && world_stage_body(world, staged, world->next_id, &record, SENSOR) &&
          world_commit(world, 1, NULL));
}

static bool move_sensors(World *world, Digest *answer) {
    Request requests[] = {request_for(0, (Vec){1, 0}), request_for(1, (Vec){30, 0}),
                          request_for(2, (Vec){-30, 0})};
    return play(world, &SLIDING, requests, COUNT_OF(requests), answer);
}

// Two balls that are about to meet in open air.
static void build_pair(World *world) {
    add_ball(world, (Vec){0, 0});
    add_ball(world, (Vec){3, 0.5});
}

static bool bounce_pair(World *world, Digest *answer) {
    Request requests[] = {request_for(0, (Vec){4, 0}), request_for(1, (Vec){-4, 0})};
    return play(world, &BOUNCING, requests, COUNT_OF(requests), answer);
}

enum { TOWER = 3 };

// Boxes with gaps between them, over a floor.
static void build_tower(World *world) {
    for (int i = 0; i < TOWER; i++) add_crate(world, (Vec){0, 2.25 * i});
    add_wall(world, (Box){{-5, -5}, {5, 0}});
}

// Balls that stand on each other, on a floor.
static void build_pile(World *world) {
    for (int i = 0; i < TOWER; i++) add_ball(world, (Vec){0, 1 + (2 * i)});
    add_wall(world, (Box){{-5, -5}, {5, 0}});
}

static bool drop_tower(World *world, Digest *answer) {
    Request requests[TOWER];
    list_first(requests, TOWER, (Vec){0, -1});
    return play(world, &WALKING, requests, TOWER, answer);
}

static bool rest_pile(World *world, Digest *answer) {
    MoveRules rules = BOUNCING;
    rules.rest_speed = 1;
    Request requests[TOWER];
    list_first(requests, TOWER, (Vec){0, -0.5});
    return play(world, &rules, requests, TOWER, answer);
}

enum { QUEUE = 6 };

// A queue at a wall, a body on its own, an idle body, and a sensor.
static void build_queue(World *world) {
    for (int i = 0; i < QUEUE; i++) add_crate(world, (Vec){2.25 * i, 0});
    add_ball(world, (Vec){50, 50});
    add_crate(world, (Vec){0, 2});
    add_wall(world, (Box){{-5, -10}, {0, 10}});
    CHECK(add_boxes(world, &(Box){{1, -1}, {60, 60}}, 1, SENSOR));
}

// They are so fast that some must be held back.
static bool press_crowd(World *world, Digest *answer) {
    Request requests[QUEUE + 1];
    list_first(requests, COUNT_OF(requests), (Vec){-4, 0.25});
    for (int i = 0; i < COUNT_OF(requests); i++) requests[i].crowd = true;
    return play(world, &SLIDING, requests, COUNT_OF(requests), answer);
}

// A plough, two bodies before it, and idle balls beside the end of its way.
static void build_plough(World *world) {
    add_wall(world, (Box){{-2, 0}, {0, 2}});
    for (int i = 0; i < 2; i++) add_crate(world, (Vec){2.25 * i, 0});
    for (int i = 0; i < 20; i++) add_ball(world, (Vec){50 + (3 * i), 4});
}

// The two are a crowd, which gains many pairs after the islands have been found.
static bool plough_crowd(World *world, Digest *answer) {
    Request requests[3];
    list_first(requests, COUNT_OF(requests), (Vec){20, 0});
    requests[0].delta.x = 70;
    requests[1].crowd = requests[2].crowd = true;
    return play(world, &SLIDING, requests, COUNT_OF(requests), answer);
}

// The step records what it does for a player, who is the first body in the press.
static void build_press_with_player(World *world) {
    build_press(world);
    CHECK(players_add(&world->players, 1, sizeof(Vec)));
}

const Case step_cases[] = {
    {build_sensors, move_sensors},
    {build_bat, swing_bat},
    {build_press, close_press},
    {build_cluster, separate_cluster},
    {build_row, push_idle_row},
    {build_row, push_binned_row},
    {build_level, turn_platform},
    {build_pair, bounce_pair},
    {build_tower, drop_tower},
    {build_pile, rest_pile},
    {build_queue, press_crowd},
    {build_plough, plough_crowd},
    {build_press_with_player, close_press},
    {0},
};
