// What the two kinds of hero implement, and the helpers that they share. Private to hero/.
#pragma once

#include "hero/hero.h"

// Each sets the plan's `own`, and may set its other members but for `delta`.
void plan_platformer(const Scene *scene, HeroState *state, const Buttons *buttons, Vec lag,
                     Plan *plan);
void plan_top_down(const Scene *scene, HeroState *state, const Buttons *buttons, Plan *plan);

// Applies the move's contacts. The state already has its position, velocity and floor.
bool finish_platformer(Scene *scene, HeroState *state, const Plan *plan, const Move *move,
                       const List *contacts);

// Throws a platformer hero by the spring that it has touched since `from`, if there is one, after
// finding its surroundings.
bool meet_surroundings(Scene *scene, HeroState *state, Vec from);

// Sets the mode of a platformer hero that only gravity and its floor act on.
INLINE void stand_or_fall(HeroState *state) {
    state->mode = state->on_floor && !state->trajectory.rising ? GROUNDED : AIRBORNE;
    state->dash_left = 0;
}

// Gives back the moves that can be made only once in a flight.
INLINE void refresh_moves(const HeroSettings *hero, HeroState *state) {
    state->coyote_left = (int16_t)(state->mode == GROUNDED ? hero->coyote_frames : 0);
    state->hold_coyote_left = state->air_jumps_made = 0;
    state->dash_used = false;
}

// Begins a dash along a unit vector if the button has just been pressed, and returns whether the
// hero dashes in this frame.
INLINE bool begin_or_go_on_dashing(const HeroSettings *hero, HeroState *state, bool pressed,
                                   Vec direction) {
    if (pressed && hero_can_dash(hero, state)) {
        state->mode = DASHING;
        state->heading = direction;
        state->dash_left = (int16_t)hero->dash.frames;
        state->dash_used = !hero->top_down;
        state->lock_left = state->coyote_left = state->hold_coyote_left = 0;
    }
    state->holds_dash = pressed;
    if (state->mode != DASHING) return false;
    // A zone or a new hero may have taken the dash away.
    bool goes_on = state->dash_left > 0 && hero->dash.frames > 0;
    state->dash_left = (int16_t)(goes_on ? state->dash_left - 1 : 0);
    return goes_on;
}

// The unit vector along an input that is not zero. On a diagonal, each component is the float
// nearest to the root of a half.
INLINE Vec direction_of(Vec input) {
    double longest = vec_norm_inf(input);
    input = (Vec){input.x / longest, input.y / longest};
    return vec_scale(input, sqrt(1 / vec_dot(input, input)));
}

// The part of `value` that lies between 0 and `limit`, which may be negative.
INLINE double clamp_toward_zero(double value, double limit) {
    return clamp(value, lesser(limit, 0), greater(limit, 0));
}
