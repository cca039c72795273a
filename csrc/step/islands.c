#include "step/islands.h"

#include "base/sort.h"
#include "mover/reach.h"
#include "step/active.h"
#include "step/crowd.h"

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

static Body start_of_item(const Step *step, int32_t item) {
    return body_of_record(
        world_body(step->world, world_shape(step->world, index_entry(&step->index, item)->slot)));
}

// Gives the move's reach.
INLINE Box make_plain_move(Step *step, int32_t item, const Body *body, Box hint,
                           const Nearby *in_level) {
    const IndexEntry *entry = index_entry(&step->index, item);
    const Request *request = &step->requests[entry->row];
    Query query;
    query_scenery(step, entry, hint, in_level, &query);
    size_t contacts = step->contacts.count;
    Move *move = &step->plain_moves[item];
    query_move(&query, request->rules, body, request->delta, 1,
               &(MoveLog){&step->contacts, &step->sensed, .row = entry->row}, move);
    return reach_of_move(request, body, move, step->contacts.count > contacts);
}

// The level's shapes are looked up for a group of bodies at once, as in a batch.
static void make_plain_moves(Step *step) {
    Group group;
    Body bodies[GROUP_SIZE];
    int32_t items[GROUP_SIZE];
    for (int32_t next = 0; next < step->listed_count && step_goes_on(step);) {
        for (group.size = 0; group.size < GROUP_SIZE && next < step->listed_count; next++) {
            IndexEntry *entry = index_entry(&step->index, next);
            const Request *request = &step->requests[entry->row];
            const Body body = start_of_item(step, next);
            if (entry->in_crowd) {
                step->plain_moves[next] = (Move){body_position(&body), .floor_id = -1};
                entry->box = crowd_reach(request, &body);
                entry->span = (float)lesser(vec_norm_inf(body_span(&body)), FLT_MAX);
                continue;
            }
            items[group.size] = next;
            bodies[group.size] = body;
            group_add(&group, INFINITY,
                      move_hint(step->world, request->rules, &body, request->delta), (Vec){0, 0});
        }
        if (group.size > 1) group_gather(&group, &step->world->level.tree, step->output->isa);
        for (int i = 0; i < group.size; i++)
            index_entry(&step->index, items[i])->box =
                make_plain_move(step, items[i], &bodies[i], group.queries[i].region,
                                group.size > 1 ? &group.queries[i] : NULL);
        step->work += (uint32_t)group.size;
    }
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

typedef enum { ALONE, HAS_NEIGHBOUR, MAY_BE_DEEP } Company;

// A crowd's boxes are centred on its bodies. This rules out nearly every pair of an ordinary crowd.
INLINE bool may_cover_centre(const IndexEntry *a, const IndexEntry *b) {
    Vec twice_apart = vec_sub(vec_add(a->box.min, a->box.max), vec_add(b->box.min, b->box.max));
    return vec_norm_inf(twice_apart) <= 1.125 * greater(a->span, b->span);
}

static void note_pair(const Step *step, int32_t a, int32_t b, uint8_t *company) {
    const IndexEntry *first = index_entry(&step->index, a), *second = index_entry(&step->index, b);
    if (!entries_meet(first, second)) return;
    bool deep = first->in_crowd && second->in_crowd && may_cover_centre(first, second);
    if (company[a] != MAY_BE_DEEP) company[a] = deep ? MAY_BE_DEEP : HAS_NEIGHBOUR;
    if (company[b] != MAY_BE_DEEP) company[b] = deep ? MAY_BE_DEEP : HAS_NEIGHBOUR;
}

// The bins have listed only the pairs among themselves. If the tree has few entries, those search
// for theirs. Otherwise each listed body searches until it finds one.
static void find_company(Step *step, uint8_t *company) {
    const BodyIndex *index = &step->index;
    for (size_t i = 0; i < step->pairs.count; i++) {
        Match pair = ((const Match *)step->pairs.items)[i];
        note_pair(step, match_search(pair), match_item(pair), company);
    }
    int32_t count = index_count(index);
    bool few_in_tree = 16 * (int64_t)index->tree.item_count < count;
    for (int32_t item = 0; few_in_tree && index->tree.item_count > 0 && item < count; item++) {
        const IndexEntry *entry = index_entry(index, item);
        if (entry_is_binned(entry)) continue;
        IndexSearch search;
        index_search(&search, index, entry->box, tags_to_interact(entry->category, entry->mask));
        for (int32_t other; (other = index_next(&search)) >= 0;)
            if (other != item) note_pair(step, item, other, company);
    }
    if (few_in_tree && step->item_of_slot.capacity == 0) return;
    for (int32_t item = 0; item < step->listed_count && step_goes_on(step); item++) {
        // A member of a crowd needs all its idle neighbours in the index.
        const IndexEntry entry = *index_entry(index, item);
        if (entry.in_crowd)
            index_bodies_in(step, entry.box, tags_to_interact(entry.category, entry.mask));
        if (company[item] == ALONE && has_neighbour(step, item)) company[item] = HAS_NEIGHBOUR;
        if (company[item] != ALONE && !few_in_tree) company[item] = MAY_BE_DEEP;
    }
}

// A row of a crowd with nothing near it makes an ordinary move. True if that left its reach, as it
// may from inside a solid, and so must be made among the other bodies after all.
static bool leave_crowd(Step *step, int32_t item) {
    IndexEntry *entry = index_entry(&step->index, item);
    entry->in_crowd = false;
    const Body body = start_of_item(step, item);
    return !box_contains(entry->box, make_plain_move(step, item, &body, entry->box, NULL));
}

static void activate_islands(Step *step) {
    size_t count = (size_t)index_count(&step->index), activated = 0;
    uint8_t *company = step_take(step, &step->scratch, count);
    Match *order = step_take(step, &step->scratch, count * sizeof *order);
    if (!company || !order) return;
    memset(company, ALONE, count);
    find_company(step, company);
    for (int32_t i = 0; i < step->listed_count && step_goes_on(step); i++) {
        const IndexEntry *entry = index_entry(&step->index, i);
        order[activated] = match_of(entry->slot, i);
        activated += !entry->in_crowd      ? company[i] != ALONE
                     : company[i] == ALONE ? leave_crowd(step, i)
                                           : company[i] == MAY_BE_DEEP;
    }
    sort_int64(order, activated);
    for (size_t i = 0; i < activated; i++) activate(step, match_item(order[i]), NULL);
}

void find_islands(Step *step) {
    step->plain_moves = step_take(step, &step->storage, (size_t)step->listed_count * sizeof(Move));
    make_plain_moves(step);
    if (step->status != STEP_DONE) return;
    ArenaMark mark = arena_mark(&step->scratch);
    if (prepare_for_idle_bodies(step) && index_build(&step->index, &step->pairs)) {
        activate_islands(step);
    } else {
        fail_step(step, STEP_OUT_OF_MEMORY);
    }
    arena_rewind(&step->scratch, mark);
    step->plain_contacts = step->contacts.count;
    step->plain_sensed = step->sensed.count;
}
