// A frame from start to end: set the stage, play its parts in turn, and report.
#include "base/sort.h"
#include "mover/log.h"
#include "together/stage.h"

// What bounds the work in a jam: how often in a frame a body is stopped for a meeting, and pushed.
enum { MOST_TURNS = 4, MOST_BOUNCING_TURNS = 32, MOST_PUSHES = 24 };

static int32_t find_actor(const Stage *stage, int64_t id, int32_t guess) {
    if (guess < stage->count && stage->actors[guess].shape.id == id) return guess;
    int32_t low = 0, high = stage->count - 1;
    while (low < high) {
        int32_t middle = low + ((high - low) / 2);
        if (stage->actors[middle].shape.id < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static bool cast_actors(Stage *stage, const List *slots) {
    const World *world = stage->world;
    bool bounces = stage->rules->response == RESPONSE_BOUNCE;
    stage->actors = memory_new(slots->count, sizeof(Actor));
    if (!stage->actors) return false;
    stage->count = (int32_t)slots->count;
    for (int32_t i = 0; i < stage->count; i++) {
        const Shape *shape = world_shape(world, ((const int32_t *)slots->items)[i]);
        const BodyRecord *record = world_body(world, shape);
        stage->actors[i] = (Actor){.shape = *shape,
                                   .body = body_of_record(record),
                                   .move = {.position = record->position, .floor_id = -1},
                                   .time = bounces && record->pushable ? 0 : 1,
                                   .mask = record->mask,
                                   .support = NOBODY,
                                   .turns_left = bounces ? MOST_BOUNCING_TURNS : MOST_TURNS,
                                   .pushes_left = MOST_PUSHES,
                                   .pushable = record->pushable,
                                   .encounter.other = NOBODY};
    }
    return true;
}

static int by_id(const void *first, const void *second, const void *context) {
    const Platform *a = first, *b = second;
    return (a->id > b->id) - (a->id < b->id);
}

// Gives each listed body its order, and lists the shapes that move as platforms.
static void give_orders(Stage *stage, int32_t count, List *platforms) {
    int32_t next = 0;
    for (const Order *order = stage->orders; order < stage->orders + count; order++) {
        const Shape *shape = order->slot >= 0 ? world_shape(stage->world, order->slot) : NULL;
        if (shape && shape_is_body(shape)) {
            next = find_actor(stage, shape->id, next);
            Actor *actor = &stage->actors[next++];
            actor->order = order;
            actor->mask &= order->mask;
            actor->move.next_delta = order->delta;
            actor->time = 0;
        } else if (shape && (!vec_is_zero(order->delta) || order->turn != 0)) {
            Platform *platform = stage_push(stage, platforms, sizeof *platform);
            if (platform) *platform = (Platform){.id = shape->id, .order = order};
        }
    }
}

static bool reserve_platforms(Stage *stage, int32_t count) {
    sort_items(stage->platforms, (size_t)count, sizeof(Platform), by_id, NULL);
    stage->platform_slots = memory_new((size_t)count, sizeof(int32_t));
    stage->poses = memory_new(2 * (size_t)count, sizeof(Pose));
    if (!stage->platform_slots || !stage->poses) return false;
    // Those that turn need more, which the others should not pay for.
    for (int32_t i = 0; i < count; i++) {
        stage->platform_slots[i] = stage->platforms[i].order->slot;
        if (stage->platforms[i].order->turn != 0 &&
            !world_reserve_moves(stage->world, &stage->platform_slots[i], 1, true))
            return false;
    }
    if (!world_reserve_moves(stage->world, stage->platform_slots, count, false)) return false;
    for (int32_t i = 0; i < count; i++)
        stage->poses[i] = world_pose(stage->world, stage->platform_slots[i]);
    stage->platform_count = count;
    return true;
}

static bool index_actors(Stage *stage) {
    if (!grid_open(&stage->grid, stage->count)) return false;
    for (int32_t i = 0; i < stage->count; i++) {
        const Actor *actor = &stage->actors[i];
        Box reach = body_cast_by(&actor->body, actor->move.next_delta).reach;
        stage->grid.boxes[i] = box_pad(reach, 2 * body_tolerance(&actor->body));
    }
    return grid_build(&stage->grid);
}

static void play(Stage *stage) {
    Actor *first = stage->actors, *end = first + stage->count;
    bool falls = !vec_is_zero(stage->basis.up);
    for (Actor *actor = first; actor < end && goes_on(stage); actor++)
        if (actor->order) part(stage, actor);
    move_platforms(stage);
    for (Actor *actor = first; actor < end && goes_on(stage); actor++) {
        if (falls || cling_of(actor) >= 0)
            find_near(stage, actor, stage->grid.boxes[actor - first]);
        if ((falls || cling_of(actor) >= 0) && stage->nearby.count > 0) find_floor(stage, actor);
        // A crushed body makes no move, which would begin by throwing it out of its press.
        if (!actor->crushed) continue;
        actor->time = 1;
        actor->move.next_delta = (Vec){0, 0};
        actor->move.stuck = actor->unsure = true;
    }
    hold_meetings(stage);
    for (Actor *actor = first; actor < end && goes_on(stage); actor++)
        advance_actor(stage, actor, 1);
    for (Actor *actor = first; falls && actor < end && goes_on(stage); actor++)
        if (actor->unsure && actor->order) check_floor(stage, actor);
}

// Sorts entries by row, and keeps their order within a row.
static bool sort_by_row(const List *entries, int32_t rows, List *sorted) {
    if (entries->count == 0) return true;
    size_t *places = memory_new((size_t)rows + 1, sizeof *places);
    bool room = places && list_reserve(sorted, entries->count, sizeof(ListEntry));
    if (room) {
        const ListEntry *from = entries->items;
        memset(places, 0, ((size_t)rows + 1) * sizeof *places);
        for (size_t i = 0; i < entries->count; i++) places[from[i].row + 1]++;
        for (int32_t row = 0; row < rows; row++) places[row + 1] += places[row];
        for (size_t i = 0; i < entries->count; i++)
            ((ListEntry *)sorted->items)[places[from[i].row]++] = from[i];
        sorted->count = entries->count;
    }
    memory_free(places);
    return room;
}

// Keeps the first of each row's equal entries, which its several moves may have listed again.
static void drop_repeats(List *list, bool sensors) {
    const ListEntry *entries = list->items;
    size_t count = list->count;
    MoveLog log = {list, list, 0};
    list->count = 0;
    for (size_t i = 0; i < count;) {
        size_t first = list->count;
        for (log.row = entries[i].row; i < count && entries[i].row == log.row; i++) {
            if (sensors) {
                ((ListEntry *)list->items)[list->count++] = entries[i];
            } else {
                log_contact_with(&log, first, entries[i].id, entries[i].normal);
            }
        }
        if (sensors) drop_repeated_sensors(&log, first);
    }
}

// Also gathers the bodies that have moved, at the front of `slots`.
static int32_t report_bodies(Stage *stage, const Audience *audience, int32_t *slots,
                             Vec *positions) {
    int32_t moved = 0;
    for (int32_t i = 0; i < stage->count; i++) {
        const Actor *actor = &stage->actors[i];
        Report report = {actor->move, vec_clear_negative_zero(actor->carried)};
        report.move.position = vec_clear_negative_zero(body_position(&actor->body));
        report.move.next_delta = vec_clear_negative_zero(report.move.next_delta);
        if (actor->order)
            audience->report(audience->context, (int32_t)row_of(stage, actor), &report);
        ListEntry *entry =
            actor->crushed ? stage_push(stage, audience->crushed, sizeof *entry) : NULL;
        if (entry) *entry = (ListEntry){.id = actor->shape.id};
        if (vec_equal(report.move.position, actor->move.position)) continue;
        positions[moved] = report.move.position;
        slots[moved++] = slots[i];
    }
    return moved;
}

// `ids` has one for each row that is no body's.
static void report_scenery(const Stage *stage, const Audience *audience, const List *rows) {
    for (size_t i = 0; i < rows->count; i++) {
        const ListEntry *entry = (const ListEntry *)rows->items + i;
        Report report = {.move = {.position = {NAN, NAN}, .next_delta = {NAN, NAN}, .floor_id = -1},
                         .carried = {NAN, NAN}};
        if (entry->id >= 0) {
            const Shape *shape = world_shape(stage->world, world_find(stage->world, entry->id));
            report.move.position = vec_clear_negative_zero(shape->piece.bounds.min);
            report.move.next_delta = vec_clear_negative_zero(stage->orders[entry->row].delta);
            report.carried = (Vec){0, 0};
        }
        audience->report(audience->context, (int32_t)entry->row, &report);
    }
}

// Reserving a platform changes its slot, so the rows that are no body's are kept by id.
static void list_scenery(Stage *stage, int32_t count, List *rows) {
    for (int32_t row = 0; row < count; row++) {
        int32_t slot = stage->orders[row].slot;
        const Shape *shape = slot >= 0 ? world_shape(stage->world, slot) : NULL;
        ListEntry *entry =
            shape && shape_is_body(shape) ? NULL : stage_push(stage, rows, sizeof *entry);
        if (entry) *entry = (ListEntry){.row = row, .id = shape ? shape->id : -1};
    }
}

static FrameStatus finish(Stage *stage, int32_t rows, const Audience *audience, List *slots,
                          const List *scenery) {
    bool whole = !stage->sensed.failed;
    for (int i = 0; i < 2; i++)
        whole &= !stage->trial_contacts[i].failed && !stage->trial_sensed[i].failed;
    if (!whole || !sort_by_row(&stage->contacts, rows, audience->contacts) ||
        !sort_by_row(&stage->sensed, rows, audience->sensed))
        return FRAME_OUT_OF_MEMORY;
    drop_repeats(audience->contacts, false);
    drop_repeats(audience->sensed, true);
    Vec *positions = (Vec *)stage->grid.boxes; // The grid has served.
    int32_t moved = report_bodies(stage, audience, slots->items, positions);
    report_scenery(stage, audience, scenery);
    if (stage->status != FRAME_DONE) return stage->status;
    if (!audience->accept(audience->context)) return FRAME_REFUSED;
    world_set_positions(stage->world, slots->items, moved, positions);
    return FRAME_DONE;
}

static void strike(Stage *stage) {
    List *lists[] = {&stage->nearby,
                     &stage->stand_ins,
                     &stage->contacts,
                     &stage->sensed,
                     &stage->tasks,
                     &stage->events,
                     &stage->changed,
                     &stage->members,
                     &stage->queue,
                     &stage->trial_contacts[0],
                     &stage->trial_contacts[1],
                     &stage->trial_sensed[0],
                     &stage->trial_sensed[1]};
    for (int i = 0; i < COUNT_OF(lists); i++) list_free(lists[i]);
    grid_free(&stage->grid);
    for (int32_t i = 0; i < stage->count; i++)
        if (stage->actors[i].owns_outline) shape_free(&stage->actors[i].shape);
    memory_free(stage->actors);
    memory_free(stage->cargo);
    memory_free(stage->platforms);
    memory_free(stage->platform_slots);
    memory_free(stage->poses);
}

FrameStatus world_move_together(World *world, const MoveRules *rules, const Order *orders,
                                int32_t count, const Audience *audience) {
    Stage stage = {.traffic.motion_of = drive_on_stage,
                   .world = world,
                   .rules = rules,
                   .basis = {rules->up, rules->limit},
                   .orders = orders,
                   .interrupt = audience->interrupt,
                   .mark = 1,
                   .convoy = 1};
    List slots = {0}, platforms = {0}, scenery = {0};
    bool ready = world_list_bodies(world, &slots) && cast_actors(&stage, &slots);
    if (ready) {
        give_orders(&stage, count, &platforms);
        list_scenery(&stage, count, &scenery);
    }
    stage.platforms = platforms.items;
    ready = ready && stage.status == FRAME_DONE &&
            (platforms.count == 0 || reserve_platforms(&stage, (int32_t)platforms.count)) &&
            index_actors(&stage);
    if (ready) play(&stage);
    FrameStatus status = ready ? stage.status : FRAME_OUT_OF_MEMORY;
    if (status == FRAME_DONE) status = finish(&stage, count, audience, &slots, &scenery);
    if (status != FRAME_DONE && stage.platform_count > 0)
        world_set_poses(world, stage.platform_slots, stage.platform_count, stage.poses);
    strike(&stage);
    list_free(&slots);
    list_free(&scenery);
    return status;
}
