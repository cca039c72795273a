// Placing a swept body where a repair of its rounding cannot be trusted.
#include "contact/place.h"

typedef struct {
    const Query *query;
    const Body *start, *end;
    Vec normal;
} BodyEnd;

// The body with its min corner at `min`. A sharp box that rounding has flattened gets a size of one
// ulp, away from the face.
static Body body_near_end(const BodyEnd *goal, Vec min) {
    Box box = goal->end->box;
    if (!vec_equal(min, box.min)) box = box_at(min, box_size(goal->start->box));
    for (Axis axis = AXIS_X; body_is_box(goal->start) && axis <= AXIS_Y; axis++) {
        double place = vec_get(box.min, axis);
        if (place < vec_get(box.max, axis)) continue;
        if (vec_get(goal->normal, axis) < 0) {
            box.min = vec_with(box.min, axis, next_float(place, -1));
        } else {
            box.max = vec_with(box.max, axis, next_float(place, 1));
        }
    }
    return body_with_box(goal->end, box);
}

// Rounding changes the size, so `start` is swept until one of its corners is on that of `end`.
static Cast cast_to_corner(const Body *start, const Body *end, int corner) {
    Vec outward = {corner & 1 ? 1 : -1, corner & 2 ? 1 : -1};
    Cast cast = body_cast_to(start, end);
    cast.motion = (ExactVec){facing_corner(end->box, outward), facing_corner(start->box, outward)};
    cast.delta = exact_vec_rounded(cast.motion);
    cast.reach = box_grow(cast.reach, box_size(start->box));
    return cast;
}

static bool can_reach(const Shape *shape, const Body *start, const Body *end, const Body *around) {
    bool overlaps = body_overlaps(end, shape);
    if (overlaps && shape->one_way == TWO_WAY) return false;
    for (int corner = 0; corner < 4; corner++) {
        Cast cast = cast_to_corner(start, end, corner);
        HitInterval interval;
        bool enters = shape_sweep(shape, &cast, &interval) && !interval.arrives;
        if (enters && !shape_stops(shape, &interval)) return true;
        // The line to a rounded place may clip a distant vertex that the true path cleared.
        if (!overlaps && (!enters || !pair_overlaps(around, shape, interval.enter.piece)))
            return true;
    }
    return false;
}

static bool can_end_at(void *context, Vec min) {
    const BodyEnd *goal = context;
    Body end = body_near_end(goal, min);
    double margin = search_margin(greater(body_scale(goal->start), body_scale(&end)));
    Body around = body_is_box(&end) ? body_of_box(box_pad(end.box, margin))
                                    : body_shaped(end, end.radius + margin, end.hull);
    Search search;
    search_region(&search, goal->query, body_bounds(&around));
    for (const Shape *shape; (shape = next_shape(&search));)
        if (!body_overlaps(goal->start, shape) && !can_reach(shape, goal->start, &end, &around))
            return false;
    return true;
}

Body place_exactly(const Query *query, const Body *start, const Body *end, Vec normal) {
    BodyEnd goal = {query, start, end, normal};
    Vec min = body_position(end);
    bool found =
        settle_point(body_position(start), &min, normal, body_scale(end), can_end_at, &goal);
    return found ? body_near_end(&goal, min) : *start;
}
