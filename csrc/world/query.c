#include "world/query.h"

void query_init(Query *query, const World *world, Filter filter, unsigned excluded, Box region,
                Vec delta) {
    start_query(query, world, filter, excluded);
    int32_t slots[GATHER_CAPACITY];
    Nearby found = world_find_nearby(world, filter.nearby, filter.mask, region, delta, slots);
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
    wider->proxies = query->proxies;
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

void query_init_with_proxies(Query *query, const World *world, Filter filter, unsigned excluded,
                             Box region, const Proxies *proxies) {
    start_query(query, world, filter, excluded);
    query->proxies = proxies;
    int32_t slots[GATHER_CAPACITY];
    Nearby level = find_nearby(&world->level.tree, filter.nearby, region, (Vec){0, 0}, slots);
    query->region = level.region;
    query->near_count = -1;
    if (level.count < 0) return;
    int kept = 0;
    for (int i = 0; i < level.count; i++) {
        const Shape *shape = static_shape(&world->level, level.items[i]);
        query->near_shapes[kept] = shape;
        kept += filter_admits(&filter, shape) && !static_is_hidden(&world->level, level.items[i]);
    }
    TagWalk walk;
    tag_walk_start(&walk, &world->dynamic.tree, level.region, shape_tags(filter.mask, 0, 0));
    for (int32_t index; (index = tag_walk_next(&walk)) >= 0;) {
        if (kept == GATHER_CAPACITY) return;
        query->near_shapes[kept] = dynamic_shape(&world->dynamic, index);
        kept += filter_admits(&filter, query->near_shapes[kept]);
    }
    if (proxies->count > GATHER_CAPACITY - kept) return;
    for (int32_t i = 0; i < proxies->count; i++) query->near_shapes[kept++] = proxies->shapes[i];
    query->near_count = kept;
}

static const Shape *next_dynamic_shape(Search *search) {
    const Query *query = search->query;
    const Proxies *proxies = query->proxies;
    const DynamicSet *dynamic = &query->world->dynamic;
    if (search->next == IN_LEVEL_TREE) {
        search->next = IN_DYNAMIC_TREE;
        walk_path(&search->walk, &dynamic->tree, search->region, search->box, search->delta);
        if (search->walk.wanted < 1) walk_shorten(&search->walk, search->walk.wanted);
    }
    for (int32_t index; search->next_proxy == 0 && (index = walk_next(&search->walk)) >= 0;) {
        const Shape *shape = dynamic_shape(dynamic, index);
        if (proxies && shape_is_body(shape)) continue;
        if (filter_admits(&query->filter, shape) && search_admits(search, shape)) return shape;
    }
    while (proxies && search->next_proxy < proxies->count) {
        const Shape *shape = proxies->shapes[search->next_proxy++];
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
    return dynamic_size(&query->world->dynamic) > 0 || query->proxies ? next_dynamic_shape(search)
                                                                      : NULL;
}

const Piece *next_piece_in_polygon(PieceSearch *search) {
    const Piece *edge = next_edge(&search->edges);
    search->in_polygon = edge != NULL;
    return edge;
}
