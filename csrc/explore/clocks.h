// Where the time matters in a search with tracks.
//
// A state competes for its ordinary cell, whatever its frame. Where the phase of a track matters,
// it also competes for a timed cell: its coarse cell, with that phase rounded. So a hero that waits
// there keeps finding new cells for one lap, and tries its moves at each phase. Each clock has
// cells of its own, so their costs add up and do not multiply.
//
// The level is cut into squares of the hero's size, and each lists the clocks that matter in it.
// Those are at first the tracks that pass it. The rest is learned: when a run comes to a track, the
// squares on its way are marked, back to where it could have waited.
#pragma once

#include "explore/reach.h"
#include "explore/visits.h"
#include "world/world.h"

// A state's foothold is one of these, or else the index of the clock whose track it rides.
enum { CANNOT_WAIT = -2, ON_STILL_GROUND = -1 };
enum { NO_CLOCK = -1, NO_MARK = -1 };

// There is one for each track.
typedef struct {
    const Track *track;
    int64_t shape_id;   // of its first shape
    double tick;        // the frames to which its phase is rounded
    int32_t first_mark; // the clocks that matter to its riders
    int32_t stamp;      // the count of marks when it last gained one
    int64_t frame;      // for which the next five hold
    double time;        // in its lap
    Vec point;          // of the track
    uint64_t phase, rough_phase, heading;
    size_t states; // how many have had its timed cells
} Clock;

// A clock that matters in a square.
typedef struct {
    int32_t clock;
    // If this is a clock too, a run has to pass both tracks with no safe place between them. The
    // cell then has both phases, and is only for states that can wait.
    int32_t partner;
    int32_t next;
    bool is_near; // the hero may touch the track's shapes here
    double drift; // for two clocks, as lap_drift() in clocks.c gives it
} Mark;

// All zeros is for a world with no tracks.
typedef struct {
    const Controller *controller;
    World world; // a copy, at the frame that is being played
    int64_t first_frame;
    Vec density;    // squares to a pixel
    List clocks;    // Clock
    List of_shapes; // int32_t: the clock of each tracked shape of the world
    Visits squares; // a value is the first mark, and a rank is as a clock's `stamp`
    List marks;     // Mark
    bool failed;    // memory ran out
} Clocks;

// False without memory. Free it whatever the outcome.
bool clocks_open(Clocks *clocks, const World *world, const Controller *controller);
void clocks_free(Clocks *clocks);
INLINE bool has_clocks(const Clocks *clocks) { return clocks->clocks.count > 0; }

// The functions below are for a world with tracks, and are about the frame that was set last.
void clocks_set_frame(Clocks *clocks, int32_t frame);

INLINE Clock *clock_at(const Clocks *clocks, int32_t index) {
    ASSERT(index >= 0 && (size_t)index < clocks->clocks.count);
    return (Clock *)clocks->clocks.items + index;
}

int32_t foothold_of(const Clocks *clocks, const StateInfo *info);

// Adds the phase of what a state rides to both of its cells. Call it once for each new state.
void add_own_phase(Clocks *clocks, StateInfo *info);

// A cell that a state competes for.
typedef struct {
    uint64_t cell;
    int32_t rank;
    int32_t clock; // whose phase is in the cell, or NO_CLOCK
} Claim;

// Appends a state's timed cells to a list of Claim.
void list_timed_cells(Clocks *clocks, const StateInfo *info, List *claims);

// A cell that tells a state at rest from those with other prospects. It has the phases of the
// tracks that the hero may touch there. Anywhere else it can wait, so the time makes no difference.
uint64_t rest_place(Clocks *clocks, const StateInfo *info);

// The same without any phase. For a rider it is the place on what it rides. This one is not about
// the frame that was set last.
uint64_t timeless_cell(const Clocks *clocks, const RestState *rest);

// If a recorded state has just come near a track, marks the way that it came.
void mark_approach(Clocks *clocks, const Reach *reach, int32_t number);

// Whether a state has gained a timed cell since there were `stamp` marks.
bool has_newer_mark(Clocks *clocks, const StateInfo *info, size_t stamp);
