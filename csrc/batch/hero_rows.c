#include "batch/hero_rows.h"

#include "base/atomic.h"
#include "batch/look_ahead.h"
#include "batch/store.h"

static void seek_and_measure(HeroCall *call, int64_t frame) {
    track_frame_seek(&call->tracks, frame);
    if (track_frame_motions(&call->tracks)) call->last_motion = frame;
    call->longest += call->tracks.motions.longest;
}

// A game may advance several times between two updates, and a player is carried in each of them.
static StepStatus ride_earlier_frames(HeroCall *call, int64_t oldest, const Interrupt *interrupt) {
    call->rides = memory_new((size_t)call->count, sizeof(Ride));
    if (!call->rides) return STEP_OUT_OF_MEMORY;
    for (int64_t i = 0; i < call->count; i++) call->rides[i] = ride_from(&call->rows[i].state);
    for (int64_t frame = oldest + 1; frame < call->frame; frame++) {
        if (is_interrupted(interrupt)) return STEP_INTERRUPTED;
        seek_and_measure(call, frame);
        for (int64_t i = 0; i < call->count; i++) {
            if (call->rows[i].frame >= frame) continue;
            StepStatus status = hero_carry(&call->hero->resolved, &call->tracks,
                                           &call->rows[i].state, &call->rides[i]);
            if (status != STEP_DONE) return status;
        }
    }
    return STEP_DONE;
}

bool hero_call_open(HeroCall *call, const World *world, Vec up) {
    call->world = world;
    call->up = up.y > 0 ? 1 : -1;
    call->frame = world->frame;
    if (tracked_count(world) == 0 && world->players.records.count == 0) return true;
    call->world = &call->tracks.after;
    return track_frame_open(&call->tracks, world, up);
}

StepStatus hero_call_catch_up(HeroCall *call, const Interrupt *interrupt) {
    if (tracked_count(&call->tracks.after) == 0) return STEP_DONE;
    int64_t oldest = call->frame;
    for (int64_t i = 0; i < call->count; i++)
        if (call->rows[i].frame < oldest) oldest = call->rows[i].frame;
    StepStatus status =
        oldest < call->frame - 1 ? ride_earlier_frames(call, oldest, interrupt) : STEP_DONE;
    seek_and_measure(call, call->frame);
    return status;
}

void hero_call_close(HeroCall *call) {
    track_frame_free(&call->tracks);
    memory_free(call->rides);
}

// The motions of several frames, added up in order as a world records them for a player.
typedef struct {
    MotionTable table; // first
    const World *world;
    int64_t since;    // a frame
    RigidMotion *sum; // for the answer, which lasts until the next question
} SummedMotions;

static const RigidMotion *summed_motion_of(const MotionTable *table, const Shape *shape) {
    const SummedMotions *summed = (const SummedMotions *)table;
    const TrackedShape *tracked = find_tracked(summed->world, shape->id);
    bool has_moved = false;
    *summed->sum = (RigidMotion){0};
    for (int64_t frame = summed->since; tracked && frame < summed->world->frame; frame++) {
        Vec delta =
            vec_sub(track_point(tracked->track, frame + 1), track_point(tracked->track, frame));
        summed->sum->delta = vec_add(summed->sum->delta, delta);
        has_moved |= !vec_is_zero(delta);
    }
    return has_moved ? summed->sum : NULL;
}

static StepStatus play_row(const HeroCall *call, Scene *scene, int64_t row, const Buttons *buttons,
                           const MoveLog *log, Ride *ride, Move *move) {
    HeroState *state = &call->next[row].state;
    int64_t since = call->rows[row].frame;
    call->next[row].state = call->rows[row].state;
    call->next[row].frame = call->frame;
    scene_select(scene, state);
    *ride = call->rides ? call->rides[row] : ride_from(state);
    RigidMotion sum;
    const SummedMotions summed = {{summed_motion_of, call->longest}, call->world, since, &sum};
    const MotionTable *motions = NULL;
    StepStatus status = STEP_DONE;
    if (since < call->last_motion) {
        motions = since == call->frame - 1 ? &call->tracks.motions : &summed.table;
        status = hero_carry(scene->hero, &call->tracks, state, ride);
    }
    if (status == STEP_DONE) status = hero_end_ride(scene, motions, state, ride);
    if (status == STEP_DONE) status = lone_hero_update(scene, state, ride, buttons, log, move);
    scene->motions = NULL;
    return status;
}

INLINE double input_of(const Block *block, size_t offset, int row) {
    const double *values = own_values(block, &platformer_parameters, offset);
    return values ? values[row] + 0.0 : 0;
}

INLINE Buttons buttons_of(const Block *block, int row) {
    return (Buttons){input_of(block, offsetof(HeroCall, run), row),
                     input_of(block, offsetof(HeroCall, vertical), row),
                     input_of(block, offsetof(HeroCall, jump), row) != 0,
                     input_of(block, offsetof(HeroCall, dash), row) != 0};
}

// Where a row's move will probably stay. It is only a hint, which a jump may leave.
static Box likely_region(const Block *block, int row, Vec *delta) {
    const HeroCall *call = block->context;
    const HeroSettings *hero = &call->hero->resolved;
    const HeroState *state = &call->rows[block->first + row].state;
    *delta = vec_add(state->velocity, state->drift);
    Box path = cast_of_box(box_at(state->position, hero->size), *delta).reach;
    return box_pad(path, hero->radius + hero->run_speed + hero->speed + hero->gravity +
                             hero->step_height);
}

// Moves the entries of one row's list to one of the block's.
static void hand_over(List *entries, int64_t row, List *list) {
    for (size_t i = 0; i < entries->count; i++) {
        ListEntry *entry = list_push(list, sizeof *entry);
        const ListEntry *own = (const ListEntry *)entries->items + i;
        if (entry) *entry = (ListEntry){row, own->id, own->normal};
    }
    entries->count = 0;
}

// A hero reads the whole of its move's lists, so `log` has lists of its own, which start empty.
static StepStatus do_row(const Block *block, Scene *scene, int row, const MoveLog *log) {
    const Buttons buttons = buttons_of(block, row);
    int64_t number = block->first + row;
    MoveRow values;
    Ride ride;
    StepStatus status = play_row(block->context, scene, number, &buttons, log, &ride, &values.move);
    if (RARELY(status != STEP_DONE)) return status;
    values.carried = vec_clear_negative_zero(ride.carried);
    store_row(block, row, &move_fields, &values);
    hand_over(log->contacts, number, &block->lists[CONTACT_LIST]);
    hand_over(log->sensed, number, &block->lists[SENSED_LIST]);
    ListEntry *crushed =
        ride.crushed ? list_push(&block->lists[CRUSHED_LIST], sizeof *crushed) : NULL;
    if (crushed) *crushed = (ListEntry){.row = number, .id = number};
    return STEP_DONE;
}

static void hero_rows(const Block *block, int from) {
    HeroCall *call = block->context;
    Scene scene;
    scene_open(&scene, call->hero, call->world, call->up);
    ListEntry first_contacts[8], first_sensed[8];
    List contacts = LIST_ON(first_contacts), sensed = LIST_ON(first_sensed);
    Group group;
    StepStatus status = STEP_DONE;
    for (int row = from; row < block->count && status == STEP_DONE; row++) {
        scene.filter.nearby =
            look_ahead_in_world(&group, call->world, block, from, row, likely_region);
        if (scene.filter.nearby == group.queries) prefetch_shapes(&group, call->world);
        status = do_row(block, &scene, row, &(MoveLog){&contacts, .sensed = &sensed});
    }
    list_free(&contacts);
    list_free(&sensed);
    block->lists[CONTACT_LIST].failed |= status == STEP_OUT_OF_MEMORY;
    if (status == STEP_OUT_OF_RANGE) fetch_add(&call->out_of_range, 1);
}

const Kernel hero_kernel = {hero_rows, NULL, .grain = BLOCK_ROWS};
