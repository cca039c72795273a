#include "geometry/shapes/minkowski.h"

MinkowskiEdge minkowski_edge_of(const Convex *own, const Convex *other, FeaturePair features) {
    int i = features.own.index < own->count ? features.own.index : 0, j = features.other.index;
    ExactVec along = exact_vec((Vec){0, 0});
    if (features.own.is_edge) along = exact_vec_reversed(edge_from(own, i));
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
INLINE ExactVec in_first_quadrant(ExactVec m) {
    return (ExactVec){vec_max(m.to, m.from), vec_min(m.to, m.from)};
}

int direction_order(ExactVec a, ExactVec b) {
    int order = axis_cross_sign((Cross){in_first_quadrant(b), in_first_quadrant(a)});
    Vec u = exact_vec_rounded(a), v = exact_vec_rounded(b);
    if (!order) order = compare_doubles(sign_of(u.x), sign_of(v.x));
    return order ? order : compare_doubles(sign_of(v.y), sign_of(u.y));
}
