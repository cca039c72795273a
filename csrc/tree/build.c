// Building in bulk: split at the median of the longer axis, in multiples that fill the nodes.
#include "tree/node.h"

typedef struct {
    float centre[2]; // doubled
    int32_t item;
} Entry;

typedef struct {
    Tree *tree;
    const Bounds *bounds; // by item
    const Interrupt *interrupt;
} Builder;

// Fewer items than this take only milliseconds.
enum { ITEMS_WORTH_INTERRUPTING = 1 << 16 };

// It is branch-free, because the side that an entry falls on is unpredictable.
INLINE int32_t partition(Entry *entries, int32_t count, int axis, float pivot, bool or_equal) {
    int32_t low = 0;
    for (int32_t i = 0; i < count; i++) {
        Entry entry = entries[i];
        entries[i] = entries[low];
        entries[low] = entry;
        low += or_equal ? entry.centre[axis] <= pivot : entry.centre[axis] < pivot;
    }
    return low;
}

static float choose_pivot(const Entry *entries, int32_t count, int axis, uint32_t *seed) {
    float sample[3];
    for (int i = 0; i < 3; i++) {
        *seed = (*seed * 1664525U) + 1013904223U;
        sample[i] = entries[((uint64_t)*seed * (uint32_t)count) >> 32].centre[axis];
    }
    return (float)clamp(sample[0], lesser(sample[1], sample[2]), greater(sample[1], sample[2]));
}

// Quickselect: moves the `wanted` lowest entries to the front. Equal entries, such as a column of
// tiles, are split on the other axis.
static void select_lowest(Entry *entries, int32_t count, int32_t wanted, int axis) {
    ASSERT(wanted >= 0 && wanted <= count);
    uint32_t seed = (uint32_t)count;
    for (int axes_left = 2; axes_left > 0 && wanted > 0 && wanted < count;) {
        float pivot = choose_pivot(entries, count, axis, &seed);
        int32_t low = partition(entries, count, axis, pivot, false);
        if (low == 0) {
            low = partition(entries, count, axis, pivot, true);
            if (wanted < low) {
                axis = 1 - axis;
                axes_left--;
            }
        }
        if (wanted < low) {
            count = low;
        } else {
            entries += low;
            count -= low;
            wanted -= low;
        }
    }
}

static int longer_axis(const Entry *entries, int32_t count) {
    Bounds all = NO_BOUNDS;
    for (int32_t i = 0, stride = 1 + (count / 64); i < count; i += stride) {
        const float *centre = entries[i].centre;
        all = bounds_union(all, (Bounds){{centre[0], centre[1]}, {centre[0], centre[1]}});
    }
    return all.max[1] - all.min[1] > all.max[0] - all.min[0];
}

// Gives `parent` one child for each `per_child` entries. False when interrupted.
static bool fill(const Builder *builder, int32_t parent, Entry *entries, int32_t count,
                 int32_t per_child) {
    Tree *tree = builder->tree;
    if (count >= ITEMS_WORTH_INTERRUPTING && is_interrupted(builder->interrupt)) return false;
    if (per_child == 1) {
        for (int32_t i = 0; i < count; i++)
            add_child(tree, parent, ~entries[i].item, builder->bounds[entries[i].item]);
    } else if (count <= per_child) {
        int32_t child = new_node(tree);
        if (!fill(builder, child, entries, count, per_child / TREE_WIDTH)) return false;
        Bounds bounds = node_bounds(&tree->nodes[child]);
        add_child(tree, parent, child, bounds);
        tree->spread += bounds_cost(bounds);
    } else {
        int32_t low = (((count - 1) / per_child) + 1) / 2 * per_child;
        select_lowest(entries, count, low, longer_axis(entries, count));
        return fill(builder, parent, entries, low, per_child) &&
               fill(builder, parent, entries + low, count - low, per_child);
    }
    return true;
}

// The origin is the median corner of a sample, so that float32 is finest where most items are, even
// if a few lie far away.
static Vec choose_origin(int32_t count, BoundsOf bounds_of, const void *context) {
    enum { SAMPLES = 15 };
    double sorted[2][SAMPLES];
    int taken = 0;
    for (int32_t item = 0; item < count && taken < SAMPLES; item++) {
        Box box;
        if (!bounds_of(context, item, &box)) continue;
        for (int axis = 0; axis < 2; axis++) {
            double value = vec_get(box.min, (Axis)axis);
            int i = taken;
            for (; i > 0 && sorted[axis][i - 1] > value; i--) sorted[axis][i] = sorted[axis][i - 1];
            sorted[axis][i] = value;
        }
        taken++;
        item += count / SAMPLES;
    }
    return taken ? (Vec){sorted[0][taken / 2], sorted[1][taken / 2]} : (Vec){0, 0};
}

// Approximates the geometric mean by averaging the floats' bits, which are close to logarithms.
static float typical_leaf_size(const Tree *tree) {
    int64_t sum = 0, leaves = 0;
    for (int32_t i = 0; i < tree->node_count; i++) {
        if (tree->nodes[i].child[0] >= 0) continue;
        float size = fabsf(bounds_cost(node_bounds(&tree->nodes[i])));
        int32_t bits;
        memcpy(&bits, &size, sizeof bits);
        sum += bits;
        leaves++;
    }
    int32_t mean = leaves ? (int32_t)(sum / leaves) : 0;
    float size;
    memcpy(&size, &mean, sizeof size);
    return size;
}

static bool build_nodes(Tree *tree, Entry *entries, const Bounds *bounds,
                        const Interrupt *interrupt) {
    if (tree->item_count == 0) return true;
    int32_t per_child = 1, nodes = 1;
    for (tree->height = 1; (int64_t)per_child * TREE_WIDTH < tree->item_count; tree->height++) {
        per_child *= TREE_WIDTH;
        nodes += ((tree->item_count - 1) / per_child) + 1;
    }
    if (!reserve_nodes(tree, nodes)) return false;
    tree->root = new_node(tree);
    if (!fill(&(Builder){tree, bounds, interrupt}, tree->root, entries, tree->item_count,
              per_child))
        return false;
    tree->leaf_size = typical_leaf_size(tree);
    return true;
}

bool tree_build(Tree *tree, int32_t count, BoundsOf bounds_of, const void *context,
                const Interrupt *interrupt) {
    ASSERT(count >= 0 && count <= TREE_MAX_ITEMS);
    if (count >= ITEMS_WORTH_INTERRUPTING && is_interrupted(interrupt)) return false;
    Tree built = {.origin = choose_origin(count, bounds_of, context), .item_tags = tree->item_tags};
    Entry *entries = memory_new((size_t)count, sizeof *entries);
    Bounds *bounds = memory_new((size_t)count, sizeof *bounds);
    bool done = entries && bounds && list_reserve(&built.leaf_of, (size_t)count, sizeof(int32_t));
    if (done) {
        built.leaf_of.count = (size_t)count;
        for (int32_t item = 0; item < count; item++) {
            Box box;
            *leaf_of(&built, item) = NO_NODE;
            if (!bounds_of(context, item, &box)) continue;
            Bounds b = bounds[item] = tree_bounds(&built, box);
            entries[built.item_count++] = (Entry){{b.min[0] + b.max[0], b.min[1] + b.max[1]}, item};
        }
        done = build_nodes(&built, entries, bounds, interrupt);
    }
    memory_free(entries);
    memory_free(bounds);
    ASSERT(!done || !tree_check(&built, count, bounds_of, context));
    Tree *dropped = done ? tree : &built;
    dropped->item_tags = (List){0}; // The tree that is kept has the same list.
    tree_free(dropped);
    if (done) *tree = built;
    return done;
}

// The items' boxes, `stride` bytes apart.
typedef struct {
    const char *first;
    size_t stride;
} Boxes;

INLINE Box box_of_item(Boxes boxes, int32_t item) {
    return *(const Box *)(boxes.first + ((size_t)item * boxes.stride));
}

// Refits a subtree and returns its bounds. Adds the cost of the nodes below it to `spread`.
static Bounds refit_node(Tree *tree, int32_t index, Boxes boxes, double *spread) {
    Node *node = &tree->nodes[index];
    int count = tree->links[index].count;
    if (node->child[0] < 0) {
        for (int slot = 0; slot < count; slot++)
            set_slot_bounds(node, slot, tree_bounds(tree, box_of_item(boxes, ~node->child[slot])));
    } else {
        for (int slot = 0; slot < count; slot++) {
            Bounds bounds = refit_node(tree, node->child[slot], boxes, spread);
            set_slot_bounds(node, slot, bounds);
            *spread += bounds_cost(bounds);
        }
    }
    return node_bounds(node);
}

// An item from the middle of the tree, which is likely to be near the others.
static int32_t middle_item(const Tree *tree) {
    int32_t child = tree->root;
    while (child >= 0) child = tree->nodes[child].child[tree->links[child].count / 2];
    return ~child;
}

// A query's chance of entering a node is proportional to the node's width plus its height. A build
// costs about as much as ten refits, so it waits until queries have become this much slower.
#define MOST_SPREAD 1.4

bool tree_refit(Tree *tree, const Box *first, size_t stride) {
    if (tree->item_count == 0) return true;
    Boxes boxes = {(const char *)first, stride};
    tree->origin = box_of_item(boxes, middle_item(tree)).min;
    double spread = 0;
    refit_node(tree, tree->root, boxes, &spread);
    return spread <= MOST_SPREAD * tree->spread && spread >= tree->spread / MOST_SPREAD;
}

bool tree_copy(Tree *copy, const Tree *tree) {
    ASSERT(copy->item_count == 0);
    if (tree->item_count == 0) return true;
    if (!reserve_nodes(copy, tree->node_count) ||
        !list_reserve(&copy->leaf_of, tree->leaf_of.count, sizeof(int32_t)) ||
        !list_reserve(&copy->item_tags, tree->item_tags.count, sizeof(Tags)))
        return false;
    Tree storage = *copy;
    *copy = *tree;
    copy->nodes = memcpy(storage.nodes, tree->nodes, (size_t)tree->node_count * sizeof(Node));
    copy->links = memcpy(storage.links, tree->links, (size_t)tree->node_count * sizeof(NodeLinks));
    copy->node_capacity = storage.node_capacity;
    copy->leaf_of.items =
        memcpy(storage.leaf_of.items, tree->leaf_of.items, tree->leaf_of.count * sizeof(int32_t));
    copy->leaf_of.capacity = storage.leaf_of.capacity;
    copy->item_tags = storage.item_tags;
    copy->item_tags.count = tree->item_tags.count;
    if (tree_is_tagged(tree))
        memcpy(copy->item_tags.items, tree->item_tags.items, tree->item_tags.count * sizeof(Tags));
    return true;
}

void tree_free(Tree *tree) {
    aligned_block_free(tree->nodes);
    memory_free(tree->links);
    list_free(&tree->leaf_of);
    list_free(&tree->item_tags);
    *tree = (Tree){0};
}
