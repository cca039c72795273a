#include "geometry/casts/convex_entry.h"
#include "geometry/distance/nearest_part.h"
#include "geometry/distance/separation.h"

INLINE bool next_facing_edge(MinkowskiWalk *walk, const ExactVec *motion, MinkowskiEdge *edge) {
    return minkowski_next(walk, edge) && axis_cross_sign((Cross){*motion, edge->along}) < 0;
}

// Picks which of the two edges at a sharp vertex gives the normal. An edge of the other shape wins,
// because neighbouring shapes may continue it as one surface. Between two of those a slope wins, as
// it does for a box.
static const MinkowskiEdge *leading_edge(const MinkowskiEdge *a, const MinkowskiEdge *b) {
    bool a_is_others = edge_features(a).other.is_edge, b_is_others = edge_features(b).other.is_edge;
    if (a_is_others != b_is_others) return a_is_others ? a : b;
    bool a_slopes = edge_rank(a) == RANK_SLOPE, b_slopes = edge_rank(b) == RANK_SLOPE;
    if (a_slopes != b_slopes) return a_slopes ? a : b;
    return direction_order(a->along, b->along) < 0 ? a : b;
}

static void enter_by_sharp_vertex(const ExactVec *motion, const MinkowskiVertex *vertex,
                                  const MinkowskiEdge *edge, ConvexHit *hit) {
    hit->enter = edge_time(motion, edge->along, vertex->offset, (Radius){0, 0});
    bool on_slope = edge_rank(edge) == RANK_SLOPE && edge_features(edge).other.is_edge;
    hit->rank = on_slope ? RANK_SLOPE : RANK_CORNER;
    hit->features = vertex_features(vertex);
}

// Finds where the infinite line of the motion enters. False if it misses.
INLINE bool walk_to_entry(const Convex *own, const ExactVec *motion, const Convex *other,
                          bool closed, ConvexHit *hit) {
    Radius radius = {own->radius, other->radius};
    bool sharp = radius_rounded(radius) == 0;
    MinkowskiWalk walk = minkowski_walk(own, other, *motion);
    MinkowskiVertex vertex = walk.at;
    for (MinkowskiEdge edge, next; next_facing_edge(&walk, motion, &edge); vertex = edge.end) {
        int start = junction_side(motion, &edge.start.offset, &edge.along, radius);
        if (start < 0) break;
        int end = junction_side(motion, &edge.end.offset, &edge.along, radius);
        if (end > 0) continue;
        if (!sharp || (start != 0 && end != 0)) {
            enter_by_edge(motion, &edge, radius, hit);
            return true;
        }
        // A line through the first or the last of these vertices only grazes the shape.
        bool grazes = start == 0 || !next_facing_edge(&walk, motion, &next);
        enter_by_sharp_vertex(motion, start == 0 ? &edge.start : &edge.end,
                              grazes ? &edge : leading_edge(&edge, &next), hit);
        return closed || !grazes;
    }
    return enter_by_arc(motion, &vertex, radius, closed, hit);
}

// walk_to_entry() for a circle and a segment, whose difference has one edge that faces the motion.
INLINE bool circle_enters_segment(const Convex *own, const ExactVec *motion, const Convex *other,
                                  int turn, bool closed, ConvexHit *hit) {
    Radius radius = {own->radius, other->radius};
    MinkowskiEdge edge;
    side_of_difference(own, other, turn > 0, &edge);
    if (junction_side(motion, &edge.start.offset, &edge.along, radius) < 0)
        return enter_by_arc(motion, &edge.start, radius, closed, hit);
    if (junction_side(motion, &edge.end.offset, &edge.along, radius) > 0)
        return enter_by_arc(motion, &edge.end, radius, closed, hit);
    enter_by_edge(motion, &edge, radius, hit);
    return true;
}

static bool find_entry(const Convex *own, const ExactVec *motion, const Convex *other, bool closed,
                       ConvexHit *hit) {
    ASSERT(!vec_equal(motion->to, motion->from));
    if (own->count == 1 && other->count == 2 && own->radius + other->radius > 0) {
        int turn = cross_sign((Cross){*motion, edge_from(other, 0)});
        if (turn != 0) return circle_enters_segment(own, motion, other, turn, closed, hit);
    }
    return walk_to_entry(own, motion, other, closed, hit);
}

bool convex_line_entry(const Convex *own, const ExactVec *motion, const Convex *other,
                       ConvexHit *hit) {
    return find_entry(own, motion, other, true, hit);
}

INLINE bool cast(const Convex *own, const ExactVec *motion, const Convex *other, bool closed,
                 bool with_exit, ConvexHit *hit) {
    ASSERT(own->count > 0 && other->count > 0);
    ASSERT(own->radius >= 0 && other->radius >= 0);
    if (vec_equal(motion->to, motion->from)) {
        *hit = hit_from_inside(1);
        return convex_gap_sign(own, other) < (int)closed;
    }
    if (!closed && own->radius + other->radius == 0 && !minkowski_has_area(own, other))
        return false;
    if (!find_entry(own, motion, other, closed, hit) || !enters_in_time(motion, hit)) return false;
    if (!with_exit && hit->enter.t >= 0) return true;
    ExactVec back = exact_vec_reversed(*motion);
    ConvexHit exit;
    return find_entry(own, &back, other, closed, &exit) && leaves_at(-exit.enter.t, closed, hit);
}

bool convex_cast(const Convex *own, const ExactVec *motion, const Convex *other, bool closed,
                 ConvexHit *hit) {
    return cast(own, motion, other, closed, true, hit);
}

bool convex_cast_in(const Convex *own, const ExactVec *motion, const Convex *other,
                    ConvexHit *hit) {
    return cast(own, motion, other, false, false, hit);
}

double convex_time_out(const Convex *own, const ExactVec *motion, const Convex *other) {
    ExactVec back = exact_vec_reversed(*motion);
    ConvexHit exit;
    return find_entry(own, &back, other, false, &exit) ? -exit.enter.t : -1;
}
