// Cases for allocations.c that change or copy a World.
#include "allocations.h"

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
void build_level(World *world) {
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

const Case edit_cases[] = {{build_level, add_bowl},
                           {build_level, check_bowl},
                           {build_level, add_round},
                           {build_level, add_few},
                           {build_level, add_many},
                           {build_level, add_mixed},
                           {build_level, translate_all},
                           {build_level, scatter},
                           {build_level, change_options},
                           {build_level, set_boxes},
                           {build_level, remove_most},
                           {build_level, undo_frame},
                           {build_level, copy},
                           {build_level, restore},
                           {build_level, add_beside_copy},
                           {0}};
