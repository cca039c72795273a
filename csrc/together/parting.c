// Bodies that were put on top of each other. They do not block each other until they have parted,
// which they do a little in each frame.
#include "together/stage.h"

// The share of its smaller side by which a body gets out of others in one frame.
#define PARTING_SPEED 0.25

// A point in a unit square around the origin, which is well apart from those of nearby ids.
static Vec scatter(int64_t id) {
    uint32_t x = (uint32_t)id * 0xC13FA9A9U, y = (uint32_t)id * 0x91E10DA5U;
    return (Vec){(x * 0x1p-32) - 0.5, (y * 0x1p-32) - 0.5};
}

// The shortest way out of another body. Where nothing sets two apart, their ids do.
static Vec way_out(const Stage *stage, const Actor *actor, const Actor *other) {
    SweepHit hit;
    if (!bodies_meet(&actor->body, (Vec){0, 0}, &other->body, (Vec){0, 0}, &hit))
        return (Vec){0, 0};
    Vec normal = hit.normal, apart = vec_sub(body_middle(&actor->body), body_middle(&other->body));
    if (vec_dot(apart, normal) == 0) {
        Vec lean = vec_sub(scatter(actor->shape.id), scatter(other->shape.id));
        if (!vec_is_zero(stage->basis.up)) lean = project_on(lean, stage->basis.up);
        if (!vec_is_zero(lean)) normal = vec_unit(lean);
    }
    return vec_scale(normal, hit.depth + contact_slop(body_scale(&actor->body)));
}

static bool is_inside(const Actor *actor, const Actor *other) {
    return is_solid_to(actor, other) && actors_overlap(actor, other);
}

void part(Stage *stage, Actor *actor) {
    find_near(stage, actor, body_bounds(&actor->body));
    Vec way = {0, 0};
    for (size_t i = 0; i < stage->nearby.count; i++) {
        const Actor *other = actor_in(stage, &stage->nearby, i);
        if (is_inside(actor, other)) way = vec_add(way, way_out(stage, actor, other));
    }
    if (vec_is_zero(way)) return;
    Vec span = body_span(&actor->body);
    double most = PARTING_SPEED * lesser(span.x, span.y), length = vec_length(way);
    if (length > most) way = vec_scale(way, most / length);

    // Where walls hold it back, it tries across them. Ids say which way, so that two go apart.
    const Body start = actor->body;
    force_actor(stage, actor, way);
    if (length <= most || has_moved(&start, &actor->body)) return;
    find_near(stage, actor, body_bounds(&actor->body));
    Vec across = vec_right(vec_unit(way));
    double side = 0;
    for (size_t i = 0; i < stage->nearby.count; i++) {
        const Actor *other = actor_in(stage, &stage->nearby, i);
        if (!is_inside(actor, other)) continue;
        double lead = vec_dot(vec_sub(body_middle(&start), body_middle(&other->body)), across);
        if (lead == 0)
            lead = vec_dot(vec_sub(scatter(actor->shape.id), scatter(other->shape.id)), across);
        side += sign_of(lead);
    }
    if (side != 0) force_actor(stage, actor, vec_scale(across, sign_of(side) * most));
}

Vec without_deepening(const Stage *stage, const Actor *actor, Vec motion) {
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < stage->nearby.count; i++) {
            const Actor *other = actor_in(stage, &stage->nearby, i);
            Vec way = is_inside(actor, other) ? way_out(stage, actor, other) : (Vec){0, 0};
            if (vec_is_zero(way) || !goes_into(motion, vec_unit(way))) continue;
            if (pass > 0) return (Vec){0, 0};
            motion = project_on(motion, vec_unit(way));
        }
    }
    return motion;
}
