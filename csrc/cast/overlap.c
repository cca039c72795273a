#include "base/sort.h"
#include "cast/casts.h"

bool world_query(const World *world, const Body *body, Filter filter, List *ids) {
    Box box = body_bounds(body);
    size_t first = ids->count;
    Query query;
    query_init(&query, world, filter, 0, box, (Vec){0, 0});
    Search search;
    search_region(&search, &query, box);
    for (const Shape *shape; (shape = next_shape(&search));) {
        if (!shape_overlaps_body(shape, body)) continue;
        int64_t *id = list_push(ids, sizeof *id);
        if (!id) return false;
        *id = shape->id;
    }
    if (ids->count > first) sort_int64((int64_t *)ids->items + first, ids->count - first);
    return true;
}
