// One leg along a facet, for a body that walks.
#pragma once

#include "mover/route.h"
#include "mover/up_basis.h"

// The distance that a body has left to walk. A floor is charged by its length. The side of a step
// is charged only by its horizontal extent, so that a step takes no speed from a run.
typedef struct {
    int side;
    double remaining;
    double goal; // the run of the body's position, if the rest is level
} Walker;

INLINE double run_so_far(const UpBasis *basis, const Route *route) {
    return run_of(basis, body_position(&route->body));
}

INLINE Walker walker_for(const UpBasis *basis, const Body *body, double run) {
    return (Walker){sign_of(run), fabs(run), run_of(basis, body_position(body)) + run};
}

// A walker with no limit on its distance, for probing a climb to its end.
INLINE Walker unbounded_walker(int side) {
    return (Walker){side, INFINITY, copysign(INFINITY, side)};
}

// Updates the distance left, after a move that is charged only by its horizontal extent.
INLINE void count_level_way(const UpBasis *basis, const Route *route, Walker *walker) {
    walker->remaining = greater((walker->goal - run_so_far(basis, route)) * walker->side, 0);
}

typedef struct {
    const Contact *track;
    Body target;
    double length;
    bool last;      // it uses up the walker's distance
    Vec end_normal; // on an arc
} Stride;

// Plans a stride along a track, to the end of its facet or of the walker's distance, but no further
// than `longest`.
Stride plan_stride(const UpBasis *basis, const Body *body, const Walker *walker,
                   const Contact *track, double longest);

// Moves the body as far along the stride as it can go. `step_height` is for one-way floors, as in
// OneWayEnds.
void take_stride(const UpBasis *basis, Route *route, Walker *walker, const Stride *stride,
                 double step_height, Leg *leg);

// Moves just far enough past a corner to be supported by the track, or horizontally if there is
// none.
void pass_corner(const UpBasis *basis, Route *route, Walker *walker, const Contact *track,
                 Leg *leg);

// arcs.c, for stride.c

Stride plan_arc_stride(const UpBasis *basis, const Body *body, const Walker *walker,
                       const Contact *arc, double longest);
// Moves the body, and returns the length of the arc that it covered. It pauses short of an obstacle
// that is not yet near. `step` is as in OneWayEnds.
double cast_arc_stride(Route *route, const Stride *stride, int side, Vec step, Leg *leg);
