// slope_move: legs that run level or along one line, each ending at that line's vertex.
#include "ground/anchor.h"

// A line that the anchor follows, and from which side.
typedef struct {
    int32_t index; // -1 for none
    int side;
} Track;

static const Track NO_TRACK = {-1, 0};

typedef struct {
    Anchor anchor;
    Step step;
    int direction;    // on x
    double remaining; // of the path's length
    double goal;      // the position's x, if the rest is level
    Track track;
} SlopeWalk;

typedef struct {
    Vec target; // a position
    double length;
    bool level;
} Stretch;

INLINE Vec here(const SlopeWalk *walker) {
    return anchor_at(&walker->anchor, walker->step.position);
}

INLINE const GroundLine *track_line(const SlopeWalk *walker, Track track) {
    return anchor_line(&walker->anchor, track.index);
}

// The line from its end behind to its end ahead; a vertical one goes up.
static Segment forward_segment(const SlopeWalk *walker, const GroundLine *line) {
    Segment s = piece_segment(&line->piece);
    double advance = is_vertical(line) ? (s.b.y - s.a.y) * walker->anchor.rules->up
                                       : (s.b.x - s.a.x) * walker->direction;
    return advance > 0 ? s : (Segment){s.b, s.a};
}

static void record(SlopeWalk *walker, Track track) {
    walker->step.index = track.index;
    walker->step.normal = side_normal(track_line(walker, track), track.side);
}

// Whether the anchor stands on a line that goes on ahead, or is within the contact slop of its
// start.
static bool stands_on(const SlopeWalk *walker, const GroundLine *line, Vec at) {
    double slack = anchor_slop(&walker->anchor, line, walker->step.position);
    if (is_vertical(line) || !boxes_meet(box_pad(box_of_point(at), slack), line->piece.bounds))
        return false;
    Segment s = forward_segment(walker, line);
    if ((s.b.x - at.x) * walker->direction <= 0) return false;
    // A climb ends at or just before its top vertex, so an anchor that near has finished it.
    bool rises = (s.b.y - s.a.y) * walker->anchor.rules->up > 0;
    if (rises && vec_norm_inf(vec_sub(s.b, at)) <= slack) return false;
    double gap =
        face_gap(box_of_point(at), &line->piece, slope_face(air_side(&walker->anchor, line)));
    bool before_start = (s.a.x - at.x) * walker->direction > 0;
    return gap <= slack && gap >= (before_start ? -slack : 0);
}

// For `stick`: of the lines underfoot that are not too steep, the one that rises most.
static Track find_track(const SlopeWalk *walker) {
    const Anchor *anchor = &walker->anchor;
    Vec at = here(walker);
    double scale = greater(vec_norm_inf(at), vec_norm_inf(walker->step.position));
    Box around = box_pad(box_of_point(at), contact_slop(scale));
    LineSearch search;
    search_lines(&search, anchor, around, (Vec){0, 0}, around);
    Track best = NO_TRACK;
    double best_rise = -INFINITY;
    for (int32_t index; (index = next_line(&search)) >= 0;) {
        const GroundLine *line = anchor_line(anchor, index);
        if (!boxes_meet(around, line->piece.bounds) || !stands_on(walker, line, at)) continue;
        Vec normal = side_normal(line, air_side(anchor, line));
        double rise = -normal.x * walker->direction;
        if (!is_gentle(anchor->rules->limit, normal)) continue;
        if (rise < best_rise || (rise == best_rise && index > best.index)) continue;
        best = (Track){index, air_side(anchor, line)};
        best_rise = rise;
    }
    return best;
}

static Stretch level_leg(const SlopeWalk *walker) {
    return (Stretch){{walker->goal, walker->step.position.y}, walker->remaining, true};
}

// A level leg that ends once the anchor has reached `x`.
static Stretch level_leg_to(const SlopeWalk *walker, double x) {
    Stretch leg = level_leg(walker);
    double end = solve_sum(x, walker->anchor.offset.x, walker->direction);
    if ((walker->goal - end) * walker->direction <= 0) return leg;
    leg.target.x = end;
    leg.length = lesser(fabs(end - walker->step.position.x), walker->remaining);
    return leg;
}

// The position for an anchor near `point`, as close to the track as it may be.
static Vec position_on_track(const SlopeWalk *walker, Track track, Vec point) {
    const GroundLine *line = track_line(walker, track);
    Segment s = piece_segment(&line->piece);
    Axis axis = axis_across(vec_sub(s.b, s.a));
    bool strict = !is_top_side(&walker->anchor, line, track.side);
    point = vec_with(point, axis, line_limit(line_of_segment(s), point, axis, track.side, strict));
    return position_for(&walker->anchor, point, face_outward(&line->piece, slope_face(track.side)),
                        walker->step.position);
}

static Stretch track_leg(const SlopeWalk *walker, Track track) {
    const GroundLine *line = track_line(walker, track);
    Segment s = forward_segment(walker, line);
    Vec at = here(walker), along = vec_unit(vec_sub(s.b, s.a));
    if (along.y == 0) return level_leg_to(walker, s.b.x);
    double to_vertex = greater(vec_dot(vec_sub(s.b, at), along), 0);
    if (walker->remaining < to_vertex) {
        Vec point = box_clamp(line->piece.bounds, vec_add(at, vec_scale(along, walker->remaining)));
        return (Stretch){position_on_track(walker, track, point), walker->remaining, false};
    }
    // Rounding errs to the track's side on both axes, which clears any line that descends from the
    // vertex.
    Vec lean = face_outward(&line->piece, slope_face(track.side)), vertex = s.b;
    int up = walker->anchor.rules->up;
    if (is_vertical(line)) {
        vertex.x = next_float(vertex.x, -walker->direction);
        lean.y = up;
    } else if (!is_top_side(&walker->anchor, line, track.side)) {
        vertex.y = next_float(vertex.y, -up);
    }
    return (Stretch){position_for(&walker->anchor, vertex, lean, walker->step.position), to_vertex,
                     false};
}

// For `stick`: a level leg that ends where it comes onto the start of a line, if it does.
static Stretch level_leg_to_ground(const SlopeWalk *walker) {
    const Anchor *anchor = &walker->anchor;
    Vec at = here(walker), delta = {walker->goal - walker->step.position.x, 0};
    double slack = contact_slop(greater(vec_norm_inf(at), vec_norm_inf(walker->step.position)));
    Cast cast = cast_of_box(box_pad(box_of_point(at), slack), delta);
    LineSearch search;
    search_lines(&search, anchor, cast.box, delta, cast.reach);
    double nearest = INFINITY; // times the direction
    for (int32_t index; (index = next_line(&search)) >= 0;) {
        const GroundLine *line = anchor_line(anchor, index);
        Vec start = forward_segment(walker, line).a;
        if (!is_vertical(line) && fabs(start.y - at.y) <= slack &&
            (start.x - at.x) * walker->direction > 0)
            nearest = lesser(start.x * walker->direction, nearest);
    }
    return nearest < INFINITY ? level_leg_to(walker, nearest * walker->direction)
                              : level_leg(walker);
}

static Stretch next_leg(SlopeWalk *walker) {
    if (walker->track.index < 0 && walker->anchor.rules->stick) {
        Track track = find_track(walker);
        if (track.index < 0) return level_leg_to_ground(walker);
        double start = forward_segment(walker, track_line(walker, track)).a.x;
        if ((start - here(walker).x) * walker->direction > 0) return level_leg_to(walker, start);
        walker->track = track;
    }
    return walker->track.index < 0 ? level_leg(walker) : track_leg(walker, walker->track);
}

static void advance(SlopeWalk *walker, const Stretch *leg, Vec position, double share) {
    walker->step.position = position;
    walker->remaining -= share * leg->length;
    if (!leg->level) walker->goal = position.x + (walker->direction * walker->remaining);
}

// Whether turning from the present track onto `next` would lead back into it.
static bool is_wedge(const SlopeWalk *walker, Track next) {
    if (walker->track.index < 0) return false;
    const GroundLine *before = track_line(walker, walker->track), *after = track_line(walker, next);
    bool roof_before =
        !is_vertical(before) && !is_top_side(&walker->anchor, before, walker->track.side);
    bool roof_after = !is_vertical(after) && !is_top_side(&walker->anchor, after, next.side);
    return roof_before != roof_after;
}

// False when a line stops the walker for good.
static bool take_leg(SlopeWalk *walker) {
    Stretch leg = next_leg(walker);
    Segment path = {here(walker), anchor_at(&walker->anchor, leg.target)};
    Blocker blocker;
    if (!leg.level) record(walker, walker->track);
    // A leg that only pauses at a vertex does not land on the lines below it.
    bool landing = leg.level && leg.target.x == walker->goal;
    // Both ends of a leg along a line are on the same side of it.
    if (!find_blocker(&walker->anchor, path, landing, walker->track.index, &blocker)) {
        advance(walker, &leg, leg.target, 1);
        walker->track = NO_TRACK;
        return true;
    }
    advance(walker, &leg, stop_at(&walker->anchor, path, &blocker, walker->step.position),
            blocker.interval.enter.t);
    Track next = {blocker.index, blocker.side};
    record(walker, next);
    if (!is_gentle(walker->anchor.rules->limit, walker->step.normal) || is_wedge(walker, next))
        return false;
    walker->track = next;
    return true;
}

static void slide(SlopeWalk *walker) {
    enum { IDLE_LEGS = 16 };
    // These bound the loop. Each line can be met, and followed to its end. Legs that make no
    // progress have a cap of their own.
    int64_t legs = IDLE_LEGS + (4 * (int64_t)walker->anchor.rules->ground->count);
    for (int idle = 0; walker->remaining > 0 && idle < IDLE_LEGS && legs > 0; legs--) {
        Vec before = walker->step.position;
        if (!take_leg(walker)) return;
        idle = vec_equal(before, walker->step.position) ? idle + 1 : 0;
    }
}

// Makes the whole move in the track's direction, from where the walker is. False if a line is in
// the way.
static bool jump_along(SlopeWalk *walker, Track track) {
    const GroundLine *line = track_line(walker, track);
    Segment s = forward_segment(walker, line);
    Vec start = here(walker), delta = vec_scale(vec_unit(vec_sub(s.b, s.a)), walker->remaining);
    Vec target = vec_add(walker->step.position, delta), end = anchor_at(&walker->anchor, target);
    // The move is parallel to the line, so only rounding can bring it onto the wrong side.
    if (side_of(piece_segment(&line->piece), end) != track.side)
        target = position_on_track(walker, track, end);
    Blocker blocker;
    Segment path = {start, anchor_at(&walker->anchor, target)};
    bool blocked = find_blocker(&walker->anchor, path, true, track.index, &blocker);
    record(walker, blocked ? (Track){blocker.index, blocker.side} : track);
    if (blocked) return false;
    walker->step.position = target;
    walker->remaining = 0;
    return true;
}

// An anchor just short of a line may be below its extension, so it is first moved to the line's
// start. False if that is blocked.
static bool step_onto(SlopeWalk *walker, Track track) {
    const GroundLine *line = track_line(walker, track);
    if (side_of(piece_segment(&line->piece), here(walker)) != -track.side) return true;
    Vec position = position_for(&walker->anchor, forward_segment(walker, line).a,
                                side_normal(line, track.side), walker->step.position);
    Segment path = {here(walker), anchor_at(&walker->anchor, position)};
    Blocker blocker;
    if (find_blocker(&walker->anchor, path, false, -1, &blocker)) return false;
    walker->step.position = position;
    return true;
}

static void try_all_or_nothing(SlopeWalk *walker) {
    const GroundRules *rules = walker->anchor.rules;
    Track under = rules->stick ? find_track(walker) : NO_TRACK;
    if (under.index >= 0) {
        bool descends =
            side_normal(track_line(walker, under), under.side).x * walker->direction > 0;
        Step untouched = walker->step;
        if (descends && step_onto(walker, under) && jump_along(walker, under)) return;
        walker->step = untouched;
    }
    Stretch leg = level_leg(walker);
    Segment path = {here(walker), anchor_at(&walker->anchor, leg.target)};
    Blocker blocker;
    if (!find_blocker(&walker->anchor, path, true, -1, &blocker)) {
        advance(walker, &leg, leg.target, 1);
        return;
    }
    Track met = {blocker.index, blocker.side};
    record(walker, met);
    if (is_gentle(rules->limit, walker->step.normal)) jump_along(walker, met);
}

Step slope_move(const GroundRules *rules, Vec position, double dx, Vec offset) {
    ASSERT(rules->up == 1 || rules->up == -1);
    SlopeWalk walker;
    walker.step = (Step){position, 1, {0, 0}, -1};
    if (dx == 0) return walker.step;
    walker.direction = sign_of(dx);
    walker.remaining = fabs(dx);
    walker.goal = position.x + dx;
    walker.track = NO_TRACK;
    anchor_init(&walker.anchor, rules, offset, slope_reach(vec_add(position, offset), dx));
    if (rules->reset) {
        try_all_or_nothing(&walker);
    } else {
        slide(&walker);
    }
    if (walker.remaining > 0)
        walker.step.t = lesser(1 - (walker.remaining / fabs(dx)), next_float(1, -1));
    return walker.step;
}
