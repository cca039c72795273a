// The shapes of a world that follow tracks. Their poses are a function of the world's frame.
#pragma once

#include "world/shape.h"
#include "world/track.h"

typedef struct World World;

// Frames are from 0 up to this, so that a double holds the difference of any two.
#define MAX_FRAME (INT64_C(1) << 53)

typedef struct {
    int64_t id;
    Track *track;       // it holds a reference
    Translation origin; // what its pose would have if the track's point were (0, 0)
} TrackedShape;

// All zeros is a world with no tracks.
typedef struct {
    List shapes; // TrackedShape, by rising id
    List slots;  // int32_t: scratch space with room for each, so that posing them cannot fail
} Tracks;

// `copy` is empty. Without memory it returns false, and `copy` must still be freed.
bool tracks_copy(Tracks *copy, const Tracks *tracks);
void tracks_free(Tracks *tracks);

// NULL if the shape with that id has no track.
const TrackedShape *find_tracked(const World *world, int64_t id);

// A shape's translation when its track is at a point.
INLINE Translation tracked_translation(const TrackedShape *tracked, Vec point) {
    return translation_plus(tracked->origin, point);
}

// A box around all that a shape covers on its track.
Box tracked_reach(const World *world, const TrackedShape *tracked);

// Describes a shape that keeps its present offset from `anchor`, while that follows a track. The
// result holds no reference.
TrackedShape shape_on_track(const World *world, const Shape *shape, Track *track, Vec anchor);
// Whether the shape stays within MAX_COORDINATE on its track.
bool tracked_fits(const World *world, const TrackedShape *tracked);

// Gives tracks to some shapes, in place of any that they have, and puts them where those are at the
// world's frame. The shapes are distinct, fit their tracks, and are no bodies. It sorts `added`.
// Without memory, false and the world is as it was.
bool world_add_tracks(World *world, TrackedShape *added, int32_t count);
// Takes away any tracks that some shapes have. The shapes stay where they are.
void world_drop_tracks(World *world, const int32_t *slots, int32_t count);

// Sets the frame, and puts the tracked shapes where they are then. No body is carried or pushed.
void world_set_frame(World *world, int64_t frame);

// NULL if every tracked shape is where it should be, or else what is wrong.
const char *tracks_check(const World *world);
