// The phases of a step, in order. At the end the step is committed, or else undone.
#include "step/step.h"

#include "step/active.h"
#include "step/crowd.h"
#include "step/impacts.h"
#include "step/islands.h"
#include "step/overlaps.h"
#include "step/platforms.h"
#include "step/push.h"
#include "step/results.h"
#include "step/sensors.h"
#include "step/support.h"

// Gives each listed body an entry in the index, and lists the shapes that move as platforms.
static void read_requests(Step *step) {
    const World *world = step->world;
    List *entries = &step->index.entries, platforms = {0};
    // One large block serves most of a large step. The C library keeps that for the next step,
    // where it would give many small ones back to the system, and have their pages faulted in
    // again.
    enum { SCRATCH_FOR_A_ROW = 384, FEWEST_ROWS_FOR_A_BLOCK = 64 };
    if ((step->request_count >= FEWEST_ROWS_FOR_A_BLOCK &&
         !arena_grow(&step->scratch, (size_t)step->request_count * SCRATCH_FOR_A_ROW)) ||
        !list_reserve(entries, (size_t)step->request_count, sizeof(IndexEntry)))
        fail_step(step, STEP_OUT_OF_MEMORY);
    for (int32_t row = 0; row < step->request_count && step->status == STEP_DONE; row++) {
        const Request *request = &step->requests[row];
        if (request->slot < 0) continue;
        const Shape *shape = world_shape(world, request->slot);
        if (shape_is_body(shape)) {
            IndexEntry *entry = index_entry(&step->index, (int32_t)entries->count++);
            *entry = entry_of_idle_body(step, request->slot);
            entry->mask &= request->mask;
            entry->row = row;
            entry->in_crowd = request->crowd;
            step->crowd_count += request->crowd;
            step->has_ignore |= request->ignore >= 0;
            step->has_cling |= request->cling >= 0;
        } else if (!vec_is_zero(request->delta) || request->turn != 0) {
            Platform *platform = step_push(step, &platforms, sizeof *platform);
            if (platform) *platform = (Platform){.id = shape->id, .request = request};
            step->has_moving_sensors |= (shape->traits & IS_SENSOR) != 0;
        }
    }
    step->listed_count = index_count(&step->index);
    step->platforms = platforms.items;
    if (platforms.count > 0 && step->status == STEP_DONE)
        reserve_platforms(step, (int32_t)platforms.count);
}

static void begin_stage(Step *step, Stage stage) {
    step->stage = stage;
    step->phase++;
}

// A crushed body makes no move, which would begin by throwing it out of its press. It still senses
// what it is in.
static void stop_crushed_body(Step *step, StepBody *body) {
    ArenaMark mark = arena_mark(&step->scratch);
    report_sensors_on_way(step, body, find_neighbours(step, body, bounds_of(body)), &body->body);
    arena_rewind(&step->scratch, mark);
    body->time = 1;
    body->move.next_delta = body->platform_velocity = (Vec){0, 0};
    body->move.stuck = body->needs_floor = true;
}

static void move_bodies(Step *step) {
    step->horizon = 1;
    forget_impacts(step);
    for (size_t i = 0; i < step->active.count; i++) {
        StepBody *body = body_in(&step->active, i);
        ASSERT(!body->rider && (body->state == BODY_IDLE || body->crushed));
        if (body->crushed) stop_crushed_body(step, body);
        invalidate_impacts(step, body);
    }
    resolve_impacts(step);
    finish_own_moves(step, 0);
    move_crowd(step);
}

static void find_final_floors(Step *step) {
    for (size_t i = 0; i < step->active.count && step_goes_on(step); i++) {
        StepBody *body = body_in(&step->active, i);
        ASSERT(body->time == 1 && vec_equal(body->planned, position_of(body)));
        if (body->request && body->needs_floor && !vec_is_zero(step->up))
            find_final_floor(step, body);
    }
}

void free_step(Step *step) {
    List *lists[] = {&step->active,    &step->contacts, &step->sensed,  &step->pushes,
                     &step->followers, &step->events,   &step->changed, &step->found,
                     &step->pinches,   &step->touched,  &step->flying,  &step->displaced,
                     &step->pairs};
    for (int i = 0; i < COUNT_OF(lists); i++) list_free(lists[i]);
    for (int i = 0; i < COUNT_OF(step->trials); i++) {
        list_free(&step->trials[i].contacts);
        list_free(&step->trials[i].sensed);
        list_free(&step->trials[i].path);
    }
    list_free(&step->player_contacts);
    index_free(&step->index);
    int_map_free(&step->item_of_slot);
    arena_release(&step->storage);
    arena_release(&step->scratch);
}

StepStatus world_step(World *world, const Request *requests, int32_t count,
                      const StepOutput *output) {
    static const struct {
        Stage stage;
        void (*run)(Step *step);
    } phases[] = {
        {SEPARATING, read_requests},       {SEPARATING, find_islands},
        {SEPARATING, separate_overlaps},   {MOVING_PLATFORMS, move_platforms},
        {MOVING_BODIES, move_bodies},      {REPORTING, find_final_floors},
        {REPORTING, sense_moving_sensors}, {REPORTING, commit_results},
    };
    Step step = {.motions.motion_of = motion_of_platform,
                 .world = world,
                 .requests = requests,
                 .request_count = count,
                 .output = output,
                 .up = count > 0 ? requests->rules->up : (Vec){0, 0}};
    for (int i = 0; i < COUNT_OF(phases) && step.status == STEP_DONE; i++) {
        begin_stage(&step, phases[i].stage);
        phases[i].run(&step);
    }
    if (step.status != STEP_DONE && step.platform_count > 0)
        world_set_poses(world, step.platform_slots, step.platform_count, step.poses);
    memory_free(step.platforms);
    free_step(&step);
    return step.status;
}
