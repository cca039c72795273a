#include "contact/surface.h"

#include "contact/nearby.h"

static void add_contact(Surfaces *surfaces, const Contact *contact) {
    bool at_end = contact_is_at_end(contact);
    Contact *spare = NULL;
    for (Contact *kept = surfaces->contacts; kept < surfaces->contacts + surfaces->count; kept++) {
        if (contact_is_at_end(kept)) {
            spare = kept;
        } else if (!at_end && are_one_surface(kept, contact)) {
            if (counts_before(contact, kept)) *kept = *contact;
            return;
        }
    }
    // Only a fan of many pieces round one corner fills the list. A contact at the end of a facet
    // then gives up its place.
    if (surfaces->count < MOST_SURFACES) {
        surfaces->contacts[surfaces->count++] = *contact;
    } else if (spare && !at_end) {
        *spare = *contact;
    }
}

void find_surfaces(const Query *query, const Body *body, double within, Surfaces *surfaces) {
    surfaces->body = body;
    surfaces->within = within;
    surfaces->count = 0;
    ContactSearch search;
    search_contacts(&search, query, body, (Vec){0, 0}, within);
    for (const Contact *found; (found = next_contact(&search));) {
        Contact contact = *found;
        contact.slop = greater(contact.slop, within);
        add_contact(surfaces, &contact);
    }
}

// Whether `other` blocks a slide along the contact toward a side.
static bool covers(const Contact *other, const Contact *contact, int side) {
    if (!goes_into(contact_tangent(contact, side), contact_normal(other))) return false;
    return !contact_is_at_end(other) ||
           (contact_goes_on(other, side) &&
            vec_norm_inf(vec_sub(other->point, contact->point)) <= 4 * contact->slop);
}

bool is_ghost(const Surfaces *surfaces, const Contact *contact) {
    if (!contact_is_at_end(contact)) return false;
    int side = contact_goes_on(contact, 1) ? 1 : -1;
    for (int i = 0; i < surfaces->count; i++)
        if (covers(&surfaces->contacts[i], contact, side)) return true;
    return false;
}

// At a corner, a motion enters a piece only if it goes into both of the facets there. They are
// measured anew, because the surfaces leave out the open sides of a one-way shape.
static bool blocks(const Surfaces *surfaces, const Contact *contact, Vec motion) {
    if (!goes_into(motion, contact_normal(contact))) return false;
    if (!contact_is_at_end(contact)) return true;
    Contact corner[MOST_PAIR_CONTACTS];
    int count = pair_contacts(surfaces->body, contact->facet.shape, contact->facet.piece,
                              (Vec){0, 0}, surfaces->within, corner);
    for (int i = 0; i < count; i++)
        if (!goes_into(motion, contact_normal(&corner[i]))) return false;
    return !is_ghost(surfaces, contact);
}

// Negative if the first surface has priority. The last tie-break puts y before x, as in a cast.
static int surface_order(Vec a, Vec b, Vec way, Vec up) {
    double lead = fabs(vec_dot(a, up)) - fabs(vec_dot(b, up));
    if (fabs(lead) < PARALLEL) lead = vec_dot(vec_sub(a, b), way);
    if (fabs(lead) < PARALLEL) lead = fabs(a.y) - fabs(b.y);
    return fabs(lead) < PARALLEL ? sign_of(vec_cross(a, b)) : -sign_of(lead);
}

static bool goes_before(const Contact *a, const Contact *b, Vec way, Vec up) {
    Vec m = contact_normal(a), n = contact_normal(b);
    if (are_parallel(m, n)) {
        if (a->width > 0 || b->width > 0 || vec_equal(m, n)) return counts_before(a, b);
        return facet_order(&a->facet, &b->facet) < 0;
    }
    return surface_order(m, n, way, up) < 0;
}

// The blocking contact with the highest priority, ignoring any that are parallel to `besides`.
static const Contact *first_blocker(const Surfaces *surfaces, Vec way, Vec up, Vec besides) {
    const Contact *first = NULL;
    for (int i = 0; i < surfaces->count; i++) {
        const Contact *next = &surfaces->contacts[i];
        if (!are_parallel(contact_normal(next), besides) && blocks(surfaces, next, way) &&
            (!first || goes_before(next, first, way, up)))
            first = next;
    }
    return first;
}

bool find_obstacles(const Query *query, const Body *body, Vec motion, Vec up, double within,
                    Obstacles *obstacles) {
    obstacles->second.facet.shape = NULL;
    if (vec_is_zero(motion)) return false;
    Surfaces surfaces;
    find_surfaces(query, body, within, &surfaces);
    Vec way = vec_unit(motion);
    const Contact *first = first_blocker(&surfaces, way, up, (Vec){0, 0});
    if (!first) return false;
    const Contact *second = first_blocker(&surfaces, way, up, contact_normal(first));
    // The other facet round a piece's own corner is no second surface.
    if (second && contact_is_at_end(first) && contact_is_at_end(second) &&
        vec_norm_inf(vec_sub(first->point, second->point)) <= 4 * first->slop)
        second = NULL;
    obstacles->first = *first;
    if (second) obstacles->second = *second;
    return true;
}

bool is_about_to_meet(const Query *query, const Body *body, Vec motion, SlidePlane plane,
                      double within, Leg *leg) {
    if (vec_is_zero(motion)) return false;
    double share = 0; // the fraction of the motion that closes every such gap
    ContactSearch search;
    search_contacts(&search, query, body, vec_negate(motion), within);
    for (const Contact *contact; (contact = next_contact(&search));) {
        double speed = -vec_dot(motion, contact_normal(contact));
        if (speed > within && goes_into(motion, contact_normal(contact)))
            share = greater(share, (fabs(contact->facet.gap) + (4 * contact->slop)) / speed);
    }
    if (share == 0) return false;
    cast_leg_by(query, body, vec_scale(motion, share), plane, leg);
    if (leg->outcome == LEG_PAUSED) {
        const Body paused = leg->end;
        cast_leg_by(query, &paused, vec_scale(motion, share), plane, leg);
    }
    return leg->outcome == LEG_BLOCKED && facet_again(body, &leg->contact.facet).gap <= within;
}
