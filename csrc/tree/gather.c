#include "tree/gather.h"

#include "tree/walk.h"

int tree_gather(const Tree *tree, Box region, int32_t items[GATHER_CAPACITY]) {
    enum { QUEUE_CAPACITY = 2 * GATHER_CAPACITY };
    const Bounds bounds = tree_bounds(tree, region);
    int32_t queue[QUEUE_CAPACITY];
    int next = 0, end = tree->item_count > 0;
    queue[0] = tree->root;
    for (; next < end && queue[next] >= 0; next++) {
        if (end > QUEUE_CAPACITY - TREE_WIDTH) return -1;
        const Node *node = &tree->nodes[queue[next]];
        for (unsigned bits = children_meeting(node, &bounds); bits; bits &= bits - 1)
            queue[end++] = node->child[lowest_bit(bits)];
    }
    if (end - next > GATHER_CAPACITY) return -1;
    for (int i = next; i < end; i++) items[i - next] = ~queue[i];
    return end - next;
}

static int descend_by(Isa isa, const Node *nodes, const Targets *targets, Level from, int count,
                      Level to) {
#if defined(ARCH_X86_64)
    if (isa >= ISA_AVX2) return descend_avx2(nodes, targets, from, count, to);
#endif
    return descend(nodes, targets, from, count, to);
}

// Converts a band to float32, widened so that no item is lost. Rounding is monotonic, so a box
// passes the node test if any point of it does, and only points of the region matter. With `u` as
// 2^-24 of their largest coordinate, the test of one is within 8 u, and a limit within 5 u.
INLINE void convert_band(const Tree *tree, const Band *band, Box region, float line[4]) {
    double scale = box_norm_inf(box_shift(region, vec_negate(tree->origin)));
    double middle = vec_dot(vec_sub(band->point, tree->origin), band->across);
    double width = band->width + (0x1p-20 * scale) + 1e-30;
    bool in_range = scale < TREE_RANGE / 2;
    line[0] = (float)band->across.x;
    line[1] = (float)band->across.y;
    line[2] = USUALLY(in_range) ? (float)(middle - width) : -INFINITY;
    line[3] = USUALLY(in_range) ? (float)(middle + width) : INFINITY;
}

void group_gather_on(Group *group, const Band *bands, const Tree *tree, Isa isa) {
    ASSERT(group->size <= GROUP_SIZE);
    int32_t spare_nodes[GROUP_CAPACITY];
    uint8_t spare_owner[GROUP_CAPACITY];
    // The two buffers alternate by height, so that the last level is written to the group's.
    Level levels[2] = {{group->items, group->owner}, {spare_nodes, spare_owner}};
    Level top = levels[tree->height % 2];
    Targets targets;
    targets.banded = bands != NULL;
    int count = 0;
    for (int i = 0; i < group->size && tree->item_count > 0; i++) {
        targets.regions[i] = tree_bounds(tree, group->queries[i].region);
        if (bands) convert_band(tree, &bands[i], group->queries[i].region, targets.bands[i]);
        top.nodes[count] = tree->root;
        top.owner[count] = (uint8_t)i;
        count += group->queries[i].count == 0;
    }
    for (int height = tree->height; height > 0 && count > 0; height--) {
        Level level = levels[height % 2];
        // Only the lowest levels are too large to stay in the cache.
        for (int k = 0; height <= 2 && k < count; k++)
            prefetch_bytes(&tree->nodes[level.nodes[k]], sizeof(Node));
        count = descend_by(isa, tree->nodes, &targets, level, count, levels[(height - 1) % 2]);
    }

    group->total = count < 0 ? 0 : count;
    for (int k = 0; k < count; k++) {
        group->items[k] = ~group->items[k];
        group->queries[group->owner[k]].count++;
    }
    const int32_t *items = group->items;
    for (int i = 0; i < group->size; i++) {
        Nearby *query = &group->queries[i];
        query->items = items;
        items += query->count > 0 ? query->count : 0;
        if (count < 0 || query->count > GATHER_CAPACITY) query->count = -1;
    }
}
