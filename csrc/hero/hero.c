#include "hero/hero.h"

#include "hero/surroundings.h"
#include "hero/trajectory.h"

#define HALF_ROOT_TWO 0.7071067811865476

Scene scene_of(const Hero *hero, const World *world, double up) {
    ASSERT(up == 1 || up == -1);
    ASSERT(hero->run_speed > 0 && (hero->top_down || hero->gravity > 0));
    ASSERT(hero->min_jump_height <= hero->jump_height);
    ASSERT(!hero->crouches || hero->crouch_size.y <= hero->size.y);
    return (Scene){hero,
                   world,
                   {.mask = hero->mask, .ignore = -1},
                   {.up = {0, hero->top_down ? 0 : up},
                    .limit = hero->limit,
                    .step_height = hero->step_height,
                    .nudge = hero->nudge,
                    .stick = true},
                   INT64_MAX,
                   NULL,
                   EMPTY_BOX};
}

// A move that only tests where the hero would end up. Its contacts are not read, so a failure to
// store them is ignored.
static Move trial_move(const Scene *scene, const HeroState *state, Vec delta) {
    ListEntry first_contacts[8], first_sensed[8];
    List contacts = LIST_ON(first_contacts), sensed = LIST_ON(first_sensed);
    Move move;
    hero_move(scene, state, &(Plan){.delta = delta}, &(MoveLog){&contacts, .sensed = &sensed},
              &move);
    list_free(&contacts);
    list_free(&sensed);
    return move;
}

static void refresh_jumps(const Hero *hero, HeroState *state) {
    state->coyote_left = hero_is_grounded(state) ? hero->coyote_frames : 0;
    state->air_jumps_made = 0;
}

bool hero_place(const Scene *scene, HeroState *state, Vec position) {
    state->position = position;
    Move rest = trial_move(scene, state, (Vec){0, 0});
    state->on_floor = rest.on_floor;
    state->floor_id = rest.floor_id;
    state->coyote_left = 0;
    if (hero_is_grounded(state)) refresh_jumps(scene->hero, state);
    double spring;
    return detect_surroundings(scene, state, position, &spring);
}

void hero_set_velocity(const Scene *scene, HeroState *state, Vec velocity) {
    const Hero *hero = scene->hero;
    bool sets_x = velocity.x != state->velocity.x, sets_y = velocity.y != state->velocity.y;
    if (sets_x || vec_is_zero(velocity)) {
        double acceleration = state->on_floor ? hero->acceleration : hero->air_acceleration;
        state->run = velocity.x;
        state->drift = 0;
        // Without acceleration, the next input would replace this speed before any move used it.
        // So the input is ignored for one frame.
        state->lock_left = velocity.x != 0 && acceleration == INFINITY;
    }
    if (hero->top_down) {
        state->lock_left = !vec_is_zero(velocity) && (sets_x || sets_y || state->lock_left > 0);
    } else if (sets_y || vec_is_zero(velocity)) {
        state->trajectory = thrown_at(velocity.y * scene->rules.up.y, hero->gravity);
        if (state->trajectory.rising) state->coyote_left = 0;
    }
    if (sets_x || sets_y) state->climbing = false;
    state->velocity = vec_clear_negative_zero(velocity);
}

JumpKind hero_next_jump(const Hero *hero, const HeroState *state) {
    bool fresh = !state->holds_jump, can_jump = hero->jump_height > 0;
    if (state->climbing) return fresh ? LADDER_JUMP : NO_JUMP;
    if (hero_is_grounded(state) || state->coyote_left > 0) return can_jump ? FLOOR_JUMP : NO_JUMP;
    if (fresh && state->walls && hero->wall_jumps) return WALL_JUMP;
    return fresh && can_jump && state->air_jumps_made < hero->air_jumps ? AIR_JUMP : NO_JUMP;
}

// The jump that begins in this frame. A press that begins none starts the jump buffer.
static JumpKind choose_jump(const Hero *hero, HeroState *state, bool pressed) {
    JumpKind jump = hero_next_jump(hero, state);
    if (!pressed && (jump != FLOOR_JUMP || state->buffer_left == 0)) jump = NO_JUMP;
    if (state->buffer_left > 0) state->buffer_left--;
    if (pressed && !state->holds_jump) state->buffer_left = hero->buffer_frames;
    if (jump != NO_JUMP) state->buffer_left = 0;
    state->holds_jump = pressed;
    return jump;
}

static void begin_jump(const Hero *hero, HeroState *state, JumpKind jump, int run) {
    ASSERT(jump != NO_JUMP && (jump != WALL_JUMP || state->walls));
    ASSERT(jump != AIR_JUMP || state->air_jumps_made < hero->air_jumps);
    state->climbing = false;
    state->coyote_left = 0;
    state->air_jumps_made += jump == AIR_JUMP;
    if (jump != WALL_JUMP) {
        state->trajectory = rising_by(hero->jump_height, hero->min_jump_height, hero->gravity);
        return;
    }
    state->trajectory = rising_by(hero->wall_jump_height, hero->wall_jump_height, hero->gravity);
    bool off_the_right = state->walls == WALL_ON_RIGHT || (state->walls != WALL_ON_LEFT && run > 0);
    state->run = off_the_right ? -hero->wall_jump_speed : hero->wall_jump_speed;
    state->drift = 0;
    state->lock_left = hero->wall_jump_frames > 0 ? hero->wall_jump_frames : 1;
}

// Whether the hero starts to climb. It does not while it rises faster than it climbs, because it
// could then never jump off a ladder with up held.
static bool takes_ladder(const Scene *scene, const HeroState *state, int vertical) {
    const Hero *hero = scene->hero;
    if (!state->by_ladder || vertical == 0) return false;
    if (!hero_is_grounded(state))
        return next_speed(&state->trajectory, hero->gravity) <= hero->climb_speed;
    return vertical > 0 ? room_to_climb(scene, state) > 0
                        : is_on_one_way_floor(scene, state) && is_over_ladder(scene, state);
}

// Crouches or stands up, keeping the feet in place. It does nothing if the new size has no room.
static void change_stance(const Scene *scene, HeroState *state, bool crouching) {
    const Hero *hero = scene->hero;
    Vec up = scene->rules.up, size = crouching ? hero->crouch_size : hero->size;
    Body body = hero_body(hero, state);
    Body wanted = body_shaped(body_at(state->position, size), hero->radius, NULL);
    if (!body_is_movable(&wanted) ||
        !world_resize(scene->world, up, scene->filter, &body, size, (Vec){0.5, (1 - up.y) / 2}))
        return;
    state->position = body_position(&body);
    state->crouching = crouching;
}

static void steer(const Hero *hero, HeroState *state, int run, bool grounded) {
    if (state->lock_left > 0) {
        state->lock_left--;
        return;
    }
    double change = grounded ? hero->acceleration : hero->air_acceleration;
    state->run = clamp(run * hero->run_speed, state->run - change, state->run + change);
}

// Running up a steep enough slope, the floor rises as fast as a jump does, and the hero would never
// leave it. Such a jump gets the slope's vertical speed added to its own.
static void add_slope_rise(const Scene *scene, HeroState *state) {
    double up = scene->rules.up.y, gravity = scene->hero->gravity;
    if (state->run == 0 || scene->world->outline_count == 0) return;
    Move trial =
        trial_move(scene, state, (Vec){state->run, up * next_speed(&state->trajectory, gravity)});
    double gain = up * (trial.position.y - state->position.y);
    Vec normal = trial.floor_normal;
    if (!trial.on_floor || trial.on_ceiling || gain <= 0) return;
    double slope_rise = -state->run * normal.x / (up * normal.y);
    if (slope_rise > 0 || gain > next_speed(&state->trajectory, gravity) + (gain * PARALLEL))
        state->trajectory = boosted(&state->trajectory, greater(slope_rise, gain), gravity);
}

static Plan plan_walk(const Hero *hero, HeroState *state, const Buttons *buttons) {
    double speed = hero->run_speed * (buttons->run && buttons->vertical ? HALF_ROOT_TWO : 1);
    Vec delta = state->lock_left > 0 ? state->velocity
                                     : (Vec){buttons->run * speed, buttons->vertical * speed};
    state->lock_left = 0;
    return (Plan){state->position, .delta = delta};
}

static void plan_climb(const Scene *scene, HeroState *state, const Buttons *buttons, Plan *plan) {
    double speed = scene->hero->climb_speed;
    double rise = buttons->vertical > 0 ? room_to_climb(scene, state) : buttons->vertical * speed;
    state->trajectory = falling_at(0);
    state->run = buttons->run * speed;
    state->drift = 0;
    state->lock_left = state->coyote_left = state->air_jumps_made = 0;
    plan->delta = (Vec){state->run, rise * scene->rules.up.y};
    plan->drop_through = buttons->vertical < 0;
}

Plan hero_plan(const Scene *scene, HeroState *state, const Buttons *buttons, Vec carried) {
    const Hero *hero = scene->hero;
    ASSERT(-1 <= buttons->run && buttons->run <= 1);
    ASSERT(-1 <= buttons->vertical && buttons->vertical <= 1);
    if (hero->top_down) return plan_walk(hero, state, buttons);
    Trajectory *trajectory = &state->trajectory;
    double up = scene->rules.up.y;
    if (trajectory->rising && !buttons->jump && trajectory->risen >= trajectory->min_height)
        *trajectory = falling_at(0);
    bool grounded = hero_is_grounded(state);
    if (state->on_floor) state->drift = carried.x;
    if (!state->by_ladder) state->climbing = false;

    Plan plan = {.jump = choose_jump(hero, state, buttons->jump), .was_on_floor = state->on_floor};
    if (plan.jump != NO_JUMP) {
        begin_jump(hero, state, plan.jump, buttons->run);
    } else {
        if (!grounded && state->coyote_left > 0) state->coyote_left--;
        state->climbing |= takes_ladder(scene, state, buttons->vertical);
    }
    bool down = buttons->vertical < 0 && hero_is_grounded(state) && !state->climbing;
    plan.drop_through = down && hero->drops_through && is_on_one_way_floor(scene, state);
    bool crouching = down && hero->crouches && !plan.drop_through;
    if (crouching != state->crouching) change_stance(scene, state, crouching);
    plan.start = state->position;
    if (state->climbing) {
        plan_climb(scene, state, buttons, &plan);
        return plan;
    }

    steer(hero, state, buttons->run, grounded);
    if (plan.jump == FLOOR_JUMP && grounded) {
        if (carried.y * up > 0) *trajectory = boosted(trajectory, carried.y * up, hero->gravity);
        add_slope_rise(scene, state);
    }
    plan.rises = trajectory->rising;
    double max_fall = state->walls ? lesser(hero->wall_slide, hero->max_fall) : hero->max_fall;
    // While it is on a platform, the platform has already taken it along.
    double run = state->run + (state->on_floor ? 0 : state->drift);
    plan.delta = (Vec){run, advance_trajectory(trajectory, hero->gravity, max_fall) * up};
    return plan;
}

void hero_move(const Scene *scene, const HeroState *state, const Plan *plan, const MoveLog *log,
               Move *move) {
    ASSERT(!isnan(plan->delta.x) && !isnan(plan->delta.y));
    Body body = hero_body(scene->hero, state);
    if (box_contains(scene->open_air, body_cast_by(&body, plan->delta).reach)) {
        fly_freely(state->position, plan->delta, move);
        return;
    }
    MoveRules rules = scene->rules;
    rules.drop_through = plan->drop_through;
    if (!scene->blockers) {
        world_move(scene->world, &rules, &scene->filter, &body, plan->delta, log, move);
        return;
    }
    query_move(scene->blockers, &rules, &body, plan->delta, 1, log, move);
    scene->blockers->excluded = IS_SENSOR; // Dropping through a floor changes this.
}

// Removes the horizontal speed that a wall blocked. The speed is never increased or reversed: a
// steep slope deflects the fall again in each frame, so keeping that deflection would count it
// twice.
static void lose_speed_to_wall(HeroState *state, const Plan *plan, const Move *move) {
    double asked = plan->delta.x,
           left = clamp(move->next_delta.x, lesser(asked, 0), greater(asked, 0));
    if (left == asked) return;
    state->run = left;
    state->drift = 0;
}

bool hero_finish(const Scene *scene, HeroState *state, const Plan *plan, const Move *move) {
    const Hero *hero = scene->hero;
    Trajectory *trajectory = &state->trajectory;
    double up = scene->rules.up.y;
    // Copied one number at a time, as the mover stored them, to avoid a store-forwarding stall.
    state->position = (Vec){move->position.x, move->position.y};
    state->velocity = (Vec){move->next_delta.x, move->next_delta.y};
    state->on_floor = move->on_floor;
    state->floor_id = move->floor_id;
    if (hero->top_down) return true;

    if (move->on_wall) lose_speed_to_wall(state, plan, move);
    if (plan->rises ? move->on_ceiling : move->on_floor || plan->was_on_floor)
        *trajectory = falling_at(0);
    if (plan->drop_through && !move->on_floor && !state->climbing) {
        *trajectory = falling_at(-move->next_delta.y * up);
        state->coyote_left = 0;
    }
    if (hero_is_grounded(state)) refresh_jumps(hero, state);

    double spring;
    if (!detect_surroundings(scene, state, plan->start, &spring)) return false;
    if (move->on_floor || !state->by_ladder) state->climbing = false;
    // A spring must not restart the rise in each frame that the hero takes to pass through it.
    if (spring > 0 && !(trajectory->rising && trajectory->height >= spring)) {
        *trajectory = rising_by(spring, spring, hero->gravity);
        state->climbing = false;
        state->velocity.y = (next_speed(trajectory, hero->gravity) + hero->gravity) * up;
        refresh_jumps(hero, state);
    }
    // A climber holds a ladder, and gravity does not act on it.
    ASSERT(!state->climbing || (state->by_ladder && !trajectory->rising));
    ASSERT(!trajectory->rising || trajectory->risen <= trajectory->height);
    return true;
}
