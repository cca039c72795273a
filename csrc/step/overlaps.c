#include "step/overlaps.h"

#include "mover/up_basis.h"
#include "step/active.h"
#include "step/pairs.h"
#include "step/push.h"

// The minimum translation out of another body.
static Vec way_out(const StepBody *body, const StepBody *other) {
    SweepHit hit;
    if (!bodies_meet(&body->body, (Vec){0, 0}, &other->body, (Vec){0, 0}, &hit)) return (Vec){0, 0};
    Vec normal = hit.normal, apart = vec_sub(body_middle(&body->body), body_middle(&other->body));
    if (vec_dot(apart, normal) == 0) {
        Vec lean = vec_sub(scatter(body), scatter(other));
        if (!vec_is_zero(body->rules->up)) lean = project_on(lean, body->rules->up);
        if (!vec_is_zero(lean)) normal = vec_unit(lean);
    }
    return vec_scale(normal, hit.depth + repair_limit(body_scale(&body->body)));
}

// Which way along `across` leads away from most of the others, as a sign.
static int side_to_leave_by(const StepBody *body, Neighbours nearby, Vec across) {
    int votes = 0;
    for (int32_t i = 0; i < nearby.count; i++) {
        const StepBody *other = nearby.bodies[i];
        if (!is_inside(body, other)) continue;
        double lead = vec_dot(vec_sub(body_middle(&body->body), body_middle(&other->body)), across);
        votes +=
            sign_of(lead != 0 ? lead : vec_dot(vec_sub(scatter(body), scatter(other)), across));
    }
    return sign_of(votes);
}

static void separate(Step *step, StepBody *body) {
    Neighbours nearby = find_neighbours(step, body, bounds_of(body));
    Vec way = {0, 0};
    for (int32_t i = 0; i < nearby.count; i++)
        if (is_inside(body, nearby.bodies[i])) way = vec_add(way, way_out(body, nearby.bodies[i]));
    if (vec_is_zero(way)) return;
    double most = separation_step(body), length = vec_length(way);
    if (length > most) way = vec_scale(way, most / length);

    // Where walls hold it back, it tries along them.
    const Body start = body->body;
    force_body(step, body, way);
    if (length <= most || has_moved(&start, &body->body)) return;
    Vec across = vec_right(vec_unit(way));
    int side = side_to_leave_by(body, nearby, across);
    if (side != 0) force_body(step, body, vec_scale(across, side * most));
}

// The first test is quick in a deep cluster, where listing the neighbours would not be.
static bool overlaps_another(Step *step, const StepBody *body) {
    // The crowd solver separates its own members, unless they are in a deep cluster.
    if (index_entry(&step->index, body->item)->in_crowd) return is_deep_in_another(step, body);
    if (index_count(&step->index) > step->index.bins.count && is_deep_in_another(step, body))
        return true;
    ArenaMark mark = arena_mark(&step->scratch);
    Neighbours nearby = find_neighbours(step, body, bounds_of(body));
    bool inside = false;
    for (int32_t i = 0; i < nearby.count && !inside; i++)
        inside = is_inside(body, nearby.bodies[i]);
    arena_rewind(&step->scratch, mark);
    return inside;
}

void separate_overlaps(Step *step) {
    List overlapping = {0};
    for (size_t i = 0, count = step->active.count; i < count && step_goes_on(step); i++)
        if (overlaps_another(step, body_in(&step->active, i)))
            list_body(step, &overlapping, body_in(&step->active, i));
    // It sorts a copy, or far bodies would decide in which order a pair is separated.
    ArenaMark start = arena_mark(&step->scratch);
    expand_clusters(step, copy_neighbours(step, (Neighbours){(StepBody **)overlapping.items,
                                                             (int32_t)overlapping.count}));
    arena_rewind(&step->scratch, start);
    for (size_t i = 0; i < overlapping.count && step_goes_on(step); i++) {
        ArenaMark mark = arena_mark(&step->scratch);
        if (body_in(&overlapping, i)->time < 1) separate(step, body_in(&overlapping, i));
        arena_rewind(&step->scratch, mark);
    }
    list_free(&overlapping);
}

Vec without_deepening(const StepBody *body, Neighbours nearby, Vec motion) {
    for (int pass = 0; pass < 2; pass++) {
        bool clipped = false;
        for (int32_t i = 0; i < nearby.count; i++) {
            Vec way =
                is_inside(body, nearby.bodies[i]) ? way_out(body, nearby.bodies[i]) : (Vec){0, 0};
            if (vec_is_zero(way) || !goes_into(motion, vec_unit(way))) continue;
            motion = project_on(motion, vec_unit(way));
            clipped = true;
        }
        if (!clipped) return motion;
    }
    return (Vec){0, 0};
}
