// Every tolerance, with its reason. None of them decides a cast, and none permits an overlap. They
// say how far rounding may have put a result from its true place, and so how far it may be mended.
//
// `scale` is the largest magnitude among the coordinates that went into a result. The error bounds
// of the exact predicates are not tolerances, and are derived where they are used.
#pragma once

#include "geometry/vec.h"

// This near to a surface or a vertex is on it. A point placed on a slope is up to an ulp off on
// each axis, a body's far side is rounded once more, and the ends of a slope that was cut into
// pieces are rounded too. That makes 4 ulps, which is doubled to spare.
INLINE double contact_slop(double scale) { return 8 * ulp(scale); }

// A contact's gap is found quickly, and may be off by this share of the allowance on a flat facet.
INLINE double gap_error(double rounding) { return rounding / 16; }

// A blocked leg stays put if it is this near to its surface. That is surely a contact, even on an
// arc, whose gap may be two ulps off. So no floor holds a body back without being stood on.
INLINE double sure_contact(double rounding) { return 0.75 * rounding; }

// A leg along a surface ignores what stands this little above it. Both of its ends may be off by
// the allowance. Two places of a body that are closer than this count as the same place.
INLINE double skin(double scale) { return 2 * contact_slop(scale); }

// An arc of radius R that is an angle A from a tangent is R A A / 2 below it. Both may be off by
// the allowance, so while R A A is no more than this, the tangent stands for the arc.
INLINE double arc_slop(double rounding) { return 4 * rounding; }

// The deepest overlap that rounding explains. A leg may end a skin deep in a lip, and the contact
// of a body with a slope is found from a rounded time. A deeper overlap is a real one.
INLINE double repair_limit(double scale) { return 4 * skin(scale); }

// How far around a place to look for whatever a repair might run into.
INLINE double search_margin(double scale) { return 2 * repair_limit(scale); }

// A box that is no wider than this could be repaired right across a surface, from either side.
INLINE double degenerate_size(double scale) { return 2 * search_margin(scale); }

// Shapes are looked up once for a whole query, this far around it. That is at least twice the
// search margin, and needs no ulp() in a batch's inner loop.
INLINE double lookup_margin(double scale) { return (0x1p-44 * scale) + DBL_MIN; }

// A wedge magnifies rounding, by the inverse of its angle. One that is sharper than 1 in 64, about
// a degree, counts as a slot with no bottom to rest on.
INLINE double wedge_limit(double repair) { return 64 * repair; }

// No repair moves a body by more than a quarter of its thickness. So even a body that is only a
// few floats wide stays on its own side of every surface.
INLINE double safe_shift(double thickness) { return 0.25 * thickness; }

// A body must span this many floats, so that its safe shift is the 4 ulps that placing can need.
INLINE bool is_movable(Vec position, Vec size) {
    return size.x >= 16 * ulp(position.x) && size.y >= 16 * ulp(position.y);
}

// The first step when a result is drawn back along its path. Each further step is twice as long.
// Near the origin floats are needlessly fine, so the start bounds it, and 62 steps are enough.
INLINE double retreat_step(double end_scale, double start_scale) {
    return ulp(greater(end_scale, 0x1p-8 * start_scale));
}

// Degrees that are added to max_slope. Tiles with rounded corners make a ramp of exactly 45 degrees
// a little steeper in places, by up to about 1e-7 degrees a million units from the origin.
#define ANGLE_SLOP 1e-6

// Unit normals that differ by less than this are of one surface, and a motion that goes into a
// surface by less than this share runs along it. It is well above the angle allowance, and far
// below any angle that a level is drawn with.
#define PARALLEL 0x1p-20

// Two products that cancel to within this share of one of them are equal but for rounding. Each has
// been through the user's sum and ours, with a unit vector that was rounded too.
#define CANCELLATION 0x1p-48

// The mover's one tolerance for the user's own rounding. A floor this near is stood on, and a lip
// or a drop this small is walked over. A position that was stored as float32 is up to half a
// float32 ulp off on each axis, and a rectangle's far side twice that, so it is two such ulps. Far
// from the origin it stops growing, so that it stays tiny beside the body.
INLINE double user_tolerance(double scale, Vec size) {
    return lesser(0x1p30 * ulp(scale), lesser(size.x, size.y) / 2048);
}
