// What a body stands on.
#pragma once

#include "geometry/steepness.h"
#include "mover/trace.h"

// A surface whose `shape` is NULL was not found.
typedef struct {
    Surface floor; // holds the body up; the most level one
    Surface steep; // is under the body, but is no floor
    Surface track; // the floor to follow in the given direction: the one that rises most
} Footing;

// `direction` is on x, or 0 for no track.
void find_footing(const Query *query, int up, SlopeLimit limit, const Body *body, int direction,
                  Footing *footing);

// Whether a body on a steep slope cannot slide down it, and if so what stops it.
bool is_wedged(const Query *query, const Body *body, const Surface *steep, Surface *stop);

// The x range of a piece's highest part, which on a slope is one end.
typedef struct {
    double low, high;
} Span;

INLINE Span top_span(const Piece *piece, int up) {
    if (!piece->sloped) return (Span){piece->bounds.min.x, piece->bounds.max.x};
    bool high_on_right = (piece->flip_x == piece->flip_y) == (up > 0);
    double x = high_on_right ? piece->bounds.max.x : piece->bounds.min.x;
    return (Span){x, x};
}

// The unit vector along a surface that is not vertical, toward `direction` on x.
INLINE Vec tangent_toward(Vec normal, int direction) {
    return (Vec){direction * fabs(normal.y), -direction * normal.x * sign_of(normal.y)};
}
