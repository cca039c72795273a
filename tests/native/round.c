// Plain entry points to the convex geometry, which tests/geometry calls through ctypes.
#include "geometry/casts/convex_interval.h"
#include "geometry/distance/separation.h"
#include "geometry/placing/convex_place.h"

// NOLINTBEGIN(misc-use-internal-linkage): the callers are in Python.

void hit_normal(const ExactVec *motion, const ConvexHit *hit, Vec *normal) {
    *normal = convex_hit_normal(motion, hit);
}

int hit_time_order(const ExactVec *motion, const ConvexHit *a, const ConvexHit *b) {
    return time_order(motion, &a->enter, &b->enter);
}

static Piece piece_of_ends(const Segment *ends, bool is_box) {
    return is_box ? piece_of_box(box_of_segment(*ends)) : piece_of_segment(*ends);
}

// The order of a box's hits on a round piece and on a sharp one, or 9 if it misses either.
int order_with_piece(const Box *box, const Vec *delta, const Segment *round_ends, bool round_is_box,
                     double radius, const Segment *ends, bool is_box) {
    Cast cast = cast_of_box(*box, *delta);
    Piece round_piece = piece_of_ends(round_ends, round_is_box),
          piece = piece_of_ends(ends, is_box);
    HitInterval round_hit, sharp_hit;
    bool met = radius > 0 ? convex_through_piece(&cast, &round_piece, radius, false, &round_hit)
                          : sweep_through_piece(&cast, &round_piece, &round_hit);
    if (!met || !sweep_through_piece(&cast, &piece, &sharp_hit)) return 9;
    return sign_of(interval_order(&cast, &round_hit, &sharp_hit));
}

// The rank of a box's hit on a sharp piece, or -1 for a miss.
int piece_rank(const Box *box, const Vec *delta, const Segment *ends, bool is_box, Vec *normal) {
    Cast cast = cast_of_box(*box, *delta);
    Piece piece = piece_of_ends(ends, is_box);
    HitInterval interval;
    if (!sweep_through_piece(&cast, &piece, &interval)) return -1;
    *normal = interval_normal(&interval);
    return (int)interval.rank;
}

// Casts a body of offsets from `position`, and on a hit from outside puts it at the contact.
bool land_body(const Movable *body, Vec *position, const Vec *delta, const Convex *other,
               ConvexHit *hit) {
    Convex own = movable_at(body, *position);
    ExactVec motion = exact_vec(*delta);
    if (!convex_cast(&own, &motion, other, false, hit) || hit->rank == RANK_INSIDE) return false;
    Vec on_path = vec_add(*position, vec_scale(*delta, hit->enter.t));
    *position = convex_land(body, *position, on_path, &motion, &hit->enter,
                            convex_hit_normal(&motion, hit), other, (Vec){0, 0});
    return true;
}

// NOLINTEND(misc-use-internal-linkage)
