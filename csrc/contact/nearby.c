#include "contact/nearby.h"

#include "contact/one_way.h"

bool admit_contact(ContactSearch *search, Contact *contact) {
    const Facet *facet = &contact->facet;
    const Query *query = search->pieces.shapes.query;
    if (shape_is_one_way(facet->shape)) {
        // The very foot of an arc does not block, but it counts, because a climb onto the blocking
        // part starts there.
        Vec way = one_way_direction((OneWay)facet->shape->one_way);
        bool foot = contact_is_arc(contact) && vec_dot(facet->normal, way) == 0 &&
                    piece_blocks(facet->shape, facet->piece);
        if (!foot && !facet_blocks(facet)) return false;
        if (search->in_one_way < 0)
            search->in_one_way = overlaps_any(query, search->body, IS_TWO_WAY);
        if (search->in_one_way && is_through_surface(query, search->body, contact)) return false;
    }
    if (contact->width > 0 && facet_is_exact(facet)) {
        if (search->polygon != facet->shape) memset(search->widths, 0, sizeof search->widths);
        search->polygon = facet->shape;
        contact->width = search->widths[facet->face] += contact->width;
    }
    return true;
}
