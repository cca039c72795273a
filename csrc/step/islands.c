#include "step/islands.h"

#include "base/sort.h"
#include "step/active.h"

// A scan of the world's dynamic shapes is quicker than a search of their tree for each row, up to
// about this many shapes for each.
enum { SHAPES_WORTH_A_SEARCH = 4 };

// A body with more neighbours than this is activated without a list of them, which in a dense
// cluster would be of quadratic length.
enum { MOST_LISTED_NEIGHBOURS = 32 };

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
        *entry = entry_of_idle_body(step, first + i);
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

// Appends an entry's pairs that the bins have not listed. False if it has too many neighbours.
static bool search_pairs(Step *step, int32_t searcher) {
    const BodyIndex *index = &step->index;
    const IndexEntry *entry = index_entry(index, searcher);
    IndexSearch search;
    index_search(&search, index, entry->box, tags_to_interact(entry->category, entry->mask));
    int found = 0;
    for (int32_t other; (other = index_next(&search)) >= 0;) {
        if (other == searcher) continue;
        if (++found > MOST_LISTED_NEIGHBOURS) return false;
        Match *pair = step_push(step, &step->pairs, sizeof *pair);
        if (pair) *pair = match_of(searcher, other);
    }
    return true;
}

static void join(Islands *islands, int32_t a, int32_t b, IslandKind kind) {
    a = root_of(islands, a);
    b = root_of(islands, b);
    for (int i = 0; i < 2; i++) {
        IslandKind own = islands->kinds[i ? b : a];
        // A pair is listed twice if both of its bodies searched.
        if (own != ISLAND_ALONE && (own != kind || (kind == ISLAND_PAIR && a != b)))
            kind = ISLAND_GENERAL;
    }
    islands->roots[a] = b;
    islands->kinds[b] = (uint8_t)kind;
}

// Whether each stops the other from every side.
static bool block_each_other(const Step *step, const IndexEntry *a, const IndexEntry *b) {
    bool ignores = step->has_ignore && ((a->row >= 0 && step->requests[a->row].ignore >= 0) ||
                                        (b->row >= 0 && step->requests[b->row].ignore >= 0));
    return (a->mask & b->category) && (b->mask & a->category) && !a->is_special && !b->is_special &&
           !ignores;
}

// Two boxes that only fall meet only if one is over the other.
static void classify_falling_pair(Islands *islands, int32_t a, int32_t b) {
    Step *step = islands->step;
    const Box p = world_shape(step->world, index_entry(&step->index, a)->slot)->piece.bounds;
    const Box q = world_shape(step->world, index_entry(&step->index, b)->slot)->piece.bounds;
    if (p.max.x <= q.min.x || q.max.x <= p.min.x) return;
    join(islands, a, b, boxes_overlap(p, q) ? ISLAND_GENERAL : ISLAND_FALLING);
    Match *pair = step_push(step, &islands->stacked, sizeof *pair);
    if (pair) *pair = (p.min.y < q.min.y) == (step->up.y > 0) ? match_of(b, a) : match_of(a, b);
}

static void classify_resting_pair(Islands *islands, int32_t a, int32_t b) {
    const Body p = start_of_item(islands->step, a), q = start_of_item(islands->step, b);
    double gap = vec_length(body_offset(&p, &q)) - (p.radius + q.radius);
    // Positions closer than this count as the same, so a ball is held across such a gap.
    double slop = skin(greater(body_scale(&p), body_scale(&q)));
    islands->has_resting = true;
    join(islands, a, b, gap <= slop && bodies_overlap(&p, &q) ? ISLAND_GENERAL : ISLAND_RESTING);
    Match *pair =
        fabs(gap) <= slop ? step_push(islands->step, &islands->touching, sizeof *pair) : NULL;
    if (pair) *pair = match_of(a, b);
}

// A crowd's boxes are centred on its bodies. This rules out nearly every pair of an ordinary crowd.
INLINE bool may_cover_centre(const IndexEntry *a, const IndexEntry *b) {
    Vec twice_apart = vec_sub(vec_add(a->box.min, a->box.max), vec_add(b->box.min, b->box.max));
    return vec_norm_inf(twice_apart) <= 1.125 * greater(a->span, b->span);
}

// A row of a crowd is left to the crowd's solver, unless it may be in a deep cluster.
INLINE void classify_crowd_pair(Islands *islands, int32_t a, int32_t b) {
    const IndexEntry *first = index_entry(&islands->step->index, a),
                     *second = index_entry(&islands->step->index, b);
    if (RARELY(may_cover_centre(first, second))) join(islands, a, b, ISLAND_GENERAL);
    if (RARELY(!first->in_crowd)) join(islands, a, a, ISLAND_GENERAL);
    if (RARELY(!second->in_crowd)) join(islands, b, b, ISLAND_GENERAL);
}

static void classify_pair(Islands *islands, int32_t a, int32_t b) {
    const Step *step = islands->step;
    const IndexEntry *first = index_entry(&step->index, a), *second = index_entry(&step->index, b);
    if (first->row < 0 && second->row < 0) return;
    bool simple = block_each_other(step, first, second) && first->path == second->path;
    if (simple && first->path == PATH_FALLS) {
        classify_falling_pair(islands, a, b);
    } else if (simple && first->path == PATH_RESTS) {
        classify_resting_pair(islands, a, b);
    } else if (simple && first->path == PATH_STRAIGHT) {
        const Body p = start_of_item(step, a), q = start_of_item(step, b);
        if (!surely_miss(&p, delta_of_item(step, a), &q, delta_of_item(step, b)))
            join(islands, a, b, ISLAND_PAIR);
    } else {
        join(islands, a, b, ISLAND_GENERAL);
    }
}

static void classify_pairs(Islands *islands, bool *has_neighbour) {
    Step *step = islands->step;
    const BodyIndex *index = &step->index;
    for (size_t i = 0; i < step->pairs.count; i++) {
        Match pair = ((const Match *)step->pairs.items)[i];
        int32_t a = match_search(pair), b = match_item(pair);
        const IndexEntry *first = index_entry(index, a), *second = index_entry(index, b);
        if (!(boxes_meet(first->box, second->box) &
              tags_meet(entry_tags(first), tags_to_interact(second->category, second->mask))))
            continue;
        has_neighbour[a] = has_neighbour[b] = true;
        if (first->in_crowd | second->in_crowd) {
            classify_crowd_pair(islands, a, b);
        } else {
            classify_pair(islands, a, b);
        }
    }
}

// The bins have listed the pairs among themselves, and each entry of the tree searches for its own.
static void join_islands(Islands *islands, bool *has_neighbour) {
    Step *step = islands->step;
    for (int32_t i = 0; i < islands->count; i++) islands->roots[i] = i;
    memset(islands->kinds, ISLAND_ALONE, (size_t)islands->count);
    memset(has_neighbour, false, (size_t)islands->count);
    for (int32_t i = 0; step->index.tree.item_count > 0 && i < islands->count && step_goes_on(step);
         i++)
        if (!entry_is_binned(index_entry(&step->index, i)) && !search_pairs(step, i))
            islands->kinds[i] = ISLAND_GENERAL;
    classify_pairs(islands, has_neighbour);
}

// Chains the listed bodies of each island that may be solved here into a ring, in order of id.
static void chain_islands(const Islands *islands, int32_t *lasts) {
    const BodyIndex *index = &islands->step->index;
    for (int32_t i = 0; i < islands->count; i++) lasts[i] = -1;
    for (int32_t i = 0; i < islands->step->listed_count; i++) {
        int32_t item = match_item(islands->by_id[i]), root = root_of(islands, item);
        if (islands->kinds[root] == ISLAND_ALONE || islands->kinds[root] == ISLAND_GENERAL)
            continue;
        IndexEntry *entry = index_entry(index, item);
        IndexEntry *last = lasts[root] >= 0 ? index_entry(index, lasts[root]) : entry;
        entry->next_in_island = last->next_in_island;
        last->next_in_island = item + 1;
        lasts[root] = item;
    }
}

static void solve_bouncing_pairs(const Islands *islands) {
    const Step *step = islands->step;
    for (int32_t i = 0; i < step->listed_count; i++) {
        int32_t item = match_item(islands->by_id[i]), root = root_of(islands, item);
        if (USUALLY(islands->kinds[root] != ISLAND_PAIR)) continue;
        int32_t other = index_entry(&step->index, item)->next_in_island - 1;
        if (index_entry(&step->index, other)->slot < index_entry(&step->index, item)->slot)
            continue;
        if (other == item || !solve_bouncing_pair(islands, item, other))
            islands->kinds[root] = ISLAND_GENERAL;
    }
}

// A row of a crowd with nothing near it makes an ordinary move. True if that left its reach, as it
// may from inside a solid, and so must be made among the other bodies after all.
static bool leave_crowd(Step *step, int32_t item) {
    index_entry(&step->index, item)->in_crowd = false;
    return !box_contains(index_entry(&step->index, item)->box, make_plain_move(step, item));
}

static void solve_islands(Step *step) {
    size_t count = (size_t)index_count(&step->index);
    Islands islands = {step, (int32_t)count,
                       step_take(step, &step->scratch, count * sizeof(int32_t)),
                       step_take(step, &step->scratch, count),
                       .by_id = step_take(step, &step->scratch, count * sizeof(Match))};
    bool *has_neighbour = step_take(step, &step->scratch, count);
    int32_t *lasts = step_take(step, &step->scratch, count * sizeof *lasts);
    if (step->status != STEP_DONE) return;
    for (int32_t i = 0; i < step->listed_count; i++)
        islands.by_id[i] = match_of(index_entry(&step->index, i)->slot, i);
    sort_int64(islands.by_id, (size_t)step->listed_count);
    join_islands(&islands, has_neighbour);
    if (islands.stacked.count > 0 && step->status == STEP_DONE) solve_falling_boxes(&islands);
    if (islands.has_resting && step->status == STEP_DONE) solve_resting_balls(&islands);
    list_free(&islands.stacked);
    list_free(&islands.touching);
    chain_islands(&islands, lasts);
    solve_bouncing_pairs(&islands);
    for (int32_t i = 0; i < step->listed_count && step_goes_on(step); i++) {
        int32_t item = match_item(islands.by_id[i]);
        bool is_lone_member = index_entry(&step->index, item)->in_crowd && !has_neighbour[item];
        if (is_lone_member ? leave_crowd(step, item) : kind_of(&islands, item) == ISLAND_GENERAL)
            activate(step, item, NULL);
    }
}

void find_islands(Step *step) {
    step->plain_moves = step_take(step, &step->storage, (size_t)step->listed_count * sizeof(Move));
    make_plain_moves(step);
    if (step->status != STEP_DONE) return;
    ArenaMark mark = arena_mark(&step->scratch);
    if (!prepare_for_idle_bodies(step) || !index_build(&step->index, &step->pairs))
        fail_step(step, STEP_OUT_OF_MEMORY);
    for (int32_t i = 0;
         step->item_of_slot.capacity > 0 && i < step->listed_count && step_goes_on(step); i++) {
        const IndexEntry entry = *index_entry(&step->index, i);
        index_bodies_in(step, entry.box, tags_to_interact(entry.category, entry.mask));
    }
    solve_islands(step);
    arena_rewind(&step->scratch, mark);
    step->plain_contacts = step->contacts.count;
    step->plain_sensed = step->sensed.count;
}
