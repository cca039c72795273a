#include "geometry/placing/place.h"

double line_limit(Line line, Vec point, Axis axis, int side, bool strict) {
    ASSERT(side == 1 || side == -1);
    Vec along = exact_vec_rounded(line.along);
    int direction = direction_to_side(along, axis, side);
    if (vec_get(along, axis) == 0) {
        double level = vec_get(line.origin, axis);
        return strict ? next_float(level, direction) : level;
    }

    // Newton's method on a straight line: another round is only for the rounding of a long step.
    Scaled rate = {axis == AXIS_Y ? -along.x : along.y, 0};
    double value = vec_get(point, axis), step = 0, before = value;
    for (int round = 0; round < 3 && (round == 0 || fabs(step) > 0x1p-8 * fabs(value)); round++) {
        before = value;
        step = scaled_ratio(cross_value(line_offset(line, vec_with(point, axis, value))), rate);
        value += step;
        if (RARELY(!(fabs(value) <= 1e10 * MAX_COORDINATE))) return value;
    }
    if (step == 0) return strict ? next_float(value, direction) : value;

    // The rounding error of the last step usually tells which side of the line the value is on.
    double beyond = direction * ((value - before) - step);
    double margin = (0x1p-45 * fabs(step)) + (2 * SMALLEST_DOUBLE);
    if (beyond > margin) return value;
    if (beyond < -margin) return next_float(value, direction);
    double stride = greater(fabs(next_float(value, direction) - value), 0x1p-52 * fabs(step));
    while (side * cross_sign(line_offset(line, vec_with(point, axis, value))) < (int)strict) {
        value += direction * stride;
        stride *= 2;
    }
    return value;
}

Vec snap_point(Segment path, Vec point, Line line, int side, bool strict) {
    Axis axis = snap_axis(vec_sub(path.b, path.a), exact_vec_rounded(line.along));
    return vec_with(point, axis, line_limit(line, point, axis, side, strict));
}

Vec segment_contact(Segment path, const HitInterval *interval, Straddle sides, bool strict) {
    const Piece *piece = interval->enter.piece;
    Segment segment = piece_segment(piece);
    if (interval->enter.t == 0) return path.a;
    if (sides.start == 0) {
        Vec end = box_clamp(piece->bounds, path.a); // collinear: the nearer end
        if (!strict) return end;
        if (path.a.x != end.x) end.x = next_float(end.x, sign_of(path.a.x - end.x));
        if (path.a.y != end.y) end.y = next_float(end.y, sign_of(path.a.y - end.y));
        return end;
    }
    Vec point = box_clamp(piece->bounds, path_point(path, interval->enter.t));
    if (sides.a == 0) point = segment.a;
    if (sides.b == 0) point = segment.b;
    return snap_point(path, point, line_of_segment(segment), sides.start, strict);
}

static bool search_around(Vec *point, Vec lean, double radius, PointTest passes, void *context) {
    static const Vec ring[] = {{0, 1},  {1, 0},  {1, 1},  {-1, 1},
                               {1, -1}, {-1, 0}, {0, -1}, {-1, -1}};
    for (int i = 0; i < COUNT_OF(ring); i++) {
        Vec near_by = vec_add(*point, vec_scale(vec_mul(ring[i], lean), radius));
        if (passes(context, near_by)) {
            *point = near_by;
            return true;
        }
    }
    return false;
}

// The signs of the search come from the geometry, so that a mirrored scene gets the mirrored
// answer.
static double lean_toward(double normal, double back) {
    return copysign(1, normal != 0 ? normal : back + 0.0);
}

bool settle_point(Vec start, Vec *point, Vec normal, double grain, PointTest passes,
                  void *context) {
    if (passes(context, *point)) return true;
    Vec back = vec_sub(start, *point);
    Vec lean = {lean_toward(normal.x, back.x), lean_toward(normal.y, back.y)};
    double unit = retreat_step(greater(vec_norm_inf(*point), grain), vec_norm_inf(start));
    for (int radius = 1; radius <= 4; radius *= 2)
        if (search_around(point, lean, radius * unit, passes, context)) return true;

    Segment way_back = {*point, start};
    double share = lesser(unit / vec_norm_inf(back), 1);
    for (;;) {
        *point = path_point(way_back, share);
        if (passes(context, *point) || search_around(point, lean, unit, passes, context))
            return true;
        if (share == 1) return false;
        share = lesser(2 * share, 1);
    }
}
