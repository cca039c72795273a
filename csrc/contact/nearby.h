// What a body touches or overlaps where it is.
#pragma once

#include "contact/pair.h"

// The contacts of a body, with the arguments of pair_contacts(). A one-way shape has contacts only
// on its blocking side, and only with a body that is not in it.
typedef struct {
    const Body *body;
    Vec facing;
    double within;
    int count; // of `found`, that are still to be given
    Contact found[MOST_PAIR_CONTACTS];
    PieceSearch pieces;
} ContactSearch;

INLINE void search_contacts(ContactSearch *search, const Query *query, const Body *body, Vec facing,
                            double within) {
    search->body = body;
    search->facing = facing;
    search->within = within;
    search->count = 0;
    double margin = greater(search_margin(body_scale(body)), within);
    search_pieces(&search->pieces, query, box_pad(body_bounds(body), margin));
}

// The contact lasts until the next call.
INLINE const Contact *next_contact(ContactSearch *search) {
    for (;;) {
        while (search->count == 0) {
            const Piece *piece = next_piece(&search->pieces);
            if (!piece) return NULL;
            search->count = pair_contacts(search->body, search->pieces.shape, piece, search->facing,
                                          search->within, search->found);
        }
        const Contact *contact = &search->found[--search->count];
        const Shape *shape = contact->facet.shape;
        if (!shape_is_one_way(shape) ||
            (shape_blocks(shape, contact_normal(contact)) && !body_overlaps(search->body, shape)))
            return contact;
    }
}

// A shape that the body overlaps, and that blocks from every side; or NULL.
INLINE const Shape *solid_around(const Query *query, const Body *body) {
    Search search;
    search_region(&search, query, body_bounds(body));
    for (const Shape *shape; (shape = next_shape(&search));)
        if (!shape_is_one_way(shape) && body_overlaps(body, shape)) return shape;
    return NULL;
}
