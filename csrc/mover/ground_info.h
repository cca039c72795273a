// What a body stands on.
#pragma once

#include "contact/leg.h"
#include "mover/up_basis.h"

// Any of the contacts may not exist.
typedef struct {
    Contact floor; // the support: the widest, then the most level, then the lowest id
    // The track toward each side: the facet under the body that rises most, and that a walk would
    // follow. It may be too steep for a floor.
    Contact tracks[2];
    // The distance down to the nearest surface that would support the body but for the user's
    // rounding. It is negative for a one-way floor that the body is just behind, and 0 for none.
    double gap;
    bool beside_wall; // whether any wall or ceiling is within the tolerance
} GroundInfo;

void find_ground_info(const Query *query, const UpBasis *basis, const Body *body,
                      GroundInfo *ground);

INLINE const Contact *track_toward(const GroundInfo *ground, int side) {
    return &ground->tracks[side > 0];
}

INLINE bool track_is_floor(const UpBasis *basis, const Contact *track) {
    return contact_exists(track) && is_floor(basis, contact_normal(track));
}

// Positive if following the contact toward a side leads down, and negative if up. From the very top
// of an arc, both ways lead down.
INLINE double descent_toward(const UpBasis *basis, const Contact *contact, int side) {
    double descent = run_of(basis, contact_normal(contact)) * side;
    return descent == 0 && side != 0 && contact_is_arc(contact) ? DBL_MIN : descent;
}

// For a body with no floor, the steep slope that it is on; or NULL.
const Contact *steep_slope(const UpBasis *basis, const GroundInfo *ground);

// Moves a body that has no floor down onto a surface that the user's rounding may have lifted it
// off, or up onto a one-way floor. False if there is none so near.
bool close_gap(const Query *query, const UpBasis *basis, const GroundInfo *ground, Body *body);

// Whether a body on a slope cannot slide down it, and if so what stops it.
bool is_wedged(const Query *query, const UpBasis *basis, const Body *body, const Contact *slope,
               Contact *stop);
