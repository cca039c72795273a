#include "mover/footing.h"

#include "contact/nearby.h"

// By place before id, so that the order of the shapes does not matter.
static bool wins_tie(const Contact *a, const Contact *b) {
    int order = compare_doubles(contact_normal(a).x, contact_normal(b).x);
    if (!order && !facet_is_exact(&a->facet)) order = facet_order(&a->facet, &b->facet);
    return order ? order < 0 : contact_id(a) < contact_id(b);
}

// Whether only rounding keeps the body from falling past the contact.
static bool barely_holds(const Frame *frame, const Body *body, const Contact *contact) {
    return contact_is_at_end(contact) &&
           contact_overlap(body, contact, frame->up) <= contact->allowance;
}

static bool holds_better(const Frame *frame, const Body *body, const Contact *a, const Contact *b) {
    if (!contact_exists(b)) return true;
    int order = barely_holds(frame, body, a) - barely_holds(frame, body, b);
    if (!order)
        order = compare_doubles(fabs(run_of(frame, contact_normal(a))),
                                fabs(run_of(frame, contact_normal(b))));
    return order ? order < 0 : wins_tie(a, b);
}

static bool leads_better(const Frame *frame, int side, const Contact *a, const Contact *b) {
    if (!contact_exists(b)) return true;
    int order =
        side * compare_doubles(run_of(frame, contact_normal(a)), run_of(frame, contact_normal(b)));
    if (!order) order = compare_doubles(contact_reach(b, side), contact_reach(a, side));
    if (!order) order = facet_order(&a->facet, &b->facet);
    return order ? order < 0 : contact_id(a) < contact_id(b);
}

void find_footing(const Query *query, const Frame *frame, const Body *body, int side,
                  Footing *footing) {
    footing->floor.facet.shape = footing->steep.facet.shape = footing->track.facet.shape = NULL;
    ContactSearch search;
    search_contacts(&search, query, body, frame->up, 0);
    for (const Contact *contact; (contact = next_contact(&search));) {
        if (!is_floor(frame, contact_normal(contact))) {
            if (holds_better(frame, body, contact, &footing->steep)) footing->steep = *contact;
            continue;
        }
        if ((!contact_is_at_end(contact) || contact_overlap(body, contact, frame->up) > 0) &&
            holds_better(frame, body, contact, &footing->floor))
            footing->floor = *contact;
        if (side && contact_goes_on(contact, side) &&
            leads_better(frame, side, contact, &footing->track))
            footing->track = *contact;
    }
    // Where the pieces of a steep slope join, a corner lies under it that is no ledge.
    if (contact_exists(&footing->steep) && contact_exists(&footing->floor) &&
        barely_holds(frame, body, &footing->floor))
        footing->floor.facet.shape = NULL;
}

bool is_wedged(const Query *query, const Frame *frame, const Body *body, const Contact *steep,
               Contact *stop) {
    Vec downhill = contact_tangent(steep, sign_of(run_of(frame, contact_normal(steep))));
    Leg leg;
    cast_leg_by(query, body, vec_scale(downhill, vec_magnitude(body_span(body))),
                guide_along(steep, body), &leg);
    if (leg.outcome != LEG_BLOCKED || leg.contact.time > 0) return false;
    *stop = leg.contact;
    return true;
}
