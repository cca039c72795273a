#include "tree/tags.h"

#include "tree/node.h"

bool tree_reserve_tags(Tree *tree, int32_t count) {
    List *tags = &tree->item_tags;
    if (tags->count >= (size_t)count) return true;
    size_t extra = (size_t)count - tags->count;
    if (!list_reserve(tags, extra, sizeof(Tags))) return false;
    memset((Tags *)tags->items + tags->count, 0, extra * sizeof(Tags));
    tags->count = (size_t)count;
    return true;
}

void refresh_tags(Tree *tree, int32_t index) {
    if (!tree_is_tagged(tree)) return;
    for (; index != NO_NODE; index = tree->links[index].parent) {
        Tags tags = tags_of_children(tree, index);
        if (tags_equal(tags, tree->links[index].tags)) return;
        tree->links[index].tags = tags;
    }
}

void tree_set_tags(Tree *tree, int32_t item, Tags tags) {
    ASSERT((size_t)item < tree->item_tags.count);
    ((Tags *)tree->item_tags.items)[item] = tags;
    if ((size_t)item < tree->leaf_of.count) refresh_tags(tree, *leaf_of(tree, item));
}
