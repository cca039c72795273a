#include "geometry/casts/interval.h"

// The coordinates of an axis face, and of the side of the cast that meets it.
INLINE double face_place(Impact m) { return box_face(m.piece->bounds, m.face); }
INLINE double leading_side(const Cast *cast, Impact m) {
    return box_face(cast->box, face_opposite(m.face));
}

// An impact's exact time is distance / speed.
typedef struct {
    Cross distance, speed;
} Quotient;

static Quotient exact_time(const Cast *cast, Impact m) {
    if (face_is_slope(m.face)) {
        Cross offset = slope_offset(cast->box, m.piece, m.face);
        return (Quotient){offset, {cast->motion, offset.u}};
    }
    Axis axis = face_axis(m.face);
    ExactVec along = exact_vec(vec_on(other_axis(axis), 1));
    ExactVec offset = {vec_on(axis, leading_side(cast, m)), vec_on(axis, face_place(m))};
    return (Quotient){{along, offset}, {cast->motion, along}};
}

int impact_order_exactly(const Cast *cast, Impact a, Impact b) {
    if (face_is_slope(a.face) || face_is_slope(b.face)) {
        Quotient p = exact_time(cast, a), q = exact_time(cast, b);
        return cross_ratio_order(&p.distance, &p.speed, &q.distance, &q.speed);
    }
    Axis axis = face_axis(a.face);
    if (axis == face_axis(b.face)) {
        return sign_of(vec_get(cast->delta, axis)) *
               difference_order(face_place(a), leading_side(cast, a), face_place(b),
                                leading_side(cast, b));
    }
    Impact x = axis == AXIS_X ? a : b, y = axis == AXIS_X ? b : a;
    ExactVec to_corner = {{face_place(x), face_place(y)},
                          {leading_side(cast, x), leading_side(cast, y)}};
    int x_later = cross_sign((Cross){to_corner, cast->motion}) * sign_of(cast->delta.x) *
                  sign_of(cast->delta.y);
    return axis == AXIS_X ? x_later : -x_later;
}

// The exact order of an impact that is close to 1, and 1.
static OUT_OF_LINE int order_with_end(const Cast *cast, Impact m) {
    if (face_is_slope(m.face)) {
        Quotient time = exact_time(cast, m);
        Cross one = {exact_vec((Vec){1, 0}), exact_vec((Vec){0, 1})};
        return cross_ratio_order(&time.distance, &time.speed, &one, &one);
    }
    Axis axis = face_axis(m.face);
    return sign_of(vec_get(cast->delta, axis)) *
           difference_order(face_place(m), leading_side(cast, m), vec_get(cast->motion.to, axis),
                            vec_get(cast->motion.from, axis));
}

INLINE Impact axis_impact(const Cast *cast, const Piece *piece, Face face) {
    Impact m = {piece, face, 0};
    Scaled distance = {face_place(m) - leading_side(cast, m), 0};
    m.t = scaled_ratio(distance, (Scaled){vec_get(cast->delta, face_axis(face)), 0});
    return m;
}

INLINE Impact slope_impact(const Cast *cast, const Piece *piece, Face face, Scaled speed) {
    return (Impact){piece, face,
                    scaled_ratio(cross_value(slope_offset(cast->box, piece, face)), speed)};
}

INLINE Scaled slope_speed(const Cast *cast, const Piece *piece) {
    return cross_value((Cross){cast->motion, exact_vec_along(piece_segment(piece))});
}

INLINE Rank face_rank(Face face) {
    static const Rank ranks[] = {RANK_Y_FACE, RANK_X_FACE, RANK_SLOPE}; // for each pair of faces
    return ranks[face / 2];
}

// A piece is the intersection of two or three slabs. The cast is in it from the last entry until
// the first exit.
typedef struct {
    HitInterval interval;
    Impact exits[3];
    int exit_count;
    bool closed, grazes;
} Slabs;

#define SURELY_AFTER_END (1 + 0x1p-45)
#define SURELY_BEFORE_END (1 - 0x1p-45)

// On a tie, the slab added later gives the face.
INLINE bool add_slab(const Cast *cast, Slabs *slabs, Impact enter, Impact exit) {
    if (enter.t > SURELY_AFTER_END || (slabs->closed ? exit.t < 0 : exit.t <= 0)) return false;
    HitInterval *interval = &slabs->interval;
    ASSERT(slabs->exit_count < COUNT_OF(slabs->exits));
    slabs->exits[slabs->exit_count++] = exit;
    interval->t_exit = lesser(exit.t, interval->t_exit);
    if (enter.t < 0) return true;
    int order = interval->faceless ? 1 : impact_order(cast, enter, interval->enter);
    if (order < 0) return true;
    interval->enter = enter;
    interval->rank = order == 0 && !face_is_slope(enter.face) ? RANK_CORNER : face_rank(enter.face);
    interval->faceless = false;
    return true;
}

INLINE bool add_axis_slab(const Cast *cast, const Piece *piece, Slabs *slabs, Axis axis) {
    double speed = vec_get(cast->delta, axis);
    Face high = axis_face(axis, 1), low = axis_face(axis, -1);
    if (speed == 0) {
        double gap = greater(face_gap(cast->box, piece, high), face_gap(cast->box, piece, low));
        slabs->grazes |= gap == 0;
        return slabs->closed ? gap <= 0 : gap < 0;
    }
    Impact at_high = axis_impact(cast, piece, high), at_low = axis_impact(cast, piece, low);
    return add_slab(cast, slabs, speed > 0 ? at_low : at_high, speed > 0 ? at_high : at_low);
}

INLINE bool add_slope_slab(const Cast *cast, const Piece *piece, Slabs *slabs) {
    Scaled speed = slope_speed(cast, piece);
    if (speed.mantissa == 0) return box_spans_slope(cast->box, piece);
    Face front = slope_face(sign_of(speed.mantissa));
    return add_slab(cast, slabs, slope_impact(cast, piece, front, speed),
                    slope_impact(cast, piece, face_opposite(front), speed));
}

static OUT_OF_LINE bool pass_through_ties(const Cast *cast, const Piece *piece, bool closed,
                                          HitInterval *result) {
    Slabs slabs;
    slabs.interval = interval_from_inside(piece, 1);
    slabs.exit_count = 0;
    slabs.closed = closed;
    slabs.grazes = false;
    if (!add_axis_slab(cast, piece, &slabs, AXIS_X) || !add_axis_slab(cast, piece, &slabs, AXIS_Y))
        return false;
    if (!closed && piece->sloped && !add_slope_slab(cast, piece, &slabs)) return false;

    HitInterval *interval = &slabs.interval;
    if (!interval->faceless) {
        for (int i = 0; i < slabs.exit_count; i++) {
            int order = impact_order(cast, interval->enter, slabs.exits[i]);
            if (order >= (int)closed) return false;
            slabs.grazes |=
                order == 0 && slabs.exits[i].face != face_opposite(interval->enter.face);
        }
        if (closed && slabs.grazes) interval->rank = rank_at_end(interval->rank);
        if (interval->enter.t >= SURELY_BEFORE_END) {
            int order = order_with_end(cast, interval->enter);
            if (order > 0) return false;
            interval->arrives = order == 0;
            interval->enter.t = order == 0 ? 1 : lesser(interval->enter.t, 1);
        }
    }
    interval->t_exit = greater(interval->t_exit, interval->enter.t);
    ASSERT(0 <= interval->enter.t && interval->enter.t <= interval->t_exit &&
           interval->t_exit <= 1);
    *result = *interval;
    return true;
}

// Whether two rounded times are far from a tie. It is false for a NaN or an infinity.
INLINE bool is_surely_before(double a, double b) {
    return b - a > (0x1p-45 * (fabs(a) + fabs(b))) + CROSS_FLOOR;
}

// Most casts are far from any tie. The rounded times then decide, with few branches, and give the
// same result as pass_through_ties().
INLINE bool pass_through(const Cast *cast, const Piece *piece, bool closed, HitInterval *result) {
    Vec d = cast->delta;
    if (d.x == 0 || d.y == 0) return pass_through_ties(cast, piece, closed, result);
    Vec low = vec_sub(piece->bounds.min, cast->box.max),
        high = vec_sub(piece->bounds.max, cast->box.min);
    low = (Vec){low.x / d.x, low.y / d.y};
    high = (Vec){high.x / d.x, high.y / d.y};
    Vec in = vec_min(low, high), out = vec_max(low, high);
    double enter = greater(in.x, in.y), second_entry = lesser(in.x, in.y),
           exit = lesser(out.x, out.y);
    if (is_surely_before(lesser(exit, 1), greater(enter, 0))) return false;
    const Face faces[] = {FACE_Y_LOW - (d.y < 0), FACE_X_LOW - (d.x < 0)};
    Face face = faces[in.x > in.y];
    if (!closed && piece->sloped) {
        Scaled speed = slope_speed(cast, piece);
        if (RARELY(speed.mantissa == 0)) return pass_through_ties(cast, piece, closed, result);
        const Face both[] = {face, FACE_LEFT + (speed.mantissa < 0)};
        double t = slope_impact(cast, piece, both[1], speed).t;
        exit = lesser(slope_impact(cast, piece, face_opposite(both[1]), speed).t, exit);
        face = both[t > enter];
        second_entry = greater(lesser(t, enter), second_entry);
        enter = greater(t, enter);
    }
    exit = lesser(exit, 1);
    if (is_surely_before(exit, greater(enter, 0))) return false;
    if (!(is_surely_before(greater(second_entry, 0), enter) & is_surely_before(enter, exit)))
        return pass_through_ties(cast, piece, closed, result);
    *result = (HitInterval){{piece, face, enter}, exit, .rank = face_rank(face)};
    return true;
}

bool sweep_through_piece(const Cast *cast, const Piece *piece, HitInterval *interval) {
    return pass_through(cast, piece, false, interval);
}

bool ray_through_box(const Cast *ray, const Piece *piece, HitInterval *interval) {
    return pass_through(ray, piece, true, interval);
}

HitInterval ray_crossing(const Cast *ray, const Piece *piece, Straddle sides) {
    ASSERT(sides.start != sides.end);
    Face face = slope_face(sides.start ? sides.start : -sides.end);
    Impact enter;
    if (piece->sloped) {
        enter = slope_impact(ray, piece, face, slope_speed(ray, piece));
    } else {
        Vec outward = face_outward(piece, face);
        Axis axis = outward.x != 0 ? AXIS_X : AXIS_Y;
        enter = axis_impact(ray, piece, axis_face(axis, sign_of(vec_get(outward, axis))));
    }
    enter.t = sides.end == 0 ? 1 : lesser(enter.t, 1);
    return (HitInterval){enter, enter.t, face_rank(enter.face), .arrives = sides.end == 0};
}

bool ray_through_segment(const Cast *ray, const Piece *piece, HitInterval *interval,
                         Straddle *sides) {
    Segment path = ray_path(ray);
    if (!boxes_meet(ray->reach, piece->bounds)) return false;
    if (!straddle(path, piece_segment(piece), sides)) return false;
    if (sides->start || sides->end) {
        *interval = ray_crossing(ray, piece, *sides);
        return true;
    }
    // For a ray along its own line, a segment is the same as its bounds.
    if (!ray_through_box(ray, piece, interval)) return false;
    interval->faceless = true;
    interval->rank = interval->enter.t == 0 ? RANK_INSIDE : RANK_CORNER;
    return true;
}
