// The outline of the Minkowski difference of two cores, one edge at a time.
//
// The difference holds every point of the other core minus every point of the own one. So the own
// shape, moved by `d`, overlaps the other when the point `d` is nearer to the difference than the
// sum of their radii. Its vertices and edges are differences of floats, which an ExactVec holds
// exactly.
#pragma once

#include "geometry/exact/exact.h"
#include "geometry/shapes/convex.h"

// A vertex of the other core minus a vertex of the own one, and their indices.
typedef struct {
    ExactVec offset;
    int own, other;
} MinkowskiVertex;

// The outside is to the right of `along`. Parallel edges of the two cores make one edge.
typedef struct {
    MinkowskiVertex start, end;
    ExactVec along; // the direction only; on an axis its length is 1
} MinkowskiEdge;

typedef struct {
    const Convex *own, *other;
    MinkowskiVertex at;
    int own_left, other_left; // the edges still to come
} MinkowskiWalk;

// cross_sign(), for factors that often lie along an axis: if one product is 0, the other decides.
INLINE int axis_cross_sign(Cross cross) {
    Vec u = exact_vec_rounded(cross.u), v = exact_vec_rounded(cross.v);
    if (u.x == 0 || v.y == 0) return -sign_of(u.y) * sign_of(v.x);
    if (u.y == 0 || v.x == 0) return sign_of(u.x) * sign_of(v.y);
    return cross_sign(cross);
}

INLINE FeaturePair vertex_features(const MinkowskiVertex *vertex) {
    return (FeaturePair){{(uint8_t)vertex->own, false}, {(uint8_t)vertex->other, false}};
}

INLINE FeaturePair edge_features(const MinkowskiEdge *edge) {
    return (FeaturePair){{(uint8_t)edge->start.own, edge->start.own != edge->end.own},
                         {(uint8_t)edge->start.other, edge->start.other != edge->end.other}};
}

// The end of an edge that is nearer to (0, 0). Measuring from there loses the fewest digits, and
// gives a mirrored scene the same bits. On a tie, it is the end that is further back along
// `heading`.
INLINE ExactVec nearer_end(const MinkowskiEdge *edge, ExactVec heading) {
    Vec start = exact_vec_rounded(edge->start.offset), end = exact_vec_rounded(edge->end.offset);
    int order = compare_doubles(vec_norm_inf(start), vec_norm_inf(end));
    if (!order) order = compare_doubles(fabs(start.x), fabs(end.x));
    if (!order) order = compare_doubles(fabs(start.y), fabs(end.y));
    if (!order) order = -axis_cross_sign(dot_as_cross(heading, edge->along));
    return order <= 0 ? edge->start.offset : edge->end.offset;
}

// The vertex furthest to the left of `heading`, and of two such the one further back.
INLINE int leftmost_vertex(const Convex *shape, ExactVec heading) {
    int best = 0;
    for (int i = 1; i < shape->count; i++) {
        ExactVec step = {shape->points[i], shape->points[best]};
        int side = axis_cross_sign((Cross){heading, step});
        if (side > 0 || (side == 0 && axis_cross_sign(dot_as_cross(heading, step)) < 0)) best = i;
    }
    return best;
}

INLINE MinkowskiVertex vertex_of(const Convex *own, const Convex *other, int i, int j) {
    return (MinkowskiVertex){{other->points[j], own->points[i]}, i, j};
}

INLINE int edge_count(const Convex *shape) { return shape->count > 1 ? shape->count : 0; }

INLINE ExactVec edge_from(const Convex *shape, int index) {
    return (ExactVec){shape->points[next_vertex(shape, index)], shape->points[index]};
}

INLINE ExactVec edge_direction(ExactVec edge) {
    Vec along = exact_vec_rounded(edge);
    return is_on_axis(along) ? exact_vec((Vec){sign_of(along.x), sign_of(along.y)}) : edge;
}

// Starts an iteration once round the outline, counter-clockwise. It begins at the vertex furthest
// to the left of `heading`, which is not zero, so the edges that face a point with that heading
// come first.
INLINE MinkowskiWalk minkowski_walk(const Convex *own, const Convex *other, ExactVec heading) {
    ASSERT(!vec_equal(heading.to, heading.from));
    int i = leftmost_vertex(own, exact_vec_reversed(heading)), j = leftmost_vertex(other, heading);
    return (MinkowskiWalk){own, other, vertex_of(own, other, i, j), edge_count(own),
                           edge_count(other)};
}

// Merges the edges of both cores by direction. The next two are always under half a turn apart.
INLINE bool minkowski_next(MinkowskiWalk *walk, MinkowskiEdge *edge) {
    if (!walk->own_left && !walk->other_left) return false;
    int i = walk->at.own, j = walk->at.other;
    ExactVec own = exact_vec_reversed(edge_from(walk->own, i)), other = edge_from(walk->other, j);
    int turn = walk->own_left ? 1 : -1;
    if (walk->own_left && walk->other_left) turn = axis_cross_sign((Cross){own, other});
    if (turn >= 0) {
        i = next_vertex(walk->own, i);
        walk->own_left--;
    }
    if (turn <= 0) {
        j = next_vertex(walk->other, j);
        walk->other_left--;
    }
    edge->start = walk->at;
    edge->end = walk->at = vertex_of(walk->own, walk->other, i, j);
    edge->along = edge_direction(turn > 0 ? own : other);
    return true;
}

// The edge that edge_features() describes. For two vertices it has no length and no direction.
MinkowskiEdge minkowski_edge_of(const Convex *own, const Convex *other, FeaturePair features);

// False when the difference is only a point or a segment.
bool minkowski_has_area(const Convex *own, const Convex *other);

// A fixed order of edge directions, for ties: the more level first, then the one whose outside is
// toward +y, then toward +x.
int direction_order(ExactVec a, ExactVec b);
