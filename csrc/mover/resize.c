#include "contact/place.h"
#include "contact/room.h"
#include "mover/footing.h"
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
static void seat_on_floor(const Query *query, Vec up, Body *body) {
    Footing footing;
    find_footing(query, &(Frame){up, ANY_SLOPE}, body, 0, &footing);
    if (contact_exists(&footing.floor))
        move_if_clear(query, body, body_seat(body, &footing.floor.facet));
}

bool world_resize(const World *world, int up, Filter filter, Vec *position, Vec size, Vec new_size,
                  Vec anchor) {
    Vec start = *position;
    Vec other_end = {keeping_max(start.x, size.x, new_size.x),
                     keeping_max(start.y, size.y, new_size.y)};
    Box range = box_of_segment((Segment){start, other_end});
    Vec wanted = {keeping_anchor(start.x, other_end.x, anchor.x),
                  keeping_anchor(start.y, other_end.y, anchor.y)};
    Body old = body_at(start, size), body = body_at(box_clamp(range, wanted), new_size);

    Query query;
    query_init(&query, world, filter, IS_SENSOR, box_union(body_bounds(&old), body_bounds(&body)),
               (Vec){0, 0});
    if (!find_room(&query, &old, range, first_way_out((Vec){0, up}), &body)) return false;
    if (up && !vec_equal(size, new_size)) seat_on_floor(&query, (Vec){0, up}, &body);
    *position = body_position(&body);
    return true;
}
