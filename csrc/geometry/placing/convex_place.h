// Choosing floats for a convex shape in contact with another, so that it is exactly clear of it.
#pragma once

#include "geometry/casts/convex_cast.h"

// A shape that convex_at() can put at any position. For a body whose points are position + offsets,
// `shape` holds the offsets and `origin` is (0, 0). `storage` holds as many points as `shape`.
typedef struct {
    Convex shape;
    Vec origin;
    Vec *storage;
} Movable;

// The result is valid until the next call with this Movable.
INLINE Convex movable_at(const Movable *movable, Vec position) {
    return convex_at(&movable->shape, movable->origin, position, movable->storage);
}

// The coordinate nearest to an axis face of `core` at which another core is clear of it.
double grown_face(Box core, Face face, Radius radius);

// Moves `position` along the unit `normal`, out or in, until the shape rests on that side of
// `other`. The result is exactly clear. With a normal along an axis it is flush with the furthest
// reach of `other` that way, or as nearly so as floats allow. With any other, `position` must be
// near the contact that has this normal, and the gap left is a few ulps of the shape's coordinates.
Vec convex_place(const Movable *movable, Vec position, Vec normal, const Convex *other);

// The direction in which to snap a shape onto a surface that it reached by `delta`. A path along an
// axis stays on that axis, unless it only grazes the surface. For any other it is the normal.
Vec snap_direction(Vec delta, Vec normal);

// As convex_place(), but moving in the snap_direction().
Vec convex_snap(const Movable *movable, Vec position, Vec normal, Vec delta, const Convex *other);

// Places a shape at a hit that did not start inside. The cast began at `start`, and `position` is
// where its path is at the hit's time, as rounded. `other_shift` is how far `other` has moved since
// the cast began.
Vec convex_land(const Movable *movable, Vec start, Vec position, const ExactVec *motion,
                const ImpactTime *time, Vec normal, const Convex *other, Vec other_shift);
