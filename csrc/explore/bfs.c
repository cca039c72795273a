#include "explore/bfs.h"

#include "base/sort.h"

// These are mixed into the cell of a state that is special to the search, so that an ordinary state
// at the same place cannot displace it.
enum { OUT_OF_BOUNDS = 1, FINISHED, DEFERRED, LOST, WAITING };

// A state that stays in one cell for this many frames is taken to be in a cycle.
enum { MOST_TRANSIT_FRAMES = 1 << 15 };
enum { STEPS_BETWEEN_INTERRUPTS = 1 << 12 };
// This many states are expanded before any child is looked up, which gives the prefetches of the
// children's cells time to finish.
enum { MOST_PARENTS = 8 };

// A step from the state `parent` is a way out, which ends a search that is looking for one.
static bool escape(Bfs *bfs, int32_t parent) {
    bfs->last = parent;
    return !bfs->outcomes || bfs_stop(bfs, SEARCH_ESCAPED);
}

// A step from the state `parent` kills the hero or takes it out of play.
static bool lose(Bfs *bfs, int32_t parent) { return !bfs->losing_escapes || escape(bfs, parent); }

INLINE Body body_of_node(const Bfs *bfs, const SearchNode *node) {
    return body_shaped(body_of_box(node->info.box), bfs->controller->radius, NULL);
}

INLINE Box bounds_of_node(const Bfs *bfs, const SearchNode *node) {
    Body body = body_of_node(bfs, node);
    return body_bounds(&body);
}

// The node in `next` that holds a cell, or NULL if the cell was last taken in an earlier frame.
INLINE SearchNode *occupant_of(const Bfs *bfs, const Visit *visit) {
    size_t first = bfs->reach->positions.count, index = (size_t)visit->value;
    return visit->cell && index >= first ? node_at(bfs, &bfs->next, index - first) : NULL;
}

// Between equal ranks in one frame, fewer changes of input win, since that path is easier to read.
INLINE bool wins_cell(const Bfs *bfs, const SearchNode *node, int32_t rank, const Visit *visit) {
    if (!visit->cell || rank < visit->rank) return true;
    const SearchNode *occupant = rank == visit->rank ? occupant_of(bfs, visit) : NULL;
    return occupant && node->changes < occupant->changes;
}

static bool copy_node(Bfs *bfs, const SearchNode *node, SearchNode *place) {
    Controller *controller = bfs->controller;
    if (place) memcpy(place, node, bfs->node_size);
    return bfs_require(bfs,
                       place && (!controller->keep || controller->keep(controller, place->state)));
}

bool bfs_add_node(Bfs *bfs, const SearchNode *node, List *nodes) {
    return copy_node(bfs, node, list_push(nodes, bfs->node_size));
}

// Appends the cells that a node competes for to `claims`, with its ordinary one first. The start
// has no other, since every path must begin at one state.
INLINE bool list_claims(Bfs *bfs, SearchNode *node) {
    List *claims = &bfs->claims;
    node->first_claim = (uint32_t)claims->count;
    Claim *own = list_push(claims, sizeof *own);
    if (own) *own = (Claim){node->info.cell, node->info.rank, NO_CLOCK};
    if (RARELY(bfs->clocks) && own) {
        if (node->info.carrier_id >= 0) own->clock = foothold_of(bfs->clocks, &node->info);
        if (!node->is_terminal && node->frame > 0)
            list_timed_cells(bfs->clocks, &node->info, claims);
    }
    node->claim_count = (uint32_t)claims->count - node->first_claim;
    return bfs_require(bfs, own);
}

INLINE const Claim *claims_of(const Bfs *bfs, const SearchNode *node) {
    ASSERT(node->first_claim + node->claim_count <= bfs->claims.count);
    return (const Claim *)bfs->claims.items + node->first_claim;
}

// A child that is still in its parent's cell goes on with the same input, and tries no other, until
// it leaves the cell. Otherwise a hero that needs several frames to cross a cell would never leave.
// It leaves a timed cell by waiting, too.
INLINE bool is_in_transit(const Bfs *bfs, const SearchNode *parent, const SearchNode *child,
                          const Claim *claim) {
    if (!parent) return false;
    if (claim->clock != NO_CLOCK)
        return parent->held == claim->cell &&
               parent->transit_frames <= clock_at(bfs->clocks, claim->clock)->tick;
    uint64_t cell = parent->left_bounds ? cell_with(claim->cell, OUT_OF_BOUNDS) : claim->cell;
    return parent->held == cell && child->info.in_transit &&
           parent->transit_frames < MOST_TRANSIT_FRAMES;
}

// Puts a node in the next frame, once for each cell that it wins or is in transit in. The copies
// after the first winner only go on with the same input, since that one tries the others.
static bool enqueue(Bfs *bfs, const SearchNode *parent, SearchNode *node) {
    Visits *visits = &bfs->stage->visits;
    const Claim *claims = claims_of(bfs, node);
    size_t count = node->claim_count;
    if (!bfs_require(bfs, visits_reserve(visits, count))) return false;
    bool has_won = false;
    for (const Claim *claim = claims; claim < claims + count; claim++) {
        Visit *visit = visits_find(visits, claim->cell);
        SearchNode *place = NULL;
        if (wins_cell(bfs, node, claim->rank, visit)) {
            if (stage_yields(&bfs->stages, claim->cell, claim->rank)) continue;
            place = occupant_of(bfs, visit);
            size_t index =
                place ? (size_t)visit->value : bfs->reach->positions.count + bfs->next.count;
            if (index >= bfs->config->max_states) return bfs_stop(bfs, SEARCH_TOO_LARGE);
            visits_set(visits, visit, claim->cell, claim->rank, (int32_t)index);
            node->transit_frames = has_won;
            has_won = true;
        } else if (is_in_transit(bfs, parent, node, claim)) {
            node->transit_frames = (uint16_t)(parent->transit_frames + 1);
        } else {
            continue;
        }
        node->held = claim->cell;
        if (claim->clock != NO_CLOCK) clock_at(bfs->clocks, claim->clock)->states += !place;
        if (!copy_node(bfs, node, place ? place : list_push(&bfs->next, bfs->node_size)))
            return false;
    }
    return true;
}

// Makes a node wait in its stage, unless one that is no worse has waited in each of its cells.
//
// A state that hit a side of the level is deferred until after all the others. So a path touches a
// side only where no other was found, and the rest replay however a game keeps its hero inside.
static bool postpone(Bfs *bfs, const SearchNode *node, bool is_deferred) {
    Stage *stage = stage_with(&bfs->stages, node->open);
    const Claim *claims = claims_of(bfs, node);
    size_t count = node->claim_count;
    if (!bfs_require(bfs, stage && visits_reserve(&stage->visits, count))) return false;
    bool has_won = false;
    for (const Claim *claim = claims; claim < claims + count; claim++) {
        uint64_t cell = cell_with(claim->cell, is_deferred ? DEFERRED : WAITING);
        Visit *visit = visits_find(&stage->visits, cell);
        if (visit->cell && visit->rank <= claim->rank) continue;
        visits_set(&stage->visits, visit, cell, claim->rank, 0);
        has_won = true;
    }
    return !has_won || bfs_add_node(bfs, node, is_deferred ? &stage->deferred : &stage->waiting);
}

// What an earlier search found for this node's cell, or 0 if nothing is known. A moving state
// cannot count on the way out of one that had a better rank, such as more speed for a jump.
static int32_t cached_outcome(const Bfs *bfs, const SearchNode *node) {
    if (!bfs->outcomes || !node->info.is_grounded) return 0;
    const Visit *outcome =
        visits_find(bfs->outcomes, outcome_cell(place_of_node(bfs, node), node->open));
    bool applies = node->info.is_at_rest ||
                   (outcome->value == HAS_WAY_OUT && node->info.rank <= outcome->rank);
    return outcome->cell && applies ? outcome->value : 0;
}

// Tells the stages of the keys and doors in `touched`, and leaves only the links there.
static bool note_locks(Bfs *bfs, Locks open) {
    const SearchSpace *space = &bfs->config->space;
    int64_t *ids = bfs->touched.items;
    size_t links = 0;
    for (size_t i = 0; i < bfs->touched.count; i++) {
        if (trigger_category(space, ids[i]) == TRIGGER_LINK) {
            ids[links++] = ids[i];
        } else if (!stages_note(&bfs->stages, &space->roles[ids[i]], open)) {
            return false;
        }
    }
    bfs->touched.count = links;
    return true;
}

static bool touch_triggers(Bfs *bfs, const SearchNode *parent, const SearchNode *node,
                           Touches *touches) {
    Body end = body_of_node(bfs, node), start = parent ? body_of_node(bfs, parent) : end;
    *touches = triggers_touched(&bfs->config->space, parent ? &start : NULL, &end, node->open,
                                &bfs->touched);
    return bfs_require(bfs, !bfs->touched.failed && note_locks(bfs, node->open));
}

// Applies the triggers that a node has touched since `parent`, which is NULL if no step led to it.
// If the hero lives, the node is played on. Leaves the links that it touches in `touched`.
static bool admit(Bfs *bfs, const SearchNode *parent, SearchNode *node) {
    const SearchSpace *space = &bfs->config->space;
    Touches touches = {.open = node->open};
    if (world_size(space->triggers) > 0 && !touch_triggers(bfs, parent, node, &touches))
        return false;
    // A step that passes right through a thin exit is dropped, so nothing behind one is reached.
    bool finishes = touches.at_the_end & TRIGGER_EXIT;
    bool dies =
        (touches.on_the_way & TRIGGER_HAZARD) || ((touches.on_the_way & TRIGGER_EXIT) && !finishes);
    if (dies || (touches.at_the_end & TRIGGER_BARRIER)) {
        bfs->touched.count = 0;
        return !dies || lose(bfs, node->number);
    }
    if (node->frame > 0) node->open = touches.open; // A key is taken at the end of a frame.
    if (finishes) {
        node->info.cell = cell_with(node->info.cell, FINISHED);
        node->left_bounds = node->is_lost = false;
        bfs->touched.count = 0;
    }
    node->is_terminal = finishes || node->is_lost;
    if ((finishes || !parent) && !list_claims(bfs, node)) return false;
    int32_t outcome = cached_outcome(bfs, node);
    if ((finishes || (touches.at_the_end & TRIGGER_GOAL) || outcome == HAS_WAY_OUT) &&
        !escape(bfs, node->number))
        return false;
    if (node->is_lost && !lose(bfs, node->number)) return false;
    if (outcome == HAS_NO_WAY_OUT) return true;
    bool is_deferred = node->info.hit_boundary && bfs->defers;
    return is_deferred || !bfs->stage || node->open != bfs->stage->open
               ? postpone(bfs, node, is_deferred)
               : enqueue(bfs, parent, node);
}

// Admits a node that no step led to.
static bool admit_placed(Bfs *bfs, SearchNode *node) {
    node->is_lost = !boxes_overlap(bounds_of_node(bfs, node), bfs->config->space.playable);
    return admit(bfs, NULL, node);
}

// A link takes no time, so the frame that touches it may end at the link's target instead.
static bool follow_links(Bfs *bfs, const SearchNode *node) {
    Controller *controller = bfs->controller;
    List links = bfs->touched;
    bfs->touched = (List){0};
    SearchNode *arrival = node_at(bfs, &bfs->children, 0);
    ASSERT(node != arrival);
    bool goes_on = true;
    for (size_t i = 0; goes_on && i < links.count; i++) {
        Vec position = bfs->config->space.link_targets[((const int64_t *)links.items)[i]];
        *arrival = (SearchNode){.open = node->open,
                                .frame = node->frame,
                                .number = node->number,
                                .changes = node->changes,
                                .input = node->input};
        StepOutcome outcome =
            controller->start(controller, position, arrival->state, &arrival->info);
        arrival->info.hit_boundary = node->info.hit_boundary;
        if (bfs->clocks && outcome == STEP_MADE) add_own_phase(bfs->clocks, &arrival->info);
        goes_on = bfs_require(bfs, outcome != STEP_FAILED) &&
                  (outcome != STEP_MADE || admit_placed(bfs, arrival));
        bfs->touched.count = 0;
    }
    list_free(&links);
    return goes_on;
}

// Every path of a reach begins at state 0, so a link cannot replace that one.
bool bfs_admit_source(Bfs *bfs, SearchNode *source) {
    return admit_placed(bfs, source) && (!bfs->outcomes || follow_links(bfs, source));
}

// Most children lose every cell, so that is checked before the triggers are.
INLINE bool consider(Bfs *bfs, const SearchNode *parent, SearchNode *child) {
    const Claim *claims = claims_of(bfs, child);
    size_t count = child->claim_count;
    for (const Claim *claim = claims; claim < claims + count; claim++)
        if (wins_cell(bfs, child, claim->rank, visits_find(&bfs->stage->visits, claim->cell)) ||
            is_in_transit(bfs, parent, child, claim))
            return admit(bfs, parent, child) &&
                   (bfs->touched.count == 0 || follow_links(bfs, child));
    return true;
}

INLINE void prefetch_cells(Bfs *bfs, const SearchNode *node) {
    const Visits *visits = &bfs->stage->visits;
    const Claim *claims = claims_of(bfs, node);
    size_t count = node->claim_count;
    for (size_t i = 0; i < count; i++)
        prefetch_bytes(&visits->slots[visits_home(visits, claims[i].cell)], sizeof(Visit));
}

static void mark_outside(const SearchSpace *space, SearchNode *child, Box bounds, bool was_inside) {
    child->left_bounds = was_inside;
    child->is_lost = child->is_terminal = !boxes_overlap(bounds, space->playable);
    if (was_inside) child->info.cell = cell_with(child->info.cell, OUT_OF_BOUNDS);
    if (child->is_lost) child->info.cell = cell_with(child->info.cell, LOST);
}

// Plays each useful input from a node, and appends the results to `children`.
static bool make_children(Bfs *bfs, const SearchNode *parent) {
    Controller *controller = bfs->controller;
    const SearchSpace *space = &bfs->config->space;
    uint16_t *inputs = bfs->inputs.items;
    Arrival arrival = {parent->input, parent->changes, parent->transit_frames > 0,
                       parent->claim_count > 1};
    int count = controller->choose(controller, parent->state, arrival, inputs);
    ASSERT(count <= controller->input_count);
    ASSERT(!arrival.repeats || (count == 1 && inputs[0] == arrival.input));
    bool was_inside = boxes_overlap(bounds_of_node(bfs, parent), space->bounds);
    for (int i = 0; i < count; i++) {
        SearchNode *child = node_at(bfs, &bfs->children, bfs->children.count);
        child->open = parent->open;
        child->frame = parent->frame + 1;
        child->number = parent->number;
        child->changes = parent->changes + (inputs[i] != parent->input);
        child->input = inputs[i];
        child->left_bounds = child->is_lost = child->is_terminal = child->is_recorded = false;
        StepOutcome outcome =
            controller->step(controller, parent->state, inputs[i], child->state, &child->info);
        if (!bfs_require(bfs, outcome != STEP_FAILED)) return false;
        if (outcome == STEP_KILLS && !lose(bfs, parent->number)) return false;
        if (outcome != STEP_MADE) continue;
        Box bounds = bounds_of_node(bfs, child);
        if (!box_contains(space->enclosure, bounds)) continue;
        if (bfs->clocks) add_own_phase(bfs->clocks, &child->info);
        if (!boxes_overlap(bounds, space->bounds)) mark_outside(space, child, bounds, was_inside);
        if (!list_claims(bfs, child)) return false;
        prefetch_cells(bfs, child);
        bfs->children.count++;
    }
    bfs->steps += (size_t)count + 1;
    return true;
}

// Plays one frame from `count` nodes of the frontier.
static bool expand(Bfs *bfs, size_t first, size_t count) {
    size_t ends[MOST_PARENTS];
    ASSERT(count <= MOST_PARENTS);
    bfs->children.count = 1;
    bfs->claims.count = 0;
    for (size_t i = 0; i < count; i++) {
        const SearchNode *parent = node_at(bfs, &bfs->frontier, first + i);
        if (!parent->is_terminal && !make_children(bfs, parent)) return false;
        ends[i] = bfs->children.count;
    }
    for (size_t i = 0, child = 1; i < count; i++) {
        const SearchNode *parent = node_at(bfs, &bfs->frontier, first + i);
        for (; child < ends[i]; child++)
            if (!consider(bfs, parent, node_at(bfs, &bfs->children, child))) return false;
    }
    if (bfs->steps < STEPS_BETWEEN_INTERRUPTS) return true;
    bfs->steps = 0;
    return bfs_require(bfs, !is_interrupted(bfs->config->interrupt));
}

// Where states need keep(), a child is valid only until the next parent is expanded.
INLINE size_t parents_at_once(const Controller *controller) {
    return controller->keep ? 1 : MOST_PARENTS;
}

static bool expand_frontier(Bfs *bfs, int32_t frame) {
    if (!bfs_require(bfs, search_enter(bfs->config, bfs->stage->open, frame + 1))) return false;
    size_t most = parents_at_once(bfs->controller);
    for (size_t first = 0; first < bfs->frontier.count; first += most) {
        size_t left = bfs->frontier.count - first;
        if (!expand(bfs, first, left < most ? left : most)) return false;
    }
    return bfs_require(bfs, !bfs->clocks || !bfs->clocks->failed);
}

// Each of `turns` has a waiting node's frame in its high half, and its index in the low.
INLINE int32_t frame_of_turn(int64_t turn) { return (int32_t)(turn >> 32); }

// Each waiting node joins the search when that gets to its frame.
static bool play_frames(Bfs *bfs, const List *waiting, const int64_t *turns) {
    int32_t frame = 0;
    for (size_t end = 0; end < waiting->count || bfs->next.count > 0; frame++) {
        if (bfs->next.count == 0) frame = frame_of_turn(turns[end]);
        if (bfs->clocks) clocks_set_frame(bfs->clocks, frame);
        size_t first = end;
        for (; end < waiting->count && frame_of_turn(turns[end]) == frame; end++) {
            SearchNode *node = node_at(bfs, waiting, (uint32_t)turns[end]);
            bfs->claims.count = 0;
            if (!node->is_recorded && !(list_claims(bfs, node) && enqueue(bfs, NULL, node)))
                return false;
        }
        if (!bfs_begin_frame(bfs, frame)) return false;
        for (size_t i = first; i < end; i++) {
            const SearchNode *node = node_at(bfs, waiting, (uint32_t)turns[i]);
            if (node->is_recorded && !bfs_add_node(bfs, node, &bfs->frontier)) return false;
        }
        if (bfs->frontier.count > 0 && !expand_frontier(bfs, frame)) return false;
    }
    return true;
}

bool bfs_play_stage(Bfs *bfs, Stage *stage) {
    List waiting = stage->waiting;
    stage->waiting = (List){0};
    int64_t *turns = memory_new(waiting.count, sizeof *turns);
    for (size_t i = 0; turns && i < waiting.count; i++)
        turns[i] = (int64_t)node_at(bfs, &waiting, i)->frame << 32 | (int64_t)i;
    if (turns) sort_int64(turns, waiting.count);
    bfs->stage = stage;
    bfs->controller->searches++;
    bool goes_on = bfs_require(bfs, turns) && play_frames(bfs, &waiting, turns);
    bfs->stage = NULL;
    memory_free(turns);
    list_free(&waiting);
    return goes_on;
}

bool bfs_open(Bfs *bfs, SearchConfig *config, Reach *reach) {
    Controller *controller = config->controller;
    size_t inputs = (size_t)controller->input_count;
    ASSERT(0 < inputs && inputs <= MOST_INPUTS && controller->state_size % sizeof(double) == 0);
    ASSERT(config->max_states <= INT32_MAX);
    ASSERT(box_contains(config->space.playable, config->space.bounds));
    config->progress.covered = EMPTY_BOX;
    *bfs = (Bfs){config,
                 controller,
                 has_clocks(&config->clocks) ? &config->clocks : NULL,
                 reach,
                 .node_size = sizeof(SearchNode) + controller->state_size,
                 .marks_seen = config->clocks.marks.count};
    size_t children = 1 + (parents_at_once(controller) * inputs);
    return bfs_require(bfs, list_reserve(&bfs->children, children, bfs->node_size) &&
                                list_reserve(&bfs->inputs, inputs, sizeof(uint16_t)));
}

SearchNode *bfs_new_source(Bfs *bfs) {
    SearchNode *source = node_at(bfs, &bfs->children, 1);
    *source = (SearchNode){0};
    return source;
}

static void count_states_by_lock(const Bfs *bfs) {
    for (size_t i = 0; i < bfs->stages.stages.count; i++) {
        const Stage *stage = stage_at(&bfs->stages, i);
        for (int lock = 0; lock < MOST_LOCKS; lock++)
            if (stage->open >> lock & 1) bfs->config->states_by_lock[lock] += stage->visits.count;
    }
}

SearchStatus bfs_close(Bfs *bfs) {
    if (bfs->status == SEARCH_TOO_LARGE) count_states_by_lock(bfs);
    List *lists[] = {&bfs->frontier, &bfs->next,   &bfs->children, &bfs->inputs,
                     &bfs->touched,  &bfs->claims, &bfs->order,    &bfs->grounded};
    for (int i = 0; i < COUNT_OF(lists); i++) list_free(lists[i]);
    stages_free(&bfs->stages);
    return bfs->config->clocks.failed ? SEARCH_FAILED : bfs->status;
}
