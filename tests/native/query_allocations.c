// Cases for allocations.c that ask about a World: casts, batches, the player and the search.
#include "allocations.h"

#include "explore/dead_ends.h"
#include "explore/hero_controller.h"
#include "explore/traps.h"
#include "hero/player.h"

enum { ROWS = 2 * BLOCK_ROWS };

static const Vec IN_A_CORNER = {-0.5, -0.5}, ON_THE_FLOOR = {11, 0};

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

enum { SENSED = 1 << 20 };

static const Hero *jumpless_hero(void) {
    static Hero hero = {.given = {.size = {2, 2},
                                  .run_speed = 2,
                                  .acceleration = INFINITY,
                                  .gravity = 2,
                                  .max_fall = 4,
                                  .wall_slide = 3,
                                  .wall_jump.speed = -1,
                                  .crouch_size = {-1, -1},
                                  .mask = UINT32_MAX,
                                  .sense = SENSED,
                                  .max_slope = 45}};
    hero_settings_in(&hero, 0, &hero.resolved);
    return &hero;
}

// In a copy of the world, the first body becomes a player, and runs into the others and through
// more shapes than its lists start with room for.
static bool update_player(World *world, Digest *answer) {
    World game = {0}, saved = {0};
    Box clouds[20];
    for (int i = 0; i < COUNT_OF(clouds); i++) clouds[i] = (Box){{-9, -99}, {9 + i, -80}};
    bool done = world_copy(&game, world) &&
                add_boxes(&game, clouds, COUNT_OF(clouds), (ShapeOptions){.category = SENSED}) &&
                player_spawn(jumpless_hero(), &game, 1, FIRST_BODY) == STEP_DONE;
    for (int frame = 0; done && frame < 4; frame++) {
        Player player;
        player_open(&player, jumpless_hero(), &game, 1, player_at(&game.players, 0));
        List contacts = {0}, sensed = {0};
        Move move;
        done = player_update(&player, &(Buttons){.run = 1},
                             &(MoveLog){&contacts, .sensed = &sensed}, &move) == STEP_DONE;
        list_free(&contacts);
        list_free(&sensed);
    }
    done = done && world_copy(&saved, &game);
    if (done) {
        PlayerRecord *record = player_at(&saved.players, 0);
        absorb(answer, &state_of_player(record)->position, sizeof(Vec));
        absorb(answer, &record->touching.count, sizeof(size_t));
    }
    world_free(&game);
    world_free(&saved);
    return done;
}

// A floor between the level's side and a pit, with a link back to the start. Two keys on it open
// one door below, and a sensor on a track passes over it.
static bool build_pit(World *world, World *triggers) {
    Box solids[] = {{{0, 2}, {6, 9}}, {{6, 8}, {8, 9}}, {{8, 0}, {9, 9}}, {{0, 9}, {9, 10}}};
    const Box side = {{-1, 0}, {0, 9}}, mover = {{4, 0}, {5, 1}};
    const Box places[] = {
        {{0, 0}, {1, 1}}, {{0, 0}, {1, 1}}, {{1, 0}, {2, 1}}, {{3, 0}, {4, 1}}, {{5, 0}, {6, 1}}};
    const uint32_t categories[] = {TRIGGER_LINK, TRIGGER_GOAL, TRIGGER_KEY, TRIGGER_KEY,
                                   TRIGGER_KEY};
    bool done = add_boxes(world, solids, COUNT_OF(solids), SOLID) &&
                add_boxes(world, &mover, 1, (ShapeOptions){.category = 1, .sensor = true}) &&
                put_on_track(world, 4, (Vec[]){{4, 0}, {5, 0}}, 2, (TrackTiming){.speed = 1}) &&
                add_boxes(world, &side, 1, SOLID);
    for (int i = 0; done && i < COUNT_OF(places); i++)
        done = add_boxes(triggers, &places[i], 1, (ShapeOptions){.category = categories[i]});
    return done;
}

static bool explore_pit(World *unused, Digest *answer) {
    World world = {0}, triggers = {0};
    const Vec start = {2, 0};
    const TriggerRole roles[] = {{.shape_id = -1},
                                 {.shape_id = -1},
                                 {1, .shape_id = -1},
                                 {2, .shape_id = -1},
                                 {4, .shape_id = -1}};
    const HeroLevel level = {&world, &triggers, {0, -1}, 5, &(Door){3, 7}, 1};
    Controller *hero =
        build_pit(&world, &triggers) ? hero_controller_new(jumpless_hero(), &level) : NULL;
    SearchConfig config = {
        hero,
        {AROUND, AROUND, AROUND, &triggers, .link_targets = &start, .roles = roles},
        .max_states = 9999};
    Reach reach = {0};
    List traps = {0};
    bool done = hero && search_config_prepare(&config, &world) &&
                explore(&config, start, &reach) == SEARCH_COMPLETE &&
                find_traps(&config, &reach.rest_states, &traps) == SEARCH_COMPLETE;
    CHECK(!done || traps.count > 0);
    // The start, and a state that is about to land in the pit, which has to be rebuilt by replay.
    int64_t numbers[] = {0, 0}, offsets[] = {0, 1, 2};
    if (done)
        numbers[1] = ((const int32_t *)reach.parents.items)[((const Trap *)traps.items)->number];
    SearchTree tree = {start,        reach.positions.items, reach.parents.items, reach.inputs.items,
                       reach.layers, reach.rest_states};
    bool is_dead_end[2];
    done = done && find_dead_ends(&config, &tree, &(StateGroups){numbers, offsets, 2},
                                  is_dead_end) == SEARCH_COMPLETE;
    CHECK(!done || (!is_dead_end[0] && is_dead_end[1]));
    absorb_list(answer, &traps, sizeof(Trap), done);
    absorb_word(answer, reach.positions.count);
    reach_free(&reach);
    search_config_free(&config);
    hero_controller_free(hero);
    world_free(&world);
    world_free(&triggers);
    return done;
}

const Case query_cases[] = {
    {build_level, raycast_all},   {build_level, sweep_all},   {build_level, overlap},
    {build_level, touching},      {build_level, carry},       {build_level, index_ground},
    {build_level, query_batch},   {build_level, sweep_pairs}, {build_level, move_batch},
    {build_level, update_player}, {build_level, explore_pit}, {0}};
