#include "geometry/exact/impact_time.h"

bool disc_time(const ExactVec *motion, const ExactVec *offset, Radius radius, bool closed,
               ImpactTime *time) {
    Scaled power = strip_power(motion, offset, radius, FOR_VALUE);
    if (closed ? power.mantissa > 0 : power.mantissa >= 0) return false;
    Scaled root = scaled_root(scaled_negated(power));
    Scaled ahead = cross_value(dot_as_cross(*motion, *offset));
    *time = (ImpactTime){.offset = *offset, .radius = radius};
    // Of the two forms of the quadratic's root, this takes the one in which nothing cancels.
    if (ahead.mantissa > 0 && root.mantissa > 0) {
        time->t = scaled_ratio(disc_power(offset, radius, FOR_VALUE), scaled_sum(ahead, root));
    } else {
        time->t = scaled_ratio(scaled_sum(ahead, scaled_negated(root)),
                               cross_value(dot_as_cross(*motion, *motion)));
    }
    return true;
}

ImpactTime time_of_impact(const Cast *cast, Impact impact) {
    ImpactTime time = {.t = impact.t};
    Vec outward = face_outward(impact.piece, impact.face);
    time.offset.from = facing_corner(cast->box, outward);
    if (face_is_slope(impact.face)) {
        ExactVec along = exact_vec_along(piece_segment(impact.piece));
        time.along = impact.face == FACE_RIGHT ? along : exact_vec_reversed(along);
        time.offset.to = along.from;
    } else {
        time.along = exact_vec((Vec){-outward.y, outward.x});
        time.offset.to = facing_corner(impact.piece->bounds, vec_scale(outward, -1));
    }
    return time;
}

// The exact sign of a disc's normal on an axis. It tells on which side of the motion's line the
// disc has the normal that faces the motion along the other axis.
static int disc_normal_sign(const ExactVec *motion, const ImpactTime *time, Axis axis) {
    Vec d = exact_vec_rounded(*motion);
    int facing = -sign_of(vec_get(d, other_axis(axis)));

    int left = axis == AXIS_X ? -facing : facing;
    ExactVec along = exact_vec(vec_on(axis, left));
    return left * junction_side(motion, &time->offset, &along, time->radius);
}

// Corrects the signs of a disc's normal. Only a component that is smaller than the normal's error
// can be wrong. For a motion along an axis, each component is a single term, and so is right.
static Vec with_exact_signs(const ExactVec *motion, const ImpactTime *time, Vec normal) {
    Axis axis = fabs(normal.x) < fabs(normal.y) ? AXIS_X : AXIS_Y;
    double part = fabs(vec_get(normal, axis));
    if (USUALLY(part > 0x1p-40) || is_on_axis(exact_vec_rounded(*motion))) return normal;
    return vec_with(normal, axis, disc_normal_sign(motion, time, axis) * greater(part, DBL_MIN));
}

// A component that underflows keeps its sign, because that decides whether a one-way shape blocks.
static Vec edge_normal(Vec along) {
    Vec normal = vec_unit((Vec){along.y, -along.x});
    if (RARELY(normal.x == 0 && along.y != 0)) normal.x = copysign(DBL_MIN, along.y);
    if (RARELY(normal.y == 0 && along.x != 0)) normal.y = copysign(DBL_MIN, -along.x);
    return normal;
}

Vec time_normal(const ExactVec *motion, const ImpactTime *time) {
    if (!is_on_disc(time)) return edge_normal(exact_vec_rounded(time->along));
    if (radius_rounded(time->radius) == 0) return (Vec){0, 0};
    if (time->t == 0) return vec_unit(exact_vec_rounded(exact_vec_reversed(time->offset)));
    // The normal is built from its components across the motion and against it. Taking it from the
    // point of contact would lose the digits of a small disc that is far away.
    Vec d = exact_vec_rounded(*motion), ahead = vec_unit(d);
    Scaled whole = scaled_product(scaled_of(radius_rounded(time->radius)), scaled_length(d));
    Scaled power = strip_power(motion, &time->offset, time->radius, FOR_VALUE);
    double across = scaled_ratio(cross_value((Cross){*motion, time->offset}), whole);
    double against = scaled_ratio(scaled_root(scaled_negated(power)), whole);
    Vec normal = vec_sub(vec_scale(vec_right(ahead), across), vec_scale(ahead, against));
    return with_exact_signs(motion, time, vec_unit(normal));
}

// (p - sqrt(q)) / s, where s is positive.
typedef struct {
    Wide p, q, s;
} WideTime;

static void wide_time(WideTime *result, const ExactVec *motion, const ImpactTime *time) {
    if (is_on_disc(time)) {
        Cross ahead = dot_as_cross(*motion, time->offset);
        wide_cross(&result->p, &ahead);
        wide_strip_power(&result->q, motion, &time->offset, time->radius);
        result->q.sign = -result->q.sign;
        wide_length_squared(&result->s, motion);
    } else {
        Wide length;
        wide_cross(&result->p, &(Cross){time->along, time->offset});
        wide_length_squared(&length, &time->along);
        wide_times_radius_squared(&result->q, &length, time->radius);
        wide_cross(&result->s, &(Cross){time->along, *motion});
    }
}

// The sign of a - sqrt(x).
static int sign_less_root(const Wide *a, const Wide *x) {
    if (a->sign <= 0 || x->sign == 0) return a->sign ? a->sign : -x->sign;
    Wide square, difference;
    wide_multiply(&square, a, a);
    wide_subtract(&difference, &square, x);
    return difference.sign;
}

// The sign of a + sqrt(y) - sqrt(x), where `a` is not negative. Squaring both sides leaves that of
// 2 a sqrt(y) - (x - y - a^2).
static int sign_with_roots(const Wide *a, const Wide *y, const Wide *x) {
    Wide square, part, rest;
    wide_multiply(&square, a, a);
    wide_subtract(&part, x, y);
    wide_subtract(&rest, &part, &square);
    wide_add(&part, a, a);
    wide_multiply(&square, &part, &part);
    wide_multiply(&part, &square, y);
    return -sign_less_root(&rest, &part);
}

// q s^2
static void wide_under_root(Wide *result, const Wide *q, const Wide *s) {
    Wide square;
    wide_multiply(&square, s, s);
    wide_multiply(result, q, &square);
}

static OUT_OF_LINE int order_by_integers(const ExactVec *motion, const ImpactTime *first,
                                         const ImpactTime *second) {
    WideTime a, b;
    wide_time(&a, motion, first);
    wide_time(&b, motion, second);
    // Over a common denominator, the difference is whole - sqrt(x) + sqrt(y).
    Wide whole, x, y;
    wide_multiply(&x, &a.p, &b.s);
    wide_multiply(&y, &b.p, &a.s);
    wide_subtract(&whole, &x, &y);
    wide_under_root(&x, &a.q, &b.s);
    wide_under_root(&y, &b.q, &a.s);
    if (whole.sign >= 0) return sign_with_roots(&whole, &y, &x);
    whole.sign = 1;
    return -sign_with_roots(&whole, &x, &y);
}

INLINE bool exact_vec_identical(ExactVec a, ExactVec b) {
    return vec_equal(a.to, b.to) && vec_equal(a.from, b.from);
}

int time_order_exactly(const ExactVec *motion, const ImpactTime *a, const ImpactTime *b) {
    // The usual ties need no integers: the faces of a row of tiles, and a corner that pieces share.
    if (a->radius.own == b->radius.own && a->radius.other == b->radius.other &&
        exact_vec_identical(a->along, b->along)) {
        if (exact_vec_identical(a->offset, b->offset)) return 0;
        Vec along = exact_vec_rounded(a->along);
        if ((along.x == 0) != (along.y == 0)) {
            Axis axis = along.x == 0 ? AXIS_X : AXIS_Y;
            return sign_of(along.x - along.y) *
                   difference_order(vec_get(a->offset.to, axis), vec_get(a->offset.from, axis),
                                    vec_get(b->offset.to, axis), vec_get(b->offset.from, axis));
        }
    }
    return order_by_integers(motion, a, b);
}

int time_order_with_end(const ExactVec *motion, const ImpactTime *time) {
    // Time 1 is written as an impact on a disc of no radius, at the end of the motion.
    ImpactTime end = {.t = 1, .offset = *motion};
    return time_order(motion, time, &end);
}
