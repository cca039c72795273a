#include "world/query.h"

void query_init(Query *query, const World *world, Filter filter, unsigned excluded, Box region,
                Vec delta) {
    query->world = world;
    query->filter = filter;
    query->excluded = excluded;
    query->subset = NULL;
    query->stand_ins = NULL;

    int32_t slots[GATHER_CAPACITY];
    Nearby found = find_nearby(&world->tree, filter.nearby, region, delta, slots);
    query->region = found.region;
    int kept = 0;
    for (int i = 0; i < found.count; i++) {
        const Shape *shape = &world_shapes(world)[found.items[i]];
        query->near_shapes[kept] = shape;
        kept += filter_admits(&filter, shape);
    }
    query->near_count = found.count < 0 ? -1 : kept;
}

void query_init_one(Query *query, const Query *wider, const Shape *shape) {
    query->world = wider->world;
    query->filter = wider->filter;
    query->excluded = 0;
    query->subset = NULL;
    query->stand_ins = NULL;
    query->region = (Box){{-INFINITY, -INFINITY}, {INFINITY, INFINITY}};
    query->near_shapes[0] = shape;
    query->near_count = 1;
}

void query_replace_bodies(Query *query, const List *stand_ins) {
    query->stand_ins = stand_ins;
    if (query->near_count < 0) return;
    int kept = 0;
    for (int i = 0; i < query->near_count; i++)
        if (!shape_is_body(query->near_shapes[i]))
            query->near_shapes[kept++] = query->near_shapes[i];
    bool fit = stand_ins->count <= (size_t)(GATHER_CAPACITY - kept);
    for (size_t i = 0; fit && i < stand_ins->count; i++)
        query->near_shapes[kept++] = ((const Shape *const *)stand_ins->items)[i];
    query->near_count = fit ? kept : -1;
}

const Shape *next_shape_in_tree(Search *search) {
    const Query *query = search->query;
    const List *stand_ins = query->stand_ins;
    for (int32_t slot; search->next_stand_in == 0 && (slot = walk_next(&search->walk)) >= 0;) {
        const Shape *shape = &world_shapes(query->world)[slot];
        if (stand_ins && shape_is_body(shape)) continue;
        if (filter_admits(&query->filter, shape) && search_admits(search, shape)) return shape;
    }
    while (stand_ins && search->next_stand_in < stand_ins->count) {
        const Shape *shape = ((const Shape *const *)stand_ins->items)[search->next_stand_in++];
        if (search_admits(search, shape)) return shape;
    }
    return NULL;
}

const Piece *next_piece_in_polygon(PieceSearch *search) {
    const Piece *edge = next_edge(&search->edges);
    search->in_polygon = edge != NULL;
    return edge;
}
