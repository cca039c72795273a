// The surfaces that a body rests against.
#include "base/sort.h"
#include "contact/nearby.h"
#include "contact/surface.h"
#include "mover/reach.h"

// There is only one body, so an entry keeps the width of its contact in `row`.
static int by_surface(const void *first, const void *second, const void *context) {
    const ListEntry *a = first, *b = second;
    int order = (a->id > b->id) - (a->id < b->id);
    if (!order) order = compare_doubles(a->normal.y, b->normal.y);
    if (!order) order = compare_doubles(a->normal.x, b->normal.x);
    return order ? order : (a->row < b->row) - (a->row > b->row);
}

static int by_width(const void *first, const void *second, const void *context) {
    const ListEntry *a = first, *b = second;
    return a->row == b->row ? by_surface(a, b, NULL) : (a->row < b->row) - (a->row > b->row);
}

// A corner that only meets a corner of the body is nothing to rest against. The end of a slope is,
// since a box touches a slope with no more than a corner anywhere.
static bool is_rested_against(const Surfaces *surfaces, const Contact *contact) {
    return !contact_is_at_end(contact) ||
           (!facet_is_exact(&contact->facet) && !is_ghost(surfaces, contact));
}

void world_touching(const World *world, Filter filter, const Body *body, List *list) {
    double tolerance = body_tolerance(body);
    Query query;
    query_init(&query, world, filter, IS_SENSOR, body_surroundings(body), (Vec){0, 0});
    Surfaces surfaces;
    find_surfaces(&query, body, tolerance, &surfaces);
    ContactSearch search;
    search_contacts(&search, &query, body, (Vec){0, 0}, tolerance);
    for (const Contact *found; (found = next_contact(&search));) {
        Contact contact = *found;
        contact.slop = greater(contact.slop, tolerance);
        ListEntry *entry =
            is_rested_against(&surfaces, &contact) ? list_push(list, sizeof *entry) : NULL;
        // Widths are compared in whole tolerances, so that rounding does not break a tie.
        if (entry)
            *entry = (ListEntry){(int64_t)lesser((contact.width / contact.slop) + 0.5, 0x1p62),
                                 contact_id(&contact), contact_normal(&contact)};
    }
    if (list->failed) return;

    ListEntry *entries = list->items;
    sort_items(entries, list->count, sizeof *entries, by_surface, NULL);
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++)
        if (kept == 0 || entries[i].id != entries[kept - 1].id ||
            !are_parallel(entries[i].normal, entries[kept - 1].normal))
            entries[kept++] = entries[i];
    list->count = kept;
    sort_items(entries, kept, sizeof *entries, by_width, NULL);
}
