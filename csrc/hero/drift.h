// A hero among shapes that move.
//
// The hero's speeds are relative to its `drift`: the velocity of what it stands on or holds, which
// it keeps when it leaves. So a scene that moves steadily as a whole plays as it does at rest.
#pragma once

#include "hero/hero.h"

Vec velocity_of_moved(const Scene *scene, const HeroState *state, int64_t id);

// How far the shape with an id has moved in this frame, where the hero is. The id may be -1.
INLINE Vec velocity_of(const Scene *scene, const HeroState *state, int64_t id) {
    return scene->motions ? velocity_of_moved(scene, state, id) : (Vec){0, 0};
}

// Changes the drift along y, and the trajectory by the opposite, so that the velocity is the same.
void set_vertical_drift(const Scene *scene, HeroState *state, double drift);

// A move along an axis has been blocked. This takes away the drift on that axis that the blocking
// shape does not share, and returns whether there was any. `contacts` are those of the move.
bool lose_drift_to(const Scene *scene, HeroState *state, const List *contacts, Vec direction);

// Whether a shape has moved just as far as the hero drifts.
bool drifts_with(const Scene *scene, const HeroState *state, const Shape *shape);

typedef struct {
    Vec lag;      // the part of this frame's drift that the hero's own move must make
    bool drifted; // it has made all of it, so the shapes that drift with it have not touched it
} CatchUp;

// Brings a state up to date before its frame. Its body is now at `position`, and the shapes'
// motions have moved it by `carried`. False for want of memory.
bool hero_catch_up(Scene *scene, HeroState *state, Vec position, Vec carried, CatchUp *result);
