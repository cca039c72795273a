// What each actor stands on, before its own move and after everyone's.
#include "mover/ground_info.h"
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
    GroundInfo ground = {.floor = NO_CONTACT};
    if (!vec_is_zero(stage->basis.up)) find_ground_info(&query, &stage->basis, &body, &ground);
    if (!contact_exists(&ground.floor) && close_gap(&query, &stage->basis, &ground, &body))
        find_ground_info(&query, &stage->basis, &body, &ground);
    Move *move = &actor->move;
    move->on_floor = contact_exists(&ground.floor);
    move->floor_id = move->on_floor ? contact_id(&ground.floor) : -1;
    move->floor_normal = move->on_floor ? contact_normal(&ground.floor) : (Vec){0, 0};

    Contact hold;
    if (cling_of(actor) >= 0 && find_hold(&query, cling_of(actor), &actor->body, &hold)) {
        actor->support = actor_of(stage, &hold);
    } else if (move->on_floor && stage->rules->response != RESPONSE_BOUNCE) {
        actor->support = actor_of(stage, &ground.floor);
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
