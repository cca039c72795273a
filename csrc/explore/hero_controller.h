// A built-in hero as a controller.
#pragma once

#include "explore/controller.h"
#include "hero/hero.h"

// A hero's state, with what the search notes of how it came about.
typedef struct {
    HeroState hero;
    int steering; // the `run` of the last input
    bool is_free; // it has left a wall or a ladder, or jumped in the air, since it last stood
} SearchState;

// An input's number is that of its run, plus 3 if jump is down, plus 6 times that of its vertical.
// A top-down hero has no jump, and 3 in place of 6. The numbers 0, 1 and 2 stand for 0, 1 and -1.
enum { PLATFORM_INPUTS = 18 };

enum { RECENT_RELEASES = 4096 };

typedef struct {
    Controller controller; // first
    Scene scene;
    Buttons buttons[PLATFORM_INPUTS];
    double jump_speed;
    Nearby nearby; // the shapes around the state whose steps are being made
    int32_t slots[GATHER_CAPACITY];
    Query blockers;                     // the same, as the mover takes them
    uint64_t releases[RECENT_RELEASES]; // cells in which a jump has lately been cut short
} HeroController;

// The world has y down. Its shapes from `first_boundary` on are the sides of the level.
void hero_controller_open(HeroController *self, const Hero *hero, const World *world,
                          int64_t first_boundary);
