// What each actor stands on, before its own move and after everyone's.
#include "mover/footing.h"
#include "together/stage.h"

static Box surroundings(const Body *body) {
    return box_pad(body_bounds(body),
                   (16 * body_tolerance(body)) + search_margin(body_scale(body)));
}

static int32_t actor_of(const Stage *stage, const Contact *contact) {
    const Shape *shape = contact->facet.shape;
    return shape_is_body(shape) ? index_of(stage, (const Actor *)shape) : NOBODY;
}

void find_floor(Stage *stage, Actor *actor) {
    Body body = actor->body;
    Box region = surroundings(&body);
    find_near(stage, actor, region);
    Query query;
    look(stage, actor, &body, region, NULL, &query);
    Footing footing = {.floor = NO_CONTACT};
    if (!vec_is_zero(stage->frame.up)) find_footing(&query, &stage->frame, &body, &footing);
    if (!contact_exists(&footing.floor) && close_gap(&query, &stage->frame, &footing, &body))
        find_footing(&query, &stage->frame, &body, &footing);
    Move *move = &actor->move;
    move->on_floor = contact_exists(&footing.floor);
    move->floor_id = move->on_floor ? contact_id(&footing.floor) : -1;
    move->floor_normal = move->on_floor ? contact_normal(&footing.floor) : (Vec){0, 0};

    Contact hold;
    if (cling_of(actor) >= 0 && find_hold(&query, cling_of(actor), &actor->body, &hold)) {
        actor->support = actor_of(stage, &hold);
    } else if (move->on_floor && stage->rules->response != RESPONSE_BOUNCE) {
        actor->support = actor_of(stage, &footing.floor);
    }
}

void check_floor(Stage *stage, Actor *actor) {
    if (actor->move.stuck) {
        find_floor(stage, actor);
        return;
    }
    Box region = box_pad(surroundings(&actor->body), stage->rules->step_height);
    find_near(stage, actor, region);
    Query query;
    look(stage, actor, &actor->body, region, NULL, &query);
    Move rest;
    stage->trial_contacts->count = stage->trial_sensed->count = 0;
    query_move(&query, stage->rules, &actor->body, (Vec){0, 0}, 1,
               &(MoveLog){stage->trial_contacts, stage->trial_sensed, 0}, &rest);
    actor->move.on_floor = rest.on_floor;
    actor->move.floor_id = rest.floor_id;
    actor->move.floor_normal = rest.floor_normal;
}
