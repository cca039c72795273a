// A segment against a plane, and against a segment.
#include "geometry/pairs/pairs.h"
#include "geometry/placing/place.h"

bool segment_plane(const Segment *path, Vec origin, Vec normal, RayHit *hit) {
    Line line = {origin, exact_vec((Vec){normal.y, -normal.x})}; // `normal` is to its left
    Scaled distance = cross_value(line_offset(line, path->a));
    int start = sign_of(distance.mantissa), end = cross_sign(line_offset(line, path->b));
    if (start == 0) {
        *hit = (RayHit){0, end == 0 ? 1 : 0, {0, 0}, path->a};
        return true;
    }
    if (start == end) {
        *hit = ray_miss(path->b);
        return false;
    }
    Scaled speed = cross_value((Cross){exact_vec_along(*path), line.along});
    double t = end == 0 ? 1 : lesser(scaled_ratio(distance, speed), 1);
    *hit = (RayHit){t, t, vec_unit(vec_scale(normal, start)),
                    snap_point(*path, path_point(*path, t), line, start, false)};
    return true;
}

bool segment_segment(const Segment *path, const Segment *segment, RayHit *hit) {
    Cast ray = cast_of_ray(*path);
    Piece piece = piece_of_segment(*segment);
    HitInterval interval;
    Straddle sides;
    if (!ray_through_segment(&ray, &piece, &interval, &sides)) {
        *hit = ray_miss(path->b);
        return false;
    }
    *hit = (RayHit){interval.enter.t, interval.t_exit,
                    sides.start == 0 ? (Vec){0, 0} : interval_normal(&interval),
                    segment_contact(*path, &interval, sides, false)};
    return true;
}
