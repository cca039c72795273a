// The cast of a convex pair: a body and a piece, of which one is round or the body is a hull.
#pragma once

#include "geometry/casts/convex_cast.h"

INLINE Convex convex_of_piece(const Piece *piece, double radius, Vec storage[4]) {
    return piece->sloped ? convex_of_segment(piece_segment(piece), radius, storage)
                         : convex_of_box(piece->bounds, radius, storage);
}

// The cast is open or closed, as in convex_cast(). `radius` is the piece's. An open cast skips
// `t_exit`, because few callers need it.
bool convex_meets_piece(const Cast *cast, const Piece *piece, double radius, bool closed,
                        ConvexHit *hit);

// Whether a hit is on the inner side of a polygon's edge.
bool convex_hit_is_from_behind(const Piece *piece, const ConvexHit *hit);

// The face is FACE_LEFT for a hit from behind, and otherwise the face_toward() the normal.
void interval_of_convex_hit(const Cast *cast, const Piece *piece, double radius,
                            const ConvexHit *hit, HitInterval *interval);

INLINE bool convex_through_piece(const Cast *cast, const Piece *piece, double radius, bool closed,
                                 HitInterval *interval) {
    ConvexHit hit;
    if (!convex_meets_piece(cast, piece, radius, closed, &hit)) return false;
    interval_of_convex_hit(cast, piece, radius, &hit, interval);
    return true;
}

// When an open cast's line leaves a piece, but at most 1. It is negative if the line misses. For a
// cast that meets the piece, the greater of this and the time of entry is its `t_exit`.
double convex_time_out_of_piece(const Cast *cast, const Piece *piece, double radius);

// Open: touching does not count. The body is given as convex_of_core() takes it.
bool convex_overlaps_piece(Box box, const Hull *hull, const Piece *piece, Radius radius);

// The exact time of an entry from outside, for any pair.
ImpactTime time_of_entry(const Cast *cast, const HitInterval *interval);
