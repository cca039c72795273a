#include "mover/tile_moves.h"

// The widest of the boxes that one side of the body lies against.
typedef struct {
    double width;
    const Shape *shape;
    bool uncertain; // another is about as wide, or rounding may decide whether one is against it
} Widest;

#define NONE_YET ((Widest){-INFINITY, NULL, false})

// How far `core` must go along an axis, the shorter way, to be past a box.
INLINE double depth_along(Axis axis, Box core, Box box) {
    return lesser(vec_get(core.max, axis) - vec_get(box.min, axis),
                  vec_get(box.max, axis) - vec_get(core.min, axis));
}

INLINE void offer(Widest *widest, Axis along, Box core, const Shape *shape, double margin) {
    Box box = shape->piece.bounds;
    double depth = depth_along(along, core, box);
    widest->uncertain |= (fabs(depth) <= margin) & (vec_get(box_size(core), along) <= 4 * margin);
    if (depth <= margin) return;
    double width = vec_get(vec_sub(vec_min(core.max, box.max), vec_max(core.min, box.min)), along);
    double lead = width - widest->width;
    widest->uncertain |= (lead != 0) & (fabs(lead) <= margin);
    if (!widest->shape || lead > 0 || (lead == 0 && shape->id < widest->shape->id))
        *widest = (Widest){width, shape, widest->uncertain};
}

INLINE bool is_sure(const Widest *widest) { return widest->shape && !widest->uncertain; }

INLINE Face top_face(const PlainMove *asked) {
    return axis_face(AXIS_Y, sign_of(asked->rules->up.y));
}

bool walk_on_level_boxes(const PlainMove *asked, const Body *body, double dx, PlainWalk *walk) {
    const Query *query = asked->query;
    double margin = asked->margin, up = asked->rules->up.y;
    Box start = body->box, end = box_at((Vec){start.min.x + dx, start.min.y}, body->size);
    Box around = box_pad(box_union(start, end), body->radius + margin);
    Face top = top_face(asked);
    double feet = box_face(start, face_opposite(top));
    Widest before = NONE_YET, after = NONE_YET;
    for (int i = 0; i < query->near_count; i++) {
        const Shape *shape = query->near_shapes[i];
        Box floor = shape->piece.bounds;
        if (!boxes_meet(floor, around)) continue;
        if (!shape_equals_bounds(shape)) return false;
        double level = body->radius > 0 ? grown_face(floor, top, (Radius){body->radius, 0})
                                        : box_face(floor, top);
        if ((shape->traits & IS_SENSOR) || level != feet || !shape_blocks(shape, (Vec){0, up}))
            return false;
        offer(&before, AXIS_X, start, shape, margin);
        offer(&after, AXIS_X, end, shape, margin);
    }
    if (!is_sure(&before) || !is_sure(&after)) return false;
    *walk = (PlainWalk){end.min, {0, up}, before.shape->id, after.shape->id, false};
    // There is no gap on the way if the first floor and the last are one, or meet.
    Box first = before.shape->piece.bounds, last = after.shape->piece.bounds;
    return first.min.x <= last.max.x && last.min.x <= first.max.x;
}

// The shapes within the filter margin of a move, which are all solid and equal to their bounds.
typedef struct {
    int count;
    const Shape *shapes[GATHER_CAPACITY];
} Tiles;

static bool list_tiles(const PlainMove *asked, Tiles *tiles) {
    tiles->count = 0;
    for (int i = 0; i < asked->query->near_count; i++) {
        const Shape *shape = asked->query->near_shapes[i];
        if (!boxes_meet(shape->piece.bounds, asked->reach)) continue;
        if (!shape_equals_bounds(shape) || (shape->traits & (IS_SENSOR | IS_ONE_WAY))) return false;
        tiles->shapes[tiles->count++] = shape;
    }
    return true;
}

INLINE double gap_to(Box box, const Shape *tile, Face face) {
    return face_side(face) *
           (box_face(box, face_opposite(face)) - box_face(tile->piece.bounds, face));
}

// Whether a body stays beyond one face of a tile, and ends well beyond it.
INLINE bool passes_by(Box start, Box end, const Shape *tile, double margin) {
    bool passes = false;
    UNROLLED
    for (Face face = FACE_Y_HIGH; face < FACE_LEFT; face++)
        passes |= (gap_to(start, tile, face) >= 0) & (gap_to(end, tile, face) > margin);
    return passes;
}

// Whether rounding could decide if the body is beside a tile, or above or below it.
INLINE bool is_level_with(Box box, const Shape *tile, double margin) {
    return fabs(depth_along(AXIS_Y, box, tile->piece.bounds)) <= margin;
}

// The tile whose `face` is nearest, among those that the body is beyond at the start and does not
// pass by. NULL if there is none.
INLINE const Shape *first_ahead(const PlainMove *asked, const Tiles *tiles, Box goal, Face face) {
    const Shape *first = NULL;
    double least = INFINITY;
    for (int i = 0; i < tiles->count; i++) {
        double gap = gap_to(asked->body->box, tiles->shapes[i], face);
        if (gap < 0 || gap >= least ||
            passes_by(asked->body->box, goal, tiles->shapes[i], asked->margin))
            continue;
        least = gap;
        first = tiles->shapes[i];
    }
    return first;
}

// Where a leg that is blocked by a face ends, by the steps of cast_leg().
INLINE Body body_stopped_at(const Body *body, Vec delta, const Shape *tile, Face face) {
    double gap = gap_to(body->box, tile, face), scale = body_scale(body);
    double time = gap / fabs(vec_get(delta, face_axis(face)));
    bool at_once = gap <= sure_contact(contact_slop(scale)) &&
                   time * vec_norm_inf(delta) <= repair_limit(scale);
    return body_on_face(at_once ? *body : body_shift(*body, vec_scale(delta, time)), &tile->piece,
                        face, delta);
}

// Whether a wall is sure to block, where neither a nudge nor a slide by `dy` could get round it.
INLINE bool wall_surely_blocks(const PlainMove *asked, const Widest *wall, Box box, double dy) {
    Vec nudge = asked->rules->nudge;
    double shift = vec_is_zero(nudge) ? 0 : greater(nudge.y, fabs(dy));
    return is_sure(wall) &&
           depth_along(AXIS_Y, box, wall->shape->piece.bounds) > shift + asked->margin;
}

INLINE void note_wall(const PlainMove *asked, const Widest *wall, Face face, Move *move) {
    note_contact(asked, wall->shape->id, face_outward(&wall->shape->piece, face));
    move->on_wall = true;
}

// Whether a body in the air could find a floor where it starts, on the corner of a tile.
INLINE bool may_settle_on(const PlainMove *asked, const Shape *tile) {
    Box start = asked->body->box;
    return asked->delta.y * asked->rules->up.y <= 0 &&
           fabs(gap_to(start, tile, top_face(asked))) <= asked->margin &&
           depth_along(AXIS_X, start, tile->piece.bounds) >= -asked->margin;
}

// A flight that nothing blocks. It may leave a surface, or go straight up or down beside one.
static bool fly_past(const PlainMove *asked, const Tiles *tiles, Box goal, Move *move) {
    Box start = asked->body->box;
    for (int i = 0; i < tiles->count; i++) {
        const Shape *tile = tiles->shapes[i];
        bool beside = asked->delta.x == 0 && depth_along(AXIS_X, start, tile->piece.bounds) <= 0 &&
                      !is_level_with(goal, tile, asked->margin);
        if (!(beside || passes_by(start, goal, tile, asked->margin)) || may_settle_on(asked, tile))
            return false;
    }
    move->position = vec_clear_negative_zero(goal.min);
    move->next_delta = vec_clear_negative_zero(asked->delta);
    return true;
}

// A flight that meets the upright `face` of a tile, and goes on along it.
static bool slide_on_wall(const PlainMove *asked, const Tiles *tiles, Box goal, const Shape *first,
                          Face face, Move *move) {
    const Body *body = asked->body;
    double margin = asked->margin, dy = asked->delta.y;
    if (gap_to(goal, first, face) >= -margin) return false;
    Box met = body_stopped_at(body, asked->delta, first, face).box;
    Box end = box_at((Vec){met.min.x, goal.min.y}, body->size);
    // So short a slide could be lost in rounding, or be undone by come_to_rest().
    if (dy != 0 ? fabs(end.min.y - met.min.y) <= margin
                : met.min.x != body->box.min.x && gap_to(body->box, first, face) <= margin)
        return false;
    Widest wall = NONE_YET;
    for (int i = 0; i < tiles->count; i++) {
        const Shape *tile = tiles->shapes[i];
        if (may_settle_on(asked, tile)) return false;
        if (passes_by(body->box, end, tile, margin)) continue;
        if (box_face(tile->piece.bounds, face) != box_face(first->piece.bounds, face) ||
            is_level_with(met, tile, margin) || is_level_with(end, tile, margin))
            return false;
        offer(&wall, AXIS_Y, met, tile, margin);
    }
    if (!wall_surely_blocks(asked, &wall, met, dy)) return false;
    note_wall(asked, &wall, face, move);
    move->position = vec_clear_negative_zero(end.min);
    move->next_delta = vec_clear_negative_zero((Vec){0, dy});
    return true;
}

// A body on level tiles, which rests against a wall and walks into it.
static bool push_at_wall(const PlainMove *asked, const Tiles *tiles, Face face, Move *move) {
    const Body *body = asked->body;
    Box box = body->box;
    double margin = asked->margin;
    Face top = top_face(asked);
    Widest floor = NONE_YET, wall = NONE_YET;
    const Shape *first = NULL;
    for (int i = 0; i < tiles->count; i++) {
        const Shape *tile = tiles->shapes[i];
        if (gap_to(box, tile, top) == 0) {
            offer(&floor, AXIS_X, box, tile, margin);
        } else if (!passes_by(box, box, tile, margin)) {
            first = first ? first : tile;
            if (box_face(tile->piece.bounds, face) != box_face(first->piece.bounds, face) ||
                is_level_with(box, tile, margin))
                return false;
            offer(&wall, AXIS_Y, box, tile, margin);
        }
    }
    if (!is_sure(&floor) || !wall_surely_blocks(asked, &wall, box, 0)) return false;
    double gap = gap_to(box, wall.shape, face);
    if (gap < 0 || gap > sure_contact(contact_slop(body_scale(body))) ||
        body_on_face(*body, &wall.shape->piece, face, SQUARELY).box.min.x != box.min.x ||
        -gap_to(box, wall.shape, top) <= asked->rules->step_height + margin)
        return false;
    Vec up = {0, asked->rules->up.y};
    if (asked->delta.y != 0) note_contact(asked, floor.shape->id, up);
    *move = (Move){.position = vec_clear_negative_zero(box.min),
                   .floor_normal = up,
                   .floor_id = floor.shape->id,
                   .on_floor = true};
    note_wall(asked, &wall, face, move);
    return true;
}

// A body that stands on level tiles, with others flush against its sides.
static bool stand_beside_walls(const PlainMove *asked, const Tiles *tiles, Move *move) {
    Box box = asked->body->box;
    Widest floor = NONE_YET;
    for (int i = 0; i < tiles->count; i++) {
        const Shape *tile = tiles->shapes[i];
        if (gap_to(box, tile, top_face(asked)) == 0) {
            offer(&floor, AXIS_X, box, tile, asked->margin);
        } else if (depth_along(AXIS_X, box, tile->piece.bounds) != 0 ||
                   is_level_with(box, tile, asked->margin)) {
            return false;
        }
    }
    if (!is_sure(&floor)) return false;
    int64_t id = floor.shape->id;
    finish_walk(asked, &(PlainWalk){box.min, {0, asked->rules->up.y}, id, id, false}, move);
    return true;
}

// A fall onto level tiles, and the walk that is left.
static bool land_on_tiles(const PlainMove *asked, const Tiles *tiles, Box goal, Move *move) {
    const Body *body = asked->body;
    double margin = asked->margin;
    Face top = top_face(asked);
    const Shape *first = first_ahead(asked, tiles, goal, top);
    if (!first || gap_to(body->box, first, top) <= margin || gap_to(goal, first, top) >= -margin)
        return false;
    for (int i = 0; i < tiles->count; i++)
        if (gap_to(body->box, tiles->shapes[i], top) < gap_to(body->box, first, top)) return false;
    Body met = body_stopped_at(body, asked->delta, first, top);
    double rest = goal.min.x - met.box.min.x;
    PlainWalk walk;
    if ((asked->delta.x != 0 && fabs(rest) <= margin) ||
        !walk_on_level_boxes(asked, &met, rest, &walk))
        return false;
    finish_walk(asked, &walk, move);
    return true;
}

bool try_tile_moves(const PlainMove *asked, Move *move) {
    Tiles tiles;
    if (!list_tiles(asked, &tiles)) return false;
    Vec delta = asked->delta;
    Box goal = body_shift(*asked->body, delta).box;
    if (fly_past(asked, &tiles, goal, move)) return true;
    double rise = delta.y * asked->rules->up.y;
    if (rise < 0 && land_on_tiles(asked, &tiles, goal, move)) return true;
    if (delta.x == 0) return rise <= 0 && stand_beside_walls(asked, &tiles, move);
    Face face = axis_face(AXIS_X, -sign_of(delta.x));
    if (rise <= 0 && push_at_wall(asked, &tiles, face, move)) return true;
    const Shape *first = first_ahead(asked, &tiles, goal, face);
    return first && slide_on_wall(asked, &tiles, goal, first, face, move);
}
