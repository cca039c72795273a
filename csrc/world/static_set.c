#include "world/static_set.h"

#include "base/atomic.h"

// A hidden shape stays in the tree and slows it. So once this many of the appended shapes have been
// removed again, as bullets are, the set takes no more.
enum { MOST_SHORT_LIVED = 32 };

static bool shape_bounds(const void *shapes, int32_t index, Box *bounds) {
    *bounds = ((const Shape *)shapes)[index].piece.bounds;
    return true;
}

int32_t static_find(const StaticSet *set, int64_t id) {
    if (id < 0 || static_count(set) == 0) return -1;
    // A shape's index is its id, less the lower ids that are not in the set.
    int32_t low = 0, high = id < static_count(set) ? (int32_t)id : static_count(set) - 1;
    if (static_shape(set, high)->id <= id) low = high;
    while (low < high) {
        int32_t middle = low + ((high - low) / 2);
        if (static_shape(set, middle)->id < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return static_shape(set, low)->id == id && !static_is_hidden(set, low) ? low : -1;
}

// Takes note of the shapes from `first` on, which are new.
static void count_new_shapes(StaticSet *set, int32_t first) {
    for (int32_t i = first; i < static_count(set); i++) {
        set->has_outlines |= static_shape(set, i)->outline != NULL;
        set->piece_count += shape_piece_count(static_shape(set, i));
    }
}

bool static_build(StaticSet *set, List *shapes, const Interrupt *interrupt) {
    ASSERT(static_count(set) == 0);
    int32_t count = (int32_t)shapes->count;
    int64_t *ref_count = memory_new(1, sizeof *ref_count);
    if (!ref_count || !tree_build(&set->tree, count, shape_bounds, shapes->items, interrupt)) {
        memory_free(ref_count);
        return false;
    }
    *ref_count = 1;
    set->ref_count = ref_count;
    set->shapes = *shapes;
    set->built_count = count;
    count_new_shapes(set, 0);
    *shapes = (List){0};
    return true;
}

bool static_is_open(const StaticSet *set) {
    return set->hidden_appended_count < MOST_SHORT_LIVED &&
           (!set->ref_count || fetch_add(set->ref_count, 0) == 1);
}

bool static_append(StaticSet *set, const Shape *shapes, int32_t count) {
    ASSERT(static_is_open(set));
    if (!set->ref_count && !static_build(set, &(List){.cache_aligned = true}, NULL)) return false;
    if (!list_reserve(&set->shapes, (size_t)count, sizeof(Shape))) return false;
    int32_t first = static_count(set);
    memcpy((Shape *)set->shapes.items + first, shapes, (size_t)count * sizeof(Shape));
    if (!tree_insert_range(&set->tree, first, first + count, shape_bounds, set->shapes.items))
        return false;
    set->shapes.count += (size_t)count;
    count_new_shapes(set, first);
    // Without memory the old tree is kept, and is still correct.
    if (tree_needs_rebuild(&set->tree))
        tree_build(&set->tree, static_count(set), shape_bounds, set->shapes.items, NULL);
    return true;
}

bool static_prepare_to_hide(StaticSet *set, int32_t index) {
    if (!int_map_reserve(&set->hidden, 1)) return false;
    int_map_at(&set->hidden, index / HIDDEN_PER_WORD);
    return true;
}

void static_hide(StaticSet *set, int32_t index) {
    ASSERT(!static_is_hidden(set, index));
    *int_map_at(&set->hidden, index / HIDDEN_PER_WORD) |= UINT32_C(1) << (index % HIDDEN_PER_WORD);
    set->hidden_count++;
    set->piece_count -= shape_piece_count(static_shape(set, index));
    set->hidden_appended_count += index >= set->built_count;
}

bool static_share(StaticSet *copy, const StaticSet *set) {
    IntMap hidden = {0};
    if (!int_map_copy(&hidden, &set->hidden)) return false;
    *copy = *set;
    copy->hidden = hidden;
    if (set->ref_count) fetch_add(set->ref_count, 1);
    return true;
}

void static_release(StaticSet *set) {
    if (set->ref_count && fetch_add(set->ref_count, -1) == 1) {
        for (size_t i = 0; set->has_outlines && i < set->shapes.count; i++)
            shape_free((Shape *)set->shapes.items + i);
        list_free(&set->shapes);
        tree_free(&set->tree);
        memory_free(set->ref_count);
    }
    int_map_free(&set->hidden);
    *set = (StaticSet){0};
}

const char *static_check(const StaticSet *set) {
    int32_t hidden = 0;
    for (int32_t i = 0; i < static_count(set); i++) {
        const Shape *shape = static_shape(set, i);
        if (i > 0 && shape[-1].id >= shape->id) return "the level is out of order";
        if (shape_is_body(shape)) return "a body is in the level";
        hidden += static_is_hidden(set, i);
    }
    if (hidden != set->hidden_count) return "the hidden shapes are miscounted";
    return tree_check(&set->tree, static_count(set), shape_bounds, set->shapes.items);
}
