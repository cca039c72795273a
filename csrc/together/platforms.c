// Moving the platforms, with the bodies on them and in their way. A turn is made in steps that are
// small for the bodies near it.
#include "together/stage.h"

// Of a step, in radians: its share of a body's width over its diagonal, and the least that it is.
#define STEP_FOR_A_SQUARE 0.125
#define LEAST_STEP 0x1p-10
#define RADIANS_IN_A_DEGREE 0.017453292519943295

const RigidMotion *platform_drive(const Stage *stage, const Shape *shape) {
    if (!stage->platforms_drive) return NULL;
    int32_t low = 0, high = stage->platform_count;
    while (low < high) {
        int32_t middle = low + ((high - low) / 2);
        if (stage->platforms[middle].id < shape->id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    bool found = low < stage->platform_count && stage->platforms[low].id == shape->id;
    return found ? &stage->platforms[low].drive : NULL;
}

static Box bounds_of(const Stage *stage, int32_t platform) {
    return world_shape(stage->world, stage->platform_slots[platform])->piece.bounds;
}

static double longest_arm(Box bounds, Vec pivot) {
    return vec_length(vec_max(vec_sub(bounds.max, pivot), vec_sub(pivot, bounds.min)));
}

// All that a shape can touch while it turns and moves.
static Box sweep_of(Box bounds, Vec pivot, double degrees, Vec delta) {
    if (degrees != 0)
        bounds = box_pad(bounds, longest_arm(bounds, pivot) *
                                     lesser(fabs(degrees) * RADIANS_IN_A_DEGREE, 2));
    return box_union(bounds, box_shift(bounds, delta));
}

// In a step, a shape must turn into a body only slightly, and its arc must be nearly its chord.
static int64_t count_steps(Stage *stage) {
    double steps = 1;
    for (int32_t i = 0; i < stage->platform_count; i++) {
        const Order *order = stage->platforms[i].order;
        if (order->turn == 0) continue;
        double arm = longest_arm(bounds_of(stage, i), order->pivot);
        find_near(stage, NULL,
                  sweep_of(bounds_of(stage, i), order->pivot, order->turn, order->delta));
        for (size_t k = 0; k < stage->nearby.count; k++) {
            Vec span = body_span(&actor_in(stage, &stage->nearby, k)->body);
            double width = lesser(span.x, span.y);
            double step =
                lesser(STEP_FOR_A_SQUARE * width / vec_length(span), sqrt(width / (4 * arm)));
            steps =
                greater(steps, fabs(order->turn) * RADIANS_IN_A_DEGREE / greater(step, LEAST_STEP));
        }
    }
    return (int64_t)ceil(steps);
}

static Vec spin_of(double degrees) {
    Rotation rotation = rotation_by(dd_of(fmod(degrees, 360)));
    return (Vec){rotation.cosine.head, rotation.sine.head};
}

static void plan_step(Stage *stage, int64_t step, int64_t steps) {
    for (int32_t i = 0; i < stage->platform_count; i++) {
        Platform *platform = &stage->platforms[i];
        const Order *order = platform->order;
        Vec delta = {order->delta.x / (double)steps, order->delta.y / (double)steps};
        double turn = order->turn / (double)steps;
        RigidMotion *drive = &platform->drive;
        *drive =
            (RigidMotion){delta, turn != 0, vec_add(order->pivot, vec_scale(delta, (double)step)),
                          turn != 0 ? spin_of(turn) : (Vec){1, 0}};
        Box bounds = bounds_of(stage, i);
        double arc =
            drive->turns ? longest_arm(bounds, drive->pivot) * fabs(turn) * RADIANS_IN_A_DEGREE : 0;
        stage->traffic.longest = greater(stage->traffic.longest, vec_norm_inf(delta) + arc);
        find_near(stage, NULL, sweep_of(bounds, drive->pivot, turn, delta));
        for (size_t k = 0; k < stage->nearby.count; k++) {
            Actor *actor = actor_in(stage, &stage->nearby, k);
            add_to_convoy(stage, actor, motion_shift(drive, body_middle(&actor->body)));
        }
    }
}

// Each pose is made from the first, so the last is the same however many steps there are.
static void pose_platforms(Stage *stage, double share, Pose *poses) {
    for (int32_t i = 0; i < stage->platform_count; i++) {
        const Order *order = stage->platforms[i].order;
        poses[i] = stage->poses[i];
        if (order->turn != 0)
            poses[i] = pose_turned(poses[i], (Turn){order->turn * share, order->pivot});
        poses[i] = pose_translated(poses[i], vec_scale(order->delta, share));
    }
    world_set_poses(stage->world, stage->platform_slots, stage->platform_count, poses);
}

void move_platforms(Stage *stage) {
    if (stage->platform_count == 0) return;
    stage->platforms_drive = true;
    int64_t steps = count_steps(stage);
    for (int64_t step = 0; step < steps && goes_on(stage) && open_convoy(stage); step++) {
        plan_step(stage, step, steps);
        board_convoy(stage);
        pose_platforms(stage, (double)(step + 1) / (double)steps,
                       stage->poses + stage->platform_count);
        run_convoy(stage);
    }
    stage->platforms_drive = false;
}
