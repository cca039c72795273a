// The parts of a frame that both kinds of hero share.
#include "hero/hero.h"

#include "hero/moves.h"
#include "hero/surroundings.h"
#include "hero/trajectory.h"

static void use_settings(Scene *scene, const HeroSettings *hero) {
    scene->hero = hero;
    scene->rules.limit = hero->limit;
    scene->rules.step_height = hero->step_height;
    scene->rules.nudge = hero->nudge;
}

void scene_open(Scene *scene, const Hero *hero, const World *world, double up) {
    ASSERT(up == 1 || up == -1);
    scene->whole = hero;
    scene->zones = 0;
    scene->world = world;
    scene->motions = NULL;
    scene->filter = (Filter){.mask = hero_blocking_mask(&hero->resolved), .ignore = -1};
    scene->rules = (MoveRules){.up = {0, hero->resolved.top_down ? 0 : up}, .stick = true};
    scene->first_boundary = INT64_MAX;
    scene->blockers = NULL;
    scene->open_air = EMPTY_BOX;
    use_settings(scene, &hero->resolved);
}

void scene_change_zones(Scene *scene, uint32_t zones) {
    scene->zones = zones;
    if (zones) hero_settings_in(scene->whole, zones, &scene->in_zones);
    use_settings(scene, zones ? &scene->in_zones : &scene->whole->resolved);
}

void hero_move(const Scene *scene, const HeroState *state, Vec delta, bool drop_through,
               const MoveLog *log, Move *move) {
    Body body = hero_body(scene->hero, state);
    if (box_contains(scene->open_air, body_cast_by(&body, delta).reach)) {
        fly_freely(state->position, delta, move);
        return;
    }
    MoveRules rules = scene->rules;
    rules.drop_through = drop_through;
    if (!scene->blockers) {
        world_move(scene->world, &rules, &scene->filter, &body, delta, log, move);
        return;
    }
    query_move(scene->blockers, &rules, &body, delta, 1, log, move);
    scene->blockers->excluded = IS_SENSOR; // A drop has left out more.
}

// Its contacts are not read, so a failure to store them is ignored.
Move hero_try_move(const Scene *scene, const HeroState *state, Vec delta, bool drop_through) {
    ListEntry first_contacts[8], first_sensed[8];
    List contacts = LIST_ON(first_contacts), sensed = LIST_ON(first_sensed);
    Move move;
    hero_move(scene, state, delta, drop_through, &(MoveLog){&contacts, .sensed = &sensed}, &move);
    list_free(&contacts);
    list_free(&sensed);
    return move;
}

static void find_floor_at(const Scene *scene, HeroState *state, Vec position) {
    state->position = position;
    Move rest = hero_try_move(scene, state, (Vec){0, 0}, false);
    state->on_floor = rest.on_floor;
    state->floor_id = rest.floor_id;
    if (scene->hero->top_down || state->mode > AIRBORNE) return;
    stand_or_fall(state);
    if (state->mode == GROUNDED) refresh_moves(scene->hero, state);
}

bool hero_place(Scene *scene, HeroState *state, Vec position) {
    state->coyote_left = state->hold_coyote_left = 0;
    if (state->mode == HANGING) state->mode = AIRBORNE;
    find_floor_at(scene, state, position);
    Spring spring;
    return detect_surroundings(scene, state, position, &spring);
}

bool hero_displace(Scene *scene, HeroState *state, Vec position) {
    if (scene->hero->top_down) return hero_place(scene, state, position);
    find_floor_at(scene, state, position);
    return meet_surroundings(scene, state, position);
}

bool hero_start(Scene *scene, HeroState *state, Vec position) {
    *state = (HeroState){.heading = {1, 0}, .hold_id = -1};
    scene_select(scene, state);
    return hero_place(scene, state, position);
}

static void set_top_down_velocity(const HeroSettings *hero, HeroState *state, Vec velocity) {
    if (!isnan(velocity.x)) state->velocity.x = velocity.x;
    if (!isnan(velocity.y)) state->velocity.y = velocity.y;
    state->lock_left = (int16_t)(!vec_is_zero(state->velocity) && hero->acceleration == INFINITY);
    state->mode = GROUNDED;
    state->dash_left = 0;
}

// In these two, a speed that is not `is_new` keeps its split into the drift and the hero's own, and
// a rise can then still be cut short.
static void set_run(const HeroSettings *hero, HeroState *state, double speed, bool is_new) {
    if (is_new) {
        state->run = state->velocity.x = speed;
        state->lock_left = 0;
        if (hero_is_in_air(state)) state->drift.x = 0;
    }
    // Without acceleration, the next input would replace this speed before any move used it. So the
    // input is ignored for one frame.
    double acceleration = state->on_floor ? hero->acceleration : hero->air_acceleration;
    if (state->run != 0 && acceleration == INFINITY && state->lock_left == 0) state->lock_left = 1;
}

static void set_vertical_speed(const Scene *scene, HeroState *state, double speed, bool is_new) {
    if (!is_new) return;
    state->velocity.y = speed;
    state->trajectory = thrown_at(speed * scene->rules.up.y, scene->hero->gravity);
    if (state->trajectory.rising) state->coyote_left = state->hold_coyote_left = 0;
    if (hero_is_in_air(state)) state->drift.y = 0;
}

void hero_set_velocity(const Scene *scene, HeroState *state, Vec velocity) {
    velocity = vec_clear_negative_zero(velocity);
    if (scene->hero->top_down) {
        set_top_down_velocity(scene->hero, state, velocity);
        return;
    }
    Vec last = hero_velocity(state);
    bool moves = fabs(velocity.x) > 0 || fabs(velocity.y) > 0;
    bool stops = (velocity.x == 0 && last.x != 0) || (velocity.y == 0 && last.y != 0);
    if (hero_holds_on(state) && !moves && !stops) return;
    // A hero that is stopped dead loses its drift, and the trajectory that it has at a jump's peak.
    bool restarts = vec_is_zero(velocity) || state->mode > AIRBORNE;
    if (!isnan(velocity.x))
        set_run(scene->hero, state, velocity.x, restarts || velocity.x != last.x);
    if (!isnan(velocity.y))
        set_vertical_speed(scene, state, velocity.y, restarts || velocity.y != last.y);
    state->velocity_is_set |= moves;
    stand_or_fall(state);
}

void hero_plan(const Scene *scene, HeroState *state, const Buttons *buttons, Vec lag, Plan *plan) {
    ASSERT(fabs(buttons->run) <= 1 && fabs(buttons->vertical) <= 1);
    ASSERT(state->zones == scene->zones);
    plan->ledge_id = -1;
    plan->jump = NO_JUMP;
    plan->drop_through = plan->rises = false;
    plan->was_on_floor = state->on_floor;
    if (scene->hero->top_down) {
        plan_top_down(scene, state, buttons, plan);
    } else {
        plan_platformer(scene, state, buttons, lag, plan);
    }
    plan->start = state->position;
    plan->delta = vec_add(plan->own, hero_holds_on(state) ? lag : vec_add(lag, scene->hero->wind));
}

// On one axis, what the contacts have left of the hero's own speed. They have left `left` of the
// whole delta, which was `asked`.
static double own_speed_left(double own, double asked, double left) {
    if (asked == own) return left;
    return left == asked ? own : clamp_toward_zero(left - (asked - own), own);
}

bool hero_finish(Scene *scene, HeroState *state, const Plan *plan, const Move *move,
                 const List *contacts) {
    // The mover has just stored these a number at a time, and a wider load would wait for that.
    state->position = (Vec){move->position.x, move->position.y};
    state->velocity = (Vec){own_speed_left(plan->own.x, plan->delta.x, move->next_delta.x),
                            own_speed_left(plan->own.y, plan->delta.y, move->next_delta.y)};
    state->on_floor = move->on_floor;
    state->floor_id = move->floor_id;
    if (!scene->hero->top_down) return finish_platformer(scene, state, plan, move, contacts);
    detect_zones(scene, state);
    return true;
}
