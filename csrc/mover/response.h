// What a contact does to a motion. The mover applies these at walls, and the step between bodies.
// A surface that moves is handled in its own frame: subtract its velocity, respond, and add it
// back.
#pragma once

#include "mover/mover.h"
#include "mover/up_basis.h"

// What a surface leaves of a sliding motion.
INLINE Vec clip(const UpBasis *basis, Vec motion, Vec normal) {
    if (vec_dot(motion, normal) >= 0) return motion;
    if (vec_is_zero(basis->up) || surface_kind(basis, normal) != SURFACE_WALL)
        return project_on(motion, normal);

    // Pushing at a wall changes no rise and no fall. If that leads away from the wall, the sideways
    // part is cut to fit. If it leads into the wall, the push is dropped and the rest slides.
    double rise = rise_of(basis, motion), lean = run_of(basis, normal);
    double away = rise * rise_of(basis, normal);
    if (away >= 0) return basis_vec(basis, -away / lean, rise);
    return project_on(run_of(basis, motion) * lean < 0 ? basis_vec(basis, 0, rise) : motion,
                      normal);
}

// A restitution over 1 compounds, so the speed is held to what a caller may pass in.
INLINE Vec limit_speed(Vec motion) {
    double speed = vec_norm_inf(motion);
    if (speed <= MAX_COORDINATE) return motion;
    return (Vec){motion.x / speed * MAX_COORDINATE, motion.y / speed * MAX_COORDINATE};
}

// `closing_speed` is how fast the two sides of a contact approach each other along its normal.
INLINE double restitution_for(const MoveRules *rules, double closing_speed) {
    return closing_speed <= rules->rest_speed ? 0 : rules->restitution;
}

// Two bodies that bounce off each other take the larger of each rule.
INLINE double restitution_of_pair(const MoveRules *a, const MoveRules *b, double closing_speed) {
    return closing_speed <= greater(a->rest_speed, b->rest_speed)
               ? 0
               : greater(a->restitution, b->restitution);
}

// Whether a slow ball, which began its move with `delta`, stops where it is turned against that.
// Each frame's gravity would otherwise keep it rocking from side to side in a shallow valley.
INLINE bool comes_to_rest(const MoveRules *rules, Vec delta, Vec motion) {
    return vec_dot(motion, delta) < 0 &&
           greater(vec_length(delta), vec_length(motion)) <= rules->rest_speed;
}

// What a still surface leaves of a bouncing motion.
INLINE Vec reflect(Vec motion, Vec normal, double restitution) {
    double into = vec_dot(motion, normal);
    if (into >= 0) return motion;
    return limit_speed(vec_sub(project_on(motion, normal), vec_scale(normal, restitution * into)));
}

// The same in a frame that moves by `frame_delta`: that of a platform, or the centre of mass of
// two bodies. Only its part along the normal counts, so the part along the surface is not rounded.
INLINE Vec reflect_in_frame(Vec motion, Vec normal, double restitution, Vec frame_delta) {
    Vec frame = vec_scale(normal, vec_dot(frame_delta, normal));
    return limit_speed(vec_add(reflect(vec_sub(motion, frame), normal, restitution), frame));
}
