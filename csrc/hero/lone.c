#include "hero/lone.h"

#include "step/advance.h"

static BodyRecord record_at(const HeroSettings *hero, const HeroState *state, Vec position) {
    return (BodyRecord){position, hero_body(hero, state).size, hero->radius,
                        .mask = hero_blocking_mask(hero)};
}

static bool is_in_range(const Scene *scene, const HeroState *state) {
    BodyRecord body = record_at(scene->hero, state, state->position);
    return body_record_is_legal(&body);
}

StepStatus hero_carry(const HeroSettings *hero, const TrackFrame *tracks, const HeroState *state,
                      Ride *ride) {
    BodyRecord body = record_at(hero, state, ride->position);
    StepStatus status = carry_lone_body(tracks, &body, !hero->top_down, &ride->crushed);
    ride->carried = vec_add(ride->carried, vec_sub(body.position, ride->position));
    ride->position = body.position;
    return status;
}

StepStatus hero_end_ride(Scene *scene, const MotionTable *motions, HeroState *state, Ride *ride) {
    scene->motions = motions;
    return hero_catch_up(scene, state, ride->position, ride->carried, &ride->caught)
               ? STEP_DONE
               : STEP_OUT_OF_MEMORY;
}

StepStatus hero_ride_tracks(Scene *scene, const TrackFrame *tracks, HeroState *state, Ride *ride) {
    ASSERT(scene->world == &tracks->after);
    *ride = ride_from(state);
    StepStatus status = hero_carry(scene->hero, tracks, state, ride);
    return status == STEP_DONE ? hero_end_ride(scene, track_frame_motions(tracks), state, ride)
                               : status;
}

typedef struct {
    MoveMaker maker; // first
    Vec position;    // at which the body is known to be in range,
    bool crouching;  // in this stance
} LoneMove;

static StepStatus move_alone(const MoveMaker *maker, const Scene *scene, const HeroState *state,
                             const Plan *plan, const MoveLog *log, Move *move) {
    const LoneMove *lone = (const LoneMove *)maker;
    bool is_as_it_was =
        vec_equal(lone->position, state->position) && lone->crouching == state->crouching;
    if (!(is_as_it_was || is_in_range(scene, state)) || !plan_is_in_range(plan))
        return STEP_OUT_OF_RANGE;
    hero_move(scene, state, plan->delta, plan->drop_through, log, move);
    if (log->contacts->failed || log->sensed->failed) return STEP_OUT_OF_MEMORY;
    BodyRecord end = record_at(scene->hero, state, move->position);
    return body_record_is_legal(&end) ? STEP_DONE : STEP_OUT_OF_RANGE;
}

StepStatus lone_hero_update(Scene *scene, HeroState *state, const Ride *ride,
                            const Buttons *buttons, const MoveLog *log, Move *move) {
    const LoneMove lone = {{move_alone}, ride->position, state->crouching};
    int64_t first_touching[16];
    List touching = LIST_ON(first_touching);
    StepStatus status = hero_play_frame(scene, state, ride, buttons, &lone.maker, log, move,
                                        scene->hero->sense ? &touching : NULL);
    list_free(&touching);
    return status;
}

StepStatus lone_hero_spawn(Scene *scene, HeroState *state, Vec position) {
    *state = (HeroState){.position = position};
    scene_select(scene, state);
    if (!is_in_range(scene, state)) return STEP_OUT_OF_RANGE;
    // Hero.spawn makes this move with the default rules, and not with the hero's.
    const MoveRules own = scene->rules;
    scene->rules = default_move_rules(own.up);
    Move freed = hero_try_move(scene, state, (Vec){0, 0}, false);
    scene->rules = own;
    if (freed.stuck) return STEP_REFUSED;
    return hero_start(scene, state, freed.position) ? STEP_DONE : STEP_OUT_OF_MEMORY;
}
