// The velocity of a body among moving surfaces: the nearest to its wish that enters none of them.
// A velocity is given as the way that it would take the body in the rest of the frame.
#pragma once

#include "mover/blocks.h"

// A wedge that would squeeze a body out this many times as fast as it closes crushes it instead.
// For a press on a floor, that is one within about 7 degrees of square to its motion.
#define MOST_SQUEEZE 8

// A half-plane of velocities: normal . (way - shift) >= 0.
typedef struct {
    Facet facet;
    const RigidMotion *motion;
    Vec shift; // of the facet, with any depth that it must push the body out of
    Body copy; // as in a Block
    double slop;
} Limit;

typedef struct {
    bool jammed; // no velocity will do
    Vec way;
    // The limits that decide it. In the plane, two fix a velocity and three can rule out all.
    int count;
    Limit limits[3];
    double time; // the share of the way at which the body meets another piece; 1 if it meets none
} Velocity;

// A one-way shape gives way rather than jam the body, and one that moves does so first.
void find_velocity(const Moment *now, Vec wish, Velocity *velocity);
