#include "cast/fan.h"

static Cast ray_of(const Fan *fan, int ray) {
    return cast_of_ray((Segment){fan->start, fan->ends[ray]});
}

static ShapeHit *first_of(Fan *fan, int ray) {
    if (!(fan->has_hit >> ray & 1)) fan->firsts[ray].shape = NULL;
    return &fan->firsts[ray];
}

static bool may_meet_slope(const Cast *ray, const Piece *piece) {
    ConservativeCast own = conservative_cast_among(conservative_cast_of(ray), piece->bounds, 0);
    return span_exists(span_in_piece(&own, piece, span_in_box(&own, piece->bounds), false));
}

void fan_meet(Fan *fan, const Shape *shape, RaySet rays) {
    for (; rays; rays &= rays - 1) {
        int ray = lowest_bit(rays);
        const Cast cast = ray_of(fan, ray);
        if (shape->piece.sloped && !may_meet_slope(&cast, &shape->piece)) continue;
        ShapeHit *first = first_of(fan, ray);
        meet_if_sooner(shape, &cast, true, first);
        if (first->shape != shape) continue;
        fan->has_hit |= 1U << ray;
        fan->limits[ray] = lesser(fan->limits[ray], first->interval.enter.t);
    }
}

int64_t fan_result(Fan *fan, int ray, RayHit *hit) {
    const Cast cast = ray_of(fan, ray);
    const ConservativeCast conservative = conservative_cast_of(&cast);
    int32_t slots[MOST_FAN_SHAPES + 1];
    int count = 0;
    for (int i = 0; i < fan->count; i++) {
        slots[count] = fan->slots[i];
        count += fan->rays[i] >> ray & 1;
    }
    ShapeHit *first = first_of(fan, ray);
    bool is_listed = fan->count < MOST_FAN_SHAPES && count <= GATHER_CAPACITY;
    if (is_listed) {
        Candidates boxes;
        boxes.count = 0;
        for (int i = 0; i < count; i++) {
            const Shape *shape = world_shape(fan->world, slots[i]);
            if (shape_is_solid_aabb(shape))
                add_candidate(&boxes, shape, span_in_box(&conservative, shape->piece.bounds), true);
        }
        if (boxes.count > 0) meet_candidates(&boxes, &cast, &conservative, true, first);
    }
    // A ray that only grazed the box which set its limit goes on, among shapes that were not
    // sought.
    if (!is_listed || time_so_far(first) > fan->limits[ray])
        return world_raycast(fan->world, &(Segment){fan->start, fan->ends[ray]}, &fan->options,
                             hit);
    Query query;
    query_init_from(&query, fan->world, &fan->options.filter, excluded_traits(&fan->options),
                    conservative_bounds_at(&conservative, conservative.length * time_so_far(first)),
                    &(Nearby){.items = slots, .count = count});
    return ray_result(&query, &cast, first, hit);
}
