// A lone hero, which is no body of its world: a state of the level search, or a row of a batch. It
// moves to the same bits as a player that is alone in the world, and changes nothing there.
#pragma once

#include "hero/frame.h"
#include "step/track_frame.h"

// A ride in which nothing has happened yet.
INLINE Ride ride_from(const HeroState *state) { return (Ride){.position = state->position}; }

// Adds one frame of the tracks to a ride: they carry, push or crush the hero's body.
StepStatus hero_carry(const HeroSettings *hero, const TrackFrame *tracks, const HeroState *state,
                      Ride *ride);

// Ends a ride, in which the shapes have made `motions`, which may be NULL. It sets the scene's
// motions, and brings the state up to date for hero_plan().
StepStatus hero_end_ride(Scene *scene, const MotionTable *motions, HeroState *state, Ride *ride);

// A whole ride of one frame. The scene is open on `tracks->after`, and has selected the state.
StepStatus hero_ride_tracks(Scene *scene, const TrackFrame *tracks, HeroState *state, Ride *ride);

// Plays the frame that follows a ride. The log's lists start empty.
StepStatus lone_hero_update(Scene *scene, HeroState *state, const Ride *ride,
                            const Buttons *buttons, const MoveLog *log, Move *move);

// Frees a new hero from any solid at its position, and starts it there. STEP_REFUSED if there is no
// room.
StepStatus lone_hero_spawn(Scene *scene, HeroState *state, Vec position);
