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
        for (unsigned bits = children_meeting(node, bounds); bits; bits &= bits - 1)
            queue[end++] = node->child[lowest_bit(bits)];
    }
    if (end - next > GATHER_CAPACITY) return -1;
    for (int i = next; i < end; i++) items[i - next] = ~queue[i];
    return end - next;
}

#define FOUR_TIMES(x) ((x) * UINT64_C(0x0001000100010001))

// Writes a base plus the place of each of four bits that is set, and returns how many those are. It
// always writes four entries, so as not to branch.
INLINE int expand_bits(unsigned bits, uint64_t bases, uint16_t *entries) {
    static const uint16_t places[16][4] = {
        {0}, {0},    {1},    {0, 1},    {2},    {0, 2},    {1, 2},    {0, 1, 2},
        {3}, {0, 3}, {1, 3}, {0, 1, 3}, {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3}};
    static const uint8_t counts[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    uint64_t four;
    memcpy(&four, places[bits], sizeof four);
    four += bases;
    memcpy(entries, &four, sizeof four);
    return counts[bits];
}

// The nodes that each query has reached at one depth.
typedef struct {
    int32_t *nodes;
    uint8_t *owner;
} Level;

// Returns how many children meet their queries, or -1 if those are too many.
static int descend(const Node *nodes, const Bounds *bounds, Level from, int count, Level to) {
    uint16_t entries[GROUP_CAPACITY + TREE_WIDTH]; // a place in `from`, and a slot
    ptrdiff_t found = 0;
    uint64_t bases = 0;
    for (ptrdiff_t i = 0; i < count; i++, bases += FOUR_TIMES(TREE_WIDTH)) {
        unsigned bits = children_meeting(&nodes[from.nodes[i]], bounds[from.owner[i]]);
        found += expand_bits(bits & 15, bases, entries + found);
        found += expand_bits(bits >> 4, bases + FOUR_TIMES(4), entries + found);
        if (RARELY(found > GROUP_CAPACITY)) return -1;
    }
    for (int k = 0; k < found; k++) {
        unsigned i = entries[k] / TREE_WIDTH;
        to.nodes[k] = nodes[from.nodes[i]].child[entries[k] % TREE_WIDTH];
        to.owner[k] = from.owner[i];
        if (to.nodes[k] >= 0) prefetch_bytes(&nodes[to.nodes[k]], sizeof(Node));
    }
    return (int)found;
}

void group_gather(Group *group, const Tree *tree) {
    int32_t spare_nodes[GROUP_CAPACITY];
    uint8_t spare_owner[GROUP_CAPACITY];
    // Taken in turn, so that the items end up in the group.
    Level levels[2] = {{group->items, group->owner}, {spare_nodes, spare_owner}};
    Level top = levels[tree->height % 2];
    Bounds bounds[GROUP_SIZE];
    int count = 0;
    for (int i = 0; i < group->size && tree->item_count > 0; i++) {
        bounds[i] = tree_bounds(tree, group->queries[i].region);
        top.nodes[count] = tree->root;
        top.owner[count] = (uint8_t)i;
        count += group->queries[i].count == 0;
    }
    for (int height = tree->height; height > 0 && count > 0; height--)
        count = descend(tree->nodes, bounds, levels[height % 2], count, levels[(height - 1) % 2]);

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
