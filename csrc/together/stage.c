// What every part of a frame asks of the stage.
#include "together/stage.h"

#include "geometry/pairs/round_pairs.h"

static void fail_for_memory(Stage *stage) {
    if (stage->status == FRAME_DONE) stage->status = FRAME_OUT_OF_MEMORY;
}

void find_near(Stage *stage, const Actor *actor, Box region) {
    grid_find(&stage->grid, region, actor ? index_of(stage, actor) : NOBODY, &stage->nearby);
    if (RARELY(stage->nearby.failed)) fail_for_memory(stage);
}

Actor *near_with_id(const Stage *stage, int64_t id) {
    for (size_t i = 0; i < stage->nearby.count; i++)
        if (actor_in(stage, &stage->nearby, i)->shape.id == id)
            return actor_in(stage, &stage->nearby, i);
    return NULL;
}

// A round body's shape has an outline, which is copied and moved only if someone looks at it.
static bool update_outline(Stage *stage, Actor *actor) {
    if (!actor->owns_outline) {
        Outline *outline = outline_copy(actor->shape.outline);
        if (!outline) {
            fail_for_memory(stage);
            return false;
        }
        actor->shape.outline = outline;
    }
    shape_set_box(&actor->shape, actor->body.box);
    actor->owns_outline = actor->outline_is_current = true;
    return true;
}

void look(Stage *stage, const Actor *actor, const Body *body, Box region, Omits omits,
          Query *query) {
    stage->stand_ins.count = 0;
    for (size_t i = 0; i < stage->nearby.count; i++) {
        Actor *other = actor_in(stage, &stage->nearby, i);
        if (!sees(actor, other) || (omits && omits(stage, actor, other))) continue;
        // One that has been moved onto the body is still to be got out of.
        if (is_solid_to(actor, other) && bodies_overlap(body, &other->body) &&
            !drive_on_stage(&stage->traffic, &other->shape))
            continue;
        if (other->shape.outline && !other->outline_is_current && !update_outline(stage, other))
            continue;
        const Shape **place = (const Shape **)stage_push(stage, &stage->stand_ins, sizeof *place);
        if (place) *place = &other->shape;
    }
    Vec way = vec_sub(box_size(region), box_size(body_bounds(body)));
    query_init(query, stage->world, filter_of(actor), IS_SENSOR, region, vec_scale(way, 0.25));
    query_replace_bodies(query, &stage->stand_ins);
}

void announce(Stage *stage, const Actor *actor, Box box) {
    if (!grid_widen(&stage->grid, index_of(stage, actor), box)) fail_for_memory(stage);
}

void place_actor(Stage *stage, Actor *actor, const Body *body) {
    if (vec_equal(body_position(&actor->body), body_position(body))) return;
    if (RARELY(body_scale(body) > MAX_COORDINATE || !body_is_movable(body))) {
        if (stage->status == FRAME_DONE) stage->status = FRAME_OUT_OF_RANGE;
        return;
    }
    actor->body = *body;
    actor->shape.piece.bounds = body->box;
    actor->outline_is_current = false;
    announce(stage, actor, body_bounds(body));
    stage->displacements++;
}

void note_change(Stage *stage, Actor *actor) {
    actor->version++;
    if (actor->changed || actor->time == 1) return;
    actor->changed = true;
    list_actor(stage, &stage->changed, actor);
}

Vec heading_of(const Stage *stage, const Actor *actor) {
    const Move *move = &actor->move;
    if (actor->time == 1) return (Vec){0, 0};
    if (!move->on_floor || stage->rules->response == RESPONSE_BOUNCE ||
        rise_of(&stage->basis, move->next_delta) > 0)
        return move->next_delta;
    return vec_scale(vec_right(move->floor_normal), run_of(&stage->basis, move->next_delta));
}

bool bodies_meet(const Body *a, Vec a_delta, const Body *b, Vec b_delta, SweepHit *hit) {
    return round_box_sweep(&a->box, body_radius(a), &(ExactVec){a_delta, b_delta}, &b->box,
                           body_radius(b), hit);
}

bool bodies_collide(const Body *a, Vec a_delta, const Body *b, Vec b_delta) {
    SweepHit hit;
    return bodies_meet(a, a_delta, b, b_delta, &hit) &&
           vec_dot(vec_sub(b_delta, a_delta), hit.normal) * (1 - hit.t) > body_tolerance(a);
}

void record(Stage *stage, List *list, const Actor *actor, const ListEntry *entries, size_t count) {
    for (size_t i = 0; actor->order && i < count; i++) {
        ListEntry *place = stage_push(stage, list, sizeof *place);
        if (place) *place = (ListEntry){row_of(stage, actor), entries[i].id, entries[i].normal};
    }
}
