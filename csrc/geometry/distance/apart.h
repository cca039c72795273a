// Float filters that prove that a box is further than some distance from a piece. False proves
// nothing. They work on differences of coordinates, so they are precise enough to tell that a body
// which rests on a surface is clear of it.
#pragma once

#include "geometry/shapes/piece.h"

// Whether the box is beyond the piece along `normal`, which may be any vector, and stays so as it
// moves by `delta`. `reach` is the distance times the normal's length, to within 2^-51. Each other
// term has at most 6 roundings, counting that of `delta`.
INLINE bool stays_beyond(Box box, Vec delta, const Piece *piece, Vec normal, double reach) {
    Vec corner = facing_corner(box, normal), way = vec_mul(delta, normal);
    Vec tip = facing_corner(piece->bounds, vec_negate(normal));
    Segment ends = piece->sloped ? piece_segment(piece) : (Segment){tip, tip};
    Vec a = vec_mul(vec_sub(corner, ends.a), normal), b = vec_mul(vec_sub(corner, ends.b), normal);
    double size = fabs(a.x) + fabs(a.y) + fabs(b.x) + fabs(b.y) + fabs(way.x) + fabs(way.y) + reach;
    double gap = lesser(a.x + a.y, b.x + b.y) + lesser(way.x + way.y, 0) - reach;
    return gap > (0x1p-50 * size) + CROSS_FLOOR;
}

// The normal of a sloped piece on the side of a point, with the piece's length.
INLINE Vec slope_toward(const Piece *piece, Vec point) {
    Vec left = face_outward(piece, FACE_LEFT);
    return vec_scale(left, copysign(1, vec_dot(vec_sub(point, piece_segment(piece).a), left)));
}

// The shortest vector to a box from either end of a segment.
INLINE Vec way_from_ends(Segment ends, Box box) {
    const Vec ways[] = {vec_sub(box_clamp(box, ends.a), ends.a),
                        vec_sub(box_clamp(box, ends.b), ends.b)};
    return ways[vec_dot(ways[1], ways[1]) < vec_dot(ways[0], ways[0])];
}

// `distance` may have been rounded twice.
INLINE bool is_surely_beyond(Box box, const Piece *piece, double distance) {
    const Vec still = {0, 0};
    Box b = piece->bounds;
    Vec apart = vec_max(vec_max(vec_sub(box.min, b.max), vec_sub(b.min, box.max)), still);
    if (vec_dot(apart, apart) > ((1 + 0x1p-49) * distance * distance) + CROSS_FLOOR) return true;
    if (!piece->sloped) return false;
    // Unless the two cross, they are nearest across the piece's line or at one of its ends.
    Vec normal = slope_toward(piece, box.min);
    if (stays_beyond(box, still, piece, normal, distance * vec_length(normal))) return true;
    normal = way_from_ends(piece_segment(piece), box);
    return stays_beyond(box, still, piece, normal, distance * vec_length(normal));
}
