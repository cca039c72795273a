// The interface between the search and the character that it plays. It mirrors the controller that
// a user writes in Python, and the built-in heroes implement it too.
#pragma once

#include "geometry/vec.h"

// A set of locks, with a bit for each pair of a key and a door.
typedef uint64_t Locks;
enum { MOST_LOCKS = 64 };
INLINE bool locks_include(Locks all, Locks part) { return (part & ~all) == 0; }

// What the search needs to know about a state, whose bytes it cannot read.
typedef struct {
    Box box; // the character's core, without the controller's radius
    // States in one cell count as equivalent. A state is expanded only if its rank is lower than
    // that of every earlier state in its cell, which keeps the search finite.
    uint64_t cell;
    int32_t rank;
    bool in_transit;   // the last input is making progress, though perhaps within one cell
    bool is_grounded;  // the cells of such states are fine enough for searches to share results
    bool is_at_rest;   // it is grounded and has no speed to lose, so a trap search starts here
    bool hit_boundary; // a side of the level that is a wall blocked the last step
    // The rest is set only in a world with tracks.
    bool can_wait;   // it can stay on what it stands on or holds
    bool is_waiting; // it does, with no input and no speed
    // Near a track, a cell is kept for each phase too, so it has to be a coarser one. This has the
    // size of that cell, and the hash of all else that is in it, which is not yet the position.
    int32_t coarse_rank;
    uint64_t coarse_tag;
    Vec coarse_density;
    int64_t carrier_id; // of the tracked shape that it rides, or -1
} StateInfo;

typedef enum {
    STEP_MADE,
    STEP_KILLS,
    STEP_REJECTED, // a path through this step would not replay in a game, so it is left out
    STEP_FAILED,   // an error, which ends the search
} StepOutcome;

// How the search came to a state.
typedef struct {
    int input;       // the last one
    int32_t changes; // how often the input changes on the way; of two equal states, fewer win
    bool repeats;    // the state must go on with that input
    bool is_timed;   // the phase of a track matters where it is
} Arrival;

// A state is plain bytes, aligned as a double.
typedef struct Controller Controller;
struct Controller {
    size_t state_size; // a multiple of 8
    int input_count;   // at most MOST_INPUTS
    double radius;
    bool resizes;      // the size of its box can change
    bool has_tracks;   // its world does
    uint64_t searches; // counts the searches, so that a controller's cache can tell them apart
    // These three are set only for a built-in hero.
    Vec span;     // the size of its box, with its radius
    double speed; // its top speed
    Vec run_up;   // the room that it needs beside a track to wait in, and to reach that speed

    // Opens the doors of some locks, shuts the others, and sets the frame in which the next starts
    // and steps end. Frames are counted from the world's own. False on an error.
    bool (*enter)(Controller *self, Locks open, int32_t frame);
    StepOutcome (*start)(Controller *self, Vec position, void *state, StateInfo *info);
    // Fills `inputs` with those worth trying from a state, and returns their count. It is called
    // before the steps from that state. For a state that repeats, it lists just that input.
    int (*choose)(Controller *self, const void *state, Arrival arrival, uint16_t *inputs);
    // Plays one frame. `next` is valid until the next step with this input, unless it is kept.
    StepOutcome (*step)(Controller *self, const void *state, int input, void *next,
                        StateInfo *info);
    // Makes a state valid for as long as the controller is. NULL if every state already is.
    bool (*keep)(Controller *self, void *state);
};

enum { MOST_INPUTS = UINT16_MAX };

// Mixes a word into a cell's hash. Two cells whose hashes collide are merged. That can make the
// search miss a state, but every path that it does find is still real.
INLINE uint64_t cell_with(uint64_t cell, uint64_t word) {
    cell = (cell ^ word) * UINT64_C(0x9E3779B97F4A7C15);
    cell = (cell ^ (cell >> 32)) * UINT64_C(0xD6E8FEB86659FD93);
    return cell ^ (cell >> 32);
}

// The column or row of a coordinate, given how many there are to a pixel.
//
// The conversion to an integer rounds toward zero, so an offset keeps the value positive. The clamp
// prevents overflow, and merges only cells that are far beyond any level.
INLINE uint64_t count_cells(double value, double density) {
    return (uint64_t)(int64_t)clamp((value * density) + 0x1p30, -0x1p62, 0x1p62);
}

// `tag` is the rest of the key.
INLINE uint64_t cell_of_indices(uint64_t column, uint64_t row, uint64_t tag) {
    return cell_with((tag * UINT64_C(0xFF51AFD7ED558CCD)) + (row * UINT64_C(0xC2B2AE3D27D4EB4F)),
                     column);
}

// `density` is how many cells there are to a pixel, on each axis.
INLINE uint64_t cell_at(Vec position, Vec density, uint64_t tag) {
    return cell_of_indices(count_cells(position.x, density.x), count_cells(position.y, density.y),
                           tag);
}
