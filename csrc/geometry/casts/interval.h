// The exact interval of time in which a moving body or point is in one piece, and the order of such
// intervals.
//
// A sharp box and a sharp piece are a box pair, which this file casts. Any other two are a convex
// pair, which convex_interval.h casts. The order is for both.
#pragma once

#include "geometry/shapes/hull.h"
#include "geometry/shapes/piece.h"

// A moving body. For a ray, the box is a point.
typedef struct {
    Box box; // of the core, as a Body has it
    ExactVec motion;
    Vec delta; // the motion, rounded
    Box reach; // the swept bounds, which meet whatever the body meets
    double radius;
    const Hull *hull; // or NULL
} Cast;

INLINE bool cast_is_box(const Cast *cast) { return cast->radius == 0 && !cast->hull; }

// The bounds of the whole body, at the start.
INLINE Box cast_bounds(const Cast *cast) {
    if (USUALLY(cast_is_box(cast))) return cast->box;
    return grown_bounds(bounds_of_core(cast->box, cast->hull), cast->radius);
}

INLINE Cast cast_of_box(Box box, Vec delta) {
    return (Cast){box, exact_vec(delta), delta, box_union(box, box_shift(box, delta)), 0, NULL};
}
INLINE Cast cast_of_ray(Segment path) {
    return (Cast){box_of_point(path.a),
                  exact_vec_along(path),
                  vec_sub(path.b, path.a),
                  box_of_segment(path),
                  0,
                  NULL};
}
INLINE Segment ray_path(const Cast *ray) { return (Segment){ray->motion.from, ray->motion.to}; }

// The time at which a cast is flush with a face's line. `t` has the exact sign and a relative error
// of at most 2^-46. The exact time can be recomputed from the face.
typedef struct {
    const Piece *piece;
    Face face;
    double t;
} Impact;

// The tie-break between two contacts at the same time. A face goes before a corner, which keeps a
// body from catching on the seams between tiles.
typedef enum {
    RANK_INSIDE,
    RANK_Y_FACE,
    RANK_SLOPE,
    RANK_X_FACE,
    RANK_Y_END, // a ray meets just the end of the face
    RANK_X_END,
    RANK_CORNER, // both faces at once
} Rank;

INLINE Rank rank_at_end(Rank rank) {
    if (rank == RANK_Y_FACE) return RANK_Y_END;
    return rank == RANK_X_FACE ? RANK_X_END : rank;
}

typedef struct {
    Impact enter;  // t is 0 and the face means nothing, for RANK_INSIDE
    double t_exit; // at most 1; 0 only when exactly so
    Rank rank;
    bool faceless; // there is no normal: it began inside, or runs along a line
    bool arrives;  // it enters at exactly 1
    // For a convex pair, the exact time is recomputed from the fields below and not from the face.
    bool convex;
    FeaturePair features;
    double radius; // of the piece
    Vec normal;
} HitInterval;

int impact_order_exactly(const Cast *cast, Impact a, Impact b);
int convex_entry_order(const Cast *cast, const HitInterval *a, const HitInterval *b);

// The exact order of two impacts of box pairs, as -1, 0 or 1.
INLINE int impact_order(const Cast *cast, Impact a, Impact b) {
    double difference = a.t - b.t;
    if (fabs(difference) > (0x1p-45 * (fabs(a.t) + fabs(b.t))) + CROSS_FLOOR)
        return difference < 0 ? -1 : 1;
    return a.t == 0 || b.t == 0 ? compare_doubles(a.t, b.t) : impact_order_exactly(cast, a, b);
}

// The exact order of two entries, for any kind of pair.
INLINE int entry_order(const Cast *cast, const HitInterval *a, const HitInterval *b) {
    if (USUALLY(!(a->convex | b->convex))) return impact_order(cast, a->enter, b->enter);
    return convex_entry_order(cast, a, b);
}

INLINE int interval_order(const Cast *cast, const HitInterval *a, const HitInterval *b) {
    int order = entry_order(cast, a, b);
    return order ? order : (int)a->rank - (int)b->rank;
}

INLINE Vec interval_normal(const HitInterval *interval) {
    if (RARELY(interval->convex)) return interval->normal;
    return interval->faceless ? (Vec){0, 0}
                              : face_normal(interval->enter.piece, interval->enter.face);
}

INLINE HitInterval interval_from_inside(const Piece *piece, double t_exit) {
    return (HitInterval){{piece, FACE_Y_HIGH, 0}, t_exit, RANK_INSIDE, .faceless = true};
}

// Open: the interiors must overlap after 0, and begin to by 1.
bool sweep_through_piece(const Cast *cast, const Piece *piece, HitInterval *interval);

// Closed: touching counts. The piece is taken as its bounds.
bool ray_through_box(const Cast *ray, const Piece *piece, HitInterval *interval);

// Where the ends of a ray and of a segment lie, as side_of() the other.
typedef struct {
    int start, end; // of the ray
    int a, b;       // of the segment; not set when both of the above are 0
} Straddle;

// False when the two are clearly apart; true when they meet or are collinear.
INLINE bool straddle(Segment path, Segment segment, Straddle *sides) {
    sides->start = side_of(segment, path.a);
    sides->end = side_of(segment, path.b);
    if (sides->start == sides->end) return sides->start == 0;
    sides->a = side_of(path, segment.a);
    sides->b = side_of(path, segment.b);
    return sides->a != sides->b;
}

// For a ray that straddles a segment and is not collinear with it. One that starts on the segment
// gets the face that it moves away from.
HitInterval ray_crossing(const Cast *ray, const Piece *piece, Straddle sides);

// Closed. The piece is taken as a segment.
bool ray_through_segment(const Cast *ray, const Piece *piece, HitInterval *interval,
                         Straddle *sides);
