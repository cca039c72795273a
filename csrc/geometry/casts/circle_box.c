#include "geometry/casts/circle_box.h"

#include "geometry/exact/round_exact.h"

// Whether the time is within 2^-41.
INLINE bool is_accurate(const CircleCast *cast, const CircleEntry *entry) {
    return !entry->uncertain & entry->met & (cast->span * cast->radius <= 256 * entry->closing);
}

// Finds the exit time, as the entry time of the reversed motion. False if it is not accurate.
INLINE bool find_exit(const CircleCast *cast, Box seen, double *t_exit) {
    CircleEntry exit = circle_entry(cast, (Box){vec_negate(seen.max), vec_negate(seen.min)});
    *t_exit = lesser(-exit.t, 1);
    bool surely_after = !exit.uncertain & exit.met & (-exit.t > 1 + CIRCLE_TIME_MARGIN);
    return (is_accurate(cast, &exit) | surely_after) & (*t_exit > CIRCLE_TIME_MARGIN);
}

// Puts `centre` flush with a face, on one axis.
INLINE void snap_to_face(Vec centre, double radius, Box box, Axis axis, double side,
                         SweepHit *hit) {
    double face = greater(side * vec_get(box.min, axis), side * vec_get(box.max, axis));
    hit->normal = vec_on(axis, side);
    hit->box = box_of_point(vec_with(centre, axis, (side * sum_rounded_up(face, radius)) + 0.0));
}

// Moves `centre` along `way`, in doubling steps from half an ulp, until the circle is exactly clear
// of the corner. It stays in that corner's quadrant, so it is then clear of the box.
INLINE void snap_to_corner(Vec centre, double radius, Vec corner, Vec way, SweepHit *hit) {
    double stride = 0.5 * ulp(greater(vec_norm_inf(centre), radius));
    Vec place = centre;
    for (; disc_power(&(ExactVec){corner, place}, (Radius){radius, 0}, FOR_SIGN).mantissa < 0;
         stride *= 2)
        place = vec_add(centre, vec_scale(way, stride));
    hit->box = box_of_point(place);
}

INLINE bool hit_from_outside(const CircleCast *cast, Box box, Box seen, SweepHit *hit) {
    CircleEntry entry = circle_entry(cast, seen);
    if (!is_accurate(cast, &entry) | (entry.t < CIRCLE_TIME_MARGIN) | (entry.t > hit->t_exit))
        return false;
    Vec d = cast->d, flip = cast->flip;
    double r = cast->radius;
    hit->t = entry.t;
    hit->depth = 0;
    if (entry.part & 1) {
        Vec centre = vec_add(cast->centre, vec_scale(vec_mul(d, flip), entry.t));
        Axis axis = entry.part == LEFT_FACE ? AXIS_X : AXIS_Y;
        snap_to_face(centre, r, box, axis, -vec_get(flip, axis), hit);
        return true;
    }
    // The normal's parts across the motion and against it. It is within 16 u S |d| / closing.
    Vec outward = vec_sub(vec_scale(vec_right(d), entry.across), vec_scale(d, entry.closing));
    double length = sqrt(vec_dot(outward, outward));
    Vec normal = vec_mul((Vec){outward.x / length, outward.y / length}, flip);
    if ((cast->span * (d.x + d.y) > 256 * entry.closing) |
        (lesser(fabs(normal.x), fabs(normal.y)) < 0x1p-30))
        return false;
    Vec corner = facing_corner(box, vec_negate(normal));
    Vec centre = vec_add(corner, vec_scale(normal, r)), way = normal;
    if (RARELY(is_on_axis(d))) { // A path along an axis stays on that axis.
        Axis still = d.x == 0 ? AXIS_X : AXIS_Y;
        if (fabs(vec_get(normal, other_axis(still))) < 0x1p-4) return false;
        centre = vec_with(centre, still, vec_get(cast->centre, still));
        way = vec_with(way, still, 0);
    }
    hit->normal = normal;
    snap_to_corner(centre, r, corner, way, hit);
    return true;
}

INLINE bool hit_from_inside(const CircleCast *cast, Box box, SweepHit *hit) {
    Vec centre = cast->centre, below = vec_sub(box.min, centre), above = vec_sub(centre, box.max);
    Vec beyond = vec_max(below, above),
        sides = {copysign(1, above.x - below.x), copysign(1, above.y - below.y)};
    double r = cast->radius;
    hit->t = 0;
    if ((beyond.x > 0) & (beyond.y > 0)) {
        double distance = vec_length(beyond);
        Vec corner = box_clamp(box, centre);
        hit->depth = r - distance;
        hit->normal = vec_mul(vec_unit(beyond), sides);
        if (lesser(beyond.x, beyond.y) < 0x1p-30 * r) return false;
        snap_to_corner(vec_add(corner, vec_scale(hit->normal, r)), r, corner, hit->normal, hit);
        return true;
    }
    // Rounding is monotonic, so the nearest face is uncertain only when distances are equal.
    Axis axis = beyond.x > beyond.y ? AXIS_X : AXIS_Y;
    hit->depth = r - vec_get(beyond, axis);
    snap_to_face(centre, r, box, axis, vec_get(sides, axis), hit);
    return (beyond.x != beyond.y) & (vec_get(below, axis) != vec_get(above, axis));
}

bool circle_box_hit(const CircleCast *cast, Box box, SweepHit *hit) {
    ASSERT(circle_cast_is_ordinary(cast));
    double power = circle_power(cast->centre, cast->radius, box);
    Box seen = box_seen_from(cast, box);
    if ((fabs(power) <= circle_power_margin(cast->radius)) | !find_exit(cast, seen, &hit->t_exit))
        return false;
    return power < 0 ? hit_from_inside(cast, box, hit) : hit_from_outside(cast, box, seen, hit);
}
