// Changing one item. As in a B-tree, a full node splits and the tree grows at the root, so sorted
// input cannot unbalance it.
#include "tree/node.h"

bool reserve_nodes(Tree *tree, int32_t extra) {
    if (tree->free_count + (tree->node_capacity - tree->node_count) >= extra) return true;
    int64_t capacity = (int64_t)tree->node_count + (tree->node_count / 4) + extra;
    if (capacity > INT32_MAX) return false;
    Node *nodes = aligned_block_resize(tree->nodes, (size_t)capacity, sizeof *nodes);
    if (!nodes) return false;
    tree->nodes = nodes;
    NodeLinks *links = memory_resize(tree->links, (size_t)capacity, sizeof *links);
    if (!links) return false;
    tree->links = links;
    tree->node_capacity = (int32_t)capacity;
    return true;
}

int32_t new_node(Tree *tree) {
    ASSERT(tree->free_count > 0 || tree->node_count < tree->node_capacity);
    int32_t index = tree->free_node;
    if (tree->free_count > 0) {
        tree->free_node = tree->links[index].parent;
        tree->free_count--;
    } else {
        index = tree->node_count++;
    }
    clear_node(tree, index);
    tree->links[index].parent = NO_NODE;
    return index;
}

static void release_node(Tree *tree, int32_t index) {
    tree->links[index].parent = tree->free_node;
    tree->free_node = index;
    tree->free_count++;
}

static int slot_of(const Tree *tree, int32_t parent, int32_t child) {
    int slot = 0;
    while (tree->nodes[parent].child[slot] != child) slot++;
    ASSERT(slot < tree->links[parent].count);
    return slot;
}

// Brings the bounds above a changed node up to date.
static void refit(Tree *tree, int32_t index) {
    for (int32_t parent; (parent = tree->links[index].parent) != NO_NODE; index = parent) {
        int slot = slot_of(tree, parent, index);
        Bounds now = node_bounds(&tree->nodes[index]);
        Bounds before = slot_bounds(&tree->nodes[parent], slot);
        if (bounds_contain(now, before) && bounds_contain(before, now)) return;
        set_slot_bounds(&tree->nodes[parent], slot, now);
    }
}

// Descends into the child whose bounds would grow least, and among those the smallest.
static int32_t choose_leaf(const Tree *tree, Bounds bounds) {
    int32_t index = tree->root;
    for (int level = 1; level < tree->height; level++) {
        const Node *node = &tree->nodes[index];
        int best = 0;
        float least = INFINITY;
        for (int slot = 0; slot < tree->links[index].count; slot++) {
            Bounds child = slot_bounds(node, slot);
            float cost = bounds_cost(child);
            float score = (bounds_cost(bounds_union(child, bounds)) - cost) + (cost / 64);
            best = score < least ? slot : best;
            least = score < least ? score : least;
        }
        index = node->child[best];
    }
    return index;
}

typedef struct {
    Bounds bounds;
    int32_t child;
} Slot;

enum { OVERFULL = TREE_WIDTH + 1, LOWER_HALF = OVERFULL / 2 };

// Sorts the slots by centre, and returns the cost of splitting them in the middle.
static float sort_slots(Slot *slots, int axis) {
    for (int i = 1; i < OVERFULL; i++) {
        Slot slot = slots[i];
        float centre = slot.bounds.min[axis] + slot.bounds.max[axis];
        int j = i;
        for (; j > 0 && slots[j - 1].bounds.min[axis] + slots[j - 1].bounds.max[axis] > centre; j--)
            slots[j] = slots[j - 1];
        slots[j] = slot;
    }
    Bounds halves[2] = {NO_BOUNDS, NO_BOUNDS};
    for (int i = 0; i < OVERFULL; i++)
        halves[i >= LOWER_HALF] = bounds_union(halves[i >= LOWER_HALF], slots[i].bounds);
    return bounds_cost(halves[0]) + bounds_cost(halves[1]);
}

// Splits a full node's children and `extra` between it and a new node, which is returned.
static Slot split(Tree *tree, int32_t index, Slot extra) {
    ASSERT(tree->links[index].count == TREE_WIDTH);
    Slot slots[OVERFULL];
    for (int i = 0; i < TREE_WIDTH; i++)
        slots[i] = (Slot){slot_bounds(&tree->nodes[index], i), tree->nodes[index].child[i]};
    slots[TREE_WIDTH] = extra;
    float cost_on_x = sort_slots(slots, 0);
    if (cost_on_x < sort_slots(slots, 1)) sort_slots(slots, 0);
    int32_t sibling = new_node(tree);
    clear_node(tree, index);
    for (int i = 0; i < OVERFULL; i++)
        add_child(tree, i < LOWER_HALF ? index : sibling, slots[i].child, slots[i].bounds);
    return (Slot){node_bounds(&tree->nodes[sibling]), sibling};
}

// An insertion can split every level and add one.
static bool reserve_insertion(Tree *tree) {
    return tree->height < TREE_MAX_HEIGHT && reserve_nodes(tree, tree->height + 1);
}

static void insert(Tree *tree, int32_t item, Bounds bounds) {
    ASSERT(*leaf_of(tree, item) == NO_NODE);
    if (tree->item_count++ == 0) {
        tree->root = new_node(tree);
        tree->height = 1;
    }
    tree->edits++;
    Slot extra = {bounds, ~item};
    int32_t index = choose_leaf(tree, bounds);
    while (tree->links[index].count == TREE_WIDTH) {
        extra = split(tree, index, extra);
        Bounds kept = node_bounds(&tree->nodes[index]);
        int32_t parent = tree->links[index].parent;
        if (parent == NO_NODE) {
            parent = tree->root = new_node(tree);
            tree->height++;
            add_child(tree, parent, index, kept);
        } else {
            set_slot_bounds(&tree->nodes[parent], slot_of(tree, parent, index), kept);
        }
        index = parent;
    }
    add_child(tree, index, extra.child, extra.bounds);
    refit(tree, index);
    // A split may have left the item under a node that its parent had adopted already.
    for (index = *leaf_of(tree, item); tree_is_tagged(tree) && index != NO_NODE;
         index = tree->links[index].parent)
        tree->links[index].tags = tags_union(tree->links[index].tags, tags_of_child(tree, ~item));
}

static bool insert_new(Tree *tree, int32_t item, Box bounds) {
    if (!reserve_insertion(tree)) return false;
    while (tree->leaf_of.count <= (size_t)item) {
        int32_t *leaf = list_push(&tree->leaf_of, sizeof *leaf);
        if (!leaf) return false;
        *leaf = NO_NODE;
    }
    if (tree->item_count == 0) tree->origin = bounds.min;
    insert(tree, item, tree_bounds(tree, bounds));
    return true;
}

bool tree_insert_range(Tree *tree, int32_t first, int32_t end, BoundsOf bounds_of,
                       const void *context) {
    for (int32_t item = first; item < end; item++) {
        Box bounds;
        bounds_of(context, item, &bounds);
        if (insert_new(tree, item, bounds)) continue;
        while (item-- > first) tree_remove(tree, item);
        return false;
    }
    return true;
}

void tree_remove(Tree *tree, int32_t item) {
    ASSERT(has_item(tree, item));
    int32_t index = *leaf_of(tree, item), child = ~item;
    *leaf_of(tree, item) = NO_NODE;
    tree->item_count--;
    tree->edits++;
    while (index != NO_NODE && tree->links[index].count == 1) {
        child = index;
        index = tree->links[index].parent;
        release_node(tree, child);
    }
    if (index == NO_NODE) {
        tree->height = 0;
        return;
    }
    Node *node = &tree->nodes[index];
    int slot = slot_of(tree, index, child), last = --tree->links[index].count;
    node->child[slot] = node->child[last];
    set_slot_bounds(node, slot, slot_bounds(node, last));
    set_slot_bounds(node, last, NO_BOUNDS);
    refit(tree, index);
    refresh_tags(tree, index);
}

// An item that stays within its leaf's bounds stays in that leaf. So does any item, if there is no
// memory to reinsert it: the tree is then slower, but still correct.
void tree_move(Tree *tree, int32_t item, Box bounds) {
    ASSERT(has_item(tree, item));
    int32_t index = *leaf_of(tree, item);
    Bounds moved = tree_bounds(tree, bounds), leaf = node_bounds(&tree->nodes[index]);
    if (!bounds_contain(leaf, moved) && reserve_insertion(tree)) {
        tree_remove(tree, item);
        tree->edits--;
        insert(tree, item, moved);
        return;
    }
    tree_set_bounds(tree, item, bounds);
}

void tree_set_bounds(Tree *tree, int32_t item, Box bounds) {
    ASSERT(has_item(tree, item));
    int32_t index = *leaf_of(tree, item);
    set_slot_bounds(&tree->nodes[index], slot_of(tree, index, ~item), tree_bounds(tree, bounds));
    refit(tree, index);
}
