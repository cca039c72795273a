#include "geometry/convex_interval.h"

#include "geometry/convex_cast.h"
#include "geometry/separation.h"

static bool is_from_behind(const Piece *piece, const ConvexHit *hit) {
    if (!piece->one_sided || hit->rank == RANK_INSIDE) return false;
    Motion edge = motion_along(piece_segment(piece));
    return axis_cross_sign(dot_as_cross(edge, hit->enter.along)) < 0 &&
           axis_cross_sign((Cross){edge, hit->enter.along}) == 0;
}

static OUT_OF_LINE bool cast_any(const Cast *cast, const Piece *piece, double radius, bool closed,
                                 ConvexHit *hit) {
    Vec own_room[MOST_CORE_POINTS], other_room[4];
    Convex own = convex_of_core(cast->box, cast->hull, cast->radius, own_room);
    Convex other = convex_of_piece(piece, radius, other_room);
    return convex_cast(&own, &cast->motion, &other, closed, hit);
}

bool convex_through_piece(const Cast *cast, const Piece *piece, double radius, bool closed,
                          HitInterval *interval) {
    ConvexHit hit;
    bool met = cast->hull || piece->sloped
                   ? cast_any(cast, piece, radius, closed, &hit)
                   : rounded_box_cast(&cast->box, &cast->motion, &piece->bounds,
                                      (Radius){cast->radius, radius}, closed, &hit);
    if (!met) return false;
    Vec normal = convex_hit_normal(&cast->motion, &hit);
    Face face = is_from_behind(piece, &hit) ? FACE_LEFT : face_toward(normal);
    *interval = (HitInterval){.enter = {piece, face, hit.enter.t},
                              .t_exit = hit.t_exit,
                              .rank = hit.rank,
                              .faceless = hit.rank == RANK_INSIDE,
                              .arrives = hit.arrives,
                              .convex = true,
                              .features = hit.features,
                              .radius = radius,
                              .normal = normal};
    return true;
}

bool convex_overlaps_piece(Box box, const Hull *hull, const Piece *piece, Radius radius) {
    if (!hull && !piece->sloped) return rounded_boxes_overlap(box, piece->bounds, radius);
    Vec own_room[MOST_CORE_POINTS], other_room[4];
    Convex own = convex_of_core(box, hull, radius.own, own_room);
    Convex other = convex_of_piece(piece, radius.other, other_room);
    return convex_overlaps(&own, &other);
}

// Two sharp vertices meet as a point meets a disc of no radius.
ImpactTime time_of_entry(const Cast *cast, const HitInterval *interval) {
    if (!interval->convex) return time_of_impact(cast, interval->enter);
    Vec own_room[MOST_CORE_POINTS], other_room[4];
    Convex own = convex_of_core(cast->box, cast->hull, cast->radius, own_room);
    Convex other = convex_of_piece(interval->enter.piece, interval->radius, other_room);
    MinkowskiEdge edge = minkowski_edge_of(&own, &other, interval->features);
    return (ImpactTime){interval->enter.t, nearer_end(&edge, cast->motion), edge.along,
                        (Radius){own.radius, other.radius}};
}

int convex_entry_order(const Cast *cast, const HitInterval *a, const HitInterval *b) {
    if (times_tell_order(a->enter.t, b->enter.t)) return compare_doubles(a->enter.t, b->enter.t);
    ImpactTime first = time_of_entry(cast, a), second = time_of_entry(cast, b);
    return time_order_exactly(&cast->motion, &first, &second);
}
