#include "step/islands.h"

#include "base/sort.h"
#include "mover/reach.h"
#include "step/active.h"

// A scan of the world's dynamic shapes is quicker than a search of their tree for each row, up to
// about this many shapes for each.
enum { SHAPES_WORTH_A_SEARCH = 4 };

// A box that holds the way that a plain move went, and all that it looked at.
static Box reach_of_move(const Request *request, const Body *body, const Move *move, bool met) {
    Body end = body_moved_to(body, move->position);
    if (!met && !move->on_floor &&
        vec_equal(move->position, vec_add(body_position(body), request->delta)))
        return pad_by_tolerances(box_union(body_bounds(body), body_bounds(&end)), body_span(body));
    return box_union(move_bound(request->rules, body, request->delta), body_surroundings(&end));
}

static void make_plain_move(Step *step, int32_t item) {
    static const Proxies no_bodies = {NULL, 0};
    IndexEntry *entry = index_entry(&step->index, item);
    const Request *request = &step->requests[entry->row];
    Body body = body_of_record(world_body(step->world, world_shape(step->world, entry->slot)));
    Query query;
    query_init_with_proxies(
        &query, step->world, (Filter){.mask = entry->mask, .ignore = request->ignore}, IS_SENSOR,
        move_hint(step->world, request->rules, &body, request->delta), &no_bodies);
    size_t contacts = step->contacts.count;
    Move *move = &step->plain_moves[item];
    query_move(&query, request->rules, &body, request->delta, 1,
               &(MoveLog){&step->contacts, &step->sensed, .row = entry->row}, move);
    entry->box = reach_of_move(request, &body, move, step->contacts.count > contacts);
}

// False without memory.
static bool index_all_idle_bodies(Step *step) {
    const World *world = step->world;
    int32_t count = dynamic_count(&world->dynamic), first = first_dynamic_slot(world);
    if (dynamic_size(&world->dynamic) == step->listed_count + step->platform_count) return true;
    bool *listed = arena_take(&step->scratch, (size_t)count);
    if (!listed) return false;
    memset(listed, false, (size_t)count);
    for (int32_t i = 0; i < step->listed_count; i++)
        listed[index_entry(&step->index, i)->slot - first] = true;
    for (int32_t i = 0; i < count; i++) {
        const Shape *shape = dynamic_shape(&world->dynamic, i);
        if (listed[i] || shape_is_removed(shape) || !shape_is_body(shape)) continue;
        IndexEntry *entry = list_push(&step->index.entries, sizeof *entry);
        if (!entry) return false;
        *entry = entry_of_idle_body(world, first + i);
    }
    return true;
}

// Idle bodies join the index at once if they are few, and otherwise when a search meets them. False
// without memory.
static bool prepare_for_idle_bodies(Step *step) {
    if (dynamic_count(&step->world->dynamic) <=
        (int64_t)SHAPES_WORTH_A_SEARCH * step->request_count)
        return index_all_idle_bodies(step);
    if (!int_map_reserve(&step->item_of_slot, (size_t)step->listed_count + 1)) return false;
    for (int32_t i = 0; i < step->listed_count; i++)
        *int_map_at(&step->item_of_slot, index_entry(&step->index, i)->slot) = (uint32_t)i + 1;
    return true;
}

static bool entries_meet(const IndexEntry *a, const IndexEntry *b) {
    return boxes_meet(a->box, b->box) &
           tags_meet(entry_tags(a), tags_to_interact(b->category, b->mask));
}

// It stops at the first, so that a dense cluster costs little.
static bool has_neighbour(Step *step, int32_t item) {
    const IndexEntry entry = *index_entry(&step->index, item);
    Tags wanted = tags_to_interact(entry.category, entry.mask);
    IndexSearch search;
    index_search(&search, &step->index, entry.box, wanted);
    for (int32_t other; (other = index_next(&search)) >= 0;)
        if (other != item) return true;
    int32_t known = index_count(&step->index);
    index_bodies_in(step, entry.box, wanted);
    for (; known < index_count(&step->index); known++)
        if (entries_meet(&entry, index_entry(&step->index, known))) return true;
    return false;
}

static void activate_islands(Step *step, const List *pairs) {
    BodyIndex *index = &step->index;
    bool *paired = step_take(step, &step->scratch, (size_t)index_count(index));
    if (!paired) return;
    memset(paired, false, (size_t)index_count(index));
    for (size_t i = 0; i < pairs->count; i++) {
        Match pair = ((const Match *)pairs->items)[i];
        int32_t a = match_search(pair), b = match_item(pair);
        if (entries_meet(index_entry(index, a), index_entry(index, b)))
            paired[a] = paired[b] = true;
    }
    // The bins have listed only the pairs among themselves.
    bool searches = index->tree.item_count > 0 || step->item_of_slot.capacity > 0;
    List order = {0};
    for (int32_t i = 0; i < step->listed_count && step_goes_on(step); i++) {
        if (!paired[i] && !(searches && has_neighbour(step, i))) continue;
        Match *match = step_push(step, &order, sizeof *match);
        if (match) *match = match_of(index_entry(index, i)->slot, i);
    }
    sort_int64(order.items, order.count);
    for (size_t i = 0; i < order.count; i++)
        activate(step, match_item(((const Match *)order.items)[i]), NULL);
    list_free(&order);
}

void find_islands(Step *step) {
    step->plain_moves = step_take(step, &step->storage, (size_t)step->listed_count * sizeof(Move));
    for (int32_t i = 0; i < step->listed_count && step_goes_on(step); i++) make_plain_move(step, i);
    step->plain_contacts = step->contacts.count;
    step->plain_sensed = step->sensed.count;
    if (step->status != STEP_DONE) return;

    ArenaMark mark = arena_mark(&step->scratch);
    List pairs = {0};
    if (prepare_for_idle_bodies(step) && index_build(&step->index, &pairs)) {
        activate_islands(step, &pairs);
    } else {
        fail_step(step, STEP_OUT_OF_MEMORY);
    }
    list_free(&pairs);
    arena_rewind(&step->scratch, mark);
}
