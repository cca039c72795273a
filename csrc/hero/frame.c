#include "hero/frame.h"

#include "hero/touches.h"
#include "mover/reach.h"

// Lists the shapes around a planned move once, for the move and for all that is sought after it.
// `listed` gets the move's own region, which a batch's list may exceed.
static Nearby find_shapes_around(const Scene *scene, const HeroState *state, const Plan *plan,
                                 int32_t slots[GATHER_CAPACITY], Box *listed) {
    const HeroSettings *hero = scene->hero;
    Body body = hero_body(hero, state);
    Box region = move_hint(scene->world, &scene->rules, &body, plan->delta);
    uint32_t mask = scene->filter.mask | hero->sense | hero->ladders | hero->spring_categories;
    if (scene->whole->zone_categories) mask = UINT32_MAX; // A zone may bring other categories.
    *listed = with_margin(region);
    const Nearby *hint = scene->filter.nearby;
    return hint_covers(hint, *listed)
               ? *hint
               : world_find_nearby(scene->world, NULL, mask, region, plan->delta, slots);
}

StepStatus hero_play_frame(Scene *scene, HeroState *state, const Ride *ride, const Buttons *buttons,
                           const MoveMaker *maker, const MoveLog *log, Move *move, List *touching) {
    ListEntry first_earlier[8];
    List earlier = LIST_ON(first_earlier);
    if (scene->motions) sense_between_updates(scene, state, ride_shift(ride, state), &earlier);

    Plan plan;
    hero_plan(scene, state, buttons, ride->caught.lag, &plan);
    int32_t slots[GATHER_CAPACITY];
    Box region;
    Nearby nearby = find_shapes_around(scene, state, &plan, slots, &region);
    scene->filter.nearby = &nearby;
    Query blockers;
    if (nearby.count >= 0) {
        query_init_from(&blockers, scene->world, &scene->filter, IS_SENSOR, region, &nearby);
        scene->blockers = &blockers;
    }
    StepStatus status = maker->make(maker, scene, state, &plan, log, move);
    if (status == STEP_DONE && !(hero_finish(scene, state, &plan, move, log->contacts) &&
                                 list_touches(scene, state, plan.start, &earlier, log, touching)))
        status = STEP_OUT_OF_MEMORY;
    scene->filter.nearby = NULL;
    scene->blockers = NULL;
    if (status == STEP_DONE && ride->caught.drifted)
        move->next_delta =
            vec_add(move->next_delta, vec_sub(hero_velocity(state), state->velocity));
    list_free(&earlier);
    return status;
}
