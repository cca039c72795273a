// The validator, for tests and assertions.
#include "tree/node.h"

typedef struct {
    const Tree *tree;
    int32_t count;
    BoundsOf bounds_of;
    const void *context;
    int32_t items_seen, nodes_seen;
} Checker;

static const char *check_node(Checker *checker, int32_t index, int level);

static const char *check_slot(Checker *checker, int32_t index, int slot, int level) {
    const Tree *tree = checker->tree;
    int32_t child = tree->nodes[index].child[slot];
    Bounds stored = slot_bounds(&tree->nodes[index], slot), actual;
    if ((child < 0) != (level == tree->height)) return "an item is at the wrong depth";
    if (child < 0) {
        Box box;
        if (~child >= checker->count || !checker->bounds_of(checker->context, ~child, &box))
            return "a leaf holds an item that does not exist";
        if (*leaf_of(tree, ~child) != index) return "an item does not know its leaf";
        checker->items_seen++;
        actual = tree_bounds(tree, box);
    } else {
        if (tree->links[child].parent != index) return "a node does not know its parent";
        const char *fault = check_node(checker, child, level + 1);
        if (fault) return fault;
        actual = node_bounds(&tree->nodes[child]);
    }
    return bounds_contain(stored, actual) && bounds_contain(actual, stored) ? NULL : "stale bounds";
}

static const char *check_node(Checker *checker, int32_t index, int level) {
    int count = checker->tree->links[index].count;
    if (count < 1 || count > TREE_WIDTH) return "a node has no children, or too many";
    checker->nodes_seen++;
    for (int slot = 0; slot < count; slot++) {
        const char *fault = check_slot(checker, index, slot, level);
        if (fault) return fault;
    }
    for (int slot = count; slot < TREE_WIDTH; slot++)
        if (!bounds_contain(NO_BOUNDS, slot_bounds(&checker->tree->nodes[index], slot)))
            return "an unused slot has bounds";
    if (tree_is_tagged(checker->tree) &&
        !tags_equal(checker->tree->links[index].tags, tags_of_children(checker->tree, index)))
        return "stale tags";
    return NULL;
}

const char *tree_check(const Tree *tree, int32_t count, BoundsOf bounds_of, const void *context) {
    Checker checker = {tree, count, bounds_of, context, 0, 0};
    const char *fault = tree->item_count > 0 ? check_node(&checker, tree->root, 1) : NULL;
    if (fault) return fault;
    int32_t present = 0;
    Box box;
    for (int32_t item = 0; item < count; item++) present += bounds_of(context, item, &box);
    if (checker.items_seen != present || tree->item_count != present) return "an item is missing";
    return checker.nodes_seen + tree->free_count == tree->node_count ? NULL : "a node has leaked";
}
