#include "mover/footing.h"
#include "mover/room.h"

// On one axis: the position that keeps the old max side, and the one that keeps the anchor.
static double keeping_max(double position, double size, double new_size) {
    return new_size == size ? position : solve_sum(position + size, new_size, -1);
}

static double keeping_anchor(double position, double other_end, double anchor) {
    if (anchor >= 1) return other_end;
    return position + (greater(anchor, 0) * (other_end - position));
}

// Keeps rounding from lifting a body off its floor, an ulp at a time.
static void seat_on_floor(const Query *query, int up, Body *body) {
    Footing footing;
    find_footing(query, up, ANY_SLOPE, body, 0, &footing);
    if (footing.floor.shape)
        move_if_clear(query, body, body_seat(*body, footing.floor.piece, footing.floor.face));
}

Room world_resize(const World *world, int up, Filter filter, Vec *position, Vec size, Vec new_size,
                  Vec anchor) {
    Vec start = *position;
    Vec other_end = {keeping_max(start.x, size.x, new_size.x),
                     keeping_max(start.y, size.y, new_size.y)};
    Box range = box_of_segment((Segment){start, other_end}), old = box_at(start, size);
    Vec wanted = {keeping_anchor(start.x, other_end.x, anchor.x),
                  keeping_anchor(start.y, other_end.y, anchor.y)};
    Body body = body_at(box_clamp(range, wanted), new_size);

    Query query;
    query_init(&query, world, filter, IS_SENSOR,
               box_union(old, (Box){range.min, vec_add(range.max, new_size)}), (Vec){0, 0});
    Room room = find_room(&query, up, old, range, &body);
    if (room != ROOM_FOUND) return room;
    if (up && !vec_equal(size, new_size)) seat_on_floor(&query, up, &body);
    *position = body.box.min;
    return ROOM_FOUND;
}
