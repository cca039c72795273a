// The general path of contact/pair.h: a body and a piece, of which one is round or the body is a
// hull. Their facets are the grown edges of their Minkowski difference, and the arcs between those.
#pragma once

#include "contact/contact.h"

// It points into itself, so it must not be copied.
typedef struct {
    const Shape *shape;
    const Piece *piece;
    Convex own, other;
    Radius radius;
    Vec own_storage[MOST_CORE_POINTS], other_storage[4];
} ConvexPair;

INLINE void open_convex_pair(ConvexPair *pair, const Body *body, const Shape *shape,
                             const Piece *piece) {
    pair->shape = shape;
    pair->piece = piece;
    pair->own = body_convex(body, pair->own_storage);
    pair->other = convex_of_piece(piece, shape_radius(shape), pair->other_storage);
    pair->radius = (Radius){pair->own.radius, pair->other.radius};
}

INLINE bool convex_pair_overlaps(const Body *body, const Shape *shape, const Piece *piece) {
    return convex_overlaps_piece(body->box, body->hull, piece,
                                 (Radius){body->radius, shape_radius(shape)});
}

// The edges and then, if there is a radius, the nearest facet, which stands for all the arcs.
int convex_facet_count(const Body *body, const Shape *shape, const Piece *piece);
Facet convex_facet(const Body *body, const Shape *shape, const Piece *piece, int index);

// The facet that the body is furthest beyond, or least behind.
Facet nearest_convex_facet(const Body *body, const Shape *shape, const Piece *piece);

// Measures a facet again after a move. An edge stays that edge. An arc becomes the nearest facet,
// which is the edge next to it once the body has passed its end.
Facet convex_facet_again(const Body *body, const Facet *facet);

// An arc has the normal of the impact, and the distance to the whole piece as its gap.
Facet convex_facet_of_impact(const Body *body, const Shape *shape, const HitInterval *interval);

// The facet by which a body that moves along a unit direction leaves the piece, and after how far.
// That is infinite if it never touches the piece.
double convex_passing(const Body *body, const Shape *shape, const Piece *piece, Vec direction,
                      Facet *facet);

Body convex_snap_to_facet(const Body *body, const Facet *facet, Vec delta);

// Fills in a contact's point, width and reach.
void measure_convex_contact(const Body *body, Contact *contact);

// As pair_contacts(). `rounding` is the pair's contact slop, and `slack` the largest gap.
int convex_contacts(const Body *body, const Shape *shape, const Piece *piece, Vec facing,
                    double rounding, double slack, Contact contacts[MOST_PAIR_CONTACTS]);

// As pair_stays_apart().
bool convex_stays_apart(const Body *from, const Body *to, const Shape *shape, const Piece *piece,
                        double margin);

// For a body that is flush with a piece's extreme along the axis `direction`: how far it must move
// `ahead`, which is across that, to touch the piece. This serves box pairs too.
double distance_to_touch(const Body *body, const Shape *shape, const Piece *piece, Vec direction,
                         Vec ahead);
