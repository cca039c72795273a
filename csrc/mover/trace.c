#include "mover/trace.h"

static Box draw_in(Box box, Guide guide) {
    Vec margin = vec_min((Vec){guide.margin, guide.margin}, vec_scale(box_size(box), 0.25));
    if (guide.normal.x > 0) box.min.x += margin.x;
    if (guide.normal.x < 0) box.max.x -= margin.x;
    if (guide.normal.y > 0) box.min.y += margin.y;
    if (guide.normal.y < 0) box.max.y -= margin.y;
    return box;
}

// Ties go by place before id, so that where a body ends does not depend on the order of the shapes.
static bool goes_before(const Cast *cast, const Shape *shape, const HitInterval *interval,
                        const Shape *other_shape, const HitInterval *other) {
    int order = interval_order(cast, interval, other);
    if (!order && interval->rank == RANK_SLOPE)
        order = piece_order(interval->enter.piece, other->enter.piece);
    return order ? order < 0 : shape->id < other_shape->id;
}

static const Shape *first_blocker(const Query *query, Box start, const Cast *cast,
                                  HitInterval *first) {
    const Shape *blocker = NULL;
    Search search;
    search_cast(&search, query, cast);
    for (const Shape *shape; (shape = next_shape(&search));) {
        HitInterval next;
        if (!shape_sweep(shape, cast, &next) || next.rank == RANK_INSIDE) continue;
        if (!shape_stops(shape, &next) || shape_overlaps(shape, start)) continue;
        if (blocker && !goes_before(cast, shape, &next, blocker, first)) continue;
        blocker = shape;
        *first = next;
        walk_shorten(&search.walk, next.enter.t);
    }
    return blocker;
}

static bool touches(Box box, const Piece *piece, Face face) {
    double slack = piece_allowance(piece, box);
    return boxes_meet(box_pad(box, slack), piece->bounds) && face_gap(box, piece, face) <= slack;
}

// A free leg that only grazes what it touches gets some way along it before it meets it.
static bool is_met_at_once(Box box, Vec delta, Guide guide, Impact enter) {
    return touches(box, enter.piece, enter.face) &&
           (guide.margin > 0 ||
            enter.t * vec_magnitude(delta) <= nudge_limit(contact_scale(enter.piece, box)));
}

bool move_if_clear(const Query *query, Body *body, Body place) {
    if (vec_equal(place.box.min, body->box.min)) return true;
    if (body_distance(body, &place) > safe_shift(body->box)) return false;
    Body nudged = place;
    if (!nudge_clear(query, body->box, &nudged, 0) || !vec_equal(nudged.box.min, place.box.min))
        return false;
    *body = place;
    return true;
}

bool ease_past(const Query *query, Body *body, const Piece *piece, Face face) {
    double gap = face_gap(body->box, piece, face);
    return gap < 0 && gap >= -piece_allowance(piece, body->box) &&
           move_if_clear(query, body, body_seat(*body, piece, face));
}

static bool is_along_axis(Guide guide) { return (guide.normal.x == 0) != (guide.normal.y == 0); }

// Whether the leg, along an axis, met only the far lip of a gap and has got past it.
static bool eases_into_gap(const Query *query, Guide guide, Leg *leg) {
    if (!is_along_axis(guide) || face_is_slope(leg->surface.face)) return false;
    Axis axis = guide.normal.x != 0 ? AXIS_X : AXIS_Y;
    return face_axis(leg->surface.face) != axis &&
           ease_past(query, &leg->end, leg->surface.piece,
                     axis_face(axis, -sign_of(vec_get(guide.normal, axis))));
}

// False if the end had to go back along the leg, by more than rounding explains.
INLINE bool settle_end(const Query *query, const Body *start, Body wanted, Leg *leg) {
    leg->end = wanted;
    if (nudge_clear(query, start->box, &leg->end, box_magnitude(start->box))) return true;
    leg->end = settle_body(query, start, wanted);
    return body_distance(&leg->end, &wanted) <=
           nudge_limit(box_magnitude(box_union(start->box, wanted.box)));
}

INLINE bool cast_leg(const Query *query, const Body *start, const Body *target, Vec delta,
                     Guide guide, Leg *leg) {
    Cast cast = cast_of_box(guide.margin > 0 ? draw_in(start->box, guide) : start->box, delta);
    HitInterval interval;
    const Shape *shape = first_blocker(query, start->box, &cast, &interval);
    if (!shape) {
        leg->outcome = LEG_DONE;
        leg->t = 1;
        return settle_end(query, start, *target, leg);
    }
    bool settled = true;
    const Piece *piece = interval.enter.piece;
    leg->surface = (Surface){shape, piece, interval.enter.face, interval_normal(&interval)};
    leg->t = 0;
    leg->end = *start;
    if (!is_met_at_once(start->box, delta, guide, interval.enter)) {
        // The whole body meets the piece a little sooner than the one drawn in.
        cast = cast_of_box(start->box, delta);
        if (guide.margin > 0) sweep_through_piece(&cast, piece, &interval);
        leg->t = interval.enter.t;
        settled = settle_end(query, start, body_at_contact(*start, delta, interval.enter), leg);
    } else if (!face_is_slope(interval.enter.face)) {
        move_if_clear(query, &leg->end, body_seat(*start, piece, interval.enter.face));
    }
    leg->outcome = eases_into_gap(query, guide, leg) ? LEG_PAUSED : LEG_BLOCKED;
    return settled;
}

void trace(const Query *query, const Body *start, const Body *target, Vec delta, Guide guide,
           Leg *leg) {
    // A lip that the margin hid is real if the body has no room to give way to it.
    while (!cast_leg(query, start, target, delta, guide, leg) && is_along_axis(guide))
        guide = NO_GUIDE;
}

// Measured to the leg's target, so that an axis that nothing blocks ends where it would have.
static double rest_on_axis(double start, double delta, double end) {
    double rest = (start + delta) - end;
    return sign_of(rest) == sign_of(delta) ? rest : 0;
}

Vec rest_of_leg(const Body *start, Vec delta, const Leg *leg) {
    if (leg->t == 0 || leg->t == 1 || face_is_slope(leg->surface.face))
        return vec_scale(delta, 1 - leg->t);
    Vec from = start->box.min, end = leg->end.box.min;
    return (Vec){rest_on_axis(from.x, delta.x, end.x), rest_on_axis(from.y, delta.y, end.y)};
}
