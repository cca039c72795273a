// Choosing and beginning a platformer hero's jumps and throws. Private to hero/.
#pragma once

#include "hero/hero.h"
#include "hero/surroundings.h"

// The jump that begins in this frame, if it `may_jump`. A press that begins none is buffered.
JumpKind choose_jump(const HeroSettings *hero, HeroState *state, bool pressed, bool may_jump);

// `run` decides which of two walls it jumps off.
void begin_jump(const Scene *scene, HeroState *state, JumpKind jump, double run);

// Running up a steep enough slope, the floor rises as fast as a jump does, and the hero would never
// leave it. Such a jump gets the slope's vertical speed added to its own.
void add_slope_rise(const Scene *scene, HeroState *state);

void throw_by_spring(const Scene *scene, HeroState *state, Spring spring);
