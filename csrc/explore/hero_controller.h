// A built-in hero as a controller.
#pragma once

#include "explore/controller.h"
#include "hero/hero.h"

// A hero's state, with the part of its history that decides which cell it goes in.
typedef struct {
    HeroState hero;
    int8_t steering, vertical_steering; // the `run` and the `vertical` of the last input
    // Since it last stood, it has left a wall, a ladder or a zone, or jumped or dashed in the air.
    // Such a flight can begin at any height, so there are too many of them for fine cells.
    bool needs_coarse_cells;
} SearchState;

// An input's number is that of its run, plus 3 if jump is down, plus 6 times that of its vertical,
// plus 18 if dash is down. A top-down hero has no jump, and so 3 and 9 in place of 6 and 18. The
// numbers 0, 1 and 2 stand for 0, 1 and -1.
enum { PLATFORM_INPUTS = 36, TOP_DOWN_INPUTS = 18 };

enum { RECENT_RELEASES = 4096 };

typedef struct {
    Controller controller; // first
    Scene scene;
    Buttons buttons[PLATFORM_INPUTS];
    double jump_speed;
    Nearby nearby; // the shapes around the state that is being expanded
    int32_t slots[GATHER_CAPACITY];
    Query blockers;                     // those shapes, as a query for the mover
    uint64_t releases[RECENT_RELEASES]; // a cache of cells in which a jump has been cut short
} HeroController;

// `up` is the y of the world's up, 1 or -1. The shapes with ids from `first_boundary` on are the
// sides of the level.
void hero_controller_open(HeroController *self, const Hero *hero, const World *world, double up,
                          int64_t first_boundary);

// Describes a state that no step led to.
void hero_controller_describe(HeroController *self, const SearchState *search, StateInfo *info);
