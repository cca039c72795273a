// Placing a result: taking the rounding out of a body's position, so that it is exactly clear.
#pragma once

#include "contact/pair.h"

// How a body came to the position that is to be placed.
typedef struct {
    // The body's last legal position, or NULL if it has none. The shapes that it overlapped there
    // do not count, and it can be moved back toward there.
    const Body *from;
    Vec normal;   // of the surface that stopped it, or zero
    double error; // the position's error, if that is more than its coordinates explain
} PlaceContext;

// Moves the body out of the shapes that rounding has put it in. A one-way shape counts only just
// behind a side that blocks. Returns false if no clear position is that near. The body is then at
// the first clear position back toward `from` or, if there is no `from`, unchanged.
bool body_place(const Query *query, Body *body, PlaceContext context);

// Whether the body overlaps something, and by no more than rounding explains.
bool is_in_by_rounding(const Query *query, const Body *body);

// For a body that could not be placed: of the facets that it overlaps there, finds the one that
// faces most against `normal`. False if it overlaps nothing.
bool find_obstruction(const Query *query, const Body *from, Body body, Vec normal, Facet *facet);

// Moves the body to `place`, which is only a rounding away, if that is clear as it is.
bool move_if_clear(const Query *query, Body *body, Body place);

// Moves the body to where it rests against both facets. That point need not be a float, so it stays
// half the contact slop off a slope. False if the two are parallel.
bool snap_into_wedge(Body *body, const Facet *a, const Facet *b);

// Whether a box is so small that the rounding of a move to `end` could take it right across a
// surface, or leave it no size at all.
INLINE bool is_degenerate(Box start, Box end) {
    Vec size = box_size(start);
    return lesser(size.x, size.y) <= degenerate_size(box_norm_inf(box_union(start, end)));
}

INLINE bool body_is_degenerate(const Body *start, const Body *end) {
    if (body_is_box(start)) return is_degenerate(start->box, end->box);
    return body_thickness(start) <= degenerate_size(greater(body_scale(start), body_scale(end)));
}

// The last stage of body_place(), for a swept body. It tests the way to each place that it tries,
// as well as the place.
Body place_exactly(const Query *query, const Body *start, const Body *end, Vec normal);
