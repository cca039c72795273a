#include "geometry/pairs/round_pairs.h"

#include "geometry/distance/separation.h"
#include "geometry/placing/convex_place.h"
#include "geometry/placing/place.h"

static RayHit ray_hit(Segment path, const ConvexHit *found, const Convex *other) {
    RayHit hit = {found->enter.t, found->t_exit, {0, 0}, path.a};
    if (found->rank == RANK_INSIDE) return hit;
    const Vec zero = {0, 0};
    Vec storage;
    Movable point = {{&zero, 1, 0}, zero, &storage};
    ExactVec motion = exact_vec_along(path);
    hit.normal = convex_hit_normal(&motion, found);
    hit.point = found->arrives ? path.b
                               : convex_land(&point, path.a, path_point(path, hit.t), &motion,
                                             &found->enter, hit.normal, other, zero);
    return hit;
}

bool ray_at_capsule(const Segment *path, const Segment *segment, double radius, RayHit *hit) {

    Vec storage[2];
    Convex point = {&path->a, 1, 0}, other = convex_of_segment(*segment, radius, storage);
    ExactVec motion = exact_vec_along(*path);
    ConvexHit found;
    bool met = convex_cast(&point, &motion, &other, true, &found);
    *hit = met ? ray_hit(*path, &found, &other) : ray_miss(path->b);
    return met;
}

bool ray_at_rounded_box(const Segment *path, const Box *box, double radius, RayHit *hit) {

    Vec storage[4];
    Convex other = convex_of_box(*box, radius, storage);
    Box point = box_of_point(path->a);
    ExactVec motion = exact_vec_along(*path);
    ConvexHit found;
    bool met = rounded_box_cast(&point, &motion, box, (Radius){0, radius}, true, &found);
    *hit = met ? ray_hit(*path, &found, &other) : ray_miss(path->b);
    return met;
}

// A box is placed by the corner that faces the contact, so that its leading sides can be flush.
static Movable movable_box(const Convex *box, Vec normal, Vec storage[4]) {
    return (Movable){*box, facing_corner(core_bounds(box), normal), storage};
}

static Box bounds_at(const Movable *movable, Vec position) {
    Convex placed = movable_at(movable, position);
    return core_bounds(&placed);
}

// The box, moved out of the other by the minimum translation.
static SweepHit pushed_out(const Convex *own, const Convex *other) {
    Separation way = convex_separation(own, other);
    Vec storage[4];
    Movable movable = movable_box(own, way.normal, storage);
    Vec position = vec_sub(movable.origin, vec_scale(way.normal, way.gap));
    position = convex_place(&movable, position, way.normal, other);
    return (SweepHit){
        .normal = way.normal, .box = bounds_at(&movable, position), .depth = -way.gap};
}

// The end of a move that misses. It is pushed out if rounding has put it inside a round shape that
// it only passes.
static Box clear_end(Box end, Box other_end, Radius radius) {
    ExactVec still = exact_vec((Vec){0, 0});
    ConvexHit found;
    if (!rounded_box_cast(&end, &still, &other_end, radius, false, &found)) return end;
    Vec own_storage[4], other_storage[4];
    Convex own = convex_of_box(end, radius.own, own_storage);
    Convex other = convex_of_box(other_end, radius.other, other_storage);
    return pushed_out(&own, &other).box;
}

bool sweep_rounded_boxes(const Box *box, double radius, const ExactVec *motion, const Box *other,
                         double other_radius, SweepHit *hit) {

    Radius radii = {radius, other_radius};
    ConvexHit found;
    if (!rounded_box_cast(box, motion, other, radii, false, &found)) {
        *hit = sweep_miss(
            clear_end(box_shift(*box, motion->to), box_shift(*other, motion->from), radii));
        return false;
    }
    double t = found.enter.t;
    Vec own_storage[4], other_storage[4], storage[4], other_shift = vec_scale(motion->from, t);
    Convex own = convex_of_box(*box, radius, own_storage);
    Convex obstacle = convex_of_box(box_shift(*other, other_shift), other_radius, other_storage);
    if (found.rank == RANK_INSIDE) {
        *hit = pushed_out(&own, &obstacle);
        hit->t_exit = found.t_exit;
        return true;
    }
    Vec normal = convex_hit_normal(motion, &found);
    *hit = (SweepHit){t, found.t_exit, normal, *box, 0};
    if (t == 0) return true;
    // Along a face, each side of the box moves on its own, as a sharp box's does.
    Vec travel = vec_scale(motion->to, t);
    Vec slide = {normal.x == 0 ? travel.x : 0, normal.y == 0 ? travel.y : 0};
    own = convex_of_box(box_shift(*box, slide), radius, own_storage);
    Movable movable = movable_box(&own, normal, storage);
    Vec start = movable.origin;
    Vec position = is_on_axis(normal) ? convex_place(&movable, start, normal, &obstacle)
                                      : convex_land(&movable, start, vec_add(start, travel), motion,
                                                    &found.enter, normal, &obstacle, other_shift);
    hit->box = bounds_at(&movable, position);
    return true;
}
