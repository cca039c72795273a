// The two slab tests for a single row, and their exact stage.
#include "lanes/scalar.h"

#include "geometry/casts/interval.h"
#include "geometry/kernels/box_box.h"
#include "geometry/kernels/segment_box.h"

INLINE LaneVec as_lane_vec(Vec v) { return (LaneVec){v.x, v.y}; }
INLINE LaneBox as_lane_box(Box b) { return (LaneBox){as_lane_vec(b.min), as_lane_vec(b.max)}; }

bool segment_box(const Segment *path, const Box *box, RayHit *hit) {
    LanePair pair = ray_pair(as_lane_vec(path->a), as_lane_vec(path->b), as_lane_box(*box));
    LaneRayHit r = any_may_meet(&pair) ? segment_box_lanes(&pair) : ray_miss_lanes(pair.to);
    *hit = (RayHit){r.t, r.t_exit, lane_vec_at(r.normal, 0), lane_vec_at(r.point, 0)};
    return r.hit;
}

bool box_box_sweep(const Box *box, const ExactVec *motion, const Box *other, SweepHit *hit) {
    LanePair pair = {as_lane_box(*box), as_lane_box(*other), as_lane_vec(motion->to),
                     as_lane_vec(motion->from)};
    LaneSweepHit r = any_may_meet(&pair) ? box_box_lanes(&pair) : sweep_miss_lanes(&pair);
    *hit = (SweepHit){r.t, r.t_exit, lane_vec_at(r.normal, 0), lane_box_at(r.box, 0), r.depth};
    return r.hit;
}

static Face min_translation_face(Box box, Box other) {
    // Each depth is high - low, in the order of Face, which is the order for ties.
    const double high[] = {other.max.y, box.max.y, other.max.x, box.max.x};
    const double low[] = {box.min.y, other.min.y, box.min.x, other.min.x};
    int best = 0;
    for (int i = 1; i < 4; i++)
        if (difference_order(high[i], low[i], high[best], low[best]) < 0) best = i;
    return (Face)best;
}

Verdict slab_verdict(Box box, ExactVec motion, Box other, bool closed) {
    Cast cast = {.box = box, .motion = motion, .delta = exact_vec_rounded(motion)};
    Piece piece = piece_of_box(other);
    HitInterval interval;
    if (!(closed ? ray_through_box : sweep_through_piece)(&cast, &piece, &interval))
        return (Verdict){false, FACE_Y_HIGH};
    return (Verdict){true,
                     interval.faceless ? min_translation_face(box, other) : interval.enter.face};
}
