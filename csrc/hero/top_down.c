// The frame of a hero that walks without gravity.
#include "hero/moves.h"

void plan_top_down(const Scene *scene, HeroState *state, const Buttons *buttons, Plan *plan) {
    const HeroSettings *hero = scene->hero;
    Vec input = {buttons->run, buttons->vertical};
    Vec direction = vec_is_zero(input) ? state->heading : direction_of(input);
    if (begin_or_go_on_dashing(hero, state, buttons->dash, direction)) {
        plan->own = vec_scale(state->heading, hero->dash.speed);
        return;
    }
    if (state->mode == DASHING) state->velocity = (Vec){0, 0};
    state->mode = GROUNDED;
    state->heading = direction;
    Vec wanted = vec_scale(vec_dot(input, input) > 1 ? direction : input, hero->speed);
    if (state->lock_left > 0) {
        wanted = state->velocity;
    } else if (hero->acceleration < INFINITY) {
        Vec change = vec_sub(wanted, state->velocity);
        if (vec_length(change) > hero->acceleration)
            wanted = vec_add(state->velocity, vec_scale(vec_unit(change), hero->acceleration));
    }
    state->lock_left = 0;
    plan->own = wanted;
}
