#include "geometry/minkowski.h"

// The vertex furthest to the left of `heading`, and of two such the one further back.
static int leftmost_vertex(const Convex *shape, Motion heading) {
    int best = 0;
    for (int i = 1; i < shape->count; i++) {
        Motion step = {shape->points[i], shape->points[best]};
        int side = axis_cross_sign((Cross){heading, step});
        if (side > 0 || (side == 0 && axis_cross_sign(dot_as_cross(heading, step)) < 0)) best = i;
    }
    return best;
}

INLINE MinkowskiVertex vertex_of(const Convex *own, const Convex *other, int i, int j) {
    return (MinkowskiVertex){{other->points[j], own->points[i]}, i, j};
}

INLINE int edge_count(const Convex *shape) { return shape->count > 1 ? shape->count : 0; }

INLINE Motion edge_from(const Convex *shape, int index) {
    return (Motion){shape->points[next_vertex(shape, index)], shape->points[index]};
}

INLINE Motion edge_direction(Motion edge) {
    Vec along = motion_delta(edge);
    return is_on_axis(along) ? motion_by((Vec){sign_of(along.x), sign_of(along.y)}) : edge;
}

MinkowskiWalk minkowski_walk(const Convex *own, const Convex *other, Motion heading) {
    int i = leftmost_vertex(own, motion_reversed(heading)), j = leftmost_vertex(other, heading);
    return (MinkowskiWalk){own, other, vertex_of(own, other, i, j), edge_count(own),
                           edge_count(other)};
}

// Merges the edges of both cores by direction. The next two are always under half a turn apart.
bool minkowski_next(MinkowskiWalk *walk, MinkowskiEdge *edge) {
    if (!walk->own_left && !walk->other_left) return false;
    int i = walk->at.own, j = walk->at.other;
    Motion own = motion_reversed(edge_from(walk->own, i)), other = edge_from(walk->other, j);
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

MinkowskiEdge minkowski_edge_of(const Convex *own, const Convex *other, FeaturePair features) {
    int i = features.own.index < own->count ? features.own.index : 0, j = features.other.index;
    Motion along = motion_by((Vec){0, 0});
    if (features.own.is_edge) along = motion_reversed(edge_from(own, i));
    if (features.other.is_edge) along = edge_from(other, j);
    return (MinkowskiEdge){vertex_of(own, other, i, j),
                           vertex_of(own, other, features.own.is_edge ? next_vertex(own, i) : i,
                                     features.other.is_edge ? next_vertex(other, j) : j),
                           edge_direction(along)};
}

bool minkowski_has_area(const Convex *own, const Convex *other) {
    return own->count > 2 || other->count > 2 ||
           axis_cross_sign((Cross){edge_from(own, 0), edge_from(other, 0)}) != 0;
}

// The same direction, mirrored so that neither coordinate is negative.
INLINE Motion in_first_quadrant(Motion m) {
    return (Motion){vec_max(m.to, m.from), vec_min(m.to, m.from)};
}

int direction_order(Motion a, Motion b) {
    int order = axis_cross_sign((Cross){in_first_quadrant(b), in_first_quadrant(a)});
    Vec u = motion_delta(a), v = motion_delta(b);
    if (!order) order = compare_doubles(sign_of(u.x), sign_of(v.x));
    return order ? order : compare_doubles(sign_of(v.y), sign_of(u.y));
}
