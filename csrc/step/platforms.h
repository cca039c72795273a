// Moving the platforms, with the bodies on them and in their way.
#pragma once

#include "step/context.h"

// Sorts the step's platforms, and gets the memory that moving them needs.
void reserve_platforms(Step *step, int32_t count);

void move_platforms(Step *step);

// The step's MotionTable. Platforms move only during their own stage.
const RigidMotion *motion_of_platform(const MotionTable *table, const Shape *shape);

// The platforms are sorted by id. NULL if none has that one.
const Platform *platform_with_id(const Platform *platforms, int32_t count, int64_t id);

// NULL if no shape with that id moves as a platform.
INLINE const Platform *find_platform(const Step *step, int64_t id) {
    return platform_with_id(step->platforms, step->platform_count, id);
}

// Whether a platform that does not turn lists a body that does not bounce as touched.
bool may_touch(Box platform, Vec delta, const Body *body);

// The two halves of a sub-step, for the step's touched bodies: before the platforms are posed, and
// after. The first takes from the scratch arena.
void find_holds_on_platforms(Step *step);
void push_touched_bodies(Step *step);

INLINE const Shape *platform_shape(const Step *step, int32_t i) {
    return world_shape(step->world, step->platform_slots[i]);
}

// A turn is made in sub-steps that are small for the bodies near it. This is the `index` of
// `count`.
typedef struct {
    int64_t index, count;
} SubStep;

INLINE double start_of(SubStep part) { return (double)part.index / (double)part.count; }
INLINE double end_of(SubStep part) { return (double)(part.index + 1) / (double)part.count; }

// These two are for a platform that is in its pose from before the step.
Neighbours find_bodies_in_sweep(Step *step, int32_t i);
int64_t count_sub_steps(const Step *step, int32_t i, Neighbours nearby);

// No point of a platform goes much further than this in the step.
double longest_way(const Request *request, const Shape *shape);

// Times are shares of the step.
RigidMotion motion_between(const Request *request, double from, double to);
// Of the platform's point that is at `point` at that time, in pixels for a whole step.
Vec velocity_at(const Request *request, Vec point, double time);

// A body's place at one time, moved as the platform moves from then until a later time. That is
// where the body was as seen from the platform, which is in its later pose.
INLINE Body in_frame_of(const Request *request, Body place, double from, double to) {
    RigidMotion motion = motion_between(request, from, to);
    return body_shift(place, motion_shift(&motion, body_middle(&place)));
}

// Puts some platforms where they are at a share of the step.
void pose_platforms(Step *step, int32_t first, int32_t count, double share);
