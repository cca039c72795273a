#include "world/scope.h"

void scope_init(Scope *scope, const World *world, Filter filter, unsigned excluded, Box region,
                Vec delta) {
    scope->world = world;
    scope->filter = filter;
    scope->excluded = excluded;
    scope->near_count = -1;
    // Room for the searches that look an allowance or so further.
    scope->region = box_pad(region, 32 * allowance(box_magnitude(region)));
    if (!is_short_path(&world->tree, delta)) return;

    int32_t slots[GATHER_CAPACITY];
    int count = tree_gather(&world->tree, scope->region, slots), kept = 0;
    for (int i = 0; i < count; i++) {
        const Shape *shape = &world_shapes(world)[slots[i]];
        scope->near_shapes[kept] = shape;
        kept += filter_admits(filter, shape);
    }
    if (count >= 0) scope->near_count = kept;
}

const Shape *next_shape_in_tree(Search *search) {
    const Scope *scope = search->scope;
    for (int32_t slot; (slot = walk_next(&search->walk)) >= 0;) {
        const Shape *shape = &world_shapes(scope->world)[slot];
        if (filter_admits(scope->filter, shape) && search_admits(search, shape)) return shape;
    }
    return NULL;
}

const Piece *next_piece_in_polygon(PieceSearch *search) {
    const Piece *edge = next_edge(&search->edges);
    search->in_polygon = edge != NULL;
    return edge;
}
