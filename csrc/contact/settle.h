// Taking the rounding out of a box's place, so that it is exactly clear of its neighbours.
#pragma once

#include "geometry/body.h"
#include "world/query.h"

// Overlaps nothing.
#define NOWHERE ((Box){{INFINITY, INFINITY}, {INFINITY, INFINITY}})

// Moves the body out of the shapes that it is in by no more than rounding explains, where `scale`
// is the largest other coordinate that went into its place. Shapes that `start` overlaps do not
// count, and a one-way shape counts only just behind a side that blocks. False if it cannot be
// freed so, and then it is unchanged.
bool nudge_clear(const Query *query, Box start, Body *body, double scale);

// One face of a piece.
typedef struct {
    const Piece *piece;
    Face face;
} Side;

// Moves the body to where it rests against both sides. No float need be there, so it stays off a
// slope by half the allowance. False if the two are parallel.
bool seat_in_wedge(Body *body, Side a, Side b);

// nudge_clear() for a body with no way back. It also gets out of a sharp wedge, where leaving one
// side leads into the other.
bool nudge_free(const Query *query, Body *body, double scale);

// `to` nudged clear or, failing that, the first place on the way back to `from` that can be.
Body settle_body(const Query *query, const Body *from, Body to);

// Slower than settle_body(), since it tests the way to each place as well as the place.
// `normal` is of the face that the box was stopped by, or zero.
Box settle_exactly(const Query *query, Box start, Box end, Vec normal);

// No correction of rounding may move a box further than this, or one that is only a few floats wide
// could be put right across a surface.
INLINE double safe_shift(Box box) {
    return 0.25 * lesser(box.max.x - box.min.x, box.max.y - box.min.y);
}

// The most that nudge_clear() moves a body at a time.
INLINE double nudge_limit(double largest_coordinate) { return 8 * allowance(largest_coordinate); }

// The same for nudge_free(): a wedge magnifies rounding, and one this much sharper counts as a
// slot.
INLINE double wedge_limit(double largest_coordinate) {
    return 64 * nudge_limit(largest_coordinate);
}
