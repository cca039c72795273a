// A batch of lone heroes, which swept.Players holds.
#pragma once

#include "batch/job.h"
#include "hero/lone.h"

typedef struct {
    HeroState state;
    int64_t frame; // of the world, when the row was last updated or spawned
} HeroRow;

// One update of every row. It reads `rows` and writes `next`, so a failure changes no row.
typedef struct {
    // The call's arguments.
    void *hero_object, *world_object, *rows_object;
    double run, jump, vertical, dash;

    const Hero *hero;
    const HeroRow *rows;
    HeroRow *next;
    int64_t count;
    const World *world; // in which the rows move
    double up;          // 1 or -1
    int64_t frame;      // of the world

    // These stay zero for a world with no tracks and no players.
    TrackFrame tracks;
    int64_t last_motion; // the last frame in which a shape moved, of those that the rows ride
    double longest;      // the sum of the longest motions in those frames
    Ride *rides;         // up to the frame before the last; NULL if no row is further behind

    int64_t out_of_range; // atomic: above 0 if a row has gone too far out
} HeroCall;

// clang-format off
#define HERO_CALL_PARAMETERS                                                                       \
    PARAMETER(HeroCall, "hero", VALUE_OBJECT, hero_object, REQUIRED),                              \
    PARAMETER(HeroCall, "world", VALUE_OBJECT, world_object, REQUIRED),                            \
    PARAMETER(HeroCall, "rows", VALUE_OBJECT, rows_object, REQUIRED)

// The two tables differ only in their names, so one kernel serves both.
#define HERO_INPUT_PARAMETERS(along_x, along_y)                                                    \
    PARAMETER(HeroCall, along_x, VALUE_AXIS, run, POSITIONAL | PER_ROW),                           \
    PARAMETER(HeroCall, "jump", VALUE_BUTTON, jump, POSITIONAL | PER_ROW),                         \
    PARAMETER(HeroCall, along_y, VALUE_AXIS, vertical, POSITIONAL | PER_ROW),                      \
    PARAMETER(HeroCall, "dash", VALUE_BUTTON, dash, POSITIONAL | PER_ROW)

PARAMETER_TABLE(platformer_parameters, HERO_CALL_PARAMETERS, HERO_INPUT_PARAMETERS("run", "vertical"));
PARAMETER_TABLE(top_down_parameters, HERO_CALL_PARAMETERS, HERO_INPUT_PARAMETERS("x", "y"));
// clang-format on

// Sets the call's world and frame. `up` is the world's. Without memory it returns false. Close the
// call whatever the outcome.
bool hero_call_open(HeroCall *call, const World *world, Vec up);
// Carries the rows through any frames of the tracks that came before the last. It reads only the
// call's own copies of the world.
StepStatus hero_call_catch_up(HeroCall *call, const Interrupt *interrupt);
void hero_call_close(HeroCall *call);

// Its context is a HeroCall that has caught up. It lists contacts, sensors, and the rows that are
// crushed.
extern const Kernel hero_kernel;
