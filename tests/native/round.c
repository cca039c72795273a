// Plain entry points to the convex geometry, which tests/round calls through ctypes.
#include "geometry/convex_place.h"
#include "geometry/separation.h"

// NOLINTBEGIN(misc-use-internal-linkage): the callers are in Python.

void hit_normal(const Motion *motion, const ConvexHit *hit, Vec *normal) {
    *normal = convex_hit_normal(motion, hit);
}

int hit_time_order(const Motion *motion, const ConvexHit *a, const ConvexHit *b) {
    return time_order(motion, &a->enter, &b->enter);
}

// The order of a hit and the same box's hit on a sharp piece, or 9 if it misses that.
int order_with_piece(const Box *box, const Vec *delta, const ConvexHit *hit, const Segment *ends,
                     bool is_box) {
    Cast cast = cast_of_box(*box, *delta);
    Piece piece = is_box ? piece_of_box(box_of_segment(*ends)) : piece_of_segment(*ends);
    HitInterval interval;
    if (!sweep_through_piece(&cast, &piece, &interval)) return 9;
    return sign_of(convex_interval_order(&cast, hit, &interval));
}

// The rank of a box's hit on a sharp piece, or -1 for a miss.
int piece_rank(const Box *box, const Vec *delta, const Segment *ends, bool is_box, Vec *normal) {
    Cast cast = cast_of_box(*box, *delta);
    Piece piece = is_box ? piece_of_box(box_of_segment(*ends)) : piece_of_segment(*ends);
    HitInterval interval;
    if (!sweep_through_piece(&cast, &piece, &interval)) return -1;
    *normal = interval_normal(&interval);
    return (int)interval.rank;
}

// Casts a body of offsets from `position`, and on a hit from outside puts it at the contact.
bool land_body(const Movable *body, Vec *position, const Vec *delta, const Convex *other,
               ConvexHit *hit) {
    Convex own = movable_at(body, *position);
    Motion motion = motion_by(*delta);
    if (!convex_cast(&own, &motion, other, false, hit) || hit->rank == RANK_INSIDE) return false;
    Vec on_path = vec_add(*position, vec_scale(*delta, hit->enter.t));
    *position = convex_land(body, *position, on_path, &motion, &hit->enter,
                            convex_hit_normal(&motion, hit), other, (Vec){0, 0});
    return true;
}

// NOLINTEND(misc-use-internal-linkage)
