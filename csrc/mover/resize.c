#include "contact/depenetration.h"
#include "contact/place.h"
#include "mover/ground_info.h"
#include "mover/mover.h"
#include "mover/push_out.h"

// On one axis: the position that keeps the old max side, and the one that keeps the anchor.
static double keeping_max(double position, double size, double new_size) {
    return new_size == size ? position : solve_sum(position + size, new_size, -1);
}

static double keeping_anchor(double position, double other_end, double anchor) {
    if (anchor >= 1) return other_end;
    return position + (greater(anchor, 0) * (other_end - position));
}

// Without this, rounding would lift a body off its floor, an ulp for each change of size.
static void snap_to_floor(const Query *query, Vec up, Body *body) {
    GroundInfo ground;
    find_ground_info(query, &(UpBasis){up, ANY_SLOPE}, body, &ground);
    if (contact_exists(&ground.floor))
        move_if_clear(query, body, snap_to_facet(body, &ground.floor.facet));
}

bool world_resize(const World *world, Vec up, Filter filter, Body *resized, Vec new_size,
                  Vec anchor) {
    ASSERT(new_size.x >= 0 && new_size.y >= 0);
    Body old = *resized;
    Vec size = old.size;
    Query query;
    query_init(&query, world, filter, IS_SENSOR, box_grow(body_bounds(&old), new_size),
               (Vec){0, 0});
    // The user's rounding may have left the body in its floor, where a taller one would not fit.
    body_place(&query, &old, (PlaceContext){.error = body_tolerance(&old)});

    Vec start = body_position(&old);
    Vec other_end = {keeping_max(start.x, size.x, new_size.x),
                     keeping_max(start.y, size.y, new_size.y)};
    Box range = box_of_segment((Segment){start, other_end});
    Vec wanted = {keeping_anchor(start.x, other_end.x, anchor.x),
                  keeping_anchor(start.y, other_end.y, anchor.y)};
    Body body = body_shaped(body_at(box_clamp(range, wanted), new_size), old.radius, old.hull);
    if (!find_nearest_free_position(&query, &old, range, first_way_out(up), &body)) return false;
    if (!vec_is_zero(up) && !vec_equal(size, new_size)) snap_to_floor(&query, up, &body);
    *resized = body;
    return true;
}
