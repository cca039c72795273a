// The core of a body that is no box: a convex outline, as offsets from its position.
#pragma once

#include "geometry/shapes/convex.h"

typedef struct {
    int count;
    Box bounds;
    double thickness; // its least width in any direction
    Vec points[MOST_CORE_POINTS];
} Hull;

// From 1 to MOST_CORE_POINTS points, in either winding. They may repeat or lie in line. False if
// their outline is not convex.
bool hull_init(Hull *hull, const Vec *points, int count);

// The core of a body or a cast, grown. With a hull, `box` is only the point that is its position.
INLINE Convex convex_of_core(Box box, const Hull *hull, double radius,
                             Vec storage[MOST_CORE_POINTS]) {
    if (!hull) return convex_of_box(box, radius, storage);
    return convex_at(&(Convex){hull->points, hull->count, radius}, (Vec){0, 0}, box.min, storage);
}

// The bounds of that core, without the radius.
INLINE Box bounds_of_core(Box box, const Hull *hull) {
    return hull ? box_shift(hull->bounds, box.min) : box;
}
