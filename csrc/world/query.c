#include "world/query.h"

void query_init(Query *query, const World *world, Filter filter, unsigned excluded, Box region,
                Vec delta) {
    query->world = world;
    query->filter = filter;
    query->excluded = excluded;
    query->subset = NULL;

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

const Shape *next_shape_in_tree(Search *search) {
    const Query *query = search->query;
    for (int32_t slot; (slot = walk_next(&search->walk)) >= 0;) {
        const Shape *shape = &world_shapes(query->world)[slot];
        if (filter_admits(&query->filter, shape) && search_admits(search, shape)) return shape;
    }
    return NULL;
}

const Piece *next_piece_in_polygon(PieceSearch *search) {
    const Piece *edge = next_edge(&search->edges);
    search->in_polygon = edge != NULL;
    return edge;
}
