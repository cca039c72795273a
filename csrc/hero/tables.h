// The table of a hero's settings, and the table of its state.
//
// Each makes a struct here. csrc/python/hero_values.c reads both to convert their values, and
// csrc/explore/cells.c reads the second to make the search's key. Lengths are in pixels, and times
// in frames.
#pragma once

#include "geometry/vec.h"

enum { CATEGORY_BITS = 32 };

typedef struct {
    double speed, height;
    int32_t frames;
} WallJump;

typedef struct {
    double speed;
    int32_t frames;
} Dash;

typedef struct {
    double by_bit[CATEGORY_BITS];
} SpringHeights;

// A row has the type, the name of the field in Python, and the value that stands for None there.
// hero_settings_resolve() replaces the zeros that mean "the same as another setting".
#define HERO_SETTINGS(X)                                                                           \
    X(Vec, size, 0)                                                                                \
    X(double, radius, 0)                                                                           \
    X(double, run_speed, 0)                                                                        \
    X(double, speed, 0) /* only a top-down hero has it */                                          \
    X(double, acceleration, INFINITY)                                                              \
    X(double, air_acceleration, 0)                                                                 \
    X(double, jump_height, 0)                                                                      \
    X(double, min_jump_height, 0)                                                                  \
    X(double, gravity, 0)                                                                          \
    X(double, fall_gravity, 0)                                                                     \
    X(double, max_fall, INFINITY)                                                                  \
    X(double, air_jumps, 0) /* may be infinite */                                                  \
    X(int16_t, coyote_frames, 0)                                                                   \
    X(int16_t, buffer_frames, 0)                                                                   \
    X(bool, repeat_jump, 0)                                                                        \
    X(bool, drop_through, 0)                                                                       \
    X(bool, ledge_grab, 0)                                                                         \
    X(double, wall_slide, INFINITY)                                                                \
    X(WallJump, wall_jump, -1)                                                                     \
    X(Dash, dash, 0)                                                                               \
    X(Vec, crouch_size, -1)                                                                        \
    X(Vec, wind, 0)                                                                                \
    X(uint32_t, mask, 0)                                                                           \
    X(uint32_t, sense, 0)                                                                          \
    X(uint32_t, ladders, 0)                                                                        \
    X(double, climb_speed, 0)                                                                      \
    X(double, step_height, 0)                                                                      \
    X(double, max_slope, 0)                                                                        \
    X(Vec, nudge, 0)                                                                               \
    X(SpringHeights, springs, 0)

// What moves the hero. A top-down hero is GROUNDED unless it dashes. Pickles store these numbers.
enum { GROUNDED, AIRBORNE, CLIMBING, HANGING, DASHING, MODE_COUNT };

enum { WALL_ON_LEFT = 1, WALL_ON_RIGHT = 2 };

// Vertical motion under gravity. Either it is rising, with `frames` left of `all_frames`, or it has
// fallen for `frames`.
typedef struct {
    double height, risen; // of the whole rise, and so far
    double min_height;    // letting go of jump ends the rise only above this
    double first_fall;    // the downward speed that the fall began with
    int32_t frames, all_frames;
    bool rising;
} Trajectory;

// A row has the type, the name that pickles store, its part in the search's key, and a condition on
// `hero` and `state`.
//
// - EXACT: two states that differ in it are never merged, where the condition holds.
// - DIRECTION: the same for a vector, by the signs of its components.
// - ROUNDED: cells.c puts it in a state's cell or rank by a rule of its own.
// - LEFT_OUT: no move that the search tries depends on it, for the reason given.
//
// Speeds are relative to `drift`, which is the velocity of what the hero last stood on or held.
#define HERO_STATE(X)                                                                              \
    X(Vec, position, ROUNDED, true)                                                                \
    X(Vec, velocity, ROUNDED, true) /* its last delta without wind, after the contacts */          \
    X(double, run, ROUNDED, true)   /* the speed along x that it steers */                         \
    X(Trajectory, trajectory, ROUNDED, true)                                                       \
    X(Vec, drift, ROUNDED, true)                                                                   \
    X(Vec, heading, DIRECTION,                                                                     \
      state->mode == DASHING)            /* a unit vector; top-down, where it faces */             \
    X(int64_t, floor_id, LEFT_OUT, true) /* the position decides it */                             \
    X(int64_t, hold_id, LEFT_OUT, true)  /* its ladder, ledge or wall; read only for a velocity */ \
    X(uint32_t, zones, EXACT, true)      /* the categories of those that it is in */               \
    X(int16_t, coyote_left, EXACT, !state->on_floor)                                               \
    /* The same after a wall, a ladder or a ledge. `coyote_walls` is 0 for the last two. */        \
    X(int16_t, hold_coyote_left, EXACT, !state->walls)                                             \
    X(uint8_t, coyote_walls, EXACT, !state->walls && state->hold_coyote_left)                      \
    X(int16_t, buffer_left, LEFT_OUT, true) /* the search presses jump in the frame itself */      \
    X(int16_t, lock_left, ROUNDED, true)    /* frames in which it cannot steer */                  \
    X(int16_t, dash_left, EXACT, true)                                                             \
    X(int16_t, air_jumps_made, EXACT, true)                                                        \
    X(uint8_t, mode, EXACT, true)                                                                  \
    X(uint8_t, walls, EXACT, true)                                                                 \
    X(bool, on_floor, ROUNDED, true)                                                               \
    X(bool, by_ladder, LEFT_OUT, true) /* the position decides it */                               \
    X(bool, crouching, EXACT, true)                                                                \
    X(bool, faces_left, EXACT, state->mode == HANGING) /* a dash is tried in every direction */    \
    X(bool, holds_jump, EXACT, hero_needs_fresh_press(hero, state))                                \
    X(bool, holds_dash, EXACT, true)                                                               \
    X(bool, dash_used, EXACT, true)                                                                \
    X(bool, in_spring, EXACT, true)          /* it still touches the spring that threw it */       \
    X(bool, velocity_is_set, LEFT_OUT, true) /* only the game sets a velocity */
