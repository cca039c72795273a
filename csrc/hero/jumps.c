#include "hero/jumps.h"

#include "hero/drift.h"
#include "hero/moves.h"
#include "hero/trajectory.h"

// The jump that a fresh press would begin.
INLINE JumpKind available_jump(const HeroSettings *hero, const HeroState *state) {
    if (state->mode == DASHING) return NO_JUMP;
    if (hero_holds_on(state)) return HOLD_JUMP;
    if (state->mode == GROUNDED || state->coyote_left > 0)
        return hero->jump_height > 0 ? FLOOR_JUMP : NO_JUMP;
    bool just_let_go = state->hold_coyote_left > 0;
    if (hero->wall_jumps && (state->walls || (just_let_go && state->coyote_walls)))
        return WALL_JUMP;
    if (just_let_go && !state->coyote_walls) return HOLD_JUMP;
    // An air jump is not spent where it would add nothing to the rise.
    return state->air_jumps_made < hero->air_jumps &&
                   hero->jump_height > rise_left(&state->trajectory)
               ? AIR_JUMP
               : NO_JUMP;
}

JumpKind hero_next_jump(const HeroSettings *hero, const HeroState *state) {
    JumpKind jump = available_jump(hero, state);
    bool repeats = jump == FLOOR_JUMP && hero->repeat_jump;
    return !state->holds_jump || repeats || state->buffer_left > 0 ? jump : NO_JUMP;
}

JumpKind choose_jump(const HeroSettings *hero, HeroState *state, bool pressed, bool may_jump) {
    bool is_wanted = may_jump && (pressed || state->buffer_left > 0);
    JumpKind jump = is_wanted ? hero_next_jump(hero, state) : NO_JUMP;
    if (state->buffer_left > 0) state->buffer_left--;
    if (pressed && !state->holds_jump) state->buffer_left = hero->buffer_frames;
    if (jump != NO_JUMP) state->buffer_left = 0;
    state->holds_jump = pressed;
    return jump;
}

// Makes the hero rise by at least `height` from here, and by `min_height` even if jump is let go.
// Returns whether that replaces its trajectory, which it does only if that goes less high.
static bool launch(const HeroSettings *hero, HeroState *state, double height, double min_height) {
    Trajectory *trajectory = &state->trajectory;
    if (trajectory->rising && rise_left(trajectory) >= height) {
        trajectory->min_height = greater(trajectory->min_height, trajectory->risen + min_height);
        return false;
    }
    *trajectory = rising_by(height, greater(min_height, sure_rise_left(trajectory)), hero->gravity);
    return true;
}

static void jump_off_wall(const Scene *scene, HeroState *state, double run) {
    const WallJump *jump = &scene->hero->wall_jump;
    int walls = state->walls ? state->walls : state->coyote_walls;
    Vec drift = velocity_of(scene, state, state->hold_id);
    set_vertical_drift(scene, state, drift.y);
    state->drift.x = drift.x;
    launch(scene->hero, state, jump->height, jump->height);
    bool off_the_right = walls == WALL_ON_RIGHT || (walls != WALL_ON_LEFT && run > 0);
    state->run = off_the_right ? -jump->speed : jump->speed;
    state->lock_left = (int16_t)(jump->frames > 0 ? jump->frames : 1);
    state->faces_left = off_the_right;
}

void begin_jump(const Scene *scene, HeroState *state, JumpKind jump, double run) {
    const HeroSettings *hero = scene->hero;
    ASSERT(jump != NO_JUMP);
    if (jump == WALL_JUMP) {
        jump_off_wall(scene, state, run);
    } else {
        launch(hero, state, hero->jump_height, hero->min_jump_height);
    }
    // Endless air jumps are not counted, so those that it has elsewhere are kept.
    if (jump == AIR_JUMP && hero->air_jumps < INFINITY) state->air_jumps_made++;
    state->coyote_left = state->hold_coyote_left = 0;
    stand_or_fall(state);
}

void add_slope_rise(const Scene *scene, HeroState *state) {
    double up = scene->rules.up.y, run = state->run + scene->hero->wind.x;
    if (run == 0 || scene->world->outline_count == 0 || !state->trajectory.rising) return;
    double gravity = scene->hero->gravity, speed = next_speed(&state->trajectory, gravity);
    Move trial = hero_try_move(scene, state, (Vec){run, up * speed}, false);
    double gain = up * (trial.position.y - state->position.y);
    Vec normal = trial.floor_normal;
    if (!trial.on_floor || trial.on_ceiling || gain <= 0) return;
    double slope_rise = -run * normal.x / (up * normal.y);
    if (slope_rise > 0 || gain > speed + (gain * PARALLEL))
        state->trajectory = boosted(&state->trajectory, greater(slope_rise, gain), gravity);
}

void throw_by_spring(const Scene *scene, HeroState *state, Spring spring) {
    const HeroSettings *hero = scene->hero;
    const Trajectory *trajectory = &state->trajectory;
    bool was_in_spring = state->in_spring;
    state->in_spring = spring.height > 0;
    // It is not thrown again while it rises through the spring that threw it.
    if (spring.height == 0 ||
        (was_in_spring && trajectory->rising && trajectory->height >= spring.height))
        return;
    set_vertical_drift(scene, state, velocity_of(scene, state, spring.id).y);
    if (launch(hero, state, spring.height, spring.height))
        state->velocity.y =
            (next_speed(trajectory, hero->gravity) + hero->gravity) * scene->rules.up.y;
    stand_or_fall(state);
    refresh_moves(hero, state);
}
