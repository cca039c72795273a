#include "mover/push_out.h"

#include "contact/depenetration.h"
#include "contact/leg.h"
#include "contact/nearby.h"
#include "contact/place.h"

// The length of the move that frees the body along an axis, or infinity.
static double way_out(const Query *query, const Body *start, Vec direction, Body *end) {
    double longest = fabs(vec_dot(body_span(start), direction)) + ulp(body_scale(start));
    MinTranslation mtv;
    if (!min_translation_along(query, start, direction, longest, &mtv) ||
        is_in_solid(query, &mtv.body))
        return INFINITY;
    Leg leg;
    cast_leg_to(query, start, &mtv.body, NO_SLIDE_PLANE, &leg);
    *end = mtv.body;
    return leg.outcome != LEG_DONE && has_moved(end, &leg.end) ? INFINITY
                                                               : body_distance(start, end);
}

static bool take_shortest_way_out(const Query *query, Vec up, Body *body) {
    Vec across = {fabs(up.y), fabs(up.x)};
    const Vec directions[] = {up, vec_negate(up), across, vec_negate(across)};
    const Body start = *body;
    double shortest = INFINITY;
    // A box leaves along an axis if it can. Any other body takes the shortest way of all.
    for (int i = 0; i < COUNT_OF(directions) && body_is_box(body); i++) {
        Body end;
        double length = way_out(query, &start, directions[i], &end);
        if (length < shortest - contact_slop(body_scale(&start))) {
            shortest = length;
            *body = end;
        }
    }
    if (shortest < INFINITY) return true;
    Box range = box_grow(box_of_point(body_position(&start)), body_span(&start));
    return find_nearest_free_position(query, &start, range, up, body);
}

bool push_out(const Query *query, Vec up, Body *body) {
    // The user's rounding is repaired first, or the shortest way out of a floor and a kerb at once
    // would be over the kerb. This also keeps a body on the blocking side of a one-way shape.
    body_place(query, body, (PlaceContext){.error = body_tolerance(body)});
    if (!is_in_solid(query, body)) return true;

    Body end = *body;
    if (!take_shortest_way_out(query, first_way_out(up), &end)) return false;
    // A body that only rounding has put into a thin wall must not leave by that wall's far side.
    if (is_in_by_rounding(query, body)) {
        const Body middle = body_about_middle(body);
        Leg leg;
        cast_leg_by(query, &middle, body_offset(body, &end), NO_SLIDE_PLANE, &leg);
        if (leg.outcome != LEG_DONE) return false;
    }
    *body = end;
    return true;
}
