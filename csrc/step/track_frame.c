#include "step/track_frame.h"

#include "step/advance.h"
#include "step/platforms.h"

static const RigidMotion *motion_of_tracked(const MotionTable *table, const Shape *shape) {
    const TrackFrame *tracks = (const TrackFrame *)table;
    const Platform *platform =
        platform_with_id(tracks->platforms, tracks->platform_count, shape->id);
    return platform ? &platform->motion : NULL;
}

static void pose_both(TrackFrame *tracks, int64_t frame) {
    world_set_frame(&tracks->before, frame - 1);
    world_set_frame(&tracks->after, frame);
    request_track_moves(&tracks->before, &tracks->rules, tracks->requests, tracks->destinations);
    tracks->platform_count = 0;
    tracks->motions.longest = tracks->longest_push = 0;
    for (int32_t i = 0; i < tracked_count(&tracks->before); i++) {
        const Request *request = &tracks->requests[i];
        if (vec_is_zero(request->delta)) continue;
        const Shape *shape = world_shape(&tracks->before, request->slot);
        tracks->platforms[tracks->platform_count++] = (Platform){
            .id = shape->id, .request = request, .motion = motion_between(request, 0, 1)};
        double length = vec_norm_inf(request->delta);
        tracks->motions.longest = greater(tracks->motions.longest, length);
        if (!(shape->traits & IS_SENSOR))
            tracks->longest_push = greater(tracks->longest_push, length);
    }
}

bool track_frame_open(TrackFrame *tracks, const World *world, Vec up) {
    size_t count = (size_t)tracked_count(world);
    *tracks = (TrackFrame){.motions.motion_of = motion_of_tracked,
                           .rules = default_move_rules(up),
                           .platforms = memory_new(count, sizeof(Platform)),
                           .requests = memory_new(count, sizeof(Request)),
                           .destinations = memory_new(count, sizeof(Translation))};
    if (!tracks->platforms || !tracks->requests || !tracks->destinations ||
        !world_copy_without_players(&tracks->after, world) ||
        !world_copy(&tracks->before, &tracks->after))
        return false;
    pose_both(tracks, world->frame);
    return true;
}

void track_frame_seek(TrackFrame *tracks, int64_t frame) {
    if (frame != tracks->after.frame) pose_both(tracks, frame);
}

void track_frame_free(TrackFrame *tracks) {
    world_free(&tracks->before);
    world_free(&tracks->after);
    memory_free(tracks->platforms);
    memory_free(tracks->requests);
    memory_free(tracks->destinations);
}
