// Finding the walls, ladders and springs around a hero.
#pragma once

#include "hero/hero.h"

// Sets `walls` and `by_ladder`. `spring` becomes the height of the strongest spring that the hero
// touches, or has passed through since it was at `from`, or else 0. False if memory runs out.
bool detect_surroundings(const Scene *scene, HeroState *state, Vec from, double *spring);

// How far the hero can climb, up to its climbing speed, before its feet reach a ladder's top.
double room_to_climb(const Scene *scene, const HeroState *state);
// Whether a ladder continues below the hero's feet.
bool is_over_ladder(const Scene *scene, const HeroState *state);
bool is_on_one_way_floor(const Scene *scene, const HeroState *state);
