#include "hero/player.h"

#include "hero/surroundings.h"
#include "hero/trajectory.h"
#include "mover/reach.h"

static const BodyRecord *body_of(const Player *player) {
    return world_body(player->world, world_shape(player->world, player->slot));
}

void player_open(Player *player, const Hero *hero, World *world, double up, PlayerRecord *record) {
    ASSERT(record->state_size == sizeof(HeroState));
    player->world = world;
    player->record = record;
    player->slot = world_find(world, record->id);
    Scene *scene = &player->scene;
    scene_open(scene, hero, world, up);
    scene_select(scene, state_of_player(record));
    scene->filter.mask = body_of(player)->mask & ~scene->hero->sense;
    scene->filter.ignore = record->id;
    scene->motions = world_recent_motions(world, record->first_epoch, &player->recent);
}

static void put_body(const Player *player, const BodyRecord *body) {
    world_change_bodies(player->world, &player->slot, 1,
                        &(BodyChange){.positions = &body->position, .sizes = &body->size});
}

// False if the hero is too far out for its size.
static bool make_body(const Player *player, const HeroState *state, BodyRecord *body) {
    *body = *body_of(player);
    body->position = state->position;
    body->size = hero_body(player->scene.hero, state).size;
    return body_record_is_legal(body);
}

StepStatus player_spawn(const Hero *hero, World *world, double up, int64_t id) {
    PlayerRecord *record = players_add(&world->players, id, sizeof(HeroState));
    if (!record) return STEP_OUT_OF_MEMORY;
    record->rides = !hero->resolved.top_down;
    Player player;
    player_open(&player, hero, world, up, record);
    if (hero_start(&player.scene, state_of_player(record), body_of(&player)->position))
        return STEP_DONE;
    players_remove(&world->players, id);
    return STEP_OUT_OF_MEMORY;
}

StepStatus player_place(Player *player, Vec position) {
    HeroState next = *state_of_player(player->record);
    next.position = position;
    BodyRecord body;
    if (!make_body(player, &next, &body)) return STEP_OUT_OF_RANGE;
    if (!hero_place(&player->scene, &next, position)) return STEP_OUT_OF_MEMORY;
    put_body(player, &body);
    *state_of_player(player->record) = next;
    player->record->carried = (Vec){0, 0};
    return STEP_DONE;
}

// Moves a state, whose body was `old`, to where its new form has room. False if there is none.
static bool fit_new_form(const Scene *scene, const Body *old, HeroState *state) {
    Body body = hero_body(scene->hero, state);
    Vec up = scene->rules.up, anchor = {0.5, (1 - up.y) / 2};
    if (body.radius == old->radius) {
        Body resized = *old;
        bool fits = vec_equal(body.size, old->size) ||
                    world_resize(scene->world, up, scene->filter, &resized, body.size, anchor);
        state->position = body_position(&resized);
        return fits;
    }
    Vec growth = vec_sub(body_span(&body), body_span(old));
    Vec corner = vec_sub(body_bounds(old).min, vec_mul(growth, anchor));
    state->position = vec_add(corner, (Vec){body.radius, body.radius});
    Move freed = hero_try_move(scene, state, (Vec){0, 0}, false);
    state->position = freed.position;
    body = hero_body(scene->hero, state);
    return !freed.stuck && box_contains(body_bounds(&body), box_of_point(body_middle(old)));
}

StepStatus player_change_hero(Player *player, const Hero *hero) {
    Scene *scene = &player->scene;
    HeroState *state = state_of_player(player->record), next = *state;
    ASSERT(hero->resolved.top_down == scene->hero->top_down);
    BodyRecord record = *body_of(player);
    const Body old = body_of_record(&record);
    double speed = last_speed(scene->hero, &next.trajectory);
    double gravity = gravity_on(scene->hero, &next.trajectory);

    scene_open(scene, hero, player->world, scene->rules.up.y > 0 ? 1 : -1);
    scene->filter.ignore = player->record->id;
    next.zones &= hero->zone_categories;
    next.crouching &= hero->resolved.crouches;
    next.position = record.position;
    scene_select(scene, &next);
    adapt_trajectory(&next.trajectory, speed, gravity, scene->hero);
    record = (BodyRecord){record.position, hero_body(scene->hero, &next).size, scene->hero->radius,
                          scene->filter.mask, record.pushable};
    if (!body_record_is_legal(&record)) return STEP_OUT_OF_RANGE;
    if (!fit_new_form(scene, &old, &next)) return STEP_REFUSED;
    record.position = next.position;
    if (!body_record_is_legal(&record)) return STEP_OUT_OF_RANGE;
    Spring spring;
    if (!detect_surroundings(scene, &next, next.position, &spring) ||
        !world_replace_body(player->world, player->slot, &record))
        return STEP_OUT_OF_MEMORY;
    // The next update catches up with whatever has moved the body since the last one.
    next.position = vec_add(next.position, vec_sub(state->position, body_position(&old)));
    *state = next;
    return STEP_DONE;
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
    Request request = {.id = (double)player->record->id,
                       .slot = player->slot,
                       .mask = player->scene.filter.mask,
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

static StepStatus move_body(const MoveMaker *maker, const Scene *scene, const HeroState *state,
                            const Plan *plan, const MoveLog *log, Move *move) {
    const Player *player = (const Player *)maker;
    BodyRecord body = *body_of(player);
    bool is_as_it_was = vec_equal(body.position, state->position) &&
                        vec_equal(body.size, hero_body(scene->hero, state).size);
    if (!(is_as_it_was || make_body(player, state, &body)) || !plan_is_in_range(plan))
        return STEP_OUT_OF_RANGE;
    if (may_meet_bodies(player, state, plan)) {
        put_body(player, &body);
        StepStatus status = move_among_bodies(player, plan, *log, move);
        if (status != STEP_DONE) return status;
    } else {
        hero_move(scene, state, plan->delta, plan->drop_through, log, move);
        if (log->contacts->failed || log->sensed->failed) return STEP_OUT_OF_MEMORY;
    }
    body.position = move->position;
    if (!body_record_is_legal(&body)) return STEP_OUT_OF_RANGE;
    put_body(player, &body);
    return STEP_DONE;
}

// Adds the shapes that ran into the player between two updates.
static void insert_struck(const Player *player, const HeroState *state, bool drifted,
                          List *touching) {
    const List *struck = &player->record->struck;
    for (size_t i = 0; i < struck->count; i++) {
        int64_t id = ((const int64_t *)struck->items)[i];
        if (!drifted || !drifts_with(&player->scene, state, shape_with_id(&player->scene, id)))
            insert_id(touching, id);
    }
}

// `touching` starts empty.
static StepStatus play_frame(Player *player, HeroState *state, const Buttons *buttons,
                             const MoveLog *log, Move *move, List *touching) {
    Ride ride = {body_of(player)->position, .carried = player->record->carried};
    if (!hero_catch_up(&player->scene, state, ride.position, ride.carried, &ride.caught))
        return STEP_OUT_OF_MEMORY;
    insert_struck(player, state, ride.caught.drifted, touching);
    player->maker.make = move_body;
    return hero_play_frame(&player->scene, state, &ride, buttons, &player->maker, log, move,
                           touching);
}

// Stores the results of the frame that has ended. False for want of memory.
static bool end_frame(const Player *player, const HeroState *state, const List *touching) {
    PlayerRecord *record = player->record;
    List list = record->touched;
    list.count = 0;
    if (touching->count > list.capacity && !list_reserve(&list, touching->count, sizeof(int64_t)))
        return false;
    for (; list.count < touching->count; list.count++)
        ((int64_t *)list.items)[list.count] = ((const int64_t *)touching->items)[list.count];
    record->touched = record->touching;
    record->touching = list;
    record->was_crushed = record->is_crushed;
    *state_of_player(record) = *state;
    players_begin_frame(&player->world->players, record);
    return true;
}

StepStatus player_update(Player *player, const Buttons *buttons, const MoveLog *log, Move *move) {
    const BodyRecord before = *body_of(player);
    const Vec carried = player->record->carried;
    HeroState next = *state_of_player(player->record);
    int64_t first_touching[16];
    List touching = LIST_ON(first_touching);
    StepStatus status = play_frame(player, &next, buttons, log, move, &touching);
    if (status == STEP_DONE && !end_frame(player, &next, &touching)) status = STEP_OUT_OF_MEMORY;
    list_free(&touching);
    if (status != STEP_DONE) {
        put_body(player, &before);
        player->record->carried = carried;
    }
    return status;
}
