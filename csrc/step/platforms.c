#include "step/platforms.h"

#include "base/sort.h"
#include "contact/nearby.h"
#include "mover/reach.h"
#include "step/active.h"
#include "step/jam.h"
#include "step/platform_bounce.h"
#include "step/push.h"
#include "step/support.h"

// Of a sub-step, in radians: its share of a body's width over its diagonal, and the least that it
// is.
#define ANGLE_FOR_A_SQUARE 0.125
#define LEAST_ANGLE 0x1p-10
#define RADIANS_IN_A_DEGREE 0.017453292519943295

static int platforms_by_id(const void *first, const void *second, const void *context) {
    const Platform *a = first, *b = second;
    return (a->id > b->id) - (a->id < b->id);
}

void reserve_platforms(Step *step, int32_t count) {
    sort_items(step->platforms, (size_t)count, sizeof(Platform), platforms_by_id, NULL);
    int32_t *slots = step_take(step, &step->storage, (size_t)count * sizeof *slots);
    step->poses = step_take(step, &step->storage, 2 * (size_t)count * sizeof(Pose));
    bool reserved = slots && step->poses;
    // Those that turn need more, which the others should not pay for.
    for (int32_t i = 0; reserved && i < count; i++) {
        const Request *request = step->platforms[i].request;
        slots[i] = request->slot;
        reserved = request->turn == 0 || world_reserve_moves(step->world, &slots[i], 1, true);
    }
    if (!reserved || !world_reserve_moves(step->world, slots, count, false)) {
        fail_step(step, STEP_OUT_OF_MEMORY);
        return;
    }
    for (int32_t i = 0; i < count; i++) step->poses[i] = world_pose(step->world, slots[i]);
    step->platform_slots = slots;
    step->platform_count = count;
}

const Platform *platform_with_id(const Platform *platforms, int32_t count, int64_t id) {
    int32_t low = 0, high = count;
    while (low < high) {
        int32_t middle = low + ((high - low) / 2);
        if (platforms[middle].id < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < count && platforms[low].id == id ? &platforms[low] : NULL;
}

const RigidMotion *motion_of_platform(const MotionTable *table, const Shape *shape) {
    const Step *step = (const Step *)table;
    // Only these stages have a sub-step. In a flight, a rider may have to follow a walker.
    ASSERT(step->stage == MOVING_PLATFORMS || step->stage == FLYING);
    const Platform *platform = shape_is_body(shape) ? NULL : find_platform(step, shape->id);
    return platform ? &platform->motion : NULL;
}

static bool is_moving(const Subset *subset, const Shape *shape) {
    const Step *step = (const Step *)((const char *)subset - offsetof(Step, moving_shapes));
    return !shape_is_body(shape) && find_platform(step, shape->id);
}

static bool is_still(const Subset *subset, const Shape *shape) {
    const Step *step = (const Step *)((const char *)subset - offsetof(Step, still_shapes));
    return !is_moving(&step->moving_shapes, shape);
}

static double longest_arm(Box bounds, Vec pivot) {
    return vec_length(vec_max(vec_sub(bounds.max, pivot), vec_sub(pivot, bounds.min)));
}

// No point of a shape moves further than this in a turn.
static double arc_of(Box bounds, Vec pivot, double degrees) {
    if (degrees == 0) return 0;
    return longest_arm(bounds, pivot) * lesser(fabs(degrees) * RADIANS_IN_A_DEGREE, 2);
}

double longest_way(const Request *request, const Shape *shape) {
    return vec_length(request->delta) + arc_of(shape->piece.bounds, request->pivot, request->turn);
}

static Box sweep_of(Box bounds, double arc, Vec delta) {
    bounds = box_pad(bounds, arc);
    return box_union(bounds, box_shift(bounds, delta));
}

// An idle body's box is its bare bounds, and it may be standing a tolerance above the platform.
static Box around_sweep(Box sweep) { return pad_by_tolerances(sweep, (Vec){INFINITY, INFINITY}); }

static bool is_in_sweep(const Body *body, Box sweep) {
    return boxes_meet(body_surroundings(body), sweep);
}

bool may_touch(Box platform, Vec delta, const Body *body) {
    Box sweep = sweep_of(platform, 0, delta);
    return is_in_sweep(body, sweep) && boxes_meet(body_bounds(body), around_sweep(sweep));
}

static Neighbours find_bodies_near(Step *step, int32_t i, Box sweep) {
    return find_bodies(step, around_sweep(sweep),
                       tags_to_interact(platform_shape(step, i)->category, 0),
                       step->platforms[i].request->rules);
}

Neighbours find_bodies_in_sweep(Step *step, int32_t i) {
    const Request *request = step->platforms[i].request;
    Box bounds = platform_shape(step, i)->piece.bounds;
    return find_bodies_near(
        step, i, sweep_of(bounds, arc_of(bounds, request->pivot, request->turn), request->delta));
}

// In a sub-step, a shape must turn into a body only slightly, and its arc must be nearly its chord.
int64_t count_sub_steps(const Step *step, int32_t i, Neighbours nearby) {
    const Request *request = step->platforms[i].request;
    double arm = longest_arm(platform_shape(step, i)->piece.bounds, request->pivot), count = 1;
    for (int32_t k = 0; k < nearby.count && request->turn != 0; k++) {
        Vec span = body_span(&nearby.bodies[k]->body);
        double width = lesser(span.x, span.y);
        double angle =
            lesser(ANGLE_FOR_A_SQUARE * width / vec_length(span), sqrt(width / (4 * arm)));
        count =
            greater(count, fabs(request->turn) * RADIANS_IN_A_DEGREE / greater(angle, LEAST_ANGLE));
    }
    return (int64_t)ceil(count);
}

static RigidMotion rigid_motion(Vec delta, double turn, Vec pivot) {
    RigidMotion motion = {delta, turn != 0, pivot, {1, 0}};
    if (motion.turns) {
        Rotation rotation = rotation_by(dd_of(fmod(turn, 360)));
        motion.spin = (Vec){rotation.cosine.head, rotation.sine.head};
    }
    return motion;
}

static Vec pivot_at(const Request *request, double time) {
    return vec_add(request->pivot, vec_scale(request->delta, time));
}

RigidMotion motion_between(const Request *request, double from, double to) {
    return rigid_motion(vec_scale(request->delta, to - from), request->turn * (to - from),
                        pivot_at(request, from));
}

Vec velocity_at(const Request *request, Vec point, double time) {
    Vec arm = vec_sub(point, pivot_at(request, time));
    return vec_sub(request->delta, vec_scale(vec_right(arm), request->turn * RADIANS_IN_A_DEGREE));
}

// Each pose is made from the first, so the last is the same however many sub-steps there are.
void pose_platforms(Step *step, int32_t first, int32_t count, double share) {
    Pose *poses = step->poses + step->platform_count;
    for (int32_t i = first; i < first + count; i++) {
        const Request *request = step->platforms[i].request;
        poses[i] = step->poses[i];
        if (request->turn != 0 && share > 0)
            poses[i] = pose_turned(poses[i], (Turn){request->turn * share, request->pivot});
        if (request->destination && share == 1) {
            pose_set_translation(&poses[i], *request->destination);
        } else {
            pose_translate(&poses[i], vec_scale(request->delta, share));
        }
    }
    world_set_poses(step->world, step->platform_slots + first, count, poses + first);
}

static bool is_sensor(const Step *step, int32_t i) {
    return platform_shape(step, i)->traits & IS_SENSOR;
}

// It also activates the bodies near the sensors, whose paths will be needed.
static int64_t count_all_sub_steps(Step *step) {
    int64_t most = 1;
    for (int32_t i = 0; i < step->platform_count && step_goes_on(step); i++) {
        if (step->platforms[i].request->turn == 0 && !is_sensor(step, i)) continue;
        ArenaMark mark = arena_mark(&step->scratch);
        Neighbours nearby = find_bodies_in_sweep(step, i);
        int64_t count = is_sensor(step, i) ? 1 : count_sub_steps(step, i, nearby);
        if (count > most) most = count;
        arena_rewind(&step->scratch, mark);
    }
    return most;
}

// Sets each platform's motion, and lists the bodies that one may touch.
static void plan_sub_step(Step *step) {
    List *touched = &step->touched;
    double start = step->sub_step_start, end = step->horizon;
    step->motions.longest = 0;
    for (int32_t i = 0; i < step->platform_count && step_goes_on(step); i++) {
        Platform *platform = &step->platforms[i];
        platform->motion = motion_between(platform->request, start, end);
        if (is_sensor(step, i)) continue;
        Box bounds = platform_shape(step, i)->piece.bounds;
        double arc =
            arc_of(bounds, platform->motion.pivot, platform->request->turn * (end - start));
        step->motions.longest =
            greater(step->motions.longest, vec_norm_inf(platform->motion.delta) + arc);
        Box sweep = sweep_of(bounds, arc, platform->motion.delta);
        ArenaMark mark = arena_mark(&step->scratch);
        Neighbours nearby = find_bodies_near(step, i, sweep);
        for (int32_t k = 0; k < nearby.count; k++) {
            StepBody *body = nearby.bodies[k];
            if (body->member || !(bounces(body) || is_in_sweep(&body->body, sweep))) continue;
            body->member = 1;
            list_body(step, touched, body);
        }
        arena_rewind(&step->scratch, mark);
    }
    for (size_t i = 0; i < touched->count; i++) body_in(touched, i)->member = 0;
}

// Finds what holds a body, while the platforms are still where the sub-step starts.
static void find_hold_on_platforms(Step *step, StepBody *body, Rider *rider) {
    ArenaMark mark = arena_mark(&step->scratch);
    Box region = body_surroundings(&body->body);
    Query query;
    query_around(step, body, region, find_neighbours(step, body, region), &query);
    if (is_in_solid(&query, &body->body)) { // It may be freed by as much as its size.
        region = box_pad(region, 2 * vec_norm_inf(body_span(&body->body)));
        query_around(step, body, region, find_neighbours(step, body, region), &query);
    }
    *rider = (Rider){.body = body->body};
    // One that was crushed in an earlier sub-step must not be freed, which would throw it aside.
    if (!body->crushed)
        find_rider_support(&query, &step->motions, body->rules->up,
                           body->request ? body->request->cling : -1, rider);
    displace_body(step, body, &rider->body); // It may have been freed, or set down on its floor.
    body->rider = rider;
    body->state = BODY_IDLE;
    const Shape *hold = rider->supports[0].shape;
    set_support(step, body, hold ? body_of_proxy(hold) : NULL);
    arena_rewind(&step->scratch, mark);
}

void find_holds_on_platforms(Step *step) {
    const List *touched = &step->touched;
    step->moving_shapes.admits = is_moving;
    step->still_shapes.admits = is_still;
    Rider *riders = step_take(step, &step->scratch, touched->count * sizeof *riders);
    for (size_t i = 0; i < touched->count && step_goes_on(step); i++) {
        StepBody *body = body_in(touched, i);
        find_hold_on_platforms(step, body, &riders[i]);
        if (bounces(body)) choose_ride_or_flight(step, body);
    }
}

void push_touched_bodies(Step *step) {
    List *touched = &step->touched;
    bool any_bounce = false;
    for (size_t i = 0; i < touched->count; i++) any_bounce |= !body_in(touched, i)->rider;
    step->stage = FLYING;
    if (any_bounce) fly_with_platforms(step);
    step->stage = MOVING_PLATFORMS;
    for (size_t i = touched->count; i-- > 0;)
        add_push(step, (Push){body_in(touched, i), .cause = BY_PLATFORM});
    run_pushes(step, 0);
    solve_jams(step);
    set_down_displaced_bodies(step);
    touched->count = 0;
}

void move_platforms(Step *step) {
    if (step->platform_count == 0) return;
    for (SubStep part = {0, count_all_sub_steps(step)};
         part.index < part.count && step_goes_on(step); part.index++) {
        ArenaMark mark = arena_mark(&step->scratch);
        step->phase++;
        step->sub_step_start = start_of(part);
        step->horizon = end_of(part);
        plan_sub_step(step);
        find_holds_on_platforms(step);
        pose_platforms(step, 0, step->platform_count, step->horizon);
        push_touched_bodies(step);
        arena_rewind(&step->scratch, mark);
    }
}
