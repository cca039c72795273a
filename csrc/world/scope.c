#include "world/scope.h"

void scope_init(Scope *scope, const World *world, Filter filter, unsigned excluded, Box region,
                Vec delta) {
    scope->world = world;
    scope->filter = filter;
    scope->excluded = excluded;

    int32_t slots[GATHER_CAPACITY];
    Nearby found = find_nearby(&world->tree, filter.nearby, region, delta, slots);
    scope->region = found.region;
    int kept = 0;
    for (int i = 0; i < found.count; i++) {
        const Shape *shape = &world_shapes(world)[found.items[i]];
        scope->near_shapes[kept] = shape;
        kept += filter_admits(&filter, shape);
    }
    scope->near_count = found.count < 0 ? -1 : kept;
}

const Shape *next_shape_in_tree(Search *search) {
    const Scope *scope = search->scope;
    for (int32_t slot; (slot = walk_next(&search->walk)) >= 0;) {
        const Shape *shape = &world_shapes(scope->world)[slot];
        if (filter_admits(&scope->filter, shape) && search_admits(search, shape)) return shape;
    }
    return NULL;
}

const Piece *next_piece_in_polygon(PieceSearch *search) {
    const Piece *edge = next_edge(&search->edges);
    search->in_polygon = edge != NULL;
    return edge;
}
