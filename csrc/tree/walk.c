#include "tree/walk.h"

#include "tree/node.h"

void walk_path(Walk *walk, const Tree *tree, Box region, Box box, Vec delta) {
    walk_region(walk, tree, region);
    if (walk->pending == 0 || vec_is_zero(delta)) return;

    // Children are clipped to the region, so no coordinate in a test exceeds `scale`. The margin is
    // many times what float32 can lose on such numbers.
    Bounds all = node_bounds(&tree->nodes[tree->root]), *clip = &walk->region;
    box = box_shift(box, vec_scale(tree->origin, -1));
    double scale = box_norm_inf(box);
    for (int axis = 0; axis < 2; axis++) {
        scale = greater(scale, fabs(greater(clip->min[axis], all.min[axis])));
        scale = greater(scale, fabs(lesser(clip->max[axis], all.max[axis])));
    }
    if (scale >= TREE_RANGE / 2) return;
    double margin = (0x1p-18 * scale) + 1e-30;

    Vec along = vec_unit(delta), across = {-along.y, along.x};
    Vec centre = vec_scale(vec_add(box.min, box.max), 0.5), half = vec_scale(box_size(box), 0.5);
    double width = (half.x * fabs(across.x)) + (half.y * fabs(across.y)) + margin;
    double depth = (half.x * fabs(along.x)) + (half.y * fabs(along.y)) + margin;
    double length = vec_length(delta);
    if (length >= TREE_RANGE) return;
    walk->strip = (Strip){{(float)along.x, (float)along.y},
                          {(float)across.x, (float)across.y},
                          (float)(vec_dot(centre, across) - width),
                          (float)(vec_dot(centre, across) + width),
                          (float)(vec_dot(centre, along) + depth),
                          (float)(length * (1 + 0x1p-20)),
                          INFINITY};
    walk->distance[0] = -INFINITY;
    walk->directed = true;
}

// The least value of `direction . p` over four boxes; swap the corners for the greatest.
INLINE Quad project(const float direction[2], const Quad min[2], const Quad max[2]) {
    return quad_add(quad_mul(quad_of(direction[0]), direction[0] < 0 ? max[0] : min[0]),
                    quad_mul(quad_of(direction[1]), direction[1] < 0 ? max[1] : min[1]));
}

// A bit for each child on the strip; `distances` gets how far along each begins.
INLINE unsigned children_on_strip(const Walk *walk, const Node *node, float *distances) {
    const Strip *strip = &walk->strip;
    unsigned bits = 0;
    for (int i = 0; i < TREE_WIDTH; i += 4) {
        Quad low[2], high[2];
        for (int axis = 0; axis < 2; axis++) {
            low[axis] = quad_max(quad_load(node->min[axis] + i), quad_of(walk->region.min[axis]));
            high[axis] = quad_min(quad_load(node->max[axis] + i), quad_of(walk->region.max[axis]));
        }
        Quad distance = project(strip->along, low, high);
        QuadMask meets = quad_and(quad_le(low[0], high[0]), quad_le(low[1], high[1]));
        meets = quad_and(meets, quad_le(project(strip->across, low, high), quad_of(strip->high)));
        meets = quad_and(meets, quad_le(quad_of(strip->low), project(strip->across, high, low)));
        bits |= quad_bits(quad_and(meets, quad_le(distance, quad_of(strip->limit)))) << i;
        quad_store(distances + i, distance);
    }
    return bits;
}

int32_t walk_next_on_path(Walk *walk) {
    while (walk->pending > 0) {
        int base = --walk->pending;
        int32_t top = walk->stack[base];
        if (walk->distance[base] > walk->strip.limit) continue;
        if (top < 0) return ~top;
        const Node *node = &walk->nodes[top];
        float distances[TREE_WIDTH];
        for (unsigned bits = children_on_strip(walk, node, distances); bits; bits &= bits - 1) {
            int slot = lowest_bit(bits), place = walk->pending++;
            for (; place > base && walk->distance[place - 1] < distances[slot]; place--) {
                walk->stack[place] = walk->stack[place - 1];
                walk->distance[place] = walk->distance[place - 1];
            }
            ASSERT(walk->pending <= WALK_DEPTH);
            walk->stack[place] = node->child[slot];
            walk->distance[place] = distances[slot];
        }
    }
    return -1;
}
