#include "contact/surface.h"

#include "contact/nearby.h"

static void add_contact(Surfaces *surfaces, const Contact *contact) {
    bool at_end = contact_is_at_end(contact);
    Contact *spare = NULL;
    for (Contact *kept = surfaces->contacts; kept < surfaces->contacts + surfaces->count; kept++) {
        if (contact_is_at_end(kept)) {
            spare = kept;
        } else if (!at_end && are_parallel(contact_normal(kept), contact_normal(contact))) {
            if (counts_before(contact, kept)) *kept = *contact;
            return;
        }
    }
    // Only a fan of many pieces round one corner fills the list, and a mere end then gives way.
    if (surfaces->count < MOST_SURFACES) {
        surfaces->contacts[surfaces->count++] = *contact;
    } else if (spare && !at_end) {
        *spare = *contact;
    }
}

void find_surfaces(const Query *query, const Body *body, double within, Surfaces *surfaces) {
    surfaces->count = 0;
    ContactSearch search;
    search_contacts(&search, query, body, (Vec){0, 0}, within);
    for (const Contact *found; (found = next_contact(&search));) {
        Contact contact = *found;
        contact.allowance = greater(contact.allowance, within);
        add_contact(surfaces, &contact);
    }
}

// Whether `other` leaves no room to slide along the contact toward a side.
static bool covers(const Contact *other, const Contact *contact, int side) {
    if (!goes_into(contact_tangent(contact, side), contact_normal(other))) return false;
    return !contact_is_at_end(other) ||
           (contact_goes_on(other, side) &&
            vec_magnitude(vec_sub(other->point, contact->point)) <= 4 * contact->allowance);
}

bool is_ghost(const Surfaces *surfaces, const Contact *contact) {
    if (!contact_is_at_end(contact)) return false;
    int side = contact_goes_on(contact, 1) ? 1 : -1;
    for (int i = 0; i < surfaces->count; i++)
        if (covers(&surfaces->contacts[i], contact, side)) return true;
    return false;
}

// At a corner, a motion enters a piece only if it goes into both of the facets there.
static bool blocks(const Surfaces *surfaces, const Contact *contact, Vec motion) {
    if (!goes_into(motion, contact_normal(contact))) return false;
    if (!contact_is_at_end(contact)) return true;
    for (int i = 0; i < surfaces->count; i++) {
        const Facet *other = &surfaces->contacts[i].facet;
        if (other->piece == contact->facet.piece && !goes_into(motion, other->normal)) return false;
    }
    return !is_ghost(surfaces, contact);
}

// Negative if the first goes before the second, and 0 if only ids or rounding tell them apart.
static int surface_order(Vec a, Vec b, Vec way, Vec axis) {
    double lead = fabs(vec_dot(a, axis)) - fabs(vec_dot(b, axis));
    if (fabs(lead) < PARALLEL) lead = vec_dot(vec_sub(b, a), way);
    return fabs(lead) < PARALLEL ? 0 : -sign_of(lead);
}

static bool goes_before(const Contact *a, const Contact *b, Vec way, Vec axis) {
    Vec m = contact_normal(a), n = contact_normal(b);
    if (are_parallel(m, n)) {
        if (a->width > 0 || b->width > 0 || vec_equal(m, n)) return counts_before(a, b);
        return facet_order(&a->facet, &b->facet) < 0;
    }
    int order = surface_order(m, n, way, axis);
    return order ? order < 0 : vec_cross(m, n) < 0;
}

// The contact that goes first among those that block, but for any that are parallel to `besides`.
static const Contact *first_blocker(const Surfaces *surfaces, Vec way, Vec axis, Vec besides) {
    const Contact *first = NULL;
    for (int i = 0; i < surfaces->count; i++) {
        const Contact *next = &surfaces->contacts[i];
        if (!are_parallel(contact_normal(next), besides) && blocks(surfaces, next, way) &&
            (!first || goes_before(next, first, way, axis)))
            first = next;
    }
    return first;
}

void find_obstacles(const Query *query, const Body *body, const Contact *met, Vec motion, Vec axis,
                    Obstacles *obstacles) {
    Surfaces surfaces;
    find_surfaces(query, body, 0, &surfaces);
    Vec way = vec_is_zero(motion) ? vec_negate(contact_normal(met)) : vec_unit(motion);
    const Contact *first = first_blocker(&surfaces, way, axis, (Vec){0, 0});
    const Contact *second =
        first ? first_blocker(&surfaces, way, axis, contact_normal(first)) : NULL;
    // The other facet round a piece's own corner is no second surface.
    if (second && contact_is_at_end(first) && contact_is_at_end(second) &&
        vec_magnitude(vec_sub(first->point, second->point)) <= 4 * first->allowance)
        second = NULL;

    // A graze, or a lip of an ulp, blocks the exact cast alone.
    obstacles->first = first ? *first : *met;
    obstacles->first.time = met->time;
    obstacles->second.facet.shape = NULL;
    obstacles->alike = false;
    if (!second) return;
    obstacles->second = *second;
    obstacles->alike = !surface_order(contact_normal(first), contact_normal(second), way, axis);
}
