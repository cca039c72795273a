// What a body touches or overlaps where it is.
#pragma once

#include "contact/pair.h"

// An iterator over the contacts of a body, with the arguments of pair_contacts(). A one-way shape
// has contacts only where it would stop the body. Where a polygon touches a side of the body with
// several edges, each of those contacts has the total width so far.
typedef struct {
    const Body *body;
    Vec facing;
    double within;
    int count; // of `found`, that are still to be given
    Contact found[MOST_PAIR_CONTACTS];
    const Shape *polygon; // whose widths are being added up, by face
    double widths[FACE_LEFT];
    int in_one_way; // whether the body overlaps any one-way shape; -1 until that is asked
    PieceSearch pieces;
} ContactSearch;

INLINE void search_contacts(ContactSearch *search, const Query *query, const Body *body, Vec facing,
                            double within) {
    ASSERT(within >= 0);
    search->body = body;
    search->facing = facing;
    search->within = within;
    search->count = 0;
    search->polygon = NULL;
    search->in_one_way = -1;
    double margin = greater(search_margin(body_scale(body)), within);
    search_pieces(&search->pieces, query, box_pad(body_bounds(body), margin));
}

// Filters a contact with a polygon or a one-way shape, and adds up its width. False if it does not
// count.
bool admit_contact(ContactSearch *search, Contact *contact);

// The contact lasts until the next call.
INLINE const Contact *next_contact(ContactSearch *search) {
    for (;;) {
        while (search->count == 0) {
            const Piece *piece = next_piece(&search->pieces);
            if (!piece) return NULL;
            search->count = pair_contacts(search->body, search->pieces.shape, piece, search->facing,
                                          search->within, search->found);
        }
        Contact *contact = &search->found[--search->count];
        const Shape *shape = contact->facet.shape;
        if ((!shape->outline && !shape_is_one_way(shape)) || admit_contact(search, contact))
            return contact;
    }
}

// Whether the body overlaps a shape that has none of the `excluded` traits.
INLINE bool overlaps_any(const Query *query, const Body *body, unsigned excluded) {
    Search search;
    search_region(&search, query, body_bounds(body));
    search.excluded |= excluded;
    for (const Shape *shape; (shape = next_shape(&search));)
        if (body_overlaps(body, shape)) return true;
    return false;
}

// Whether it overlaps a shape that blocks from every side.
INLINE bool is_in_solid(const Query *query, const Body *body) {
    return overlaps_any(query, body, IS_ONE_WAY);
}
