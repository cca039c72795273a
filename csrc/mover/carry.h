// Moving a body with the platform that it rides, and out of the way of those that push it.
#pragma once

#include "mover/mover.h"
#include "world/rigid_motion.h"

// A body that moving shapes may carry or push.
typedef struct {
    Body body;
    // What holds it, moving or not: a floor, a wall that it clings to, or both sides of a wedge.
    int support_count;
    Facet supports[2];
    Vec anchor; // the point of its core that follows a rotating support
    bool crushed;
    bool pinched; // it is left overlapping a moving shape, if only by rounding
    Vec push;     // the normal of the surface that last moved it, or zero
} Rider;

// Finds the widest contact of a body with the shape that has an id. False if they do not touch.
bool find_hold(const Query *query, int64_t id, const Body *body, Contact *hold);

// Call this before the shapes move. It frees the rider from any solid that it overlaps, and finds
// its support. `cling` is the id of a shape that it holds on to, or -1.
void find_rider_support(Query *query, const MotionTable *motions, Vec up, int64_t cling,
                        Rider *rider);

// Where a support that has moved takes its rider. `group` has the shapes that move with it.
Body carried_by_support(const Query *group, const RigidMotion *motion, const Rider *rider);

// Call this after they have moved. Of the rules, it reads `up`, `limit`, `stick`, `step_height`
// and `nudge`. A rotation must be so small that it makes a shape overlap the rider only slightly.
// Unless `log` is NULL, its contacts gain one entry for each moving shape that pushed or crushed
// the body. A support that only carried it is not listed.
void carry_rider(Query *query, const MotionTable *motions, const MoveRules *rules,
                 const MoveLog *log, Rider *rider);

// Slides a body toward a place, as far as it can go.
void slide_toward(const Query *query, Body *body, const Body *goal);

// One row of World.carry: a body that is not a shape of the world.
typedef struct {
    Rider rider;
    Filter filter;
    int64_t cling;
} CarryRow;

// Translates shapes, by one delta or by one each, and carries the rows. It may rewrite `slots`.
// Of the rules, it reads `up`, `step_height` and `nudge`; the rest are the defaults of a move.
// Without memory, it returns false and leaves the world as it was.
bool world_carry(World *world, const MoveRules *rules, int32_t *slots, int32_t count,
                 const Vec *deltas, int stride, CarryRow *rows, int64_t row_count);
