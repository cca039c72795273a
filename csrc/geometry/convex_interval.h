// The cast of a convex pair: a body and a piece, of which one is round or the body is a hull.
#pragma once

#include "geometry/impact_time.h"

INLINE Convex convex_of_piece(const Piece *piece, double radius, Vec room[4]) {
    return piece->sloped ? convex_of_segment(piece_segment(piece), radius, room)
                         : convex_of_box(piece->bounds, radius, room);
}

// Open or closed, as convex_cast() is. `radius` is the piece's. The face is FACE_LEFT for the side
// of a polygon's edge that looks into the polygon, and otherwise the face_toward() the normal.
bool convex_through_piece(const Cast *cast, const Piece *piece, double radius, bool closed,
                          HitInterval *interval);

// Open: touching does not count. The body is given as convex_of_core() takes it.
bool convex_overlaps_piece(Box box, const Hull *hull, const Piece *piece, Radius radius);

// The exact time of an entry from outside, for any pair.
ImpactTime time_of_entry(const Cast *cast, const HitInterval *interval);
