// A contact between a body and one piece of a shape: all that the mover knows of geometry.
#pragma once

#include "geometry/body.h"
#include "world/query.h"

// The positions at which a body just touches a piece form a closed curve: the outline of their
// Minkowski difference. A facet is one straight part of that curve, where a side or a corner of the
// body slides along the piece. If either is round, a facet may also be an arc, which is measured at
// its nearest point.
typedef struct {
    const Shape *shape; // NULL for none
    const Piece *piece;
    Face face;            // of a convex pair, the face_toward() its normal
    FeaturePair features; // of a convex pair only; two vertices are an arc
    Vec normal;           // of unit length, from the piece toward the body
    double gap;           // how far the body is beyond it; negative if behind it
} Facet;

// A facet that the body is on. Its sides are +1, along vec_right() of the normal, and -1.
typedef struct {
    Facet facet;
    Vec point;       // the middle of what the two share
    double width;    // the length that they share; 0 at a corner
    double reach[2]; // how far it can slide before the facet ends; see contact_reach()
    double radius;   // the sum of both radii, by which the curve is rounded
    double slop;     // a gap or a reach of no more than this is only rounding
    double time;     // the fraction of a leg that was done when they met; 0 outside a leg
} Contact;

// A body can be on two facets of one piece, and near a few more if the piece is tiny.
enum { MOST_PAIR_CONTACTS = 6 };

#define NO_CONTACT ((Contact){.facet.shape = NULL})

// Initialises all but the measurements, as for a sharp pair. It sets each field in turn, because a
// compiler builds a whole struct apart and then copies it, which stalls the processor.
INLINE void start_contact(Contact *contact, const Shape *shape, const Piece *piece, Face face,
                          Vec normal, double gap, double rounding) {
    contact->facet.shape = shape;
    contact->facet.piece = piece;
    contact->facet.face = face;
    memset(&contact->facet.features, 0, sizeof(FeaturePair));
    contact->facet.normal = normal;
    contact->facet.gap = gap;
    contact->slop = rounding;
    contact->time = contact->radius = 0;
}

INLINE bool contact_exists(const Contact *contact) { return contact->facet.shape != NULL; }
INLINE Vec contact_normal(const Contact *contact) {
    ASSERT(contact_exists(contact));
    return contact->facet.normal;
}
INLINE int64_t contact_id(const Contact *contact) {
    ASSERT(contact_exists(contact));
    return contact->facet.shape->id;
}

INLINE Vec contact_tangent(const Contact *contact, int side) {
    return vec_scale(vec_right(contact_normal(contact)), side);
}

INLINE double contact_reach(const Contact *contact, int side) { return contact->reach[side > 0]; }

INLINE bool contact_goes_on(const Contact *contact, int side) {
    return contact_reach(contact, side) > contact->slop;
}

INLINE bool contact_is_arc(const Contact *contact) {
    return contact->radius > 0 && are_vertices(contact->facet.features);
}

// Whether the body is at a sharp end of the facet, where a corner of the body meets one of the
// piece. With a radius there is no such place: each facet goes on smoothly into the next.
INLINE bool contact_is_at_end(const Contact *contact) {
    return contact->radius == 0 && (!contact_goes_on(contact, 1) || !contact_goes_on(contact, -1));
}

INLINE bool are_parallel(Vec a, Vec b) { return vec_norm_inf(vec_sub(a, b)) < PARALLEL; }

// Whether two contacts are with one surface. An arc stays within the contact slop of a tangent for
// a long way, so the corner of the next tile touches a rolling ball before the ball is over it.
INLINE bool are_one_surface(const Contact *a, const Contact *b) {
    Vec m = contact_normal(a), n = contact_normal(b);
    if (are_parallel(m, n)) return true;
    double radius = greater(contact_is_arc(a) ? a->radius : 0, contact_is_arc(b) ? b->radius : 0);
    return radius > 0 && radius * vec_dot(vec_sub(m, n), vec_sub(m, n)) <= arc_slop(a->slop);
}

// Whether a motion goes into a surface, by more than rounding in a motion along it would.
INLINE bool goes_into(Vec motion, Vec normal) {
    return vec_dot(motion, normal) < -PARALLEL * vec_norm_inf(motion);
}

// The order of preference for two contacts with one surface: a straight one, then the wider, then
// the lower id.
INLINE bool counts_before(const Contact *a, const Contact *b) {
    if (contact_is_arc(a) != contact_is_arc(b)) return contact_is_arc(b);
    double lead = a->width - b->width;
    return fabs(lead) > a->slop ? lead > 0 : contact_id(a) < contact_id(b);
}

// A fixed order by position alone, so that ties do not depend on the order of the shapes.
INLINE int facet_order(const Facet *a, const Facet *b) { return piece_order(a->piece, b->piece); }

INLINE bool is_along_axis(Vec direction) { return (direction.x == 0) != (direction.y == 0); }
