#include "hero/player.h"

#include "mover/reach.h"

static const BodyRecord *record_of(const Player *player) {
    return world_body(player->world, world_shape(player->world, player->slot));
}

Player player_of(const Hero *hero, World *world, double up, int32_t slot) {
    Player player = {world, slot, scene_of(hero, world, up)};
    player.scene.filter.mask = record_of(&player)->mask;
    player.scene.filter.ignore = world_shape(world, slot)->id;
    return player;
}

static void put_body(const Player *player, const BodyRecord *record) {
    world_change_bodies(player->world, &player->slot, 1,
                        &(BodyChange){.positions = &record->position, .sizes = &record->size});
}

// False if the hero is too far out for its size.
static bool make_record(const Player *player, const HeroState *state, BodyRecord *record) {
    *record = *record_of(player);
    record->position = state->position;
    record->size = hero_body(player->scene.hero, state).size;
    return body_record_is_legal(record);
}

FrameStatus player_place(const Player *player, HeroState *state, Vec position) {
    HeroState next = *state;
    next.position = position;
    BodyRecord record;
    if (!make_record(player, &next, &record)) return FRAME_OUT_OF_RANGE;
    if (!hero_place(&player->scene, &next, position)) return FRAME_OUT_OF_MEMORY;
    put_body(player, &record);
    *state = next;
    return FRAME_DONE;
}

// Goes to where the body is now. It was carried there if it still stands on the same shape, and
// that is one that moves. Otherwise it was pushed or put there, which gives it no speed.
static bool catch_up(const Player *player, HeroState *state, Vec *carried) {
    const HeroState before = *state;
    Vec position = record_of(player)->position;
    *carried = (Vec){0, 0};
    if (vec_equal(position, before.position)) return true;
    if (!hero_place(&player->scene, state, position)) return false;
    if (!state->on_floor || state->floor_id != before.floor_id) return true;
    const Shape *floor = world_shape(player->world, world_find(player->world, state->floor_id));
    if (shape_is_body(floor) || world_placement(player->world, floor))
        *carried = vec_sub(position, before.position);
    return true;
}

// Whether another body is so near that the move may push it or carry it.
static bool may_meet_bodies(const Scene *scene, const HeroState *state, const Plan *plan) {
    if (dynamic_size(&scene->world->dynamic) == 1) return false;
    Body body = hero_body(scene->hero, state);
    Box region = move_bound(&scene->rules, &body, plan->delta);
    Query query;
    query_init(&query, scene->world, (Filter){UINT32_MAX, .ignore = scene->filter.ignore},
               IS_SCENERY, region, (Vec){0, 0});
    Search search;
    search_region(&search, &query, region);
    return next_shape(&search) != NULL;
}

static void keep_move(void *move, int32_t row, const Report *report) {
    *(Move *)move = report->move;
}

static bool accept_frame(void *move) { return true; }

static FrameStatus move_among_bodies(const Player *player, const Plan *plan, MoveLog log,
                                     Move *move) {
    MoveRules rules = player->scene.rules;
    rules.drop_through = plan->drop_through;
    Order order = {.slot = player->slot,
                   .mask = UINT32_MAX,
                   .ignore = -1,
                   .cling = -1,
                   .delta = plan->delta,
                   .rules = &rules};
    List crushed = {0};
    Audience audience = {log.contacts, log.sensed, &crushed, keep_move, accept_frame, move, NULL};
    FrameStatus status =
        world_move_together(player->world, &player->scene.rules, &order, 1, &audience);
    list_free(&crushed);
    return status;
}

static FrameStatus play_frame(const Player *player, HeroState *state, Buttons buttons, MoveLog log,
                              Move *move) {
    const Scene *scene = &player->scene;
    Vec carried;
    if (!catch_up(player, state, &carried)) return FRAME_OUT_OF_MEMORY;
    Plan plan = hero_plan(scene, state, &buttons, carried);
    BodyRecord record;
    if (!make_record(player, state, &record) ||
        !(fabs(plan.delta.x) + fabs(plan.delta.y) <= MAX_COORDINATE))
        return FRAME_OUT_OF_RANGE;
    if (may_meet_bodies(scene, state, &plan)) {
        put_body(player, &record);
        FrameStatus status = move_among_bodies(player, &plan, log, move);
        if (status != FRAME_DONE) return status;
    } else {
        hero_move(scene, state, &plan, &log, move);
        if (log.contacts->failed || log.sensed->failed) return FRAME_OUT_OF_MEMORY;
    }
    state->position = move->position;
    if (!make_record(player, state, &record)) return FRAME_OUT_OF_RANGE;
    put_body(player, &record);
    return hero_finish(scene, state, &plan, move) ? FRAME_DONE : FRAME_OUT_OF_MEMORY;
}

FrameStatus player_update(const Player *player, HeroState *state, Buttons buttons, MoveLog log,
                          Move *move) {
    const BodyRecord before = *record_of(player);
    HeroState next = *state;
    FrameStatus status = play_frame(player, &next, buttons, log, move);
    if (status == FRAME_DONE) {
        *state = next;
    } else {
        put_body(player, &before);
    }
    return status;
}
