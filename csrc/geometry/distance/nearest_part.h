// Finds the feature of a Minkowski difference that is nearest to (0, 0), for an own core of one or
// two points. Guessing it and checking the guess is quicker than walking the outline, and as exact.
#pragma once

#include "geometry/shapes/minkowski.h"

INLINE bool suits_guessing(const Convex *own) { return own->count <= 2; }

// The edge of the difference that a segment's edge `first` makes. False if the own core is parallel
// to it.
INLINE bool side_of_difference(const Convex *own, const Convex *segment, int first,
                               MinkowskiEdge *side) {
    ExactVec along = {segment->points[!first], segment->points[first]};
    int turn = own->count == 2 ? axis_cross_sign((Cross){along, edge_from(own, 0)}) : -1;
    *side = (MinkowskiEdge){vertex_of(own, segment, turn > 0, first),
                            vertex_of(own, segment, turn > 0, !first), edge_direction(along)};
    return turn != 0;
}

// The same for the edge that seems to face the own core.
INLINE bool guess_side(const Convex *own, const Convex *other, MinkowskiEdge *side) {
    if (other->count != 2) return false;
    Vec run = exact_vec_rounded(edge_from(other, 0)),
        offset = vec_sub(own->points[0], other->points[0]);
    return side_of_difference(own, other, vec_cross(run, offset) > 0, side);
}

INLINE bool is_nearest_edge(const MinkowskiEdge *edge) {
    return axis_cross_sign(dot_as_cross(edge->along, edge->start.offset)) <= 0 &&
           axis_cross_sign(dot_as_cross(edge->along, edge->end.offset)) >= 0 &&
           axis_cross_sign((Cross){edge->along, edge->start.offset}) > 0;
}

// Guesses the nearest pair of vertices, in floats. They need not make a vertex of the outline.
INLINE MinkowskiVertex guess_vertex(const Convex *own, const Convex *other) {
    ASSERT(suits_guessing(own));
    int best = 0;
    double least = INFINITY;
    for (int i = 0; i < own->count; i++) {
        for (int j = 0; j < other->count; j++) {
            Vec offset = vec_sub(other->points[j], own->points[i]);
            double square = vec_dot(offset, offset);
            best ^= (best ^ ((2 * j) + i)) & -(int)(square < least);
            least = lesser(square, least);
        }
    }
    return vertex_of(own, other, best & 1, best >> 1);
}

INLINE int previous_vertex(const Convex *shape, int index) {
    return (index ? index : shape->count) - 1;
}

// Whether each edge at a vertex leads strictly away from `point`.
INLINE bool leads_away(const Convex *shape, int vertex, Vec point) {
    if (shape->count == 1) return true;
    ExactVec toward = {point, shape->points[vertex]};
    if (axis_cross_sign(dot_as_cross(edge_from(shape, vertex), toward)) >= 0) return false;
    return shape->count == 2 ||
           axis_cross_sign(dot_as_cross(edge_from(shape, previous_vertex(shape, vertex)), toward)) >
               0;
}

INLINE bool is_nearest_vertex(const Convex *own, const Convex *other,
                              const MinkowskiVertex *vertex) {
    return leads_away(other, vertex->other, vertex->offset.from) &&
           leads_away(own, vertex->own, vertex->offset.to);
}

// The directions of the edges that end and that start at a vertex of the outline. The cores are not
// both points.
INLINE void edges_at_vertex(const Convex *own, const Convex *other, const MinkowskiVertex *vertex,
                            ExactVec *before, ExactVec *after) {
    ASSERT(own->count > 1 || other->count > 1);
    ExactVec own_before = exact_vec_reversed(edge_from(own, previous_vertex(own, vertex->own)));
    ExactVec own_after = exact_vec_reversed(edge_from(own, vertex->own));
    *before = edge_from(other, previous_vertex(other, vertex->other));
    *after = edge_from(other, vertex->other);
    if (other->count == 1 || axis_cross_sign((Cross){own_before, *before}) < 0)
        *before = own_before;
    if (other->count == 1 || axis_cross_sign((Cross){own_after, *after}) > 0) *after = own_after;
    *before = edge_direction(*before);
    *after = edge_direction(*after);
}
