#include "geometry/place.h"
#include "world/meeting.h"

// The hit as if the shape were alone.
static RayHit describe(const Cast *ray, const Meeting *meeting) {
    const Shape *shape = meeting->shape;
    const Passage *passage = &meeting->passage;
    Segment path = ray_path(ray);
    RayHit hit;
    if (shape->kind == SHAPE_BOX) {
        segment_box(&path, &shape->piece.bounds, &hit);
        return hit;
    }
    hit = (RayHit){passage->enter.t, passage->t_exit, passage_normal(passage), path.a};
    if (hit.t > 0) hit.point = segment_contact(path, passage, meeting->sides, !shape->outline);
    if (shape->outline) hit.t_exit = greater(polygon_ray_exit(shape, ray), hit.t);
    return hit;
}

typedef struct {
    const Scope *scope;
    Vec start;
    const Shape *placed_for; // `placed` is known to suit this shape
    Vec placed;
} Approach;

// A ray may end on a box or a polygon, but must stay short of a segment, whose two sides differ.
static bool can_end_at(void *context, Vec point) {
    const Approach *approach = context;
    Cast ray = cast_of_ray((Segment){approach->start, point});
    Box around = box_pad(box_of_point(point), 16 * allowance(box_magnitude(ray.reach)));
    Search search;
    search_region(&search, approach->scope, around);
    for (const Shape *shape; (shape = next_shape(&search));) {
        if (shape == approach->placed_for && vec_equal(point, approach->placed)) continue;
        Meeting meeting;
        if (!meet(shape, &ray, true, &meeting) ||
            (meeting.passage.arrives && shape->kind != SHAPE_SEGMENT))
            continue;
        if (meeting.passage.faceless && shape->kind == SHAPE_BOX) continue; // along a face
        // The line to a rounded point may clip a distant vertex that the true ray cleared.
        if (piece_overlaps(meeting.passage.enter.piece, around) ||
            shape_overlaps(shape, box_of_point(point)))
            return false;
    }
    return true;
}

// The hit, with its point clear of every shape in the scope.
static RayHit describe_among(const Scope *scope, const Cast *ray, const Meeting *meeting) {
    RayHit hit = describe(ray, meeting);
    const Shape *shape = meeting->shape;
    // Unlike the passage's time, hit.t can underflow to 0.
    if (meeting->passage.enter.t == 0 || (scope->near_count == 1 && !shape->outline)) return hit;
    Approach approach = {scope, ray->box.min, shape->outline ? NULL : shape, hit.point};
    settle_point(approach.start, &hit.point, hit.normal, 0, can_end_at, &approach);
    return hit;
}

int64_t world_raycast(const World *world, const Segment *path, const CastOptions *options,
                      RayHit *hit) {
    Cast ray = cast_of_ray(*path);
    Scope scope;
    scope_for_cast(&scope, world, options, &ray);
    Meeting first;
    if (!first_meeting(&scope, &ray, true, &first)) {
        *hit = ray_miss(path->b);
        return -1;
    }
    *hit = describe_among(&scope, &ray, &first);
    return first.shape->id;
}

bool world_raycast_all(const World *world, const Segment *path, const CastOptions *options,
                       List *hits) {
    Cast ray = cast_of_ray(*path);
    Scope scope;
    scope_for_cast(&scope, world, options, &ray);
    List meetings = {0};
    all_meetings(&scope, &ray, true, &meetings);
    bool done = !meetings.failed && list_reserve(hits, meetings.count, sizeof(ShapeRayHit));
    for (size_t i = 0; done && i < meetings.count; i++) {
        const Meeting *meeting = (const Meeting *)meetings.items + i;
        if (i > 0) narrow_scope(&scope, meeting->shape);
        ((ShapeRayHit *)hits->items)[hits->count++] =
            (ShapeRayHit){meeting->shape->id, describe_among(&scope, &ray, meeting)};
    }
    list_free(&meetings);
    return done;
}
