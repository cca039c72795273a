#include "geometry/placing/convex_place.h"

#include "geometry/distance/separation.h"
#include "geometry/shapes/minkowski.h"

// The least float that is at least `face` + R.
static double rounded_up(double face, Radius radius) {
    if (radius.own == 0 || radius.other == 0) return sum_rounded_up(face, radius_rounded(radius));
    double limit = -axis_gap(0, face, radius);
    if (axis_gap(limit, face, radius) < 0) return next_float(limit, 1);
    double nearer = next_float(limit, -1);
    return axis_gap(nearer, face, radius) >= 0 ? nearer : limit;
}

double grown_face(Box core, Face face, Radius radius) {
    return (face_side(face) * rounded_up(face_side(face) * box_face(core, face), radius)) + 0.0;
}

static Vec place_on_axis(const Movable *movable, Vec position, Face face, const Convex *other) {
    Axis axis = face_axis(face);
    int side = face_side(face);
    Radius radius = {movable->shape.radius, other->radius};
    double limit = grown_face(core_bounds(other), face, radius);
    double lead = box_face(core_bounds(&movable->shape), face_opposite(face));
    double offset = lead - vec_get(movable->origin, axis);
    return vec_with(position, axis, solve_sum(limit, offset, side) + 0.0);
}

// Whether the shape is clear, and on the side of `normal`. A shape that is smaller than the
// rounding of its position could be clear on the far side. Sharp shapes that touch at their
// vertices have no single normal, so for them any side counts.
static bool rests_on_side(const Convex *own, const Convex *other, Separation found, Vec normal) {
    if (found.gap == 0 && own->radius + other->radius == 0 && minkowski_has_area(own, other))
        return true;
    return found.gap >= 0 && vec_dot(found.normal, normal) > 0;
}

// Moves along `direction`, which is a unit vector that leads away from the surface.
static Vec place_along(const Movable *movable, Vec position, Vec normal, Vec direction,
                       const Convex *other) {
    Convex own = movable_at(movable, position);
    Separation found = separation_with_margin(&own, other, FOR_PLACING);
    double step = 0;
    // Newton steps close the gap. It is measured along the nearest surface's normal, so it is used
    // only if that is the wanted surface. A step across an arc misses it by about its square, so
    // steps are repeated while that error matters.
    for (int round = 0; round < 4 && found.gap != 0 && vec_dot(found.normal, normal) > 1 - 0x1p-10;
         round++) {
        if (round > 0 &&
            (!are_vertices(found.features) || fabs(step) <= 0x1p-30 * (own.radius + other->radius)))
            break;
        step = -found.gap / vec_dot(direction, found.normal);
        position = vec_add(position, vec_scale(direction, step));
        own = movable_at(movable, position);
        found = separation_with_margin(&own, other, FOR_PLACING);
    }
    // The first step is about the smallest that changes a coordinate. It doubles each time, so the
    // search ends.
    Box bounds = box_union(core_bounds(&own), box_of_point(position));
    Vec size = vec_max(vec_scale(bounds.min, -1), bounds.max);
    double grain = (fabs(direction.x) * ulp(size.x)) + (fabs(direction.y) * ulp(size.y));
    double stride = greater(greater(grain / 2, 0x1p-52 * fabs(step)), SMALLEST_DOUBLE);
    if (found.gap < 0 && vec_dot(found.normal, normal) > 0) stride = greater(stride, -found.gap);
    Vec place = position;
    while (!rests_on_side(&own, other, found, normal)) {
        place = vec_add(position, vec_scale(direction, stride));
        own = movable_at(movable, place);
        found = separation_with_margin(&own, other, FOR_PLACING);
        stride *= 2;
    }
    return place;
}

Vec convex_place(const Movable *movable, Vec position, Vec normal, const Convex *other) {
    if (is_on_axis(normal)) return place_on_axis(movable, position, face_toward(normal), other);
    return place_along(movable, position, normal, normal, other);
}

Vec snap_direction(Vec delta, Vec normal) {
    Axis axis = delta.x == 0 ? AXIS_Y : AXIS_X;
    double share = vec_get(normal, axis);
    return is_on_axis(delta) && fabs(share) >= 0x1p-4 ? vec_on(axis, sign_of(share)) : normal;
}

Vec convex_snap(const Movable *movable, Vec position, Vec normal, Vec delta, const Convex *other) {
    if (is_on_axis(normal)) return place_on_axis(movable, position, face_toward(normal), other);
    return place_along(movable, position, normal, snap_direction(delta, normal), other);
}

// The offset of the moving shape's vertex at the impact, from the other shape's vertex.
static Vec contact_offset(const ExactVec *motion, const ImpactTime *time, Vec normal) {
    Vec grown = vec_scale(normal, radius_rounded(time->radius));
    if (is_on_disc(time)) return grown;
    // The vertex is on the grown edge, where that crosses the motion's line.
    Vec d = exact_vec_rounded(*motion), ahead = vec_unit(d);
    double aside = scaled_ratio(cross_value((Cross){*motion, time->offset}), scaled_length(d));
    aside += (ahead.x * grown.y) - (ahead.y * grown.x);
    double sine = scaled_ratio(
        cross_value((Cross){time->along, *motion}),
        scaled_product(scaled_length(exact_vec_rounded(time->along)), scaled_length(d)));
    double distance = clamp(aside / sine, -0x1p4 * MAX_COORDINATE, 0x1p4 * MAX_COORDINATE);
    return vec_add(grown, vec_scale((Vec){-normal.y, normal.x}, distance));
}

// The offset from the position of the shape's point that was at `vertex` when it stood at `start`.
static Vec offset_of_vertex(const Movable *movable, Vec start, Vec vertex) {
    for (int i = 0; i < movable->shape.count; i++) {
        Vec offset = vec_sub(movable->shape.points[i], movable->origin);
        if (vec_equal(vec_add(start, offset), vertex)) return offset;
    }
    return vec_sub(vertex, start);
}

Vec convex_land(const Movable *movable, Vec start, Vec position, const ExactVec *motion,
                const ImpactTime *time, Vec normal, const Convex *other, Vec other_shift) {
    if (time->t == 0) return start;
    Vec travel = vec_sub(position, start);
    if (vec_is_zero(normal)) return position;

    // The error of `t` grows with the distance travelled, and can exceed the size of the shape that
    // was hit. So after a long move the position is taken from the contact itself, within that
    // error.
    Vec target = vec_add(time->offset.to, other_shift);
    if (vec_norm_inf(travel) > 16 * (vec_norm_inf(target) + radius_rounded(time->radius))) {
        Vec vertex = vec_add(target, contact_offset(motion, time, normal));
        Vec margin = {0x1p-44 * fabs(travel.x), 0x1p-44 * fabs(travel.y)};
        position = box_clamp(box_grow(box_of_point(position), margin),
                             vec_sub(vertex, offset_of_vertex(movable, start, time->offset.from)));
    }

    return convex_snap(movable, position, normal, exact_vec_rounded(*motion), other);
}
