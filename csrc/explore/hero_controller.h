// A built-in hero as a controller.
#pragma once

#include "explore/controller.h"
#include "hero/hero.h"

// A hero's state, with the part of its history that decides which cell it goes in.
typedef struct {
    HeroState hero;
    int8_t steering, vertical_steering; // the `run` and the `vertical` of the last input
    // Since it last stood, it has left a wall, a ladder, a zone or a moving shape, or jumped or
    // dashed in the air. Such a flight can begin at any height, so there are too many of them for
    // fine cells.
    bool needs_coarse_cells;
    // A moving shape has shifted it since it last ran into a still wall, so it may be at any
    // offset. It then has wider columns of its own, and displaces no state that a wall has lined up
    // with a gap.
    bool is_shifted;
} SearchState;

// An input's number is that of its run, plus 3 if jump is down, plus 6 times that of its vertical,
// plus 18 if dash is down. A top-down hero has no jump, and so 3 and 9 in place of 6 and 18. The
// numbers 0, 1 and 2 stand for 0, 1 and -1.
enum { PLATFORM_INPUTS = 36, TOP_DOWN_INPUTS = 18 };

// A shape that is gone once all of its locks are open.
typedef struct {
    int64_t id;
    Locks locks;
} Door;

// The level as the controller takes it. All is borrowed.
typedef struct {
    const World *world, *triggers;
    Vec up;                 // the world's
    int64_t first_boundary; // the shapes with ids from this on are the sides of the level
    const Door *doors;      // each of the world's shapes is listed at most once
    size_t door_count;
} HeroLevel;

// NULL without memory. The hero is borrowed.
Controller *hero_controller_new(const Hero *hero, const HeroLevel *level);
// It may be NULL.
void hero_controller_free(Controller *controller);

// Describes a state that no step led to.
void hero_controller_describe(Controller *controller, const SearchState *search, StateInfo *info);
