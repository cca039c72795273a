#include "world/query.h"

void query_init(Query *query, const World *world, Filter filter, unsigned excluded, Box region,
                Vec delta) {
    query->world = world;
    query->filter = filter;
    query->excluded = excluded;
    query->subset = NULL;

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
    query->world = wider->world;
    query->filter = wider->filter;
    query->excluded = 0;
    query->subset = NULL;
    query->region = (Box){{-INFINITY, -INFINITY}, {INFINITY, INFINITY}};
    query->near_shapes[0] = shape;
    query->near_count = 1;
}

bool subset_admits(const Subset *subset, const World *world, const Shape *shape) {
    int32_t slot = world_slot_of(world, shape), low = 0, high = subset->count;
    while (low < high) {
        int32_t middle = low + ((high - low) / 2);
        if (subset->slots[middle] < slot) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return (low < subset->count && subset->slots[low] == slot) != subset->left_out;
}

static const Shape *next_dynamic_shape(Search *search) {
    const Query *query = search->query;
    const DynamicSet *dynamic = &query->world->dynamic;
    if (search->next == IN_LEVEL_TREE) {
        search->next = IN_DYNAMIC_TREE;
        walk_path(&search->walk, &dynamic->tree, search->region, search->box, search->delta);
        if (search->walk.wanted < 1) walk_shorten(&search->walk, search->walk.wanted);
    }
    for (int32_t index; (index = walk_next(&search->walk)) >= 0;) {
        const Shape *shape = dynamic_shape(dynamic, index);
        if (filter_admits(&query->filter, shape) && search_admits(search, shape)) return shape;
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
    return dynamic_size(&query->world->dynamic) > 0 ? next_dynamic_shape(search) : NULL;
}

const Piece *next_piece_in_polygon(PieceSearch *search) {
    const Piece *edge = next_edge(&search->edges);
    search->in_polygon = edge != NULL;
    return edge;
}
