#include "world/query.h"

void query_init(Query *query, const World *world, Filter filter, unsigned excluded, Box region,
                Vec delta) {
    start_query(query, world, filter, excluded);
    int32_t slots[GATHER_CAPACITY];
    Nearby found = world_find_nearby(world, filter.nearby, region, delta, slots);
    query->region = found.region;
    int kept = 0;
    for (int i = 0; i < found.count; i++) {
        const Shape *shape = world_shape(world, found.items[i]);
        query->near_shapes[kept] = shape;
        kept += filter_admits(&filter, shape);
    }
    query->near_count = found.count < 0 ? -1 : kept;
}

void query_init_one(Query *query, const Query *wider, const Shape *shape) {
    start_query(query, wider->world, wider->filter, 0);
    query->region = (Box){{-INFINITY, -INFINITY}, {INFINITY, INFINITY}};
    query->near_shapes[0] = shape;
    query->near_count = 1;
}

void query_init_over(Query *wider, const Query *query, Box region) {
    start_query(wider, query->world, query->filter, query->excluded);
    wider->subset = query->subset;
    wider->stand_ins = query->stand_ins;
    wider->region = region;
    // The list is made with nothing left out, since that may change between searches.
    Query all = *query;
    all.excluded = 0;
    all.subset = NULL;
    Search search;
    search_region(&search, &all, region);
    int count = 0;
    const Shape *shape;
    while ((shape = next_shape(&search)) && count < GATHER_CAPACITY)
        wider->near_shapes[count++] = shape;
    wider->near_count = shape ? -1 : count;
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

static const Shape *next_dynamic_shape(Search *search) {
    const Query *query = search->query;
    const List *stand_ins = query->stand_ins;
    const DynamicSet *dynamic = &query->world->dynamic;
    if (search->next == IN_LEVEL_TREE) {
        search->next = IN_DYNAMIC_TREE;
        walk_path(&search->walk, &dynamic->tree, search->region, search->box, search->delta);
        if (search->walk.wanted < 1) walk_shorten(&search->walk, search->walk.wanted);
    }
    for (int32_t index; search->next_stand_in == 0 && (index = walk_next(&search->walk)) >= 0;) {
        const Shape *shape = dynamic_shape(dynamic, index);
        if (stand_ins && shape_is_body(shape)) continue;
        if (filter_admits(&query->filter, shape) && search_admits(search, shape)) return shape;
    }
    while (stand_ins && search->next_stand_in < stand_ins->count) {
        const Shape *shape = ((const Shape *const *)stand_ins->items)[search->next_stand_in++];
        if (search_admits(search, shape)) return shape;
    }
    return NULL;
}

const Shape *next_shape_in_tree(Search *search) {
    const Query *query = search->query;
    const StaticSet *level = &query->world->level;
    if (search->next == IN_DYNAMIC_TREE) return next_dynamic_shape(search);
    for (int32_t index; (index = walk_next(&search->walk)) >= 0;) {
        const Shape *shape = static_shape(level, index);
        if (filter_admits(&query->filter, shape) && search_admits(search, shape) &&
            !static_is_hidden(level, index))
            return shape;
    }
    return dynamic_size(&query->world->dynamic) > 0 || query->stand_ins ? next_dynamic_shape(search)
                                                                        : NULL;
}

const Piece *next_piece_in_polygon(PieceSearch *search) {
    const Piece *edge = next_edge(&search->edges);
    search->in_polygon = edge != NULL;
    return edge;
}
