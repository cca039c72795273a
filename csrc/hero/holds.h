// Finding the ladders and ledges that a hero can hold, and the floors that it can pass.
#pragma once

#include "hero/hero.h"

// How far under a one-way floor a ladder may end, and still lead through that floor.
INLINE double ladder_reach(const HeroSettings *hero) { return hero->size.y + (2 * hero->radius); }

// Sets `by_ladder`, and for a hero that climbs, `hold_id`.
void detect_ladder(const Scene *scene, const Body *body, HeroState *state);

// How far the hero can climb, up to its climbing speed, before its feet reach a ladder's top.
double room_to_climb(const Scene *scene, const HeroState *state);
// Whether there is a ladder just below the point that is `depth` under its feet.
bool ladder_goes_below(const Scene *scene, const HeroState *state, double depth);
// Whether a ladder overlaps the half of the hero that is toward +x, for a `side` of 1, or -x.
bool has_ladder_toward(const Scene *scene, const HeroState *state, int side);
// Whether a frame of climbing with that input would take a hero off its floor, and leave it on its
// ladder. If it tried anyway, it would climb and fall back in turn.
bool can_climb_up(const Scene *scene, const HeroState *state, Vec input);
// Whether a hero on a floor can climb down through it.
bool can_climb_down(const Scene *scene, const HeroState *state);
// For a hero that stands on the rim of a hatch, within its nudge of fitting: sets `position` to the
// place over the hatch. Returns false, and leaves `position` alone, for any other.
bool nudge_into_hatch(const Scene *scene, const HeroState *state, Vec *position);

bool is_on_one_way_floor(const Scene *scene, const HeroState *state);
// Whether one-way floors are all that it stands on.
bool can_drop(const Scene *scene, const HeroState *state);

typedef struct {
    int64_t id;
    double offset; // along y, from the hero's top to the ledge
} Ledge;

// `side` is 1 for a wall toward +x, and -1 for one toward -x.

// Finds the top of the wall that a move by `delta` would push at, if the hero's top would pass it.
bool find_passed_ledge(const Scene *scene, const HeroState *state, Vec delta, int side,
                       Ledge *ledge);
// Finds the ledge of a hanging hero, once that has moved by `lag`.
bool find_held_ledge(const Scene *scene, const HeroState *state, Vec lag, int side, Ledge *ledge);
