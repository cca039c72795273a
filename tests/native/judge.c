#include "judge.h"

static bool cuts(Segment line, Box box) {
    if (!boxes_overlap(box_of_segment(line), box)) return false;
    if (vec_equal(line.a, line.b)) return true;
    Vec corners[] = {box.min, box.max, {box.min.x, box.max.y}, {box.max.x, box.min.y}};
    bool left = false, right = false;
    for (int i = 0; i < COUNT_OF(corners); i++) {
        left |= side_of(line, corners[i]) > 0;
        right |= side_of(line, corners[i]) < 0;
    }
    return left && right;
}

// Counts the edges to the right of the box's min corner, moved a hair right and far less up.
static bool polygon_holds(const Outline *outline, Box box) {
    bool inside = false, is_point = vec_equal(box.min, box.max);
    for (int32_t i = 0; i < outline->count; i++) {
        Segment edge = piece_segment(&outline->edges[i]);
        int side = side_of(edge, box.min);
        if (is_point && side == 0 && boxes_meet(box_of_segment(edge), box)) return false;
        if (!is_point && cuts(edge, box)) return true;
        bool rises = edge.b.y > box.min.y;
        if (rises != (edge.a.y > box.min.y) && side == (rises ? 1 : -1)) inside = !inside;
    }
    return inside;
}

bool overlaps(const Shape *shape, Box box) {
    if (shape->kind == SHAPE_POLYGON) return polygon_holds(shape->outline, box);
    if (shape->kind == SHAPE_SEGMENT) return cuts(piece_segment(&shape->piece), box);
    return boxes_overlap(shape->piece.bounds, box);
}

static bool is_solid(const Shape *shape) {
    return !(shape->traits & IS_SENSOR) && shape->one_way == TWO_WAY;
}

bool stays_clear(const World *world, Box start, Box end) {
    for (int32_t slot = -1; (slot = world_next_slot(world, slot)) >= 0;) {
        const Shape *shape = world_shape(world, slot);
        if (is_solid(shape) && overlaps(shape, end) && !overlaps(shape, start)) return false;
    }
    return true;
}

bool is_clear(const World *world, Box box) {
    for (int32_t slot = -1; (slot = world_next_slot(world, slot)) >= 0;) {
        const Shape *shape = world_shape(world, slot);
        if (is_solid(shape) && overlaps(shape, box)) return false;
    }
    return true;
}
