// Cases for allocations.c with tracks, and with heroes that ride them.
#include "allocations.h"

enum { PRESS, LIFT, RIDER, CRATE, HEROES = 4 };

static const Vec RISE[] = {{20, -0.5}, {20, 9}};
static const TrackTiming STEADY = {.speed = 0.5};

// A press over a floor, a lift with a player and a crate on it, and a sensor.
static void build_tracks(World *world) {
    Box platforms[] = {[PRESS] = {{0, 0}, {4, 1}}, [LIFT] = {{0, 0}, {12, 1}}};
    CHECK(add_boxes(world, platforms, COUNT_OF(platforms), SOLID));
    CHECK(add_body(world, (Vec){14, 0}, BODY) && players_add(&world->players, RIDER, sizeof(Vec)));
    CHECK(add_body(world, (Vec){22, 0}, BODY));
    CHECK(add_boxes(world, &(Box){{-9, -5}, {9, 0}}, 1, SOLID));
    CHECK(add_boxes(world, &(Box){{-9, 0}, {30, 9}}, 1, SENSOR));
    CHECK(put_on_track(world, PRESS, (Vec[]){{0, 3.5}, {0, 0}}, 2, STEADY));
    CHECK(put_on_track(world, LIFT, RISE, COUNT_OF(RISE), STEADY));
}

static bool add_track(World *world, Digest *answer) {
    return put_on_track(world, 0, RISE, COUNT_OF(RISE), STEADY);
}

static bool advance_once(World *world, Digest *answer) { return advance(world) == STEP_DONE; }

static HeroRow rows[HEROES];

// The heroes are two frames behind: under the press, on the lift beside the crate, and on the
// floor.
static void build_heroes(World *world) {
    build_tracks(world);
    const Vec places[HEROES] = {{0, 0}, {20.6, 0}, {17, 0}, {6, 0}};
    for (int i = 0; i < HEROES; i++) rows[i] = spawn_row(world, places[i]);
    for (int i = 0; i < 2; i++) CHECK(advance(world) == STEP_DONE);
}

static bool update_heroes(World *world, Digest *answer) {
    HeroRow next[HEROES];
    HeroCall call = {.hero = plain_hero(), .rows = rows, .next = next, .count = HEROES};
    bool done =
        hero_call_open(&call, world, (Vec){0, 1}) && hero_call_catch_up(&call, NULL) == STEP_DONE;
    if (done) {
        Job job = open_job(hero_kernel, &call, HEROES, (Operand[]){{0}}, &move_fields);
        done = run_job(&job) == JOB_DONE;
        CHECK(!done || job.lists[CRUSHED_LIST].count == 1);
        absorb_job(answer, &job);
        close_job(&job);
    }
    hero_call_close(&call);
    return done;
}

const Case track_cases[] = {
    {build_level, add_track},
    {build_tracks, advance_once},
    {build_heroes, update_heroes},
    {0},
};
