#include "contact/convex_pair.h"

#include "geometry/distance/nearest_part.h"
#include "geometry/distance/separation.h"

static bool is_round(const ConvexPair *pair) { return radius_rounded(pair->radius) > 0; }

static MinkowskiWalk walk_edges(const ConvexPair *pair) {
    return minkowski_walk(&pair->own, &pair->other, exact_vec((Vec){1, 0}));
}

static Facet facet_of(const ConvexPair *pair, Separation found) {
    return (Facet){pair->shape,    pair->piece,  face_toward(found.normal),
                   found.features, found.normal, found.gap};
}

static Facet edge_facet(const ConvexPair *pair, const MinkowskiEdge *edge) {
    return facet_of(pair, edge_separation(edge, pair->radius, FOR_PLACING));
}

static Facet nearest_facet(const ConvexPair *pair) {
    Separation found = separation_with_margin(&pair->own, &pair->other, FOR_PLACING);
    Facet best = facet_of(pair, found);
    if (is_round(pair) || !are_vertices(found.features)) return best;
    // Sharp vertices have no arc between them.
    best.gap = -INFINITY;
    MinkowskiEdge edge;
    for (MinkowskiWalk walk = walk_edges(pair); minkowski_next(&walk, &edge);) {
        Facet next = edge_facet(pair, &edge);
        if (next.gap > best.gap) best = next;
    }
    return best;
}

// Rounding can renumber a hull's edges as it moves, and flatten a piece, so an edge is known by its
// normal. Of two with one normal, as rounded, the piece's own is taken if `of_piece`.
static Facet edge_toward(const ConvexPair *pair, Vec normal, bool of_piece) {
    MinkowskiEdge edge, best;
    if (of_piece && suits_guessing(&pair->own) && guess_side(&pair->own, &pair->other, &edge)) {
        Facet facet = edge_facet(pair, &edge);
        if (vec_equal(facet.normal, normal)) return facet;
    }
    double least = INFINITY;
    for (MinkowskiWalk walk = walk_edges(pair); minkowski_next(&walk, &edge);) {
        double off =
            vec_norm_inf(vec_sub(vec_unit(vec_right(exact_vec_rounded(edge.along))), normal));
        if (off > least || (off == least && edge_features(&edge).other.is_edge != of_piece))
            continue;
        least = off;
        best = edge;
    }
    return least < INFINITY ? edge_facet(pair, &best) : nearest_facet(pair);
}

int convex_facet_count(const Body *body, const Shape *shape, const Piece *piece) {
    ConvexPair pair;
    open_convex_pair(&pair, body, shape, piece);
    int count = is_round(&pair);
    MinkowskiEdge edge;
    for (MinkowskiWalk walk = walk_edges(&pair); minkowski_next(&walk, &edge);) count++;
    return count;
}

Facet convex_facet(const Body *body, const Shape *shape, const Piece *piece, int index) {
    ConvexPair pair;
    open_convex_pair(&pair, body, shape, piece);
    MinkowskiEdge edge;
    for (MinkowskiWalk walk = walk_edges(&pair); minkowski_next(&walk, &edge);)
        if (index-- == 0) return edge_facet(&pair, &edge);
    return nearest_facet(&pair);
}

Facet nearest_convex_facet(const Body *body, const Shape *shape, const Piece *piece) {
    ConvexPair pair;
    open_convex_pair(&pair, body, shape, piece);
    return nearest_facet(&pair);
}

Facet convex_facet_again(const Body *body, const Facet *facet) {
    ConvexPair pair;
    open_convex_pair(&pair, body, facet->shape, facet->piece);
    if (are_vertices(facet->features)) return nearest_facet(&pair);
    return edge_toward(&pair, facet->normal, facet->features.other.is_edge);
}

static Facet facet_of_hit(const ConvexPair *pair, FeaturePair features, Vec normal) {
    if (!is_round(pair) || !are_vertices(features))
        return edge_toward(pair, normal, features.other.is_edge || !features.own.is_edge);
    return facet_of(pair, (Separation){nearest_facet(pair).gap, normal, features});
}

Facet convex_facet_of_impact(const Body *body, const Shape *shape, const HitInterval *interval) {
    ConvexPair pair;
    open_convex_pair(&pair, body, shape, interval->enter.piece);
    if (interval->faceless) return nearest_facet(&pair);
    return facet_of_hit(&pair, interval->features, interval->normal);
}

// The exit is found as the entry of the reversed motion.
double convex_passing(const Body *body, const Shape *shape, const Piece *piece, Vec direction,
                      Facet *facet) {
    ConvexPair pair;
    open_convex_pair(&pair, body, shape, piece);
    ExactVec back = exact_vec(vec_negate(direction));
    ConvexHit hit;
    if (!convex_line_entry(&pair.own, &back, &pair.other, &hit)) return INFINITY;
    *facet = facet_of_hit(&pair, hit.features, convex_hit_normal(&back, &hit));
    return 0 - hit.enter.t;
}

Body convex_snap_to_facet(const Body *body, const Facet *facet, Vec delta) {
    Vec storage[4], normal = facet->normal;
    Convex other = convex_of_piece(facet->piece, shape_radius(facet->shape), storage);
    if (is_on_axis(normal) && !are_vertices(facet->features))
        return body_on_convex(body, &other, normal, delta);
    // The body may have moved since the facet was measured, and be far from it.
    Facet now = convex_facet_again(body, facet);
    if (vec_dot(now.normal, normal) > 0) normal = now.normal;
    Vec direction = snap_direction(delta, normal);
    Body snapped = *body;
    if (!are_vertices(facet->features) && fabs(now.gap) > contact_slop(body_scale(body)))
        snapped = body_shift(snapped, vec_scale(direction, -now.gap / vec_dot(direction, normal)));
    return body_on_convex(&snapped, &other, normal, delta);
}
