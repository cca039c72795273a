#include "mover/flat_walk.h"

// The widest of the boxes under one place of the body.
typedef struct {
    double width;
    int64_t id;
    bool doubtful; // another is about as wide, but not exactly
} Widest;

INLINE void offer(Widest *widest, Box body, const Shape *shape, double doubt) {
    Box floor = shape->piece.bounds;
    double width = lesser(body.max.x, floor.max.x) - greater(body.min.x, floor.min.x);
    double lead = width - widest->width;
    widest->doubtful |= (lead != 0) & (fabs(lead) <= doubt) & (width > doubt);
    if (lead > 0 || (lead == 0 && shape->id < widest->id)) {
        widest->width = width;
        widest->id = shape->id;
    }
}

bool walk_on_flat_boxes(const Query *query, const MoveRules *rules, const Body *body, Vec delta,
                        const MoveLog *log, Move *move) {
    double up = rules->up.y;
    if (fabs(up) != 1 || delta.y * up > 0 || rules->response != RESPONSE_SLIDE ||
        rules->drop_through || query->near_count < 0 || !body_is_box(body))
        return false;
    Box start = body->box, end = box_at((Vec){start.min.x + delta.x, start.min.y}, body->size);
    Box path = box_union(start, end);
    double scale = box_magnitude(path);
    double doubt = (2 * user_tolerance(scale, body->size)) + search_margin(scale);
    Box around = box_pad(path, doubt);
    if (!box_contains(query->region, around) || (delta.x != 0 && fabs(delta.x) <= doubt))
        return false;

    double feet = up > 0 ? start.min.y : start.max.y;
    Widest before = {doubt, -1, false}, after = before;
    bool held_all_the_way = false;
    for (int i = 0; i < query->near_count; i++) {
        const Shape *shape = query->near_shapes[i];
        Box floor = shape->piece.bounds;
        if (!boxes_meet(floor, around)) continue;
        if (!shape_is_plain_box(shape) || (shape->traits & IS_SENSOR) ||
            (up > 0 ? floor.max.y : floor.min.y) != feet)
            return false;
        held_all_the_way |= (lesser(start.max.x, end.max.x) - floor.min.x > doubt) &
                            (floor.max.x - greater(start.min.x, end.min.x) > doubt);
        offer(&before, start, shape, doubt);
        offer(&after, end, shape, doubt);
    }
    if (!held_all_the_way || before.id < 0 || after.id < 0 || before.doubtful || after.doubtful)
        return false;

    Vec normal = {0, up};
    ListEntry *contact = delta.y != 0 ? list_push(log->contacts, sizeof *contact) : NULL;
    if (contact) *contact = (ListEntry){log->row, before.id, normal};
    *move = (Move){.position = vec_tidy(end.min),
                   .next_delta = vec_tidy((Vec){delta.x, 0}),
                   .floor_normal = normal,
                   .floor_id = after.id,
                   .on_floor = true};
    return true;
}
