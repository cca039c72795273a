// Placing a swept box where a repair of its rounding cannot be trusted.
#include "contact/place.h"

typedef struct {
    const Query *query;
    Box start, end;
    Vec normal;
} BoxEnd;

// A box that has lost its size gets the least there is, away from the face.
static Box box_near_end(const BoxEnd *goal, Vec min) {
    Box box = vec_equal(min, goal->end.min) ? goal->end : box_at(min, box_size(goal->start));
    for (Axis axis = AXIS_X; axis <= AXIS_Y; axis++) {
        double place = vec_get(box.min, axis);
        if (place < vec_get(box.max, axis)) continue;
        if (vec_get(goal->normal, axis) < 0) {
            box.min = vec_with(box.min, axis, next_float(place, -1));
        } else {
            box.max = vec_with(box.max, axis, next_float(place, 1));
        }
    }
    return box;
}

// Rounding changes the size, so `start` is swept until one of its corners is on that of `box`.
static Cast cast_to_corner(Box start, Box box, int corner) {
    Vec outward = {corner & 1 ? 1 : -1, corner & 2 ? 1 : -1};
    Motion motion = {facing_corner(box, outward), facing_corner(start, outward)};
    Box reach = box_union(start, box);
    return (Cast){start, motion, motion_delta(motion), box_grow(reach, box_size(start))};
}

static bool can_reach(const Shape *shape, Box start, Box box, Box around) {
    bool overlaps = shape_overlaps(shape, box);
    if (overlaps && shape->one_way == TWO_WAY) return false;
    for (int corner = 0; corner < 4; corner++) {
        Cast cast = cast_to_corner(start, box, corner);
        HitInterval interval;
        bool enters = shape_sweep(shape, &cast, &interval) && !interval.arrives;
        if (enters && !shape_stops(shape, &interval)) return true;
        // The line to a rounded place may clip a distant vertex that the true path cleared.
        if (!overlaps && (!enters || !piece_overlaps(interval.enter.piece, around))) return true;
    }
    return false;
}

static bool can_end_at(void *context, Vec min) {
    const BoxEnd *goal = context;
    Box box = box_near_end(goal, min);
    Box around = box_pad(box, search_margin(box_magnitude(box_union(goal->start, box))));
    Search search;
    search_region(&search, goal->query, around);
    for (const Shape *shape; (shape = next_shape(&search));)
        if (!shape_overlaps(shape, goal->start) && !can_reach(shape, goal->start, box, around))
            return false;
    return true;
}

Box place_exactly(const Query *query, Box start, Box end, Vec normal) {
    BoxEnd goal = {query, start, end, normal};
    Vec min = end.min;
    bool found = settle_point(start.min, &min, normal, box_magnitude(end), can_end_at, &goal);
    return found ? box_near_end(&goal, min) : start;
}
