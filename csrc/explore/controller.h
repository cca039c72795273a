// All that the search knows of what it plays. It mirrors the controller that a user writes in
// Python, and the built-in heroes are controllers like any other.
#pragma once

#include "geometry/vec.h"

// What a controller says of a state.
typedef struct {
    Box box; // its core, which the controller's radius grows
    // States in one cell are alike, so one goes on only if its rank is lower than any before it.
    uint64_t cell;
    int32_t rank;
    bool lingers;     // it is on its way somewhere, though it may take frames to leave its cell
    bool is_foothold; // it is at rest, so it can stand for a place in the search for traps
    bool leans;       // a side of the level has held it back
} Sight;

typedef enum {
    STEP_MADE,
    STEP_KILLS,
    STEP_VOID,   // it leads to no state that a path can use
    STEP_FAILED, // the search must stop
} StepOutcome;

// A state is plain bytes, aligned as a double.
typedef struct Controller Controller;
struct Controller {
    size_t state_size; // a multiple of 8
    int input_count;   // at most MOST_INPUTS
    double radius;
    bool resizes;      // its box is not always of one size
    uint64_t searches; // how many have begun, so that it can tell one from the next
    double sky;        // how far above the level it plays on, since it will come down

    StepOutcome (*start)(Controller *self, Vec position, void *state, Sight *sight);
    // Fills `inputs` with those worth trying, and gives their count. It is called before the steps
    // from a state. If `only` is not -1, that input is the one that is wanted.
    int (*choose)(Controller *self, const void *state, int only, uint16_t *inputs);
    // One frame. `next` lasts until the next choose(), unless it is kept.
    StepOutcome (*step)(Controller *self, const void *state, int input, void *next, Sight *sight);
    // Makes a state last as long as the controller. NULL if they all do.
    bool (*keep)(Controller *self, void *state);
};

enum { MOST_INPUTS = UINT16_MAX };

// Adds a word to a cell's hash. Two cells that collide are taken for one, which could cost the
// search a state, but never a proof.
INLINE uint64_t cell_with(uint64_t cell, uint64_t word) {
    cell = (cell ^ word) * UINT64_C(0x9E3779B97F4A7C15);
    cell = (cell ^ (cell >> 32)) * UINT64_C(0xD6E8FEB86659FD93);
    return cell ^ (cell >> 32);
}
