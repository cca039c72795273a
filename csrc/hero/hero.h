// What a frame of input does to a hero. A game and the level search both play it from here.
//
// A frame has three parts: hero_plan(), a move by the mover, and hero_finish(). Where shapes move,
// hero_catch_up() comes before them (hero/drift.h). None of them changes the world.
#pragma once

#include "hero/settings.h"
#include "mover/mover.h"
#include "world/rigid_motion.h"

#define DECLARE_STATE(type, name, role, condition) type name;

// A hero between two frames.
typedef struct {
    HERO_STATE(DECLARE_STATE)
} HeroState;

// The input of a frame. A top-down hero has its x in `run`, and its y in `vertical`.
typedef struct {
    double run, vertical; // from -1 to 1
    bool jump, dash;
} Buttons;

// A hero in a world. It may point into itself, so it cannot be copied.
typedef struct {
    const HeroSettings *hero; // those that apply in `zones`
    const Hero *whole;
    uint32_t zones;
    const World *world;
    const MotionTable *motions; // of the shapes in this frame, or NULL if none has moved
    Filter filter;
    MoveRules rules;
    int64_t first_boundary; // shapes from this id on block it, but give it nothing to hold
    // For several moves from one place: what blocks it nearby, or else NULL, and a region that
    // is_open_air_around() holds for, or else EMPTY_BOX.
    Query *blockers;
    Box open_air;
    HeroSettings in_zones; // set only while `zones` is not 0
} Scene;

// `up` is the y of the world's up, which is 1 or -1.
void scene_open(Scene *scene, const Hero *hero, const World *world, double up);

void scene_change_zones(Scene *scene, uint32_t zones);
// Selects the settings for a state's zones. Call it before any other function takes a state that
// is not the one that the scene last played.
INLINE void scene_select(Scene *scene, const HeroState *state) {
    if (RARELY(state->zones != scene->zones)) scene_change_zones(scene, state->zones);
}

INLINE Body hero_body(const HeroSettings *hero, const HeroState *state) {
    return body_shaped(body_at(state->position, state->crouching ? hero->crouch_size : hero->size),
                       hero->radius, NULL);
}

// Whether it holds a ladder or a ledge.
INLINE bool hero_holds_on(const HeroState *state) {
    return state->mode == CLIMBING || state->mode == HANGING;
}

INLINE bool hero_is_in_air(const HeroState *state) {
    return !state->on_floor && !hero_holds_on(state);
}

// Whether a held jump button would keep it from a jump that it could otherwise make.
INLINE bool hero_needs_fresh_press(const HeroSettings *hero, const HeroState *state) {
    if (state->on_floor) return !hero->repeat_jump && !state->trajectory.rising;
    return state->air_jumps_made < hero->air_jumps || hero_holds_on(state) ||
           state->hold_coyote_left > 0 || (state->walls && hero->wall_jumps) ||
           (state->coyote_left > 0 && !hero->repeat_jump);
}

typedef enum { NO_JUMP, FLOOR_JUMP, HOLD_JUMP, WALL_JUMP, AIR_JUMP } JumpKind;

// The jump that would begin in the next frame if jump were down.
JumpKind hero_next_jump(const HeroSettings *hero, const HeroState *state);

// Whether a dash would begin in the next frame if its button were down.
INLINE bool hero_can_dash(const HeroSettings *hero, const HeroState *state) {
    return hero->dash.frames > 0 && !state->holds_dash && !state->dash_used &&
           state->mode != DASHING;
}

// The move that a frame asks for.
typedef struct {
    Vec start, delta;
    Vec own;          // the delta without the wind, and without any drift that it has yet to make
    int64_t ledge_id; // of the ledge that the move ends at, or -1
    JumpKind jump;
    bool drop_through, rises, was_on_floor;
} Plan;

// The functions that return a bool return false for want of memory.

// The state of a hero that has just been spawned.
bool hero_start(Scene *scene, HeroState *state, Vec position);
// Puts the hero in a place, and finds what is around it there. It keeps its speed.
bool hero_place(Scene *scene, HeroState *state, Vec position);
// The same for a hero that a shape has moved there, which keeps its coyote time and its ledge.
bool hero_displace(Scene *scene, HeroState *state, Vec position);

// In the air it includes the drift. Otherwise it is relative to the floor, ladder or ledge.
INLINE Vec hero_velocity(const HeroState *state) {
    return hero_is_in_air(state) ? vec_add(state->velocity, state->drift) : state->velocity;
}
// A component that is NaN is left as it is.
void hero_set_velocity(const Scene *scene, HeroState *state, Vec velocity);

// `lag` is the part of this frame's drift that the hero has yet to make. A change of stance moves
// the state's position, and the move begins from there.
void hero_plan(const Scene *scene, HeroState *state, const Buttons *buttons, Vec lag, Plan *plan);
// The planned move, with the world's bodies taken as still.
void hero_move(const Scene *scene, const HeroState *state, Vec delta, bool drop_through,
               const MoveLog *log, Move *move);
// `contacts` are those of the move, as ListEntry.
bool hero_finish(Scene *scene, HeroState *state, const Plan *plan, const Move *move,
                 const List *contacts);

// A move that only tests where the hero would end up.
Move hero_try_move(const Scene *scene, const HeroState *state, Vec delta, bool drop_through);
