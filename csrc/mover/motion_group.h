// Restricting a query to the shapes that share one motion. Among themselves those are at rest, so
// the ordinary casts work on them, in the frame where they have ended.
#pragma once

#include "contact/contact.h"
#include "world/rigid_motion.h"

// It points into itself, so it must not be copied.
typedef struct {
    Subset subset;
    const MotionTable *motions;
    const RigidMotion *motion; // NULL for the still shapes
    double slack;              // deltas that differ by no more than this are the same
    Query query;
} MotionGroup;

INLINE bool is_in_group(const MotionGroup *group, const Shape *shape) {
    const RigidMotion *a = group->motion, *b = group->motions->motion_of(group->motions, shape);
    return a == b || (a && b && !a->turns && !b->turns &&
                      vec_norm_inf(vec_sub(a->delta, b->delta)) <= group->slack);
}

static inline bool group_admits(const Subset *subset, const Shape *shape) {
    return is_in_group((const MotionGroup *)subset, shape);
}

// Returns the query of the group, for a body near it.
INLINE const Query *open_group(MotionGroup *group, const Query *query, const MotionTable *motions,
                               const RigidMotion *motion, const Body *body) {
    *group = (MotionGroup){{group_admits}, motions, motion, skin(body_scale(body)), *query};
    group->query.subset = &group->subset;
    return &group->query;
}

// The displacement of a shape near a body, or zero if `motion` is NULL.
INLINE Vec shift_near(const RigidMotion *motion, const Body *body) {
    return motion ? motion_shift(motion, body_middle(body)) : (Vec){0, 0};
}

// A body stays upright. So if it goes along with a shape that turns, it ends up to this far inside
// the shape, or off it.
INLINE double turn_depth(const RigidMotion *motion, const Body *body) {
    return motion && motion->turns ? vec_length(body_span(body)) * fabs(motion->spin.y) : 0;
}
