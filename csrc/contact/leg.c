#include "contact/leg.h"

#include "contact/place.h"

// Ties go by place before id, so that where a body ends does not depend on the order of the shapes.
static bool goes_before(const Cast *cast, const Shape *shape, const HitInterval *interval,
                        const Shape *other_shape, const HitInterval *other) {
    int order = interval_order(cast, interval, other);
    if (!order && interval->rank == RANK_SLOPE)
        order = piece_order(interval->enter.piece, other->enter.piece);
    return order ? order < 0 : shape->id < other_shape->id;
}

static const Shape *first_blocker(const Query *query, const Body *start, const Cast *cast,
                                  HitInterval *first) {
    const Shape *blocker = NULL;
    Search search;
    search_cast(&search, query, cast);
    for (const Shape *shape; (shape = next_shape(&search));) {
        HitInterval next;
        if (!shape_sweep(shape, cast, &next) || next.rank == RANK_INSIDE) continue;
        if (!shape_stops(shape, &next) || body_overlaps(start, shape)) continue;
        if (blocker && !goes_before(cast, shape, &next, blocker, first)) continue;
        blocker = shape;
        *first = next;
        walk_shorten(&search.walk, next.enter.t);
    }
    return blocker;
}

// Whether the leg is blocked where it starts. A free leg that only grazes a surface which it
// touches gets some way along that surface first.
static bool is_met_at_once(const Body *start, const Facet *facet, Vec delta, Guide guide,
                           double time) {
    double scale = pair_scale(start, facet->piece), slack = allowance(scale);
    return facet->gap <= slack &&
           boxes_meet(box_pad(body_bounds(start), slack), facet->piece->bounds) &&
           (guide.skin > 0 || time * vec_magnitude(delta) <= repair_limit(scale));
}

bool ease_to_end(const Query *query, Body *body, const Facet *facet, int side) {
    Contact contact = contact_on(body, facet_again(body, facet));
    return contact_reach(&contact, side) > 0 && !contact_goes_on(&contact, side) &&
           move_if_clear(query, body, contact_end(body, &contact, side));
}

// Whether a leg along an axis met only the far lip of a gap, and has got past it.
static bool eases_into_gap(const Query *query, Guide guide, const Facet *lip, Body *body) {
    if (!is_along_axis(guide.normal) || !facet_is_exact(lip)) return false;
    int side = -sign_of(vec_dot(vec_right(lip->normal), guide.normal));
    return side != 0 && ease_to_end(query, body, lip, side);
}

// A long slide can drift a skin deep into its slope. It then meets a corner under the slope, which
// the body clears once it is placed.
static bool may_be_under_guide(Guide guide, const Facet *facet, double time) {
    return guide.normal.x != 0 && guide.normal.y != 0 && time > 0 && time < 1 &&
           facet_is_exact(facet);
}

// False if the end had to be drawn back along the leg.
INLINE bool try_leg(const Query *query, const Body *start, const Body *target, Vec delta,
                    Guide guide, Leg *leg) {
    Cast cast = cast_of_box(box_drawn_in(start->box, guide.normal, guide.skin), delta);
    HitInterval interval;
    const Shape *shape = first_blocker(query, start, &cast, &interval);
    if (!shape) {
        leg->outcome = LEG_DONE;
        leg->contact.time = 1;
        leg->end = *target;
        return body_place(query, &leg->end, (Arrival){.from = start});
    }
    bool placed = true;
    double time = 0;
    Facet facet = facet_of_impact(start, shape, interval.enter);
    leg->end = *start;
    if (!is_met_at_once(start, &facet, delta, guide, interval.enter.t)) {
        // The whole body meets the piece a little sooner than the one that is drawn in.
        cast = body_cast_by(start, delta);
        if (guide.skin > 0) sweep_through_piece(&cast, facet.piece, &interval);
        time = interval.enter.t;
        leg->end = body_at_contact(*start, delta, interval.enter);
        placed = body_place(query, &leg->end, (Arrival){.from = start});
    } else if (facet_is_exact(&facet)) {
        move_if_clear(query, &leg->end, body_seat(start, &facet));
    }
    bool paused =
        eases_into_gap(query, guide, &facet, &leg->end) || may_be_under_guide(guide, &facet, time);
    leg->outcome = paused ? LEG_PAUSED : LEG_BLOCKED;
    leg->contact = contact_on(&leg->end, facet_again(&leg->end, &facet));
    leg->contact.time = time;
    return placed;
}

void cast_leg(const Query *query, const Body *start, const Body *target, Vec delta, Guide guide,
              Leg *leg) {
    // The skin may hide a lip that the body has no room to rise over. Without it, the lip is met.
    bool placed;
    while (!(placed = try_leg(query, start, target, delta, guide, leg)) &&
           is_along_axis(guide.normal))
        guide = NO_GUIDE;

    // Along a slope no cast can do without the skin. What left the end no room is the obstacle.
    Facet facet;
    if (RARELY(!placed) && leg->outcome == LEG_DONE &&
        find_obstruction(query, start, *target, guide.normal, &facet)) {
        leg->outcome = LEG_BLOCKED;
        leg->contact = contact_on(&leg->end, facet_again(&leg->end, &facet));
        leg->contact.time = lesser(body_distance(start, &leg->end) / vec_magnitude(delta), 1);
    }
    ASSERT(leg->contact.time >= 0 && leg->contact.time <= 1);
}

double time_in_shape(const Shape *shape, const Cast *cast, const Body *end) {
    HitInterval interval;
    if (shape_sweep(shape, cast, &interval) && !interval.arrives)
        return interval.rank == RANK_INSIDE ? -1 : interval.enter.t;
    return body_overlaps(end, shape) ? 1 : INFINITY;
}
