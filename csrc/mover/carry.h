// Moving a body with the platforms that it rides, and out of the way of those that push it.
#pragma once

#include "mover/mover.h"

// How a shape has just moved. It turned about `pivot`, and then went by `delta`.
typedef struct {
    Vec delta;
    bool turns;
    Vec pivot;
    Vec spin; // where the turn takes (1, 0)
} Drive;

INLINE Vec drive_turn(const Drive *drive, Vec v) {
    Vec s = drive->spin;
    return drive->turns ? (Vec){(v.x * s.x) - (v.y * s.y), (v.x * s.y) + (v.y * s.x)} : v;
}

// How far it takes a point.
INLINE Vec drive_shift(const Drive *drive, Vec point) {
    if (!drive->turns) return drive->delta;
    Vec arm = vec_sub(point, drive->pivot);
    return vec_add(drive->delta, vec_sub(drive_turn(drive, arm), arm));
}

// Which shapes move, and how. It is the first member of whatever it needs to know.
typedef struct Traffic Traffic;
struct Traffic {
    const Drive *(*drive_of)(const Traffic *traffic, const Shape *shape); // NULL for a still one
    double longest; // on either axis, of the shifts that can matter to the body at hand
};

typedef struct {
    Body body;
    // What it rides on, which may be still: a floor, a wall that it clings to, or a wedge's sides.
    int seat_count;
    Facet seats[2];
    Vec anchor; // the point of its core that goes round with a seat that turns
    bool crushed;
    bool pinched; // it is left in something that moves, if only by rounding
    Vec push;     // the normal of what last moved it, or zero
} Rider;

// Finds the widest contact of a body with the shape that has an id. False if they do not touch.
bool find_hold(const Query *query, int64_t id, const Body *body, Contact *hold);

// Before the shapes move: frees the rider, and finds its seat. `cling` is an id, or -1.
void board(Query *query, const Traffic *traffic, Vec up, int64_t cling, Rider *rider);

// After they have moved. Of the rules, it reads `up`, `step_height` and `nudge`. A turn must be so
// small that it makes a shape overlap the rider only slightly.
void transport(Query *query, const Traffic *traffic, const MoveRules *rules, Rider *rider);

// Slides a body toward a place, as far as it can go.
void slide_toward(const Query *query, Body *body, const Body *goal);

// A body that is not in the world.
typedef struct {
    Rider rider;
    Filter filter;
    int64_t cling;
} Passenger;

// Translates shapes, by one delta or by one each, and moves the passengers. It may rewrite `slots`.
// Without memory, false and the world is as it was.
bool world_carry(World *world, const MoveRules *rules, int32_t *slots, int32_t count,
                 const Vec *deltas, int stride, Passenger *passengers, int64_t passenger_count);
