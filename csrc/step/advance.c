#include "step/advance.h"

MoveRules default_move_rules(Vec up) {
    return (MoveRules){
        .up = up, .limit = slope_limit(DEFAULT_MAX_SLOPE), .restitution = 1, .stick = true};
}

void request_track_moves(const World *world, const MoveRules *rules, Request *requests,
                         Translation *destinations) {
    const Track *track = NULL;
    Vec from = {0, 0}, to = {0, 0};
    for (int32_t i = 0, slot = -1; i < tracked_count(world); i++) {
        const TrackedShape *tracked = tracked_at(world, i);
        if (tracked->track != track) {
            track = tracked->track;
            from = track_point(track, world->frame);
            to = track_point(track, world->frame + 1);
        }
        slot = world_find_near(world, tracked->id, slot + 1);
        destinations[i] = tracked_translation(tracked, to);
        requests[i] = (Request){.id = (double)tracked->id,
                                .slot = slot,
                                .mask = UINT32_MAX,
                                .ignore = -1,
                                .cling = -1,
                                .delta = vec_clear_negative_zero(vec_sub(to, from)),
                                .destination = &destinations[i],
                                .rules = rules};
    }
}

StepStatus world_advance(World *world, Vec up, const StepOutput *output) {
    int32_t count = tracked_count(world);
    Request *requests = memory_new((size_t)count, sizeof(Request) + sizeof(Translation));
    if (!requests) return STEP_OUT_OF_MEMORY;
    const MoveRules rules = default_move_rules(up);
    request_track_moves(world, &rules, requests, (Translation *)(requests + count));
    StepStatus status = world_step(world, requests, count, output);
    memory_free(requests);
    world->frame += status == STEP_DONE;
    return status;
}
