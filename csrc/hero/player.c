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

StepStatus player_place(const Player *player, HeroState *state, Vec position) {
    HeroState next = *state;
    next.position = position;
    BodyRecord record;
    if (!make_record(player, &next, &record)) return STEP_OUT_OF_RANGE;
    if (!hero_place(&player->scene, &next, position)) return STEP_OUT_OF_MEMORY;
    put_body(player, &record);
    *state = next;
    return STEP_DONE;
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
static bool may_meet_bodies(const Player *player, const HeroState *state, const Plan *plan) {
    const Scene *scene = &player->scene;
    const World *world = player->world;
    if (dynamic_size(&world->dynamic) == 1) return false;
    Body body = hero_body(scene->hero, state);
    TagWalk walk;
    tag_walk_start(
        &walk, &world->dynamic.tree, move_bound(&scene->rules, &body, plan->delta),
        tags_to_interact(world_shape(world, player->slot)->category, scene->filter.mask));
    for (int32_t index; (index = tag_walk_next(&walk)) >= 0;)
        if (first_dynamic_slot(world) + index != player->slot) return true;
    return false;
}

static void keep_move(void *move, int32_t row, const RowResult *result) {
    *(Move *)move = result->move;
}

static bool accept_frame(void *move) { return true; }

static StepStatus move_among_bodies(const Player *player, const Plan *plan, MoveLog log,
                                    Move *move) {
    MoveRules rules = player->scene.rules;
    rules.drop_through = plan->drop_through;
    Request request = {.slot = player->slot,
                       .mask = UINT32_MAX,
                       .ignore = -1,
                       .cling = -1,
                       .delta = plan->delta,
                       .rules = &rules};
    List crushed = {0};
    StepOutput output = {log.contacts, log.sensed,   &crushed,
                         keep_move,    accept_frame, .context = move};
    StepStatus status = world_step(player->world, &request, 1, &output);
    list_free(&crushed);
    return status;
}

static StepStatus play_frame(const Player *player, HeroState *state, Buttons buttons, MoveLog log,
                             Move *move) {
    const Scene *scene = &player->scene;
    Vec carried;
    if (!catch_up(player, state, &carried)) return STEP_OUT_OF_MEMORY;
    Plan plan = hero_plan(scene, state, &buttons, carried);
    BodyRecord record;
    if (!make_record(player, state, &record) ||
        !(fabs(plan.delta.x) + fabs(plan.delta.y) <= MAX_COORDINATE))
        return STEP_OUT_OF_RANGE;
    if (may_meet_bodies(player, state, &plan)) {
        put_body(player, &record);
        StepStatus status = move_among_bodies(player, &plan, log, move);
        if (status != STEP_DONE) return status;
    } else {
        hero_move(scene, state, &plan, &log, move);
        if (log.contacts->failed || log.sensed->failed) return STEP_OUT_OF_MEMORY;
    }
    state->position = move->position;
    if (!make_record(player, state, &record)) return STEP_OUT_OF_RANGE;
    put_body(player, &record);
    return hero_finish(scene, state, &plan, move) ? STEP_DONE : STEP_OUT_OF_MEMORY;
}

StepStatus player_update(const Player *player, HeroState *state, Buttons buttons, MoveLog log,
                         Move *move) {
    const BodyRecord before = *record_of(player);
    HeroState next = *state;
    StepStatus status = play_frame(player, &next, buttons, log, move);
    if (status == STEP_DONE) {
        *state = next;
    } else {
        put_body(player, &before);
    }
    return status;
}
