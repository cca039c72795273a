#include "ground/anchor.h"

// Lists the lines of a height field whose bounds meet a region, if it spans only a few.
static bool list_from_field(Anchor *anchor, const HeightField *field, Box region) {
    enum { MOST_LISTED = 8 };
    region = with_margin(region);
    if ((region.max.x - region.min.x) * field->scale > 2 * MOST_LISTED) return false;
    int32_t line = line_under(field, field->way > 0 ? region.min.x : -region.max.x);
    double end = field->way > 0 ? region.max.x : -region.min.x;
    int count = 0;
    for (int32_t first = line; line < field->count && vertex_run(field, line) <= end; line++) {
        if (line - first == MOST_LISTED) return false;
        double a = field->vertices[line].y, b = field->vertices[line + 1].y;
        anchor->near_lines[count] = line;
        count += (lesser(a, b) <= region.max.y) & (region.min.y <= greater(a, b));
    }
    anchor->nearby = (Nearby){region, anchor->near_lines, count};
    return true;
}

void anchor_init(Anchor *anchor, const GroundRules *rules, Vec offset, Box region) {
    const Ground *ground = rules->ground;
    anchor->rules = rules;
    anchor->offset = offset;
    if (!rules->nearby && ground->field.count > 0 &&
        list_from_field(anchor, &ground->field, region))
        return;
    if (ground->tree.item_count > 0) {
        anchor->nearby =
            find_nearby(&ground->tree, rules->nearby, region, box_size(region), anchor->near_lines);
        return;
    }
    region = with_margin(region);
    int count = 0;
    for (int32_t i = 0; i < ground->count && count >= 0; i++) {
        if (!boxes_meet(ground->lines[i].piece.bounds, region)) continue;
        if (count < GATHER_CAPACITY) anchor->near_lines[count] = i;
        count = count < GATHER_CAPACITY ? count + 1 : -1;
    }
    anchor->nearby = (Nearby){region, anchor->near_lines, count};
}

void search_lines(LineSearch *search, const Anchor *anchor, Box from, Vec delta, Box region) {
    const Ground *ground = anchor->rules->ground;
    search->next = 0;
    search->listed = NULL;
    search->count = ground->count;
    search->walk.directed = false;
    if (anchor->nearby.count >= 0 && box_contains(anchor->nearby.region, region)) {
        search->listed = anchor->nearby.items;
        search->count = anchor->nearby.count;
    } else if (ground->tree.item_count > 0) {
        search->count = -1;
        walk_path(&search->walk, &ground->tree, region, from, delta);
    }
}

// Whether a line blocks a path that goes exactly through one of its ends (0 or 1). The anchor
// counts as infinitesimally above the path, so it meets the line only if the other end is above the
// path too.
static bool end_blocks(const Anchor *anchor, const Cast *ray, const GroundLine *line, int end,
                       int other_end_side) {
    int up = anchor->rules->up;
    if (ray->delta.x != 0) return other_end_side == up * sign_of(ray->delta.x);
    return line->hidden_by[up < 0][end] != -sign_of(ray->delta.y);
}

// The side from which a line stops the ray, or 0.
static int blocking_side(const Anchor *anchor, const Cast *ray, const GroundLine *line,
                         bool landing, Straddle *sides) {
    if (!straddle(ray_path(ray), piece_segment(&line->piece), sides)) return 0;
    if (sides->start == 0 && sides->end == 0) return 0;
    int side = sides->start ? sides->start : air_side(anchor, line);
    if (side == 0 || side == sides->end) return 0;
    if (sides->end == 0 && is_top_side(anchor, line, side)) return landing ? side : 0;
    if (sides->a == 0 && !end_blocks(anchor, ray, line, 0, sides->b)) return 0;
    if (sides->b == 0 && !end_blocks(anchor, ray, line, 1, sides->a)) return 0;
    return side;
}

// Breaks a tie: whether `a` lies between the anchor and `b`, just above the point where the path
// meets both.
static bool occludes(const Anchor *anchor, const Cast *ray, const Blocker *a, const Blocker *b) {
    int above = anchor->rules->up * sign_of(ray->delta.x);
    if (above == 0 || (a->sides.a != above && a->sides.b != above)) return false;
    if (b->sides.a != above && b->sides.b != above) return true; // it only lands on b
    Segment s = piece_segment(a->interval.enter.piece);
    return side_of(piece_segment(b->interval.enter.piece), a->sides.a == above ? s.a : s.b) ==
           b->side;
}

static bool blocks_first(const Anchor *anchor, const Cast *ray, const Blocker *a,
                         const Blocker *b) {
    int order = impact_order(ray, a->interval.enter, b->interval.enter);
    if (!order) order = occludes(anchor, ray, b, a) - occludes(anchor, ray, a, b);
    return order ? order < 0 : a->index < b->index;
}

bool find_blocker(const Anchor *anchor, Segment path, bool landing, int32_t skipped,
                  Blocker *first) {
    Cast ray = cast_of_ray(path);
    LineSearch search;
    search_lines(&search, anchor, ray.box, ray.delta, ray.reach);
    bool found = false;
    for (int32_t index; (index = next_line(&search)) >= 0;) {
        const GroundLine *line = anchor_line(anchor, index);
        if (index == skipped || !boxes_meet(ray.reach, line->piece.bounds)) continue;
        Straddle sides;
        int side = blocking_side(anchor, &ray, line, landing, &sides);
        if (side == 0) continue;
        Blocker next = {index, side, sides, ray_crossing(&ray, &line->piece, sides)};
        if (found && !blocks_first(anchor, &ray, &next, first)) continue;
        *first = next;
        found = true;
        walk_shorten(&search.walk, next.interval.enter.t);
    }
    return found;
}

static double coordinate_for(double point, double offset, double lean, double previous) {
    if (previous + offset == point) return previous;
    return lean == 0 ? point - offset : solve_sum(point, offset, sign_of(lean));
}

Vec position_for(const Anchor *anchor, Vec point, Vec lean, Vec previous) {
    return (Vec){coordinate_for(point.x, anchor->offset.x, lean.x, previous.x),
                 coordinate_for(point.y, anchor->offset.y, lean.y, previous.y)};
}

typedef struct {
    const Anchor *anchor;
    Vec start;
} AnchorGoal;

static bool can_reach(void *context, Vec position) {
    const AnchorGoal *goal = context;
    Segment path = {goal->start, anchor_at(goal->anchor, position)};
    Blocker blocker;
    return !find_blocker(goal->anchor, path, false, -1, &blocker);
}

// Adjusts a position until its anchor can be reached from `start`. False if nothing near will do.
static bool settle_anchor(const Anchor *anchor, Vec start, Vec *position, Vec normal) {
    AnchorGoal goal = {anchor, start};
    // A contact near the origin still carries the rounding of the start that it was found from.
    double grain = greater(vec_norm_inf(anchor->offset), vec_norm_inf(start));
    return settle_point(vec_sub(start, anchor->offset), position, normal, grain, can_reach, &goal);
}

Vec settle_resized(const Anchor *anchor, Vec start, Vec position, Vec normal) {
    Vec settled = position;
    if (settle_anchor(anchor, start, &settled, normal)) return settled;
    // The anchor is in a crevice too narrow for its new rounding. The crevice widens along the
    // line, so that is where to search.
    AnchorGoal goal = {anchor, start};
    double grain = vec_norm_inf(anchor->offset);
    double scale = greater(vec_norm_inf(position), grain);
    Vec along = {normal.y, -normal.x};
    if (along.y * anchor->rules->up < 0) along = vec_scale(along, -1);
    for (double reach = contact_slop(scale); reach < ulp(scale) / DBL_EPSILON; reach *= 2) {
        for (int way = 1; way >= -1; way -= 2) {
            Vec wider = vec_add(position, vec_scale(along, way * reach));
            if (settle_point(wider, &wider, normal, grain, can_reach, &goal)) return wider;
        }
    }
    return settled;
}

Vec stop_at(const Anchor *anchor, Segment path, const Blocker *blocker, Vec previous) {
    const GroundLine *line = anchor_line(anchor, blocker->index);
    bool strict = !is_top_side(anchor, line, blocker->side);
    Face face = slope_face(blocker->side);
    bool can_stay = vec_equal(anchor_at(anchor, previous), path.a);
    double slack = anchor_slop(anchor, line, previous);
    // The gap is measured along the normal, because on a steep floor an ulp to the side is many
    // ulps straight down.
    if (can_stay && !strict && path.a.x == path.b.x &&
        face_gap(box_of_point(path.a), &line->piece, face) <= slack)
        return previous;
    if (can_stay && blocker->interval.enter.t * vec_norm_inf(vec_sub(path.b, path.a)) <= slack / 2)
        return previous;
    Vec outward = face_outward(&line->piece, face);
    Vec contact = segment_contact(path, &blocker->interval, blocker->sides, strict);
    Vec position = position_for(anchor, contact, outward, previous);
    if (can_stay && vec_norm_inf(vec_sub(position, previous)) <= slack) return previous;
    // The anchor is placed on the correct side of its own line, so only another line can be in the
    // way.
    Blocker other;
    if (!find_blocker(anchor, (Segment){path.a, anchor_at(anchor, position)}, false, blocker->index,
                      &other))
        return position;
    if (!can_stay)
        return settle_resized(anchor, path.a, position, side_normal(line, blocker->side));
    return settle_anchor(anchor, path.a, &position, outward) ? position : previous;
}
