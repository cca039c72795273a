// What a frame of input does to a hero. A game and the level search both call these functions,
// which is why a path that the search finds replays in the game.
//
// A frame has three parts: hero_plan(), a move by the mover, and hero_finish().
#pragma once

#include "mover/mover.h"

enum { CATEGORY_BITS = 32 };

// Lengths are in pixels, and times in frames. A limit that does not apply is infinite.
typedef struct {
    bool top_down; // it has only a size, a radius, a speed, a mask and a nudge
    Vec size;
    double radius, run_speed;
    double acceleration, air_acceleration;
    double jump_height, min_jump_height, gravity, max_fall;
    int32_t coyote_frames, buffer_frames, air_jumps;
    double wall_slide;
    bool wall_jumps;
    double wall_jump_speed, wall_jump_height;
    int32_t wall_jump_frames;
    bool crouches, drops_through;
    Vec crouch_size;
    uint32_t mask, ladders, springs;
    double climb_speed;
    double spring_heights[CATEGORY_BITS];
    double step_height;
    SlopeLimit limit;
    Vec nudge;
} Hero;

// Vertical motion under gravity. While it is rising, `frames` of its `all_frames` are left. While
// it is falling, `frames` counts the frames of the fall so far.
typedef struct {
    double height, risen; // the whole rise, and the part of it that is done
    double min_height;    // letting go of jump ends the rise only above this
    double first_fall;    // the downward speed that the fall began with
    int32_t frames, all_frames;
    bool rising;
} Trajectory;

enum { WALL_ON_LEFT = 1, WALL_ON_RIGHT = 2 };

// A hero between two frames.
typedef struct {
    Vec position;
    Vec velocity; // the last frame's delta, without the parts that contacts blocked
    double run;   // its own speed along x
    double drift; // the speed along x of its last platform, which it keeps in the air
    Trajectory trajectory;
    int64_t floor_id;
    // Frames that are left of coyote time, of the jump buffer, and of ignoring the `run` input.
    int32_t coyote_left, buffer_left, lock_left;
    int32_t air_jumps_made;
    uint8_t walls; // the WALL_ON_ flags of the walls that it can slide on or jump off
    bool on_floor, by_ladder, holds_jump, crouching, climbing;
} HeroState;

// What is pressed in a frame. A top-down hero has its x in `run`, and its y in `vertical`.
typedef struct {
    int run, vertical; // -1, 0 or 1
    bool jump;
} Buttons;

// A hero in a world.
typedef struct {
    const Hero *hero;
    const World *world;
    Filter filter;
    MoveRules rules;
    int64_t first_boundary; // shapes from this id on block it, but allow no wall slide or wall jump
    // Caches for a caller that makes several moves from one place. `blockers` is a query of the
    // nearby solids, or NULL. `open_air` is a region that has no shape in it, or EMPTY_BOX.
    Query *blockers;
    Box open_air;
} Scene;

// `up` is the y of the world's up, which is 1 or -1.
Scene scene_of(const Hero *hero, const World *world, double up);

INLINE Body hero_body(const Hero *hero, const HeroState *state) {
    return body_shaped(body_at(state->position, state->crouching ? hero->crouch_size : hero->size),
                       hero->radius, NULL);
}

INLINE bool hero_is_grounded(const HeroState *state) {
    return state->on_floor && !state->trajectory.rising;
}

INLINE bool hero_grips_walls(const Hero *hero) {
    return hero->wall_jumps || hero->wall_slide < INFINITY;
}

typedef enum { NO_JUMP, FLOOR_JUMP, LADDER_JUMP, WALL_JUMP, AIR_JUMP } JumpKind;

// The jump that would begin in the next frame if jump were down.
JumpKind hero_next_jump(const Hero *hero, const HeroState *state);

// The move that a frame asks for.
typedef struct {
    Vec start, delta;
    bool drop_through;
    JumpKind jump;
    bool rises, was_on_floor;
} Plan;

// The functions below that return a bool return false if memory runs out.

// Puts the hero in a place, and finds what is around it there. It keeps its speed.
bool hero_place(const Scene *scene, HeroState *state, Vec position);
// Sets the velocity. A component that is unchanged is left alone, so a jump in progress goes on.
void hero_set_velocity(const Scene *scene, HeroState *state, Vec velocity);

// `carried` is how far its floor has taken it since the last frame. A crouch changes the state's
// position and size, and the move begins from there.
Plan hero_plan(const Scene *scene, HeroState *state, const Buttons *buttons, Vec carried);
// Makes the planned move, treating the world's bodies as static.
void hero_move(const Scene *scene, const HeroState *state, const Plan *plan, const MoveLog *log,
               Move *move);
// Updates the state from the move's result, and applies ladders and springs.
bool hero_finish(const Scene *scene, HeroState *state, const Plan *plan, const Move *move);
