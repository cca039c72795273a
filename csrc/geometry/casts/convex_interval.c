#include "geometry/casts/convex_interval.h"

#include "geometry/distance/apart.h"
#include "geometry/distance/separation.h"

bool convex_hit_is_from_behind(const Piece *piece, const ConvexHit *hit) {
    if (!piece->one_sided || hit->rank == RANK_INSIDE) return false;
    ExactVec edge = exact_vec_along(piece_segment(piece));
    return axis_cross_sign(dot_as_cross(edge, hit->enter.along)) < 0 &&
           axis_cross_sign((Cross){edge, hit->enter.along}) == 0;
}

static OUT_OF_LINE bool cast_any(const Cast *cast, const Piece *piece, double radius, bool closed,
                                 ConvexHit *hit) {
    Vec own_storage[MOST_CORE_POINTS], other_storage[4];
    Convex own = convex_of_core(cast->box, cast->hull, cast->radius, own_storage);
    Convex other = convex_of_piece(piece, radius, other_storage);
    return closed ? convex_cast(&own, &cast->motion, &other, true, hit)
                  : convex_cast_in(&own, &cast->motion, &other, hit);
}

bool convex_meets_piece(const Cast *cast, const Piece *piece, double radius, bool closed,
                        ConvexHit *hit) {
    hit->t_exit = 1;
    if (cast->hull || piece->sloped) return cast_any(cast, piece, radius, closed, hit);
    Radius radii = {cast->radius, radius};
    return closed ? rounded_box_cast(&cast->box, &cast->motion, &piece->bounds, radii, true, hit)
                  : rounded_box_cast_in(&cast->box, &cast->motion, &piece->bounds, radii, hit);
}

void interval_of_convex_hit(const Cast *cast, const Piece *piece, double radius,
                            const ConvexHit *hit, HitInterval *interval) {
    Vec normal = convex_hit_normal(&cast->motion, hit);
    Face face = convex_hit_is_from_behind(piece, hit) ? FACE_LEFT : face_toward(normal);
    *interval = (HitInterval){.enter = {piece, face, hit->enter.t},
                              .t_exit = hit->t_exit,
                              .rank = hit->rank,
                              .faceless = hit->rank == RANK_INSIDE,
                              .arrives = hit->arrives,
                              .convex = true,
                              .features = hit->features,
                              .radius = radius,
                              .normal = normal};
}

double convex_time_out_of_piece(const Cast *cast, const Piece *piece, double radius) {
    if (vec_is_zero(cast->delta)) return 1;
    if (!cast->hull && !piece->sloped)
        return lesser(rounded_box_time_out(&cast->box, &cast->motion, &piece->bounds,
                                           (Radius){cast->radius, radius}),
                      1);
    Vec own_storage[MOST_CORE_POINTS], other_storage[4];
    Convex own = convex_of_core(cast->box, cast->hull, cast->radius, own_storage);
    Convex other = convex_of_piece(piece, radius, other_storage);
    return lesser(convex_time_out(&own, &cast->motion, &other), 1);
}

bool convex_overlaps_piece(Box box, const Hull *hull, const Piece *piece, Radius radius) {
    if (!hull && !piece->sloped) return rounded_boxes_overlap(box, piece->bounds, radius);
    if (is_surely_beyond(bounds_of_core(box, hull), piece, radius_rounded(radius))) return false;
    Vec own_storage[MOST_CORE_POINTS], other_storage[4];
    Convex own = convex_of_core(box, hull, radius.own, own_storage);
    Convex other = convex_of_piece(piece, radius.other, other_storage);
    return convex_overlaps(&own, &other);
}

// Two sharp vertices meet as a point meets a disc of no radius.
ImpactTime time_of_entry(const Cast *cast, const HitInterval *interval) {
    ASSERT(interval->rank != RANK_INSIDE);
    if (!interval->convex) return time_of_impact(cast, interval->enter);
    Vec own_storage[MOST_CORE_POINTS], other_storage[4];
    Convex own = convex_of_core(cast->box, cast->hull, cast->radius, own_storage);
    Convex other = convex_of_piece(interval->enter.piece, interval->radius, other_storage);
    MinkowskiEdge edge = minkowski_edge_of(&own, &other, interval->features);
    return (ImpactTime){interval->enter.t, nearer_end(&edge, cast->motion), edge.along,
                        (Radius){own.radius, other.radius}};
}

int convex_entry_order(const Cast *cast, const HitInterval *a, const HitInterval *b) {
    if (times_tell_order(a->enter.t, b->enter.t)) return compare_doubles(a->enter.t, b->enter.t);
    ImpactTime first = time_of_entry(cast, a), second = time_of_entry(cast, b);
    return time_order_exactly(&cast->motion, &first, &second);
}
