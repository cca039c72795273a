// Following a surface that is no floor, up or down, to the next floor. The surface may be any
// number of pieces. Heights are those of contact points, measured along the frame's up.
#pragma once

#include "mover/stride.h"

typedef enum {
    CLIMB_FAILED,  // the body is left wherever it got to, so try a copy of the route first
    CLIMB_PARTWAY, // the walker's distance ran out
    CLIMB_DONE,
} Climb;

// Climbs from the contact `start` to a floor no higher than `highest`.
Climb climb_up(const UpBasis *basis, Route *route, Walker *walker, const Contact *start,
               double highest);

// Descends a steep slope or a ledge, to a floor no lower than `lowest`. When done, `height` is that
// floor's. The bottom of a wedge counts as a floor, at the height of the body's feet.
Climb climb_down(const UpBasis *basis, Route *route, Walker *walker, double lowest, double *height);

INLINE double height_of(const UpBasis *basis, const Contact *contact) {
    return rise_of(basis, contact->point);
}

INLINE double height_of_feet(const UpBasis *basis, const Body *body) {
    return -body_extent(body, vec_negate(basis->up));
}
