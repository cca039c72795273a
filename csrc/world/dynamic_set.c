#include "world/dynamic_set.h"

static bool shape_bounds(const void *shapes, int32_t index, Box *bounds) {
    const Shape *shape = (const Shape *)shapes + index;
    *bounds = shape->piece.bounds;
    return !shape_is_removed(shape);
}

static bool rebuild(DynamicSet *set, int32_t count, const Interrupt *interrupt) {
    return tree_build(&set->tree, count, shape_bounds, set->shapes.items, interrupt);
}

// Without memory the old tree is kept, and is still correct.
static void rebuild_if_needed(DynamicSet *set) {
    if (tree_needs_rebuild(&set->tree)) rebuild(set, dynamic_count(set), NULL);
}

void dynamic_discard(Shape *shape, Kinematics *kinematics) {
    if (!shape_is_body(shape)) placement_free(kinematics->placement);
    *kinematics = (Kinematics){0};
    shape_free(shape);
}

static Tags tags_of_shape(const DynamicSet *set, int32_t index) {
    const Shape *shape = dynamic_shape(set, index);
    return shape_is_body(shape)
               ? shape_tags(0, shape->category, dynamic_kinematics(set, index)->body.mask)
               : shape_tags(shape->category, 0, 0);
}

void dynamic_retag(DynamicSet *set, int32_t index) {
    tree_set_tags(&set->tree, index, tags_of_shape(set, index));
}

bool dynamic_reserve(DynamicSet *set, int32_t count) {
    set->shapes.cache_aligned = true;
    return list_reserve(&set->shapes, (size_t)count, sizeof(Shape)) &&
           list_reserve(&set->kinematics, (size_t)count, sizeof(Kinematics)) &&
           int_map_reserve(&set->index_of, (size_t)count) &&
           tree_reserve_tags(&set->tree, dynamic_count(set) + count);
}

bool dynamic_commit(DynamicSet *set, int32_t count, const Interrupt *interrupt) {
    int32_t first = dynamic_count(set), end = first + count;
    for (int32_t i = first; i < end; i++) dynamic_retag(set, i);
    if (!(is_bulk(count, dynamic_size(set))
              ? rebuild(set, end, interrupt)
              : tree_insert_range(&set->tree, first, end, shape_bounds, set->shapes.items)))
        return false;
    for (int32_t i = first; i < end; i++) {
        *int_map_at(&set->index_of, dynamic_shape(set, i)->id) = (uint32_t)i + 1;
        set->still_count += !dynamic_kinematics(set, i)->moves;
    }
    set->shapes.count = set->kinematics.count = (size_t)end;
    rebuild_if_needed(set);
    return true;
}

void dynamic_remove(DynamicSet *set, int32_t index) {
    Shape *shape = dynamic_shape(set, index);
    ASSERT(!shape_is_removed(shape));
    set->still_count -= !dynamic_kinematics(set, index)->moves;
    *int_map_at(&set->index_of, shape->id) = 0;
    dynamic_discard(shape, dynamic_kinematics(set, index));
    shape->category = 0;
    tree_remove(&set->tree, index);
}

// Frees the set, but not what its shapes own.
static void free_storage(DynamicSet *set) {
    list_free(&set->shapes);
    list_free(&set->kinematics);
    tree_free(&set->tree);
    int_map_free(&set->index_of);
    *set = (DynamicSet){0};
}

void dynamic_compact(DynamicSet *set) {
    int32_t size = dynamic_size(set), kept = 0;
    if (dynamic_count(set) - size <= 16 + size) return;
    DynamicSet compact = {0};
    bool done = dynamic_reserve(&compact, size);
    for (int32_t i = 0; done && i < dynamic_count(set); i++) {
        if (shape_is_removed(dynamic_shape(set, i))) continue;
        *dynamic_shape(&compact, kept) = *dynamic_shape(set, i);
        *dynamic_kinematics(&compact, kept++) = *dynamic_kinematics(set, i);
    }
    // Without memory the set stays as it is.
    done = done && dynamic_commit(&compact, size, NULL);
    free_storage(done ? set : &compact);
    if (done) *set = compact;
}

void dynamic_refit(DynamicSet *set, const int32_t *slots, int32_t count, int32_t base) {
    if (is_bulk(count, dynamic_size(set))) {
        // Without memory the refitted tree is kept, and is still correct.
        if (!tree_refit(&set->tree, &dynamic_shape(set, 0)->piece.bounds, sizeof(Shape)))
            rebuild(set, dynamic_count(set), NULL);
        return;
    }
    for (int32_t i = 0; i < count; i++)
        tree_move(&set->tree, slots[i] - base, dynamic_shape(set, slots[i] - base)->piece.bounds);
    rebuild_if_needed(set);
}

// Appends a copy of the shape at the same index in `set`. After a failure it can still be freed.
static bool copy_next(DynamicSet *copy, const DynamicSet *set) {
    int32_t index = (int32_t)copy->shapes.count++;
    copy->kinematics.count++;
    const Shape *shape = dynamic_shape(set, index);
    Kinematics *kinematics = dynamic_kinematics(copy, index);
    *kinematics = *dynamic_kinematics(set, index);
    bool whole = shape_copy(dynamic_shape(copy, index), shape);
    if (shape_is_body(shape) || !kinematics->placement) return whole;
    kinematics->placement = placement_copy(kinematics->placement);
    return whole && kinematics->placement;
}

bool dynamic_copy(DynamicSet *copy, const DynamicSet *set) {
    if (dynamic_size(set) == 0) return true;
    copy->still_count = set->still_count;
    copy->shapes.cache_aligned = true;
    bool whole = list_reserve(&copy->shapes, set->shapes.count, sizeof(Shape)) &&
                 list_reserve(&copy->kinematics, set->shapes.count, sizeof(Kinematics)) &&
                 int_map_copy(&copy->index_of, &set->index_of) &&
                 tree_copy(&copy->tree, &set->tree);
    while (whole && dynamic_count(copy) < dynamic_count(set)) whole = copy_next(copy, set);
    if (!whole) dynamic_free(copy);
    return whole;
}

void dynamic_free(DynamicSet *set) {
    for (int32_t i = 0; i < dynamic_count(set); i++)
        dynamic_discard(dynamic_shape(set, i), dynamic_kinematics(set, i));
    free_storage(set);
}

const char *dynamic_check(const DynamicSet *set) {
    int32_t still = 0;
    int64_t last_body = -1;
    for (int32_t i = 0; i < dynamic_count(set); i++) {
        const Shape *shape = dynamic_shape(set, i);
        if ((dynamic_find(set, shape->id) == i) == shape_is_removed(shape))
            return "an id does not lead to its shape";
        if (shape_is_removed(shape)) continue;
        Tags tags = tags_of_shape(set, i), stored = tags_of_child(&set->tree, ~i);
        if (memcmp(&tags, &stored, sizeof tags) != 0) return "a shape's tags are stale";
        still += !dynamic_kinematics(set, i)->moves;
        if (!shape_is_body(shape)) continue;
        if (shape->id <= last_body) return "the bodies are out of order";
        last_body = shape->id;
    }
    if (still != set->still_count) return "the still shapes are miscounted";
    return tree_check(&set->tree, dynamic_count(set), shape_bounds, set->shapes.items);
}
