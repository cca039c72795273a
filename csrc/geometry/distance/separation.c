// The gap is the signed distance from (0, 0) to the Minkowski difference, less the radii.
#include "geometry/distance/separation.h"

#include "geometry/distance/nearest_part.h"

typedef enum { NEAREST_VERTEX, NEAREST_EDGE, WITHIN_CORE } Region;

INLINE MinkowskiWalk walk_round(const Convex *own, const Convex *other) {
    return minkowski_walk(own, other, exact_vec((Vec){1, 0}));
}

// Positive when (0, 0) is outside the edge's line.
INLINE Cross edge_height(const MinkowskiEdge *edge) {
    return (Cross){edge->along, edge->start.offset};
}

// The part of the outline that is nearest to (0, 0), if that is outside it. A vertex is given as
// the start of `nearest`.
static Region find_region(const Convex *own, const Convex *other, MinkowskiEdge *nearest) {
    if (suits_guessing(own)) {
        if (guess_side(own, other, nearest) && is_nearest_edge(nearest)) return NEAREST_EDGE;
        nearest->start = guess_vertex(own, other);
        if (is_nearest_vertex(own, other, &nearest->start)) return NEAREST_VERTEX;
    }
    MinkowskiWalk walk = walk_round(own, other);
    MinkowskiVertex first = walk.at;
    bool before_first = true, past_last = true; // a lone vertex is nearest to everything
    for (int count = 0; minkowski_next(&walk, nearest); count++) {
        bool before = axis_cross_sign(dot_as_cross(nearest->along, nearest->start.offset)) > 0;
        if (count == 0) {
            before_first = before;
        } else if (before && past_last) {
            return NEAREST_VERTEX;
        }
        past_last =
            !before && axis_cross_sign(dot_as_cross(nearest->along, nearest->end.offset)) < 0;
        if (!before && !past_last && axis_cross_sign(edge_height(nearest)) > 0) return NEAREST_EDGE;
    }
    nearest->start = first;
    return before_first && past_last ? NEAREST_VERTEX : WITHIN_CORE;
}

// The edge of least penetration, for cores that meet and are not both points.
static MinkowskiEdge shallowest_edge(const Convex *own, const Convex *other) {
    ASSERT(own->count > 1 || other->count > 1);
    MinkowskiWalk walk = walk_round(own, other);
    MinkowskiEdge best, edge;
    minkowski_next(&walk, &best);
    while (minkowski_next(&walk, &edge)) {
        Cross height = edge_height(&edge), least = edge_height(&best);
        int order = line_distance_order(&height, &least);
        if ((order ? order : direction_order(edge.along, best.along)) < 0) best = edge;
    }
    return best;
}

static double edge_gap(const MinkowskiEdge *edge, Radius radius, double margin) {
    Vec along = exact_vec_rounded(edge->along);
    ExactVec offset = nearer_end(edge, edge->along);
    if (is_on_axis(along)) return axis_clearance(along, &offset, radius);
    Clearance clearance = slope_clearance(&edge->along, &offset, radius, margin);
    return scaled_ratio(clearance.top, scaled_product(clearance.bottom, scaled_length(along)));
}

Separation edge_separation(const MinkowskiEdge *edge, Radius radius, double margin) {
    return (Separation){edge_gap(edge, radius, margin) + 0.0,
                        vec_unit(vec_right(exact_vec_rounded(edge->along))), edge_features(edge)};
}

static Separation vertex_separation(const MinkowskiVertex *vertex, Radius radius, double margin) {
    Vec away = exact_vec_rounded(exact_vec_reversed(vertex->offset));
    Scaled sum = scaled_sum(scaled_length(away), scaled_of(radius_rounded(radius)));
    return (Separation){scaled_ratio(disc_power(&vertex->offset, radius, margin), sum),
                        vec_is_zero(away) ? (Vec){0, 1} : vec_unit(away), vertex_features(vertex)};
}

Separation separation_with_margin(const Convex *own, const Convex *other, double margin) {
    Radius radius = {own->radius, other->radius};
    MinkowskiEdge edge;
    Region region = find_region(own, other, &edge);
    if (region == NEAREST_VERTEX) return vertex_separation(&edge.start, radius, margin);
    if (region == WITHIN_CORE) edge = shallowest_edge(own, other);
    Vec along = exact_vec_rounded(edge.along);
    // From the very end of a segment, a translation along y is as short as one across the segment.
    bool at_start = vec_is_zero(exact_vec_rounded(edge.start.offset));
    bool at_end = vec_is_zero(exact_vec_rounded(edge.end.offset));
    if ((at_start || at_end) && along.y != 0 && !minkowski_has_area(own, other))
        return (Separation){0 - radius_rounded(radius),
                            {0, sign_of(at_end ? along.y : -along.y)},
                            vertex_features(at_end ? &edge.end : &edge.start)};
    return edge_separation(&edge, radius, margin);
}

int convex_gap_sign(const Convex *own, const Convex *other) {
    Radius radius = {own->radius, other->radius};
    MinkowskiEdge edge;
    Region region = find_region(own, other, &edge);
    if (region == NEAREST_VERTEX)
        return sign_of(disc_power(&edge.start.offset, radius, FOR_SIGN).mantissa);
    if (region == NEAREST_EDGE) return sign_of(edge_gap(&edge, radius, FOR_SIGN));
    if (radius_rounded(radius) > 0) return -1;
    for (MinkowskiWalk walk = walk_round(own, other); minkowski_next(&walk, &edge);)
        if (axis_cross_sign(edge_height(&edge)) == 0) return 0;
    return -1;
}
