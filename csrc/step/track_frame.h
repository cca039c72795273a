// One frame of a world's tracks, through which bodies that are in no world can be carried.
//
// A step finds what holds a body while the platforms are at the old frame, and carries it with them
// at the new one. So this keeps a copy of the world in each pose. Only opening and seeking change
// it, so between those any number of threads may use it.
#pragma once

#include "step/step.h"
#include "world/rigid_motion.h"

// It points into itself, so it cannot be copied. All zeros can be freed.
typedef struct {
    MotionTable motions; // of the shapes of `after`; first, for motion_of()
    World before, after; // without the bodies of players; they have the same slots
    MoveRules rules;
    // The shapes that move in this frame, by rising id. Each array has room for every tracked
    // shape.
    int32_t platform_count;
    struct Platform *platforms;
    Request *requests;
    Translation *destinations;
    double longest_push; // the longest motion of a shape that is no sensor
} TrackFrame;

// Opens the frame that ends at the world's own. `up` is the world's. Without memory it returns
// false. Free it whatever the outcome.
bool track_frame_open(TrackFrame *tracks, const World *world, Vec up);
// Changes to the frame that ends at `frame`. It costs the number of tracked shapes.
void track_frame_seek(TrackFrame *tracks, int64_t frame);
void track_frame_free(TrackFrame *tracks);

// What a player would read in this frame: NULL if no shape moves.
INLINE const MotionTable *track_frame_motions(const TrackFrame *tracks) {
    return tracks->platform_count > 0 ? &tracks->motions : NULL;
}

// lone_body.c

// Moves a body as world_advance() would if it were in the world. The world's own bodies are in its
// way, but stay where they are. It sets `crushed` if the body is, and otherwise leaves that alone.
StepStatus carry_lone_body(const TrackFrame *tracks, BodyRecord *body, bool rides, bool *crushed);
