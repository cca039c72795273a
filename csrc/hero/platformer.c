// The frame of a hero that runs and jumps. Each mode has a function that plans its move.
#include "hero/drift.h"
#include "hero/holds.h"
#include "hero/jumps.h"
#include "hero/moves.h"
#include "hero/trajectory.h"

// 1 for up, -1 for down, or 0. A stick that points more sideways than that is neither, so that a
// run does not turn into a crouch.
INLINE int vertical_press(const Buttons *buttons) {
    return fabs(buttons->vertical) >= fabs(buttons->run) ? sign_of(buttons->vertical) : 0;
}

// Crouches or stands up, keeping the feet in place. It does nothing if the new size has no room.
static void change_stance(const Scene *scene, HeroState *state, bool crouching) {
    const HeroSettings *hero = scene->hero;
    Vec up = scene->rules.up, size = crouching ? hero->crouch_size : hero->size;
    Body body = hero_body(hero, state);
    Body wanted = body_shaped(body_at(state->position, size), hero->radius, NULL);
    if (!body_is_movable(&wanted) ||
        !world_resize(scene->world, up, scene->filter, &body, size, (Vec){0.5, (1 - up.y) / 2}))
        return;
    state->position = body_position(&body);
    state->crouching = crouching;
}

// Whether it is falling onto a floor that is within its standing height, as from a kerb.
static bool is_stepping_down(const Scene *scene, const HeroState *state) {
    double height = scene->hero->size.y + (2 * scene->hero->radius);
    return state->mode == AIRBORNE && !state->trajectory.rising &&
           hero_try_move(scene, state, vec_scale(scene->rules.up, -height), false).on_floor;
}

static void crouch_or_drop(const Scene *scene, HeroState *state, bool down, Plan *plan) {
    const HeroSettings *hero = scene->hero;
    bool grounded = state->mode == GROUNDED;
    plan->drop_through = down && grounded && hero->drop_through && can_drop(scene, state);
    bool crouching = down && hero->crouches && !plan->drop_through &&
                     (grounded || (state->crouching && is_stepping_down(scene, state)));
    if (crouching != state->crouching) change_stance(scene, state, crouching);
}

static void steer(const HeroSettings *hero, HeroState *state, double run, bool grounded) {
    if (state->lock_left > 0) {
        state->lock_left--;
        return;
    }
    double change = grounded ? hero->acceleration : hero->air_acceleration;
    state->run = clamp(run * hero->run_speed, state->run - change, state->run + change);
}

// Whether the hero starts to climb. It does not while it rises faster than it climbs, because it
// could then never jump off a ladder with up held. Nor does it before it has used a velocity that
// the game has set.
static bool takes_ladder(const Scene *scene, const HeroState *state, const Buttons *buttons) {
    int vertical = vertical_press(buttons);
    if (!state->by_ladder || vertical == 0 || state->velocity_is_set) return false;
    // It would climb off a ladder that it is steering away from, and might fall back onto it.
    if (buttons->run != 0 && !has_ladder_toward(scene, state, sign_of(buttons->run))) return false;
    if (state->mode == GROUNDED)
        return vertical > 0 ? can_climb_up(scene, state, (Vec){buttons->run, buttons->vertical})
                            : can_climb_down(scene, state);
    const Trajectory *trajectory = &state->trajectory;
    return next_speed(trajectory, gravity_on(scene->hero, trajectory)) <= scene->hero->climb_speed;
}

static void take_hold(const HeroSettings *hero, HeroState *state, int mode) {
    state->mode = (uint8_t)mode;
    state->trajectory = falling_at(0);
    state->run = 0;
    state->lock_left = 0;
    refresh_moves(hero, state);
}

static void let_go(const HeroSettings *hero, HeroState *state) {
    stand_or_fall(state);
    state->velocity.y = 0;
    state->hold_coyote_left = hero->coyote_frames;
    state->coyote_walls = 0;
}

static void plan_climb(const Scene *scene, HeroState *state, const Buttons *buttons, Plan *plan) {
    double speed = scene->hero->climb_speed, rise = buttons->vertical * speed;
    if (rise > 0) rise = lesser(rise, room_to_climb(scene, state));
    if (rise < 0) {
        nudge_into_hatch(scene, state, &state->position);
        plan->drop_through = ladder_goes_below(scene, state, state->on_floor ? 0 : -rise);
    }
    state->run = buttons->run * speed;
    plan->own = (Vec){state->run, rise * scene->rules.up.y};
}

// False if it lets go, or the ledge is gone.
static bool plan_hang(const Scene *scene, HeroState *state, const Buttons *buttons, Vec lag,
                      Plan *plan) {
    int side = state->faces_left ? -1 : 1;
    Ledge ledge;
    if (vertical_press(buttons) < 0 || buttons->run * side < 0 ||
        !find_held_ledge(scene, state, lag, side, &ledge))
        return false;
    state->hold_id = ledge.id;
    plan->own = (Vec){0, ledge.offset};
    return true;
}

// Shortens a fall that would pass the top of the wall that the hero pushes at.
static void reach_for_ledge(const Scene *scene, const HeroState *state, const Buttons *buttons,
                            Vec lag, Plan *plan) {
    Vec extra = vec_add(lag, scene->hero->wind);
    Ledge ledge;
    if (vertical_press(buttons) < 0 ||
        !find_passed_ledge(scene, state, vec_add(plan->own, extra), sign_of(buttons->run), &ledge))
        return;
    plan->own.y = ledge.offset - extra.y;
    plan->ledge_id = ledge.id;
}

static void plan_run(const Scene *scene, HeroState *state, const Buttons *buttons, bool grounded,
                     Plan *plan) {
    const HeroSettings *hero = scene->hero;
    Trajectory *trajectory = &state->trajectory;
    double up = scene->rules.up.y;
    steer(hero, state, buttons->run, grounded);
    if (plan->jump == FLOOR_JUMP && grounded) add_slope_rise(scene, state);
    plan->rises = trajectory->rising;
    double max_fall = state->walls ? lesser(hero->wall_slide, hero->max_fall) : hero->max_fall;
    if (state->velocity_is_set) max_fall = greater(max_fall, -up * state->velocity.y);
    double gravity = gravity_on(hero, trajectory);
    plan->own = (Vec){state->run, advance_trajectory(trajectory, gravity, max_fall) * up};
}

// False if it does not dash in this frame.
static bool plan_dash(const Scene *scene, HeroState *state, const Buttons *buttons, Plan *plan) {
    const HeroSettings *hero = scene->hero;
    Vec input = {buttons->run, buttons->vertical * scene->rules.up.y};
    Vec direction = vec_is_zero(input) ? (Vec){state->faces_left ? -1 : 1, 0} : direction_of(input);
    if (!begin_or_go_on_dashing(hero, state, buttons->dash, direction)) {
        if (state->mode == DASHING) stand_or_fall(state);
        if (state->mode == GROUNDED) refresh_moves(hero, state);
        return false;
    }
    if (state->heading.x != 0) state->faces_left = state->heading.x < 0;
    state->trajectory = falling_at(0);
    state->run = 0;
    choose_jump(hero, state, buttons->jump, false);
    if (state->crouching && vertical_press(buttons) >= 0) change_stance(scene, state, false);
    plan->own = vec_scale(state->heading, hero->dash.speed);
    return true;
}

static void plan_by_mode(const Scene *scene, HeroState *state, const Buttons *buttons, Vec lag,
                         Plan *plan) {
    const HeroSettings *hero = scene->hero;
    Trajectory *trajectory = &state->trajectory;
    if (trajectory->rising && !buttons->jump && trajectory->risen >= trajectory->min_height) {
        *trajectory = falling_at(0);
        stand_or_fall(state);
    }
    bool grounded = state->mode == GROUNDED;
    int vertical = vertical_press(buttons);
    if (state->mode == CLIMBING && !state->by_ladder) let_go(hero, state);

    plan->jump = choose_jump(hero, state, buttons->jump, true);
    if (plan->jump != NO_JUMP) {
        begin_jump(scene, state, plan->jump, buttons->run);
    } else if (state->mode <= AIRBORNE) {
        if (!grounded && state->coyote_left > 0) state->coyote_left--;
        if (state->hold_coyote_left > 0) state->hold_coyote_left--;
        if (buttons->vertical != 0 && takes_ladder(scene, state, buttons))
            take_hold(hero, state, CLIMBING);
    } else if (state->mode == HANGING) {
        if (plan_hang(scene, state, buttons, lag, plan)) return;
        let_go(hero, state);
    }
    if (buttons->run != 0 && state->lock_left == 0) state->faces_left = buttons->run < 0;
    if (vertical < 0 || state->crouching) crouch_or_drop(scene, state, vertical < 0, plan);
    if (state->mode == CLIMBING) {
        plan_climb(scene, state, buttons, plan);
        return;
    }
    plan_run(scene, state, buttons, grounded, plan);
    if (hero->ledge_grab && buttons->run != 0 && !state->on_floor && !plan->rises)
        reach_for_ledge(scene, state, buttons, lag, plan);
}

void plan_platformer(const Scene *scene, HeroState *state, const Buttons *buttons, Vec lag,
                     Plan *plan) {
    bool may_dash = buttons->dash || state->holds_dash || state->mode == DASHING;
    if (!may_dash || !plan_dash(scene, state, buttons, plan))
        plan_by_mode(scene, state, buttons, lag, plan);
    state->velocity_is_set = false;
}

// A wall takes the speed that it has clipped. A steep slope gives none: the fall goes on gathering
// speed instead, and the slope turns it anew in each frame.
static void lose_speed_to_wall(const Scene *scene, HeroState *state, const Plan *plan,
                               const Move *move, const List *contacts) {
    double left = clamp_toward_zero(move->next_delta.x, plan->delta.x);
    if (left == plan->delta.x) return;
    if (state->mode != DASHING)
        state->run =
            clamp_toward_zero(left - scene->hero->wind.x, plan->delta.x - scene->hero->wind.x);
    if (state->drift.x != 0) lose_drift_to(scene, state, contacts, (Vec){plan->delta.x, 0});
}

// Ends the rise or the fall that a ceiling or a floor has stopped.
static void stop_trajectory(const Scene *scene, HeroState *state, const Plan *plan,
                            const Move *move, const List *contacts) {
    double up = scene->rules.up.y;
    Trajectory *trajectory = &state->trajectory;
    if (move->on_ceiling && state->drift.y * up > 0 &&
        lose_drift_to(scene, state, contacts, scene->rules.up))
        *trajectory = falling_at(0);
    bool lands = move->on_floor && (!plan->rises || plan->delta.y * up < 0);
    if (lands) {
        // The floor stops the whole delta, so the hero goes on falling as fast as the wind lifts
        // it.
        *trajectory = falling_at(greater(scene->hero->wind.y * up, 0));
    } else if (plan->rises ? move->on_ceiling : plan->was_on_floor) {
        *trajectory = falling_at(0);
    }
    if (plan->drop_through && !move->on_floor && state->mode != CLIMBING) {
        *trajectory = falling_at(-state->velocity.y * up);
        state->coyote_left = 0;
    }
}

bool meet_surroundings(Scene *scene, HeroState *state, Vec from) {
    Spring spring;
    if (!detect_surroundings(scene, state, from, &spring)) return false;
    const HeroSettings *hero = scene->hero;
    if (state->mode == CLIMBING && !state->by_ladder) let_go(hero, state);
    if (state->walls && hero->wall_jumps && state->mode == AIRBORNE) {
        // The frame in which it leaves the wall counts this down too.
        state->hold_coyote_left = (int16_t)(hero->coyote_frames + (hero->coyote_frames > 0));
        state->coyote_walls = state->walls;
    }
    if (spring.height > 0 || state->in_spring) throw_by_spring(scene, state, spring);
    return true;
}

bool finish_platformer(Scene *scene, HeroState *state, const Plan *plan, const Move *move,
                       const List *contacts) {
    const HeroSettings *hero = scene->hero;
    if (move->on_wall) lose_speed_to_wall(scene, state, plan, move, contacts);
    stop_trajectory(scene, state, plan, move, contacts);
    if (state->mode <= AIRBORNE || (hero_holds_on(state) && move->on_floor)) stand_or_fall(state);
    if (state->mode == GROUNDED) {
        refresh_moves(hero, state);
    } else if (plan->ledge_id >= 0 && move->on_wall) {
        take_hold(hero, state, HANGING);
        state->hold_id = plan->ledge_id;
        state->faces_left = plan->delta.x < 0;
        state->velocity = (Vec){0, 0};
    }
    if (state->on_floor) state->drift = velocity_of(scene, state, state->floor_id);
    return meet_surroundings(scene, state, plan->start);
}
