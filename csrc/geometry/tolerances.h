// Every tolerance, with its reason. None of them decides a cast, and none permits an overlap. They
// bound how far rounding may have moved a result, and so how far a repair may move it back.
//
// `scale` is the largest magnitude among the coordinates that went into a result, and `slop` is the
// contact_slop() at that scale. The error bounds of the exact predicates are not tolerances, and
// are derived where they are used.
#pragma once

#include "geometry/vec.h"

// A body within this distance of a surface or a vertex is in contact with it. A point placed on a
// slope is up to an ulp off on each axis, a body's far side is rounded once more, and the ends of a
// slope that was cut into pieces are rounded too. That makes 4 ulps, which is doubled for safety.
INLINE double contact_slop(double scale) { return 8 * ulp(scale); }

// The error that is allowed in a contact's gap on a flat facet, so that it can be found quickly.
INLINE double gap_error(double slop) { return slop / 16; }

// A blocked leg does not move if the body is already this near to the surface. Such a gap always
// counts as a contact, even on an arc, whose gap may be two ulps off. So a floor that blocks a body
// also supports it.
INLINE double sure_contact(double slop) { return 0.75 * slop; }

// A leg along a surface ignores obstacles that rise no more than this above it, because each of its
// ends may be off by the contact slop. Two positions closer than this count as the same.
INLINE double skin(double scale) { return 2 * contact_slop(scale); }

// At an angle A from a point of tangency, an arc of radius R is R A^2 / 2 below its tangent. Both
// may be off by the contact slop, so they count as one surface while R A^2 is at most this.
INLINE double arc_slop(double slop) { return 4 * slop; }

// The deepest overlap that rounding explains: a leg may end a skin deep in an obstacle, and a
// contact with a slope is found from a rounded time. A deeper overlap is a real one.
INLINE double repair_limit(double scale) { return 4 * skin(scale); }

// The margin of a search for the shapes that a repair might run into.
INLINE double search_margin(double scale) { return 2 * repair_limit(scale); }

// A box this thin is degenerate: a repair could move it right across a surface, from either side.
INLINE double degenerate_size(double scale) { return 2 * search_margin(scale); }

// The margin of the one tree lookup that serves a whole query. It is at least twice the search
// margin, and needs no ulp() in a batch's inner loop.
INLINE double lookup_margin(double scale) { return (0x1p-44 * scale) + DBL_MIN; }

// The longest repair in a wedge, which magnifies rounding by the inverse of its angle. A wedge that
// is sharper than 1 in 64, about a degree, counts as a slot with no bottom to rest on.
INLINE double wedge_limit(double repair) { return 64 * repair; }

// No repair moves a body by more than a quarter of its thickness. So even a body that is only a
// few floats wide stays on its own side of every surface.
INLINE double safe_shift(double thickness) { return 0.25 * thickness; }

// A body must span this many floats, so that its safe shift is the 4 ulps that placing can need.
INLINE bool is_movable(Vec position, Vec size) {
    return size.x >= 16 * ulp(position.x) && size.y >= 16 * ulp(position.y);
}

// The first step when a result is moved back along its path. Each further step is twice as long.
// Floats near the origin are needlessly fine, so the start's scale sets a minimum, and 62 steps are
// enough.
INLINE double retreat_step(double end_scale, double start_scale) {
    return ulp(greater(end_scale, 0x1p-8 * start_scale));
}

// Degrees that are added to max_slope. Rounding in the coordinates of its tiles makes a ramp of
// exactly 45 degrees a little steeper in places, by up to about 1e-7 degrees a million units from
// the origin.
#define ANGLE_SLOP 1e-6

// Unit normals that differ by less than this are parallel, and a motion whose part into a surface
// is less than this fraction runs along it. It is well above ANGLE_SLOP, and far below any angle
// that a level is drawn with.
#define PARALLEL 0x1p-20

// Two products that cancel to within this fraction of one of them are equal but for rounding. Each
// has been through the user's sum and ours, with a unit vector that was rounded too.
#define CANCELLATION 0x1p-48

// The mover's one tolerance for the user's own rounding. A floor this near is stood on, and a lip
// or a drop this small is walked over. A position that was stored as float32 is up to half a
// float32 ulp off on each axis, and a rectangle's far side twice that, so it is two such ulps. Far
// from the origin it stops growing, so that it stays tiny beside the body.
INLINE double user_tolerance(double scale, Vec size) {
    return lesser(0x1p30 * ulp(scale), lesser(size.x, size.y) / 2048);
}
