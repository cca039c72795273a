#include "mover/ground_info.h"

#include "contact/nearby.h"
#include "contact/place.h"

// A gap is measured along a slope's normal, and is longer straight down. This bounds by how much.
#define LEAST_RISE 0.125

static bool supports(const UpBasis *basis, const Body *body, const Contact *contact) {
    return !contact_is_at_end(contact) || contact_overlap(body, contact, basis->up) > 0;
}

static bool is_better_floor(const UpBasis *basis, const Contact *a, const Contact *b) {
    if (!contact_exists(b)) return true;
    if ((contact_is_arc(a) || contact_is_arc(b)) && are_one_surface(a, b))
        return counts_before(a, b);
    double lean = run_of(basis, contact_normal(a)), other = run_of(basis, contact_normal(b));
    if (lean == other || fabs(a->width - b->width) > a->slop) return counts_before(a, b);
    return fabs(lean) == fabs(other) ? lean < other : fabs(lean) < fabs(other);
}

// Whether `a` makes a better track than `b`. Ties are broken by position before id, so that where a
// body ends does not depend on the order of the shapes.
static bool is_better_track(const UpBasis *basis, int side, const Contact *a, const Contact *b) {
    if (!contact_exists(b)) return true;
    if ((contact_is_arc(a) || contact_is_arc(b)) && are_one_surface(a, b)) {
        // Where pieces join, each has an arc. The shorter one ends where the next piece begins.
        if (contact_is_arc(a) != contact_is_arc(b)) return contact_is_arc(b);
        if (contact_reach(a, side) != contact_reach(b, side))
            return contact_reach(a, side) < contact_reach(b, side);
    }
    int order = compare_doubles(descent_toward(basis, a, side), descent_toward(basis, b, side));
    if (!order) order = compare_doubles(contact_reach(b, side), contact_reach(a, side));
    if (!order) order = facet_order(&a->facet, &b->facet);
    return order ? order < 0 : contact_id(a) < contact_id(b);
}

INLINE void offer_track(const UpBasis *basis, const Contact *contact, Contact tracks[2]) {
    for (int side = -1; side <= 1; side += 2)
        if (contact_goes_on(contact, side) &&
            is_better_track(basis, side, contact, &tracks[side > 0]))
            tracks[side > 0] = *contact;
}

static void note_gap(const UpBasis *basis, const Body *body, const Contact *contact, double *gap) {
    if (contact->facet.gap < 0 && !shape_is_one_way(contact->facet.shape)) return;
    double down = contact->facet.gap / greater(rise_of(basis, contact_normal(contact)), LEAST_RISE);
    if ((*gap == 0 || down < *gap) && supports(basis, body, contact)) *gap = down;
}

// Finds the floor of a body whose contacts are all at the ends of facets. Such a contact may be a
// ghost, such as the corner under a joint in a steep slope. A track never is, since whatever
// covered it would rise more. Two tracks that join under the body support it together, but not two
// at its sides, which are the lips of a gap that it fits.
static void take_floor_from_tracks(const UpBasis *basis, const Body *body, const Contact tracks[2],
                                   Contact *floor) {
    bool joined =
        contact_exists(&tracks[0]) && contact_exists(&tracks[1]) &&
        vec_norm_inf(vec_sub(tracks[0].point, tracks[1].point)) <= body_thickness(body) / 2;
    for (int i = 0; i < 2; i++)
        if (track_is_floor(basis, &tracks[i]) && (joined || supports(basis, body, &tracks[i])) &&
            is_better_floor(basis, &tracks[i], floor))
            *floor = tracks[i];
}

void find_ground_info(const Query *query, const UpBasis *basis, const Body *body,
                      GroundInfo *ground) {
    ASSERT(!vec_is_zero(basis->up));
    Contact *floor = &ground->floor, *tracks = ground->tracks;
    floor->facet.shape = tracks[0].facet.shape = tracks[1].facet.shape = NULL;
    // A lip beside the body can be a track, and so hide a slope's end that is under the body. These
    // are the tracks that there would be without such lips.
    Contact under[2];
    under[0].facet.shape = under[1].facet.shape = NULL;
    ground->gap = 0;
    ground->beside_wall = false;
    ContactSearch search;
    search_contacts(&search, query, body, (Vec){0, 0}, body_tolerance(body));
    for (const Contact *contact; (contact = next_contact(&search));) {
        bool gentle = is_floor(basis, contact_normal(contact));
        ground->beside_wall |= !gentle;
        // A rounded surface turns smoothly from a wall into a floor, so the wall is a track too.
        double rise = rise_of(basis, contact_normal(contact));
        if (rise < 0 || (rise == 0 && contact->radius == 0)) continue;
        if (fabs(contact->facet.gap) > contact->slop) {
            if (rise > 0) note_gap(basis, body, contact, &ground->gap);
            continue;
        }
        if (lesser(contact->reach[0], contact->reach[1]) < -contact->slop) continue;
        offer_track(basis, contact, tracks);
        if (!contact_exists(floor) && (!gentle || contact_is_at_end(contact)) &&
            supports(basis, body, contact))
            offer_track(basis, contact, under);
        if (gentle && !contact_is_at_end(contact) && is_better_floor(basis, contact, floor))
            *floor = *contact;
    }
    if (!contact_exists(floor)) take_floor_from_tracks(basis, body, tracks, floor);
    if (!contact_exists(floor)) take_floor_from_tracks(basis, body, under, floor);
}

const Contact *steep_slope(const UpBasis *basis, const GroundInfo *ground) {
    const Contact *slope = NULL;
    for (int side = -1; side <= 1; side += 2) {
        const Contact *track = track_toward(ground, side);
        if (contact_exists(track) && is_steep(basis, contact_normal(track)) &&
            (!slope || descent_toward(basis, track, side) > 0))
            slope = track;
    }
    return slope;
}

// Probes down a slope by a few tolerances, because the user's rounding may have lifted the body off
// the other side of a wedge, and a wedge magnifies that. An obstacle that is further off than
// rounding explains is ignored.
static void probe_downhill(const Query *query, const UpBasis *basis, const Body *body,
                           const Contact *slope, Leg *leg) {
    Vec downhill = contact_tangent(slope, sign_of(run_of(basis, contact_normal(slope))));
    double length = 4 * (body_tolerance(body) + slope->slop);
    cast_leg_by(query, body, vec_scale(downhill, length), slide_plane_along(slope, body), leg);
    if (leg->outcome != LEG_DONE &&
        facet_again(body, &leg->contact.facet).gap > (2 * body_tolerance(body)) + slope->slop)
        leg->outcome = LEG_DONE;
}

bool close_gap(const Query *query, const UpBasis *basis, const GroundInfo *ground, Body *body) {
    if (ground->gap < 0)
        return body_place(query, body, (PlaceContext){.error = body_tolerance(body)});
    const Contact *slope = steep_slope(basis, ground);
    Leg leg;
    if (slope) {
        probe_downhill(query, basis, body, slope, &leg);
    } else if (ground->gap > 0) {
        cast_leg_by(query, body, basis_vec(basis, 0, -2 * ground->gap), NO_SLIDE_PLANE, &leg);
        Contact met = leg.contact;
        if (leg.outcome == LEG_BLOCKED && is_steep(basis, contact_normal(&met))) {
            Body there = leg.end;
            probe_downhill(query, basis, &there, &met, &leg);
            if (leg.outcome == LEG_DONE) leg = (Leg){LEG_BLOCKED, there, met};
        }
    } else {
        return false;
    }
    if (leg.outcome == LEG_DONE) return false;
    *body = leg.end;
    return true;
}

bool is_wedged(const Query *query, const UpBasis *basis, const Body *body, const Contact *slope,
               Contact *stop) {
    ASSERT(contact_exists(slope));
    Leg leg;
    probe_downhill(query, basis, body, slope, &leg);
    if (leg.outcome == LEG_DONE || leg.contact.time > 0) return false;
    *stop = leg.contact;
    return true;
}
