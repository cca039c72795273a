#include "mover/log.h"

#include "base/sort.h"
#include "contact/leg.h"

void log_contact_with(const MoveLog *log, size_t first, int64_t id, Vec normal) {
    List *list = log->contacts;
    const ListEntry *entries = list->items;
    ListEntry entry = {log->row, id, normal};
    for (size_t i = list->count; i-- > first && list->count - i <= CONTACT_MEMORY;)
        if (entries[i].id == entry.id && vec_equal(entries[i].normal, entry.normal)) return;
    ListEntry *place = list_push(list, sizeof entry);
    if (place) *place = entry;
}

// A sensor has no normal, so its entry keeps a key to sort by in `normal.x`.
static int by_key(const void *first, const void *second, const void *context) {
    const ListEntry *a = first, *b = second;
    int order = compare_doubles(a->normal.x, b->normal.x);
    return order ? order : (a->id > b->id) - (a->id < b->id);
}

static int by_id(const void *first, const void *second, const void *context) {
    const ListEntry *a = first, *b = second;
    return a->id == b->id ? by_key(a, b, NULL) : (a->id > b->id) - (a->id < b->id);
}

static void sort_from(List *list, size_t first, Comparison order) {
    if (list->count > first + 1)
        sort_items((ListEntry *)list->items + first, list->count - first, sizeof(ListEntry), order,
                   NULL);
}

void log_sensors(const MoveLog *log, const Query *query, const Body *from, const Body *to) {
    List *list = log->sensed;
    size_t first = list->count;
    Cast cast = body_cast_to(from, to);
    Search search;
    search_cast(&search, query, &cast);
    search.excluded = IS_BLOCKER;
    for (const Shape *shape; (shape = next_shape(&search));) {
        // One that the body starts in was listed at the end of the leg before.
        double time = time_in_shape(shape, &cast, to);
        if (time == INFINITY || (time < 0 && from != to)) continue;
        ListEntry *entry = list_push(list, sizeof *entry);
        if (entry) *entry = (ListEntry){log->row, shape->id, {time, 0}};
    }
    sort_from(list, first, by_key);
}

void log_leg(const MoveLog *log, const Query *query, const Body *from, const Body *to) {
    log_sensors(log, query, from, to);
    Vec *end = log->path ? list_push(log->path, sizeof *end) : NULL;
    if (end) *end = body_position(to);
}

void drop_repeated_sensors(const MoveLog *log, size_t first) {
    List *list = log->sensed;
    if (list->count < first + 2) return;
    ListEntry *entries = list->items;
    for (size_t i = first; i < list->count; i++) entries[i].normal.x = (double)(i - first);
    sort_from(list, first, by_id);
    size_t kept = first + 1;
    for (size_t i = kept; i < list->count; i++)
        if (entries[i].id != entries[kept - 1].id) entries[kept++] = entries[i];
    list->count = kept;
    sort_from(list, first, by_key);
}
